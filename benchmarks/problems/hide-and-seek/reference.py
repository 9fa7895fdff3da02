DIRS = [(-1, 0), (0, 1), (1, 0), (0, -1)]
n, m, h, k = map(int, input().split())
runners = [tuple(map(int, input().split())) for _ in range(m)]
trees = {tuple(map(int, input().split())) for _ in range(h)}

steps = []
d = 0
while len(steps) < n * n - 1:
    steps += [d % 4] * (d // 2 + 1)
    d += 1
steps = steps[:n * n - 1]
steps += [(d + 2) % 4 for d in reversed(steps)]

sr = sc = n // 2 + 1
score = 0
for t in range(1, k + 1):
    for i, (r, c, d) in enumerate(runners):
        if abs(r - sr) + abs(c - sc) <= 3:
            if not (1 <= r + DIRS[d][0] <= n and 1 <= c + DIRS[d][1] <= n):
                d = (d + 2) % 4
            nr, nc = r + DIRS[d][0], c + DIRS[d][1]
            if (nr, nc) != (sr, sc):
                r, c = nr, nc
            runners[i] = (r, c, d)
    dr, dc = DIRS[steps[(t - 1) % len(steps)]]
    sr, sc = sr + dr, sc + dc
    dr, dc = DIRS[steps[t % len(steps)]]
    seen = {(sr + dr * i, sc + dc * i) for i in range(3)} - trees
    left = [x for x in runners if x[:2] not in seen]
    score += t * (len(runners) - len(left))
    runners = left
print(score)
