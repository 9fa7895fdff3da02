// Chooses which planes of a step are shown side by side, and keeps track of the cell that is pointed at.

const BOARD_ROOM = [210, 160]; // pixels across and down that a board should have
const MOST_BOARDS = 9;
const ALL = "";

const stage = {
  boards: [],
  step: null,
  planes: [],
  choice: ALL, // or the title of the one plane to show
  turned: 0, // how many screenfuls the user has gone on from the one with the step's subject
  zoom: null, // the scale, or null to fit the window
  shows: { changed: true, region: true, search: true, route: true, markers: true, heat: false },
  looks: new Map(),
  picked: null, // the title of a plane and a place in it, which stay from step to step
  hovered: null,

  // For a name: its palette, the letters that its cells always have room for, and the most they need.
  lookOf(name) {
    if (!this.looks.has(name)) {
      const counts = [...histories.get(name).values].map(lettersOf);
      const letters = counts.reduce((most, n) => (n > most && n <= STEADY_LETTERS ? n : most), 1);
      const widest = counts.reduce((most, n) => Math.max(most, n), costLetters.get(name) ?? 1);
      this.looks.set(name, { letters, widest, palette: new Palette(name, document.documentElement.dataset.theme, this.shows.heat) });
    }
    return this.looks.get(name);
  },

  // `sliding` is the step whose cells slide, if any.
  show(step = this.step, sliding = null, duration = 0) {
    Object.assign(this, { step, planes: planesOf(step), turned: step === this.step ? this.turned : 0 });
    this.offerChoices();
    const scenes = this.chosen().map((plane) => new Scene(step, plane));
    while (this.boards.length > scenes.length) this.boards.pop().root.remove();
    while (this.boards.length < scenes.length) byId("boards").append(this.boards[this.boards.push(new Board(this)) - 1].root);
    this.boards.forEach((board, number) => board.set(scenes[number]));
    this.caption();
    this.arrange();
    for (const board of this.boards) board.show(sliding ? board.scene.slidesOf(sliding, sliding !== step) : [], duration);
  },

  // If there is no room for all, they are shown a screenful at a time. An error that is about one
  // grid stands over that alone.
  chosen() {
    if (this.choice !== ALL) return this.planes.filter(({ titles }) => titles.includes(this.choice)).slice(0, 1);
    const planes = this.planes.filter(({ name }) => name === this.step.subject || !this.step.isAboutSubject || this.turned);
    const { offsetWidth, offsetHeight } = byId("boards");
    const room = clamp(Math.floor(offsetWidth / BOARD_ROOM[0]) * Math.floor(offsetHeight / BOARD_ROOM[1]), 2, MOST_BOARDS);
    const first = Math.floor(Math.max(0, planes.findIndex(({ isSubject }) => isSubject)) / room);
    const screenful = (first + this.turned) % Math.ceil(planes.length / room);
    const start = Math.max(0, Math.min(screenful * room, planes.length - room));
    return planes.slice(start, start + room);
  },

  showOthers() {
    this.turned += this.choice === ALL ? 1 : 0;
    this.choose(ALL);
  },

  // In as many columns as lets the smallest cells be largest.
  arrange() {
    const { offsetWidth, offsetHeight, style } = byId("boards");
    const count = this.boards.length;
    const scaleIn = (columns) => Math.min(...this.boards.flatMap(({ scene }) =>
      [(offsetWidth / columns - 40) / scene.width, (offsetHeight / Math.ceil(count / columns) - 60) / scene.height]));
    const columns = this.boards.map((_, n) => n + 1).reduce((best, n) => (scaleIn(n) > scaleIn(best) ? n : best), 1);
    style.gridTemplateColumns = `repeat(${columns}, minmax(0, 1fr))`;
    byId("boards").classList.toggle("several", count > 1);
  },

  titles() {
    return [...new Set([ALL, ...this.planes.flatMap(({ titles }) => titles), this.choice])];
  },

  offerChoices() {
    const [select, titles] = [byId("choice"), this.titles()];
    if (JSON.stringify(titles) !== JSON.stringify([...select.options].map((option) => option.value))) {
      select.replaceChildren(...titles.map((title) => new Option(title || "side by side", title)));
    }
    select.value = this.choice;
    select.hidden = this.planes.length < 2 && this.choice === ALL;
  },

  choose(title) {
    this.choice = title;
    this.show();
  },

  chooseNext(direction) {
    const titles = this.titles();
    this.choose(titles.at((titles.indexOf(this.choice) + direction) % titles.length));
  },

  toggle(what) {
    this.shows[what] = !this.shows[what];
    if (what === "heat") this.looks.clear();
    this.show();
  },

  // `factor` 0 fits the window.
  zoomBy(factor) {
    const board = this.mainBoard();
    if (!board) return;
    const round = factor > 1 ? Math.ceil : Math.floor;
    this.zoom = factor ? clamp(round(board.size.scale * factor), 1, 2 * LARGEST_CELL) : null;
    byId("fit").setAttribute("aria-pressed", !this.zoom);
    for (const each of this.boards) each.rescale();
  },

  mainBoard() {
    const boards = this.boards.filter((board) => !board.isBlank);
    const isPicked = ({ scene }) => scene.titles.includes(this.picked?.title);
    return boards.find(isPicked) ?? boards.find(({ scene }) => scene.name === this.step.subject) ?? boards[0];
  },

  // Pointing

  spotOn: ({ scene }, index) => (index === NOTHING ? null : { title: scene.titles[0], place: scene.placeOf(index) }),

  pointedOn({ scene }, spot = this.hovered ?? this.picked) {
    return spot && scene.titles.includes(spot.title) ? scene.indexOf(spot.place) : NOTHING;
  },

  hover(board, index) {
    const spot = this.spotOn(board, index);
    if (`${spot?.title}${spot?.place}` !== `${this.hovered?.title}${this.hovered?.place}`) this.point(spot, this.picked);
  },

  pick(board, index) {
    this.point(null, this.spotOn(board, index));
  },

  movePick(down, right) {
    const board = this.mainBoard();
    if (!board) return;
    const { scene } = board;
    const now = this.pointedOn(board, this.picked);
    const [row, col] = scene.rowAndCol(now);
    const moved = clamp(row + down, 0, scene.height - 1) * scene.width + clamp(col + right, 0, scene.width - 1);
    const index = now === NOTHING ? Math.max(0, scene.changed.indexOf(1)) : moved;
    board.reveal(index, (other) => other === index);
    this.pick(board, index);
  },

  point(hovered, picked) {
    Object.assign(this, { hovered, picked });
    for (const board of this.boards) board.mark();
    this.describe();
  },

  describe() {
    const board = this.boards.find((each) => !each.isBlank && this.pointedOn(each) !== NOTHING);
    const name = board && this.boards.length > 1 ? `${board.scene.name} ` : "";
    byId("pointed").textContent = board ? name + board.scene.describe(this.pointedOn(board)) : "";
  },

  // The words above and below the boards.
  caption() {
    const { step } = this;
    const scenes = this.boards.map(({ scene }) => scene);
    showNote(step);
    showLegend(step, scenes, this.shows);
    bars.hold();
    byId("nothing").hidden = scenes.length > 0;
    byId("nothing").textContent = this.planes.length ? `There is no ${this.choice} at this step.`
      : step.omitted ? "The grid is too large for the page." : "The run made no grid.";
    this.describe();
  },
};
