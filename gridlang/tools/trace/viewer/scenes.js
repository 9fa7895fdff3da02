// Works out what one board draws for one step: a rectangle of cells, with all that is marked on it. Each
// layer of a grid is a plane of its own, and of an endless grid a plane is the part in view.

const MOST_LAYERS = 1000; // that can be chosen at one step: those round the one that it is about
const NEAR = 200; // cells; the view of an endless grid does not widen for a marker further off
const ENDLESS_MARGIN = 2; // cells of background that are always in view

const layerCount = ({ sizes }) => sizes.slice(0, -2).reduce((product, size) => product * size, 1) || 1;

function layerAt({ origin, sizes }, nth) {
  return sizes.slice(0, -2).includes(0) ? origin.slice(0, -2) : positionOf(nth, { origin, sizes: sizes.slice(0, -2) });
}

// The planes of a step, in order. These are cheap; only those on the screen become scenes.
function planesOf(step) {
  return (step.grids ?? []).flatMap(([name, number, ...aliases]) => {
    const { shape } = run.pictures[number];
    const busy = name === step.subject ? Math.max(0, busyLayer(step, number)) : NOTHING;
    const first = clamp(busy - MOST_LAYERS / 2, 0, layerCount(shape) - MOST_LAYERS);
    return Array.from({ length: Math.min(layerCount(shape), MOST_LAYERS) }, (_, n) => {
      const layer = layerAt(shape, first + n);
      const suffix = layer.length ? `, layer ${layer.join(", ")}` : "";
      const titles = [name, ...aliases].map((known) => known + suffix);
      return { name, number, layer, isSubject: first + n === busy, titles, heading: [name, ...aliases].join(" = ") + suffix };
    });
  });
}

// Which layer of its subject a step is about: the first that changed, or where a search is.
function busyLayer(step, number) {
  const { sizes } = run.pictures[number].shape;
  if (sizes.length < 3) return 0;
  const [picture, before] = [pictureAt(number), pictureAt(step.before)];
  const first = before ? picture.cells.findIndex((value, index) => value !== before.cells[index]) : -1;
  if (first >= 0) return Math.floor(first / (sizes.at(-1) * sizes.at(-2)));
  const place = progressAt(step)?.focus();
  return place ? layerNumber(picture, place.slice(0, -2)) : 0;
}

function layerNumber({ origin, sizes }, layer) {
  if (layer.length !== sizes.length - 2) return NOTHING;
  const offsets = layer.map((part, axis) => Number(part - origin[axis]));
  if (offsets.some((offset, axis) => offset < 0 || offset >= sizes[axis])) return NOTHING;
  return offsets.reduce((number, offset, axis) => number * sizes[axis] + offset, 0);
}

// Of an array with an item for each cell of a picture, the items in one layer within a frame.
function cut(items, picture, layer, frame, outside = picture.background) {
  const [height, width] = picture.sizes.slice(-2);
  const result = new Int32Array(frame.height * frame.width).fill(outside);
  const number = layerNumber(picture, layer);
  const [down, across] = [Number(frame.top - picture.origin.at(-2)), Number(frame.left - picture.origin.at(-1))];
  const [first, last] = [Math.max(0, -across), Math.min(frame.width, width - across)];
  if (number === NOTHING || first >= last) return result;
  for (let row = Math.max(0, -down); row < Math.min(frame.height, height - down); row++) {
    const start = (number * height + row + down) * width + across;
    result.set(items.subarray(start + first, start + last), row * frame.width + first);
  }
  return result;
}

// The view of an endless grid stays where it is until something leaves it, or it is mostly empty.
const endlessViews = new Map();

function following(name, picture, places, progress) {
  const [height, width] = picture.sizes.slice(-2);
  const [top, left] = picture.origin.slice(-2);
  const bounds = [[Infinity, -Infinity], [Infinity, -Infinity]];
  const take = (row, col) => {
    bounds[0] = [Math.min(bounds[0][0], row), Math.max(bounds[0][1], row + 1)];
    bounds[1] = [Math.min(bounds[1][0], col), Math.max(bounds[1][1], col + 1)];
  };
  const takeIfNear = (row, col) => Math.abs(row) < height + NEAR && Math.abs(col) < width + NEAR && take(row, col);
  picture.cells.forEach((value, index) => {
    if (value !== picture.background) take(Math.floor(index / width) % height, index % width);
  });
  for (const place of places) takeIfNear(Number(place.at(-2) - top), Number(place.at(-1) - left));
  progress?.eachCell(top, left, [], (_, row, col) => takeIfNear(row, col));
  const old = endlessViews.get(name);
  if (bounds[0][0] === Infinity) take(0, 0);
  const [[row, rows], [col, cols]] = bounds.map(([start, end], axis) => {
    const [oldStart, oldSize] = !old ? [0, 0] : axis ? [Number(old.left - left), old.width] : [Number(old.top - top), old.height];
    const room = ENDLESS_MARGIN + 2 + Math.ceil((end - start) / 6);
    const holds = oldStart <= start - ENDLESS_MARGIN && end + ENDLESS_MARGIN <= oldStart + oldSize;
    return holds && oldSize <= 2 * (end - start + 2 * room) ? [oldStart, oldSize] : [start - room, end - start + 2 * room];
  });
  return endlessViews.set(name, { top: top + BigInt(row), left: left + BigInt(col), height: rows, width: cols }).get(name);
}

