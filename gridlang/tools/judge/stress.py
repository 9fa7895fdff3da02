"""Looking for an input on which a program and a reference disagree, and for a smaller one."""

from __future__ import annotations

import re
import time
from collections import Counter
from collections.abc import Callable
from concurrent.futures import CancelledError
from contextlib import suppress
from copy import copy
from dataclasses import dataclass, field, replace

from gridlang.runtime.io.decoding import decode, tidy
from gridlang.tools.judge.checkers import Validation
from gridlang.tools.judge.processes import Supervisor
from gridlang.tools.judge.shrinking.shrinker import Shrinker
from gridlang.tools.judge.tools import Tool, ToolFailure
from gridlang.tools.judge.verdicts import Judgement, Rules, Submission, Verdict

# After the first failure this many more seeds are tried, for a smaller input that fails too.
FURTHER_SEEDS = 100
# A cut input may be one on which something never ends. So each run gets a few times what the
# whole of the failing attempt took, and a second.
SHRINKING_FACTOR, SHRINKING_SPARE = 3, 1.0
# An input validator of a problem package accepts with 42.
VALID = (0, 42)
PLACE_IN_PROGRAM = re.compile(r"^(?!<stdin>)(.*:\d+): (?:error|note):", re.MULTILINE)


@dataclass(frozen=True)
class Counterexample:
    """An input on which the program fails, with the reference's answer and the verdict.

    `seconds` are those on the clock, for the reference and the program together.
    """

    seed: int
    input: bytes
    answer: bytes
    judgement: Judgement
    seconds: float

    @property
    def symptom(self) -> tuple[Verdict, list[str]]:
        """What a smaller input must have too: the verdict, and the place of a run-time error."""
        verdict, errors = self.judgement.verdict, self.judgement.outcome.errors
        return verdict, PLACE_IN_PROGRAM.findall(errors)[:1] if verdict is Verdict.RE else []


@dataclass
class StressRun:
    """Runs a program against a reference on generated inputs, and shrinks a failing one.

    `smallest` and `shrunk` are valid at any moment, so an interruption loses nothing.
    """

    program: Submission
    generator: Tool
    reference: Tool | None
    rules: Rules
    validation: Validation = Validation()
    validator: Tool | None = None
    smallest: Counterexample | None = None
    shrunk: Counterexample | None = None
    seen: set[int] = field(default_factory=set)  # a hash of each input
    backends: Counter[str | None] = field(default_factory=Counter)  # of the program's runs
    invalid: int = 0  # how many of those the validator has rejected
    handed_back: list[int] = field(default_factory=list)  # seeds that passed only on Python

    def run(self, count: int, advance: Callable[[], object]) -> None:
        """Try the seeds from 1 to `count`. `advance` is called after each."""
        with Supervisor() as supervisor:
            for seed in range(1, count + 1):
                [failure] = supervisor.map(lambda seed: self.attempt(supervisor, seed), [seed])
                if failure and not self.smallest:
                    count = min(count, seed + FURTHER_SEEDS)
                self.smallest = failure or self.smallest
                advance()
                if seed == count:
                    break

    def attempt(self, supervisor: Supervisor, seed: int) -> Counterexample | None:
        """The failure on this seed's input, unless that is no smaller than the smallest."""
        given = self.generator.output(supervisor, seed)
        if not given.strip():
            raise self.generator.failure(seed, "printed nothing")
        if hash(given) in self.seen or (self.smallest and len(given) >= len(self.smallest.input)):
            return None
        self.seen.add(hash(given))
        if not self.is_valid(supervisor, seed, given):
            self.invalid += 1
            return None
        return self.failure_on(supervisor, seed, given)

    def is_valid(self, supervisor: Supervisor, seed: int, given: bytes) -> bool:
        return not self.validator or self.validator.run(supervisor, seed, given).status in VALID

    def failure_on(self, supervisor: Supervisor, seed: int, given: bytes) -> Counterexample | None:
        started = time.monotonic()
        answer = self.reference.output(supervisor, seed, given) if self.reference else b""
        judgement = self.validation.judge(supervisor, self.program, given, answer, self.rules)
        self.backends[judgement.outcome.backend] += 1
        if judgement.verdict is Verdict.JE:
            raise ToolFailure(f"on seed {seed}, {judgement.cause}", judgement.remarks)
        if judgement.verdict is Verdict.AC:
            self.handed_back += [seed] * bool(judgement.outcome.handed_back)
            return None
        return Counterexample(seed, given, answer, judgement, time.monotonic() - started)

    def shrink(self, original: Counterexample, logger: Submission, seconds: float) -> bool:
        """Set `shrunk`, if there is a smaller failure. Says whether that ended within the time."""
        hasty = self.within(original.seconds * SHRINKING_FACTOR + SHRINKING_SPARE)
        latest: Counterexample | None = None

        def fails(text: str) -> bool:
            nonlocal latest
            latest, given = None, text.encode()
            with suppress(ToolFailure):
                if hasty.is_valid(supervisor, original.seed, given):
                    latest = hasty.failure_on(supervisor, original.seed, given)
            return latest is not None and latest.symptom == original.symptom

        def keep() -> None:
            self.shrunk = latest

        with Supervisor(seconds=seconds) as supervisor, suppress(CancelledError):
            shrinker = Shrinker(supervisor, logger, hasty.rules, fails, keep, not self.validator)
            list(supervisor.map(shrinker.run, [tidy(decode(original.input))]))
            return True
        return False

    def within(self, seconds: float) -> StressRun:
        """The same stress run, in which no run may take longer than this."""

        def hurried(rules: Rules) -> Rules:
            return replace(rules, time_limit=min(rules.time_limit, seconds))

        reference = copy(self.reference)
        if reference:
            reference.rules = hurried(reference.rules)
        return replace(self, reference=reference, rules=hurried(self.rules), handed_back=[])
