"""Refusing a grid whose rows fit, but whose cells are probably not the ones that were meant.

Nothing is repaired by a guess. Each fault names its cause, and its hint has a spelling that takes
the lines as they are. backends/cpp/core/input_checks.h makes the same checks.
"""

from __future__ import annotations

from gridlang.runtime.faults import InputFault
from gridlang.runtime.io.integers import SEPARATORS, has_separator, parse_integer

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    Rows = list[tuple[int, str]]  # each line's number and text

# Besides Unicode's marks, these make one picture with the character before them: the joiner, the
# vowels and finals of decomposed Hangul, skin tones, the letters of flags, tags and selectors.
JOINING = (
    ("\u200d", "\u200d"),
    ("\u1160", "\u11ff"),
    ("\U0001f3fb", "\U0001f3ff"),
    ("\U0001f1e6", "\U0001f1ff"),
    ("\U000e0020", "\U000e01ef"),
)
AS_CHARACTERS = "`new grid from [read raw line for _ in 1..h]`"
AS_WORDS = "`new grid from [(read line).split() for _ in 1..h]`"


def misreadings(kind: str, rows: Rows, sized: bool, lines: list[str]) -> Iterator[InputFault]:
    """The faults in the rows of a grid of some kind. `lines` are those of the whole input."""
    if kind in ("integers", "words"):
        yield from shifted_by_tabs(rows, kind)
    if kind == "words":
        yield from separated_words(rows, sized)
    if kind == "chars":
        yield from skipped_row(rows, lines) if sized else separated_characters(rows)
    if kind == "chars" and not sized:
        yield from saved_as_a_table(rows)
    if kind in ("chars", "raw"):
        yield from joined_characters(rows)
    if kind in ("chars", "raw", "words") and not sized:
        yield from size_as_a_row(rows, kind)


def at_row(row: tuple[int, str], message: str, hint: str) -> InputFault:
    number, text = row
    return InputFault(message, hint, number, len(text) - len(text.lstrip()) + 1, len(text.strip()))


def size_as_a_row(rows: Rows, kind: str) -> Iterator[InputFault]:
    filled = [row for row in rows if row[1].strip()]
    numbers = [parse_integer(word) for word in filled[0][1].split()] if len(filled) > 1 else []
    if numbers and None not in numbers and len(numbers) <= 3:
        second = filled[1][1]
        # As many fields in as many characters: the line is laid out as the rows are.
        lines_up = len(second) == len(filled[0][1]) and len(second.split()) == len(numbers)
        lines_up &= not {len(filled) - 1, len(numbers)} <= set(numbers)  # the size in fields
        size = {len(filled) - 1, len(second.split() if kind == "words" else second.strip())}
        if kind != "words" and len(numbers) > 1:
            is_size = size <= set(numbers) or not (lines_up or any(map(str.isdecimal, second)))
        else:
            is_size = size <= set(numbers) and not any(map(str.isdecimal, second))
        if is_size:
            message = "this line looks like the grid's size, and not its first row"
            hint = (
                "if it is the size, `read h, w` and then `read grid h by w`; if it is a row,\n"
                f"give the size, or write {AS_WORDS if kind == 'words' else AS_CHARACTERS}"
            )
            yield at_row(filled[0], message, hint)


def separated_words(rows: Rows, sized: bool) -> Iterator[InputFault]:
    """`a,b,c` is one word, and `a, b, c` leaves a comma in each cell."""

    def is_separated(text: str) -> bool:
        *others, last = text.split()
        if others:
            return all(len(word) > 1 and word[-1] in SEPARATORS for word in others)
        return not sized and has_separator(last[1:-1])

    if all(is_separated(text) for _, text in rows):
        message = "the commas or semicolons of this grid would be parts of its cells"
        hint = (
            "the cells of a grid `of words` have only spaces between them; to keep these,\n"
            f"write {AS_WORDS}"
        )
        yield at_row(rows[0], message, hint)


def separated_characters(rows: Rows) -> Iterator[InputFault]:
    texts = (text.strip() for _, text in rows)
    if all(set(t[1::2]) in ({","}, {";"}) and not has_separator(t[::2]) for t in texts):
        message = "the commas or semicolons between these characters would be cells"
        hint = f"take them out; if they are cells, give the size, or write\n{AS_CHARACTERS}"
        yield at_row(rows[0], message, hint)