class Scene {
  constructor(step, plane) {
    const picture = pictureAt(plane.number);
    const before = step.subject === plane.name ? pictureAt(step.before) : null;
    const progress = [step.search?.grid, step.search?.result].includes(plane.name) ? progressAt(step) : null;
    const markers = markersOf(step).filter(({ grids }) => grids.includes(plane.name));
    const [[top, left], [height, width]] = [picture.origin.slice(-2), picture.sizes.slice(-2)];
    const isEndless = picture.background !== NOTHING;
    const followed = markers.filter(({ kind }) => kind === "arrow").map(({ places }) => places[0]);
    const frame = isEndless ? following(plane.name, picture, followed, progress) : { top, left, height, width };
    Object.assign(this, plane, frame, { picture, before, isEndless, isHexagonal: picture.isHexagonal });

    this.cells = picture.cells.length || isEndless ? cut(picture.cells, picture, plane.layer, frame) : [];
    this.was = before ? cut(before.cells, before, plane.layer, frame) : this.cells;
    this.changed = new Uint8Array(this.cells.length);
    this.changeCount = 0;
    for (let index = 0; before && index < this.cells.length; index++) {
      this.changeCount += this.changed[index] = this.cells[index] === this.was[index] ? 0 : 1;
    }
    const region = new Uint8Array(picture.cells.length);
    const keepsShape = `${before?.origin} ${before?.sizes}` === `${picture.origin} ${picture.sizes}`;
    const isEverywhere = isEndless && `${step.region}` === `0,${picture.cells.length}`;
    this.hasRegion = keepsShape && !isEverywhere;
    if (this.hasRegion) for (const [start, end] of groupsOf(2, step.region)) region.fill(1, start, end);
    this.region = cut(region, picture, plane.layer, frame, 0);
    this.matches = step.subject === plane.name ? (step.matches ?? []).map((match) => this.indicesOf(match)).filter(({ size }) => size) : [];
    this.markers = markers.filter(({ kind, places }) => kind === "arrow" || places.every((place) => this.isOnGrid(place)));
    this.showsCosts = step.search?.grid === plane.name && step.search.showsCosts;
    this.addSearch(progress);
  }

  // `reached` has the search's number for each cell of the scene, and `indices` the reverse.
  addSearch(progress) {
    Object.assign(this, { progress, reached: [], route: [] });
    if (!progress) return;
    const { width, height } = this;
    const reached = (this.reached = new Int32Array(width * height).fill(NOBODY));
    const indices = (this.indices = new Int32Array(progress.search.cellCount).fill(NOTHING));
    progress.eachCell(this.top, this.left, this.layer, (cell, row, col) => {
      if (row >= 0 && row < height && col >= 0 && col < width) reached[(indices[cell] = row * width + col)] = cell;
    });
    this.route = this.indicesAlong(progress.route);
  }

  indicesAlong(states) {
    return states.map((state) => this.indices[this.progress.search.cellOf[state]]);
  }

  // The offer that a cell shows, if a search has reached it.
  offerAt(index) {
    return this.reached[index] >= 0 ? this.progress.offerAt(this.reached[index]) : null;
  }

  routeTo(index) {
    return this.offerAt(index) ? this.indicesAlong(this.progress.statesTo(this.offerAt(index)[0])) : [];
  }

  // The mark of a search that is painted on a cell, with the kinds that the user `shows`.
  markAt(index, shows) {
    if (!this.showsCosts || this.reached[index] === NOBODY) return UNREACHED;
    const mark = this.progress.marks[this.reached[index]];
    if (mark >= ON_A_ROUTE && shows.route) return mark;
    return !shows.search ? UNREACHED : mark === FRONTIER ? FRONTIER : VISITED;
  }

