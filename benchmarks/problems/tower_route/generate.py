"""Print an input: generate.py SEED [small]."""

import random
import sys

random.seed(int(sys.argv[1]))
small = "small" in sys.argv
floors, h, w = (random.randint(2, 4) if small else 60 for _ in range(3))
cells = random.choices(".#", [2, 1], k=floors * h * w)
start, goal = random.sample(range(len(cells)), 2)
cells[start], cells[goal] = "S", "X"
print(floors, h, w)
for row in range(floors * h):
    print("".join(cells[row * w : row * w + w]))
    if row % h == h - 1:
        print()
