"""How time and memory grow when a grid has ten times the cells. `speed.py` runs this."""

from __future__ import annotations

import random
from pathlib import Path

from harness import Bench, Cost, print_header, print_row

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

SMALL_WORK_SIZES = (173, 548)  # the sides of about 30,000 and 300,000 cells
# How often each back end asks the questions, so that they outweigh its start.
PASSES = {"python": 1, "native": 20}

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
read h, w
read grid h by w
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


def write_input(path: Path, height: int, width: int, grids: int) -> Path:
    digits = random.Random(1).choices("0123456789", k=height * width)
    rows = "".join(" ".join(digits[r * width : (r + 1) * width]) + "\n" for r in range(height))
    path.write_text(f"{height} {width}\n" + rows * grids)
    return path


def costs_of(bench: Bench, backend: str, text: str, inputs: list[Path], rounds: int) -> list[Cost]:
    program = bench.folder / "growth.grid"
    program.write_text(text, encoding="utf-8")
    command: list[str | Path] = [bench.gridlang, "run", "--backend", backend, program]
    bench.measure(command, inputs[0])  # fills the cache
    return [bench.compare({"": command}, given, min(rounds, 3))[""] for given in inputs]


def print_growth(bench: Bench, backend: str, rounds: int) -> None:
    title = f"ten times the cells, {backend}"
    print_header(title, "s at 200,000", "s at 2,000,000", "time ×", "memory ×")
    for name, work in WORK.items():
        grids = 10 if name == "read" else 1
        inputs = [write_input(bench.folder / f"{h}.in", h, w, grids) for h, w in SIZES]
        text = f"read h, w\nread grid h by w\n{work}\n"
        small, large = costs_of(bench, backend, text, inputs, rounds)
        growth = (large.seconds / small.seconds, large.megabytes / small.megabytes)
        print_row(
            name,
            f"{small.seconds:.2f}",
            f"{large.seconds:.2f}",
            *(f"{factor:.1f}" for factor in growth),
        )
    print()


def print_small_work(bench: Bench, backend: str, rounds: int) -> None:
    """The time of the same program with no question is taken off."""
    inputs = [write_input(bench.folder / f"{n}.in", n, n, 1) for n in SMALL_WORK_SIZES]

    def costs(question: str) -> list[Cost]:
        asking = f"print sum({question} for p in cells if p.col != -t)"
        text = f"{SMALL_WORK_START}for t in 1..{PASSES[backend]}: {asking}\n"
        return costs_of(bench, backend, text, inputs, rounds)

    title = f"for each cell, {backend}"
    print_header(title, "s at 30,000", "s at 300,000", "time ×", "MB at 300,000")
    idle = costs("0")
    for name, question in SMALL_WORK.items():
        found = costs(question)
        small, large = (cost.seconds - base.seconds for cost, base in zip(found, idle, strict=True))
        figures = f"{small:.2f}", f"{large:.2f}", f"{large / small:.1f}"
        print_row(name, *figures, f"{found[1].megabytes:.0f}")
    print()
