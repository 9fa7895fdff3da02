// Shows one scene: lays out its cells with their row and column numbers, and scrolls them. Only
// the cells in view are drawn, so a grid of any size can be zoomed and scrolled.

const DIGIT_WIDTH = 6.7; // of the row and column numbers
const AXIS_HEIGHT = 20;
const PADDING = 10;

const digitsOf = (first, count) => Math.max(`${first}`.length, `${first + BigInt(count - 1)}`.length);

// Every number if there is room; otherwise every 2nd, 5th, 10th, 20th and so on.
function axisLabels(first, [start, end], middle, needed, side) {
  let stride = 1;
  for (let n = 0; middle(stride) - middle(0) < needed; n++) stride *= n % 3 === 1 ? 2.5 : 2;
  const labels = [];
  for (let n = start; n < end; n++) {
    if ((first + BigInt(n)) % BigInt(stride) !== 0n) continue;
    const label = element("span", "", `${first + BigInt(n)}`);
    const least = side === "left" ? (label.textContent.length * DIGIT_WIDTH) / 2 - 2 : 4;
    label.style[side] = `${Math.max(middle(n), least)}px`; // clear of the corner
    labels.push(label);
  }
  return labels;
}

class Board {
  // `stage` has the settings that all boards share, and is told where the user points.
  constructor(stage) {
    this.stage = stage;
    this.root = byId("board").content.firstElementChild.cloneNode(true);
    [this.viewport, this.field] = [this.part("viewport"), this.part("field")];
    this.painters = [new TextPainter(this), new PixelPainter(this)];
    this.slides = [];
    this.viewport.onscroll = () => this.paint();
    this.field.onpointermove = (event) => event.pointerType === "mouse" && stage.hover(this, this.indexAt(event));
    this.field.onpointerleave = () => stage.hover(this, NOTHING);
    this.field.onclick = (event) => stage.pick(this, this.indexAt(event));
  }

  part(name) {
    return this.root.querySelector(`.${name}`);
  }

  get isBlank() {
    return !this.scene.cells.length;
  }

  // Setting the scene comes apart from showing it, so that all boards have their places by then.
  set(scene) {
    const { picture, before, isEndless } = (this.scene = scene);
    const was = before && `${before.sizes}` !== `${picture.sizes}` ? `, was ${before.sizes.join(" × ")}` : "";
    this.root.classList.toggle("subject", scene.isSubject);
    this.root.classList.toggle("hexagonal", scene.isHexagonal);
    this.part("name").textContent = scene.heading;
    this.part("size").textContent = isEndless ? "endless" : picture.sizes.join(" × ") + was;
    this.part("sheet").hidden = this.isBlank;
    this.part("blank").hidden = !this.isBlank;
    const { letters, widest } = this.stage.lookOf(scene.name);
    this.letters = letters;
    for (let index = 0; widest > letters && index < scene.cells.length; index++) this.letters = Math.max(this.letters, lettersOf(scene.cells[index]));
    if (scene.showsCosts && this.stage.shows.search) this.letters = Math.max(this.letters, costLetters.get(scene.name));
    const { range, theme } = this.stage.lookOf(scene.name).palette;
    this.part("heat").hidden = !range;
    if (!range) return;
    [this.part("least").textContent, this.part("greatest").textContent] = range.map(labelOf);
    this.part("ramp").style.background = `linear-gradient(90deg, #${theme.heat.join(", #")})`;
  }

  show(slides = [], duration = 0) {
    cancelAnimationFrame(this.animation);
    this.slides = duration ? slides : [];
    if (this.isBlank) return;
    this.lay();
    this.follow();
    this.paint();
    if (this.slides.length) this.animate(performance.now(), duration);
  }

  animate(start, duration) {
    const share = (performance.now() - start) / duration;
    if (share >= 1) {
      this.slides = [];
      this.paint();
      return;
    }
    this.painters[this.size.font ? 0 : 1].slide(this.view, (1 - Math.cos(Math.PI * share)) / 2);
    this.animation = requestAnimationFrame(() => this.animate(start, duration));
  }

  margin() {
    return Math.ceil(digitsOf(this.scene.top, this.scene.height) * DIGIT_WIDTH) + 12;
  }

  room() {
    return [this.viewport.offsetWidth - this.margin() - PADDING - 1, this.viewport.offsetHeight - AXIS_HEIGHT - PADDING - 1];
  }

  // A grid that changes shape keeps its scale and its corner, as long as its largest is readable.
  lay() {
    const { scene, stage: { zoom } } = this;
    const [largest, room, { isHexagonal }] = [histories.get(scene.name), this.room(), scene];
    const isSteady = !zoom && !scene.isEndless && fits(largest, cellSize(EASY_TEXT * 1.25, this.letters, isHexagonal), room);
    const shape = isSteady ? largest : scene;
    const [scale, letters] = zoom ? [zoom, zoom < SMALLEST_TEXT ? 0 : this.letters]
      : fitting(shape, room, isHexagonal, this.letters, this.stage.lookOf(scene.name).widest);
    this.size = cellSize(scale, letters, isHexagonal, room[1] / shape.height);
    const { style } = this.field;
    for (const name in this.size) style.setProperty(`--${name}`, `${this.size[name]}px`);
    [style.width, style.height] = extentOf(shape, this.size).map((length) => `${length}px`);
    this.part("corner").style.width = `${this.margin()}px`;
  }

