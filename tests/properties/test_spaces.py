"""Endless, layered and hexagonal grids against a map from positions to values."""

import random
from itertools import product

import pytest
from support import sampled

import gridlang

HEXAGON = [(-1, 0), (-1, 1), (0, 1), (1, 0), (1, -1), (0, -1)]
SPACES = {
    "plane": ("new grid 1 by 1 filled 0 endless 0", 2),
    "hexagons": ("new grid 1 by 1 filled 0 endless 0 hexagonal", 2),
    "layers": ("new grid 1 by 1 by 1 filled 0 endless 0", 3),
}
PROGRAM = """{maker}
def position():
    {read}
repeat read int:
    p = position()
    grid[p] = read int
live = cells where it > 0
print len(components of live), len(components of live joined if it == that)
start = position()
far = distances from start through live unreached -1
print [far[p] for p in live], len(flood from start through live)
for p in live at once:
    for q in neighbors p: grid[q] += 1
print sum(live), sum(grid)
repeat 2: fill everywhere with (it + count(around here, 0) + 2 * sum(neighbors here)) % 3
print grid.background
for p in cells where it != grid.background: print p, grid[p]
"""


def offsets(space, corners):
    every = [d for d in product((-1, 0, 1), repeat=SPACES[space][1]) if any(d)]
    sides = [d for d in every if sum(map(abs, d)) == 1]
    return HEXAGON if space == "hexagons" else every if corners else sides


def near(p, steps):
    return [tuple(map(sum, zip(p, d, strict=True))) for d in steps]


def spread(start, steps, passes):
    far, waiting = {start: 0}, [start]
    for p in waiting:
        for q in near(p, steps):
            if q not in far and passes(p, q):
                far[q] = far[p] + 1
                waiting.append(q)
    return far


def groups(live, steps, passes):
    return len({frozenset(spread(p, steps, passes)) for p in live})


def model(space, cells, start):
    sides, around = offsets(space, False), offsets(space, True)
    live = sorted(cells)
    yield (
        groups(live, sides, lambda p, q: q in cells),
        groups(live, sides, lambda p, q: cells.get(q) == cells[p]),
    )
    far = spread(start, sides, lambda p, q: q in cells)
    yield *(far.get(p, -1) for p in live), len(far)
    for q in [q for p in live for q in near(p, sides)]:
        cells[q] = cells.get(q, 0) + 1
    yield sum(cells[p] for p in live), sum(cells.values())
    background = 0
    for _ in range(2):

        def value(p, cells=cells, background=background):
            zeros = [cells.get(q, background) for q in near(p, around)].count(0)
            total = sum(cells.get(q, background) for q in near(p, sides))
            return (cells.get(p, background) + zeros + 2 * total) % 3

        cells = {q: value(q) for p in cells for q in [p, *near(p, around)]}
        background = value((99,) * len(start))
    yield (background,)
    yield from ((*p, cells[p]) for p in sorted(cells) if cells[p] != background)


@pytest.mark.parametrize("space", sampled(SPACES, 3))
def test_a_space_is_like_a_map(space):
    maker, rank = SPACES[space]
    read = "return " + ", ".join(["read int"] * rank)
    program = gridlang.compile(PROGRAM.format(maker=maker, read=read))
    for seed in range(25):
        rng = random.Random(seed)
        places = [tuple(rng.randint(-2, 2) for _ in range(rank)) for _ in range(rng.randint(1, 20))]
        cells = {p: rng.randint(1, 2) for p in places}
        numbers = [len(cells), *(n for p, v in cells.items() for n in (*p, v)), *places[0]]
        expected = [" ".join(map(str, line)) for line in model(space, cells, places[0])]
        assert program.run(" ".join(map(str, numbers))).output.splitlines() == expected, seed
