from collections import deque

n, m, fuel = map(int, input().split())
board = [list(map(int, input().split())) for _ in range(n)]
r, c = map(int, input().split())
taxi = (r - 1, c - 1)
goals = {}
for _ in range(m):
    a, b, c, d = map(int, input().split())
    goals[a - 1, b - 1] = (c - 1, d - 1)


def bfs(start):
    dist = {start: 0}
    queue = deque([start])
    while queue:
        r, c = queue.popleft()
        for nr, nc in (r - 1, c), (r + 1, c), (r, c - 1), (r, c + 1):
            if 0 <= nr < n and 0 <= nc < n and not board[nr][nc] and (nr, nc) not in dist:
                dist[nr, nc] = dist[r, c] + 1
                queue.append((nr, nc))
    return dist


while goals:
    dist = bfs(taxi)
    fetch, start = min((dist.get(p, 10**9), p) for p in goals)
    taxi = goals.pop(start)
    ride = bfs(start).get(taxi, 10**9)
    if fetch + ride > fuel:
        fuel = -1
        break
    fuel += ride - fetch
print(fuel)
