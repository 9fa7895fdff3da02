"""What gridlang takes from Python against Python itself, and floats against plain models."""

import bisect
import heapq
import itertools
import math
import random
from functools import cache

import pytest

import gridlang

# These lines are both gridlang and Python.
SHARED = """
def mixed(a, b, c): return a * 100 + b * 10 + c
head, *middle, last = [n, *xs, *ys, n + 1]
print(head, *middle, last)
print(mixed(*(n, 1), 2), mixed(n, *[*xs, 0, 0][:2]))
print(prod(xs), gcd(*xs), lcm(n, *ys), max(n, *xs, 0))
for column in zip(*[xs, ys, middle]): print(*column)
for choice in product(*[xs, ys]): print(*choice)
print(*[b - a for a, b in pairwise(middle)])
print(bisect_left(sorted(xs), n), bisect_right(sorted(xs), n))
total = 0
print(*[(total := total + x) * total for x in xs if (odd := x % 2) or x > n], total)
print(sum([x > n if x % 2 else x for x in xs]))
ages = {x: x for x in middle}
del middle[n - 2:n]
if middle: del ages[middle[0]], middle[-1]
print(*middle, *ages)
"""
NAMES = {**vars(bisect), **vars(itertools), **vars(math)}


def test_lines_of_python_do_what_python_does(capsys):
    start = "read n\nxs, ys = read (read int) ints, read (read int) ints"
    program, chance = gridlang.compile(start + SHARED), random.Random(1)
    for _ in range(200):
        n = chance.randint(0, 5)
        xs, ys = (chance.choices(range(-3, 7), k=chance.randint(0, 4)) for _ in range(2))
        given = " ".join(map(str, [n, len(xs), *xs, len(ys), *ys]))
        exec(SHARED, {**NAMES, "n": n, "xs": xs, "ys": ys})
        assert program.run(given).output == capsys.readouterr().out, given


def test_a_cached_list_is_the_callers_own():
    @cache
    def parts(n):
        return ((),) if n == 0 else tuple((*p, k) for k in (1, 2) if k <= n for p in parts(n - k))

    program = gridlang.compile("""
def parts(n) cached:
    if n == 0: return [[]]
    return [p + [k] for k in 1..min(n, 2) for p in parts(n - k)]
while not eof:
    found = parts(read int)
    print [sum(k * 3**i for i, k in enumerate(p)) for p in found]
    found[0].append(9)
    found.pop()
""")
    sizes = random.Random(1).choices(range(9), k=40)
    wanted = [[sum(k * 3**i for i, k in enumerate(p)) for p in parts(n)] for n in sizes]
    lines = program.run(" ".join(map(str, sizes))).output.splitlines()
    assert [list(map(int, line.split())) for line in lines] == wanted


def least_costs(rows, combine):
    costs, waiting = {}, [(0.0, 0, 0)]
    while waiting:
        cost, r, c = heapq.heappop(waiting)
        if costs.setdefault((r, c), cost) == cost:
            for y, x in (r - 1, c), (r + 1, c), (r, c - 1), (r, c + 1):
                if 0 <= y < len(rows) and 0 <= x < len(rows[0]) and (y, x) not in costs:
                    heapq.heappush(waiting, (combine(cost, rows[y][x]), y, x))
    return [[costs[r, c] for c in range(len(rows[0]))] for r in range(len(rows))]


SEARCH = (
    "search from (0, 0) as p into found: go neighbors p {} it\nfill grid with found.costs[here]"
)


@pytest.mark.parametrize(
    ("lines", "combine"),
    [
        (SEARCH.format("costing"), float.__add__),
        (SEARCH.format("crossing"), max),
        ("distances from (0, 0) through grid costing it unreached -1.0", float.__add__),
    ],
    ids=["costing", "crossing", "distances"],
)
def test_floats_are_read_and_cost_exactly(lines, combine):
    program = gridlang.compile("print read 3 floats\nread grid of floats\n" + lines)
    chance = random.Random(1)
    for _ in range(100):
        h, w = chance.randint(1, 4), chance.randint(1, 4)
        rows = [
            [chance.choice([0.0, 0.1, 1e-9, chance.random()]) for _ in range(w)] for _ in range(h)
        ]
        three = [chance.uniform(-9, 9) for _ in range(3)]
        between = chance.choice([" ", "\t", ",", ", ", ";", " ; "])
        given = "\n".join(between.join(map(repr, row)) for row in [three, *rows])
        result = program.run(given)
        assert list(map(float, result.output.split())) == three, given
        assert result.grid == least_costs(rows, combine), given
