from collections import defaultdict

h, w, k = map(int, input().split())
rows = [input() for _ in range(h)]
jumps = [(1, 2), (2, 1), (-1, 2), (-2, 1), (1, -2), (2, -1), (-1, -2), (-2, -1)]
chance = {(r, row.index("N")): 1 for r, row in enumerate(rows) if "N" in row}
for _ in range(k):
    after = defaultdict(float)
    for (r, c), p in chance.items():
        for dr, dc in jumps:
            y, x = r + dr, c + dc
            if 0 <= y < h and 0 <= x < w and rows[y][x] != "O":
                after[y, x] += p / 8
    chance = after
print(f"{sum(chance.values()):.6f}")
