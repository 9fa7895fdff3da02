import sys

import numpy as np

height, width, steps = map(int, input().split())
table = np.array(sys.stdin.read().split(), np.int64)
index = np.arange(height * width).reshape(height, width)
while index.size:
    ring = np.concatenate([index[0, :-1], index[:-1, -1], index[-1, :0:-1], index[:0:-1, 0]])
    table[ring] = np.roll(table[ring], -(steps % len(ring)))
    index = index[1:-1, 1:-1]
print("\n".join(" ".join(map(str, row)) for row in table.reshape(height, width).tolist()))
