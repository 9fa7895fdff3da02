// The page's parts, joined to each other and to its buttons.

import { Checker } from "./checking.js";
import { showExplanation, showExport, showLink } from "./dialogs.js";
import { element, notify } from "./dom.js";
import { Editor, forInput, forProgram } from "./editors.js";
import { Engine } from "./engine.js";
import { explanationAtCursor } from "./explanations.js";
import { Guide } from "./guide.js";
import { Library } from "./library.js";
import { linkTo } from "./links.js";
import { showProblems } from "./results.js";
import { Runner } from "./running.js";

const engine = new Engine((state, hasFailed) => {
  element("engine").textContent = state;
  element("retry").hidden = !hasFailed;
});
const editors = {
  program: new Editor(element("program"), "Program", () => edited("program"), forProgram(engine)),
  input: new Editor(element("input"), "Input", () => edited("input"), forInput),
};
const checker = new Checker(engine, editors);
const runner = new Runner(engine, editors, checker);
const library = new Library(editors, (work) => {
  guide.follow(library.choice);
  runner.opened(work);
  checker.opened();
});
const guide = new Guide({
  open: (name) => library.choose(name),
  run: (name) => (library.choose(name), runner.run()),
});

function edited(field) {
  library.save();
  runner.edited();
  checker.edited(field);
}

const ask = (request) => engine.ask({ program: editors.program.text, ...request });

async function format() {
  const before = editors.program.text;
  const { program, problems } = await ask({ action: "format" });
  if (editors.program.text !== before) return;
  if (problems.length) showProblems(problems, editors);
  else if (program !== before) editors.program.replace(program);
}

const BUTTONS = {
  run: () => runner.run(),
  stop: () => runner.stop(),
  steps: () => runner.steps(),
  format,
  export: () => showExport((language) => ask({ action: "export", language })),
  share: () => linkTo(library.work).then(showLink, (failure) => notify(failure.message)),
  explain: () => showExplanation(explanationAtCursor(engine, editors.program.view.state)),
  retry: () => (engine.restart(), checker.check()),
};
for (const [id, action] of Object.entries(BUTTONS)) element(id).onclick = action;

function onKey(event) {
  const isRun = event.key === "Enter" && (event.ctrlKey || event.metaKey);
  const action = isRun ? BUTTONS.run : event.key === "F1" && BUTTONS.explain;
  if (!action || document.querySelector("dialog[open]")) return;
  event.preventDefault();
  event.stopPropagation();
  action();
}
addEventListener("keydown", onKey, { capture: true });

library.start();
