"""Running a compiled program on one input, and giving the verdict."""

from __future__ import annotations

import marshal
import os
import signal
import sys
from collections.abc import Callable, Iterable
from contextlib import redirect_stdout, suppress
from dataclasses import dataclass, replace
from enum import StrEnum
from pathlib import Path
from threading import Lock

from gridlang.diagnostics import GridlangError, Source, error, span_at
from gridlang.driver.compiler import Compilation
from gridlang.driver.launch import LONGEST_READ
from gridlang.driver.native.binaries import Binary
from gridlang.driver.native.toolchain import find_compiler
from gridlang.driver.running import PATIENCE
from gridlang.runtime.faults import InputFault
from gridlang.runtime.io.decoding import decode, roughly_decode, tidy
from gridlang.runtime.limits import MAX_CELLS
from gridlang.syntax.loader import source_from
from gridlang.tools.judge.comparison import Difference, compare
from gridlang.tools.judge.processes import (
    Command,
    HandBack,
    Outcome,
    ResourceLimits,
    Supervisor,
    scratch_folder,
)
from gridlang.tools.judge.tolerance import STRICT, Tolerance

MB = 1 << 20
# A program may print this much more than twice its answer. Kattis allows 8 MB in all.
SPARE_OUTPUT = 16 * MB
# The limit is on CPU time. The clock is for a case that waits, and for Windows, where the system
# does not stop a case. It is generous, so that a busy machine fails no case.
CLOCK_FACTOR, CLOCK_SPARE = 3, 3.0
# A day, which is well within what the system's timers take.
LONGEST_TIME_LIMIT = 86_400

START_WORKER = "import sys, gridlang.cli.worker as w; sys.exit(w.main(*sys.argv[1:]))"


class Verdict(StrEnum):
    """A verdict's usual abbreviation, and its full name."""

    AC = "accepted"
    WA = "wrong answer"
    RE = "run-time error"
    TLE = "time limit exceeded"
    MLE = "memory limit exceeded"
    OLE = "output limit exceeded"
    JE = "judge error"

    @staticmethod
    def of(outcome: Outcome) -> Verdict:
        """The verdict on a run, before its output is looked at."""
        if outcome.exceeded:
            verdicts = {"time": Verdict.TLE, "memory": Verdict.MLE, "output": Verdict.OLE}
            return verdicts[outcome.exceeded]
        return Verdict.RE if outcome.status else Verdict.AC


@dataclass(frozen=True)
class Rules:
    """The limits for one case, and how its output is compared with the answer.

    Time is in seconds of CPU time. Memory and output are in megabytes.
    """

    time_limit: float = 10.0
    memory_limit: int = 1024
    comparison: str = "lines"
    max_cells: int = MAX_CELLS
    tolerance: Tolerance = STRICT
    output_limit: int | None = None
    seed: int = 0

    def clock(self, supervisor: Supervisor) -> float:
        """The seconds that a case may take on the clock."""
        crowding = max(supervisor.jobs / (os.cpu_count() or 1), 1)
        return (self.time_limit * CLOCK_FACTOR + CLOCK_SPARE) * crowding

    def room_for(self, answer_size: int) -> int:
        """The bytes that a program may print."""
        return self.output_limit * MB if self.output_limit else 2 * answer_size + SPARE_OUTPUT


@dataclass(frozen=True)
class Judgement:
    """The verdict on one run, with the evidence for it.

    `cause` is what a checker or an interactor did, and `remarks` what it said.
    """

    verdict: Verdict
    outcome: Outcome
    difference: Difference | None = None
    cause: str = ""
    remarks: str = ""


