import sys

DIRS = {"^": (-1, 0), "v": (1, 0), "<": (0, -1), ">": (0, 1)}
track = sys.stdin.read().split("\n")
carts = []
for r, line in enumerate(track):
    for c, ch in enumerate(line):
        if ch in DIRS:
            carts.append([r, c, *DIRS[ch], 0])
crashes = []
while len(carts) > 1:
    carts.sort()
    where = {(cart[0], cart[1]): cart for cart in carts}
    for cart in carts:
        r, c, dr, dc, turns = cart
        if where.get((r, c)) is not cart:
            continue
        del where[r, c]
        r, c = r + dr, c + dc
        if (r, c) in where:
            del where[r, c]
            crashes.append((r, c))
            continue
        if track[r][c] == "/":
            dr, dc = -dc, -dr
        elif track[r][c] == "\\":
            dr, dc = dc, dr
        elif track[r][c] == "+":
            if turns % 3 == 0:
                dr, dc = -dc, dr
            elif turns % 3 == 2:
                dr, dc = dc, -dr
            turns += 1
        cart[:] = r, c, dr, dc, turns
        where[r, c] = cart
    carts = list(where.values())
print(f"{crashes[0][1]},{crashes[0][0]}")
print(f"{carts[0][1]},{carts[0][0]}")
