// The recorded run, as page.py wrote it. Every text in it is the user's, and is only ever shown
// through `textContent`.

const byId = (id) => document.getElementById(id);

function element(tag, className = "", text = "") {
  return Object.assign(document.createElement(tag), { className, textContent: text });
}

const numeral = (number) => number.toLocaleString("en");
const counted = (number, noun) => `${numeral(number)} ${noun}${number === 1 ? "" : "s"}`;
const clamp = (number, low, high) => Math.max(low, Math.min(number, high));

const run = JSON.parse(byId("run").textContent);
const labelOf = (value) => run.values[value][0];
const amountOf = (value) => run.values[value][1]; // null unless it is a number

// A patch takes its name and its frame from the picture that it changes.
for (const picture of run.pictures) {
  picture.name ??= run.pictures[picture.base].name;
  picture.frame ??= run.pictures[picture.base].frame;
}

// For each name, the values that its grid ever holds and the largest size that it reaches.
const histories = new Map();
for (const { name, frame, cells } of run.pictures) {
  if (!histories.has(name)) histories.set(name, { values: new Set(), height: 0, width: 0 });
  const history = histories.get(name);
  for (const value of cells) history.values.add(value);
  history.height = Math.max(history.height, frame[2]);
  history.width = Math.max(history.width, frame[3]);
}

function pictureAt(number) {
  if (number == null) return null;
  const patches = [];
  let whole = run.pictures[number];
  for (; whole.at; whole = run.pictures[whole.base]) patches.push(whole);
  const cells = Int32Array.from(whole.cells);
  for (const patch of patches.reverse()) patch.at.forEach((at, n) => (cells[at] = patch.cells[n]));
  const [top, left, height, width] = whole.frame;
  return { name: whole.name, top: BigInt(top), left: BigInt(left), height, width, cells };
}

// For each cell of `picture`, what `other` has at the same position, or -1.
function valuesUnder(picture, other) {
  const down = Number(picture.top - other.top);
  const across = Number(picture.left - other.left);
  if (!down && !across && picture.width === other.width && picture.height === other.height) {
    return other.cells;
  }
  return picture.cells.map((_, index) => {
    const row = Math.floor(index / picture.width) + down;
    const col = (index % picture.width) + across;
    const isInside = row >= 0 && row < other.height && col >= 0 && col < other.width;
    return isInside ? other.cells[row * other.width + col] : -1;
  });
}

function pairs(numbers = []) {
  return Array.from({ length: numbers.length / 2 }, (_, n) => [numbers[2 * n], numbers[2 * n + 1]]);
}

// All that the board draws for one step. `changed` and `region` have a flag for each cell.
function sceneOf(step) {
  const picture = pictureAt(step.after);
  if (!picture) return null;
  const before = pictureAt(step.before);
  const was = before ? valuesUnder(picture, before) : picture.cells;
  const changed = Uint8Array.from(picture.cells, (value, index) => value !== was[index]);
  const region = new Uint8Array(picture.cells.length);
  for (const [start, end] of pairs(step.region)) region.fill(1, start, end);
  return { picture, before, was, changed, region };
}

// The cells that slide when a step is taken, or taken back. Each has `at(progress)`, which gives
// its [row, col], counted from 0, as `progress` goes from 0 to 1.
function slidesOf(step, isBackward) {
  if (!step.moves) return [];
  const [before, after] = [pictureAt(step.before), pictureAt(step.after)];
  const moves = pairs(step.moves);
  const destinations = new Map(moves);
  const onTrack = new Map((step.tracks ?? []).flatMap((track) => track.map((cell, n) => [cell, [track, n]])));
  return moves.map(([from, to]) => {
    const [track, start] = onTrack.get(from) ?? [];
    const [endTrack, end] = onTrack.get(to) ?? [];
    const changesPlaces = before.width === after.width && destinations.get(to) === from;
    const at = track && track === endTrack
      ? alongTrack(track, start, end, after)
      : straight(placeOf(from, before), placeOf(to, after), changesPlaces ? 0.42 : 0);
    return { value: before.cells[from], lands: isBackward ? from : to, at: isBackward ? (p) => at(1 - p) : at };
  });
}

const placeOf = (index, { width }) => [Math.floor(index / width), index % width];

// A straight way, or one bowed to the side, so that two cells can pass each other.
function straight(from, to, bow) {
  const [down, right] = [to[0] - from[0], to[1] - from[1]];
  return (progress) => {
    const aside = (bow * Math.sin(Math.PI * progress)) / (Math.hypot(down, right) || 1);
    return [from[0] + down * progress - right * aside, from[1] + right * progress + down * aside];
  };
}

function alongTrack(track, start, end, picture) {
  const distance = (end - start + track.length) % track.length;
  const place = (n) => placeOf(track[n % track.length], picture);
  return (progress) => {
    const reached = start + distance * progress;
    const passed = Math.floor(reached);
    return straight(place(passed), place(passed + 1), 0)(reached - passed);
  };
}
