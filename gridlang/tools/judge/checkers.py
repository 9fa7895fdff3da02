"""Deciding whether an output is right: by comparison, or by a checker or an interactor.

A user's checker and a package's output validator do the same job, and differ in how they are called
and in their exit statuses. Both are a `Checker`, and so is an interactor.
"""

from __future__ import annotations

import os
from abc import ABC, abstractmethod
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace
from pathlib import Path
from typing import ClassVar

from gridlang.diagnostics import either
from gridlang.tools.judge.interactive import Interaction, run_together
from gridlang.tools.judge.processes import (
    Command,
    Outcome,
    ResourceLimits,
    Supervisor,
    scratch_folder,
)
from gridlang.tools.judge.tools import TOOL_OUTPUT, Tool, ToolFailure
from gridlang.tools.judge.verdicts import MB, Judgement, Rules, Submission, Verdict, read

# So much is kept of what a checker says, as of a program's standard error.
KEPT_REMARKS = 8000
PYTHON_CRASH = "Traceback (most recent call last):"


@dataclass(frozen=True)
class RunFiles:
    """The paths of the files that a checker is given, in a scratch folder for one run."""

    folder: Path

    @property
    def input(self) -> Path:
        return self.folder / "input"

    @property
    def answer(self) -> Path:
        return self.folder / "answer"

    @property
    def output(self) -> Path:
        return self.folder / "output"

    @property
    def feedback(self) -> Path:
        return self.folder / "feedback"


class Checker(ABC):
    """A program that accepts or rejects an output by its exit status."""

    accept: ClassVar[int]
    rejects: ClassVar[tuple[int, ...]]

    @property
    @abstractmethod
    def title(self) -> str:
        """What messages call it."""

    @property
    def closes_early(self) -> bool:
        """Whether, as an interactor, it can end the program's input before it exits."""
        return False

    @abstractmethod
    def command(self, supervisor: Supervisor, paths: RunFiles, rules: Rules) -> Command:
        """How it is started. The program's output comes on its standard input."""

    def ruling(self, outcome: Outcome, paths: RunFiles) -> tuple[Verdict, str, str]:
        """The verdict, the reason for it, and what the checker said."""
        files = [paths.feedback / name for name in ("judgemessage.txt", "teammessage.txt")]
        said = [read(file, KEPT_REMARKS) for file in files if file.is_file()]
        texts = [text.decode("utf-8", "replace") for text in (*said, outcome.output[:KEPT_REMARKS])]
        remarks = "\n".join(text.rstrip() for text in (*texts, outcome.errors) if text.strip())
        if outcome.exceeded or outcome.status < 0:
            return Verdict.JE, f"{self.title} {outcome.ending}", remarks
        if outcome.status == self.accept:
            return Verdict.AC, "", remarks
        if outcome.status in self.rejects and PYTHON_CRASH in outcome.errors:
            return Verdict.WA, f"{self.title} raised an exception, which rejects", remarks
        if outcome.status in self.rejects:
            return Verdict.WA, f"{self.title} rejected it", remarks
        meanings = f"{self.accept} accepts and {either(map(str, self.rejects))} rejects"
        return Verdict.JE, f"{self.title} {outcome.ending}, where {meanings}", remarks


class CommandChecker(Checker):
    """The command of `--checker` or `--interactor`, which is called and answers as testlib's do."""

    accept = 0
    # Wrong answer, wrong format, output left over, and output that ends too soon.
    rejects = (1, 2, 4, 8)

    def __init__(self, tool: Tool) -> None:
        self.tool = tool

    @property
    def title(self) -> str:
        return self.tool.title

    @property
    def closes_early(self) -> bool:
        """One in gridlang has come to its end by then, and only waits for output left over."""
        return self.tool.program is not None

    def command(self, supervisor: Supervisor, paths: RunFiles, rules: Rules) -> Command:
        seconds, memory = rules.clock(supervisor), self.tool.rules.memory_limit * MB
        limits = ResourceLimits(seconds, TOOL_OUTPUT, memory)
        if program := self.tool.program:
            timed = replace(rules, time_limit=seconds)
            return program.worker("check", paths.folder, timed, limits)
        files = map(str, (paths.input, paths.output, paths.answer))
        return Command([*self.tool.words, *files], limits, scratch=paths.folder)


