"""A program with its cases: which there are, and how it does on them."""

from __future__ import annotations

import os
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from gridlang.diagnostics import GridlangError, either, error
from gridlang.judge.cases import Case, cases_at, own_cases, programs_in
from gridlang.judge.processes import Supervisor
from gridlang.judge.verdicts import MB, Judgement, Rules, Submission, Verdict

LAYOUTS = "a case is NAME.in with NAME.out or NAME.ans, or a folder with input.txt and output.txt"


@dataclass
class Suite:
    """`errors` are the faults that no verdict covers, in the program or in the files of a case."""

    program: Path
    cases: list[Case]
    unanswered: list[Path]
    judgements: dict[Case, Judgement] = field(default_factory=dict)
    errors: list[GridlangError] = field(default_factory=list)
    sources: set[str] = field(default_factory=set)

    @property
    def accepted(self) -> int:
        return sum(judgement.verdict is Verdict.AC for judgement in self.judgements.values())

    @property
    def passed(self) -> bool:
        return self.accepted == len(self.cases)

    def judge(
        self, rules: Rules, plugins: Sequence[str], jobs: int, advance: Callable[[], object]
    ) -> None:
        """Fill in the results. `advance` is called after each case."""
        try:
            submission = Submission(self.program, plugins)
        except GridlangError as problem:
            self.errors.append(problem)
            self.sources = {d.span.source.path or "" for d in problem.diagnostics if d.span}
            return
        self.sources = submission.files

        def attempt(case: Case) -> Judgement | GridlangError:
            assert case.answer
            try:
                return submission.judge_files(supervisor, case.input, case.answer, rules)
            except GridlangError as problem:
                return problem

        with Supervisor(min(jobs, len(self.cases))) as supervisor:
            for case, result in zip(self.cases, supervisor.map(attempt, self.cases), strict=True):
                if isinstance(result, Judgement):
                    self.judgements[case] = result
                else:
                    self.errors.append(result)
                advance()

    def as_json(self) -> dict[str, object]:
        return {
            "program": str(self.program),
            "passed": self.passed,
            "errors": [str(problem) for problem in self.errors],
            "unanswered": [str(path) for path in self.unanswered],
            "cases": [case_as_json(*pair) for pair in self.judgements.items()],
        }


def case_as_json(case: Case, judgement: Judgement) -> dict[str, object]:
    outcome, difference = judgement.outcome, judgement.difference
    sides = vars(difference) if difference else {}
    return {
        "name": case.name,
        "input": str(case.input),
        "answer": str(case.answer),
        "verdict": judgement.verdict.name,
        "cpu_seconds": outcome.cpu and round(outcome.cpu, 3),
        "memory_mb": outcome.memory and round(outcome.memory / MB, 1),
        "stderr": outcome.errors,
        "difference": {
            name: {"line": side.line + 1, "column": side.start + 1, "cell": side.cell}
            for name, side in sides.items()
        }
        or None,
    }


def suites_for(target: Path, places: list[Path]) -> list[Suite]:
    """A suite for the program `target`, or for each program in that folder; some may be empty."""
    if not target.is_dir():
        return [suite_of(target, places or [own_cases(target)])]
    return [
        suite_of(program, [place / program.stem for place in places] or [own_cases(program)])
        for program in programs_in(target)
    ]


def suite_of(program: Path, places: list[Path]) -> Suite:
    found = cases_at([place for place in places if os.path.lexists(place)])
    unanswered = [case.input for case in found if not case.answer]
    return Suite(program, [case for case in found if case.answer], unanswered)


def no_cases(target: Path, places: list[Path], suites: list[Suite]) -> GridlangError:
    if not suites:
        return error(f"no cases found: there is no .grid file in {target}")
    if target.is_dir():
        folders = [str(place / "NAME") for place in places] or ["cases/NAME beside it"]
        message = f"no cases found: no program in {target} has any in {either(folders)}"
    else:
        message = f"no cases found in {either(map(str, places or [own_cases(target)]))}"
    alone = [f"{path} has no answer; " for suite in suites for path in suite.unanswered]
    return error(message, None, "".join(alone[:1]) + LAYOUTS)
