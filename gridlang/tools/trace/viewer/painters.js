// Draws the cells in view, in one of two ways: as elements with their text, or as bare colours on a canvas
// when they are too small to read. Both take a `view` from the board, and may then be asked to
// show its slides at some point of their way.

const SMALLEST_GAPPED = 7; // pixels; smaller cells touch, and need not be a whole number of them
const HEXAGON = [[0.5, 0], [1, 0.25], [1, 0.75], [0.5, 1], [0, 0.75], [0, 0.25]];

function* cellsIn({ scene, rows, cols }) {
  for (let row = rows[0]; row < rows[1]; row++) {
    for (let col = cols[0]; col < cols[1]; col++) yield [row * scene.width + col, row, col];
  }
}

// The indices of the cells in view that pass a test; no more than `most`.
function cellsWhere({ scene, rows, cols }, test, most = Infinity) {
  const found = [];
  for (let row = rows[0]; row < rows[1] && found.length < most; row++) {
    for (let index = row * scene.width + cols[0]; index < row * scene.width + cols[1]; index++) if (test(index)) found.push(index);
  }
  return found;
}

// The top left of a cell's box, as [x, y]. Rows of hexagons overlap, and each is set further right.
const cornerOf = ({ across, pitch, slant }, row, col) => [(col + slant * row) * across, row * pitch];

class TextPainter {
  constructor(board) {
    this.holder = board.part("cells");
    this.moving = board.part("movers");
    this.cells = new Map(); // by "row,col"
  }

  clear() {
    this.cells.clear();
    this.holder.replaceChildren();
    this.moving.replaceChildren();
  }

  dress(cell, text, colour) {
    if (cell.colour === colour && cell.textContent === text) return;
    Object.assign(cell, { colour, textContent: text });
    cell.style.setProperty("--fill", colour.fill);
    cell.style.color = colour.ink;
  }

  paint(view) {
    const { scene, size, slides, shows, palette } = view;
    const awaited = new Set(slides.map((slide) => slide.lands));
    const shown = new Map();
    for (const [index, row, col] of cellsIn(view)) {
      const [key, value, mark] = [`${row},${col}`, scene.cells[index], scene.markAt(index, shows)];
      const offer = mark !== UNREACHED && shows.search && scene.offerAt(index);
      const cell = this.cells.get(key) ?? this.holder.appendChild(element("div", "cell"));
      const [x, y] = cornerOf(size, row, col);
      cell.dataset.at = scene.placeOf(index).join();
      cell.dataset.under = offer && palette.of(value) !== palette.empty ? labelOf(value) : "";
      Object.assign(cell.style, { top: `${y}px`, left: `${x}px` });
      cell.classList.toggle("changed", shows.changed && scene.changed[index] === 1);
      cell.classList.toggle("awaited", awaited.has(index));
      cell.classList.toggle("reached", Boolean(offer));
      cell.classList.toggle("frontier", mark === FRONTIER);
      cell.classList.toggle("on-route", mark >= ON_A_ROUTE);
      this.dress(cell, shortened(offer ? `${offer[1]}` : labelOf(value), size.letters), palette.at(index, scene, shows));
      shown.set(key, cell);
    }
    for (const [key, cell] of this.cells) if (!shown.has(key)) cell.remove();
    this.cells = shown;
    this.movers = slides.map((slide) => {
      const mover = element("div", "cell");
      this.dress(mover, shortened(labelOf(slide.value), size.letters), palette.of(slide.value));
      return mover;
    });
    this.moving.replaceChildren(...this.movers);
  }

  slide({ size, slides }, progress) {
    slides.forEach((slide, number) => {
      const [x, y] = cornerOf(size, ...slide.at(progress));
      this.movers[number].style.translate = `${x}px ${y}px`;
    });
  }
}

class PixelPainter {
  constructor(board) {
    this.canvas = board.part("pixels");
    this.pen = this.canvas.getContext("2d");
    this.miniature = document.createElement("canvas");
    this.ground = null; // the picture without its sliding cells
  }

