"""Two ways of saying the same thing must leave the same grid."""

import random

import pytest
from boards import Refused, boards, compiled, outcome
from support import sampled

LAWS = [
    ("shift grid toward d by k; shift grid toward d by -k", "pass"),
    ("shift grid toward d by k; shift grid toward -d by k", "pass"),
    ("shift zigzag forward by k; shift zigzag backward by k", "pass"),
    ("shift grid right by k", "shift rows forward by k"),
    ("shift grid down by n", "repeat n: shift cols down"),
    ("rotate rings by k; rotate rings counterclockwise by k", "pass"),
    ("for loop in rings: rotate loop by k * count(loop)", "pass"),
    ("repeat 4: turn grid clockwise", "pass"),
    ("turn grid clockwise k times", "repeat k % 4: turn grid clockwise"),
    ("turn grid counterclockwise", "turn grid clockwise 3 times"),
    ("turn grid clockwise", "transpose grid; flip grid left-right"),
    ("turn grid clockwise 2 times", "reverse grid"),
    ("repeat 2: transpose grid", "pass"),
    ("flip grid top-bottom", "reverse cols"),
    ("repeat 2: reverse spiral inward", "pass"),
    ("rowsort descending", "sort rows descending"),
    ("repeat 2: slide grid toward d", "slide grid toward d"),
    ("slide grid up merging", "transpose grid; slide grid left merging; transpose grid"),
    ("pour values(spiral outward) into spiral inward", "reverse spiral inward"),
    ("insert row origin; delete row origin", "pass"),
    (
        "for at in cells at once: grid[at] = sum(around at) - count(neighbors at, 2)",
        "fill grid with sum(values(around here)) - count(values(neighbors here), 2)",
    ),
    (
        "for at in cells at once:;  for to in neighbors at: grid[to] += grid[at]",
        "fill grid with it + sum(neighbors here)",
    ),
    (
        "far = new grid like grid filled -1; search from cells where it == 1 as at counting cost:;"
        "  far[at] = cost;  for to in neighbors at where it != 3: go to costing grid[to];"
        " grid = far",
        "distances from cells where it == 1 through cells where it != 3 costing it unreached -1",
    ),
]

# Steps that work on any board and keep its values few, from which bodies of blocks are drawn.
SMALL_STEPS = [
    "if p in grid: grid[p] = 1 - grid[p]",
    "if q in grid and p in grid: swap p with q",
    "if p in grid: fill neighbors p with (it + 1) % 3",
    "for at in [p, q] at once:;   if at in grid: grid[at] += 1 - 2 * (grid[at] % 2)",
    "repeat until stable:;   if p in grid: grid[p] = min(grid[p] + 1, 2)",
    "trial:;   if p in grid: grid[p] = 9",
]
STEPS = [
    *SMALL_STEPS,
    "rotate rings",
    "shift grid toward d",
    "reverse zigzag",
    "slide grid toward d",
    "turn grid clockwise",
    "sort diagonal",
    "fill cells where it == n with (it + 1) % 4",
    "for at in diagonal: grid[at] = (grid[at] + n) % 3",
    "for at in antidiagonal at once: grid[at] = count(around at, 0) % 3",
    "n = (n + sum(diagonal)) % 5",
    "d = d.left",
    "grid = copy(grid)",
    "crop to 5 by 6",
    "trial: fill grid with 9",
    "repeat until stable: fill grid with it - (it > 2)",
]


def program(text):
    """`; ` separates lines, and each further space after it is a level of indentation."""
    return compiled(text.replace("; ", "\n") + "\nprint n, d")


def assert_same(one, other, **options):
    programs = program(one), program(other)
    for board in boards(one, **options):
        found, wanted = (outcome(each, board) for each in programs)
        assert found == wanted and wanted is not Refused, f"{one}\n{other}\n{board}"


@pytest.mark.parametrize(("one", "other"), LAWS)
def test_law(one, other):
    assert_same(one, other)


def random_body(seed):
    rng = random.Random(seed)
    steps = rng.choices(STEPS if seed % 3 else SMALL_STEPS, k=rng.randint(1, 4))
    return "".join(f";  {step}" for step in steps)


@pytest.mark.parametrize("seed", sampled(range(30), 5))
def test_skipping_cycles_is_plain_repeat(seed):
    body = random_body(seed)
    assert_same(
        f"repeat k % 40 skipping cycles:{body}", f"repeat k % 40:{body}", count=20, largest=4
    )


@pytest.mark.parametrize("seed", sampled(range(30), 5))
def test_a_trial_leaves_no_trace(seed):
    body = random_body(seed)
    assert_same(
        f"trial restoring n, d:{body};  print grid",
        f"kept = copy(grid), n, d; if True:{body};  print grid; grid, n, d = kept",
        count=20,
        largest=16,  # a large grid is put back cell by cell, and a small one from a copy
    )


@pytest.mark.parametrize("seed", sampled(range(30), 5))
def test_until_stable_is_comparing_with_a_copy(seed):
    body = ";  if t == 6: break" + random_body(seed)
    body += ";  if q in grid: grid[q] //= 2"
    assert_same(
        f"repeat until stable counting t:{body}; print t",
        f"for t in 0..6:;  before = copy(grid){body};  if grid == before: break; print t",
        count=20,
        largest=16,
    )
