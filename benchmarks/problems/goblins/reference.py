import sys
from collections import deque

cave = [list(line) for line in sys.stdin.read().split()]
units = []
for r, line in enumerate(cave):
    for c, ch in enumerate(line):
        if ch in "GE":
            units.append([(r, c), ch, 200])


def beside(p):
    r, c = p
    return [(r - 1, c), (r, c - 1), (r, c + 1), (r + 1, c)]


def bfs(start):
    dist = {start: 0}
    queue = deque([start])
    while queue:
        p = queue.popleft()
        for r, c in beside(p):
            if cave[r][c] == "." and (r, c) not in dist:
                dist[r, c] = dist[p] + 1
                queue.append((r, c))
    return dist


rounds = 0
while True:
    units.sort()
    for unit in units:
        p, side, health = unit
        if health <= 0:
            continue
        enemies = [u for u in units if u[1] != side and u[2] > 0]
        if not enemies:
            print(rounds * sum(u[2] for u in units if u[2] > 0))
            sys.exit()
        goals = {q for u in enemies for q in beside(u[0])}
        if p not in goals:
            dist = bfs(p)
            reached = [(dist[q], q) for q in goals if q in dist]
            if reached:
                back = bfs(min(reached)[1])
                cave[p[0]][p[1]] = "."
                p = unit[0] = min((back[q], q) for q in beside(p) if q in back)[1]
                cave[p[0]][p[1]] = side
        near = [u for u in enemies if u[0] in beside(p)]
        if near:
            victim = min(near, key=lambda u: (u[2], u[0]))
            victim[2] -= 3
            if victim[2] <= 0:
                r, c = victim[0]
                cave[r][c] = "."
    rounds += 1
