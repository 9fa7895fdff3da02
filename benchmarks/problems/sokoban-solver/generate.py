"""The goals are where a random walk leaves the boxes, or now and then anywhere."""

import random
import sys

rng = random.Random(int(sys.argv[1]))
big = sys.argv[2] == "max"
height, width, count = (6, 6, 3) if big else (rng.randint(3, 4), 4, rng.randint(1, 2))
cells = [(r, c) for r in range(height) for c in range(width)]
floor = rng.sample(cells, len(cells) - (9 if big else rng.randint(0, 2)))
floor.sort(key=lambda p: not (0 < p[0] < height - 1 and 0 < p[1] < width - 1))
boxes, player = floor[:count], floor[-1]
goals, (r, c) = list(boxes), player
for _ in range(200 if big else 30):
    dr, dc = rng.choice([(-1, 0), (0, 1), (1, 0), (0, -1)])
    ahead, beyond = (r + dr, c + dc), (r + 2 * dr, c + 2 * dc)
    if ahead in goals and beyond in floor and beyond not in goals:
        goals[goals.index(ahead)] = beyond
    if ahead in floor and ahead not in goals:
        r, c = ahead
if not big and rng.random() < 0.3:
    goals = rng.sample(floor, count)


def draw(marks):
    marks = dict.fromkeys(floor, ".") | marks
    return "\n".join("".join(marks.get((r, c), "#") for c in range(width)) for r in range(height))


print(draw(dict.fromkeys(goals, "x")), draw(dict.fromkeys(boxes, "O") | {player: "@"}), sep="\n\n")
