"""Finding an input's structure: the sequences to shorten, and the numbers to lower."""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise

from gridlang.tools.judge.shrinking.read_log import Mark
from gridlang.tools.judge.shrinking.reads import (
    CHARACTER,
    FIXED,
    PACKED,
    Read,
    Span,
    reads_of,
    spans,
)

# Longer numbers, and those with zeros in front, are more likely rows of digits.
INTEGER = re.compile(r"0|-?[1-9][0-9]{0,39}")
# Also within a word of a line, as in `3x4` or `y=7`; but not a part of a fraction.
NUMBER = re.compile(r"(?<![0-9.])(?:(?<![^\s,;=])-)?(?:0|[1-9][0-9]{0,39})(?![0-9.])")

# With more of the same cells inside it than this, a grid's edge is background and no wall.
WALL_SHARE = 0.6

# A place in the program, with an axis of what is read there or the index of one of its words.
Key = tuple[int, str | int]


@dataclass(frozen=True, eq=False)
class Extent:
    """A sequence in the input that can be shortened, such as a grid's rows or its columns.

    It is one or more runs of equally many items, all cut at the same indices. A grid's columns have
    a run for each row.
    """

    key: Key
    runs: list[list[Span]]

    @property
    def size(self) -> int:
        return len(self.runs[0])

    @property
    def start(self) -> int:
        return self.runs[0][0][0]

    @property
    def is_side(self) -> bool:
        """Whether it is the height or the width of a grid."""
        return self.key[1] == "rows" or self.key[1] == "columns" and len(self.runs) > 1


@dataclass(frozen=True, eq=False)
class Number:
    """An integer in a line of fields, which may be a size or a coordinate."""

    read: Read
    index: int
    span: Span
    value: int

    @property
    def key(self) -> Key:
        return self.read.site, self.index


class Shape:
    """The structure of one input, worked out from the log of its reads.

    `ending` is how the logged run on this text ended.
    """

    def __init__(self, text: str, marks: list[Mark], ending: str) -> None:
        self.text = text
        self.marks = marks
        self.ending = ending

    @cached_property
    def reads(self) -> list[Read]:
        return reads_of(self.text, self.marks)

    @cached_property
    def extents(self) -> list[Extent]:
        """In the order of the text, and a loop before what is in it."""
        found = [*loops_in(self.reads), *(e for read in self.reads for e in extents_of(read))]
        return sorted((extent for extent in found if extent.size > 1), key=lambda e: e.start)

    @cached_property
    def numbers(self) -> list[Number]:
        return [
            Number(read, index, found.span(), int(found[0]))
            for read in self.reads
            if read.is_record
            for index, found in enumerate(NUMBER.finditer(self.text, read.start, read.end))
            if read.phrase != "read_word" or found.span() == (read.start, read.end)
        ]

    def walled(self) -> Iterator[tuple[int, str, bool]]:
        """For each grid with a wall around it: its site, the wall's cell, and if that is rare."""
        for read in self.reads:
            if len(read.rows) > 2 and min(map(len, read.cells)) > 2:
                top, *middle, bottom = read.cells
                edge = top + bottom + [row[end] for row in middle for end in (0, -1)]
                wall, *others = {self.text[start:end] for start, end in edge}
                if not others:
                    inside = [self.text[start:end] for row in middle for start, end in row[1:-1]]
                    yield read.site, wall, inside.count(wall) <= len(inside) * WALL_SHARE

    @cached_property
    def cells(self) -> list[list[Span]]:
        """Those of the grids and lists, for each place in the program that reads some."""
        found: dict[int, list[Span]] = {}
        for read in self.reads:
            if not read.is_record:
                found.setdefault(read.site, []).extend(read.items)
        return list(found.values())


def extents_of(read: Read) -> Iterator[Extent]:
    if read.phrase in FIXED:
        return
    if not read.is_record or read.phrase != "read_line" or is_numbers(read):
        yield from block_of(read)  # a short line of words is a sentence, and needs them all
    if read.phrase in PACKED:
        return
    if len(read.rows) > 1:
        yield Extent((read.site, "items"), [read.items])
    elif len(read.items) == 1:
        yield Extent((read.site, "letters"), [spans(CHARACTER, read.text, read.start, read.end)])


def is_numbers(read: Read) -> bool:
    return all(INTEGER.fullmatch(read.text, *item) for item in read.items)


def block_of(read: Read) -> Iterator[Extent]:
    yield Extent((read.site, "rows"), [read.rows])
    if len(set(map(len, read.cells))) == 1:
        yield Extent((read.site, "columns"), read.cells)


def loops_in(reads: list[Read]) -> Iterator[Extent]:
    """A site that comes again starts a loop, which lasts until no site in it comes again."""
    last = {read.site: index for index, read in enumerate(reads)}
    start = 0
    while start < len(reads):
        end = index = start
        while index <= end:
            end, index = max(end, last[reads[index].site]), index + 1
        if end > start:
            yield from records_of(reads, start, end + 1)
        start = end + 1


def records_of(reads: list[Read], start: int, end: int) -> Iterator[Extent]:
    first, last = reads[start], reads[end - 1]
    bounds = [index for index in range(start, end) if reads[index].site == first.site] + [end]

    def records(shift: int) -> list[list[Span]]:
        return [[(reads[a - shift].start, reads[b - shift - 1].end) for a, b in pairwise(bounds)]]

    yield Extent((first.site, "records"), records(0))
    if start and last.site != first.site and len(reads[start - 1].items) == len(last.items):
        # A loop that ends by reading the head of the next record, or a 0 if there is none.
        yield Extent((first.site, "headed records"), records(1))
    if len(bounds) - 1 == end - start and len(first.items) == 1:
        block = Read(first.text, first.site, "", first.start, last.end)
        if 1 < len(block.rows) < end - start:  # a grid that is read a cell at a time
            yield from block_of(block)
    for a, b in pairwise(bounds):
        yield from loops_in(reads[a:b])
