"""Judging the file that `gridlang export` writes, built and started as an online judge would."""

from __future__ import annotations

import os
import sys
from collections.abc import Iterable
from contextlib import redirect_stdout
from pathlib import Path

from gridlang.checksums import FORMATS
from gridlang.diagnostics import error
from gridlang.driver.exporting import exported
from gridlang.driver.native.toolchain import find_compiler
from gridlang.tools.judge import launcher
from gridlang.tools.judge.processes import Command, Outcome, ResourceLimits, Supervisor
from gridlang.tools.judge.verdicts import Rules, Submission, read, read_program

LANGUAGES = ("cpp", "python")
# What judges commonly give, and none of the flags that the native back end relies on.
JUDGE_FLAGS = ("-std=c++17", "-O2")


class ExportedSubmission(Submission):
    """A program that is run as its export in `language`. Nothing takes over if that fails."""

    def __init__(self, path: Path, plugins: Iterable[str], language: str, max_bytes: int) -> None:
        super().__init__(path, plugins)
        self.language = language
        with redirect_stdout(sys.stderr):
            text = exported(read_program(path), list(plugins), language, max_bytes)
        self.data = FORMATS[language].signed(text.encode())
        self.executable = executable_from(self.data.decode()) if language == "cpp" else None

    @property
    def backend(self) -> str:
        return f"{self.language} export"

    def command(
        self, folder: Path, rules: Rules, limits: ResourceLimits, input_path: str
    ) -> Command:
        if self.executable:
            program = [self.executable]
        else:
            (script := folder / "main.py").write_bytes(self.data)
            program = [sys.executable, "-I", str(script)]
        start = [sys.executable, "-I", "-S", launcher.__file__, str(folder), str(rules.time_limit)]
        return Command([*start, *program], limits, folder=folder)

    def cpu_time(self, of_process: float | None, recorded: float) -> float:
        """The launcher's own time is not charged."""
        return recorded

    def run(self, supervisor: Supervisor, given: Path | bytes, rules: Rules, room: int) -> Outcome:
        """An export opens no files, so the input always comes on standard input."""
        data = given if isinstance(given, bytes) else read(given)
        return super().run(supervisor, data, rules, room)


def executable_from(text: str) -> str:
    """Compile the C++, or find it compiled in the cache."""
    from gridlang.driver.native.building import compiled

    compiler = find_compiler() if os.name == "posix" else None
    if compiler is None:
        hint = "install g++ or clang++, or name one in CXX; on Windows, use WSL"
        raise error("`--export cpp` needs a C++ compiler, on Linux or macOS", None, hint)
    return compiled(text, compiler, JUDGE_FLAGS)
