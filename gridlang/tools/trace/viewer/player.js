// Moves through the steps of the run, by hand or by playing.

const LONGEST_SLIDE = 480; // milliseconds, as is the next
const SHORTEST_SLIDE = 100;

const last = run.steps.length - 1;
const isCalm = matchMedia("(prefers-reduced-motion: reduce)");
const stepName = (step) => (step.ending ? "end" : `${step.number}`);

const player = {
  place: -1,
  timer: null,

  go(wanted, duration = LONGEST_SLIDE) {
    const place = clamp(wanted, 0, last);
    if (place === this.place) return;
    const [step, left] = [run.steps[place], run.steps[this.place]];
    const isUndoing = place === this.place - 1 && step.grids?.some(([, number]) => number === left.before);
    const isSeen = duration >= SHORTEST_SLIDE && !isCalm.matches;
    const sliding = !isSeen ? null : isUndoing ? left : place > this.place ? step : null;
    this.place = place;
    showVariables(step, run.steps[place - 1]);
    outputPanel.show(step);
    showError(step);
    sourcePanel.mark(step);
    stage.show(step, sliding, duration);
    byId("scrubber").value = place;
    byId("scrubber").setAttribute("aria-valuetext", stepName(step));
    byId("step").value = stepName(step);
    // A button that is really disabled would swallow the keys, if it had the focus.
    for (const id of ["first", "back"]) byId(id).setAttribute("aria-disabled", place === 0);
    for (const id of ["forward", "last"]) byId(id).setAttribute("aria-disabled", place === last);
    address.save();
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

// The first step that the page has from this number on. Anything else that is typed is ignored.
function placeOfStep(text) {
  const digits = text.replace(/[\s,]/g, "");
  if (digits.toLowerCase() === "end") return last;
  return /^\d+$/.test(digits) ? run.steps.findIndex((step) => step.ending || step.number >= Number(digits)) : null;
}
