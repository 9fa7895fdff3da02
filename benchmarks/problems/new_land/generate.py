"""Print an input: generate.py SEED [small]."""

import random
import sys

random.seed(int(sys.argv[1]))
small = "small" in sys.argv
h, w = (random.randint(1, 5) if small else 400 for _ in range(2))
q = 25 if small else 300_000
print(h, w, q)
for kind in random.choices([1, 2], k=q):
    print(kind, *(random.randint(1, size) for size in [h, w] * kind))
