"""Usage: generate.py SEED small|max"""
import random
import sys

random.seed(int(sys.argv[1]))
big = sys.argv[2] == "max"
n = 99 if big else random.choice([5, 7])
places = [(r, c) for r in range(1, n + 1) for c in range(1, n + 1)]
m = n * n - 1 if big else random.randint(3, 20)
h = random.randint(1, n * n // 2)
print(n, m, h, 100 if big else random.randint(10, 100))
for p in random.sample([p for p in places if p != (n // 2 + 1, n // 2 + 1)], m):
    print(*p, random.randint(1, 2))
for p in random.sample(places, h):
    print(*p)
