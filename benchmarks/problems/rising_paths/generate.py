"""Print an input: generate.py SEED [small]."""

import random
import sys

random.seed(int(sys.argv[1]))
small = "small" in sys.argv
h, w = (random.randint(1, 7) if small else 500 for _ in range(2))
print(h, w)
for r in range(h):
    print(*(r + c + random.randint(0, 3) for c in range(w)))