  // The part of the field that is in view, and the rows and columns in it: a start and an end each.
  visible() {
    const { scene, size: { across, pitch, slant } } = this;
    const [outer, inner] = [this.viewport, this.field].map((part) => part.getBoundingClientRect());
    const [x, y] = [Math.max(0, Math.floor(outer.left - inner.left)), Math.max(0, Math.floor(outer.top - inner.top))];
    const box = { x, y, width: Math.ceil(Math.min(outer.width, inner.width - x)), height: Math.ceil(Math.min(outer.height, inner.height - y)) };
    const span = (start, end, count) => [clamp(Math.floor(start), 0, count), clamp(Math.ceil(end), 0, count)];
    const rows = span(y / pitch - slant, (y + box.height) / pitch, scene.height);
    return { box, rows, cols: span(x / across - slant * rows[1], (x + box.width) / across - slant * rows[0], scene.width) };
  }

  centre(row, col) {
    const [x, y] = cornerOf(this.size, row + 0.5, col + 0.5);
    this.viewport.scrollTo(x - (this.viewport.clientWidth - this.margin()) / 2, y - (this.viewport.clientHeight - AXIS_HEIGHT) / 2);
  }

  // Scroll to the first of these cells, unless one of them is wholly in view and clear of the axes.
  reveal(first, has) {
    const { scene, size, viewport } = this;
    const [outer, inner] = [viewport, this.field].map((part) => part.getBoundingClientRect());
    const isClear = (index) => {
      const [x, y] = cornerOf(size, ...scene.rowAndCol(index));
      const [left, top] = [x + inner.left - outer.left, y + inner.top - outer.top];
      return left >= this.margin() && top >= AXIS_HEIGHT && left + size.across <= viewport.clientWidth && top + size.down <= viewport.clientHeight;
    };
    if (!cellsWhere({ scene, ...this.visible() }, (index) => has(index) && isClear(index), 1).length) this.centre(...scene.rowAndCol(first));
  }

  // Keep in view a change, or else the end of a search's route, or else its frontier.
  follow() {
    const { changed, changeCount, showsCosts, route, progress, reached } = this.scene;
    const { scrollWidth, clientWidth, scrollHeight, clientHeight } = this.viewport;
    if (scrollWidth <= clientWidth && scrollHeight <= clientHeight) return;
    const isWaiting = (index) => progress.marks[reached[index]] === FRONTIER;
    const waiting = showsCosts ? reached.findIndex((_, index) => isWaiting(index)) : NOTHING;
    if (changeCount) this.reveal(changed.indexOf(1), (index) => changed[index]);
    else if (showsCosts && route.at(-1) >= 0) this.reveal(route.at(-1), (index) => index === route.at(-1));
    else if (waiting !== NOTHING) this.reveal(waiting, isWaiting);
  }

  paint() {
    if (this.isBlank || !this.size) return;
    const { scene, size, stage } = this;
    const { box, rows, cols } = this.visible();
    const isSeen = ([row, col]) => row >= rows[0] && row < rows[1] && col >= cols[0] && col < cols[1];
    const slides = this.slides.filter(({ at }) => isSeen(at(0)) || isSeen(at(1)));
    this.view = { scene, size, box, rows, cols, slides, shows: stage.shows, palette: stage.lookOf(scene.name).palette };
    this.painters[size.font ? 1 : 0].clear();
    this.painters[size.font ? 0 : 1].paint(this.view);
    const needed = digitsOf(scene.left, scene.width) * DIGIT_WIDTH + (size.font ? 4 : 16);
    const [rowMiddle, colMiddle] = [(row) => row * size.pitch + size.down / 2, (col) => (col + 0.5 + size.slant * rows[0]) * size.across];
    this.part("rows").replaceChildren(...axisLabels(scene.top, rows, rowMiddle, size.font ? 13 : 24, "top"));
    this.part("cols").replaceChildren(...axisLabels(scene.left, cols, colMiddle, needed, "left"));
    this.field.classList.toggle("tiny", !size.font);
    this.field.classList.toggle("roomy", size.down >= 2.2 * size.font && size.font >= 11);
    this.mark();
  }

  mark() {
    if (this.isBlank) return;
    const [paths, tags] = markersOn(this.view);
    Object.assign(paths, marksOf(this.view, this.stage.pointedOn(this)));
    for (const name in paths) this.part(name).setAttribute("d", paths[name]);
    this.part("tags").replaceChildren(...tags);
  }

  // The middle of the view stays where it is.
  rescale() {
    if (this.isBlank) return;
    const { rows, cols } = this.visible();
    const picked = this.stage.pointedOn(this, this.stage.picked);
    this.lay();
    this.centre(...(picked === NOTHING ? [(total(rows) - 1) / 2, (total(cols) - 1) / 2] : this.scene.rowAndCol(picked)));
    this.paint();
  }

  // The cell whose centre is nearest, which for hexagons may be in either of two rows.
  indexAt({ clientX, clientY }) {
    const { scene, size } = this;
    const field = this.field.getBoundingClientRect();
    const [x, y] = [clientX - field.left - size.across / 2, clientY - field.top - size.down / 2];
    const distance = ([row, col]) => Math.hypot(...cornerOf(size, row, col).map((at, axis) => at - [x, y][axis]));
    const near = [Math.floor, Math.ceil].map((round) => round(y / size.pitch)).map((row) => [row, Math.round(x / size.across - size.slant * row)]);
    const [row, col] = near[distance(near[0]) <= distance(near[1]) ? 0 : 1];
    return row >= 0 && row < scene.height && col >= 0 && col < scene.width ? row * scene.width + col : NOTHING;
  }
}