  clear() {
    this.canvas.hidden = true;
  }

  // Edges are rounded to the screen's own pixels, which keeps them sharp.
  draw({ size, box }, colour, row, col, share = 1) {
    const [left, top] = cornerOf(size, row, col);
    const [x, y] = [Math.round((left - box.x) * devicePixelRatio), Math.round((top - box.y) * devicePixelRatio)];
    const side = Math.ceil(size.across * devicePixelRatio) - (size.across >= SMALLEST_GAPPED ? 1 : 0);
    if (colour !== this.ink) this.pen.fillStyle = this.ink = colour; // which costs more than drawing
    if (size.slant && size.across >= SMALLEST_GAPPED && share === 1) {
      this.pen.beginPath();
      for (const [a, b] of HEXAGON) this.pen.lineTo(x + a * side, y + (b * side * size.down) / size.across);
      this.pen.fill();
    } else {
      const part = Math.round(side * share);
      this.pen.fillRect(x + side - part, y, part, part);
    }
  }

  // Cells that touch are written as one pixel each and then enlarged, which is far quicker than a
  // call for each. Rows of hexagons are enlarged one at a time, since each is set further right.
  drawTouching({ scene, size, box, rows, cols }, paintAt) {
    const [width, height] = [cols[1] - cols[0], rows[1] - rows[0]];
    if (width < 1 || height < 1) return;
    const image = new ImageData(width, height);
    const pixels = new Uint32Array(image.data.buffer);
    for (let row = 0; row < height; row++) {
      const start = (rows[0] + row) * scene.width + cols[0];
      for (let col = 0; col < width; col++) pixels[row * width + col] = paintAt(start + col).pixel;
    }
    Object.assign(this.miniature, { width, height }).getContext("2d").putImageData(image, 0, 0);
    this.pen.imageSmoothingEnabled = false;
    const band = size.slant ? 1 : height;
    for (let row = 0; row < height; row += band) {
      const [x, y] = cornerOf(size, rows[0] + row, cols[0]);
      const place = [x - box.x, y - box.y, width * size.across, (band - 1) * size.pitch + size.down];
      this.pen.drawImage(this.miniature, 0, row, width, band, ...place.map((length) => length * devicePixelRatio));
    }
  }

  paint(view) {
    const { scene, size, box, slides, palette, shows } = view;
    Object.assign(this.canvas, { hidden: false, width: box.width * devicePixelRatio, height: box.height * devicePixelRatio });
    Object.assign(this.canvas.style, { top: `${box.y}px`, left: `${box.x}px`, width: `${box.width}px`, height: `${box.height}px` });
    this.ink = null;
    const awaited = new Set(slides.map((slide) => slide.lands));
    const hasCorners = size.across >= SMALLEST_GAPPED && !size.slant;
    const isMarked = (index) => shows.changed && scene.changed[index] === 1 && !slides.length;
    const paintAt = (index) => {
      const shade = awaited.size && awaited.has(index) ? palette.empty : palette.at(index, scene, shows);
      return isMarked(index) && !hasCorners ? shade.flushed : shade;
    };
    if (size.across < SMALLEST_GAPPED) this.drawTouching(view, paintAt);
    else for (const [index, row, col] of cellsIn(view)) this.draw(view, paintAt(index).fill, row, col);
    const mark = getComputedStyle(this.canvas).getPropertyValue("--changed");
    for (const index of hasCorners ? cellsWhere(view, isMarked) : []) this.draw(view, mark, ...scene.rowAndCol(index), 0.38);
    const isDrawn = slides.length && this.canvas.width && this.canvas.height;
    this.ground = isDrawn ? this.pen.getImageData(0, 0, this.canvas.width, this.canvas.height) : null;
  }

  slide(view, progress) {
    if (!this.ground) return;
    this.pen.putImageData(this.ground, 0, 0);
    for (const slide of view.slides) this.draw(view, view.palette.of(slide.value).fill, ...slide.at(progress));
  }
}
