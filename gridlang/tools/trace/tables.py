"""Stores a page's data as JSON tables of known size, whose rows refer to each other by number.

A picture is whole, or a patch on another one, and its cells are numbers in the table of `values`.
viewer/run.js reads them back.
"""

from __future__ import annotations

import json
from collections import defaultdict
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass

from gridlang.runtime.values import Cell
from gridlang.tools.pictures.colours import amount_of
from gridlang.tools.pictures.picture import Picture, Place, label
from gridlang.tools.trace.steps import Difference, Shown

# To tell what changed, a copy of the last picture is kept for this many names.
REMEMBERED_NAMES = 64
# A whole picture is stored once the patches since the last one would fill it this many times.
PATCHED_GRIDS = 5
EXACT_IN_JSON = 2**53
BYTES_IN_PALETTES = 10  # for each value, at the most

encode = json.JSONEncoder(separators=(",", ":"), check_circular=False).encode


def encoded(value: object) -> str:
    """JSON in ASCII that cannot end the script element that it stands in."""
    return encode(value).replace("<", "\\u003c")


def exact(place: Place) -> list[int | str]:
    """A number that JSON would round is given as text, in hexadecimal for any length."""
    return [n if abs(n) < EXACT_IN_JSON else hex(n) for n in place]


def runs_in(numbers: Sequence[int]) -> list[int]:
    """The start and the end of each unbroken run: 3, 4, 5, 9 is 3, 6, 9, 10."""
    runs: list[int] = []
    end = None
    for number in numbers:
        if number != end:
            runs += [number, number]
        runs[-1] = end = number + 1
    return runs


class TooLarge(Exception):
    """Raised instead of encoding data that is sure to exceed the size of a page."""


class Table:
    """Rows of JSON and their size, which counts `overhead` more bytes for each row."""

    def __init__(self, overhead: int = 1) -> None:
        self.overhead = overhead
        self.rows: list[str] = []
        self.size = 0
        self.numbers: dict[object, int] = {}  # of the rows that have a key

    def add(self, row: object, key: object = None) -> int:
        number = len(self.rows)
        self.rows.append(encoded(row))
        self.size += len(self.rows[-1]) + self.overhead
        if key is not None:
            self.numbers[key] = number
        return number

    def cut(self, length: int) -> None:
        self.size -= sum(len(row) + self.overhead for row in self.rows[length:])
        del self.rows[length:]
        self.numbers = {key: number for key, number in self.numbers.items() if number < length}


@dataclass
class Stored:
    """The latest picture under one name, against which the next is compared."""

    picture: Picture  # a copy, which is patched in place
    version: int
    number: int
    patched: int  # how many cells have been patched since the last whole picture


