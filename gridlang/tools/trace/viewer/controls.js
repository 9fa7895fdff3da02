// Connects the buttons, the keys and the address, which keeps the step, the theme and the choice of grid.

const ZOOM_STEP = 1.35;
const PAGE_STEPS = 10;
const ADDRESS_PAUSE = 350; // milliseconds; browsers refuse an address that changes too often

const prefersDark = matchMedia("(prefers-color-scheme: dark)");
let chosenTheme = null; // or the system's

function setTheme(theme) {
  chosenTheme = theme;
  document.documentElement.dataset.theme = theme ?? (prefersDark.matches ? "dark" : "light");
  stage.looks.clear();
  if (stage.step) stage.show();
}

const address = {
  timer: null,

  // At once if it has had its rest, and again when the next rest is over.
  save() {
    if (this.timer) return;
    const fields = { step: stepName(run.steps[player.place]), theme: chosenTheme, grid: stage.choice, heat: stage.shows.heat && 1 };
    const hash = `#${new URLSearchParams(Object.entries(fields).filter(([, value]) => value))}`;
    if (hash === (location.hash || `#step=${stepName(run.steps[0])}`) || location.protocol === "about:") return;
    this.timer = setTimeout(() => {
      this.timer = null;
      this.save();
    }, ADDRESS_PAUSE);
    try {
      history.replaceState(null, "", hash);
    } catch {
      clearTimeout(this.timer); // a page in a sandboxed frame has no address of its own
    }
  },

  load() {
    const fields = new URLSearchParams(location.hash.slice(1));
    stage.choice = fields.get("grid") ?? ALL;
    stage.shows.heat = fields.has("heat");
    setTheme(["light", "dark"].find((theme) => theme === fields.get("theme")) ?? null);
    player.seek(placeOfStep(fields.get("step") ?? "") ?? 0, 0);
  },
};

// Each action has the id of its button, if it has one, and its keys.
const ACTIONS = [
  ["first", ["Home"], () => player.seek(0, 0)],
  ["back", ["ArrowLeft"], () => player.seek(player.place - 1)],
  ["play", [" "], () => player.toggle()],
  ["forward", ["ArrowRight"], () => player.seek(player.place + 1)],
  ["last", ["End"], () => player.seek(last, 0)],
  ["outcome", [], () => player.seek(last, 0)],
  [null, ["PageUp"], () => player.seek(player.place - PAGE_STEPS, 0)],
  [null, ["PageDown"], () => player.seek(player.place + PAGE_STEPS, 0)],
  [null, ["ArrowUp"], () => player.jumpAlongLine(-1)],
  [null, ["ArrowDown"], () => player.jumpAlongLine(1)],
  [null, ["g"], () => byId("step").focus()],
  [null, ["["], () => stage.chooseNext(-1)],
  [null, ["]"], () => stage.chooseNext(1)],
  [null, ["Shift+ArrowUp"], () => stage.movePick(-1, 0)],
  [null, ["Shift+ArrowDown"], () => stage.movePick(1, 0)],
  [null, ["Shift+ArrowLeft"], () => stage.movePick(0, -1)],
  [null, ["Shift+ArrowRight"], () => stage.movePick(0, 1)],
  [null, ["Escape"], () => stage.point(null, null)],
  ["smaller", ["-"], () => stage.zoomBy(1 / ZOOM_STEP)],
  ["fit", ["0"], () => stage.zoomBy(0)],
  ["larger", ["+", "="], () => stage.zoomBy(ZOOM_STEP)],
  ["heat", ["h"], () => stage.toggle("heat")],
  ...["changed", "region", "search", "route", "markers"].map((id) => [id, [], () => stage.toggle(id)]),
  ["frontier", [], () => stage.toggle("search")],
  ["others", ["o"], () => stage.showOthers()],
  ["theme", ["t"], () => setTheme(document.documentElement.dataset.theme === "dark" ? "light" : "dark")],
];

function perform([, , action]) {
  action();
  address.save();
}

// A list or a panel keeps its up and down keys only if Tab led to it, and not a click. Enter presses
// a button, so that Space can always play.
let isTabbing = false;

function isForControl({ target, key }) {
  if (target.id === "step") return key !== " ";
  return isTabbing && target.matches("select, [tabindex='0']") && /^(Arrow|Page)(Up|Down)$/.test(key);
}

function onKey(event) {
  isTabbing ||= event.key === "Tab";
  const key = event.shiftKey && event.key.startsWith("Arrow") ? `Shift+${event.key}` : event.key;
  const action = ACTIONS.find(([, keys]) => keys.includes(key));
  const isShortcut = (event.ctrlKey || event.metaKey || event.altKey) && !event.getModifierState("AltGraph");
  if (!action || isShortcut || isForControl(event)) return;
  event.preventDefault();
  if (event.target.id === "step" || (!isTabbing && event.target.matches("select"))) event.target.blur();
  perform(action);
}

function connectStepField(field) {
  field.style.width = `${Math.max(3, stepName(run.steps.at(-2) ?? ending).length) + 0.5}ch`;
  field.onfocus = () => {
    player.pause();
    field.select();
  };
  field.onblur = () => {
    player.seek(placeOfStep(field.value) ?? player.place, 0);
    field.value = stepName(run.steps[player.place]);
  };
  field.onkeydown = ({ key }) => {
    if (key === "Escape") field.value = "";
    if (key === "Enter" || key === "Escape") field.blur();
  };
}

function start() {
  for (const action of ACTIONS) if (action[0]) byId(action[0]).onclick = () => perform(action);
  addEventListener("keydown", onKey);
  addEventListener("keyup", (event) => event.key === " " && event.preventDefault()); // or Firefox presses a button
  addEventListener("pointerdown", () => (isTabbing = false));
  addEventListener("hashchange", () => address.load());
  prefersDark.onchange = () => setTheme(chosenTheme);
  byId("scrubber").max = last;
  byId("scrubber").oninput = (event) => player.seek(event.target.valueAsNumber, 0);
  byId("choice").onchange = (event) => perform([null, [], () => stage.choose(event.target.value)]);
  connectStepField(byId("step"));

  showSummary();
  outputPanel.build();
  sourcePanel.build((key, direction) => player.jump(key, direction));
  address.load();
  new ResizeObserver(() => stage.show()).observe(byId("boards"), { box: "border-box" });
}

start();
