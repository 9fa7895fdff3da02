"""Deep copies of values, and putting containers back as they were."""

from __future__ import annotations

from gridlang.runtime.axes import NUMBERING
from gridlang.runtime.boxes import Box
from gridlang.runtime.grid import Grid
from gridlang.runtime.values import Value, is_container


def deep_copy(value: Value, copies: dict[int, Value] | None = None) -> Value:
    """What `copy` gives. Parts that were shared in the original are shared in the copy."""
    if type(value) is tuple:
        copies = {} if copies is None else copies
        return tuple([deep_copy(item, copies) for item in value])
    if not (isinstance(value, Grid) or is_container(value)):
        return value
    copies = {} if copies is None else copies
    if id(value) not in copies:
        if isinstance(value, Grid):
            copies[id(value)] = value.copy()
        elif isinstance(value, dict):
            copies[id(value)] = {key: deep_copy(item, copies) for key, item in value.items()}
        else:
            copies[id(value)] = type(value)([deep_copy(item, copies) for item in value])
    return copies[id(value)]


def copy_of_box(box: Box) -> Grid:
    """A rectangle as a plain grid of its own, numbered from where its grid is."""
    if box.is_whole() and NUMBERING not in box.grid.layout:
        return box.grid.copy()
    return like_box(box, box.height, box.width, box.values())


def like_box(box: Box, height: int, width: int, cells: list[Value]) -> Grid:
    """A grid of these cells, numbered as a rectangle's grid is, and edged so if it is all of it."""
    old = box.grid
    grid = Grid(height, width, cells, old.layout.get(NUMBERING) or (old.top, old.left))
    grid.spaced = old.spaced
    if box.is_whole() and NUMBERING not in old.layout:
        grid.wraps_rows, grid.wraps_cols = old.wraps_rows, old.wraps_cols
        grid.outside, grid.sample = old.outside, old.sample
    return grid


def keep_contents(value: Value, depth: int) -> list[tuple[Value, Value]]:
    """The containers in the first `depth` levels of `value`, each with its present contents."""
    kept = [(value, value.copy())] if is_container(value) else []
    if depth > 1 and (kept or type(value) is tuple):
        for item in value.values() if isinstance(value, dict) else value:
            kept += keep_contents(item, depth - 1)
    return kept


def put_back(kept: list[tuple[Value, Value]]) -> None:
    """Undo every change since `keep_contents`, in place, so that every alias sees it."""
    for container, contents in kept:
        if isinstance(container, list):
            container[:] = contents
        elif list(container) != list(contents) or container != contents:
            container.clear()
            (container.update if isinstance(container, dict) else container.extend)(contents)
        elif isinstance(container, dict):
            container.update(contents)  # the same keys, so a loop over it may go on
