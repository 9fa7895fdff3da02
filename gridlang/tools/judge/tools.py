"""The other programs that judging needs: generators, references, checkers and validators."""

from __future__ import annotations

import os
import shlex
import sys
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from gridlang.diagnostics import GridlangError
from gridlang.runtime.faults import InputFault
from gridlang.runtime.io.decoding import decode
from gridlang.tools.judge.processes import Command, Outcome, ResourceLimits, Supervisor
from gridlang.tools.judge.verdicts import MB, Rules, Submission

SEED = "{seed}"
SHELL_SIGNS = {"|", "||", "&&", ";", "<", ">", ">>"}
# A reference is often a brute force, so it gets far more than the program does.
TOOL_TIME_FACTOR, TOOL_MEMORY_FACTOR, TOOL_OUTPUT = 10, 4, 256 * MB


class ToolFailure(Exception):
    """A tool did not do its job. `details` is what it said."""

    def __init__(self, message: str, details: str = "") -> None:
        super().__init__(message)
        self.details = details


class Tool:
    """A generator, reference, checker or validator: a command or a gridlang program.

    A command is split into words here, and no shell sees it.
    """

    def __init__(
        self, role: str, command: str, plugins: Sequence[str], rules: Rules, backend: str = "python"
    ) -> None:
        self.title = f"the {role} `{command}`"
        self.rules = replace(
            rules,
            time_limit=max(rules.time_limit, 1) * TOOL_TIME_FACTOR,
            memory_limit=max(rules.memory_limit, Rules.memory_limit) * TOOL_MEMORY_FACTOR,
        )
        self.words = self.split(command)
        self.program: Submission | None = None
        if self.words[0].endswith(".grid"):
            if role != "generator" and self.words[1:]:
                raise ToolFailure(f"{self.title} is a gridlang program, so it takes no arguments")
            try:
                self.program = Submission(Path(self.words[0]), plugins, backend)
            except GridlangError as problem:
                raise ToolFailure(f"{self.title} cannot be compiled", str(problem)) from None
        elif self.words[0].endswith(".py") and not is_script(self.words[0]):
            if not os.path.isfile(self.words[0]):
                raise ToolFailure(f"{self.title} cannot be started: there is no such file")
            self.words.insert(0, sys.executable)

    def split(self, command: str) -> list[str]:
        try:
            words = [command] if os.path.isfile(command) else words_of(command)
        except ValueError as problem:
            raise ToolFailure(f"{self.title} cannot be read: {str(problem).lower()}") from None
        if not words:
            raise ToolFailure(f"{self.title} is empty")
        if any(word in SHELL_SIGNS and f" {word} " in command for word in words):
            hint = "hint: put the command in a script, or write it as sh -c '...'"
            raise ToolFailure(f"{self.title} needs a shell, and is run without one", hint)
        return words

    def output(self, supervisor: Supervisor, seed: int, given: bytes | None = None) -> bytes:
        """What it prints. Raises `ToolFailure` unless it ends well and that is text."""
        outcome = self.run(supervisor, seed, given)
        if outcome.status:
            raise self.failure(seed, outcome.ending, outcome.errors)
        try:
            decode(outcome.output)
        except InputFault:
            raise self.failure(seed, "printed something that is not UTF-8 text") from None
        return outcome.output

    def run(self, supervisor: Supervisor, seed: int, given: bytes | None) -> Outcome:
        """A gridlang generator reads its arguments, or else the seed, which also starts its
        random numbers.
        """
        words, rules = [word.replace(SEED, str(seed)) for word in self.words], self.rules
        if self.program:
            if given is None:
                rules = replace(rules, seed=seed)
                given = os.fsencode(" ".join(words[1:] or [str(seed)]) + "\n")
            outcome = self.program.run(supervisor, given, rules, TOOL_OUTPUT)
        else:
            limits = ResourceLimits(rules.time_limit, TOOL_OUTPUT, rules.memory_limit * MB)
            try:
                outcome = supervisor.run(Command(words, limits), given or b"")
            except OSError as problem:
                raise ToolFailure(f"{self.title} cannot be started: {problem.strerror}") from None
        if outcome.exceeded:
            raise self.failure(seed, outcome.ending, outcome.errors)
        return outcome

    def failure(self, seed: int, deed: str, details: str = "") -> ToolFailure:
        return ToolFailure(f"{self.title} failed on seed {seed}: it {deed}", details)


def words_of(command: str) -> list[str]:
    """Split as a shell does, but on Windows a backslash is part of a path."""
    lexer = shlex.shlex(command, posix=True)
    lexer.whitespace_split, lexer.commenters = True, ""
    if sys.platform == "win32":
        lexer.escape = ""
    return list(lexer)


def is_script(path: str) -> bool:
    """Whether the file names its own interpreter, and the system will start it."""
    if sys.platform == "win32" or not os.path.dirname(path) or not os.access(path, os.X_OK):
        return False
    with open(path, "rb") as file:
        return file.read(2) == b"#!"
