"""Patterns, rewrites and random numbers against a plain model of docs/language.md."""

import random
from functools import cache
from itertools import product

import pytest

import gridlang
from gridlang.runtime.fast import patterns

SIDES = [(-1, 0), (0, 1), (1, 0), (0, -1)]
HEXAGON = [(-1, 0), (-1, 1), (0, 1), (1, 0), (1, -1), (0, -1)]
EDGES = ["", "wrapping", "wrapping left-right", "hexagonal", 'endless "a"']

# It reads a grid, its directions, and then any number of steps. Patterns have `/` between rows.
PROGRAM = """
def pattern(): return (read word).replace("_", " ").split("/")
def act(area, mode, k):
    p, q, r, s = pattern(), pattern(), pattern(), pattern()
    if mode == 0:
        for m in AREA matching p facing ds MIRRORED: print text([f"{c.row},{c.col} " for c in m])
    if mode == 1: rewrite AREA from p to q, r to s facing ds MIRRORED
    if mode == 2: rewrite AREA from p to q, r to s facing ds MIRRORED at most k
    if mode == 3: rewrite AREA from p to q, r to s facing ds MIRRORED randomly at most k
    if mode == 4: grid[k, k] = "b"
read h, w, n, some
read grid h by w of chars EDGES
ds = [read position for _ in 1..n]
while not eof:
    act((cells where (here.row + here.col) % 4 < 3) if some else cells, read int, read int)
print text([f"{c.row},{c.col}{grid[c]} " for c in cells where it != "a"])
"""


def splitmix(state):
    while True:
        state = z = (state + 0x9E3779B97F4A7C15) % 2**64
        z = (z ^ z >> 30) * 0xBF58476D1CE4E5B9 % 2**64
        z = (z ^ z >> 27) * 0x94D049BB133111EB % 2**64
        yield z ^ z >> 31


def below(words, n):
    return next(word for word in words if word >= 2**64 % n) % n


def shuffled(items, words):
    """The items one by one, drawing only as far as they are taken."""
    for i in range(len(items)):
        j = i + below(words, len(items) - i)
        items[i], items[j] = items[j], items[i]
        yield items[i]


def drawn(pattern):
    rows = enumerate(pattern.split("/"))
    return {(r, c): x for r, row in rows for c, x in enumerate(row) if x != "_"}


class Model:
    def __init__(self, rows, edges, facings, is_partial):
        self.height, self.width, self.edges, self.facings = len(rows), len(rows[0]), edges, facings
        self.cells = {(r, c): x for r, row in enumerate(rows) for c, x in enumerate(row)}
        self.is_partial, self.words = is_partial, splitmix(0)

    def region(self):
        if "endless" in self.edges:
            axes = zip(*(p for p, x in self.cells.items() if x != "a"), strict=True)
            return set(product(*(range(min(ns) - 7, max(ns) + 8) for ns in axes)))
        return {p for p in self.cells if not self.is_partial or sum(p) % 4 < 3}

    def cell(self, r, c):
        r = r % self.height if self.edges == "wrapping" else r
        return r, c % self.width if "wrapping" in self.edges else c

    def placements(self, wanted):
        """For each match, where each of the pattern's cells lies."""
        turns = HEXAGON if self.edges == "hexagonal" else SIDES
        (top, left), region = next(iter(wanted)), self.region()
        for d, flip in product(self.facings, [1] if self.edges == "hexagonal" else [1, -1]):
            e = turns[(turns.index(d) + 1) % len(turns)] if d in turns else (0, 0)
            for y, x in sorted(filter(None, region)):
                lying = {}
                for (r, c), value in wanted.items():
                    down, along = r - top, (c - left) * flip
                    p = self.cell(y + down * e[0] + along * d[0], x + down * e[1] + along * d[1])
                    if p not in region or value not in ("?", self.cells.get(p, "a")):
                        break
                    lying[r, c] = p
                if len(set(lying.values())) == len(wanted):
                    yield lying

    def matching(self, pattern):
        found = {}
        for lying in self.placements(drawn(pattern)):
            found.setdefault(frozenset(lying.values()), lying.values())
        return ["".join(f"{r},{c} " for r, c in cells) for cells in found.values()]

    def rewrite(self, changes, most, randomly):
        listed, landed = {}, {}
        for before, after in changes:
            for lying in self.placements(drawn(before)):
                writes = {lying[p]: x for p, x in drawn(after).items() if x != "?"}
                if any(self.cells.get(p, "a") != x for p, x in writes.items()):
                    listed.setdefault(
                        (frozenset(lying.values()), frozenset(writes.items())), writes
                    )
        matches = list(listed.values())
        tried = shuffled(matches, self.words) if randomly else iter(matches)
        while most and (writes := next(tried, None)):
            if landed.keys().isdisjoint(writes):
                landed.update(writes)
                most -= 1
        self.cells.update(landed)


