// Looks up the colour of a cell in the tables that palettes.py wrote.

const { themes, ranges } = run.facts.palettes;
const scaleOfGrid = new Map(run.facts.palettes.scaleOfGrid);
const nthOfOthers = new Map([...run.values.keys()].filter((value) => amountOf(value) === null).map((value, n) => [value, n]));

// `pixel` is the colour as a canvas stores it.
function paintOf(code) {
  const bytes = Uint8Array.from([0, 2, 4], (at) => parseInt(code.slice(at, at + 2), 16));
  return { fill: `rgb(${bytes})`, pixel: new Uint32Array(Uint8Array.of(...bytes, 255).buffer)[0] };
}

// `flushed` is for a changed cell that is too small to have a mark in its corner. `searched` has the
// shade under each of a search's marks.
for (const theme of Object.values(themes)) {
  theme.shades = theme.shades.map(([fill, ink, flushed]) => ({ ...paintOf(fill), ink: `#${ink}`, flushed: paintOf(flushed) }));
  theme.searched.forEach(([visited, frontier, onRoute], number) => {
    theme.shades[number].searched = [number, visited, frontier, onRoute, onRoute].map((shade) => theme.shades[shade]);
  });
}

// The colours of the grid with one name.
class Palette {
  constructor(name, themeName, isHeatMap) {
    const theme = (this.theme = themes[themeName]);
    this.stops = theme.scales[scaleOfGrid.get(name)][isHeatMap ? "heat" : "rank"];
    this.range = isHeatMap ? ranges[scaleOfGrid.get(name)] : null; // the least and the greatest value
    this.empty = theme.shades[theme.empty];
    this.known = [];
  }

  of(value) {
    return (this.known[value] ??= this.theme.shades[this.shadeNumber(value)]);
  }

  shadeNumber(value) {
    if (amountOf(value) === null) return this.theme.others[nthOfOthers.get(value)];
    return this.stops.findLast(([first]) => amountOf(first) <= amountOf(value))?.[1] ?? this.theme.empty;
  }

  // A search colours the empty cells that it has reached, and only tints the others.
  at(index, scene, shows) {
    const own = this.of(scene.cells[index]);
    const mark = scene.markAt(index, shows);
    if (mark !== VISITED || own !== this.empty) return own.searched[mark];
    const { shades, visited } = this.theme;
    return shades[visited[Math.round((visited.length - 1) * scene.shareOfCost(index))]];
  }
}
