from collections import deque

h, w = map(int, input().split())
rows = [input() for _ in range(h)]
start = next((r, row.index("@"), 0) for r, row in enumerate(rows) if "@" in row)
dist = {start: 0}
queue = deque([start])
while queue:
    r, c, keys = state = queue.popleft()
    if rows[r][c] == ">":
        print(dist[state])
        break
    for y, x in (r - 1, c), (r + 1, c), (r, c - 1), (r, c + 1):
        if not (0 <= y < h and 0 <= x < w):
            continue
        ch = rows[y][x]
        if ch == "#" or ch.isupper() and not keys >> ord(ch) - 65 & 1:
            continue
        new = (y, x, keys | 1 << ord(ch) - 97 if ch.islower() else keys)
        if new not in dist:
            dist[new] = dist[state] + 1
            queue.append(new)
else:
    print(-1)
