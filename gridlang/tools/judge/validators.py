"""The output validators of a problem package: the default one's flags, and building its own."""

from __future__ import annotations

import os
import shutil
import sys
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path
from tempfile import TemporaryDirectory
from threading import Lock

from gridlang.diagnostics import Span, either, error
from gridlang.tools.judge.cases import is_ignored_in_package
from gridlang.tools.judge.checkers import Checker, RunFiles
from gridlang.tools.judge.processes import Command, Outcome, ResourceLimits, Supervisor
from gridlang.tools.judge.settings import filled_in
from gridlang.tools.judge.tolerance import Tolerance, number_in
from gridlang.tools.judge.tools import TOOL_OUTPUT, ToolFailure
from gridlang.tools.judge.verdicts import Rules, Verdict

SWITCHES = ("case_sensitive", "space_change_sensitive")
TOLERANCES = {
    "float_tolerance": ("absolute", "relative"),
    "float_absolute_tolerance": ("absolute",),
    "float_relative_tolerance": ("relative",),
}
# For each language: the endings of its files, its compilers, and what follows the files.
# The standards are those with which problemtools builds.
COMPILED = (
    (
        (".cc", ".cpp", ".cxx", ".c++", ".C"),
        ("c++", "g++", "clang++"),
        ("-std=gnu++2b", "-pthread"),  # C++23, by the name that Clang before 17 knows too
    ),
    ((".c",), ("cc", "gcc", "clang"), ("-std=gnu17", "-lm")),
)
# Runs the folder in its first argument as a package, whose modules may also import each other by
# their plain names.
RUN_PYTHON_PACKAGE = (
    "import os, runpy, sys; folder = sys.argv.pop(1); parent, name = os.path.split(folder); "
    "sys.path[0] = folder; sys.path.insert(1, parent); "
    "runpy.run_module(name, run_name='__main__', alter_sys=True)"
)
# The format makes it a judge error to leave one of these in the feedback folder and reject.
ONLY_IF_ACCEPTED = ("nextpass.in", "score.txt", "score_multiplier.txt")


def with_flags(rules: Rules, flags: Sequence[tuple[str, Span]], is_legacy: bool) -> Rules:
    """The rules by which the default validator compares, when it is given these arguments."""
    tolerances: dict[str, float] = {}
    rest = iter(flags)
    for flag, span in rest:
        if flag in TOLERANCES:
            value = number_in(next(rest, ("", span))[0])
            if value is None or value < 0:
                raise error(f"`{flag}` should be followed by a number from 0 up", span)
            tolerances.update(dict.fromkeys(TOLERANCES[flag], value))
        elif flag not in SWITCHES:
            hint = f"its flags are {either([*SWITCHES, *TOLERANCES], 'and')}"
            raise error(f"the default validator has no flag `{flag}`", span, hint)
    heeds_case, heeds_spaces = (switch in dict(flags) for switch in SWITCHES)
    tolerance = Tolerance("none" if heeds_case else "ascii", reads_as_c=is_legacy, **tolerances)
    return replace(rules, comparison="exact" if heeds_spaces else "raw tokens", tolerance=tolerance)


