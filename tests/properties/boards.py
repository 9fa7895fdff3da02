"""Random boards, and running a few lines of gridlang on them.

A board is the naive model of a grid: a dict from positions to values. Nothing in the models shares
code or method with the interpreter; they walk cell by cell, as the manual describes.
"""

import random
from dataclasses import dataclass, replace

import gridlang

SIDES = [(-1, 0), (0, 1), (1, 0), (0, -1)]
COMPASS = [(-1, 0), (-1, 1), (0, 1), (1, 1), (1, 0), (1, -1), (0, -1), (-1, -1)]
EDGES = ["", "wrapping", "wrapping left-right", "wrapping top-bottom"]
AWKWARD_SHAPES = [(1, 1), (1, 5), (4, 1), (0, 0), (0, 3), (2, 0), (2, 2), (3, 3), (4, 4), (4, 6)]
CHARACTERS = ".O#x"


class Refused(Exception):
    """The model's way of saying that the language must report an error."""


def require(condition):
    if not condition:
        raise Refused


def plus(p, d, times=1):
    return p[0] + d[0] * times, p[1] + d[1] * times


@dataclass
class Board:
    """A grid, with the variables `p q d k i n` that the lines under test may use."""

    height: int
    width: int
    first: int
    edges: str
    cells: dict
    p: tuple  # p and q are positions, now and then outside
    q: tuple
    d: tuple  # one of the eight directions
    k: int  # any count, negative or huge
    i: int  # the number of a row or column, now and then outside
    n: int  # a small count

    def positions(self):
        rows, cols = range(self.height), range(self.width)
        return [(r + self.first, c + self.first) for r in rows for c in cols]

    def rows(self):
        rows, cols = (range(self.first, self.first + n) for n in (self.height, self.width))
        return [[self.cells[r, c] for c in cols] for r in rows]

    def values(self, positions):
        return [self.cells[p] for p in positions]

    def copy(self):
        return replace(self, cells=dict(self.cells))

    def become(self, rows, width):
        self.height, self.width = len(rows), width
        self.cells = dict(zip(self.positions(), sum(rows, []), strict=True))

    def locate(self, p):
        """The cell that a position names, or None."""
        row, col = p
        if self.cells and self.edges in ("wrapping", "wrapping top-bottom"):
            row = (row - self.first) % self.height + self.first
        if self.cells and self.edges in ("wrapping", "wrapping left-right"):
            col = (col - self.first) % self.width + self.first
        return (row, col) if (row, col) in self.cells else None

    def cell(self, p):
        require(self.locate(p))
        return self.locate(p)

    def near(self, p, directions):
        return [q for d in directions if (q := self.locate(plus(p, d)))]

    def write(self, positions, values):
        written = {}
        for p, value in zip(positions, values, strict=True):
            require(written.setdefault(p, value) == value)
        self.cells.update(written)

    def input(self):
        numbers = [self.height, self.width, self.first, EDGES.index(self.edges)]
        numbers += [*self.p, *self.q, *self.d, self.k, self.i, self.n]
        return " ".join(map(str, numbers + self.values(self.positions())))


def random_board(rng, height, width, alphabet):
    first = rng.choice([0, 0, 1, -2])

    def number(size):
        inside = size and rng.random() < 0.95
        return first + (rng.randrange(size) if inside else rng.choice([-1, size]))

    p, q = [(number(height), number(width)) for _ in "pq"]
    d = rng.choice(SIDES + COMPASS)
    k = rng.choice([rng.randint(-7, 7), rng.randint(0, 3), rng.randint(-(10**19), 10**19)])
    i, n = number(min(height, width)), rng.choice([0, 1, 1, 2, 2, 3])
    board = Board(height, width, first, rng.choice(["", *EDGES]), {}, p, q, d, k, i, n)
    board.cells = {p: rng.choice(alphabet) for p in board.positions()}
    return board


def boards(seed, count=40, text=False, largest=7):
    """Boards of every awkward shape, then of random ones. Half have few different values."""
    rng = random.Random(seed)
    for number in range(count):
        shape = rng.randint(1, largest), rng.randint(1, largest)
        shape = AWKWARD_SHAPES[number] if number < len(AWKWARD_SHAPES) else shape
        integers = rng.choice([[0, 0, 1, 2, 2, 3, 4], range(100)])
        yield random_board(rng, *shape, CHARACTERS if text else integers)


def compiled(lines, text=False, optimize=True):
    """A program that reads a board and then runs these lines."""
    blank, cell = ('"."', "read word") if text else ("0", "read int")
    makers = [
        f"if edges == {number}: new grid h by w filled {blank} numbered from origin {edges}"
        for number, edges in enumerate(EDGES)
    ]
    return gridlang.compile(
        "\n".join(
            [
                "read h, w, origin, edges",
                "p, q, d = read position, read position, read position",
                "read k, i, n",
                *makers,
                f"for each in cells: grid[each] = {cell}",
                lines,
                "print height, width\n",
            ]
        ),
        optimize=optimize,
    )


def outcome(program, board):
    """What a run prints and the grid that it leaves, or Refused."""
    try:
        result = program.run(board.input())
    except gridlang.GridlangError:
        return Refused
    return result.output.splitlines(), result.grid


def expected(model, board):
    """The same from a model, which changes the board and may return rows of values to print."""
    board = board.copy()
    try:
        printed = [*(model(board) or []), (board.height, board.width)]
    except Refused:
        return Refused
    return [" ".join(map(str, values)) for values in printed], board.rows()


def compare(lines, model, text=False, **options):
    program, answers = compiled(lines, text), 0
    for board in boards(lines, text=text, **options):
        wanted = expected(model, board)
        assert outcome(program, board) == wanted, f"{lines}\n{board}"
        answers += wanted is not Refused
    assert answers, "every board was refused, so little was compared"
