"""What it means to move the cells of a region in a direction. `shift` and `slide` share this."""

from __future__ import annotations

from gridlang.runtime.faults import Fault
from gridlang.runtime.regions import Region
from gridlang.runtime.values import COMPASS, Direction, Position, quote


def runs_that_way(kind: str, direction: Direction | None) -> None:
    """Refuse a direction in which a region of this kind does not run."""
    if direction is None or isinstance(direction, str):
        return
    if kind in ("ring", "tour"):
        hint = "its cells move `forward` or `backward`, or with `rotate`"
        raise Fault(f"a {kind} runs in no one direction", hint)
    if kind == "row" and direction[0]:
        hint = "to move every row, name `grid`; to exchange two, use `swap`"
        raise Fault("the cells of a row move only left or right", hint)
    if kind == "col" and direction[1]:
        hint = "to move every column, name `grid`; to exchange two, use `swap`"
        raise Fault("the cells of a column move only up or down", hint)


def lines_toward(region: Region, direction: Position) -> list[list[int]]:
    """The region's cells as numbers into it, grouped by line and ordered along the direction."""
    if direction not in COMPASS:
        hint = "use one of the eight directions in `compass`"
        raise Fault(f"these cells cannot move toward {quote(direction)}", hint)
    down, across = direction
    lines: dict[int, dict[int, int]] = {}
    repeated = []
    for number, (row, col) in enumerate(region.positions()):
        line_number, along = row * across - col * down, row * down + col * across
        if lines.setdefault(line_number, {}).setdefault(along, number) != number:
            repeated.append((line_number, along, (row, col)))
    if repeated:
        message = f"the cell {quote(min(repeated)[2])} comes twice in this region"
        raise Fault(message, "name each cell once")
    if region.kind == "line" and len(lines) == len(region) > 1:
        hint = "its cells move `forward` or `backward`"
        raise Fault(f"this line does not run toward {quote(direction)}", hint)
    return [[line[along] for along in sorted(line)] for line in lines.values()]
