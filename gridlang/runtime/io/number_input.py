"""Reading a grid of integers. Each way gives the height, the width and the cells."""

from __future__ import annotations

from gridlang.runtime.faults import InputFault
from gridlang.runtime.io.grid_input import GridInput
from gridlang.runtime.io.integers import (
    fields_of,
    has_separator,
    has_thousands,
    may_be_one_number,
    parse_integer,
    unquoted,
)
from gridlang.runtime.io.reader import THOUSANDS_HINT, Reader
from gridlang.runtime.values import quote

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Sequence

    from gridlang.runtime.io.grid_input import Cut

# In a large grid, looking small numbers up is twice as quick as parsing them, and shares them.
LARGE_GRID = 20_000
SMALL_NUMBERS = range(-9, 1001)


def integer_cells(reader: Reader, h: int | None, w: int | None) -> tuple[int, int, list[int]]:
    lines = GridInput(reader, "integers", h, w)
    lines.take_filled_lines()
    cut = cutter(lines)
    cells: list[int] = []
    convert: Callable[[str], int] = int
    if len(lines.rows) * (w or 0) >= LARGE_GRID:
        convert = {str(number): number for number in SMALL_NUMBERS}.__getitem__
    for row in lines.split(cut, "value"):
        size = len(cells)
        try:
            cells += map(convert, row) if reader.plain else carefully(lines, cut, row)
        except (KeyError, ValueError):
            cells[size:] = carefully(lines, cut, row)
            convert = int
    refuse_unspaced_digits(lines)
    return lines.result(cells)


def cutter(lines: GridInput) -> Cut:
    """What cuts these rows: spaces, or commas or semicolons if their meaning is certain."""
    rows = lines.rows
    if not lines.reader.separated or not any(has_separator(text) for _, text in rows[-2:]):
        return str.split
    while not lines.sized and len(rows) > 1 and fields_of(rows[-1][1]) == [""]:
        rows.pop()  # a spreadsheet's empty rows
    for number, text in rows:
        words = [word.strip(",") for word in text.replace(";", " ").replace('"', " ").split()]
        has_groups = "," in text and any(map(may_be_one_number, words))
        if has_thousands(text) or has_groups and (lines.width == 1 or len(words) > 1):
            message = "a number in this row seems to have a comma between its thousands"
            raise lines.fault(number, message, THOUSANDS_HINT)
    if not lines.sized and all(may_be_one_number(text.strip()) for _, text in rows):
        message = "these commas may be between cells, or between the thousands of one number"
        hint = "give the grid's size, or write the numbers without commas"
        raise lines.fault(rows[0][0], message, hint)
    return fields_of


def carefully(lines: GridInput, cut: Cut, words: Sequence[str]) -> list[int]:
    """The row's integers, by the rules that `int` alone does not know."""
    parsed = list(map(parse_integer, map(unquoted, words)))
    if None in parsed:
        raise lines.title(cut) or not_an_integer(lines, words, parsed.index(None))
    return [value for value in parsed if value is not None]


def not_an_integer(lines: GridInput, words: Sequence[str], place: int) -> InputFault:
    reader, word = lines.reader, words[place]
    text = dict(lines.rows)[lines.number]
    start = 0
    for before in words[:place]:
        start = text.index(before, start) + len(before)
    if not word:
        between = "semicolons" if ";" in text else "commas"
        return lines.empty_cell(lines.number, start + 1 + bool(place), between)
    hint = "a grid of text is read `of chars`, or `of words` if it has spaces"
    if len(word.split()) > 1 or has_separator(word):
        hint = "the cells are whole numbers, with only spaces, commas or semicolons between them"
    elif word.strip("()+-")[:1].isdigit():
        hint = f"an integer is digits alone, with perhaps a sign before them;\n{hint}"
    message = f"expected an integer for a cell of the grid, but the input has {quote(word)}"
    hint = (reader.cause(word) or hint).replace("`read float`", "a grid `of floats`")
    return InputFault(message, hint, lines.number, text.index(word, start) + 1, len(word))


def refuse_unspaced_digits(lines: GridInput) -> None:
    """With no size to go by, `0110` could pass for a row of one number."""
    if lines.sized or lines.width != 1:
        return
    texts = [text.strip() for _, text in lines.rows]
    is_rectangle = len(texts) > 1 and len(set(map(len, texts))) == 1 and len(texts[0]) > 1
    has_leading_zero = any(len(text) > 1 and text[0] == "0" for text in texts)
    if (is_rectangle or has_leading_zero) and "".join(texts).isdigit():
        message = "each row is one run of digits, which may be one number or many cells"
        hint = "read the cells `of digits`, or give the size for a column of numbers"
        raise lines.fault(lines.rows[0][0], message, hint)


def digit_cells(reader: Reader, h: int | None, w: int | None) -> tuple[int, int, list[int]]:
    lines = GridInput(reader, "digits", h, w)
    lines.take_filled_lines()
    cells: list[int] = []
    values = bytes.maketrans(b"0123456789", bytes(range(10)))
    for row in lines.split(str.strip, "digit"):
        text = str(row)
        if not (text.isascii() and text.isdigit()):
            raise lines.title(str.strip) or not_a_digit(lines, text)
        cells += text.encode().translate(values)
    return lines.result(cells)


def not_a_digit(lines: GridInput, text: str) -> InputFault:
    character = next(c for c in text if c not in "0123456789")
    hint = "a grid with other characters in it is read `of chars`"
    if character.isspace() or has_separator(character):
        hint = "cells with spaces or commas between them are read without `of digits`"
    column = lines.reader.lines[lines.number - 1].rindex(text) + text.index(character) + 1
    message = f"expected a digit, but the input has {quote(character)}"
    return InputFault(message, hint, lines.number, column)
