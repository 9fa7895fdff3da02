// Writes the words above and below the boards: the step's note, what is out of view, and the legend.
// Counts are of the whole step, and not only of the layers that are on the screen.

const ENDINGS = { finished: "the run has ended", failed: "when the run failed", interrupted: "when the run was stopped" };

// In all the layers of the step's subject. An endless grid may also have lost cells, which a scene sees.
function changeCount(step, scenes) {
  const number = step.grids?.find(([name]) => name === step.subject)?.[1];
  const [picture, before] = [pictureAt(number), pictureAt(step.before)];
  const seen = total(scenes.map((scene) => scene.changeCount));
  if (!picture?.cells.length || !before || (picture.sizes.length === 2 && seen)) return [seen, seen];
  const [[top, left], [height, width]] = [picture.origin.slice(-2), picture.sizes.slice(-2)];
  let count = 0;
  for (let nth = 0; nth < layerCount(picture); nth++) {
    const was = cut(before.cells, before, layerAt(picture, nth), { top, left, height, width });
    for (let index = 0; index < was.length; index++) count += was[index] !== picture.cells[nth * was.length + index];
  }
  return [Math.max(count, seen), seen];
}

function showOutOfView(step, scenes, unseenChanges) {
  let [layers, grids] = [0, 0];
  for (const [name, number] of step.grids ?? []) {
    const { shape } = run.pictures[number];
    const hidden = layerCount(shape) - scenes.filter((scene) => scene.name === name).length;
    if (shape.sizes.length > 2) layers += hidden;
    else grids += hidden;
  }
  const what = [grids && counted(grids, "grid"), layers && counted(layers, "layer")].filter(Boolean).join(" and ");
  byId("others").hidden = !what;
  byId("others").textContent = `${what} out of view${unseenChanges ? `, with ${counted(unseenChanges, "changed cell")}` : ""} ›`;
}

function showLegend(step, scenes, shows) {
  const [changes, seenChanges] = changeCount(step, scenes);
  const region = scenes.some((scene) => scene.hasRegion) ? total(groupsOf(2, step.region).map(([start, end]) => end - start)) : 0;
  const matches = step.matches?.length;
  const [, visited, frontier, onOthers, onRoute] = progressAt(step)?.counts ?? [];
  const done = visited + onOthers + onRoute;
  const showsCosts = step.search?.showsCosts;
  const routes = showsCosts && run.onRoutes[step.search.onRoutes].length ? [onOthers + onRoute, "on the best routes"] : [onRoute, "on the route"];
  const keys = { // all are counts of cells, but for matches and markers
    changed: [changes, "changed"],
    region: matches ? [matches, matches > 1 ? "matches" : "match"] : [region, "acted on"],
    search: [showsCosts && done, done === 1 ? "cell visited" : "cells visited"],
    frontier: [showsCosts && frontier, "in the frontier"],
    route: routes,
    markers: [new Set(scenes.flatMap((scene) => scene.markersHere().map(({ name }) => name))).size, "marked"],
  };
  for (const [id, [count, words]] of Object.entries(keys)) {
    byId(id).hidden = !count;
    byId(id).lastChild.textContent = `${numeral(count || 0)} ${words}`;
  }
  for (const id in shows) byId(id).setAttribute("aria-pressed", shows[id]);
  byId("frontier").setAttribute("aria-pressed", shows.search);
  byId("heat").hidden = !scenes.some(({ cells }) => cells.length && amountOf(cells[0]) !== null);
  showOutOfView(step, scenes, changes - seenChanges);
}

function showNote(step) {
  const omitted = step.omitted && step.grids ? `; the page has no room for ${counted(step.omitted, "other grid")}` : "";
  byId("note").textContent = (ENDINGS[step.ending] ?? (step.note || (step.before == null ? "new" : ""))) + omitted;
}

// A bar that has needed more lines keeps them, so that the grid does not jump from step to step.
const bars = {
  all: [...document.querySelectorAll(".bar")],
  room: "",

  hold() {
    const room = `${innerWidth} ${innerHeight}`;
    if (room !== this.room) for (const { style } of this.all) style.removeProperty("--held");
    for (const bar of this.all) bar.style.setProperty("--held", `${bar.getBoundingClientRect().height}px`);
    this.room = room;
  },
};
