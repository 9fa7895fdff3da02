"""Splitting an input into the stretches of text that the program's reads took."""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cache, cached_property
from itertools import accumulate, pairwise

from gridlang.tools.judge.shrinking.read_log import STATEMENT, Mark

Span = tuple[int, int]

WORD, CHARACTER, ROW = re.compile(r"\S+"), re.compile(r"."), re.compile(r"\S(?:.*\S)?")
# Commas and semicolons part cells as spaces do, unless they are a word of their own.
CELL = re.compile(r"[^\s,;]+|(?<!\S)[,;]+(?!\S)")
# The phrases whose cells have nothing between them, and those that take a fixed number of words.
PACKED = ("read_chars", "read_digits", "read_raw_chars")
FIXED = (STATEMENT, "read_int", "read_position")
# A line with more words than this is a list, and has no sizes or coordinates in it.
LONGEST_RECORD = 8


@dataclass(frozen=True)
class Read:
    """The stretch of the input that one read took.

    `site` is the place in the program, and is the same each time round a loop.
    """

    text: str
    site: int
    phrase: str
    start: int
    end: int

    @cached_property
    def rows(self) -> list[Span]:
        return spans(ROW, self.text, self.start, self.end)

    @cached_property
    def cells(self) -> list[list[Span]]:
        """Those of each row."""
        pattern = CHARACTER if self.phrase in PACKED else CELL
        return [spans(pattern, self.text, *row) for row in self.rows]

    @cached_property
    def items(self) -> list[Span]:
        return [cell for row in self.cells for cell in row]

    @property
    def is_record(self) -> bool:
        """Whether each of its words has a meaning of its own."""
        if self.phrase in FIXED:
            return True
        return (
            self.phrase not in PACKED and len(self.rows) == 1 and len(self.items) <= LONGEST_RECORD
        )


def spans(pattern: re.Pattern[str], text: str, start: int, end: int) -> list[Span]:
    return [found.span() for found in pattern.finditer(text, start, end)]


def reads_of(text: str, marks: list[Mark]) -> list[Read]:
    starts = [0, *accumulate(len(line) + 1 for line in text.split("\n"))]

    @cache
    def words_of(line: int) -> list[Span]:
        return spans(WORD, text, starts[line - 1], starts[line])

    def offset(mark: Mark) -> int:
        _, _, line, unread = mark
        return words_of(line)[-unread][0] if unread else starts[line]

    reads = []
    for mark, following in pairwise(marks):
        if rows := spans(ROW, text, offset(mark), offset(following)):
            reads.append(Read(text, mark[0], mark[1], rows[0][0], rows[-1][1]))
    return reads + list(unread_rest(text, reads))


def unread_rest(text: str, reads: list[Read]) -> Iterator[Read]:
    """How a program that has failed would likely have gone on: as it did on its last line."""
    last = reads[-1] if reads else Read(text, 0, "", 0, 0)
    line_start = text.rfind("\n", 0, last.end) + 1
    first = next((read for read in reads if read.start >= line_start), None)
    last_line = text[line_start:].partition("\n")[0]
    usual = len(last_line.split())
    for start, end in spans(ROW, text, last.end, len(text)):
        if reads and start < line_start + len(last_line):
            words, width = spans(WORD, text, start, end), len(last.items)
            for at in range(0, len(words), width):
                yield replace(last, start=words[at][0], end=words[at : at + width][-1][1])
        elif first and len(text[start:end].split()) == usual:
            yield replace(first, start=start, end=end)
        else:
            yield Read(text, 0, "", start, end)
