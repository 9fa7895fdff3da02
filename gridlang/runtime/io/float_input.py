"""Reading floats, alone, with commas or semicolons between them, or as a grid."""

from __future__ import annotations

from gridlang.runtime.faults import Fault, InputFault
from gridlang.runtime.floats import float_from
from gridlang.runtime.io.grid_input import GridInput
from gridlang.runtime.io.integers import (
    SEPARATORS,
    SIGNS,
    fields_of,
    has_separator,
    has_thousands,
    may_be_one_number,
    unquoted,
)
from gridlang.runtime.io.number_input import cutter
from gridlang.runtime.io.reader import Reader
from gridlang.runtime.values import counted, quote

POINT_HINT = "a float has a point and no comma, as in `1234.5`; put a space between two numbers"


def may_be_one_float(text: str) -> bool:
    """Whether the commas stand where they would in `2,5` or in `12,345.6`."""
    whole, _, fraction = text.partition(".")
    parts = (text[1:] if text[:1] in SIGNS else text).split(",")
    has_decimal_comma = len(parts) == 2 and all(map(str.isdecimal, parts))
    return has_decimal_comma or may_be_one_number(whole) and "," not in fraction


def floats(reader: Reader, count: int) -> list[float]:
    """A run of numbers with separators between them is taken whole."""
    values: list[float] = []
    while len(values) < count:
        run, words = [reader.word("a number")], reader.words
        may_join = count - len(values) > 1 or has_separator(run[0])
        while may_join and words and (run[-1][-1] in SEPARATORS or words[-1][0] in SEPARATORS):
            run.append(words.pop())
        text = " ".join(run)
        try:
            values += numbers_in(text, count - len(values), count == 2 and not words)
        except Fault as fault:
            words += run[::-1]
            raise reader.fault_at_next_word(fault.message, fault.hint) from None
    return values


def numbers_in(text: str, most: int, is_alone: bool) -> list[float]:
    """`is_alone` says that the run ends its line, and that just two numbers are being read."""
    if not has_separator(text):
        return [number(text)]
    if has_thousands(text) or may_be_one_float(text) and not (is_alone and most == 2):
        raise Fault(f"{quote(text)} may be one number with a comma in it", POINT_HINT)
    fields = fields_of(text)
    if len(fields) > most:
        message = f"expected {counted(most, 'number')}, but the input has {quote(text)}"
        raise Fault(message, "numbers with commas between them are read together: `read n floats`")
    return list(map(number, fields))


def number(word: str) -> float:
    try:
        return float_from(word)
    except Fault as fault:
        hint = POINT_HINT if "," in word or len(word.split()) > 1 else fault.hint
        raise Fault(f"expected a number, but the input has {quote(word)}", hint) from None


def float_cells(reader: Reader, h: int | None, w: int | None) -> tuple[int, int, list[float]]:
    """Its rows are cut, and checked for likely mistakes, as those of integers are."""
    lines = GridInput(reader, "integers", h, w)
    lines.take_filled_lines()
    cut = cutter(lines)
    if not lines.sized and {may_be_one_float(row.strip()) for _, row in lines.rows} == {True}:
        message = "these commas may be between cells, or inside a number"
        hint = f"give the grid's size if they part cells;\n{POINT_HINT}"
        raise lines.fault(lines.rows[0][0], message, hint)
    cells: list[float] = []
    for words in lines.split(cut, "value"):
        text, end = reader.lines[lines.number - 1], 0
        for word in words:
            end = text.index(word, end) + len(word)
            try:
                cells.append(number(unquoted(word)))
            except Fault as fault:
                place = lines.number, end - len(word) + 1, len(word) or 1
                raise lines.title(cut) or InputFault(fault.message, fault.hint, *place) from None
    return lines.result(cells)
