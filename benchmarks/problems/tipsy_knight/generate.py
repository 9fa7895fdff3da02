"""Print an input: generate.py SEED [small]."""

import random
import sys

random.seed(int(sys.argv[1]))
small = "small" in sys.argv
h, w = (random.randint(3, 8) if small else 100 for _ in range(2))
cells = random.choices(".O", [10 if small else 100, 1], k=h * w)
cells[random.randrange(h * w)] = "N"
print(h, w, random.randint(0, 5) if small else 200)
for r in range(h):
    print("".join(cells[r * w : r * w + w]))
