"""The naive model of every verb that takes a region. Each changes a board at one place."""

from boards import plus, require

RECTANGLES = ("rectangle", "row", "col")


def move_along(b, line, steps, filling=None):
    old, size = b.values(line), len(line)
    sources = [number - steps for number in range(size)]
    b.write(line, [old[n % size] if filling is None or 0 <= n < size else filling for n in sources])


def require_direction(place, d):
    require(place.kind not in ("ring", "tour"))
    require(not (place.kind == "row" and d[0]) and not (place.kind == "col" and d[1]))


def lines_of(place, d):
    """The cells that lie behind one another in this direction, each line from its back."""
    require(len(set(place.positions)) == len(place.positions))
    lines = {
        tuple(q for steps in range(-10, 10) if (q := plus(p, d, steps)) in place.positions)
        for p in place.positions
    }
    require(place.kind != "line" or len(lines) < max(2, len(place.positions)))
    return lines


def shift(b, place, d, steps, filling=None):
    require_direction(place, d)
    if place.kind not in RECTANGLES:
        for line in lines_of(place, d):
            move_along(b, line, steps, filling)
        return
    for line in place.rows():
        move_along(b, line, steps * d[1], filling)
    for line in zip(*place.rows(), strict=True):
        move_along(b, line, steps * d[0], filling)


def rotate(b, place, steps, clockwise=None):
    require(place.kind in ("ring", "tour", "cells"))
    move_along(b, place.positions, steps if clockwise in (None, place.clockwise) else -steps)


def mirror(b, place, across=False, down=False):
    require(place.kind in RECTANGLES)
    rows = [row[::-1] if across else row for row in place.rows()]
    b.write(place.positions, b.values(sum(rows[::-1] if down else rows, [])))


def transpose(b, place, across=False, down=False):
    """With a mirror first, this is a quarter turn."""
    mirror(b, place, across, down)
    rows = [b.values(row[c] for row in place.rows()) for c in range(place.width)]
    if place.height == place.width:
        b.write(place.positions, sum(rows, []))
    else:
        require((place.height, place.width) == (b.height, b.width))
        b.become(rows, place.height)


def turn(b, place, quarters):
    if quarters % 2:
        transpose(b, place, down=quarters % 4 == 1, across=quarters % 4 == 3)
    else:
        mirror(b, place, across=quarters % 4 == 2, down=quarters % 4 == 2)


def sort(b, place, key=lambda it, here: it, descending=False):
    order = sorted(place.positions, key=lambda p: key(b.cells[p], p), reverse=descending)
    b.write(place.positions, b.values(order))


def slide(b, place, d, empty=0, blocked=lambda it, here: False, merging=False):
    """One step at a time, front cells first. `d` is a direction, or 1 or -1 along the region."""
    values, cells = b.values(place.positions), place.positions
    if d in (1, -1):
        lines = [list(range(len(cells)))[::d]]
    else:
        require_direction(place, d)
        lines = [[cells.index(p) for p in line] for line in lines_of(place, d)]
    fixed = [blocked(value, p) for value, p in zip(values, cells, strict=True)]
    for line in lines:
        merged = set()
        for start in reversed(range(len(line))):
            for own, ahead in zip(line[start:], line[start + 1 :], strict=False):
                touches = d in (1, -1) or plus(cells[own], d) == cells[ahead]
                if fixed[own] or fixed[ahead] or not touches or values[own] == empty:
                    break
                if values[ahead] != empty:
                    if merging and values[ahead] == values[own] and ahead not in merged:
                        values[ahead], values[own] = 2 * values[own], empty
                        merged.add(ahead)
                    break
                values[ahead], values[own] = values[own], empty
    b.write(cells, values)


def fill(b, place, value):
    b.write(place.positions, [value(b.cells[p], p) for p in place.positions])


def pour(b, place, values, filling=None):
    size = len(place.positions)
    require(filling is not None or len(values) == size)
    b.write(place.positions, (list(values) + [filling] * size)[:size])


def move(b, place, steps, leaving):
    loads = {
        b.cell((r + b.d[0] * steps, c + b.d[1] * steps)): b.cells[r, c] for r, c in place.positions
    }
    b.cells.update({**dict.fromkeys(place.positions, leaving), **loads})


VERBS = {
    "move R toward d": lambda b, r: move(b, r, 1, 0),
    "move R toward d by k leaving -1": lambda b, r: move(b, r, b.k, -1),
    "shift R forward by k": lambda b, r: move_along(b, r.positions, b.k),
    "shift R backward by k filling -1": lambda b, r: move_along(b, r.positions, -b.k, -1),
    "shift R left": lambda b, r: shift(b, r, (0, -1), 1),
    "shift R toward d by k": lambda b, r: shift(b, r, b.d, b.k),
    "shift R toward d by k filling 0": lambda b, r: shift(b, r, b.d, b.k, 0),
    "rotate R": lambda b, r: rotate(b, r, 1),
    "rotate R counterclockwise by k": lambda b, r: rotate(b, r, b.k, clockwise=False),
    "turn R clockwise k times": lambda b, r: turn(b, r, b.k),
    "turn R counterclockwise": lambda b, r: turn(b, r, -1),
    "flip R left-right": lambda b, r: mirror(b, r, across=True),
    "flip R top-bottom": lambda b, r: mirror(b, r, down=True),
    "transpose R": transpose,
    "reverse R": lambda b, r: b.write(r.positions, b.values(r.positions[::-1])),
    "sort R": sort,
    "sort R by (it + here.row) % 3 descending": lambda b, r: sort(
        b, r, lambda it, here: (it + here[0]) % 3, descending=True
    ),
    "slide R down": lambda b, r: slide(b, r, (1, 0)),
    "slide R forward through 2": lambda b, r: slide(b, r, 1, empty=2),
    "slide R backward merging": lambda b, r: slide(b, r, -1, merging=True),
    "slide R toward d merging": lambda b, r: slide(b, r, b.d, merging=True),
    "slide R toward d blocked by it == 3 or here == q merging": lambda b, r: slide(
        b, r, b.d, blocked=lambda it, here: it == 3 or here == b.q, merging=True
    ),
    "fill R with k": lambda b, r: fill(b, r, lambda it, here: b.k),
    "fill R with it * here.row + here.col": lambda b, r: fill(
        b, r, lambda it, here: it * here[0] + here[1]
    ),
    "pour 1..n * n into R filling 0": lambda b, r: pour(b, r, range(1, b.n**2 + 1), 0),
}

TEXT_VERBS = {
    'shift R toward d filling "-"': lambda b, r: shift(b, r, b.d, 1, "-"),
    "slide R toward d": lambda b, r: slide(b, r, b.d, "."),
    'slide R toward d blocked by it == "#"': lambda b, r: slide(
        b, r, b.d, ".", lambda it, here: it == "#"
    ),
    'slide R toward d through "O" blocked by it in "#x"': lambda b, r: slide(
        b, r, b.d, "O", lambda it, here: it in "#x"
    ),
}
