n, m, k = map(int, input().split())
board = [list(map(int, input().split())) for _ in range(n)]


def beside(r, c):
    for nr, nc in (r - 1, c), (r + 1, c), (r, c - 1), (r, c + 1):
        if 0 <= nr < n and 0 <= nc < n and board[nr][nc]:
            yield nr, nc


teams = []
for r in range(n):
    for c in range(n):
        if board[r][c] == 1:
            track = [(r, c)] + [(a, b) for a, b in beside(r, c) if board[a][b] == 2]
            while True:
                ahead = [p for p in beside(*track[-1]) if p not in track]
                if not ahead:
                    break
                track.append(ahead[0])
            teams.append((track, sum(board[a][b] < 4 for a, b in track)))


def throw(t):
    side, i = divmod(t % (4 * n), n)
    for j in range(n):
        p = [(i, j), (n - 1 - j, i), (n - 1 - i, n - 1 - j), (j, n - 1 - i)][side]
        for track, size in teams:
            if p in track[:size]:
                points = (track.index(p) + 1) ** 2
                track[:] = track[:size][::-1] + track[size:][::-1]
                return points
    return 0


score = 0
for t in range(k):
    for track, _ in teams:
        track.insert(0, track.pop())
    score += throw(t)
print(score)