def saved_as_a_table(rows: Rows) -> Iterator[InputFault]:
    """A spreadsheet adds `sep=,` above the rows, quotes around each, or a separator to each."""

    def marks(text: str) -> list[tuple[int, str]]:
        return [(place, c) for place, c in enumerate(text.strip()) if c in '",;']

    first = rows[0][1].strip()
    found = marks(first) if has_separator(first) or '"' in first else []
    is_column = len(found) == 1 and found[0][0] > 0 and has_separator(first)
    is_quoted = found == [(0, '"'), (len(first) - 1, '"')]
    is_table = (is_column or is_quoted) and all(marks(text) == found for _, text in rows)
    if len(rows) > 1 and (is_table or first in ("sep=,", "sep=;")):
        message = "this grid looks saved from a spreadsheet, whose punctuation would be cells"
        hint = f"save the rows alone; if these are cells, give the size, or write\n{AS_CHARACTERS}"
        yield at_row(rows[0], message, hint)


def skipped_row(rows: Rows, lines: list[str]) -> Iterator[InputFault]:
    """Editors strip the spaces from a row that has nothing else."""
    (first, top), (last, _) = rows[0], rows[-1]
    if last - first >= len(rows) and any(" " in text.strip() for _, text in rows):
        taken = dict(rows)
        for number, text in enumerate(lines[first:last], first + 1):
            if number not in taken and len(text) < len(top):
                message = "this blank line may be a row, as spaces are cells of the grid around it"
                hint = (
                    "if it is a row, fill it with spaces, or read the grid `of raw chars`;\n"
                    "if not, delete it, or write\n"
                    "`new grid from [str(read grid 1 by w of chars) for _ in 1..h]`"
                )
                yield InputFault(message, hint, number, 1)


def joined_characters(rows: Rows) -> Iterator[InputFault]:
    unusual = {character for _, text in rows if not text.isascii() for character in text}
    joining = set(filter(is_joining, unusual))
    for number, text in rows if joining else ():
        if not joining.isdisjoint(text):
            place = min(map(text.index, joining.intersection(text)))
            code = f"U+{ord(text[place]):04X}"
            message = f"what looks like one character here is several cells, as it has {code}"
            hint = (
                "a cell `of chars` is one code point; save the text composed (NFC), or put spaces\n"
                "between the cells and read them `of words`; for a cell to each code point, write\n"
                f"{AS_CHARACTERS}"
            )
            yield InputFault(message, hint, number, max(place, 1), 2)


def is_joining(character: str) -> bool:
    from unicodedata import category

    is_mark = category(character).startswith("M")
    return is_mark or any(first <= character <= last for first, last in JOINING)


def shifted_by_tabs(rows: Rows, kind: str) -> Iterator[InputFault]:
    """Rows with as many tabs, but with their empty cells in different columns."""
    if "\t" in rows[0][1] and len({text.count("\t") for _, text in rows}) == 1:
        first = [not field.strip() for field in rows[0][1].split("\t")]
        for row in rows:
            if [not field.strip() for field in row[1].split("\t")] != first:
                message = "this grid has empty cells between tabs, so its columns do not line up"
                as_they_come = "`new grid from [read w ints for _ in 1..h]`"
                hint = (
                    "write a value in every cell; if the tabs are only spacing, write\n"
                    f"{AS_WORDS if kind == 'words' else as_they_come}"
                )
                yield at_row(row, message, hint)


def cut_short(kind: str, width: int, row: tuple[int, str]) -> Iterator[InputFault]:
    """The first unread line after the blank one that ended a grid, if it could be a row of it."""
    _, text = row
    if kind in ("integers", "words"):
        cells = text.replace(",", " ").replace(";", " ") if kind == "integers" else text
        fits = len(cells.split()) == width
    else:
        fits = len(text.strip()) <= width <= len(text)
    has_letters = any("a" <= c <= "z" or "A" <= c <= "Z" for c in text)
    if fits and not (has_letters and kind in ("integers", "digits")):
        message = "a blank line ended the grid, but this looks like another row and was never read"
        hint = (
            "a grid without a size ends at a blank line; delete that line, or give the size;\n"
            "to skip the rest of the input, write `while not eof: read line`"
        )
        yield at_row(row, message, hint)
