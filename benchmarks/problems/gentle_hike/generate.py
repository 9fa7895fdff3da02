"""Print an input: generate.py SEED [small]."""

import random
import sys

random.seed(int(sys.argv[1]))
small = "small" in sys.argv
h, w = (random.randint(1, 7) if small else 400 for _ in range(2))
print(h, w)
for _ in range(h):
    print(*random.choices(range(20 if small else 10**6), k=w))
