"""Pieces against a plain model, and `carrying` against the cells that the verb moves."""

import copy
import random

import pytest

import gridlang

ORDERS = """\
piece Ant(at, food)
ants = []
def obey():
    while True:
        read order, n, r, c
        if order == 0: ants.append(Ant((r, c), n))
        elif order == 1: ants[n].at = r, c
        elif order == 2: ants[n].food += r
        elif order == 3: remove ants[n]
        elif order == 4:
            for ant in Ant: remove (Ant at ant.at + (r, c)) except ant
        elif order == 5:
            trial restoring ants: obey()
        else: return
        print Ant.food, "|", [ants.index(ant) for ant in Ant at (r, c)], "|", ants.food
obey()
"""


class Model:
    def __init__(self):
        self.at, self.food, self.playing, self.arrivals = [], [], [], []

    def standing(self, place):
        return [n for n in self.arrivals if self.at[n] == place and n in self.playing]

    def remove(self, numbers):
        self.playing = [n for n in self.playing if n not in numbers]

    def obey(self, order, n, place):
        if order == 0:
            self.playing.append(len(self.at))
            self.arrivals.append(len(self.at))
            self.at.append(place)
            self.food.append(n)
        elif order == 1:
            self.at[n] = place
            self.arrivals.sort(key=lambda other: other == n)
        elif order == 2:
            self.food[n] += place[0]
        elif order == 3:
            self.remove([n])
        for ant in self.playing if order == 4 else ():
            if ant in self.playing:
                target = self.at[ant][0] + place[0], self.at[ant][1] + place[1]
                self.remove(set(self.standing(target)) - {ant})


def play(rng, model, given, wanted, depth=0):
    for _ in range(30 >> depth):
        order = rng.choice([0, 0, 1, 1, 1, 2, 3, 4, 5][: 9 - (depth == 2)]) if model.at else 0
        n, place = rng.randrange(len(model.at) or 1), (rng.randrange(2), rng.randrange(3))
        given += [order, n, *place]
        if order == 5:
            play(rng, copy.deepcopy(model), given, wanted, depth + 1)
        model.obey(order, n, place)
        wanted += [*(model.food[n] for n in model.playing), "|"]
        wanted += [*model.standing(place), "|", *model.food]
    given += [6, 0, 0, 0]


@pytest.mark.parametrize("optimize", [False, True])
def test_random_orders(optimize):
    program = gridlang.compile(ORDERS, optimize=optimize)
    for seed in range(30):
        given, wanted = [], []
        play(random.Random(seed), Model(), given, wanted)
        assert program.run(" ".join(map(str, given))).output.split() == list(map(str, wanted)), seed


VERBS = [
    "shift area toward d by k",
    "shift area toward d by k filling -1",
    "shift (area where it % 3) toward d by k",
    "shift area backward by k filling -1",
    "shift rows of area left by k",
    "rotate rings of area counterclockwise by k",
    "reverse area",
    "turn grid clockwise k times",
    "turn box (2, 2) to (4, 4) counterclockwise k times",
    "flip area left-right",
    "flip area top-bottom",
    "transpose grid",
]
CARRYING = """\
read h, w, k
d = sides[read int]
new grid h by w filled 0 numbered from 1
pour 0..<h * w into grid
piece Ant(at, cell)
for p in cells: Ant(p, grid[p])
def check(): print len(Ant) == count(cells where it >= 0) and values(Ant.at) == Ant.cell
"""


def test_a_carried_piece_stays_on_its_cell():
    area = "area = box (2, 1) to (h, w - 1)"
    tries = [f"trial:\n    {area}\n    {verb} carrying Ant\n    check()\n" for verb in VERBS]
    program = gridlang.compile(CARRYING + "".join(tries), optimize=False)
    for seed in range(20):
        rng = random.Random(seed)
        given = f"{rng.randint(4, 6)} {rng.randint(4, 7)} {rng.randint(-5, 5)} {rng.randrange(4)}"
        assert program.run(given).output.split() == ["True"] * len(VERBS), given
