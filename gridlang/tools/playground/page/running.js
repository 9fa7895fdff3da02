// Run, Steps and Stop.

import { showSteps } from "./dialogs.js";
import { element, setUsable } from "./dom.js";
import { clearResults, flush, outdateResults, print, setStatus, showGrid, showProblems } from "./results.js";

const TIME_LIMIT = 10; // seconds; a forgotten loop should not drain a phone
const STEPS_TIME = 3; // seconds, after which Steps shows what it has
const LONGER = 10; // times as long, when that was too little

export class Runner {
  #controller = null; // which stops the run
  #ending; // of the latest run
  #isOutdated = false; // whether the work was edited while it ran

  constructor(engine, editors, checker) {
    Object.assign(this, { engine, editors, checker });
  }

  opened({ output }) {
    this.#controller?.abort("replaced");
    clearResults(output ? "the example's answer" : "press Run");
    if (output) print("stored", output);
  }

  edited() {
    this.#isOutdated = true;
    if (!this.#controller) outdateResults();
  }

  stop() {
    this.#controller?.abort();
  }

  run(limit = TIME_LIMIT) {
    return this.#start({ action: "run" }, limit, () => this.run(null));
  }

  // The worker ends such a run itself. The limit is for one that is stuck within a single operation.
  async steps(seconds = STEPS_TIME, opener = document.activeElement) {
    const longer = () => this.steps(seconds * LONGER, opener);
    const { html, isCutShort, problems } = (await this.#start({ action: "steps", seconds }, seconds + TIME_LIMIT, longer)) ?? {};
    if (!html) return;
    const [error] = problems;
    const cut = { text: `The run was stopped after ${seconds} seconds. These are its first steps.`, onLonger: longer };
    const place = error?.line ? ` at line ${error.line} of the ${error.file}` : "";
    const failed = error && { text: `The run fails${place}: ${error.message}`, isError: true };
    showSteps(html, opener, isCutShort ? cut : (failed ?? {}));
  }

  async #start(request, limit, onLonger) {
    if (this.#controller?.signal.aborted) await this.#ending;
    if (!this.#controller) return (this.#ending = this.#perform(request, limit, onLonger));
  }

  async #perform(request, limit, onLonger) {
    const controller = new AbortController();
    let started, timer;
    const onStart = () => {
      started = performance.now();
      setStatus("running…");
      if (limit) timer = setTimeout(() => controller.abort("late"), 1000 * limit);
    };
    this.#setController(controller);
    this.#isOutdated = false;
    this.checker.ran([]);
    clearResults("waiting for Python…");
    element("output-pane").scrollIntoView({ block: "nearest" });
    const work = { program: this.editors.program.text, input: this.editors.input.text };
    const answer = await this.engine.run({ ...request, ...work }, { signal: controller.signal, onStart, onPrint: print });
    clearTimeout(timer);
    this.#setController(null);
    if (controller.signal.reason === "replaced") return null;
    flush();
    if (answer) this.#show(answer, (performance.now() - started) / 1000);
    else if (controller.signal.reason === "late") offerMoreTime(limit, onLonger);
    else setStatus("stopped");
    if (this.#isOutdated) outdateResults();
    return answer;
  }

  #setController(controller) {
    this.#controller = controller;
    for (const id of ["run", "steps"]) setUsable(id, !controller);
    setUsable("stop", Boolean(controller));
  }

  #show({ problems, grid, isCutShort }, seconds) {
    const hasFailed = problems.some(({ severity }) => severity === "error");
    setStatus(hasFailed ? "failed" : isCutShort ? "stopped" : `finished in ${seconds.toFixed(2)} s`);
    showProblems(problems, this.editors);
    if (!this.#isOutdated) this.checker.ran(problems);
    if (grid) showGrid(grid);
    element("output-pane").scrollIntoView({ block: "nearest" });
    if (hasFailed) element("problems").firstChild.scrollIntoView({ block: "nearest" });
  }
}

function offerMoreTime(limit, onclick) {
  setStatus(`stopped after ${limit} seconds`);
  Object.assign(element("longer"), { hidden: false, onclick: () => (element("results").focus(), onclick()) });
  element("longer").scrollIntoView({ block: "nearest" });
}
