"""Print an input: generate.py SEED [small]."""

import random
import sys

random.seed(int(sys.argv[1]))
small = "small" in sys.argv
h, w = (random.randint(1, 6) if small else 700 for _ in range(2))
print(h, w, random.randint(0, random.choice([10, 10**15])))
for _ in range(h):
    print("".join(random.choices("^>v<" if small else ">v", k=w)))
for _ in range(h):
    print(*random.choices(range(100), k=w))
