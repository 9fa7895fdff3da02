h, w, k = map(int, input().split())
belts = [input() for _ in range(h)]
tolls = [list(map(int, input().split())) for _ in range(h)]
moves = {"^": (-1, 0), ">": (0, 1), "v": (1, 0), "<": (0, -1)}
r = c = total = 0
seen = {}
while k:
    if (r, c) in seen:
        left, paid = seen[r, c]
        laps, k = divmod(k, left - k)
        total += laps * (total - paid)
        seen = {}
        continue
    seen[r, c] = k, total
    total += tolls[r][c]
    dr, dc = moves[belts[r][c]]
    r, c = (r + dr) % h, (c + dc) % w
    k -= 1
print(total, r + 1, c + 1)
