"""Reading a program's input, word by word or line by line, and knowing the place when it is bad."""

from __future__ import annotations

from gridlang.runtime.decoding import decode, tidy
from gridlang.runtime.faults import Fault, InputFault
from gridlang.runtime.limits import MAX_INTEGER_BITS
from gridlang.runtime.values import counted, quote

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

MAX_DIGITS = MAX_INTEGER_BITS * 3 // 10


class Reader:
    """A cursor over the lines of the input.

    `number` lines have been begun. `words` holds the words of the last of them that are still
    unread, last first. `fetch` gives more input, or nothing at its end; it is first called when
    the program first reads, and a terminal gives one line a call.
    """

    def __init__(self, fetch: Callable[[], bytes | str]) -> None:
        self.fetch = fetch
        self.lines: list[str] = []
        self.ended = False
        self.plain = True  # whether `int` can be trusted to take only what we would
        self.number = 0
        self.words: list[str] = []
        self.warnings: list[InputFault] = []

    def has_line(self, number: int) -> bool:
        """Whether the input has a line with this index."""
        while number >= len(self.lines) and not self.ended:
            data = self.fetch()
            self.ended = not data
            text = tidy(data if isinstance(data, str) else decode(data))
            lines = text.split("\n")
            if not lines[-1]:
                lines.pop()
            self.lines += lines
            if "_" in text or (len(text) > MAX_DIGITS and max(map(len, lines)) > MAX_DIGITS):
                self.plain = False
        return number < len(self.lines)

    def next_filled_line(self) -> int | None:
        """The index of the next line that is not blank."""
        number = self.number
        while self.has_line(number):
            if self.lines[number].strip():
                return number
            number += 1
        return None

    def at_end(self) -> bool:
        return not self.words and self.next_filled_line() is None

    def word(self, wanted: str = "a word") -> str:
        if not self.words:
            number = self.next_filled_line()
            if number is None:
                raise self.ran_out(wanted)
            self.number = number + 1
            self.words = self.lines[number].split()[::-1]
        return self.words.pop()

    def integer(self, wanted: str = "an integer") -> int:
        word = self.word(wanted)
        value = parse_integer(word)
        if value is None:
            raise self.not_an_integer(word, wanted)
        return value

    def integers(self, count: int, names: tuple[str, ...] = ()) -> list[int]:
        """The next `count` integers. `names` are what the program calls them, for messages."""
        number = self.number
        if self.plain and not self.words and number < len(self.lines):
            words = self.lines[number].split()
            if len(words) == count:  # the usual case: they fill one line
                try:
                    values = list(map(int, words))
                except ValueError:
                    pass
                else:
                    self.number = number + 1
                    return values
        if names:
            return [self.integer(f"an integer for `{name}`") for name in names]
        return self._list_of_integers(count)

    def _list_of_integers(self, count: int) -> list[int]:
        if count < 0:
            raise Fault(f"cannot read {quote(count)} integers", "a count is 0 or more")
        values: list[int] = []
        first_line = 0
        while len(values) < count:
            if self.at_end():
                raise self.ran_out(f"{counted(count, 'integer')} and has found {len(values)}")
            values.append(self.integer())
            first_line = first_line or self.number
        if values and self.words and first_line != self.number and not self.warnings:
            self.warnings.append(
                self.fault_at_next_word(
                    f"a list of {counted(count, 'integer')} began on line {first_line} and ended "
                    "in the middle of this one",
                    f"is a value missing from line {first_line}?",
                )
            )
        return values

    def line(self) -> str:
        """The rest of this line, or the next line if only blanks are left."""
        if self.words:
            rest = self.lines[self.number - 1][self.column_of(len(self.words)) - 1 :]
            self.words = []
            return rest.rstrip()
        filled = self.next_filled_line()
        if filled is None:
            raise self.ran_out("a line")
        self.number = self.number + 1 if self.number else filled + 1
        return self.lines[self.number - 1].strip()

    # Faults

    def column_of(self, from_end: int) -> int:
        """Where a word of the current line starts; its last word is 1 `from_end`."""
        line = self.lines[self.number - 1]
        end = len(line)
        for word in line.split()[::-1][:from_end]:
            end = line.rindex(word, 0, end)
        return end + 1

    def fault_at_next_word(self, message: str, hint: str) -> InputFault:
        column = self.column_of(len(self.words))
        return InputFault(message, hint, self.number, column, len(self.words[-1]))

    def not_an_integer(self, word: str, wanted: str) -> InputFault:
        self.words.append(word)
        if len(word) > MAX_DIGITS:
            hint = f"an integer in the input has at most {MAX_DIGITS} digits"
        elif "," in word or ";" in word:
            hint = "values are separated by spaces, and numbers are written without commas"
        elif parse_integer(word.replace(".", "", 1)) is not None:
            hint = "gridlang has only whole numbers"
        else:
            hint = "text is read with `read word`, `read line` or a grid `of chars` or `of words`"
        return self.fault_at_next_word(f"expected {wanted}, but the input has {quote(word)}", hint)

    def ran_out(self, wanted: str) -> InputFault:
        filled = [number for number, line in enumerate(self.lines) if line.strip()]
        if not filled:
            hint = "give the input as a file after the program's name, or on standard input"
            return InputFault(f"the input is empty, but the program wants {wanted}", hint, 1, 1)
        column = len(self.lines[filled[-1]].rstrip()) + 1
        hint = "check that the input is complete and that the program reads it in the right order"
        message = f"the input ends here, but the program wants {wanted}"
        return InputFault(message, hint, filled[-1] + 1, column)

    def leftovers(self) -> list[InputFault]:
        """The warnings for a run that has ended. It never waits for more input."""
        self.ended = True
        if self.at_end():
            return self.warnings
        word = self.word()
        self.words.append(word)
        message = "the program ended without reading the input from here on"
        hint = "check the sizes in the input, and the order in which the program reads"
        return [*self.warnings, self.fault_at_next_word(message, hint)]


def parse_integer(word: str) -> int | None:
    """The integer that `word` spells, also with a typographer's minus sign; else None."""
    if word[:1] in ("\u2212", "\u2013"):
        word = "-" + word[1:]
    digits = word[1:] if word[:1] in ("-", "+") else word
    return int(word) if digits.isdecimal() and len(digits) <= MAX_DIGITS else None
