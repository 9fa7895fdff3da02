// The grid on the screen: its size, its row and column numbers, its marks, and the slides. Only
// the cells in view are drawn, so a grid of any size can be zoomed and scrolled.

const LARGEST_CELL = 76; // in pixels from top to bottom, as are the next two
const SMALLEST_TEXT = 13;
const EASY_TEXT = 24;
const FEW_CELLS = 1200; // a grid of no more is scrolled rather than shown without its text
const FEW_CHANGES = 12; // no more than this many tiny cells are each ringed, to be found
const DIGIT_WIDTH = 6.7; // of the row and column numbers
const AXIS_HEIGHT = 22;
const PADDING = 10;

// Korean letters and the like take two columns.
const columnsOf = (text) => [...text].reduce((sum, c) => sum + (c.codePointAt(0) >= 0x2e80 ? 2 : 1), 0);
const total = (flags) => flags.reduce((sum, flag) => sum + flag, 0);
const digitsOf = (first, count) => Math.max(`${first}`.length, `${first + BigInt(count - 1)}`.length);

// A cell is a square of `scale` unless its text needs more. Then it also grows up to `tallest`,
// so as not to be a sliver.
function cellSize(scale, letters, tallest = scale) {
  if (scale < SMALLEST_TEXT) return { scale, down: scale, across: scale, font: 0, gap: 0 };
  const font = Math.min(Math.max(0.4 * scale, 11), 0.72 * scale, letters > 2 ? 20 : 30);
  const across = Math.max(scale, Math.ceil(0.61 * font * letters + 0.32 * scale));
  const down = Math.max(scale, Math.floor(Math.min(tallest, across / 2, 3.5 * font)));
  return { scale, down, across, font, gap: down < 22 ? 0.5 : down < 44 ? 1.5 : 2.5 };
}

// Every number if there is room; otherwise every 2nd, 5th, 10th, 20th and so on.
function axisLabels(first, [start, end], pitch, needed, side) {
  let stride = 1;
  for (let n = 0; stride * pitch < needed; n++) stride *= n % 3 === 1 ? 2.5 : 2;
  const labels = [];
  for (let n = start; n < end; n++) {
    if ((first + BigInt(n)) % BigInt(stride) !== 0n) continue;
    const label = element("span", "", `${first + BigInt(n)}`);
    const least = side === "left" ? (label.textContent.length * DIGIT_WIDTH) / 2 - 2 : 4;
    label.style[side] = `${Math.max((n + 0.5) * pitch, least)}px`; // clear of the corner
    labels.push(label);
  }
  return labels;
}

function outlineOf(view) {
  const { region, picture: { width } } = view.scene;
  const { across, down } = view.size;
  let path = "";
  for (const [index, row, col] of cellsIn(view)) {
    if (!region[index]) continue;
    const [x, y] = [col * across, row * down];
    if (!region[index - width]) path += `M${x} ${y}h${across}`;
    if (!region[index + width]) path += `M${x} ${y + down}h${across}`;
    if (col === 0 || !region[index - 1]) path += `M${x} ${y}v${down}`;
    if (col === width - 1 || !region[index + 1]) path += `M${x + across} ${y}v${down}`;
  }
  return path;
}

function areaOf(view) {
  const { across, down } = view.size;
  let path = "";
  for (const [index, row, col] of cellsIn(view)) {
    if (view.scene.region[index]) path += `M${col * across} ${row * down}h${across}v${down}h${-across}z`;
  }
  return path;
}

function locatorOf(view) {
  if (view.size.font || total(view.scene.changed) > FEW_CHANGES) return "";
  const { down } = view.size;
  const radius = down / 2 + 7;
  let path = "";
  for (const [index, row, col] of cellsIn(view)) {
    if (!view.scene.changed[index]) continue;
    path += `M${(col + 0.5) * down} ${(row + 0.5) * down - radius}a${radius} ${radius} 0 1 1-.01 0`;
  }
  return path;
}

