// Looks up the colour of a cell in the tables that palettes.py wrote.

const cssColour = (code) => `rgb(${[0, 2, 4].map((at) => parseInt(code.slice(at, at + 2), 16))})`;

const { themes, ranges } = run.facts.palettes;
const scaleOfGrid = new Map(run.facts.palettes.scaleOfGrid);
const nthOfOthers = new Map([...run.values.keys()].filter((value) => amountOf(value) === null).map((value, n) => [value, n]));

// `flushed` is for a changed cell that is too small to have a mark in its corner.
for (const theme of Object.values(themes)) {
  theme.shades = theme.shades.map((codes) => codes.map(cssColour)).map(([fill, ink, flushed]) => ({ fill, ink, flushed }));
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

  // A search paints over the cells that it has reached.
  at(index, scene, showsSearch) {
    const state = showsSearch && scene.reached.get(index);
    if (!state) return this.of(scene.cells[index]);
    const { shades, frontier, visited } = this.theme;
    const share = clamp(Number(state.cost) / scene.highest || 0, 0, 1);
    return shades[scene.frontier.has(index) ? frontier : visited[Math.round((visited.length - 1) * share)]];
  }
}
