"""Test suites: finding a program's cases, judging it on them, and the results as JSON."""

from __future__ import annotations

import os
from collections import Counter
from collections.abc import Callable, Hashable, Iterator
from dataclasses import dataclass, field
from pathlib import Path

from gridlang.diagnostics import GridlangError, either, error
from gridlang.runtime.faults import InputFault
from gridlang.tools.judge.cases import Case, cases_at, own_cases, programs_in, usual_places
from gridlang.tools.judge.checkers import Validation
from gridlang.tools.judge.limits import JudgeConfig, RulesResolver
from gridlang.tools.judge.metadata import problem_for
from gridlang.tools.judge.problems import Problem
from gridlang.tools.judge.processes import HandBack, Supervisor
from gridlang.tools.judge.verdicts import MB, Judgement, Rules, Submission, Verdict, not_text, read

LAYOUTS = (
    "a case is NAME.in with NAME.out or NAME.ans, in_1.txt with out_1.txt, 01 with 01.a, "
    "or a folder with input.txt and output.txt"
)


@dataclass
class Suite:
    """A program, its cases, and the results on them.

    `errors` are the faults that no verdict covers, in the program or in the files of a case.
    """

    program: Path
    problem: Problem | None = None  # whose limits hold for a case that has none of its own
    cases: list[Case] = field(default_factory=list)
    unanswered: list[Case] = field(default_factory=list)
    lone_answers: list[Path] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    rules: dict[Case, tuple[Rules, Validation]] = field(default_factory=dict)
    judged: dict[Case, Judgement] = field(default_factory=dict)  # in the order that they ended
    errors: list[GridlangError] = field(default_factory=list)
    sources: set[str] = field(default_factory=set)

    @property
    def judgements(self) -> dict[Case, Judgement]:
        """In the order of the cases."""
        return {case: self.judged[case] for case in self.cases if case in self.judged}

    @property
    def accepted(self) -> int:
        return sum(judgement.verdict is Verdict.AC for judgement in self.judged.values())

    @property
    def passed(self) -> bool:
        return self.accepted == len(self.cases)

    @property
    def has_failed(self) -> bool:
        """Whether something has gone wrong. A run that was cut short may have neither result."""
        return bool(self.errors) or self.accepted < len(self.judged)

    def judge(
        self, config: JudgeConfig, jobs: int, fail_fast: bool, on_case: Callable[[Case], object]
    ) -> None:
        """Fill in the results, which are kept after Ctrl-C too. `on_case` hears of each at once."""
        with RulesResolver(config) as resolver:
            try:
                self.rules = {case: resolver.rules_for(case, self.problem) for case in self.cases}
                self.notes += resolver.notes
                submission = config.submission(self.program)
            except GridlangError as problem:
                self.errors.append(problem)
                spans = [diagnostic.span for diagnostic in problem.diagnostics]
                self.sources = {span.source.path or "" for span in spans if span}
                return
            self.sources = submission.files
            with Supervisor(min(jobs, len(self.cases))) as supervisor:
                for cases, result in self.results(supervisor, submission):
                    if isinstance(result, Judgement):
                        self.judged.update(dict.fromkeys(cases, result))
                    else:
                        self.errors.append(result)
                    for case in cases:
                        on_case(case)
                    if fail_fast and self.has_failed:
                        break

    def results(
        self, supervisor: Supervisor, submission: Submission
    ) -> Iterator[tuple[list[Case], Judgement | GridlangError]]:
        """Each run as it ends. Cases that are the same files under the same rules share one."""

        def attempt(cases: list[Case]) -> Judgement | GridlangError:
            try:
                return judge_case(supervisor, submission, cases[0], *self.rules[cases[0]])
            except GridlangError as problem:
                return problem

        runs: dict[Hashable, list[Case]] = {}
        for case in self.cases:
            runs.setdefault((identity(case), self.rules[case]), []).append(case)
        return supervisor.as_completed(attempt, runs.values())

    def handed_back(self) -> dict[Case, HandBack]:
        """The cases at which native code stopped, as the C++ export would."""
        ends = (
            (case, judgement.outcome.handed_back) for case, judgement in self.judgements.items()
        )
        return {case: end for case, end in ends if end}

    def groups(self) -> dict[str, list[Judgement]]:
        """The judgements in each group of a package."""
        several = len({case.package for case in self.judgements}) > 1
        groups: dict[str, list[Judgement]] = {}
        for case, judgement in self.judgements.items():
            if case.package:
                name = case.input.parent.as_posix() if several else str(case.group)
                groups.setdefault(name, []).append(judgement)
        return groups

    def as_json(self) -> dict[str, object]:
        return {
            "program": str(self.program),
            "passed": self.passed,
            "errors": [str(problem) for problem in self.errors],
            "unanswered": [case.label for case in self.unanswered],
            "cases": [case_as_json(*pair) for pair in self.judgements.items()],
            "not_judged": [case.name for case in self.cases if case not in self.judged],
            "cpp_export_would_fail": [case.name for case in self.handed_back()],
            "without_input": [str(path) for path in self.lone_answers],
            "notes": self.notes,
            "groups": [group_as_json(*pair) for pair in self.groups().items()],
        }


