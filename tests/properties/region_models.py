"""The naive model of every region. Each gives a list of places: one, or those of a plural."""

from dataclasses import dataclass
from itertools import takewhile

from boards import COMPASS, SIDES, plus, require


@dataclass
class Place:
    kind: str
    positions: list
    height: int = 0  # of a rectangle, a row or a column
    width: int = 0
    corner: tuple = (0, 0)
    clockwise: bool = True

    def rows(self):
        return [self.positions[r * self.width :][: self.width] for r in range(self.height)]


def rectangle(corner, height, width, kind="rectangle"):
    positions = [plus(corner, (r, c)) for r in range(height) for c in range(width)]
    return Place(kind, positions, height, width, corner)


def whole(b):
    return rectangle((b.first, b.first), b.height, b.width)


def box(b):
    require(b.p in b.cells and b.q in b.cells)
    (top, bottom), (left, right) = map(sorted, zip(b.p, b.q, strict=True))
    return rectangle((top, left), bottom - top + 1, right - left + 1)


def rows(area):
    return [rectangle(plus(area.corner, (r, 0)), 1, area.width, "row") for r in range(area.height)]


def cols(area):
    return [rectangle(plus(area.corner, (0, c)), area.height, 1, "col") for c in range(area.width)]


def pick(places, number, wraps=False):
    require(places and (wraps or 0 <= number < len(places)))
    return [places[number % len(places)]]


def blocks(area, height, width):
    require(height and width and area.height % height == area.width % width == 0)
    tops, lefts = range(0, area.height, height), range(0, area.width, width)
    return [rectangle(plus(area.corner, (r, c)), height, width) for r in tops for c in lefts]


def wind(positions, start, heading, turn=1):
    """Walk from the start, turning whenever the next cell is not a new one of these."""
    unvisited, path, side = set(positions) - {start}, [start], SIDES.index(heading)
    while unvisited:
        while plus(path[-1], SIDES[side]) not in unvisited:
            side = (side + turn) % 4
        path.append(plus(path[-1], SIDES[side]))
        unvisited.remove(path[-1])
    return path if positions else []


def rings(area):
    def depth(p):
        row, col = plus(p, area.corner, -1)
        return min(row, col, area.height - 1 - row, area.width - 1 - col)

    tour = wind(area.positions, area.corner, (0, 1))
    depths = sorted(set(map(depth, tour)))
    return [Place("ring", [p for p in tour if depth(p) == k]) for k in depths]


def spiral(area, heading=(0, 1), turn=1):
    """Inward, from the corner that has the area ahead of it and on the side that it turns to."""
    require(heading in SIDES)
    way = plus(heading, SIDES[(SIDES.index(heading) + turn) % 4])
    start = min(area.positions, key=lambda p: p[0] * way[0] + p[1] * way[1], default=None)
    return Place("tour", wind(area.positions, start, heading, turn), clockwise=turn == 1)


def outward(area):
    return Place("tour", spiral(area).positions[::-1], clockwise=False)


def zigzag(area):
    lines = [line[::-1] if number % 2 else line for number, line in enumerate(area.rows())]
    return Place("tour", sum(lines, []))


def diagonal(area, anti=False):
    lines = [line[::-1] if anti else line for line in area.rows()]
    return Place("line", [line[n] for n, line in enumerate(lines) if n < len(line)])


def ray(b):
    path = [b.cell(b.p)]
    while (following := b.locate(plus(path[-1], b.d))) and following not in path:
        path.append(following)
    return Place("line", path[1:])


def where(b, area, condition):
    return Place("cells", [p for p in area.positions if condition(b.cells[p])])


def runs(b, area):
    found = []
    for p in area.positions:
        if not found or b.cells[found[-1][-1]] != b.cells[p]:
            found.append([])
        found[-1].append(p)
    return [Place("cells", run) for run in found]


def reach(b, sources, through, directions=SIDES, joined=lambda it, that: True):
    reached = list(dict.fromkeys(sources))
    for p in reached:
        for q in b.near(p, directions):
            values = b.cells[p], b.cells[q]
            if q in through and q not in reached and (joined(*values) or joined(*values[::-1])):
                reached.append(q)
    return reached


def components(b, area, *how):
    found = {tuple(sorted(reach(b, [p], area.positions, *how))) for p in area.positions}
    return [Place("cells", list(group)) for group in sorted(found)]


def larger(places, size):
    return [place for place in places if len(place.positions) > size]


def scattered(positions):
    return [Place("cells", positions)]


def filled(b, area=None):
    return where(b, area or whole(b), lambda it: str(it) not in "0.")


FILLED = 'where str(it) not in "0."'

