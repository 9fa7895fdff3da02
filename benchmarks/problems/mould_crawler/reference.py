import sys

k, *rows = sys.stdin.read().split()
floor = {(r, c): ch for r, row in enumerate(rows) for c, ch in enumerate(row)}
r = c = len(rows) // 2
dr, dc = -1, 0
spread = 0
for _ in range(int(k)):
    tile = floor.get((r, c), ".")
    if tile == ".":
        dr, dc = -dc, dr
        floor[r, c] = "w"
    elif tile == "w":
        floor[r, c] = "#"
        spread += 1
    elif tile == "#":
        dr, dc = dc, -dr
        floor[r, c] = "d"
    else:
        dr, dc = -dr, -dc
        floor[r, c] = "."
    r += dr
    c += dc
print(spread, list(floor.values()).count("#"))
