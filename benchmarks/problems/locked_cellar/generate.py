"""Print an input: generate.py SEED [small]."""

import random
import sys

random.seed(int(sys.argv[1]))
small = "small" in sys.argv
h, w = (random.randint(3, 7) if small else 100 for _ in range(2))
things = "abAABB" if small else "abcdef" * 3 + "ABCDEF" * 100
cells = list("@>" + things)
cells += random.choices(".#", [3, 1], k=h * w - len(cells))
random.shuffle(cells)
print(h, w)
for r in range(h):
    print("".join(cells[r * w : r * w + w]))
