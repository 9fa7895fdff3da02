"""Signs that a grid of text was read otherwise than its author meant.

Each gives a warning once the run has ended, or names the cause when the rows do not fit.
"""

from __future__ import annotations

from gridlang.runtime.faults import InputFault
from gridlang.runtime.io.integers import SEPARATORS, has_separator, parse_integer

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    Rows = list[tuple[int, str]]  # each line's number and text

# Besides Unicode's marks, these make one picture with the character before them: the joiner, the
# vowels and finals of decomposed Hangul, skin tones, the letters of flags, and tags.
JOINING = (
    ("\u200d", "\u200d"),
    ("\u1160", "\u11ff"),
    ("\U0001f3fb", "\U0001f3ff"),
    ("\U0001f1e6", "\U0001f1ff"),
    ("\U000e0020", "\U000e007f"),
)
SIZE_HINT = "if the first line is the grid's size, `read h, w` and then `read grid h by w`"


def doubts(kind: str, rows: Rows, sized: bool) -> Iterator[InputFault]:
    """What is doubtful in the lines of a grid of "integers", "chars", "raw" or "words"."""
    if kind in ("integers", "words"):
        yield from shifted_by_tabs(rows)
    if kind == "words":
        yield from separated_words(rows, sized)
    if kind == "chars":
        yield from skipped_row(rows) if sized else separated_characters(rows)
    if kind in ("chars", "raw"):
        yield from joined_characters(rows)
    if kind != "integers" and not sized:
        yield from size_as_a_row(rows, kind)


def at_row(row: tuple[int, str], message: str, hint: str) -> InputFault:
    number, text = row
    return InputFault(message, hint, number, len(text) - len(text.lstrip()) + 1, len(text.strip()))


def size_as_a_row(rows: Rows, kind: str) -> Iterator[InputFault]:
    filled = [row for row in rows if row[1].strip()]
    numbers = [parse_integer(word) for word in filled[0][1].split()] if len(filled) > 1 else []
    if numbers and None not in numbers and len(numbers) <= 3:
        second = filled[1][1]
        size = {len(filled) - 1, len(second.split() if kind == "words" else second.strip())}
        if kind != "words" and len(numbers) > 1:
            is_size = size <= set(numbers) or not any(map(str.isdigit, second))
        else:
            is_size = size <= set(numbers) and not any(map(str.isdigit, second))
        if is_size:
            message = "this line looks like the grid's size, but was read as its first row"
            yield at_row(filled[0], message, SIZE_HINT)


def separated_words(rows: Rows, sized: bool) -> Iterator[InputFault]:
    """`a,b,c` is one word, and `a, b, c` leaves a comma in each cell."""

    def is_separated(text: str) -> bool:
        *others, last = text.split()
        if others:
            return all(len(word) > 1 and word[-1] in SEPARATORS for word in others)
        return not sized and has_separator(last[1:-1])

    if all(is_separated(text) for _, text in rows if text.strip()):
        message = "the commas or semicolons of this grid were read as parts of its cells"
        yield at_row(rows[0], message, "the cells of a grid `of words` have spaces between them")


def separated_characters(rows: Rows) -> Iterator[InputFault]:
    texts = (text.strip() for _, text in rows)
    if all(set(t[1::2]) in ({","}, {";"}) and not has_separator(t[::2]) for t in texts):
        message = "the commas or semicolons between these characters were read as cells"
        yield at_row(rows[0], message, "take them out, or give the size if they are cells")


def skipped_row(rows: Rows) -> Iterator[InputFault]:
    """Editors strip the spaces from a row that has nothing else."""
    blanks = [number for number, text in rows if len(text) < len(rows[0][1]) and not text.strip()]
    if blanks and any(" " in text.strip() for _, text in rows):
        message = "this blank line was skipped, though spaces are cells of the grid around it"
        hint = "if it is a row, fill it with spaces, or read the grid `of raw chars`"
        yield InputFault(message, hint, blanks[0], 1)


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
                "between the cells and read them `of words`"
            )
            yield InputFault(message, hint, number, max(place, 1), 2)


def is_joining(character: str) -> bool:
    from unicodedata import category

    is_mark = category(character).startswith("M")
    return is_mark or any(first <= character <= last for first, last in JOINING)


def shifted_by_tabs(rows: Rows) -> Iterator[InputFault]:
    """Rows with as many tabs, but with their empty cells in different columns."""
    if len({text.count("\t") for _, text in rows}) == 1 and "\t" in rows[0][1]:
        first = [not field.strip() for field in rows[0][1].split("\t")]
        for row in rows:
            if [not field.strip() for field in row[1].split("\t")] != first:
                message = "empty cells between tabs were skipped, so the columns do not line up"
                yield at_row(row, message, "write a value in every cell")
