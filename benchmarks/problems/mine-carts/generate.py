"""Usage: generate.py SEED small|max"""
import random
import sys

random.seed(int(sys.argv[1]))
big = sys.argv[2] == "max"
size, loops, ticks = (150, 60, 30000) if big else (12, 4, 300)
ARROWS = {(-1, 0): "^", (1, 0): "v", (0, -1): "<", (0, 1): ">"}


def lay_tracks():
    """Rectangles that share no row or column, so that they only ever cross."""
    rows, cols = (random.sample(range(size), 2 * loops) for _ in range(2))
    track = {}
    for i in range(0, 2 * loops, 2):
        (top, bottom), (left, right) = sorted(rows[i:i + 2]), sorted(cols[i:i + 2])
        flat = [((r, c), "-") for r in (top, bottom) for c in range(left + 1, right)]
        upright = [((r, c), "|") for c in (left, right) for r in range(top + 1, bottom)]
        for p, mark in flat + upright:
            track[p] = "+" if p in track else mark
        track[top, left] = track[bottom, right] = "/"
        track[top, right] = track[bottom, left] = "\\"
    return track


def one_stays(track, carts):
    carts = {p: (d, 0) for p, d in carts.items()}
    for _ in range(ticks):
        for p in sorted(carts):
            if p in carts:
                (dr, dc), turns = carts.pop(p)
                q = (p[0] + dr, p[1] + dc)
                if not carts.pop(q, None):
                    crossing = [(-dc, dr), (dr, dc), (dc, -dr)][turns % 3]
                    d = {"/": (-dc, -dr), "\\": (dc, dr), "+": crossing}.get(track[q], (dr, dc))
                    carts[q] = (d, turns + (track[q] == "+"))
        if len(carts) == 1:
            return True
    return False


while True:
    track = lay_tracks()
    straight = [p for p in track if track[p] in "-|"]
    carts = {}
    for p in random.sample(straight, 17 if big else min(len(straight), random.choice([3, 5, 7]))):
        step = random.choice([-1, 1])
        carts[p] = (0, step) if track[p] == "-" else (step, 0)
    if len(carts) >= 3 and one_stays(track, carts):
        break
track.update({p: ARROWS[d] for p, d in carts.items()})
for r in range(min(track)[0], max(track)[0] + 1):
    print("".join(track.get((r, c), " ") for c in range(size)))