@dataclass(frozen=True)
class Validation:
    """Runs a program on one input and validates its output.

    With no interactor and no checkers, the output is compared with the answer. Only a package's
    multi-pass problem has several `passes`.
    """

    checkers: Sequence[Checker] = ()
    interactor: Checker | None = None
    passes: int = 1

    @property
    def compares(self) -> bool:
        return not self.checkers and not self.interactor

    def judge(
        self, supervisor: Supervisor, program: Submission, given: bytes, answer: bytes, rules: Rules
    ) -> Judgement:
        """Raises `InputFault` if it compares and the answer is not text."""
        if self.compares:
            return program.judge(supervisor, given, answer, rules)
        with scratch_folder() as folder:
            paths, times = RunFiles(folder), []
            paths.feedback.mkdir()
            paths.input.write_bytes(given)
            paths.answer.write_bytes(answer)
            for _ in range(self.passes):
                judgement = self.one_pass(supervisor, program, paths, rules)
                times.append(judgement.outcome.cpu or 0)
                judgement.outcome.cpu = max(times) or None
                following = paths.feedback / "nextpass.in"
                if judgement.verdict is not Verdict.AC or not following.is_file():
                    return judgement
                os.replace(following, paths.input)
        cause = f"the validator asks for more passes than the {self.passes} that it may have"
        return replace(judgement, verdict=Verdict.JE, cause=cause)

    def one_pass(
        self, supervisor: Supervisor, program: Submission, paths: RunFiles, rules: Rules
    ) -> Judgement:
        paths.output.write_bytes(b"")
        room = rules.room_for(paths.answer.stat().st_size)
        if self.interactor:
            judgement = interact(supervisor, program, self.interactor, paths, rules, room)
        else:
            outcome = program.run(supervisor, paths.input.read_bytes(), rules, room)
            paths.output.write_bytes(outcome.output)
            outcome.output = b""  # judgements are kept, and outputs are large
            judgement = Judgement(Verdict.of(outcome), outcome)
        for checker in self.checkers:
            if judgement.verdict is Verdict.AC:
                command = checker.command(supervisor, paths, rules)
                with starting(checker):
                    checked = supervisor.run(command, paths.output.read_bytes())
                verdict, cause, remarks = checker.ruling(checked, paths)
                judgement = replace(judgement, verdict=verdict, cause=cause, remarks=remarks)
        return judgement


@contextmanager
def starting(checker: Checker) -> Iterator[None]:
    try:
        yield
    except OSError as problem:
        raise ToolFailure(f"{checker.title} cannot be started: {problem.strerror}") from None


def interact(
    supervisor: Supervisor,
    program: Submission,
    interactor: Checker,
    paths: RunFiles,
    rules: Rules,
    room: int,
) -> Judgement:
    """Judge an interactive run by the rules of problemtools.

    An interactor that breaks is a judge error, and one that exits first and rejects gives WA.
    Otherwise the program's own failure counts, and only then what the interactor says.
    """
    host = interactor.command(supervisor, paths, rules)
    runs: list[Interaction] = []

    def start(guest: Command) -> Outcome:
        with starting(interactor):
            run = run_together(supervisor, guest, host, interactor.accept, interactor.closes_early)
        runs.append(run)
        return run.program

    outcome = program.supervised(supervisor, start, "-", rules, room)
    run = runs[-1]
    verdict, cause, remarks = interactor.ruling(run.interactor, paths)
    is_broken = verdict is Verdict.JE and run.interactor_ended
    rejected_first = verdict is Verdict.WA and run.interactor_was_first
    if Verdict.of(outcome) is not Verdict.AC and not is_broken and not rejected_first:
        verdict, cause = Verdict.of(outcome), ""
    if verdict is Verdict.TLE and (outcome.cpu or 0) < rules.time_limit:
        verdict, cause = deadlock(run, interactor, rules.clock(supervisor))
    if run.transcript and verdict is not Verdict.AC:
        heading = "the last lines of the program (>) and the interactor (<):"
        remarks = f"{remarks}\n{heading}\n{run.transcript}".lstrip()
    return Judgement(verdict, outcome, cause=cause, remarks=remarks)


def deadlock(run: Interaction, interactor: Checker, seconds: float) -> tuple[Verdict, str]:
    """The verdict when the clock ran out while the program was waiting."""
    if (run.interactor.cpu or 0) > seconds / 2:
        return Verdict.JE, f"{interactor.title} kept the program waiting for {seconds:g} s"
    cause = f"after {seconds:g} s the program was still waiting for {interactor.title}"
    return Verdict.TLE, f"{cause}, which hangs, does not flush its output, or is waiting too"
