// Works out how far a search has come at a step: which cells it has reached, at what cost and by
// which route. search_history.py records it, and page.py stores it in waves.
//
// A search may have hundreds of thousands of states, so it is unpacked once into typed arrays. A
// step then takes a few passes over those, in whichever direction the player moves.

const NOBODY = -1;
// What a cell is marked for. If it has several states, the highest mark counts.
const [UNREACHED, VISITED, FRONTIER, ON_A_ROUTE, ON_THE_ROUTE] = [0, 1, 2, 3, 4];

class Search {
  offers = []; // each is [state, cost, the state that it came from, ...place]
  visitRuns = [];

  // Its states are numbered in the order of their first offers, and so are the cells that they are in.
  unpack() {
    if (this.costs) return this;
    const { offers } = this;
    const first = offers[0]?.slice(3) ?? [];
    const [cellOf, numbers] = [[], new Map()];
    this.origin = first.map(exact);
    this.axes = first.map(() => []); // for each axis, how far each cell is from the origin
    this.costs = Float64Array.from(offers, ([, cost]) => (typeof cost === "number" ? cost : Number(cost) || Number.MAX_VALUE));
    this.highest = this.costs.reduce((most, cost) => Math.max(most, cost), 0);
    for (const [state, , , ...place] of offers) {
      if (state < cellOf.length) continue;
      const key = place.join();
      if (!numbers.has(key)) {
        numbers.set(key, numbers.size);
        place.forEach((part, axis) => this.axes[axis].push(Number(exact(part) - this.origin[axis])));
      }
      cellOf.push(numbers.get(key));
    }
    Object.assign(this, { cellOf: Int32Array.from(cellOf), cellCount: numbers.size });
    this.visitedAt = new Float64Array(cellOf.length).fill(Infinity); // the number of a wave
    for (const [wave, start, end] of this.visitRuns) this.visitedAt.fill(wave, start, end);
    return this;
  }
}

// For each wave: its search, and how many offers that has made by the end of it.
const waveEnds = [];
run.waves.forEach(([previous, offers, visits], wave) => {
  const search = waveEnds[previous]?.search ?? new Search();
  for (const offer of offers) search.offers.push(offer);
  for (const span of groupsOf(2, visits)) search.visitRuns.push([wave, ...span]);
  waveEnds.push({ search, offerCount: search.offers.length });
});

// For the name of each grid, the most letters in a cost that is ever shown on it.
const costLetters = new Map();
const widestCosts = new Map();
for (const { grid, wave } of run.steps.flatMap(({ search }) => (search?.showsCosts ? [search] : []))) {
  const { search } = waveEnds[wave];
  if (!widestCosts.has(search)) widestCosts.set(search, search.offers.reduce((most, [, cost]) => Math.max(most, `${cost}`.length), 1));
  costLetters.set(grid, Math.max(costLetters.get(grid) ?? 0, widestCosts.get(search)));
}

// A search as it is at one step. Each cell has a mark, and shows the cheapest state that earns it.
class Progress {
  constructor({ wave, goal, onRoutes }) {
    const search = (this.search = waveEnds[wave].search.unpack());
    const { offerCount } = waveEnds[wave];
    this.best = new Int32Array(search.cellOf.length).fill(NOBODY); // for each state, an offer
    this.shown = new Int32Array(search.cellCount).fill(NOBODY); // for each cell, an offer
    this.marks = new Uint8Array(search.cellCount);
    for (let offer = 0; offer < offerCount; offer++) this.best[search.offers[offer][0]] = offer;
    for (let state = 0; state < this.best.length && this.best[state] !== NOBODY; state++) {
      this.mark(state, search.visitedAt[state] <= wave ? VISITED : FRONTIER);
    }
    for (const [start, end] of groupsOf(2, run.onRoutes[onRoutes])) {
      for (let state = start; state < end; state++) this.mark(state, ON_A_ROUTE);
    }
    this.route = this.statesTo(goal);
    for (const state of this.route) this.mark(state, ON_THE_ROUTE);
    if (goal !== NOBODY) this.shown[search.cellOf[goal]] = this.best[goal];
    this.counts = [0, 0, 0, 0, 0]; // of the cells with each mark
    for (let cell = 0; cell < this.marks.length; cell++) this.counts[this.marks[cell]]++;
  }

  mark(state, mark) {
    const { cellOf, costs } = this.search;
    const [cell, offer] = [cellOf[state], this.best[state]];
    if (mark > this.marks[cell] || (mark === this.marks[cell] && costs[offer] < costs[this.shown[cell]])) {
      this.marks[cell] = mark;
      this.shown[cell] = offer;
    }
  }

  statesTo(goal) {
    const states = [];
    for (let state = goal; state !== NOBODY; state = this.search.offers[this.best[state]][2]) states.push(state);
    return states.reverse();
  }

  offerAt(cell) {
    return this.search.offers[this.shown[cell]];
  }

  // Where a route ends, or else a cell of the frontier; or nothing.
  focus() {
    const cell = this.route.length ? this.search.cellOf[this.route.at(-1)] : this.marks.lastIndexOf(FRONTIER);
    return this.offerAt(cell)?.slice(3).map(exact);
  }

  // Call `take(cell, row, col)` for each reached cell, in one layer if that is given. Rows and
  // columns are counted from `top` and `left`.
  eachCell(top, left, layer, take) {
    const { axes, origin, cellCount } = this.search;
    if (!cellCount) return;
    const [rows, cols] = axes.slice(-2);
    const [down, across] = [Number(origin.at(-2) - top), Number(origin.at(-1) - left)];
    const depths = layer.map((part, axis) => Number(part - origin[axis]));
    for (let cell = 0; cell < cellCount; cell++) {
      let isHere = this.marks[cell] !== UNREACHED;
      for (let axis = 0; axis < depths.length; axis++) isHere &&= axes[axis][cell] === depths[axis];
      if (isHere) take(cell, rows[cell] + down, cols[cell] + across);
    }
  }
}

let latestProgress = {};

function progressAt({ search }) {
  if (search && latestProgress.search !== search) latestProgress = { search, progress: new Progress(search) };
  return search ? latestProgress.progress : null;
}
