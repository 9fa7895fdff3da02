"""Reading the rows of a grid. A row is one line, so a short or long one never shifts the rest."""

from __future__ import annotations

from gridlang.runtime.faults import InputFault
from gridlang.runtime.grid import check_size
from gridlang.runtime.io.input_checks import misreadings
from gridlang.runtime.io.integers import has_separator
from gridlang.runtime.io.reader import Reader
from gridlang.runtime.values import Cell, counted

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterator, Sequence

    Cut = Callable[[str], Sequence[str]]  # from a line to its cells

# How many lines below a possible title are looked at. A title may take several.
LOOK_AHEAD = 8


class GridInput:
    """The lines of one grid of some `kind`: "integers", "digits", "chars", "raw", "words"."""

    def __init__(self, reader: Reader, kind: str, height: int | None, width: int | None) -> None:
        self.reader = reader
        self.kind = kind
        self.height = height
        self.width = width
        self.sized = height is not None
        self.rows: list[tuple[int, str]] = []  # each line's number and text
        self.number = 0  # of the line being read
        if height is not None:
            check_size(height, width or 0)
        self.is_empty = height == 0 or width == 0
        if reader.words and height != 1 and not self.is_empty:
            raise reader.fault_at_next_word(
                "a grid starts on a new line, but this is still unread on the line before it",
                "does the program read every value of this line?",
            )

    def take_filled_lines(self) -> None:
        """With a size, blank lines are skipped. Without one, the grid ends at the first."""
        reader, rows = self.reader, self.rows
        if reader.words and not self.is_empty:
            start = reader.column_of(len(reader.words)) - 1
            rows.append((reader.number, " " * start + reader.line()))
        while len(rows) != self.height and not self.is_empty:
            if rows and not self.sized and reader.has_line(reader.number):
                if not reader.lines[reader.number].strip():
                    reader.number += 1  # the blank line belongs to this grid
                    break
            number = reader.next_filled_line()
            if number is None:
                break
            reader.number = number + 1
            rows.append((number + 1, reader.lines[number]))

    def split(self, cut: Cut, noun: str) -> Iterator[Sequence[str]]:
        """Each row cut into its cells, having checked that there are as many as there should be."""
        for number, text in self.rows:
            cells = cut(text)
            if self.width is None:
                self.width = len(cells)
                check_size(len(self.rows), self.width)
            self.number = number
            if len(cells) != self.width:
                raise self.title(cut) or self.ragged(text, len(cells), noun)
            yield cells
        if self.height is None and not self.rows:
            raise self.reader.ran_out("a grid")
        if len(self.rows) < (self.height or 0) and not self.is_empty:
            wanted = f"{counted(self.height or 0, 'row')} and has found {len(self.rows)}"
            raise self.reader.ran_out("a grid of " + wanted)

    def result(self, cells: list[Cell]) -> tuple[int, int, list[Cell]]:
        """The height, the width and the cells, unless they are probably not what was meant."""
        if self.rows:
            for fault in misreadings(self.kind, self.rows, self.sized, self.reader.lines):
                raise fault
            if not self.sized:
                self.reader.unsized_grid = self.kind, self.width or 0, self.reader.number
        return self.height or len(self.rows), self.width or 0, cells

    # Faults

    def fault(self, number: int, message: str, hint: str) -> InputFault:
        """A fault that is marked under a whole line."""
        text = self.reader.lines[number - 1]
        text = next((row for found, row in self.rows if found == number), text)
        return InputFault(message, hint, number, indent_of(text) + 1, len(text.strip()))

    def title(self, cut: Cut) -> InputFault | None:
        """The fault if the first line has words, and is unlike the lines below it."""
        number, first = self.rows[0]
        below = [text for text in self.reader.lines[number : number + LOOK_AHEAD] if text.strip()]
        letters = set(filter(str.isalpha, first))
        if self.kind in ("integers", "digits"):
            is_a_row = len(cut(first)) > 1 and any(map(str.isdigit, cut(first)))
            is_a_row &= self.kind == "integers" and len(cut(first)) in map(len, map(cut, below))
            has_rows = any(not any(map(str.isalpha, text)) for text in below)
            is_title = len(letters) > 1 and has_rows and not is_a_row and not first[0].isdigit()
        else:
            widths = {len(cut(text)) for text in below[:2]} | (
                {self.width} if self.sized else set()
            )
            is_title = bool(below) and len(widths) == 1 and len(cut(first)) not in widths
            is_title &= len(letters - set("".join(below[:2]))) > 2
        if not is_title:
            return None
        hint = "delete it, or skip it with `read line` before reading the grid"
        return self.fault(number, "this line looks like a title, and not a row of the grid", hint)

    def ragged(self, text: str, found: int, noun: str) -> InputFault:
        gaps = (row for row in ((self.number, text), self.rows[0]) if "\t\t" in row[1].strip())
        for number, row in gaps if noun == "value" else ():
            if number == self.number and found < (self.width or 0) or not self.sized:
                return self.empty_cell(number, row.index("\t\t", indent_of(row)) + 2, "tabs")
        expected = f"the grid is {self.width} wide"
        if not self.sized:
            expected = f"the first row has {self.width}"
        shown = "character" if noun == "digit" and not text.strip().isdigit() else noun
        message = f"this row has {counted(found, shown)}, but {expected}"
        hint = self.cause(text, found, noun) or "each row of a grid is one line of the input"
        return self.fault(self.number, message, hint)

    def empty_cell(self, number: int, column: int, between: str) -> InputFault:
        message = f"this row has an empty cell between two {between}"
        return InputFault(message, "write a value in every cell", number, column)

    def cause(self, text: str, found: int, noun: str) -> str:
        """The likely reason why a row has `found` cells."""
        words = text.split()
        if self.kind != "integers" and text.count(",") + text.count(";") + 1 == self.width != 1:
            return "only a grid of integers may have commas or semicolons between its cells"
        for number, row in (self.number, text), self.rows[0]:
            if (
                noun == "value"
                and len(row.split()) <= row.count("\t") == max(found, self.width or 0) - 1
            ):
                return f"line {number} has an empty cell beside a tab; write a value in every cell"
        if noun == "value" and len(words) == 1 and len(words[0]) == self.width:
            if not has_separator(text):
                kind = "digits" if words[0].isdigit() else "chars"
                return f"cells written without spaces are read `of {kind}`"
        if noun != "value" and len(words) == self.width and len(words) > 1:
            kind = "`of words`" if noun == "character" else "without `of digits`"
            return f"cells with spaces between them are read {kind}"
        sizes = {len(row.split() if noun == "value" else row.strip()) for _, row in self.rows[:2]}
        if self.sized and sizes == {self.height}:
            return "`read grid h by w` takes the height first; does the input give the width first?"
        first = self.rows[0][1].replace(",", " ").split()
        if not self.sized and len(first) <= 3 and str(found) in first:
            return "if the first line is the grid's size, `read h, w` and then `read grid h by w`"
        if self.kind == "chars" and any(" " in row.rstrip() for _, row in self.rows):
            return "a picture with lines of different lengths is read `of raw chars`"
        return ""


def indent_of(text: str) -> int:
    return len(text) - len(text.lstrip())
