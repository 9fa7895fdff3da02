// The page: what is open, what is known to be wrong with it, and what each button does.

import { showColours } from "./colours.js";
import { showExport, showLink, showSteps } from "./dialogs.js";
import { Draft, drafts, lastOpen, rememberOpen } from "./drafts.js";
import { Editor, forInput, forProgram } from "./editors.js";
import { Engine, Stopped } from "./engine.js";
import { holdsWork, linkTo, workIn } from "./links.js";
import { Positions } from "./positions.js";
import { clearResults, element, flush, print, setStatus, showGrid, showProblems } from "./results.js";
import { EXAMPLES } from "./settings.js";

const CHECK_PAUSE = 300; // milliseconds without a key, after which the program is checked
const TIME_LIMIT = 10; // seconds; a forgotten loop should not drain a phone
const TITLE_LENGTH = 40;
const OUT_OF_STACK = /Maximum call stack size|too much recursion/; // Chromium and Safari; Firefox
const [NEW, LINK] = ["(new)", "(link)"];

const engine = new Engine((share) => {
  element("engine").textContent = share < 1 ? `Loading Python… ${Math.floor(100 * share)}%` : "Starting Python…";
});
const editors = {
  program: new Editor(element("program"), "Program", () => (save(), checkSoon()), forProgram(engine)),
  input: new Editor(element("input"), "Input", () => (save(), editors.input.mark([])), forInput),
};
const work = () => ({ program: editors.program.text, input: editors.input.text });

let draft = new Draft();
let running = null; // the controller that stops the run
let checkTimer;
let marked; // the program that a run has marked, which knows more than a check

function notify(text) {
  Object.assign(element("notice"), { textContent: text, hidden: !text });
}

// Opening and saving

