DIRS = [(-1, 0), (1, 0), (0, -1), (0, 1)]
n, m, k = map(int, input().split())
board = [list(map(int, input().split())) for _ in range(n)]
facing = [int(x) - 1 for x in input().split()]
orders = [[[int(x) - 1 for x in input().split()] for _ in range(4)] for _ in range(m)]
sharks = {}
for r in range(n):
    for c in range(n):
        if board[r][c]:
            sharks[board[r][c] - 1] = (r, c)
owner = [[-1] * n for _ in range(n)]
until = [[0] * n for _ in range(n)]


def choose(i, t):
    r, c = sharks[i]
    own = None
    for d in orders[i][facing[i]]:
        nr, nc = r + DIRS[d][0], c + DIRS[d][1]
        if 0 <= nr < n and 0 <= nc < n:
            if until[nr][nc] <= t:
                return nr, nc, d
            if own is None and owner[nr][nc] == i:
                own = nr, nc, d
    return own


for t in range(1000):
    for i, (r, c) in sharks.items():
        owner[r][c] = i
        until[r][c] = t + k
    taken = {}
    for i in sorted(sharks):
        r, c, facing[i] = choose(i, t)
        if (r, c) not in taken:
            taken[r, c] = i
    sharks = {i: p for p, i in taken.items()}
    if len(sharks) == 1:
        print(t + 1)
        break
else:
    print(-1)
