"""Print an input: generate.py SEED [small]."""

import random
import sys

random.seed(int(sys.argv[1]))
small = "small" in sys.argv
h, w = (random.randint(1, 8) if small else 700 for _ in range(2))
print(h, w)
for _ in range(h):
    print(*random.choices("01", [2, 3], k=w))
