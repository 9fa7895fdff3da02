"""Reading a program's input, word by word or line by line, and knowing the place when it is bad."""

from __future__ import annotations

from gridlang.runtime.faults import Fault, InputFault
from gridlang.runtime.io.decoding import decode, roughly_decode, tidy
from gridlang.runtime.io.integers import (
    SEPARATORS,
    fields_of,
    has_separator,
    has_thousands,
    may_be_one_number,
    parse_integer,
)
from gridlang.runtime.limits import MAX_INPUT_DIGITS
from gridlang.runtime.values import counted, quote

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

TEXT_HINT = "text is read with `read word`, `read line` or a grid `of chars` or `of words`"
THOUSANDS_HINT = "a number is written without commas, as in 1000; put a space between two numbers"
SEPARATOR_HINT = (
    "whole numbers with commas or semicolons between them are read all together,\n"
    "as by `read a, b` or `read n ints`"
)
BLANK_HINT = "a grid without a size ends at a blank line; delete that line, or give the size"


class Reader:
    """A cursor over the lines of the input.

    `number` lines have been begun. `words` holds the words of the last of them that are still
    unread, last first. `fetch` gives more whole lines, or nothing at the end; it is called only
    when the program needs them. `is_ready` says whether it would answer without waiting.
    """

    def __init__(
        self, fetch: Callable[[], bytes | str], is_ready: Callable[[], bool] = bool
    ) -> None:
        self.fetch = fetch
        self.is_ready = is_ready
        self.lines: list[str] = []
        self.ended = False
        self.plain = True  # whether `int` can be trusted to take only what we would
        self.separated = False  # whether the input has a comma or a semicolon
        self.number = 0
        self.words: list[str] = []
        self.blank_until = 0  # the lines from `number` up to this index are known to be blank
        self.shared_line = 0  # the last line in the middle of which a list of integers ended
        self.warnings: list[InputFault] = []
        # Of the last grid without a size: its kind, its width, and `number` when it had been read.
        self.unsized_grid: tuple[str, int, int] | None = None

    def has_line(self, number: int) -> bool:
        """Whether the input has a line with this index."""
        while number >= len(self.lines) and not self.ended:
            data = self.fetch()
            self.ended = not data
            self._take(data if isinstance(data, str) else self._decoded(data))
        return number < len(self.lines)

    def _decoded(self, data: bytes) -> str:
        try:
            return decode(data)
        except InputFault as fault:
            fault.line += len(self.lines)
            self._take(roughly_decode(data))  # so that the message can show the line
            raise

    def _take(self, text: str) -> None:
        lines = tidy(text).split("\n")
        if not lines[-1]:
            lines.pop()
        self.lines += lines
        self.separated = self.separated or has_separator(text)
        if "_" in text or max(map(len, lines), default=0) > MAX_INPUT_DIGITS:
            self.plain = False

    def next_filled_line(self) -> int | None:
        """The index of the next line that is not blank."""
        number = self.number if self.number > self.blank_until else self.blank_until
        while self.has_line(number):
            if self.lines[number].strip():
                return number
            number = self.blank_until = number + 1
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
        word = self.words.pop() if self.words else self.word(wanted)
        if self.plain:
            try:
                return int(word)
            except ValueError:
                pass
        value = parse_integer(word)
        if value is not None:
            return value
        self.words.append(word)
        if alone := self.joined_integers(1, 1):  # as a spreadsheet pads it
            return alone[0]
        raise self.not_an_integer(self.words.pop(), wanted)

    def joined_integers(self, most: int, count: int) -> list[int]:
        """Integers with commas or semicolons between them, if those come next and are certain.

        They are taken all or not at all. `most` are still wanted, of `count` read together.
        """
        if self.at_end() or not self.separated:
            return []
        words = self.words or self.lines[self.next_filled_line() or 0].split()[::-1]
        start = len(words) - 1
        while start and (words[start][-1] in SEPARATORS or words[start - 1][0] in SEPARATORS):
            start -= 1
        text = " ".join(words[start:][::-1])
        fields = fields_of(text) if has_separator(text) else []
        values = [value for value in map(parse_integer, fields) if value is not None]
        if not 0 < len(values) == len(fields) <= most or has_thousands(text):
            return []
        is_alone = len(values) == count and not (start and words[start - 1][-1].isdigit())
        if not is_alone and may_be_one_number(text):
            return []
        for _ in range(len(words) - start):
            self.word()
        return values

    def integers(self, count: int, names: tuple[str, ...] = ()) -> list[int]:
        """The next `count` integers. `names` are what the program calls them, for messages."""
        words, number = self.words, self.number
        try:  # the usual cases: they fill the next line, or the current one has them all
            if self.plain and not words and number < len(self.lines):
                line = self.lines[number].split()
                if len(line) == count:
                    values = list(map(int, line))
                    self.number = number + 1
                    return values
            elif self.plain and 0 < count <= len(words):
                values = list(map(int, words[: -count - 1 : -1]))
                del words[-count:]
                if count > 1:
                    self.shared_line = number
                return values
        except ValueError:
            pass
        return self._integers_one_by_one(count, names)

    def _integers_one_by_one(self, count: int, names: tuple[str, ...]) -> list[int]:
        if count < 0:
            raise Fault(f"cannot read {quote(count)} integers", "a count is 0 or more")
        follows_list = bool(self.words) and self.shared_line == self.number
        values: list[int] = []
        first_line = 0
        while len(values) < count:
            if not names and self.at_end():
                raise self.ran_out(f"{counted(count, 'integer')} and has found {len(values)}")
            most = count - len(values)
            joined = most > 1 and self.joined_integers(most, count)
            wanted = f"an integer for `{names[len(values)]}`" if names else "an integer"
            values += joined or [self.integer(wanted)]
            first_line = first_line or self.number
        if count > 1:
            if first_line != self.number and (self.words or follows_list) and not self.warnings:
                self.warn_of_folding(count, first_line)
            self.shared_line = self.number
        return values

    def warn_of_folding(self, count: int, first_line: int) -> None:
        """Integers may span lines, but if others share those lines, a row may be short or long."""
        message = f"{count} integers that are read together begin on line {first_line} and end here"
        hint = f"does line {first_line} have a value too many or too few?"
        line = self.lines[self.number - 1]
        from_end = len(self.words) + 1
        last = line.split()[-from_end]
        column = self.column_of(from_end)
        self.warnings.append(InputFault(message, hint, self.number, column, len(last)))

    def move_to(self, number: int, words_left: int) -> None:
        """Stand where so many lines have been begun, with so many words left of the last."""
        self.number = number
        self.words = self.lines[number - 1].split()[::-1][:words_left] if words_left else []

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

    def raw_line(self) -> str:
        """The next line as it is, or the rest of this one after the space that ends a word."""
        if self.words:
            line = self.lines[self.number - 1]
            start = len(line[: self.column_of(len(self.words)) - 1].rstrip())
            self.words = []
            return line[start + 1 :]
        if not self.has_line(self.number):
            raise self.ran_out("a line")
        self.number += 1
        return self.lines[self.number - 1]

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

    def not_an_integer(self, word: str, wanted: str, hint: str = TEXT_HINT) -> InputFault:
        self.words.append(word)
        if cause := self.cause(word):
            hint = cause
        elif has_separator(word):
            hint = SEPARATOR_HINT
        elif not word[0].isdigit() and self.starts_after(0):
            hint = f"if this line is a heading that was copied with the sample, delete it;\n{hint}"
        elif self.follows_a_grid():
            hint = f"is this a row of the grid above?\n{BLANK_HINT}"
        return self.fault_at_next_word(f"expected {wanted}, but the input has {quote(word)}", hint)

    def cause(self, word: str) -> str:
        """Why a word that is nearly an integer is not one."""
        if len(word) > MAX_INPUT_DIGITS:
            return f"an integer in the input has at most {MAX_INPUT_DIGITS} digits"
        if may_be_one_number(word.strip(',;"')) or has_thousands(word):
            return THOUSANDS_HINT
        is_fraction = parse_integer(word.replace(".", "", 1)) is not None
        return (
            "the program reads a whole number here; `read float` takes a fraction"
            if is_fraction
            else ""
        )

    def starts_after(self, line: int) -> bool:
        """Whether the next word is the first one below this line."""
        return "".join(self.lines[line : self.number]).split()[::-1] == self.words

    def follows_a_grid(self) -> bool:
        """Whether the next word is the first after the blank line that ended a grid."""
        return self.unsized_grid is not None and self.starts_after(self.unsized_grid[2])

    def ran_out(self, wanted: str) -> InputFault:
        filled = [number for number, line in enumerate(self.lines) if line.strip()]
        if not filled:
            hint = "give the input as a file after the program's name, or on standard input"
            return InputFault(f"the input is empty, but the program wants {wanted}", hint, 1, 1)
        column = len(self.lines[filled[-1]].rstrip()) + 1
        hint = "check that the input is complete and that the program reads it in the right order"
        message = f"the input ends here, but the program wants {wanted}"
        return InputFault(message, hint, filled[-1] + 1, column)

    # The end of a run

    def stop_waiting(self) -> None:
        """From now on, the input ends with what has arrived."""
        fetch = self.fetch
        self.fetch = lambda: fetch() if self.is_ready() else b""

    def refuse_unread_rows(self) -> None:
        """Fail if the last thing read was a grid that a blank line has cut short."""
        if self.unsized_grid is None or self.unsized_grid[2] != self.number:
            return
        self.stop_waiting()
        if (index := self.next_filled_line()) is not None:
            from gridlang.runtime.io.input_checks import cut_short

            kind, width, _ = self.unsized_grid
            for fault in cut_short(kind, width, (index + 1, self.lines[index])):
                raise fault

    def leftovers(self) -> list[InputFault]:
        """The warnings for a run that has ended. It does not wait for more input."""
        found = list(self.warnings)
        self.stop_waiting()
        try:
            if not self.lines or self.at_end():
                return found
        except InputFault as fault:
            return [*found, fault]
        word = self.word()
        self.words.append(word)
        message = "the program ended without reading the input from here on"
        hint = "check the sizes in the input, and the order in which the program reads"
        if self.follows_a_grid():
            message, hint = f"a blank line ended the grid, and {message}", BLANK_HINT
        return [*found, self.fault_at_next_word(message, hint)]
