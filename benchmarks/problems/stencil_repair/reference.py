import sys

stencil, patch, wall = (block.split() for block in sys.stdin.read().split("\n\n"))
wall = [list(row) for row in wall]
h, w = len(stencil), len(stencil[0])
cells = [(i, j) for i in range(h) for j in range(w)]
painted = 0
for r in range(len(wall) - h + 1):
    for c in range(len(wall[0]) - w + 1):
        if all(stencil[i][j] in ("?", wall[r + i][c + j]) for i, j in cells):
            painted += 1
            for i, j in cells:
                if patch[i][j] != "?":
                    wall[r + i][c + j] = patch[i][j]
print(painted)
for row in wall:
    print("".join(row))
