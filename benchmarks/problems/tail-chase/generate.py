"""Usage: generate.py SEED small|max"""
import random
import sys

random.seed(int(sys.argv[1]))
big = sys.argv[2] == "max"
n = 20 if big else random.randint(4, 9)
board = [[0] * n for _ in range(n)]
m = 0
for _ in range(500):
    h, w = (random.randint(3, 9 if big else 4) for _ in range(2))
    top, left = random.randint(0, n - h), random.randint(0, n - w)
    near = [row[max(left - 1, 0):left + w + 1] for row in board[max(top - 1, 0):top + h + 1]]
    if m == 5 or any(map(any, near)):
        continue
    m += 1
    track = [(0, c) for c in range(w - 1)] + [(r, w - 1) for r in range(h - 1)]
    track += [(h - 1 - r, w - 1 - c) for r, c in track]
    start, step = random.randrange(len(track)), random.choice([-1, 1])
    line = [1] + [2] * random.randint(1, len(track) - 2) + [3]
    for i, (r, c) in enumerate((track[start:] + track[:start])[::step]):
        board[top + r][left + c] = line[i] if i < len(line) else 4
print(n, m, 1000 if big else random.randint(5, 60))
for line in board:
    print(*line)