function listChoices(chosen) {
  const group = (label, options) => {
    const made = Object.assign(document.createElement("optgroup"), { label });
    made.append(...options);
    return options.length ? [made] : [];
  };
  const titleOf = ({ program }) => program.trim().split("\n", 1)[0].replace(/^#\s*/, "").slice(0, TITLE_LENGTH);
  element("choice").replaceChildren(
    new Option("New program", NEW),
    ...(chosen === LINK ? [new Option("From a link", LINK)] : []),
    ...group("Your programs", drafts().map(({ key, work }) => new Option(`✎ ${titleOf(work)}`, key))),
    ...group("Examples", EXAMPLES.map(({ name, title }) => new Option(title, name))),
  );
  element("choice").value = chosen;
  if (chosen === LINK) return;
  rememberOpen(chosen);
  if (holdsWork(location.hash)) history.replaceState(null, "", location.pathname + location.search);
}

function open(choice, { program, input, output }) {
  running?.abort("replaced");
  draft = new Draft(drafts().find(({ key }) => key === choice)?.key);
  editors.program.open(program);
  editors.input.open(input);
  listChoices(choice);
  notify("");
  clearResults(output ? "the example's answer" : "press Run");
  if (output) print("stored", output);
  check();
}

function openChoice(choice) {
  const saved = drafts().find(({ key }) => key === choice)?.work;
  const found = choice === NEW ? { program: "", input: "" } : (saved ?? EXAMPLES.find(({ name }) => name === choice));
  open(found ? choice : EXAMPLES[0].name, found ?? EXAMPLES[0]);
}

async function openAddress() {
  if (!holdsWork(location.hash)) return openChoice(lastOpen());
  try {
    open(LINK, await workIn(location.hash));
  } catch {
    openChoice(lastOpen());
    notify("That link cannot be read. It may have been cut short on its way.");
  }
}

function save() {
  try {
    draft.save(work());
    listChoices(draft.work ? draft.key : NEW);
    notify("");
  } catch {
    notify("This browser's storage is full or turned off, so a reload would lose these changes.");
  }
}

// Problems

function failed(failure) {
  const reason = failure.message.trim().split("\n").at(-1);
  const text = OUT_OF_STACK.test(reason)
    ? "gridlang: error: this is nested more deeply than a browser allows\nhint: `gridlang run` has more room"
    : `gridlang: the playground failed: ${reason}`;
  console.error(failure);
  return { problems: [{ text, severity: "error" }] };
}

const ask = (request) => engine.ask({ program: editors.program.text, ...request }).catch(failed);

function list(problems) {
  showProblems(problems, ({ file, span }) => editors[file]?.goTo(span));
}

// Mark the problems of some work, in each editor that still has that text.
function mark(problems, texts) {
  for (const [name, text] of Object.entries(texts)) {
    if (editors[name].text === text) editors[name].mark(problems.filter(({ file }) => file === name));
  }
}

function checkSoon() {
  marked = null;
  clearTimeout(checkTimer);
  checkTimer = setTimeout(check, CHECK_PAUSE);
}

async function check() {
  clearTimeout(checkTimer);
  const program = editors.program.text;
  element("verdict").hidden = true;
  const { problems, colours = [] } = await ask({ action: "check", program });
  if (program !== editors.program.text) return;
  showColours(editors.program.view, colours, new Positions(program));
  if (problems.length || marked !== program) mark(problems, { program });
  const [first] = problems;
  const more = problems.length > 1 ? ` (and ${problems.length - 1} more)` : "";
  Object.assign(element("verdict"), {
    hidden: !first,
    textContent: first ? (first.message ?? first.text).split("\n")[0] + more : "",
    onclick: () => (list(problems), editors[first.file]?.goTo(first.span)),
  });
}

// Running

function setRunning(controller) {
  const hadFocus = [element("run"), element("stop")].includes(document.activeElement);
  running = controller;
  element("run").hidden = element("steps").disabled = Boolean(running);
  element("stop").hidden = !running;
  if (hadFocus) element(running ? "stop" : "run").focus();
}

async function run(action, limit = TIME_LIMIT) {
  if (running) return;
  const [texts, controller] = [work(), new AbortController()];
  let started, timer;
  const onStart = () => {
    started = performance.now();
    setStatus("running…");
    if (limit) timer = setTimeout(() => controller.abort("late"), 1000 * limit);
  };
  setRunning(controller);
  clearResults("waiting for Python…");
  element("output-pane").scrollIntoView({ block: "nearest" });
  const answer = await engine
    .run({ action, ...texts }, { signal: controller.signal, onStart, onPrint: print })
    .catch((failure) => (failure instanceof Stopped ? null : failed(failure)));
  clearTimeout(timer);
  setRunning(null);
  flush();
  if (answer) showAnswer(answer, texts, (performance.now() - started) / 1000);
  else if (controller.signal.reason === "late") offerMoreTime(action);
  else if (controller.signal.reason !== "replaced") setStatus("stopped");
}

function showAnswer({ problems, grid, html }, texts, seconds) {
  const hasFailed = problems.some(({ severity }) => severity === "error");
  setStatus(hasFailed ? "failed" : html ? "press Run" : `finished in ${seconds.toFixed(2)} s`);
  list(problems);
  mark(problems, texts);
  marked = texts.program;
  if (grid) showGrid(grid);
  if (html) showSteps(html);
  else element("output-pane").scrollIntoView({ block: "nearest" });
  if (hasFailed) element("problems").firstChild.scrollIntoView({ block: "nearest" });
}

function offerMoreTime(action) {
  setStatus(`stopped after ${TIME_LIMIT} seconds`);
  Object.assign(element("longer"), { hidden: false, onclick: () => run(action, null) });
  element("longer").scrollIntoView({ block: "nearest" });
}

async function format() {
  const before = editors.program.text;
  const { program, problems } = await ask({ action: "format" });
  if (problems.length) list(problems);
  else if (editors.program.text === before && program !== before) editors.program.replace(program);
}

// Wiring

const BUTTONS = {
  run: () => run("run"),
  stop: () => running?.abort(),
  steps: () => run("steps"),
  format,
  export: () => showExport((language) => ask({ action: "export", language })),
  share: () => linkTo(work()).then(showLink, (failure) => notify(failure.message)),
};
for (const [id, action] of Object.entries(BUTTONS)) element(id).onclick = action;
element("choice").onchange = ({ target }) => openChoice(target.value);
addEventListener("hashchange", () => holdsWork(location.hash) && openAddress());

function onKey(event) {
  if (event.key !== "Enter" || !(event.ctrlKey || event.metaKey) || document.querySelector("dialog[open]")) return;
  event.preventDefault();
  event.stopPropagation();
  BUTTONS.run();
}
addEventListener("keydown", onKey, { capture: true });

engine.ready.then(
  () => (element("engine").textContent = "Ready. Programs run in this browser."),
  (failure) => (element("engine").textContent = `Python did not start: ${failure.message}. Reload to try again.`),
);
openAddress();
