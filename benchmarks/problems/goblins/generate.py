"""Usage: generate.py SEED small|max"""
import random
import sys

random.seed(int(sys.argv[1]))
big = sys.argv[2] == "max"
size = 32 if big else random.randint(6, 9)
cave = [["#"] * size for _ in range(size)]
floor = []
r = c = size // 2
while len(floor) < 0.65 * (size - 2) ** 2:
    if cave[r][c] == "#":
        cave[r][c] = "."
        floor.append((r, c))
    dr, dc = random.choice([(-1, 0), (1, 0), (0, -1), (0, 1)])
    r, c = min(max(r + dr, 1), size - 2), min(max(c + dc, 1), size - 2)
fighters = ["G", "E"] + random.choices("GE", k=28 if big else random.randint(0, 5))
for side, (r, c) in zip(fighters, random.sample(floor, len(fighters))):
    cave[r][c] = side
for line in cave:
    print("".join(line))