def identity(case: Case) -> Hashable:
    return case.sample or tuple(p and os.path.realpath(p) for p in (case.input, case.answer))


def judge_case(
    supervisor: Supervisor, submission: Submission, case: Case, rules: Rules, validation: Validation
) -> Judgement:
    """Raises `GridlangError` if a file is at fault, since that says nothing of the program."""
    by_name = validation.compares and not case.sample  # so that a message can name the input
    given = case.sample[0] if case.sample else read(case.input, 0 if by_name else -1)
    answer = case.sample[1] if case.sample else read(case.answer) if case.answer else b""
    try:
        if by_name:
            return submission.judge(supervisor, case.input, answer, rules)
        return validation.judge(supervisor, submission, given, answer, rules)
    except InputFault as fault:
        raise not_text(case.answer or case.input, answer, fault) from None


def verdict_of(group: list[Judgement]) -> Verdict:
    """That of its first failure."""
    return next((j.verdict for j in group if j.verdict is not Verdict.AC), Verdict.AC)


def group_as_json(name: str, group: list[Judgement]) -> dict[str, object]:
    tally = Counter(judgement.verdict.name for judgement in group)
    return {"name": name, "verdict": verdict_of(group).name, "verdicts": tally}


def case_as_json(case: Case, judgement: Judgement) -> dict[str, object]:
    outcome, difference = judgement.outcome, judgement.difference
    sides = vars(difference) if difference else {}
    return {
        "name": case.name,
        "input": str(case.input),
        "answer": case.answer and str(case.answer),
        "verdict": judgement.verdict.name,
        "cpu_seconds": outcome.cpu and round(outcome.cpu, 3),
        "memory_mb": outcome.memory and round(outcome.memory / MB, 1),
        "backend": outcome.backend,
        "handed_back": outcome.handed_back and vars(outcome.handed_back),
        "stderr": outcome.errors,
        "difference": {
            name: {"line": side.line + 1, "column": side.start + 1, "cell": side.cell}
            for name, side in sides.items()
        }
        or None,
        "message": "\n".join(filter(None, [judgement.cause, judgement.remarks])),
    }


def suites_for(target: Path, places: list[Path], needs_answers: bool = True) -> list[Suite]:
    """A suite for the program `target`, or for each program in that folder; some may be empty."""
    if not target.is_dir():
        return [suite_of(target, places or usual_places(target, True), needs_answers)]
    programs = programs_in(target)
    crowds = Counter(program.parent for program in programs)
    return [
        suite_of(
            program,
            [place / program.stem for place in places]
            or usual_places(program, crowds[program.parent] == 1 or program.stem == "main"),
            needs_answers,
        )
        for program in programs
    ]


def suite_of(program: Path, places: list[Path], needs_answers: bool) -> Suite:
    found = cases_at([place for place in places if os.path.lexists(place)])
    problems = problem_for(own_cases(program)), *(case.problem for case in found.cases)
    problem = next(filter(None, problems), None)
    suite = Suite(program, problem, lone_answers=found.lone_answers, notes=found.notes)
    for case in found.cases:
        (suite.cases if case.answer or not needs_answers else suite.unanswered).append(case)
    return suite


def no_cases(target: Path, places: list[Path], suites: list[Suite]) -> GridlangError:
    if not suites:
        return error(f"no cases found: there is no .grid file in {target}")
    if target.is_dir():
        folders = [str(place / "NAME") for place in places] or ["cases/NAME beside it"]
        message = f"no cases found: no program in {target} has any in {either(folders)}"
    else:
        message = f"no cases found in {either(map(str, places or [own_cases(target)]))}"
    alone = [f"{case.label} has no answer; " for suite in suites for case in suite.unanswered]
    alone += [f"{path} has no input; " for suite in suites for path in suite.lone_answers]
    return error(message, None, "".join(alone[:1]) + LAYOUTS)
