// Chooses the size of a board's cells, and shortens the texts that are too wide for them.
//
// Whether cells have their text depends on the grid's shape and the room, and never on the values of
// one step. Wider values first get wider cells, then a smaller font. After that a small grid scrolls,
// and a large one shortens its longest texts.

const LARGEST_CELL = 76; // in pixels from top to bottom, as are the next two
const SMALLEST_TEXT = 13;
const EASY_TEXT = 24;
const SMALLEST_FONT = 7;
const SQUEEZED = 9; // the scale at which a cell with text has that font
const FEW_CELLS = 256; // a grid of no more is scrolled rather than shown without all of its text
const STEADY_LETTERS = 3; // cells keep room for a value this long, if their grid ever has one
const LETTER_WIDTH = 0.61; // of a font of size 1
const HEXAGON_HEIGHT = 2 / Math.sqrt(3); // of one that is 1 wide

const ruler = document.createElement("canvas").getContext("2d");
ruler.font = `20px ${getComputedStyle(document.documentElement).getPropertyValue("--mono")}`;

// How many plain letters would be as wide. Korean letters and emoji take about two.
function lettersIn(text) {
  return /^[ -~]*$/.test(text) ? text.length : Math.ceil(ruler.measureText(text).width / ruler.measureText("0").width - 0.2);
}

const letterCounts = [];
const lettersOf = (value) => (letterCounts[value] ??= lettersIn(labelOf(value)));

const SHORT_NUMBERS = ["compact", "scientific"].map((notation) => new Intl.NumberFormat("en", { notation, maximumFractionDigits: 0 }));

// 11048 becomes 11K, and a word ends in "…".
function shortened(text, letters) {
  if (lettersIn(text) <= letters) return text;
  if (/^-?\d+$/.test(text)) return SHORT_NUMBERS.map((format) => format.format(BigInt(text))).find(({ length }) => length <= letters) ?? "…";
  const kept = [...text].slice(0, letters - 1);
  while (kept.length && lettersIn(kept.join("")) >= letters) kept.pop();
  return `${kept.join("")}…`;
}

// A cell is a square of `scale` unless its text needs more; with no `letters` it has no text. A wide
// one also grows up to `tallest`, so as not to be a sliver. `pitch` is from one row to the next.
function cellSize(scale, letters, isHexagonal, tallest = scale) {
  const isSqueezed = scale < SMALLEST_TEXT;
  const font = letters && clamp(Math.min(Math.max(0.4 * scale, 11), 0.72 * scale), SMALLEST_FONT, letters > 2 ? 20 : 30);
  const side = letters ? Math.max(scale, SMALLEST_TEXT) : scale;
  const across = Math.max(side, letters && Math.ceil(LETTER_WIDTH * font * letters + (isSqueezed ? 1.5 : 0.32 * scale)));
  const grown = Math.floor(Math.min(tallest, scale < EASY_TEXT ? across : across / 2, 3.5 * font));
  const down = isHexagonal ? across * HEXAGON_HEIGHT : Math.max(side, grown);
  const gap = !font ? 0 : down < 22 || scale < 22 ? 0.5 : down < 44 ? 1.5 : 2.5;
  return { scale, letters, down, across, font, gap, pitch: isHexagonal ? 0.75 * down : down, slant: isHexagonal ? 0.5 : 0 };
}

function extentOf({ height, width }, size) {
  const [x, y] = cornerOf(size, height - 1, width - 1);
  return [x + size.across, y + size.down];
}

const fits = (shape, size, room) => extentOf(shape, size).every((length, axis) => length <= room[axis]);

// The scale and the letters with which a shape fills the room. Its widest text has `wanted` letters
// at this step, and `widest` in the whole run.
function fitting(shape, room, isHexagonal, wanted, widest) {
  const fitsWith = (scale, letters) => fits(shape, cellSize(scale, letters, isHexagonal), room);
  let letters = wanted;
  if (shape.height * shape.width > FEW_CELLS) {
    if (!fitsWith(SQUEEZED, Math.min(widest, STEADY_LETTERS))) letters = 0;
    while (letters > STEADY_LETTERS && !fitsWith(SQUEEZED, letters)) letters--;
  }
  const largest = (scale, test) => (scale <= (letters ? SQUEEZED : 1) || test(scale) ? scale : largest(scale - (scale > SMALLEST_GAPPED ? 1 : 0.125), test));
  const scale = largest(LARGEST_CELL, (tried) => fitsWith(tried, letters));
  if (!letters || fitsWith(scale, letters)) return [scale, letters];
  // It has to scroll: only up and down, if that can be.
  const isNarrow = (tried) => fits(shape, cellSize(tried, letters, isHexagonal), [room[0], Infinity]);
  return [isNarrow(SQUEEZED) ? largest(SMALLEST_TEXT, isNarrow) : SMALLEST_TEXT, letters];
}
