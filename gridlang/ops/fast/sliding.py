"""Sliding cells as far as they go."""

from __future__ import annotations

from itertools import compress

from gridlang.ops.fast.directions import lines_toward, runs_that_way
from gridlang.runtime.boxes import Box
from gridlang.runtime.fast.packing import codes_in, encoded
from gridlang.runtime.formula import Formula
from gridlang.runtime.grid import empty_cell
from gridlang.runtime.regions import Region
from gridlang.runtime.values import SIDES, Cell, Direction

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    Pack = Callable[[list[Cell], Cell], list[Cell]]

# How many packed stretches of characters a grid remembers; boards repeat far fewer.
REMEMBERED_STRETCHES = 20_000


def slide(
    region: Region,
    direction: Direction,
    empty: Cell | None = None,
    condition: Formula | None = None,
) -> None:
    slide_with(packed, region, direction, empty, condition)


def slide_merging(
    region: Region,
    direction: Direction,
    empty: int | None = None,
    condition: Formula | None = None,
) -> None:
    slide_with(merged, region, direction, empty, condition)


def packed(line: list[Cell], empty: Cell) -> list[Cell]:
    """The line with its cells moved to its start."""
    kept = [cell for cell in line if cell != empty] if empty != 0 else list(filter(None, line))
    return kept + [empty] * (len(line) - len(kept))


def merged(line: list[Cell], empty: Cell) -> list[Cell]:
    kept: list[Cell] = []
    single = None
    for cell in line:
        if cell != empty:
            if cell == single:
                kept[-1] += cell
                single = None
            else:
                kept.append(cell)
                single = cell
    return kept + [empty] * (len(line) - len(kept))


def slide_with(
    pack: Pack, region: Region, direction: Direction, empty: Cell, blocked: Formula | None
) -> None:
    runs_that_way(region.kind, direction)
    if not len(region):
        return
    if empty is None:
        empty = empty_cell(region.grid, "through V")
    if isinstance(region, Box) and direction in SIDES:
        upright, to_end = direction[0] != 0, direction in ((1, 0), (0, 1))
        if isinstance(empty, str) and slide_characters(region, upright, to_end, empty, blocked):
            return
        if blocked is None:
            lines = region.cols() if upright else region.rows()
            if to_end:
                lines = [pack(line[::-1], empty)[::-1] for line in lines]
            else:
                lines = [pack(line, empty) for line in lines]
            (region.write_cols if upright else region.write_rows)(lines)
            return
    values = region.values()
    if isinstance(direction, str) and blocked is None:
        order = -1 if direction == "forward" else 1
        region.write(pack(values[::order], empty)[::order])
        return
    stays = blocked.over(region) if blocked else [False] * len(values)
    for line in stretches(region, direction):
        start = 0
        for end in [place for place, number in enumerate(line) if stays[number]] + [len(line)]:
            numbers = line[start:end]
            for number, cell in zip(numbers, pack([values[n] for n in numbers], empty)):
                values[number] = cell
            start = end + 1
    region.write(values)


def stretches(region: Region, direction: Direction) -> list[list[int]]:
    """The region's unbroken lines as numbers into it, each from the end that cells slide to."""
    numbers = list(range(len(region)))
    if isinstance(direction, str):
        return [numbers[::-1] if direction == "forward" else numbers]
    if isinstance(region, Box) and direction in SIDES:
        width, order = region.width, -direction[0] - direction[1]
        if direction[0]:
            return [numbers[col::width][::order] for col in range(width)]
        return [numbers[row * width : (row + 1) * width][::order] for row in range(region.height)]
    positions = region.positions()
    found: list[list[int]] = []
    for line in lines_toward(region, direction):
        expected = None
        for number in reversed(line):
            row, col = positions[number]
            if (row, col) != expected:
                found.append([])
            found[-1].append(number)
            expected = (row - direction[0], col - direction[1])
    return found


class PackedTexts(dict):  # type: ignore[type-arg]
    """Each stretch of characters with its packed form, worked out when first asked for."""

    def __init__(self, empty: str, to_end: bool) -> None:
        self.empty = empty
        self.pad = str.rjust if to_end else str.ljust

    def __missing__(self, stretch: str) -> str:
        result = self.pad(stretch.replace(self.empty, ""), len(stretch), self.empty)
        if len(self) < REMEMBERED_STRETCHES and len(stretch) < 100:
            self[stretch] = result
        return result


def slide_characters(
    box: Box, upright: bool, to_end: bool, empty: str, blocked: Formula | None
) -> bool:
    """Slide single characters with at most one kind of block as text, which is many times quicker.

    False means that this is no such case, and that nothing was done.
    """
    found = as_text(box) if len(empty) == 1 and (not blocked or blocked.by_value()) else None
    if found is None:
        return False
    (text, kinds), width = found, box.width
    kinds.sort(key=text.index)  # the order in which a fault in the condition would meet them
    walls = list(compress(kinds, blocked.each(kinds))) if blocked else []
    if len(walls) > 1:
        return False
    wall = walls[0] if walls else "\n"
    if upright:
        lines = [text[col::width] for col in range(width)]
    else:
        lines = [text[start : start + width] for start in range(0, len(text), width)]
    known = box.grid.world.scratch.setdefault((empty, to_end), PackedTexts(empty, to_end))
    text = wall.join(map(known.__getitem__, wall.join(lines).split(wall)))
    stride = len(lines[0]) + 1
    if upright:
        rows = [text[row::stride] for row in range(box.height)]
    else:
        rows = [text[start : start + width] for start in range(0, len(text), stride)]
    text = "".join(rows)
    values = list(text)
    box.grid.world.scratch["slid"] = (values[:], text, kinds)
    box.take(values)
    return True


def as_text(box: Box) -> tuple[str, list[str]] | None:
    """The cells as one text, and its different characters; None unless each cell is one of them."""
    values = box.grid.cells if box.is_whole() else box.values()
    if type(values[0]) is not str:
        return None
    last = box.grid.world.scratch.get("slid")
    if last is not None and last[0] == values:  # comparing is quicker than joining
        return last[1], last[2]
    codes = encoded(values)
    if codes is None or b"\n" in codes:
        return None
    return codes.decode("latin-1"), list(codes_in(codes).decode("latin-1"))


TWINS: dict[object, dict[str, object]] = {
    slide: {},
    slide_merging: {},
}
