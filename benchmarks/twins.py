"""Each Python twin against its phrase's `def`: python benchmarks/twins.py [TWIN ...]

A twin is kept only if it is twice as fast on the small grid or on the large one. Both sides are
optimized and run on the Python back end, and each one's least CPU time counts.
"""

import sys
import time
from unittest.mock import patch

from harness import machine, print_header, print_row

import gridlang
from gridlang.check import phrases
from gridlang.driver.language import standard_library
from gridlang.registry.standard import twin_of

SIDES = (8, 120)
ROUNDS = 3
SECONDS = 0.03  # of one run

SETTING = """
read n, passes
new grid n by n filled 0
fill grid with (here.row * 7 + here.col * here.col) % 4
letters = new grid like grid filled "."
fill letters with "#O.."[grid[here]]
stamp = new grid from [[0, 1, 1], [1, 1, 0]]
table = prefix sums of grid
total = 0
for t in 0..<passes:
    i = t % (n - 2)
    {}
print total, sum(grid)
"""
USES = {
    "all_cols": "total += sum(cols[i])",
    "all_rows": "total += sum(rows[i])",
    "blocks": "total += sum((blocks 2)[i])",
    "box": "total += sum(box (i, i) to (i + 2, i + 2) of table)",
    "components": "total += len(components of cells where it > t % 2)",
    "delete": "trial: delete row i",
    "distances": "total += (distances from (i, i) through grid unreached -1)[0, 0]",
    "fits": "total += count(cells where stamp fits at here + (0, t % 2))",
    "flip": "flip grid left-right",
    "flood": "total += len(flood from (i, i) through cells where it != t % 4)",
    "insert": "trial: insert col i",
    "move": "move box (0, 0) to (i, i) right",
    "one_col": "total += sum(col i)",
    "one_row": "total += sum(row i)",
    "pad": "trial: pad by 1",
    "paste": "paste stamp at (i, 0)",
    "ray": "total += sum((ray (i, 0) toward right)[:3])",
    "rings": "total += sum(rings[t % 3])",
    "runs": "total += len(runs of row i)",
    "shift": "shift grid right by t",
    "slide": 'slide letters toward sides[t % 4] blocked by it == "#"',
    "slide_merging": "trial: slide grid toward sides[t % 4] merging",
    "spiral": "total += sum(spiral inward heading sides[t % 4])",
    "swap": "swap row i with row n - 1",
    "transpose": "transpose grid",
    "turn": "turn grid clockwise",
    "zigzag": "total += sum(zigzag of box (0, 0) to (n - 1, n - 1 - t % 2))",
}


def timed(program, side, passes):
    start = time.process_time()
    program.run(f"{side} {passes}", backend="python")
    return time.process_time() - start


def seconds_a_pass(program, side):
    passes, idle = 1, min(timed(program, side, 0) for _ in range(ROUNDS))
    while timed(program, side, passes) < idle + SECONDS:
        passes *= 3
    return (min(timed(program, side, passes) for _ in range(ROUNDS)) - idle) / passes


def gains(name):
    """How many times faster the twin is, on each grid."""
    source = SETTING.format(USES[name])
    with_twin = gridlang.compile(source)
    with patch.object(phrases, "twin_of", lambda rule: rule.name != name and twin_of(rule)):
        without = gridlang.compile(source)
        assert without.run("8 9", backend="python") == with_twin.run("8 9", backend="python"), name
    return [seconds_a_pass(without, side) / seconds_a_pass(with_twin, side) for side in SIDES]


def main():
    twins = [name for name, rule in standard_library().rules.items() if twin_of(rule)]
    print(machine() + "\n")
    print_header("twin", *(f"{side} by {side}" for side in SIDES))
    for name in sys.argv[1:] or sorted(twins):
        print_row(name, *(f"{gain:.1f}" for gain in gains(name)))


if __name__ == "__main__":
    main()
