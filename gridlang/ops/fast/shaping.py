"""Changing the size of a grid. The top left cell keeps its number, whatever is added or dropped."""

from __future__ import annotations

from gridlang.runtime.boxes import as_box, flattened
from gridlang.runtime.faults import Fault
from gridlang.runtime.grid import Grid, check_size, empty_cell
from gridlang.runtime.regions import Region
from gridlang.runtime.values import Cell, Direction, quote


def pad(grid: Grid, k: int = 1, value: Cell | None = None) -> None:
    if k < 0:
        raise Fault(f"cannot pad by {quote(k)}", "`crop` and `delete` make a grid smaller")
    height, width = grid.height + 2 * k, grid.width + 2 * k
    check_size(height, width)
    side = [empty_cell(grid, "with V") if value is None else value] * k
    middle = flattened([side + row + side for row in grid.rows()])
    grid.reshape(height, width, side * width + middle + side * width)


def insert(grid: Grid, lane: str, i: int, value: Cell | None = None) -> None:
    is_row = lane == "row"
    first, size = (grid.top, grid.height) if is_row else (grid.left, grid.width)
    if not first <= i <= first + size:
        message = (
            f"cannot insert {lane} {quote(i)}: a new one can be {lane} {first} to {first + size}"
        )
        raise Fault(message, "", grid)
    height, width = grid.height + is_row, grid.width + (not is_row)
    check_size(height, width)
    cell, rows = empty_cell(grid, "filled V") if value is None else value, grid.rows()
    if is_row:
        rows.insert(i - first, [cell] * width)
    else:
        for row in rows:
            row.insert(i - first, cell)
    grid.reshape(height, width, flattened(rows))


def is_whole_lines(kind: str, direction: Direction | None = None) -> None:
    if kind not in ("row", "col", "rectangle"):
        hint = "empty other cells with `fill R with V`, and close the gaps with `slide`"
        raise Fault("only whole rows and columns can be deleted", hint)


def delete(lines: list[Region]) -> None:
    dropped: dict[int, tuple[Grid, set[int], set[int]]] = {}
    for line in lines:
        is_whole_lines(line.kind)
        box, grid = as_box(line), line.grid
        _, rows, cols = dropped.setdefault(grid.born, (grid, set(), set()))
        if box.width == grid.width and box.kind != "col":
            rows.update(range(box.top - grid.top, box.top - grid.top + box.height))
        elif box.height == grid.height and box.kind != "row":
            cols.update(range(box.left - grid.left, box.left - grid.left + box.width))
        else:
            is_whole_lines("part")
    for grid, rows, cols in dropped.values():
        kept = [row for number, row in enumerate(grid.rows()) if number not in rows]
        if cols:
            kept = [[cell for number, cell in enumerate(row) if number not in cols] for row in kept]
        grid.reshape(len(kept), grid.width - len(cols), flattened(kept))


TWINS: dict[object, dict[str, object]] = {
    pad: {},
    insert: {},
    delete: {},
}