class Submission:
    """A program, compiled once for all its runs. `files` are those that it was made from.

    With the back end "auto", short runs do not wait for a C++ compiler. The first run that proves
    long is given up and done again natively, as are all that follow.
    """

    def __init__(
        self,
        path: Path,
        plugins: Iterable[str] = (),
        backend: str = "python",
        optimized: bool = True,
    ) -> None:
        source = read_program(path)
        with redirect_stdout(sys.stderr):  # what a plugin prints is no part of the report
            self.compilation = compilation = Compilation(source, plugins)
            compiled = compilation.built(compilation.checked(optimized=optimized))
        self.code = tuple(vars(compiled).values())
        self.files = {*compilation.used_files, *compilation.language.files()}
        self.binary: Binary | None = None
        self.building = Lock()
        self.may_go_native = backend == "auto" and not compiled.plugins and bool(find_compiler())
        if backend == "native":
            self.build(backend)

    @property
    def backend(self) -> str:
        """What a run starts on."""
        return "native" if self.binary else "python"

    def build(self, backend: str) -> None:
        from gridlang.driver.native.building import binary_for

        self.binary = binary_for(self.compilation, backend)
        self.may_go_native = False

    def worker(
        self, job: str, folder: Path, rules: Rules, limits: ResourceLimits, input_path: str = "-"
    ) -> Command:
        """The command that does one of the jobs of cli/worker.py, with its files in `folder`."""
        binary = tuple(vars(self.binary).values()) if self.binary else None
        (folder / "code").write_bytes(marshal.dumps((self.code, binary)))
        arguments = (job, folder, input_path, rules.time_limit, rules.max_cells, rules.seed)
        words = [sys.executable, "-P", "-c", START_WORKER, *map(str, arguments)]
        path = os.pathsep.join(map(os.path.abspath, sys.path))
        return Command(words, limits, {"PYTHONPATH": path})

    def command(
        self, folder: Path, rules: Rules, limits: ResourceLimits, input_path: str
    ) -> Command:
        """The command that runs one case, and records what it used in `folder`."""
        return self.worker("run", folder, rules, limits, input_path)

    def cpu_time(self, of_process: float | None, recorded: float) -> float:
        """The time to charge. The system's figure, where there is one, includes native code."""
        return of_process or recorded

    def supervised(
        self,
        supervisor: Supervisor,
        start: Callable[[Command], Outcome],
        input_path: str,
        rules: Rules,
        room: int,
    ) -> Outcome:
        """Have `start` run the program in a process of its own, and hold that to the rules."""
        if self.may_go_native:
            brief = replace(rules, time_limit=min(rules.time_limit, PATIENCE))
            outcome = self.measured(supervisor, start, input_path, brief, room)
            if outcome.exceeded not in ("time", "memory"):
                return outcome
            with self.building:
                if self.may_go_native:
                    self.build("auto")
        return self.measured(supervisor, start, input_path, rules, room)

    def measured(
        self,
        supervisor: Supervisor,
        start: Callable[[Command], Outcome],
        input_path: str,
        rules: Rules,
        room: int,
    ) -> Outcome:
        limits = ResourceLimits(rules.clock(supervisor), room, rules.memory_limit * MB)
        with scratch_folder() as folder:
            backend = self.backend
            outcome = start(self.command(folder, rules, limits, input_path))
            with suppress(OSError, EOFError):
                outcome.handed_back = HandBack(
                    *marshal.loads((folder / "handed-back").read_bytes())
                )
            outcome.backend = "python" if outcome.handed_back else backend
            with suppress(OSError, EOFError):  # a process that was killed has left no figures
                cpu, memory = marshal.loads((folder / "usage").read_bytes())
                outcome.cpu = self.cpu_time(outcome.cpu, cpu)
                outcome.memory = memory or outcome.memory
        if (outcome.memory or 0) > limits.memory:
            outcome.exceeded = "memory"
        elif not outcome.exceeded and is_out_of_time(outcome, rules.time_limit):
            outcome.exceeded = "time"
        return outcome

    def run(self, supervisor: Supervisor, given: Path | bytes, rules: Rules, room: int) -> Outcome:
        """Run on a file or on these bytes. It may print `room` bytes."""
        input_path, stdin = ("-", given) if isinstance(given, bytes) else (str(given), b"")
        return self.supervised(
            supervisor, lambda command: supervisor.run(command, stdin), input_path, rules, room
        )

    def judge(
        self, supervisor: Supervisor, given: Path | bytes, answer: bytes, rules: Rules
    ) -> Judgement:
        """Run and compare. Raises `InputFault` if the answer is not text."""
        outcome = self.run(supervisor, given, rules, rules.room_for(len(answer)))
        output, outcome.output = outcome.output, b""  # judgements are kept, and outputs are large
        if Verdict.of(outcome) is not Verdict.AC:
            return Judgement(Verdict.of(outcome), outcome)
        difference = compare(answer, output, rules.comparison, rules.tolerance)
        return Judgement(Verdict.WA if difference else Verdict.AC, outcome, difference)


def is_out_of_time(outcome: Outcome, seconds: float) -> bool:
    by_timer = hasattr(signal, "SIGPROF") and -outcome.status in (signal.SIGPROF, signal.SIGXCPU)
    return by_timer or (outcome.cpu or 0) > seconds


def read(path: Path, limit: int = -1) -> bytes:
    try:
        if path.exists() and not path.is_file():  # opening a named pipe would wait for ever
            raise error(f"cannot read {path}: it is not a plain file")
        with path.open("rb") as file:
            return file.read(limit)
    except OSError as problem:
        raise error(f"cannot read {path}: {problem.strerror}") from None


def read_program(path: Path) -> Source:
    return source_from(read(path, LONGEST_READ), str(path), os.path.abspath(path))


def read_source(path: Path) -> Source:
    data = read(path)
    try:
        return Source(str(path), tidy(decode(data)))
    except InputFault as fault:
        raise not_text(path, data, fault) from None


def not_text(path: Path, data: bytes, fault: InputFault) -> GridlangError:
    source = Source(str(path), tidy(roughly_decode(data)))
    return error(fault.message, span_at(source, fault.line, fault.column), fault.hint)
