// Moving through the run: buttons, keys, the scrubber and playing.

const LONGEST_SLIDE = 480; // milliseconds, as is the next
const SHORTEST_SLIDE = 100;
const ZOOM_STEP = 1.35;
const PAGE_STEPS = 10;

const last = run.steps.length - 1;
const isCalm = matchMedia("(prefers-reduced-motion: reduce)");
const stepName = (step) => (step.ending ? "end" : `step ${numeral(step.number)}`);

const player = {
  place: -1,
  timer: null,

  go(wanted, duration = LONGEST_SLIDE) {
    const place = clamp(wanted, 0, last);
    if (place === this.place) return;
    const [step, left] = [run.steps[place], run.steps[this.place]];
    const isUndoing = place === this.place - 1 && left.before === step.after;
    const isSeen = duration >= SHORTEST_SLIDE && !isCalm.matches;
    const slides = !isSeen ? [] : isUndoing ? slidesOf(left, true) : place > this.place ? slidesOf(step, false) : [];
    const scene = sceneOf(step);
    this.place = place;
    showVariables(step, run.steps[place - 1]);
    showOutput(step);
    sourcePanel.mark(step);
    showCaptions(step, scene);
    board.show(scene, slides, duration);
    byId("scrubber").value = place;
    byId("scrubber").setAttribute("aria-valuetext", stepName(step));
    byId("position").textContent = stepName(step);
    for (const id of ["first", "back"]) byId(id).disabled = place === 0;
    for (const id of ["forward", "last"]) byId(id).disabled = place === last;
  },

  // A move by hand, which stops the playing.
  seek(place, duration) {
    this.pause();
    this.go(place, duration);
  },

  // After a line's last run comes its first again.
  jump(key, direction) {
    const places = runsOfLine.get(key);
    if (!places) return;
    const found = direction > 0 ? places.find((p) => p > this.place) : places.findLast((p) => p < this.place);
    this.seek(found ?? places.at(direction > 0 ? 0 : -1));
  },

  jumpAlongLine(direction) {
    this.jump(ownLines(run.steps[this.place])[0], direction);
  },

  pause() {
    clearTimeout(this.timer);
    this.timer = null;
    byId("play").setAttribute("aria-pressed", false);
  },

  tick(place) {
    const period = 1000 / byId("speed").value;
    this.timer = setTimeout(() => this.tick(this.place + 1), period);
    this.go(place, Math.min(LONGEST_SLIDE, 0.75 * period));
    if (this.place === last) this.pause();
  },

  toggle() {
    if (this.timer) return this.pause();
    byId("play").setAttribute("aria-pressed", true);
    this.tick(this.place === last ? 0 : this.place + 1);
  },
};

function setTheme(isDark) {
  document.documentElement.dataset.theme = isDark ? "dark" : "light";
  board.looks.clear();
  board.paint();
}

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
  ["smaller", ["-"], () => board.zoomBy(1 / ZOOM_STEP)],
  ["fit", ["0"], () => board.zoomBy(0)],
  ["larger", ["+", "="], () => board.zoomBy(ZOOM_STEP)],
  ["theme", [], () => setTheme(document.documentElement.dataset.theme !== "dark")],
];

function onKey(event) {
  const action = ACTIONS.find(([, keys]) => keys.includes(event.key));
  const isForControl =
    (event.target.id === "speed" && /^Arrow(Up|Down)$/.test(event.key)) ||
    (event.target.type === "checkbox" && event.key === " ");
  if (!action || isForControl || event.ctrlKey || event.metaKey || event.altKey) return;
  event.preventDefault();
  action[2]();
}

function start() {
  const prefersDark = matchMedia("(prefers-color-scheme: dark)");
  prefersDark.onchange = () => setTheme(prefersDark.matches);
  setTheme(prefersDark.matches);

  for (const [id, , action] of ACTIONS) if (id) byId(id).onclick = action;
  addEventListener("keydown", onKey);
  byId("scrubber").max = last;
  byId("scrubber").oninput = (event) => player.seek(event.target.valueAsNumber, 0);
  byId("position").style.minWidth = `${stepName(run.steps.at(-2) ?? ending).length}ch`;
  for (const id of ["show-changed", "show-region"]) byId(id).onchange = () => board.paint();
  for (const label of document.querySelectorAll(".legend label")) {
    label.title = "Show or hide these marks";
    label.onpointerup = () => setTimeout(() => label.control.blur()); // space should still play
  }
  byId("field").onpointermove = (event) => (byId("pointed").textContent = board.describe(event));
  byId("field").onpointerleave = () => (byId("pointed").textContent = "");
  board.viewport.onscroll = () => board.paint();
  new ResizeObserver(() => board.show(board.scene)).observe(board.viewport, { box: "border-box" });

  showSummary();
  sourcePanel.build((key, direction) => player.jump(key, direction));
  player.go(0, 0);
}

start();
