// Reads the recorded run, as page.py wrote it. Every text in it is the user's, and is only ever shown
// through `textContent`. Row and column numbers are BigInts, since they may be of any size.

const byId = (id) => document.getElementById(id);

function element(tag, className = "", text = "") {
  return Object.assign(document.createElement(tag), { className, textContent: text });
}

const numeral = (number) => number.toLocaleString("en");
const counted = (number, noun) => `${numeral(number)} ${noun}${number === 1 ? "" : "s"}`;
const clamp = (number, low, high) => Math.max(low, Math.min(number, high));
const total = (numbers) => numbers.reduce((sum, number) => sum + number, 0);

// As tables.py wrote it: a number, or a text in hexadecimal.
const exact = (number) => (number[0] === "-" ? -BigInt(number.slice(1)) : BigInt(number));

function groupsOf(size, items = []) {
  return Array.from({ length: Math.ceil(items.length / size) }, (_, n) => items.slice(n * size, (n + 1) * size));
}

const run = JSON.parse(byId("run").textContent);
const labelOf = (value) => run.values[value][0];
const amountOf = (value) => run.values[value][1]; // null unless it is a number

for (const step of run.steps) [step.region, step.moves, step.tracks, step.matches] = run.outcomes[step.outcome] ?? [];

// Pictures

const KEPT_PICTURES = 24;
const NOTHING = -1; // in place of a value, where a grid has no cell

for (const picture of run.pictures) {
  picture.shape = picture.at ? run.pictures[picture.base].shape : {
    origin: picture.origin.map(exact), sizes: picture.sizes, isHexagonal: picture.isHexagonal,
    background: picture.background ?? NOTHING,
  };
}

const recentPictures = new Map();

function pictureAt(number) {
  if (number == null) return null;
  if (recentPictures.has(number)) return recentPictures.get(number);
  const patches = [];
  let base = number;
  for (; run.pictures[base].at && !recentPictures.has(base); base = run.pictures[base].base) {
    patches.push(run.pictures[base]);
  }
  const cells = Int32Array.from((recentPictures.get(base) ?? run.pictures[base]).cells);
  for (const { at, cells: values } of patches.reverse()) values.forEach((value, n) => (cells[at[n] ?? at[0] + n] = value));
  if (recentPictures.size >= KEPT_PICTURES) recentPictures.delete(recentPictures.keys().next().value);
  return recentPictures.set(number, { ...run.pictures[number].shape, cells }).get(number);
}

// How far along each axis a cell is, counted from 0.
function offsetsOf(index, sizes) {
  const offsets = [];
  for (let axis = sizes.length - 1; axis >= 0; axis--) {
    offsets.unshift(index % sizes[axis]);
    index = Math.floor(index / sizes[axis]);
  }
  return offsets;
}

const positionOf = (index, { origin, sizes }) => offsetsOf(index, sizes).map((n, axis) => origin[axis] + BigInt(n));

// For each name, the values that its grid ever holds and the largest size that it reaches.
const histories = new Map();
for (const [name, number] of run.steps.flatMap((step) => step.grids ?? [])) {
  if (!histories.has(name)) histories.set(name, { seen: new Set(), values: new Set(), height: 0, width: 0 });
  const history = histories.get(name);
  for (let at = number; at != null && !history.seen.has(at); at = run.pictures[at].base) {
    const { cells, shape: { sizes, background } } = run.pictures[at];
    history.seen.add(at);
    for (const value of cells) history.values.add(value);
    if (background !== NOTHING) history.values.add(background);
    history.height = Math.max(history.height, sizes.at(-2));
    history.width = Math.max(history.width, sizes.at(-1));
  }
}

const markersOf = (step) => (step.markers ?? []).map((number) => {
  const [name, kind, places, grids] = run.markers[number];
  return { name, kind, grids, places: places.map((place) => place.map(exact)) };
});
