"""How time and memory grow with ten times the cells, on both back ends: python benchmarks/growth.py

It installs this checkout into a new virtual environment and prints Markdown tables.
"""

from __future__ import annotations

import argparse
import random
import tempfile
from functools import cache
from pathlib import Path

from harness import Bench, Cost, machine, print_header, print_row

SIZES = ((400, 500), (1250, 1600))  # 200,000 and 2,000,000 cells

# Each is repeated until it, and not starting Python or reading, is most of the smaller run.
WORK = {
    "shift": "repeat 60:\n    shift grid right by 7\n    shift grid down by 7",
    "rotate": "repeat 60: rotate ring\nrepeat 60:\n    for loop in rings: rotate loop by 10**18",
    "slide": "repeat 8:\n    for d in sides: slide grid toward d",
    "components": "repeat 3: print len(components of cells where it > 3)",
    "distances": "repeat 6: far = distances from row 0 through cells where it > 1 unreached -1",
    "read": "repeat 9: read grid h by w",
    "print": "repeat 20: print grid",
}

SMALL_WORK_SIZES = ((173, 173), (548, 548))  # about 30,000 and 300,000 cells
# The questions are asked again and again until they take so long in the smaller grid.
SMALL_WORK_SECONDS = 0.08
BACKENDS = ("python", "native")

# Each asks one small question for every cell of a grid of random digits.
SMALL_WORK = {
    "`rows[i]`": "len(rows[p.row])",
    "`rows[i]` of a box": "len((rows of box (0, 0) to p)[-1])",
    "`box[i]`": "(box (0, 0) to p)[-1].col",
    "`p in ring`": "p in (ring of box (0, 0) to p)",
    "`ray … until`": "count(ray p toward right until it > 4)",
    "`ray … until`, wrapping": "count((ray p toward (1, 2)) of torus until it > 4)",
    "a slice of a ray": "count((ray p toward right)[:10**6] until it > 4)",
    "a slice of a ray, wrapping": "count(((ray p toward (1, 2)) of torus)[1::2] until it > 4)",
    "a slice of a row": "count((row p.row)[p.col:] until it > 4)",
    "a slice of `cells`": "count(cells[p.col:] until it > 4)",
    "a small `flood`": "count(flood from p through cells where it == grid[p])",
    "a small `search`": "patch(p)",
    "`components of` a block": "len(components of box p to (p.row // 2 * 2, p.col // 2 * 2))",
    "`search … costing`": "p == (0, 0) and cheapest() > 0",
}
SMALL_WORK_START = """\
torus = new grid from grid wrapping
def patch(start):
    size = 0
    search from start as p:
        size += 1
        for q in neighbors p where it == grid[start]: go q
    return size
def cheapest():
    search from (0, 0), right as p, d counting cost:
        if p == (h - 1, w - 1): return cost
        if p + d in grid: go p + d, d costing grid[p + d]
        for e in [d.left, d.right]: go p, e costing 5
    return -1
"""

# The same, with a piece on each cell.
PIECE_WORK = {
    "`Ant at p`": "len(Ant at p)",
    "`Ant at` a box": "len(Ant at (box p to (p.row // 2 * 2, p.col // 2 * 2)))",
    "a piece moves": "moved(p, (p.col, p.row))",
    "a piece joins a crowd": "moved(p, (0, 0))",
    "a piece is removed and made": "replaced(p)",
    "all move in one `trial`": "p == (0, 0) and tried() > 0",
}
PIECE_WORK_START = """\
piece Ant(at)
ants = {p: Ant(p) for p in cells}
def moved(p, to):
    ants[p].at = to
    return ants[p].at.row
def replaced(p):
    remove ants[p]
    ants[p] = Ant(p)
    return ants[p] in Ant
def tried():
    trial: return sum(moved(p, p + right) for p in cells)
"""


@cache
def rows_of(height: int, width: int) -> str:
    digits = random.Random(1).choices("0123456789", k=height * width)
    return "".join(" ".join(digits[r * width : (r + 1) * width]) + "\n" for r in range(height))


class Subject:
    """A program that is given `h`, `w`, `passes` and a grid."""

    def __init__(self, bench: Bench, backend: str, work: str) -> None:
        program = bench.folder / "growth.grid"
        program.write_text(f"read h, w, passes\nread grid h by w\n{work}\n", encoding="utf-8")
        self.bench = bench
        self.command: list[str | Path] = [bench.gridlang, "run", "--backend", backend, program]
        bench.call(bench.gridlang, "check", program)

    def cost(self, size: tuple[int, int], rounds: int, passes: int = 0, grids: int = 1) -> Cost:
        given = self.bench.folder / "growth.in"
        given.write_text(f"{size[0]} {size[1]} {passes}\n" + rows_of(*size) * grids)
        return self.bench.compare({"": self.command}, given, rounds)[""]


def print_growth(bench: Bench, backend: str, rounds: int) -> None:
    title = f"ten times the cells, {backend}"
    print_header(title, "s at 200,000", "s at 2,000,000", "time ×", "memory ×")
    for name, work in WORK.items():
        grids = 10 if name == "read" else 1
        subject = Subject(bench, backend, work)
        subject.cost(SIZES[0], 1, grids=grids)  # fills the cache
        small, large = (subject.cost(size, rounds, grids=grids) for size in SIZES)
        growth = (large.seconds / small.seconds, large.megabytes / small.megabytes)
        print_row(
            name,
            f"{small.seconds:.2f}",
            f"{large.seconds:.2f}",
            *(f"{factor:.1f}" for factor in growth),
        )
    print()


def print_small_work(bench: Bench, backend: str, rounds: int) -> None:
    title = f"for each cell, {backend}"
    print_header(title, "passes", "s at 30,000", "s at 300,000", "time ×", "MB at 300,000")
    for start, work in (SMALL_WORK_START, SMALL_WORK), (PIECE_WORK_START, PIECE_WORK):
        for name, question in work.items():
            asking = f"for t in 1..passes: print sum({question} for p in cells if p.col != -t)"
            print_row(name, *small_work_figures(Subject(bench, backend, start + asking), rounds))
    print()


def small_work_figures(subject: Subject, rounds: int) -> list[str]:
    """The time of a run with no passes is taken off."""
    subject.cost(SMALL_WORK_SIZES[0], 1)  # fills the cache
    idle = [subject.cost(size, rounds).seconds for size in SMALL_WORK_SIZES]
    passes = 1
    while subject.cost(SMALL_WORK_SIZES[0], 1, passes).seconds - idle[0] < SMALL_WORK_SECONDS:
        passes *= 2
    costs = [subject.cost(size, rounds, passes) for size in SMALL_WORK_SIZES]
    small, large = (cost.seconds - base for cost, base in zip(costs, idle, strict=True))
    figures = f"{small:.2f}", f"{large:.2f}", f"{large / small:.1f}", f"{costs[1].megabytes:.0f}"
    return [str(passes), *figures]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rounds", type=int, default=3, help="runs of each command")
    parser.add_argument("--backend", choices=BACKENDS, help="default: both")
    options = parser.parse_args()
    print(machine() + "\n")
    with tempfile.TemporaryDirectory() as folder:
        bench = Bench(Path(folder))
        for backend in [options.backend] if options.backend else BACKENDS:
            print_growth(bench, backend, options.rounds)
            print_small_work(bench, backend, options.rounds)


if __name__ == "__main__":
    main()