@dataclass(eq=False)
class Build:
    """Builds a package's validator from its sources: once, in a copy, when it is first needed."""

    source: Path
    constants: Mapping[str, str]
    seconds: float
    lock: Lock = field(default_factory=Lock)
    copy: TemporaryDirectory[str] | None = None
    result: list[str] | ToolFailure | None = None

    @property
    def title(self) -> str:
        return f"the validator {self.source}"

    def words(self, supervisor: Supervisor) -> list[str]:
        with self.lock:
            if self.result is None:
                try:
                    self.result = self.built(supervisor, self.copied())
                except ToolFailure as failure:
                    self.result = failure
                except OSError as problem:
                    self.result = self.failure(str(problem))
        if isinstance(self.result, ToolFailure):
            raise self.result
        return self.result

    def discard(self) -> None:
        if self.copy:
            self.copy.cleanup()
        self.copy = self.result = None

    def copied(self) -> Path:
        self.copy = TemporaryDirectory(prefix="gridlang-", ignore_cleanup_errors=True)
        folder = Path(self.copy.name, self.source.stem.replace(".", "_"))
        if self.source.is_dir():
            shutil.copytree(self.source, folder, ignore=ignored, copy_function=shutil.copyfile)
        else:
            folder.mkdir()
            shutil.copyfile(self.source, folder / self.source.name)
        for path in folder, *folder.rglob("*"):
            path.chmod(0o700)  # an archive may have lost its modes, or be read-only
            if self.constants and path.is_file():
                text = path.read_bytes().decode("utf-8", "surrogateescape")
                path.write_bytes(filled_in(text, self.constants).encode("utf-8", "surrogateescape"))
        return folder

    def built(self, supervisor: Supervisor, folder: Path) -> list[str]:
        run, files = folder / "run", sorted(path for path in folder.rglob("*") if path.is_file())
        if (folder / "build").is_file():
            self.call(supervisor, started(folder / "build"), folder)
            if not run.is_file():
                raise self.failure("its `build` script made no `run` file")
        if run.is_file():
            return started(run)
        for endings, compilers, options in COMPILED:
            if sources := [
                os.path.join(".", p.relative_to(folder)) for p in files if p.suffix in endings
            ]:
                compiler = next(filter(None, map(shutil.which, compilers)), None)
                if not compiler:
                    raise self.failure(f"it needs a compiler; install {either(compilers[1:])}")
                self.call(supervisor, [compiler, "-O2", "-o", "run", *sources, *options], folder)
                return [str(run)]
        if (folder / "__main__.py").is_file():
            return [sys.executable, "-c", RUN_PYTHON_PACKAGE, str(folder)]
        scripts = [path for path in files if path.suffix in (".py", ".py3")]
        mains = [path for path in scripts if path.stem.lower() == "main"] or scripts
        if len(mains) == 1:
            return [sys.executable, str(mains[0])]
        raise self.failure("it is not C, C++ or Python with one main file, and has no `run` script")

    def call(self, supervisor: Supervisor, words: list[str], folder: Path) -> None:
        outcome = supervisor.run(
            Command(words, ResourceLimits(self.seconds, TOOL_OUTPUT), folder=folder)
        )
        if outcome.status or outcome.exceeded:
            raise self.failure(f"{Path(words[0]).name} {outcome.ending}", outcome.errors)

    def failure(self, reason: str, details: str = "") -> ToolFailure:
        return ToolFailure(f"{self.title} cannot be built: {reason}", details)


def ignored(folder: str, names: list[str]) -> list[str]:
    return [name for name in names if is_ignored_in_package(name)]


def started(path: Path) -> list[str]:
    """`build` and `run` are binaries or shell scripts, and a script need not name its shell."""
    start = path.read_bytes()[:1000]
    return [str(path)] if start.startswith(b"#!") or b"\0" in start else ["sh", str(path)]


@dataclass(frozen=True)
class Validator(Checker):
    """A package's own validator, with the arguments that one case gives it."""

    build: Build
    arguments: tuple[str, ...]
    limits: ResourceLimits
    accept = 42
    rejects = (43,)

    @property
    def title(self) -> str:
        return self.build.title

    def command(self, supervisor: Supervisor, paths: RunFiles, rules: Rules) -> Command:
        files = str(paths.input), str(paths.answer), f"{paths.feedback}{os.sep}"
        words = [*self.build.words(supervisor), *files, *self.arguments]
        return Command(words, self.limits, folder=paths.folder, scratch=paths.folder)

    def ruling(self, outcome: Outcome, paths: RunFiles) -> tuple[Verdict, str, str]:
        verdict, cause, remarks = super().ruling(outcome, paths)
        left = [name for name in ONLY_IF_ACCEPTED if (paths.feedback / name).is_file()]
        if verdict is Verdict.WA and left:
            return Verdict.JE, f"{self.title} rejected it, but also wrote {left[0]}", remarks
        return verdict, cause, remarks
