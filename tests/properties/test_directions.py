"""`facing`, `go` to a region, `sign` and `read n positions` against plain Python."""

import heapq
import random

import pytest

import gridlang

STEPS = {"U": (-1, 0), "R": (0, 1), "D": (1, 0), "L": (0, -1)}
PROGRAM = """
read grid read int by read int EDGES
order = directions(read word) + read (read int) positions
start = read position
search from start as p counting steps:
    print p, steps, sign(p - start)
    go neighbors p facing order where it > 0 costing it - 1
"""


def visits(rows, steps, start, wraps):
    """Dijkstra's algorithm, in which the first to be offered wins a tie."""
    waiting, seen, offers = [(0, 0, start)], set(), 0
    while waiting:
        cost, _, (r, c) = heapq.heappop(waiting)
        if (r, c) in seen:
            continue
        seen.add((r, c))
        yield r, c, cost, *((a > b) - (a < b) for a, b in zip((r, c), start, strict=True))
        for y, x in ((r + down, c + across) for down, across in steps):
            y, x = (y % len(rows), x % len(rows[0])) if wraps else (y, x)
            if 0 <= y < len(rows) and 0 <= x < len(rows[0]) and rows[y][x]:
                offers += 1
                heapq.heappush(waiting, (cost + rows[y][x] - 1, offers, (y, x)))


@pytest.mark.parametrize("edges", ["outside 5", "wrapping"])
def test_a_search_breaks_ties_in_the_given_order(edges):
    program, chance = gridlang.compile(PROGRAM.replace("EDGES", edges)), random.Random(1)
    for _ in range(150):
        h, w = chance.randint(1, 5), chance.randint(1, 5)
        rows = [chance.choices([0, 1, 2, 2, 3], k=w) for _ in range(h)]
        letters = chance.sample(list(STEPS), chance.randint(1, 4))
        jumps = [chance.choices(range(-3, 4), k=2) for _ in range(chance.randint(0, 2))]
        start = chance.randrange(h), chance.randrange(w)
        lines = [(h, w), *rows, ["".join(letters), len(jumps)], *jumps, start]
        given = "\n".join(" ".join(map(str, line)) for line in lines)
        found = [tuple(map(int, line.split())) for line in program.run(given).output.splitlines()]
        steps = [*map(STEPS.get, letters), *jumps]
        assert found == list(visits(rows, steps, start, edges == "wrapping")), given