class Album:
    """Stores pictures, in time and room that grow with what changed and not with the grid."""

    def __init__(self, most_bytes: int) -> None:
        self.most_bytes = most_bytes
        self.values = Table(1 + BYTES_IN_PALETTES)
        self.cells: list[Cell] = []  # that the rows of `values` stand for
        self.pictures = Table()  # by version
        self.latest: dict[str, Stored] = {}  # for each name
        self.known: dict[type, dict[Cell, int]] = defaultdict(dict)  # to Python, `True` is 1
        self.contents: dict[int, tuple[int | None, tuple[int, ...]]] = {}  # a base, and new values
        self.named: dict[str, set[int]] = defaultdict(set)  # the pictures shown under each name

    def number(self, grid: Shown, difference: Difference | None = None) -> int:
        number = self.store(grid, difference)
        self.named[grid.name].add(number)
        return number

    def store(self, grid: Shown, difference: Difference | None) -> int:
        if grid.version in self.pictures.numbers:
            return self.pictures.numbers[grid.version]
        last = self.latest.pop(grid.name, None)
        stored = (last and self.patched(last, grid, difference)) or self.whole(grid)
        self.latest[grid.name] = stored
        if len(self.latest) > REMEMBERED_NAMES:
            del self.latest[next(iter(self.latest))]
        return stored.number

    def number_before(self, grid: Shown, difference: Difference) -> int | None:
        """The picture that a step started from. The one that it left is stored already."""
        version, known = difference.version, self.pictures.numbers
        if version is None or version in known:
            return known.get(version)
        if difference.earlier is not None:
            return self.whole(Shown(grid.name, difference.earlier, version)).number
        return self.patch(known[grid.version], difference.changed, difference.old, version)

    def patched(self, last: Stored, grid: Shown, difference: Difference | None) -> Stored | None:
        """None if a whole picture would be smaller, or quicker to read than all its patches."""
        old, new = last.picture, grid.picture
        if old.frame != new.frame or not is_same_type(old, new):
            return None
        follows = difference is not None and difference.version == last.version
        changed = difference.changed if difference and follows else new.changes_since(old)
        patched = last.patched + len(changed) + 1
        if 3 * len(changed) >= len(new.cells) or patched > PATCHED_GRIDS * len(new.cells):
            return None
        kept, cells = old.cells, new.cells
        for index in changed:
            kept[index] = cells[index]
        number = self.patch(last.number, changed, [cells[i] for i in changed], grid.version)
        return Stored(old, grid.version, number, patched)

    def patch(self, base: int, indices: Sequence[int], cells: Sequence[Cell], version: int) -> int:
        """`indices` rise. If they have no gap, only the first is stored."""
        is_run = indices and indices[-1] - indices[0] == len(indices) - 1
        at = indices[:1] if is_run else indices
        values = self.value_numbers(cells)
        self.contents[len(self.pictures.rows)] = base, tuple(set(values))
        return self.pictures.add({"base": base, "at": at, "cells": values}, version)

    def whole(self, grid: Shown) -> Stored:
        picture = grid.picture
        if 2 * len(picture.cells) + 16 * len(set(picture.cells)) > self.most_bytes:  # at the least
            raise TooLarge
        values = self.value_numbers(picture.cells)
        around = self.value_numbers([] if picture.background is None else [picture.background])
        self.contents[len(self.pictures.rows)] = None, tuple({*values, *around})
        row: dict[str, object] = {
            "origin": exact(tuple(axis.start for axis in picture.axes)),
            "sizes": list(map(len, picture.axes)),
            "cells": values,
            "isHexagonal": picture.is_hexagonal,
        }
        if around:
            [row["background"]] = around
        return Stored(picture.copy(), grid.version, self.pictures.add(row, grid.version), 0)

    def value_numbers(self, cells: Sequence[Cell]) -> list[int]:
        known = self.known[type(cells[0])] if cells else {}
        with suppress(KeyError):
            return list(map(known.__getitem__, cells))
        for cell in dict.fromkeys(cells):
            if cell not in known:
                self.cells[len(self.values.rows) :] = [cell]
                known[cell] = self.values.add([label(cell), amount_of(cell)])
        return list(map(known.__getitem__, cells))

    def values_held(self, name: str) -> set[int]:
        """The numbers of all the values in the pictures that were shown under a name."""
        held: set[int] = set()
        waiting, seen = list(self.named[name]), set(self.named[name])
        for number in waiting:
            base, values = self.contents[number]
            held.update(values)
            if base is not None and base not in seen:
                seen.add(base)
                waiting.append(base)
        return held

    def forget(self) -> None:
        """What was stored last may be half made, or cut from the tables."""
        self.latest.clear()
        del self.cells[len(self.values.rows) :]
        for name, numbers in self.named.items():
            self.named[name] = {n for n in numbers if n < len(self.pictures.rows)}
        for kind, known in self.known.items():
            self.known[kind] = {cell: n for cell, n in known.items() if n < len(self.values.rows)}


def is_same_type(one: Picture, other: Picture) -> bool:
    """Two grids may share a name."""
    return list(map(type, one.cells[:1])) == list(map(type, other.cells[:1]))
