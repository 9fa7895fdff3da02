"""Print an input: generate.py SEED [small]."""

import random
import sys

random.seed(int(sys.argv[1]))
small = "small" in sys.argv
h, w, n = random.randint(1, 2), random.randint(2, 3), 7 if small else 700
pictures = [(".##?", h, w), ("oo?", h, w), (".##", n, n + 1)]
print(
    "\n\n".join(
        "\n".join("".join(random.choices(inks, k=cols)) for _ in range(rows))
        for inks, rows, cols in pictures
    )
)
