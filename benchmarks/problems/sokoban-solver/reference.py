import sys
from collections import deque

plan, start = (picture.split() for picture in sys.stdin.read().split("\n\n"))


def places(picture, marks):
    return frozenset(
        (r, c) for r, row in enumerate(picture) for c, cell in enumerate(row) if cell in marks
    )


goals, floor = places(plan, "x"), places(start, ".@O")
first = min(places(start, "@")), places(start, "O")
moves, waiting = {first: 0}, deque([first])
while waiting:
    (r, c), boxes = state = waiting.popleft()
    if goals <= boxes:
        print(moves[state])
        break
    for dr, dc in (-1, 0), (0, 1), (1, 0), (0, -1):
        ahead, beyond = (r + dr, c + dc), (r + 2 * dr, c + 2 * dc)
        if ahead not in floor or (ahead in boxes and (beyond not in floor or beyond in boxes)):
            continue
        after = ahead, (boxes - {ahead} | {beyond} if ahead in boxes else boxes)
        if after not in moves:
            moves[after] = moves[state] + 1
            waiting.append(after)
else:
    print(-1)
