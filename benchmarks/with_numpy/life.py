import sys

import numpy as np

height, width, steps = map(int, input().split())
text = "".join(sys.stdin.read().split()).encode()
board = (np.frombuffer(text, np.uint8) == ord("#")).astype(np.uint8).reshape(height, width)
for _ in range(steps):
    across = board + np.roll(board, 1, 1) + np.roll(board, -1, 1)
    block = across + np.roll(across, 1, 0) + np.roll(across, -1, 0)
    board = ((block == 3) | (block == 4) & (board == 1)).astype(np.uint8)
for row in np.where(board, ord("#"), ord(".")).astype(np.uint8):
    print(row.tobytes().decode())