const board = {
  viewport: byId("viewport"),
  scene: null,
  size: null,
  zoom: null, // the scale, or null to fit the window
  slides: [],
  animation: 0,
  looks: new Map(), // for each name, its palette and the width of its widest value

  look() {
    const { name } = this.scene.picture;
    if (!this.looks.has(name)) {
      const { values } = histories.get(name);
      const letters = [...values].reduce((most, value) => Math.max(most, columnsOf(labelOf(value))), 1);
      this.looks.set(name, { letters, palette: paletteFor(values, document.documentElement.dataset.theme) });
    }
    return this.looks.get(name);
  },

  show(scene, slides = [], duration = 0) {
    cancelAnimationFrame(this.animation);
    this.scene = scene?.picture.cells.length ? scene : null;
    this.slides = duration ? slides : [];
    byId("sheet").hidden = !this.scene;
    if (!this.scene) return;
    this.lay();
    this.follow();
    this.paint();
    if (this.slides.length) this.animate(performance.now(), duration);
  },

  animate(start, duration) {
    const share = (performance.now() - start) / duration;
    if (share >= 1) {
      this.slides = [];
      this.paint();
      return;
    }
    this.painter().slide(this.view, (1 - Math.cos(Math.PI * share)) / 2);
    this.animation = requestAnimationFrame(() => this.animate(start, duration));
  },

  painter() {
    return this.size.font ? textPainter : pixelPainter;
  },

  margin() {
    const { top, height } = this.scene.picture;
    return Math.ceil(digitsOf(top, height) * DIGIT_WIDTH) + 12;
  },

  fits({ height, width }, { across, down }) {
    return (
      width * across + this.margin() + PADDING <= this.viewport.offsetWidth - 1 &&
      height * down + AXIS_HEIGHT + PADDING <= this.viewport.offsetHeight - 1
    );
  },

  fitting(shape) {
    let scale = LARGEST_CELL;
    while (scale > 1 && !this.fits(shape, cellSize(scale, this.look().letters))) {
      scale -= scale > SMALLEST_GAPPED ? 1 : 0.125;
    }
    return scale < SMALLEST_TEXT && shape.height * shape.width <= FEW_CELLS ? EASY_TEXT : scale;
  },

  // A grid that changes shape keeps its scale and its corner, as long as its largest is readable.
  lay() {
    const { picture } = this.scene;
    const largest = histories.get(picture.name);
    const isSteady = this.fits(largest, cellSize(EASY_TEXT * 1.25, this.look().letters));
    const room = isSteady && !this.zoom ? largest : picture;
    const tallest = (this.viewport.offsetHeight - AXIS_HEIGHT - PADDING - 1) / room.height;
    const size = (this.size = cellSize(this.zoom ?? this.fitting(room), this.look().letters, tallest));
    const { style } = byId("field");
    for (const name in size) style.setProperty(`--${name}`, `${size[name]}px`);
    style.width = `${room.width * size.across}px`;
    style.height = `${room.height * size.down}px`;
    byId("corner").style.width = `${this.margin()}px`;
    byId("fit").setAttribute("aria-pressed", !this.zoom);
  },

  // The rows and the columns in view, each as a start and an end.
  visible() {
    const outer = this.viewport.getBoundingClientRect();
    const inner = byId("field").getBoundingClientRect();
    const span = (start, length, pitch, count) =>
      [Math.floor(start / pitch), Math.ceil((start + length) / pitch)].map((n) => clamp(n, 0, count));
    return {
      rows: span(outer.top - inner.top, outer.height, this.size.down, this.scene.picture.height),
      cols: span(outer.left - inner.left, outer.width, this.size.across, this.scene.picture.width),
    };
  },

  centre(row, col) {
    this.viewport.scrollTo(
      col * this.size.across - this.viewport.clientWidth / 2 + this.margin(),
      row * this.size.down - this.viewport.clientHeight / 2 + AXIS_HEIGHT,
    );
  },

  // Scroll to the changes, if none of them is in view.
  follow() {
    const { changed, picture: { width } } = this.scene;
    const first = changed.indexOf(1);
    if (first < 0) return;
    for (const [index] of cellsIn({ scene: this.scene, ...this.visible() })) if (changed[index]) return;
    this.centre(Math.floor(first / width), first % width);
  },

  paint() {
    if (!this.scene) return;
    const { scene, size } = this;
    const { rows, cols } = this.visible();
    const isSeen = ([row, col]) => row >= rows[0] && row < rows[1] && col >= cols[0] && col < cols[1];
    const slides = this.slides.filter(({ at }) => isSeen(at(0)) || isSeen(at(1)));
    const marksChanges = byId("show-changed").checked;
    const view = (this.view = { scene, size, rows, cols, slides, marksChanges, ...this.look() });
    (size.font ? pixelPainter : textPainter).clear();
    this.painter().paint(view);
    const { top, left, width } = scene.picture;
    const needed = digitsOf(left, width) * DIGIT_WIDTH + (size.font ? 4 : 16);
    byId("rows").replaceChildren(...axisLabels(top, rows, size.down, size.font ? 13 : 24, "top"));
    byId("cols").replaceChildren(...axisLabels(left, cols, size.across, needed, "left"));
    const marksRegion = byId("show-region").checked;
    const isPart = scene.region.includes(0);
    byId("area").setAttribute("d", marksRegion && isPart && size.font ? areaOf(view) : "");
    byId("outline").setAttribute("d", marksRegion ? outlineOf(view) : "");
    byId("field").classList.toggle("tiny", !size.font);
    byId("locator").setAttribute("d", marksChanges ? locatorOf(view) : "");
  },

  // `factor` 0 fits the window. Otherwise the middle of the view stays where it is.
  zoomBy(factor) {
    if (!this.scene) return;
    const { rows, cols } = this.visible();
    const round = factor > 1 ? Math.ceil : Math.floor;
    this.zoom = factor ? clamp(round(this.size.scale * factor), 1, 2 * LARGEST_CELL) : null;
    this.lay();
    this.centre((rows[0] + rows[1]) / 2, (cols[0] + cols[1]) / 2);
    this.paint();
  },

  describe({ clientX, clientY }) {
    const { picture, was, changed } = this.scene;
    const field = byId("field").getBoundingClientRect();
    const row = Math.floor((clientY - field.top) / this.size.down);
    const col = Math.floor((clientX - field.left) / this.size.across);
    if (row < 0 || row >= picture.height || col < 0 || col >= picture.width) return "";
    const index = row * picture.width + col;
    const past = !changed[index] ? "" : was[index] < 0 ? ", new" : `, was ${labelOf(was[index])}`;
    return `(${picture.top + BigInt(row)}, ${picture.left + BigInt(col)}) is ${labelOf(picture.cells[index])}${past}`;
  },
};
