"""Reading a grid of texts. Each way gives the height, the width and the cells."""

from __future__ import annotations

from gridlang.runtime.faults import InputFault
from gridlang.runtime.io.grid_input import GridInput, indent_of
from gridlang.runtime.io.input_checks import joined_characters
from gridlang.runtime.io.reader import Reader


def word_cells(reader: Reader, h: int | None, w: int | None) -> tuple[int, int, list[str]]:
    lines = GridInput(reader, "words", h, w)
    lines.take_filled_lines()
    cells: list[str] = []
    for row in lines.split(str.split, "value"):
        cells += row
    return lines.result(cells)


def character_cells(reader: Reader, h: int | None, w: int | None) -> tuple[int, int, list[str]]:
    """Spaces around the grid are dropped; spaces within it are cells."""
    lines = GridInput(reader, "chars", h, w)
    if h and w and not reader.words:
        if take_block(lines, w):
            return lines.result(list("".join([text for _, text in lines.rows])))
        first = reader.next_filled_line()
        if first is not None and len(reader.lines[first]) > w:
            take_block(lines, len(reader.lines[first]))
    lines.take_filled_lines()
    return lines.result(list(without_margins(lines)))


def take_block(lines: GridInput, length: int) -> bool:
    """Take the next lines if each has just this length. A line of so many spaces is one of them.

    A length above the width has margins, which only a row with something in it can show.
    """
    reader, number = lines.reader, lines.reader.number
    rows: list[tuple[int, str]] = []
    while len(rows) != lines.height and reader.has_line(number):
        text = reader.lines[number]
        number += 1
        if len(text) == length and "\t" not in text:
            rows.append((number, text))
        elif text.strip():
            return False
    is_certain = length == lines.width or any(text.strip() for _, text in rows)
    if len(rows) == lines.height and is_certain:
        reader.number, lines.rows = number, rows
    return bool(lines.rows)


def without_margins(lines: GridInput) -> str:
    texts = [text.rstrip() for _, text in lines.rows]
    indent = min(map(indent_of, filter(None, texts)), default=0)
    longest = max(map(len, texts), default=0)
    if lines.width is not None:
        indent = min(indent, max(longest - lines.width, 0))
    texts = [text[indent:] for text in texts]
    width = longest - indent if lines.width is None else lines.width
    if longest - indent != lines.width:
        refuse_spaced_characters(lines, texts, indent)
    is_block = longest - indent == width and len({len(text) for _, text in lines.rows}) == 1
    has_spaces = is_block or any(" " in text for text in texts)

    def cut(line: str) -> str:
        text = line.rstrip()[indent:]
        return text.ljust(width) if has_spaces and len(line) - indent >= width else text

    try:
        return "".join(map(str, lines.split(cut, "character")))
    except InputFault as fault:
        raise next(joined_characters(lines.rows), fault) from None


def refuse_spaced_characters(lines: GridInput, texts: list[str], indent: int) -> None:
    """Unless the size says so, `# . #` is not five cells."""
    if texts and all(text[1::2].isspace() and " " not in text[::2] for text in texts):
        message = "the characters of this grid have spaces between them"
        hint = "cells with spaces between them are read `of words`"
        raise InputFault(message, hint, lines.rows[0][0], indent + 2)


def raw_cells(reader: Reader, h: int | None, w: int | None) -> tuple[int, int, list[str]]:
    """Every space is a cell, and a row that is short of the width is padded."""
    lines = GridInput(reader, "raw", h, w)
    while not lines.is_empty and len(lines.rows) != h:
        if not (reader.words or reader.has_line(reader.number)):
            break
        text = reader.raw_line()
        if text or lines.sized:
            lines.rows.append((reader.number, text))
        elif lines.rows:
            break
    width = max([len(text) for _, text in lines.rows], default=0) if w is None else w
    rows = lines.split(lambda text: text.rstrip(" ").ljust(width), "character")
    return lines.result(list("".join(map(str, rows))))
