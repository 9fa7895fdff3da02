from collections import deque

floors, h, w = map(int, input().split())
air = set()
for z in range(floors):
    for r in range(h):
        for c, ch in enumerate(input()):
            if ch != "#":
                air.add((z, r, c))
            if ch == "S":
                start = (z, r, c)
            if ch == "X":
                goal = (z, r, c)
    input()
moves = [(-1, 0, 0), (0, 0, 1), (0, -1, 0), (0, 1, 0), (1, 0, 0), (0, 0, -1)]
route = {start: ""}
queue = deque([start])
while queue:
    z, r, c = p = queue.popleft()
    for letter, (dz, dr, dc) in zip("DENSUW", moves):  # noqa: B905
        q = (z + dz, r + dr, c + dc)
        if q in air and q not in route:
            route[q] = route[p] + letter
            queue.append(q)
print(route.get(goal, "trapped"))
