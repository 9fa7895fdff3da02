"""Every verb on every region, against the naive models."""

import pytest
from boards import SIDES, Refused, boards, compare, compiled, expected, outcome, plus, require
from region_models import (
    REGIONS,
    VARIATIONS,
    Place,
    box,
    cols,
    is_plural,
    pick,
    rows,
    spiral,
    whole,
)
from support import sampled
from verb_models import RECTANGLES, TEXT_VERBS, VERBS, pour

from gridlang import GridlangError

SHARES = 6  # a quick run tries each verb on one share of the regions, which differs by verb
ALL_VERBS = {**VERBS, **TEXT_VERBS}
ALL_REGIONS = {**REGIONS, **VARIATIONS}
READABLE = [region for region in ALL_REGIONS if region != "p"]  # `sum(p)` adds a row to a column


def applied(verb, region):
    def model(board):
        shape = board.height, board.width
        for place in REGIONS[region](board):
            require(shape == (board.height, board.width))
            ALL_VERBS[verb](board, place)

    return model


def has_places(region, board):
    try:
        return bool(REGIONS[region](board))
    except Refused:
        return False


@pytest.mark.parametrize("share", sampled(range(SHARES), SHARES))
@pytest.mark.parametrize("verb", ALL_VERBS)
def test_verb(verb, share):
    answers, text = 0, verb in TEXT_VERBS
    first = (list(ALL_VERBS).index(verb) + share) % SHARES
    regions = list(REGIONS)[first::SHARES]
    for region in dict.fromkeys(["grid", *regions]):  # with one on which every verb makes sense
        line = verb.replace("R", f"({region})")
        try:
            program = compiled(line, text, optimize=share % 2 == 0)  # a run may start on a draft
        except GridlangError:  # refused before it runs, so it must make sense on no board
            program = None
        for board in boards(line, count=24, text=text, largest=6):
            wanted = expected(applied(verb, region), board)
            if program:
                assert outcome(program, board) == wanted, f"{line}\n{board}"
            elif has_places(region, board):
                assert wanted is Refused, f"{line}\n{board}"
            answers += wanted is not Refused
    assert answers


@pytest.mark.parametrize("region", READABLE)
def test_positions_and_values(region):
    def model(board):
        for place in ALL_REGIONS[region](board):
            values = board.values(place.positions)
            yield [f"{row},{col}" for row, col in place.positions] + values
            yield len(values), sum(values), max(values, default=-1), values.count(2)
            yield [board.locate(board.q) in place.positions]

    lines = [
        f"for part in {region if is_plural(region) else f'[{region}]'}:",
        '    print [f"{at.row},{at.col}" for at in part], values(part)',
        "    print count(part), sum(part), max(part, default=-1), count(part, 2)",
        "    print q in part",
    ]
    compare("\n".join(lines), model)


@pytest.mark.parametrize("region", [region for region in READABLE if not is_plural(region)])
def test_a_region_used_on_the_spot(region):
    """Without a variable in between, the engine may never build the region."""

    def model(board):
        [place] = ALL_REGIONS[region](board)
        values = board.values(place.positions)
        yield len(values), sum(values), values.count(2), sum(value > 1 for value in values)
        yield from ((*p, board.cells[p]) for p in place.positions if board.cells[p] != 2)
        pour(board, place, [value + 1 for value in values])

    lines = """\
print count(R), sum(R), count(R, 2), count(R where it > 1)
for at in R where it != 2: print at, grid[at]
pour [value + 1 for value in values(R)] into R"""
    compare(lines.replace("R", f"({region})"), model)


def swap(board, one, other):
    require(len(one.positions) == len(other.positions))
    if "rectangle" in (one.kind, other.kind) and {one.kind, other.kind} <= set(RECTANGLES):
        require(one.height == other.height or not one.positions)
    require(one.positions == other.positions or not set(one.positions) & set(other.positions))
    board.write(one.positions + other.positions, board.values(other.positions + one.positions))


SWAPS = {
    "p with q": lambda b: [Place("cells", [b.cell(p)]) for p in (b.p, b.q)],
    "row i with row origin": lambda b: REGIONS["row i"](b) + pick(rows(whole(b)), 0),
    "col i with col origin": lambda b: REGIONS["col i"](b) + pick(cols(whole(b)), 0),
    "box p to q with col origin": lambda b: [box(b), *pick(cols(whole(b)), 0)],
    "diagonal with antidiagonal": lambda b: REGIONS["diagonal"](b) + VARIATIONS["antidiagonal"](b),
}


@pytest.mark.parametrize("regions", SWAPS)
def test_swap(regions):
    compare(f"swap {regions}", lambda board: swap(board, *SWAPS[regions](board)), count=80)


@pytest.mark.parametrize(("turning", "turn"), [("clockwise", 1), ("counterclockwise", -1)])
def test_an_outward_spiral_is_an_inward_one_walked_backwards(turning, turn):
    program = compiled(f"for at in spiral outward heading d turning {turning}: print at")
    for board in boards(turning, count=200):
        if len(board.cells) < 2:
            continue
        tours = [spiral(whole(board), heading, -turn).positions[::-1] for heading in SIDES]
        allowed = [[f"{r} {c}" for r, c in t] for t in tours if t[1] == plus(t[0], board.d)]
        found = outcome(program, board)
        assert not allowed if found is Refused else found[0][:-1] in allowed, board
