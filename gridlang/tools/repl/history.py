"""The input and output of a run that repeats the earlier entries before it gets to the new one."""

from __future__ import annotations

import os
from collections.abc import Callable, Sequence

Chunk = bytes | str  # some lines of input; an empty one is its end
Write = Callable[[str], object]


class Changed(BaseException):
    """The earlier entries printed something else this time. It is no failure of the program."""


class Replay:
    """The program prints `mark` before the new entry and after it. What lies between is shown."""

    def __init__(
        self,
        chunks: Sequence[Chunk],
        more: Callable[[int], Chunk],
        expected: str,
        show_output: Write,
        show_report: Write,
    ) -> None:
        self.chunks, self.fetched, self.more = list(chunks), 0, more
        self.expected = expected
        self.show_output, self.show_report = show_output, show_report
        self.mark, self.marks = os.urandom(16).hex(), 0
        self.printed: list[str] = []

    @property
    def has_ended(self) -> bool:
        return self.marks == 2

    def output(self) -> str:
        return "".join(self.printed)

    def fetch(self) -> Chunk:
        if self.fetched == len(self.chunks):
            self.chunks.append(self.more(self.fetched))
        self.fetched += 1
        return self.chunks[self.fetched - 1]

    def write(self, text: str) -> None:
        for number, piece in enumerate(text.split(self.mark + "\n")):
            if number:
                self.pass_a_mark()
            self.printed.append(piece)
            if self.marks and piece:
                self.show_output(piece)

    def pass_a_mark(self) -> None:
        if not self.marks and self.output() != self.expected:
            raise Changed
        self.marks += 1

    def report(self, text: str) -> None:
        if self.marks:
            self.show_report(text)