  shareOfCost(index) {
    const { shown, search } = this.progress;
    return search.costs[shown[this.reached[index]]] / (search.highest || 1);
  }

  indicesOf(runs) {
    const indices = groupsOf(2, runs).flatMap(([start, end]) => Array.from({ length: end - start }, (_, n) => start + n));
    return new Set(indices.map((index) => this.indexOf(positionOf(index, this.picture))).filter((index) => index !== NOTHING));
  }

  markersHere() {
    return this.markers.filter(({ kind, places }) => places.slice(0, kind === "arrow" ? 1 : Infinity).some((place) => this.indexOf(place) !== NOTHING));
  }

  isOnGrid(place) {
    const { origin, sizes } = this.picture;
    return this.isEndless || place.every((part, axis) => part >= origin[axis] && part < origin[axis] + BigInt(sizes[axis]));
  }

  indexOf(place) {
    const [row, col] = [Number(place.at(-2) - this.top), Number(place.at(-1) - this.left)];
    const isHere = row >= 0 && row < this.height && col >= 0 && col < this.width;
    return isHere && this.layer.every((part, axis) => part === place[axis]) ? row * this.width + col : NOTHING;
  }

  placeOf(index) {
    const [row, col] = this.rowAndCol(index);
    return [...this.layer, this.top + BigInt(row), this.left + BigInt(col)];
  }

  rowAndCol(index) {
    return [Math.floor(index / this.width), index % this.width];
  }

  describe(index) {
    const [was, offer] = [this.was[index], this.offerAt(index)];
    const past = !this.changed[index] ? "" : was === NOTHING ? ", new" : `, was ${labelOf(was)}`;
    const cost = offer ? `, cost ${offer[1]}${this.progress.marks[this.reached[index]] === FRONTIER ? " (frontier)" : ""}` : "";
    const names = this.markers.filter(({ kind, places }) => kind === "position" && this.indexOf(places[0]) === index).map(({ name }) => `${name} = `);
    return `${names.join("")}(${this.placeOf(index).join(", ")}) is ${labelOf(this.cells[index])}${past}${cost}`;
  }

  // The cells that slide when a step is taken, or taken back. Each has `at(progress)`, which gives
  // its [row, col] in this scene as `progress` goes from 0 to 1.
  slidesOf(step, isBackward) {
    if (!step.moves?.length || step.subject !== this.name) return [];
    const [before, after] = [pictureAt(step.before), pictureAt(step.grids.find(([name]) => name === this.name)[1])];
    const moves = groupsOf(3, step.moves).flatMap(([from, to, count]) => Array.from({ length: count }, (_, n) => [from + n, to + n]));
    const spot = (index, picture) => {
      const place = positionOf(index, picture);
      const isHere = this.layer.every((part, axis) => part === place[axis]);
      return isHere && [Number(place.at(-2) - this.top), Number(place.at(-1) - this.left)];
    };
    const destinations = new Map(moves);
    const onTrack = new Map((step.tracks ?? []).flatMap((track) => track.map((cell, n) => [cell, [track, n]])));
    return moves.flatMap(([from, to]) => {
      const ends = [spot(from, before), spot(to, after)];
      if (!ends.every(Boolean)) return [];
      const [[track, start] = [], [endTrack, end] = []] = [onTrack.get(from), onTrack.get(to)];
      const changesPlaces = before.sizes.at(-1) === after.sizes.at(-1) && destinations.get(to) === from;
      const at = track && track === endTrack
        ? alongTrack(track, start, end, (index) => spot(index, after) || ends[1])
        : straight(...ends, changesPlaces ? 0.42 : 0);
      const [row, col] = ends[isBackward ? 0 : 1];
      return { value: before.cells[from], lands: row * this.width + col, at: isBackward ? (p) => at(1 - p) : at };
    });
  }
}

// A straight way, or one bowed to the side, so that two cells can pass each other.
function straight(from, to, bow) {
  const [down, right] = [to[0] - from[0], to[1] - from[1]];
  return (progress) => {
    const aside = (bow * Math.sin(Math.PI * progress)) / (Math.hypot(down, right) || 1);
    return [from[0] + down * progress - right * aside, from[1] + right * progress + down * aside];
  };
}

function alongTrack(track, start, end, spot) {
  const distance = (end - start + track.length) % track.length;
  const place = (n) => spot(track[n % track.length]);
  return (progress) => {
    const reached = start + distance * progress;
    const passed = Math.floor(reached);
    return straight(place(passed), place(passed + 1), 0)(reached - passed);
  };
}
