"""The phrases of ops/extents.py, and the library's functions of cells, against plain models."""

import math
import random
from collections import Counter
from itertools import product

import pytest

import gridlang

SIDES = [(-1, 0), (0, 1), (1, 0), (0, -1)]
STEPS = {
    "": SIDES,
    "wrapping": SIDES,
    "hexagonal": [*SIDES, (-1, 1), (1, -1)],
    "wrapping hexagonal": [*SIDES, (-1, 1), (1, -1)],
}


def steps_from(start, steps, height, width, wraps):
    found, waiting = {start: 0}, [start]
    for r, c in waiting:
        for y, x in [(r + down, c + across) for down, across in steps]:
            q = (y % height, x % width) if wraps else (y, x)
            if q not in found and 0 <= q[0] < height and 0 <= q[1] < width:
                found[q] = found[r, c] + 1
                waiting.append(q)
    return found


@pytest.mark.parametrize("edges", STEPS)
def test_within_and_distance_count_steps(edges):
    program = gridlang.compile(
        f"read h, w, k\np = read position\nnew grid h by w filled 0 {edges}\n"
        "print [q.row * w + q.col for q in within k of p]\nprint [distance(p, q) for q in cells]"
    )
    rng = random.Random(edges)
    for _ in range(60):
        height, width, k = rng.randint(1, 7), rng.randint(1, 7), rng.randint(0, 4)
        r, c = rng.randrange(height), rng.randrange(width)
        found = steps_from((r, c), STEPS[edges], height, width, "wrapping" in edges)
        steps = [found[p] for p in sorted(found)]
        near = [index for index, far in enumerate(steps) if far <= k]
        output = program.run(f"{height} {width} {k} {r} {c}").output
        assert output.splitlines() == [" ".join(map(str, line)) for line in (near, steps)]


CELLS = """
read grid of chars
p, q, d, k = read position, read position, read position, read int
print text(box p to q outside "x"), "/", text(ray p toward d length k outside "x")
print text(row 0 until it == "b" inclusive), [at.col for at in row 0 differing from row 1]
print bits(grid, "b"), [f"{value}{n}" for value, n in tally(grid).items()]
print chebyshev(p, q), euclidean(p, q)
print manhattan(p, q), reflected(d, "/"), reflected(d, "\\\\")
"""


def test_values_of_cells():
    program, rng = gridlang.compile(CELLS), random.Random(1)
    for _ in range(100):
        width = rng.randint(1, 5)
        rows = ["".join(rng.choices("ab", k=width)) for _ in range(rng.randint(2, 4))]
        cells = {(r, c): x for r, row in enumerate(rows) for c, x in enumerate(row)}
        a, b, c, d, down, across = numbers = [rng.randint(-2, 4) for _ in range(6)]
        k, flat = rng.randint(0, 5), "".join(rows)
        box = product(range(min(a, c), max(a, c) + 1), range(min(b, d), max(b, d) + 1))
        ray = [(a + down * n, b + across * n) for n in range(1, k + 1)]
        wanted = [
            "".join(cells.get(p, "x") for p in box), "/", "".join(cells.get(p, "x") for p in ray),
            "".join(rows[0].partition("b")[:2]),
            *(col for col in range(width) if rows[0][col] != rows[1][col]),
            int(flat.replace("a", "0").replace("b", "1"), 2),
            *(f"{value}{n}" for value, n in Counter(flat).items()),
            max(abs(a - c), abs(b - d)), math.sqrt((a - c) ** 2 + (b - d) ** 2),
            abs(a - c) + abs(b - d), -across, -down, across, down,
        ]  # fmt: skip
        given = "\n".join([*rows, "", " ".join(map(str, [*numbers, k]))])
        assert program.run(given).output.split() == " ".join(map(str, wanted)).split()


def splits(text, words):
    if not text:
        yield []
    for word in sorted(words, key=len, reverse=True):
        if text.startswith(word):
            yield from ([word, *rest] for rest in splits(text[len(word) :], words))


def test_a_text_splits_if_it_can():
    program = gridlang.compile("print split_into(read word, (read line).split())")
    rng = random.Random(1)
    for _ in range(200):
        text, *words = ["".join(rng.choices("ab", k=rng.randint(1, n))) for n in (8, 1, 2, 3, 3)]
        given = f"{text}\n{' '.join(words)}"
        if wanted := next(splits(text, words), None):
            assert program.run(given).output.split() == wanted
        else:
            with pytest.raises(gridlang.GridlangError, match="cannot be split"):
                program.run(given)
