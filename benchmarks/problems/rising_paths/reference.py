import sys
from functools import cache

sys.setrecursionlimit(10**6)
MOD = 10**9 + 7
h, w = map(int, input().split())
a = [list(map(int, input().split())) for _ in range(h)]


@cache
def paths(r, c):
    total = 1
    for y, x in (r - 1, c), (r + 1, c), (r, c - 1), (r, c + 1):
        if 0 <= y < h and 0 <= x < w and a[y][x] > a[r][c]:
            total += paths(y, x)
    return total % MOD


print(sum(paths(r, c) for r in range(h) for c in range(w)) % MOD)
