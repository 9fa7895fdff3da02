// Two ways to draw the cells in view: as elements with their text, or as bare colours on a canvas
// when they are too small to read. Both take a `view` from the board, and may then be asked to
// show its slides at some point of their way.

const SMALLEST_GAPPED = 7; // pixels; smaller cells touch, and need not be a whole number of them

function* cellsIn({ scene, rows, cols }) {
  for (let row = rows[0]; row < rows[1]; row++) {
    for (let col = cols[0]; col < cols[1]; col++) yield [row * scene.picture.width + col, row, col];
  }
}

const textPainter = {
  cells: new Map(), // by "row,col"
  movers: [],

  clear() {
    this.cells.clear();
    byId("cells").replaceChildren();
    byId("movers").replaceChildren();
  },

  dress(cell, value, { palette }) {
    const colour = palette.colours.get(value) ?? palette.empty;
    if (cell.colour === colour && cell.value === value) return;
    Object.assign(cell, { colour, value, textContent: labelOf(value) });
    cell.style.setProperty("--fill", colour.fill);
    cell.style.color = colour.ink;
  },

  paint(view) {
    const { scene, size, slides, marksChanges } = view;
    const awaited = new Set(slides.map((slide) => slide.lands));
    const shown = new Map();
    for (const [index, row, col] of cellsIn(view)) {
      const key = `${row},${col}`;
      const cell = this.cells.get(key) ?? byId("cells").appendChild(element("div", "cell"));
      cell.dataset.at = `${scene.picture.top + BigInt(row)},${scene.picture.left + BigInt(col)}`;
      cell.style.top = `${row * size.down}px`;
      cell.style.left = `${col * size.across}px`;
      cell.classList.toggle("changed", marksChanges && scene.changed[index] === 1);
      cell.classList.toggle("awaited", awaited.has(index));
      this.dress(cell, scene.picture.cells[index], view);
      shown.set(key, cell);
    }
    for (const [key, cell] of this.cells) if (!shown.has(key)) cell.remove();
    this.cells = shown;
    this.movers = slides.map((slide) => {
      const mover = element("div", "cell");
      this.dress(mover, slide.value, view);
      return mover;
    });
    byId("movers").replaceChildren(...this.movers);
  },

  slide({ size, slides }, progress) {
    slides.forEach((slide, number) => {
      const [row, col] = slide.at(progress);
      this.movers[number].style.translate = `${col * size.across}px ${row * size.down}px`;
    });
  },
};

const pixelPainter = {
  canvas: byId("pixels"),
  ground: null, // the picture without its sliding cells

  clear() {
    this.canvas.hidden = true;
  },

  // Edges are rounded to the screen's own pixels, which keeps them sharp.
  square({ size, rows, cols }, row, col) {
    const unit = size.down * devicePixelRatio;
    const [x, y] = [Math.round((col - cols[0]) * unit), Math.round((row - rows[0]) * unit)];
    return [x, y, Math.ceil(unit) - (size.down >= SMALLEST_GAPPED ? 1 : 0)];
  },

  paint(view) {
    const { scene, size, rows, cols, slides, palette, marksChanges } = view;
    const [width, height] = [(cols[1] - cols[0]) * size.across, (rows[1] - rows[0]) * size.down];
    Object.assign(this.canvas, { hidden: false, width: width * devicePixelRatio, height: height * devicePixelRatio });
    Object.assign(this.canvas.style, {
      top: `${rows[0] * size.down}px`, left: `${cols[0] * size.across}px`, width: `${width}px`, height: `${height}px`,
    });
    const pen = this.canvas.getContext("2d");
    const awaited = new Set(slides.map((slide) => slide.lands));
    let ink = null; // setting a colour costs more than drawing a cell
    const draw = (colour, x, y, side) => {
      if (colour !== ink) pen.fillStyle = ink = colour;
      pen.fillRect(x, y, side, side);
    };
    for (const [index, row, col] of cellsIn(view)) {
      const [x, y, side] = this.square(view, row, col);
      const colour = awaited.has(index) ? palette.empty : palette.colours.get(scene.picture.cells[index]);
      draw(colour.fill, x, y, side);
      if (marksChanges && scene.changed[index] && !slides.length && size.down >= 4) {
        const dot = Math.round(side * 0.38);
        draw(palette.changed, x + side - dot, y, dot);
      }
    }
    const isDrawn = slides.length && this.canvas.width && this.canvas.height;
    this.ground = isDrawn ? pen.getImageData(0, 0, this.canvas.width, this.canvas.height) : null;
  },

  slide(view, progress) {
    if (!this.ground) return;
    const pen = this.canvas.getContext("2d");
    pen.putImageData(this.ground, 0, 0);
    for (const slide of view.slides) {
      const [x, y, side] = this.square(view, ...slide.at(progress));
      pen.fillStyle = (view.palette.colours.get(slide.value) ?? view.palette.empty).fill;
      pen.fillRect(x, y, side, side);
    }
  },
};
