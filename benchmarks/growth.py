"""How time and memory grow when a grid has ten times the cells. `speed.py` runs this."""

from __future__ import annotations

import random
from pathlib import Path

from harness import Bench, print_header, print_row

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


def write_input(path: Path, height: int, width: int, grids: int) -> Path:
    digits = random.Random(1).choices("0123456789", k=height * width)
    rows = "".join(" ".join(digits[r * width : (r + 1) * width]) + "\n" for r in range(height))
    path.write_text(f"{height} {width}\n" + rows * grids)
    return path


def print_growth(bench: Bench, rounds: int) -> None:
    print_header("ten times the cells", "s at 200,000", "s at 2,000,000", "time ×", "memory ×")
    program = bench.folder / "growth.grid"
    for name, work in WORK.items():
        program.write_text(f"read h, w\nread grid h by w\n{work}\n")
        bench.call(bench.gridlang, "check", program)
        command = {name: [bench.gridlang, "run", program]}
        inputs = (
            write_input(bench.folder / "growth.in", *size, 10 if name == "read" else 1)
            for size in SIZES
        )
        small, large = (bench.compare(command, given, min(rounds, 3))[name] for given in inputs)
        growth = (large.seconds / small.seconds, large.megabytes / small.megabytes)
        print_row(
            name,
            f"{small.seconds:.2f}",
            f"{large.seconds:.2f}",
            *(f"{factor:.1f}" for factor in growth),
        )
