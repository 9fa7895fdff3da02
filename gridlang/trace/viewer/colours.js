// A colour for each value, the same at every step. Numbers are shaded by rank, so that one huge
// number does not wash out the rest; other values get hues far apart. Orange and purple are left
// for the marks.

const EMPTY_LABELS = new Set([".", " ", "", "_", "0"]);
const HUES = [245, 150, 85, 5, 195, 290, 120, 335];

// Each ramp runs from the [lightness, chroma, hue] of the least amount to that of the greatest.
const RAMPS = {
  light: { positive: [[0.94, 0.06, 150], [0.5, 0.15, 262]], negative: [[0.9, 0.05, 5], [0.56, 0.17, 12]] },
  dark: { positive: [[0.36, 0.07, 262], [0.86, 0.13, 160]], negative: [[0.38, 0.08, 5], [0.68, 0.16, 12]] },
};

function shade([lightness, chroma, hue]) {
  return { fill: `oklch(${lightness} ${chroma} ${hue})`, ink: lightness > 0.63 ? "#141a24" : "#fff" };
}

function shadeByRank(values, [least, greatest], colours) {
  values.sort((a, b) => Math.abs(amountOf(a)) - Math.abs(amountOf(b)));
  values.forEach((value, rank) => {
    const share = values.length > 1 ? (rank / (values.length - 1)) ** 0.7 : 0.85;
    colours.set(value, shade(least.map((start, n) => start + (greatest[n] - start) * share)));
  });
}

function paletteFor(values, theme) {
  const style = getComputedStyle(document.documentElement);
  const empty = { fill: style.getPropertyValue("--slot"), ink: style.getPropertyValue("--faint") };
  const isDark = theme === "dark";
  const colours = new Map();
  const groups = { positive: [], negative: [], other: [] };
  for (const value of values) {
    const [label, amount] = run.values[value];
    if (amount === 0 || EMPTY_LABELS.has(label)) colours.set(value, empty);
    else if (label === "#") colours.set(value, shade([isDark ? 0.88 : 0.42, 0.03, 260]));
    else groups[amount === null ? "other" : amount > 0 ? "positive" : "negative"].push(value);
  }
  shadeByRank(groups.positive, RAMPS[theme].positive, colours);
  shadeByRank(groups.negative, RAMPS[theme].negative, colours);
  groups.other.sort((a, b) => (labelOf(a) < labelOf(b) ? -1 : 1));
  groups.other.forEach((value, number) => {
    const lap = Math.floor(number / HUES.length);
    const lightness = (isDark ? 0.68 : 0.78) + [0, 0.1, -0.08][lap % 3] * (isDark ? -1 : 1);
    colours.set(value, shade([lightness, 0.12, HUES[number % HUES.length] + lap * 13]));
  });
  return { colours, empty, changed: style.getPropertyValue("--changed") };
}
