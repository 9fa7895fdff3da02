"""Rings, tours and the endless spiral."""

from __future__ import annotations

from gridlang.runtime.boxes import Box
from gridlang.runtime.faults import Fault
from gridlang.runtime.lazy import Mapped
from gridlang.runtime.regions import Lanes, Region, border
from gridlang.runtime.values import DOWN, RIGHT, SIDES, Position, quote


def rings(area: Box) -> list[Region]:
    return list(each_ring(area))


def each_ring(area: Box) -> Mapped:
    def ring(k: int) -> Region:
        corner = area.corner() + k * area.grid.width + k
        return border(area.grid, corner, area.height - 2 * k, area.width - 2 * k)

    return Mapped(ring, range((min(area.height, area.width) + 1) // 2))


def inward_lanes(area: Box, heading: Position, clockwise: bool) -> tuple[list[range], Position]:
    """The straight parts of an inward spiral, and the heading of the last that moves."""
    turn = 1 if clockwise else -1
    side, stride = SIDES.index(heading), area.grid.width
    aside = SIDES[(side + turn) % 4]  # the rest of the area lies this way from the first part
    index = area.corner()
    index += (area.height - 1) * stride * (heading[0] + aside[0] < 0)
    index += (area.width - 1) * (heading[1] + aside[1] < 0)
    ahead, behind = (area.height, area.width) if heading[0] else (area.width, area.height)
    lanes, last = [], heading
    index -= heading[0] * stride + heading[1]
    while ahead and behind:
        last = SIDES[side]
        step = last[0] * stride + last[1]
        lanes.append(range(index + step, index + (ahead + 1) * step, step))
        index += ahead * step
        ahead, behind, side = behind - 1, ahead, (side + turn) % 4
    return lanes, last


def spiral(area: Box, winding: str, d: Position | None = None, turning: str = "") -> Region:
    if d is not None and d not in SIDES:
        raise Fault(f"a spiral cannot head {quote(d)}", "it heads up, down, left or right")
    inward = winding == "inward"
    clockwise = turning == "clockwise" if turning else inward
    usual = RIGHT if clockwise == inward else DOWN  # from the top left corner
    if inward:
        return Lanes(area.grid, inward_lanes(area, d or usual, clockwise)[0], "tour", clockwise)
    for heading in (usual, *SIDES):
        lanes, last = inward_lanes(area, heading, not clockwise)
        if d is None or last == (-d[0], -d[1]) or len(area) <= 1:
            return Lanes(area.grid, [lane[::-1] for lane in lanes[::-1]], "tour", clockwise)
    raise Fault(
        f"no outward spiral over {area.height} by {area.width} cells starts toward {quote(d)}",
        "its first step is along the longer side",
    )


def zigzag(area: Box) -> Region:
    starts = [area.corner() + row * area.grid.width for row in range(area.height)]
    lanes = [range(start, start + area.width) for start in starts]
    lanes[1::2] = [lane[::-1] for lane in lanes[1::2]]
    return Lanes(area.grid, lanes, "tour")


TWINS: dict[object, dict[str, object]] = {
    rings: {"items": each_ring},
    spiral: {},
    zigzag: {},
}
