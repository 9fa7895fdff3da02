// Makes the SVG paths that lie over the cells: regions, matches, routes, and variables' markers.
// Where cells have text, all of them keep to the cells' edges, clear of it.

const FEW_CHANGES = 12; // no more than this many tiny cells are each ringed, to be found
const TAG_HEIGHT = 11; // in pixels, as in the style sheet

function centreOf({ scene, size }, index) {
  const [x, y] = cornerOf(size, ...scene.rowAndCol(index));
  return [x + size.across / 2, y + size.down / 2];
}

const circle = ([x, y], radius) => `M${x} ${y - radius}a${radius} ${radius} 0 1 1-.01 0`;

function shapeOf({ scene, size }, index) {
  const [x, y] = cornerOf(size, ...scene.rowAndCol(index));
  const corners = size.slant ? HEXAGON : [[0, 0], [1, 0], [1, 1], [0, 1]];
  return corners.map(([a, b]) => [x + a * size.across, y + b * size.down]);
}

const polygon = (corners) => `M${corners.join(" ")}z`;
const areaOf = (view, indices) => indices.map((index) => polygon(shapeOf(view, index))).join("");

// The sides of these cells that have no other of them next door. `inset` keeps two outlines apart.
function outlineOf(view, indices, has, inset = 0) {
  const { scene, size } = view;
  const beyond = size.slant ? [[-1, 1], [0, 1], [1, 0], [1, -1], [0, -1], [-1, 0]] : [[-1, 0], [0, 1], [1, 0], [0, -1]];
  let path = "";
  for (const index of indices) {
    const [row, col] = scene.rowAndCol(index);
    const isOpen = beyond.map(([down, right]) => col + right < 0 || col + right >= scene.width || !has((row + down) * scene.width + col + right));
    if (!isOpen.includes(true)) continue;
    const corners = shapeOf(view, index).map(([x, y], n) => {
      const pulls = [n, (n + beyond.length - 1) % beyond.length].filter((side) => isOpen[side]).map((side) => beyond[side]);
      return [x - inset * total(pulls.map(([, right]) => right)), y - inset * total(pulls.map(([down]) => down))];
    });
    isOpen.forEach((open, side) => (path += open ? `M${corners[side]}L${corners[(side + 1) % corners.length]}` : ""));
  }
  return path;
}

// How far from a cell's centre its text may reach, across and down.
const textReach = ({ font, letters }) => [(LETTER_WIDTH * font * letters) / 2, font / 2];

// A line from cell to cell, which breaks where the way jumps.
function lineThrough({ scene, size }, indices) {
  const [reachX, reachY] = textReach(size);
  const pen = size.down / 9; // half the line's width, and a gap
  let [path, end] = ["", NOTHING];
  for (let n = 1; n < indices.length; n++) {
    const [from, to] = [indices[n - 1], indices[n]];
    const [[row, col], [farRow, farCol]] = [scene.rowAndCol(from), scene.rowAndCol(to)];
    if (from === NOTHING || to === NOTHING || from === to || Math.abs(row - farRow) > 1 || Math.abs(col - farCol) > 1) continue;
    const [[x, y], [dx, dy]] = [centreOf({ scene, size }, from), cornerOf(size, farRow - row, farCol - col)];
    const clear = size.font && Math.min(0.5, (reachX + pen) / Math.abs(dx), (reachY + pen) / Math.abs(dy));
    path += `${!clear && end === from ? "" : `M${x + dx * clear} ${y + dy * clear}`}L${x + dx * (1 - clear)} ${y + dy * (1 - clear)}`;
    end = to;
  }
  return path;
}

const ringRadius = ({ down }) => Math.max(5, down / 2);

// Round a cell with text it follows the edge. Round a tiny one it is a circle, large enough to find.
function ringAt(view, index) {
  const { across, down, font, slant } = view.size;
  if (!font) return circle(centreOf(view, index), ringRadius(view.size));
  if (slant) return polygon(shapeOf(view, index));
  const [[[x, y]], r] = [shapeOf(view, index), Math.min((down - font) / 2, down / 4)];
  const corner = (dx, dy) => `a${r} ${r} 0 0 1 ${dx * r} ${dy * r}`;
  const [wide, tall] = [across - 2 * r, down - 2 * r];
  return `M${x + r} ${y}h${wide}${corner(1, 1)}v${tall}${corner(-1, 1)}h${-wide}${corner(-1, -1)}v${-tall}${corner(1, -1)}z`;
}

