"""The operators and geometry of regions, changed copies and grids as keys, against plain models."""

import pytest
from boards import SIDES, compare, plus, require

REGIONS = "r, s = cells where it % 2, (cells where it % 3)[::-1]\n"


def first_region(board):
    return [p for p in board.positions() if board.cells[p] % 2]


def second_region(board):
    return [p for p in board.positions() if board.cells[p] % 3][::-1]


def flat(items):
    return [part for item in items for part in item]


def span(positions):
    rows, cols = zip(*positions, strict=True)
    return min(rows), min(cols), max(rows), max(cols)


def shape(board, positions):
    if not positions:
        return []
    top, left, bottom, right = span(positions)
    rows, cols = range(top, bottom + 1), range(left, right + 1)
    return [[board.cells[r, c] if (r, c) in positions else 0 for c in cols] for r in rows]


def turned(rows, times=1):
    for _ in range(times % 4):
        rows = [[row[c] for row in reversed(rows)] for c in range(len(rows[0]))]
    return rows


def flipped(rows):
    return [row[::-1] for row in rows]


def symmetries(rows):
    images = [turned(side, k) for side in (rows, flipped(rows)) for k in range(4)]
    return [image for number, image in enumerate(images) if image not in images[:number]]


def shown(rows):
    return [len(rows), *flat(rows)]


def algebra(board):
    r, s = first_region(board), second_region(board)
    odd_rows = [
        [(row, col) for row, col in board.positions() if row == board.first + number]
        for number, line in enumerate(board.rows())
        if sum(line) % 2
    ]
    regions = [[p for p in s if p in r], s + [p for p in r if p not in s], flat(odd_rows)]
    return [flat(region) for region in regions]


def moved(board):
    return [flat(board.cell(plus(p, board.d)) for p in first_region(board)[: board.n])]


def geometry(board):
    require(r := first_region(board))
    top, left, bottom, right = span(r)
    corners = top, left, top, right, bottom, left, bottom, right
    lines = [(bottom - top + 1, right - left + 1, *corners)]
    if (bottom - top) % 2 == (right - left) % 2 == 0:
        lines.append(((top + bottom) // 2, (left + right) // 2))
    return lines


def boxes(board):
    require(board.n)
    found = [[plus(p, (r, c)) for r in range(board.n) for c in range(2)] for p in board.positions()]
    inside = [box for box in found if all(p in board.cells for p in box)]
    require(board.p in [box[0] for box in inside])
    chosen = next(box for box in inside if box[0] == board.p)
    return [[sum(board.values(box)) for box in inside], board.values(chosen)]


def copies(board):
    require(board.cells)
    rows, n = board.rows(), board.n
    made = [
        turned(rows, board.k % 100),
        flipped(rows),
        rows[::-1],
        flipped(turned(rows)),
        [[cell for cell in row for _ in range(2)] for row in rows for _ in range(n)],
        shape(board, first_region(board)),
        [a + b for a, b in zip(rows + rows[::-1], flipped(rows) + rows, strict=True)],
        [rows[0] + [7] * board.width] + [row + row for row in rows],
        *symmetries(rows),
    ]
    return list(map(shown, made))


def sections(board):
    def runs(lines):
        marks = "".join("x" if any(line) else " " for line in lines)
        return [len(run) for run in marks.split()]

    for p in board.cells:
        board.cells[p] = int(board.cells[p] % 4 == 1)
    kept = [row for row in board.rows() if any(row)]
    heights, widths = runs(board.rows()), runs(zip(*kept, strict=True))
    return [[10 * tall + wide for tall in heights for wide in widths], [sum(flat(kept))]]


def pasting(is_clipped):
    def model(board):
        r = second_region(board)[:3]
        corner = span(r)[:2] if r else (0, 0)
        pairs = [(plus(plus(p, corner, -1), board.p), board.cells[p]) for p in r]
        pairs = [(p, cell) for p, cell in pairs if board.locate(p) or not is_clipped]
        board.write([board.cell(p) for p, _ in pairs], [cell for _, cell in pairs])

    return model


def clipped_rectangle(board):
    pairs = [(plus(p, board.d), cell) for p, cell in board.cells.items()]
    pairs = [(board.locate(p), cell) for p, cell in pairs if board.locate(p)]
    board.write([p for p, _ in pairs], [cell for _, cell in pairs])


def keys(board):
    counts = {}
    for p in board.positions():
        if plus(p, (1, 1)) in board.cells:
            square = [plus(p, d) for d in [(0, 0), (0, 1), (1, 0), (1, 1)]]
            key = tuple(cell % 2 for cell in board.values(square))
            counts[key] = counts.get(key, 0) + 1
    return [(*key, count) for key, count in counts.items()]


def search(board):
    """Breadth first over the boards that moving the cell p about gives, two steps deep."""
    waiting = [(board.cells, board.cell(board.p))]
    steps, lines = [0], []
    for (cells, p), taken in zip(waiting, steps, strict=False):
        lines.append((taken, *cells.values()))
        for q in board.near(p, SIDES) if taken < 2 else []:
            if (state := (cells | {p: cells[q], q: cells[p]}, q)) not in waiting:
                waiting.append(state)
                steps.append(taken + 1)
    return lines


MODELS = {
    algebra: "for t in [s & r, s | r, union(rows where sum(it) % 2)]:\n"
    "    print [x for e in t for x in e]",
    moved: "print [x for e in r[:n] + d for x in e]",
    geometry: "print r.height, r.width, r.top_left, r.top_right, r.bottom_left, r.bottom_right\n"
    "if r.height % 2 and r.width % 2: print r.center",
    boxes: "print [sum(b) for b in boxes sized (n, 2)]\nprint values(box p sized (n, 2))",
    copies: "assert count(grid)\n"
    "made = [turned(grid, k % 100), flipped(grid), flipped(grid, up), transposed(grid)]\n"
    "made += [scaled(grid, (n, 2)), shape(r), tiled([grid, made[1], made[2], grid], 2)]\n"
    "made.append(tiled([[copy(row origin)], [grid, grid]], filling=7))\n"
    "for g in made + symmetries(grid): print [g.height] + values(g)",
    sections: "fill grid with int(it % 4 == 1)\nparts = sections(grid, 0)\n"
    "print [10 * b.height + b.width for b in parts]\nprint sum(sum(b) for b in parts)",
    pasting(False): "paste s[:3] at p",
    pasting(True): "paste s[:3] at p clipped",
    clipped_rectangle: "paste grid at (origin, origin) + d clipped",
    keys: "trial:\n    fill grid with it % 2\n    counts = tally(copy(b) for b in boxes sized 2)\n"
    "for g, total in counts.items(): print values(g), total",
    search: "search from grid, (p of grid)[0] as board, at counting steps:\n"
    "    print steps, values(board)\n"
    "    if steps == 2: continue\n"
    "    for to in neighbors at of board:\n"
    "        after = copy(board)\n"
    "        after[at], after[to] = board[to], board[at]\n"
    "        go after, to",
}


@pytest.mark.parametrize("model", MODELS, ids=lambda model: model.__name__)
def test_against_a_model(model):
    compare(REGIONS + MODELS[model], model, largest=5)
