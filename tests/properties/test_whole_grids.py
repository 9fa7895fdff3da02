"""The makers, and the verbs that work on a whole grid, against naive models."""

from collections import Counter
from functools import cache

import pytest
from boards import COMPASS, SIDES, compare, plus, require
from region_models import REGIONS, VARIATIONS, box


def transposed(b):
    b.become([[row[c] for row in b.rows()] for c in range(b.width)], b.height)


def on_cols(model):
    def turned(b):
        transposed(b)
        model(b)
        transposed(b)

    return turned


def sort_rows(b, descending=False):
    b.become([sorted(row, reverse=descending) for row in b.rows()], b.width)


def by_frequency(b):
    rows = []
    for row in b.rows():
        pairs = sorted(Counter(row).items(), key=lambda pair: (pair[1], pair[0]))
        rows.append([number for pair in pairs if pair[0] for number in pair])
    width = max(map(len, rows), default=0)
    b.become([row + [0] * (width - len(row)) for row in rows], width)


def crop(b):
    b.become([row[:3] for row in b.rows()[: b.n]], min(b.width, 3))


def pad(b, size, value):
    width = b.width + 2 * size
    middle = [[value] * size + row + [value] * size for row in b.rows()]
    b.become([[value] * width] * size + middle + [[value] * width] * size, width)


def insert_row(b, value):
    rows, number = b.rows(), b.i - b.first
    require(0 <= number <= b.height)
    b.become([*rows[:number], [value] * b.width, *rows[number:]], b.width)


def delete(b, places):
    gone = {kind: set() for kind in ("row", "col")}
    for place in places:
        gone[place.kind].add(place.corner[place.kind == "col"] - b.first)
    kept = [row for r, row in enumerate(b.rows()) if r not in gone["row"]]
    rows = [[cell for c, cell in enumerate(row) if c not in gone["col"]] for row in kept]
    b.become(rows, b.width - len(gone["col"]))


def stamp(b):
    """Where each cell of `box p to q` lands with its corner at (i, i), and what it holds."""
    area = box(b)
    gap = plus((b.i, b.i), area.corner, -1)
    return [(b.locate(plus(p, gap)), b.cells[p]) for p in area.positions]


def paste(b, skipping=None):
    require(all(p for p, _ in stamp(b)))
    kept = [(p, value) for p, value in stamp(b) if value != skipping]
    b.write([p for p, _ in kept], [value for _, value in kept])


def fits(b):
    return [[all(p and not (value and b.cells[p]) for p, value in stamp(b))]]


def distances(b, sources, passable, directions=SIDES, cost=lambda it, here: 1):
    best, before = dict.fromkeys(sources, 0), None
    while best != before:
        before = dict(best)
        for p, far in before.items():
            for q in b.near(p, directions):
                if passable(b.cells[q]):
                    best[q] = min(best.get(q, 10**9), far + cost(b.cells[q], q))
    b.cells = {p: best.get(p, -1) for p in b.cells}


@cache
def endless_spiral():
    """Walked from the centre, turning left whenever that cell is still free."""
    numbers, p, side = {(0, 0): 1}, (0, 0), SIDES.index((1, 0))
    while len(numbers) < 25**2:
        if plus(p, SIDES[side - 1]) not in numbers:
            side = (side - 1) % 4
        p = plus(p, SIDES[side])
        numbers[p] = len(numbers) + 1
    return numbers


def spiral_window(b):
    (top, bottom), (left, right) = map(sorted, zip(b.p, b.q, strict=True))
    numbers, cols = endless_spiral(), range(left, right + 1)
    b.become([[numbers[r, c] for c in cols] for r in range(top, bottom + 1)], len(cols))


def from_box(b):
    b.become([b.values(row) for row in box(b).rows()], box(b).width)


MODELS = {
    "rowsort ascending": sort_rows,
    "colsort descending": on_cols(lambda b: sort_rows(b, descending=True)),
    "rowsort by-frequency": by_frequency,
    "colsort by-frequency": on_cols(by_frequency),
    "crop to n by 3": crop,
    "pad": lambda b: pad(b, 1, 0),
    "pad by n with k": lambda b: pad(b, b.n, b.k),
    "insert row i": lambda b: insert_row(b, 0),
    "insert col i filled k": on_cols(lambda b: insert_row(b, b.k)),
    "delete row i": lambda b: delete(b, REGIONS["row i"](b)),
    "delete col i": lambda b: delete(b, REGIONS["col i"](b)),
    "delete cols": lambda b: delete(b, VARIATIONS["cols"](b)),
    "delete rows where sum(it) % 2 == 1": lambda b: delete(
        b, VARIATIONS["rows where sum(it) % 2 == 1"](b)
    ),
    "paste box p to q at (i, i)": paste,
    "paste box p to q at (i, i) skipping 0": lambda b: paste(b, 0),
    "print copy(box p to q) fits at (i, i)": fits,
    "print grid[p + d * k]": lambda b: [[b.cells[b.cell(plus(b.p, b.d, b.k))]]],
    "grid[p + d] += k": lambda b: b.write([at := b.cell(plus(b.p, b.d))], [b.cells[at] + b.k]),
    "print p + d in grid": lambda b: [[b.locate(plus(b.p, b.d)) is not None]],
    "grid = copy(box p to q)": from_box,
    "new grid from box p to q": from_box,
    "new grid like grid filled k": lambda b: b.cells.update(dict.fromkeys(b.cells, b.k)),
    "spiral window p to q": spiral_window,
    "spiral window": lambda b: b.cells.update({p: endless_spiral()[p] for p in b.cells}),
    "print sum(box p to q of (prefix sums of grid))": lambda b: [[sum(b.values(box(b).positions))]],
    "distances from p through cells where it > 0 unreached -1": lambda b: distances(
        b, [b.cell(b.p)], bool
    ),
    "distances from cells where it == 1 through cells where it % 2 == 0 diagonally unreached -1": (
        lambda b: distances(
            b, [p for p in b.cells if b.cells[p] == 1], lambda it: it % 2 == 0, COMPASS
        )
    ),
    "distances from [p, q] through cells where it != 3 costing it + here.row % 2 unreached -1": (
        lambda b: distances(
            b,
            [b.cell(b.p), b.cell(b.q)],
            lambda it: it != 3,
            cost=lambda it, here: it + here[0] % 2,
        )
    ),
}


@pytest.mark.parametrize("line", MODELS)
def test_against_the_model(line):
    compare(line, MODELS[line], count=80)
