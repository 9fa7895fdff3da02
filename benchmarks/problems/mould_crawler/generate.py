"""Print an input: generate.py SEED [small]."""

import random
import sys

random.seed(int(sys.argv[1]))
small = "small" in sys.argv
n = random.choice([1, 3, 5]) if small else 25
print(random.randint(0, 300) if small else 5_000_000)
for _ in range(n):
    print("".join(random.choices(".#", k=n)))
