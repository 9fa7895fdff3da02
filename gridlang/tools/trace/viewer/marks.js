// What is drawn over the cells, as SVG paths: regions, matches, routes, and variables' markers.

const FEW_CHANGES = 12; // no more than this many tiny cells are each ringed, to be found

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

// A line from cell to cell, which keeps clear of their text and breaks where the way jumps.
function lineThrough(view, places) {
  const indices = places.map((place) => view.scene.indexOf(place));
  const clear = view.size.font ? 0.3 : 0;
  return indices.slice(1).map((index, n) => {
    const touches = places[n].every((part, axis) => Math.abs(Number(part - places[n + 1][axis])) <= 1);
    if (!touches || index === NOTHING || indices[n] === NOTHING || index === indices[n]) return "";
    const [[x, y], [farX, farY]] = [centreOf(view, indices[n]), centreOf(view, index)];
    const [across, down] = [(farX - x) * clear, (farY - y) * clear];
    return `M${x + across} ${y + down}L${farX - across} ${farY - down}`;
  }).join("");
}

const ringRadius = ({ size }) => Math.max(5, 0.42 * Math.min(size.across, size.down));

function arrowAt(view, index, direction) {
  const [rows, cols] = direction.slice(-2).map(Number);
  const [dx, dy] = cornerOf(view.size, rows, cols);
  const [[x, y], radius, length] = [centreOf(view, index), ringRadius(view), Math.hypot(dx, dy)];
  if (!length) return "";
  const [ux, uy] = [(dx * radius) / length, (dy * radius) / length];
  return polygon([[1.75, 0], [0.95, 0.5], [0.95, -0.5]].map(([a, b]) => [x + a * ux - b * uy, y + a * uy + b * ux]));
}

// The paths of the variables' markers, and a tag with the names at each marked cell.
function markersOn(view) {
  const paths = { rings: "", arrows: "", dots: "", paths: "" };
  const names = new Map();
  for (const { name, kind, places } of view.shows.markers ? view.scene.markers : []) {
    const indices = places.map((place) => view.scene.indexOf(place));
    const here = (kind === "arrow" ? indices.slice(0, 1) : indices).filter((index) => index !== NOTHING);
    if (!here.length) continue;
    if (kind === "arrow") paths.arrows += arrowAt(view, here[0], places[1]);
    else if (kind === "position") paths.rings += circle(centreOf(view, here[0]), ringRadius(view));
    else if (kind === "path") paths.paths += lineThrough(view, places);
    else paths.dots += here.map((index) => dotAt(view, index)).join("");
    if (kind !== "arrow") names.set(here.at(-1), [...(names.get(here.at(-1)) ?? []), name]);
  }
  const tags = [...names].map(([index, found]) => {
    const [[x, y], tag] = [centreOf(view, index), element("span", "tag", found.join(" · "))];
    tag.dataset.at = view.scene.placeOf(index).join();
    Object.assign(tag.style, { left: `${x - ringRadius(view)}px`, top: `${y + 0.6 * ringRadius(view)}px` });
    return tag;
  });
  return [paths, tags];
}

function dotAt(view, index) {
  const [[x, y], { across, down, font }] = [centreOf(view, index), view.size];
  return font ? circle([x + 0.27 * across, y + 0.25 * down], 1.5 + down / 16) : circle([x, y], Math.max(1, down / 3));
}

// For each class of path in a board, what it draws now. `pointed` is an index, or NOTHING.
function marksOf(view, pointed) {
  const { scene, size, shows } = view;
  const flagged = (flags) => (flags.includes(1) ? Array.from(cellsIn(view), ([index]) => index).filter((index) => flags[index]) : []);
  const region = shows.region && !scene.matches.length ? flagged(scene.region) : [];
  const isFew = shows.changed && !size.font && total(scene.changed) <= FEW_CHANGES;
  const wayThere = shows.search ? routeTo(scene.reached.get(pointed), scene.states) : [];
  const matches = shows.region ? scene.matches : [];
  return {
    area: size.font && scene.region.includes(0) ? areaOf(view, region) : "",
    outline: outlineOf(view, region, (index) => scene.region[index]),
    matches: matches.map((match) => outlineOf(view, match, (index) => match.has(index), size.font ? 1.5 : 0)).join(""),
    locator: isFew ? flagged(scene.changed).map((index) => circle(centreOf(view, index), size.down / 2 + 7)).join("") : "",
    route: shows.search ? lineThrough(view, wayThere.length > 1 ? wayThere : scene.route) : "",
    cursor: pointed === NOTHING ? "" : size.font ? polygon(shapeOf(view, pointed)) : circle(centreOf(view, pointed), size.down / 2 + 4),
  };
}
