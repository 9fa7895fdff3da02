"""Entries as plain lines, from a pipe or a file."""

from __future__ import annotations

import sys

from gridlang.backends.python.failures import input_diagnostic
from gridlang.diagnostics import GridlangError
from gridlang.driver.language import Language
from gridlang.runtime.faults import InputFault
from gridlang.runtime.io.streams import standard_input
from gridlang.tools.repl.entry import is_finished
from gridlang.tools.trace.terminal import Piece


class Pipe:
    def __init__(self, language: Language) -> None:
        self.language = language
        self.reader = standard_input()

    def entry(self, program: str) -> str | None:
        typed = ""
        while line := self.input_line():
            typed += line
            if is_finished(self.language, typed[:-1]):
                break
        return typed or None

    def input_line(self) -> str:
        reader = self.reader
        try:
            return reader.raw_line() + "\n" if reader.has_line(reader.number) else ""
        except InputFault as fault:
            raise GridlangError(input_diagnostic(fault, reader, "<stdin>")) from None

    def draw(self, pieces: list[Piece]) -> None:
        sys.stdout.write("".join(text for text, _ in pieces))
