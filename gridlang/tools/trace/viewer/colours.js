// A colour for each value, the same at every step. The schemes come from pictures/colours.py, which
// explains them and gives them out in the same way.

const EMPTY_LABELS = new Set([".", " ", "", "_", "0"]);
const SEARCH_SHADES = 24;

const rgb = (code) => [0, 2, 4].map((at) => parseInt(code.slice(at, at + 2), 16));
const mixed = (one, other, share) => one.map((part, n) => Math.round(part + (other[n] - part) * share));

function along(ramp, share) {
  const stops = ramp.split(" ");
  const place = share * (stops.length - 1);
  const below = Math.min(Math.floor(place), stops.length - 2);
  return mixed(rgb(stops[below]), rgb(stops[below + 1]), place - below);
}

function hue(number, scheme) {
  const hues = scheme.hues.split(" ");
  const [lap, place] = [Math.floor(number / hues.length), number % hues.length];
  const colour = mixed(rgb(hues[place]), rgb(hues[(place + 3) % hues.length]), (lap * 0.13) % 0.5);
  return mixed(colour, rgb(lap % 3 === 1 ? scheme.ground : scheme.wall), [0, 0.4, 0.25][lap % 3]);
}

// `flushed` is for a changed cell that is too small to have a mark in its corner.
function shade(colour) {
  const [red, green, blue] = colour;
  const ink = 0.299 * red + 0.587 * green + 0.114 * blue > 130 ? "#141a24" : "#fff";
  return { fill: `rgb(${colour})`, ink, flushed: `rgb(${mixed(colour, [255, 106, 19], 0.6)})` };
}

const isEmpty = (value) => amountOf(value) === 0 || EMPTY_LABELS.has(labelOf(value));

// What is no number has one hue in all the grids.
const hueNumbers = new Map(
  [...run.values.keys()]
    .filter((value) => amountOf(value) === null && !isEmpty(value) && labelOf(value) !== "#")
    .sort((a, b) => (labelOf(a) < labelOf(b) ? -1 : 1))
    .map((value, number) => [value, number]),
);

class Palette {
  constructor(values, theme, isHeatMap) {
    const scheme = (this.scheme = run.facts.schemes[theme]);
    this.empty = { ...shade(rgb(scheme.empty)), ink: `#${scheme.faint}` };
    this.frontier = shade(rgb(scheme.frontier));
    this.visited = Array.from({ length: SEARCH_SHADES + 1 }, (_, n) => shade(along(scheme.visited, n / SEARCH_SHADES)));
    this.shades = new Map();
    const numbers = [...values].filter((value) => amountOf(value) !== null).sort((a, b) => amountOf(a) - amountOf(b));
    this.range = isHeatMap && numbers.length ? [numbers[0], numbers.at(-1)] : null;
    this.ranks = new Map();
    for (const side of [numbers.filter((v) => amountOf(v) > 0), numbers.filter((v) => amountOf(v) < 0).reverse()]) {
      side.forEach((value, rank) => this.ranks.set(value, side.length > 1 ? (rank / (side.length - 1)) ** 0.7 : 0.85));
    }
  }

  of(value) {
    return this.shades.get(value) ?? this.shades.set(value, this.chosen(value)).get(value);
  }

  chosen(value) {
    const [{ scheme }, amount] = [this, amountOf(value)];
    if (this.range && amount !== null) {
      const [least, greatest] = this.range.map(amountOf);
      return shade(along(scheme.heat, clamp((amount - least) / (greatest - least || 1), 0, 1)));
    }
    if (this.ranks.has(value)) return shade(along(amount > 0 ? scheme.positive : scheme.negative, this.ranks.get(value)));
    if (hueNumbers.has(value)) return shade(hue(hueNumbers.get(value), scheme));
    return labelOf(value) === "#" ? shade(rgb(scheme.wall)) : this.empty;
  }

  // A search paints over the cells that it has reached.
  at(index, scene, showsSearch) {
    const state = showsSearch && scene.reached.get(index);
    if (!state) return this.of(scene.cells[index]);
    const share = clamp(Number(state.cost) / scene.highest || 0, 0, 1);
    return scene.frontier.has(index) ? this.frontier : this.visited[Math.round(SEARCH_SHADES * share)];
  }
}
