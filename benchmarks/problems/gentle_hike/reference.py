from collections import deque
from heapq import heappop, heappush

h, w = map(int, input().split())
height = [list(map(int, input().split())) for _ in range(h)]


def steps(r, c):
    for y, x in (r - 1, c), (r + 1, c), (r, c - 1), (r, c + 1):
        if 0 <= y < h and 0 <= x < w:
            yield (y, x), abs(height[y][x] - height[r][c])


goal = (h - 1, w - 1)
effort = {}
heap = [(0, (0, 0))]
while heap:
    e, p = heappop(heap)
    if p not in effort:
        effort[p] = e
        for q, climb in steps(*p):
            heappush(heap, (max(e, climb), q))
dist = {(0, 0): 0}
queue = deque(dist)
while queue:
    p = queue.popleft()
    for q, climb in steps(*p):
        if climb <= effort[goal] and q not in dist:
            dist[q] = dist[p] + 1
            queue.append(q)
print(effort[goal], dist[goal])
