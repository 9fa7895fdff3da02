"""Comparing an output with its answer, and finding the first cell at which they differ."""

from __future__ import annotations

import re
from dataclasses import dataclass
from itertools import islice, zip_longest

from gridlang.runtime.io.decoding import decode, tidy
from gridlang.tools.judge.tolerance import STRICT, Tolerance

MODES = ("exact", "lines", "tokens")
WORD = re.compile(r"\S+")
# In the modes that take the bytes as they are, only ASCII's six whitespace characters part words.
RAW_WORD = re.compile(r"\S+", re.ASCII)


@dataclass(frozen=True)
class Side:
    """The lines of one text, and the columns `start` up to `end` that are marked in one of them.

    All count from 0. Where the text has run out, the mark lies just past its end.
    """

    lines: list[str]
    line: int
    start: int = 0
    end: int = 0

    @property
    def cell(self) -> str | None:
        """What is marked; None past the last line."""
        return self.lines[self.line][self.start : self.end] if self.line < len(self.lines) else None


@dataclass(frozen=True)
class Difference:
    """The first place at which an output differs from its answer, in each of the two."""

    expected: Side
    actual: Side


def compare(
    answer: bytes, output: bytes, mode: str = "lines", tolerance: Tolerance = STRICT
) -> Difference | None:
    """The first difference, if there is one. Raises `InputFault` for an answer that is not text.

    Besides the `MODES` there is "raw tokens", which is how problem packages compare.

    >>> compare(b"1 2 \\r\\n\\r\\n", b"1 2\\n") is None
    True
    >>> compare(b"1 25 3", b"1 26 3").actual.cell
    '26'
    """
    if answer == output:
        return None
    if mode == "exact":
        return by_lines(raw_lines(answer), raw_lines(output), tolerance, RAW_WORD)
    if mode == "raw tokens":
        texts = (data.decode("utf-8", "surrogateescape") for data in (answer, output))
        wanted, given = (text.removesuffix("\n").split("\n") if text else [] for text in texts)
        return by_tokens(wanted, given, tolerance, RAW_WORD)
    expected, actual = decode(answer), output.decode("utf-8", "replace")
    if "\t" not in actual:  # an answer that was copied from a table has tabs for its spaces
        expected = expected.replace("\t", " ")
    finder = by_tokens if mode == "tokens" else by_lines
    return finder(plain_lines(expected), plain_lines(actual), tolerance, WORD)


def raw_lines(data: bytes) -> list[str]:
    """The lines with their ends. Different bytes give different lines."""
    return re.findall(r"[^\n]*\n|[^\n]+", data.decode("utf-8", "surrogateescape"))


def plain_lines(text: str) -> list[str]:
    """The lines without the spaces that end them, and without the blank ones that end the text."""
    text = tidy(text).rstrip(" \t\n")
    return [line.rstrip(" \t") for line in text.split("\n")] if text else []


def by_lines(
    expected: list[str], actual: list[str], tolerance: Tolerance, word: re.Pattern[str]
) -> Difference | None:
    for number, (wanted, given) in enumerate(zip_longest(expected, actual)):
        if wanted == given:
            continue
        if wanted is None or given is None:
            columns: tuple[int, int] | None = (0, 0)
        else:
            columns = parting(wanted, given, tolerance, word)
        if columns:
            wanted, given = wanted or "", given or ""
            spaced = " " in wanted or " " in given or len(expected) == 1
            return Difference(
                Side(expected, number, *cell_at(wanted, columns[0], spaced)),
                Side(actual, number, *cell_at(given, columns[1], spaced)),
            )
    return None


def parting(
    wanted: str, given: str, tolerance: Tolerance, word: re.Pattern[str]
) -> tuple[int, int] | None:
    """The column of each line at which they differ by more than is forgiven."""
    left = right = 0
    if tolerance != STRICT:
        piece = re.compile(rf"{word.pattern}|\s+", word.flags)
        for one, other in zip(piece.findall(wanted), piece.findall(given), strict=False):
            if not tolerance.accepts(one, other):
                break
            left, right = left + len(one), right + len(other)
    pairs = enumerate(zip_longest(wanted[left:], given[right:]))
    return next(((left + step, right + step) for step, (a, b) in pairs if a != b), None)


def cell_at(line: str, column: int, spaced: bool) -> tuple[int, int]:
    """The cell at a column: a word if the line's cells are `spaced`, or else one character."""
    if spaced:
        for word in WORD.finditer(line):
            if word.start() <= column < word.end():
                return word.span()
    return column, column + 1


def by_tokens(
    expected: list[str], actual: list[str], tolerance: Tolerance, word: re.Pattern[str]
) -> Difference | None:
    wanted, given = (word.findall(" ".join(lines)) for lines in (expected, actual))
    if wanted == given:
        return None
    for index, (one, other) in enumerate(zip_longest(wanted, given, fillvalue="")):
        if one != other and not tolerance.accepts(one, other):
            return Difference(token_at(expected, index, word), token_at(actual, index, word))
    return None


def token_at(lines: list[str], index: int, word: re.Pattern[str]) -> Side:
    """The word with this index, or the end of the text."""
    found = ((number, match) for number, line in enumerate(lines) for match in word.finditer(line))
    for number, match in islice(found, index, None):
        return Side(lines, number, *match.span())
    return Side(lines, len(lines))
