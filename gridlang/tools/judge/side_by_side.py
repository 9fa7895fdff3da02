"""Drawing a wrong answer beside the right one::

  expected   | actual
1 1 2 3      | 1 1 2 3
2 4 5 6      | 2 4 7 6
    ^        |     ^
"""

from __future__ import annotations

import re
from itertools import zip_longest

from rich.cells import cell_len
from rich.text import Text

from gridlang.tools.judge.comparison import Difference, Side

LINES_BEFORE, LINES_AFTER = 4, 3
CUT = "..."
# Any space but a single one between two words is easy to miss.
ODD_SPACE = re.compile(r"(?<!\S) | (?!\S)")
SPACE_SIGN = "·"


def side_by_side(difference: Difference, width: int) -> list[Text]:
    """The lines around the difference, in at most `width` columns."""
    sides = difference.expected, difference.actual
    before = min(LINES_BEFORE, max(side.line for side in sides))
    gutter = len(str(max(side.line for side in sides) + LINES_AFTER + 1)) + 2
    room = max((width - 3) // 2 - gutter, 20)
    left = [Text("expected", "bold"), *pane(sides[0], before, gutter, room, "green")]
    right = [Text("actual", "bold"), *pane(sides[1], before, gutter, room, "red")]
    size = max(line.cell_len for line in left)
    rows = [
        Text.assemble(one, " " * (size - one.cell_len), (" | ", "dim"), other)
        for one, other in zip_longest(left, right, fillvalue=Text())
    ]
    for row in rows:
        row.rstrip()
    return rows


def pane(side: Side, before: int, gutter: int, room: int, colour: str) -> list[Text]:
    """One side's numbered lines, with carets under the marked cell."""
    first = first_column(side, room)
    rows = []
    for number in range(side.line - before, side.line + LINES_AFTER + 1):
        label = Text(f"{number + 1:>{gutter - 2}}: ", "dim")
        if number == side.line:
            text, carets = marked_line(side, first, room, colour)
            rows += [Text.assemble(label, text), Text(" " * gutter + carets, colour)]
        elif 0 <= number < len(side.lines):
            rows.append(Text.assemble(label, "".join(window(side.lines[number], first, room))))
        elif number < 0:
            rows.append(Text())
    return rows


def first_column(side: Side, room: int) -> int:
    """Where the window on long lines starts, so that the mark is in it."""
    line = side.lines[side.line] if side.cell is not None else ""
    lead = line[max(side.start - room, 0) : side.start + 1]
    widths = [cell_len(visible(character)) for character in lead]
    if sum(widths) <= room - len(CUT):
        return 0
    while sum(widths) > room // 2:
        del widths[0]
    return min(side.start + 1 - len(widths), side.start)


def marked_line(side: Side, first: int, room: int, colour: str) -> tuple[Text, str]:
    if side.cell is None or not side.lines[side.line]:
        return Text("(no more lines)" if side.cell is None else "(blank line)", "italic"), "^"
    pieces = window(side.lines[side.line], first, room)
    start, end = side.start - first + 1, side.end - first + 1
    head, cell, tail = map("".join, (pieces[:start], pieces[start:end], pieces[end:]))
    cell = cell.replace(" ", SPACE_SIGN)
    carets = " " * cell_len(head) + "^" * max(cell_len(cell), 1)
    return Text.assemble(head, (cell, f"bold reverse {colour}"), tail), carets


def window(line: str, first: int, room: int) -> list[str]:
    """A lead-in, and then how each character from `first` on is shown, as far as there is room."""
    odd = {match.start() for match in ODD_SPACE.finditer(line, first, first + room + 1)}
    pieces = [CUT if first else ""]
    used = len(pieces[0])
    for index, character in enumerate(line[first : first + room + 1], first):
        piece = SPACE_SIGN if index in odd else visible(character)
        used += cell_len(piece)
        if used > room - len(CUT) and (index + 1 < len(line) or used > room):
            return [*pieces, CUT]
        pieces.append(piece)
    return pieces


def visible(character: str) -> str:
    """The character, or its escape if it would not show."""
    if "\udc80" <= character <= "\udcff":  # how Python holds a byte that is not UTF-8
        return f"\\x{ord(character) - 0xDC00:02x}"
    shows = character.isprintable() and cell_len(character) > 0
    return character if shows else ascii(character)[1:-1]
