"""Usage: generate.py SEED small|max"""
import random
import sys

random.seed(int(sys.argv[1]))
big = sys.argv[2] == "max"
n = 20 if big else random.randint(4, 7)
board = [[int(random.random() < 0.12) for _ in range(n)] for _ in range(n)]
if big:  # walls that touch neither each other nor the edge cut nothing off
    board = [[int(r % 3 == c % 3 == 1 and random.random() < 0.7) for c in range(n)] for r in range(n)]
roads = [(r + 1, c + 1) for r in range(n) for c in range(n) if not board[r][c]]
m = len(roads) if big else random.randint(1, 6)
print(n, m, 500000 if big else random.randint(5, 30))
for line in board:
    print(*line)
print(*random.choice(roads))
for start in random.sample(roads, m):
    print(*start, *random.choice([p for p in roads if p != start]))