REGIONS = {
    "grid": lambda b: [whole(b)],
    "box p to q": lambda b: [box(b)],
    "row i": lambda b: pick(rows(whole(b)), b.i - b.first, b.edges.endswith(("ing", "bottom"))),
    "col i": lambda b: pick(cols(whole(b)), b.i - b.first, b.edges.endswith(("ing", "right"))),
    "rows": lambda b: rows(whole(b)),
    "cols of box p to q": lambda b: cols(box(b)),
    "blocks n": lambda b: blocks(whole(b), b.n, b.n),
    "blocks (1, n)": lambda b: blocks(whole(b), 1, b.n),
    "diagonal": lambda b: [diagonal(whole(b))],
    "antidiagonal of box p to q": lambda b: [diagonal(box(b), anti=True)],
    "ray p toward d": lambda b: [ray(b)],
    "ring": lambda b: pick(rings(whole(b)), 0),
    "rings of box p to q": lambda b: rings(box(b)),
    "spiral inward": lambda b: [spiral(whole(b))],
    "spiral outward": lambda b: [outward(whole(b))],
    "zigzag": lambda b: [zigzag(whole(b))],
    "neighbors p": lambda b: scattered(b.near(b.cell(b.p), SIDES)),
    "around p": lambda b: scattered(b.near(b.cell(b.p), COMPASS)),
    f"cells {FILLED}": lambda b: [filled(b)],
    "cells except box p to q": lambda b: scattered(sorted(set(b.cells) - set(box(b).positions))),
    "(zigzag)[n::2]": lambda b: scattered(zigzag(whole(b)).positions[b.n :: 2]),
    "runs of zigzag": lambda b: runs(b, zigzag(whole(b))),
    f"components of cells {FILLED}": lambda b: components(b, filled(b)),
    "p": lambda b: scattered([b.cell(b.p)]),
}

# Variations that no verb can tell from one above, so only their positions are compared.
VARIATIONS = {
    "rows until it == n or here == q": lambda b: [
        Place("cells", list(takewhile(lambda p: b.cells[p] != b.n and p != b.q, row.positions)))
        for row in rows(whole(b))
    ],
    "grid until it == n": lambda b: scattered(
        list(takewhile(lambda p: b.cells[p] != b.n, b.positions()))
    ),
    "cols": lambda b: cols(whole(b)),
    "row i of box p to q": lambda b: pick(rows(box(b)), b.i - b.first, wraps_as_grid(b, "bottom")),
    "blocks (n, 2) of box p to q": lambda b: blocks(box(b), b.n, 2),
    "rows of blocks n": lambda b: sum(map(rows, blocks(whole(b), b.n, b.n)), []),
    "antidiagonal": lambda b: [diagonal(whole(b), anti=True)],
    "diagonal of box p to q": lambda b: [diagonal(box(b))],
    "ring n": lambda b: pick(rings(whole(b)), b.n),
    "rings": lambda b: rings(whole(b)),
    "ring 1 of box p to q": lambda b: pick(rings(box(b)), 1),
    "spiral inward heading d": lambda b: [spiral(whole(b), b.d)],
    "spiral inward turning counterclockwise": lambda b: [spiral(whole(b), (1, 0), -1)],
    "spiral inward heading d turning counterclockwise of box p to q": lambda b: [
        spiral(box(b), b.d, -1)
    ],
    "spiral outward of box p to q": lambda b: [outward(box(b))],
    "zigzag of box p to q": lambda b: [zigzag(box(b))],
    f"box p to q {FILLED}": lambda b: [filled(b, box(b))],
    f"around p {FILLED}": lambda b: [filled(b, Place("cells", b.near(b.cell(b.p), COMPASS)))],
    "cells where here.row > p.row or here.col == q.col": lambda b: scattered(
        [(r, c) for r, c in b.positions() if r > b.p[0] or c == b.q[1]]
    ),
    "rows where sum(it) % 2 == 1": lambda b: [
        row for row in rows(whole(b)) if sum(b.values(row.positions)) % 2
    ],
    "runs of grid larger than n": lambda b: larger(runs(b, whole(b)), b.n),
    "runs of rows": lambda b: [run for row in rows(whole(b)) for run in runs(b, row)],
    f"components of cells {FILLED} diagonally larger than n": lambda b: larger(
        components(b, filled(b), COMPASS), b.n
    ),
    "components of grid joined if it == that": lambda b: components(
        b, whole(b), SIDES, lambda it, that: it == that
    ),
    "components of zigzag diagonally larger than n joined if it == that + 1": lambda b: larger(
        components(b, whole(b), COMPASS, lambda it, that: it == that + 1), b.n
    ),
    "components of box p to q joined if abs(it - that) < 2": lambda b: components(
        b, box(b), SIDES, lambda it, that: abs(it - that) < 2
    ),
    f"flood from p through cells {FILLED}": lambda b: scattered(
        reach(b, [b.cell(b.p)], filled(b).positions)
    ),
    f"flood from [p, q] through cells {FILLED} diagonally": lambda b: scattered(
        reach(b, [b.cell(b.p), b.cell(b.q)], filled(b).positions, COMPASS)
    ),
}


def wraps_as_grid(b, side):
    return box(b).positions == b.positions() and b.edges.endswith(("ing", side))


def is_plural(region):
    return region.split()[0] in ("rows", "cols", "blocks", "rings", "runs", "components")