// A triangle on the ring, which points the way.
function arrowAt(view, index, direction) {
  const { size } = view;
  const [dx, dy] = cornerOf(size, ...direction.slice(-2).map(Number));
  const [[x, y], length] = [centreOf(view, index), Math.hypot(dx, dy)];
  if (!length) return "";
  const [ux, uy] = [dx / length, dy / length];
  const toEdge = (across, down) => Math.min(across / Math.abs(ux), down / Math.abs(uy));
  const edge = size.font ? toEdge(size.across / 2, size.down / 2) : ringRadius(size) + 2;
  const half = size.font ? clamp(edge - toEdge(...textReach(size)), 2, size.down / 7) : 3;
  const wing = Math.max(4, 1.4 * half);
  return polygon([[edge + half, 0], [edge - half, wing], [edge - half, -wing]].map(([a, b]) => [x + a * ux - b * uy, y + a * uy + b * ux]));
}

// The paths of the variables' markers, and a tag with the names at each marked cell. Where a tag
// would cover text there is none, and pointing at the cell tells the names.
function markersOn(view) {
  const paths = { rings: "", arrows: "", dots: "", paths: "" };
  const names = new Map();
  for (const { name, kind, places } of view.shows.markers ? view.scene.markers : []) {
    const indices = places.map((place) => view.scene.indexOf(place));
    const here = (kind === "arrow" ? indices.slice(0, 1) : indices).filter((index) => index !== NOTHING);
    if (!here.length) continue;
    if (kind === "arrow") paths.arrows += arrowAt(view, here[0], places[1]);
    else if (kind === "position") paths.rings += ringAt(view, here[0]);
    else if (kind === "path") paths.paths += lineThrough(view, indices);
    else paths.dots += here.map((index) => dotAt(view, index)).join("");
    if (kind !== "arrow") names.set(here.at(-1), [...(names.get(here.at(-1)) ?? []), name]);
  }
  const { down, pitch, font } = view.size;
  const tags = [...(font && (font < TAG_HEIGHT || pitch - font < TAG_HEIGHT) ? [] : names)].map(([index, found]) => {
    const [[x, y], tag] = [centreOf(view, index), element("span", "tag", found.join(" · "))];
    tag.dataset.at = view.scene.placeOf(index).join();
    Object.assign(tag.style, { left: `${x - view.size.across / 4}px`, top: `${y + (font ? Math.min(down, pitch) / 2 : ringRadius(view.size) + TAG_HEIGHT / 2)}px` });
    return tag;
  });
  return [paths, tags];
}

function dotAt(view, index) {
  const [[x, y], { across, down, font }] = [centreOf(view, index), view.size];
  return font ? circle([x + (view.size.slant ? 0 : across / 2 - down / 6), y + down / 3 + 1], 1 + down / 16) : circle([x, y], Math.max(1, down / 3));
}

// For each class of path in a board, what it draws now. `pointed` is an index, or NOTHING.
function marksOf(view, pointed) {
  const { scene, size, shows } = view;
  const flagged = (flags) => (flags.includes(1) ? cellsWhere(view, (index) => flags[index]) : []);
  const region = shows.region && !scene.matches.length ? flagged(scene.region) : [];
  const isFew = shows.changed && !size.font && scene.changeCount <= FEW_CHANGES;
  const wayThere = scene.routeTo(pointed);
  const matches = shows.region ? scene.matches : [];
  return {
    area: size.font && scene.region.includes(0) ? areaOf(view, region) : "",
    outline: outlineOf(view, region, (index) => scene.region[index]),
    matches: matches.map((match) => outlineOf(view, match, (index) => match.has(index), size.font ? 1.5 : 0)).join(""),
    locator: isFew ? flagged(scene.changed).map((index) => circle(centreOf(view, index), size.down / 2 + 7)).join("") : "",
    route: shows.route ? lineThrough(view, wayThere.length > 1 ? wayThere : scene.route) : "",
    cursor: pointed === NOTHING ? "" : size.font ? polygon(shapeOf(view, pointed)) : circle(centreOf(view, pointed), size.down / 2 + 4),
  };
}
