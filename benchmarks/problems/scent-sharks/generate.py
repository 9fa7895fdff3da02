"""Usage: generate.py SEED small|max"""
import random
import sys

random.seed(int(sys.argv[1]))
big = sys.argv[2] == "max"
n = 20 if big else random.randint(3, 5)
m = 200 if big else random.randint(2, 4)
k = 1000 if big else random.randint(2, 5)
board = [[0] * n for _ in range(n)]
places = [(r, c) for r in range(n) for c in range(n) if (r + c) % 2 == 0]
for number, (r, c) in enumerate(random.sample(places, m), 1):
    board[r][c] = number
print(n, m, k)
for line in board:
    print(*line)
print(*random.choices([1, 2, 3, 4], k=m))
for _ in range(4 * m):
    print(*random.sample([1, 2, 3, 4], 4))
