// What is known to be wrong with the work: marked in the editors, and listed under the program.

import { showColours } from "./colours.js";
import { element } from "./dom.js";
import { Positions } from "./positions.js";
import { problemButton } from "./results.js";

const CHECK_PAUSE = 300; // milliseconds without a key, after which the program is checked

export class Checker {
  #timer;
  #ofCheck = [];
  #ofRun = []; // which hold only until the program or its input is edited

  constructor(engine, editors) {
    Object.assign(this, { engine, editors });
  }

  opened() {
    this.#ofCheck = this.#ofRun = [];
    element("findings").replaceChildren();
    this.check();
  }

  edited(field) {
    if (field === "program") {
      this.#ofCheck = [];
      element("findings").inert = true; // its places are those of the text before
      clearTimeout(this.#timer);
      this.#timer = setTimeout(() => this.check(), CHECK_PAUSE);
    }
    if (this.#ofRun.length) this.ran([]);
  }

  ran(problems) {
    this.#ofRun = problems;
    this.#mark();
  }

  async check() {
    clearTimeout(this.#timer);
    const { text: program, view } = this.editors.program;
    const { problems, colours = [] } = await this.engine.ask({ action: "check", program });
    if (program !== this.editors.program.text) return;
    showColours(view, colours, new Positions(program));
    this.#ofCheck = problems;
    this.#mark();
    const label = ({ line, message }) => (line ? `Line ${line}: ${message}` : message);
    element("findings").replaceChildren(...problems.map((problem) => problemButton(problem, label(problem), this.editors)));
    element("findings").inert = false;
  }

  #mark() {
    const problems = [...new Map([...this.#ofCheck, ...this.#ofRun].map((problem) => [problem.text, problem])).values()];
    for (const [name, editor] of Object.entries(this.editors)) editor.mark(problems.filter(({ file }) => file === name));
  }
}
