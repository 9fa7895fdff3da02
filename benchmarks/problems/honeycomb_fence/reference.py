h, w = map(int, input().split())
houses = {(r, c) for r in range(h) for c, x in enumerate(input().split()) if x == "1"}
seen = {(-1, -1)}
stack = [(-1, -1)]
walls = 0
while stack:
    r, c = stack.pop()
    s = c + r % 2
    for q in (r, c - 1), (r, c + 1), (r - 1, s - 1), (r - 1, s), (r + 1, s - 1), (r + 1, s):
        if q in houses:
            walls += 1
        elif -1 <= q[0] <= h and -1 <= q[1] <= w and q not in seen:
            seen.add(q)
            stack.append(q)
print(walls)