def some_change(rng, is_one_row, is_endless):
    size = rng.randint(1, 3)
    rows = [rng.choices("aab?_", k=size) for _ in range(1 if is_one_row else rng.randint(1, 2))]
    rng.choice(rows)[rng.randrange(size)] = "b" if is_endless else rng.choice("ab")
    after = [[x if x == "_" else rng.choice("abc?") for x in row] for row in rows]
    return tuple("/".join(map("".join, picture)) for picture in (rows, after))


def some_run(rng, edges):
    """An input for the program, and the lines that the model prints."""
    is_endless, is_large = "endless" in edges, "endless" not in edges and rng.random() < 0.12
    height, width = (24, 24) if is_large else (rng.randint(1, 5), rng.randint(1, 5))
    rows = ["".join(rng.choices("ab", k=width)) for _ in range(height)]
    is_one_row, turns = rng.random() < 0.4, HEXAGON if edges == "hexagonal" else SIDES
    facings = rng.choices(turns + [(1, 1), (0, 2)] * is_one_row, k=rng.randint(1, 3))
    model = Model(rows, edges, facings, not (is_large or is_endless) and rng.random() < 0.3)
    lines = [f"{height} {width} {len(facings)} {int(model.is_partial)}", *rows]
    lines += [f"{r} {c}" for r, c in facings]
    changes, printed = [some_change(rng, is_one_row, is_endless) for _ in "12"], []
    for _ in range(8 if is_large else 3):  # in a large grid, a few writes keep the last matches
        mode = rng.choice([2, 3, 3, 4] if is_large else [0, 1, 1, 2, 3])
        k = rng.choice([1] if is_large else [0, 1, 2, 99])
        lines.append(" ".join(map(str, [mode, k, *changes[0], *changes[1]])))
        if mode == 0:
            printed += model.matching(changes[0][0])
        elif mode == 4:
            model.cells[k, k] = "b"
        else:
            model.rewrite(changes, -1 if mode == 1 else k, mode == 3)
    filled = [f"{r},{c}{x} " for (r, c), x in sorted(model.cells.items()) if x != "a"]
    return "\n".join(lines), [*printed, "".join(filled)]


@cache
def program_for(edges):
    source = PROGRAM.replace("EDGES", edges)
    source = source.replace("AREA", "grid" if "endless" in edges else "area")
    source = source.replace("MIRRORED", "" if edges == "hexagonal" else "mirrored")
    return gridlang.compile(source, optimize=edges == "wrapping")


@pytest.mark.parametrize(
    "with_masks", [True, pytest.param(False, marks=pytest.mark.slow)], ids=["masks", "prelude"]
)
@pytest.mark.parametrize("edges", EDGES)
def test_matches_and_rewrites(edges, with_masks, monkeypatch):
    if not with_masks:
        monkeypatch.setattr(patterns, "masks_of", lambda grid: None)
        monkeypatch.setattr(patterns, "changes", lambda grid, seen: [])
    rng = random.Random(edges)
    for _ in range(25 if "endless" in edges else 80):
        given, printed = some_run(rng, edges)
        assert program_for(edges).run(given).output.splitlines() == printed, given


def test_draws_follow_the_stream():
    program = gridlang.compile(
        "read n, size\nprint random(0..<n)\nseed n\nxs = list(0..<size)\nshuffle xs\n"
        "print xs\nprint random(0..<n)"
    )
    rng = random.Random(1)
    for seed in range(-3, 100):
        n, size = rng.choice([1, 6, 2**62 + 1, 2**63 - 1]), rng.randint(1, 9)
        words = splitmix(n)
        order = " ".join(map(str, shuffled(list(range(size)), words)))
        wanted = f"{below(splitmix(seed), n)}\n{order}\n{below(words, n)}\n"
        assert program.run(f"{n} {size}", seed=seed).output == wanted
