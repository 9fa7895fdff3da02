"""Choosing each case's limits and validation: its problem's, unless an option overrides them."""

from __future__ import annotations

import math
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path

from gridlang.backends.sizes import MAX_BYTES
from gridlang.tools.judge.cases import Case
from gridlang.tools.judge.checkers import Validation
from gridlang.tools.judge.exports import ExportedSubmission
from gridlang.tools.judge.packages import Package
from gridlang.tools.judge.problems import Problem
from gridlang.tools.judge.verdicts import Rules, Submission


@dataclass(frozen=True)
class JudgeConfig:
    """The judging options from the command line. `rules` has defaults for those not given."""

    rules: Rules = Rules()
    validation: Validation = Validation()
    plugins: Sequence[str] = ()
    backend: str = "python"
    sets_time: bool = False
    sets_memory: bool = False
    sets_validation: bool = False
    export: str | None = None  # the language in which the program's export is judged
    max_bytes: int = MAX_BYTES  # of that export

    def submission(self, program: Path) -> Submission:
        """Compile the program, or its export. Raises `GridlangError`."""
        if self.export:
            return ExportedSubmission(program, self.plugins, self.export, self.max_bytes)
        return Submission(program, self.plugins, self.backend)

    def overriding(self, rules: Rules) -> Rules:
        """These rules, with the limits that the command line sets."""
        if self.sets_time:
            rules = replace(rules, time_limit=self.rules.time_limit)
        return replace(rules, memory_limit=self.rules.memory_limit) if self.sets_memory else rules

    def rules_for(self, problem: Problem | None) -> Rules:
        problem, rules = problem or Problem(), self.rules
        memory = math.ceil(problem.megabytes or rules.memory_limit)
        seconds = problem.seconds or rules.time_limit
        return self.overriding(replace(rules, time_limit=seconds, memory_limit=memory))

    def notes_on(self, problem: Problem | None) -> list[str]:
        """How the problem's own judge differs from this run."""
        if problem is None:
            return []
        notes = [problem.note_on_files] if problem.note_on_files else []
        if problem.is_interactive and not self.validation.interactor:
            notes.append("the problem is interactive; give --interactor")
        elif problem.has_checker and not self.sets_validation:
            notes.append("the problem's own checker is not run; see --checker and --tolerance")
        return notes


@dataclass
class RulesResolver:
    """Gives the rules and the validation for each case, and collects notes on them.

    It reads each package once. The validators that were built are deleted when its `with` block is
    left.
    """

    config: JudgeConfig
    packages: dict[Path, Package] = field(default_factory=dict)
    remarks: list[str] = field(default_factory=list)

    def __enter__(self) -> RulesResolver:
        return self

    def __exit__(self, *problem: object) -> None:
        for package in self.packages.values():
            for build in package.builds:
                build.discard()

    @property
    def notes(self) -> list[str]:
        own = [note for package in self.packages.values() for note in package.all_notes()]
        return list(dict.fromkeys(own + self.remarks))

    def rules_for(self, case: Case, problem: Problem | None) -> tuple[Rules, Validation]:
        """`problem` is for a case that has none. Raises `GridlangError` for a faulty package."""
        if case.package:
            rules, validation = self.in_package(case.package, case.input)
            return self.config.overriding(rules), validation
        problem = case.problem or problem
        self.remarks += self.config.notes_on(problem)
        return self.config.rules_for(problem), self.config.validation

    def in_package(self, root: Path, given: Path) -> tuple[Rules, Validation]:
        if root not in self.packages:
            self.packages[root] = Package(root)
        package, config = self.packages[root], self.config
        rules = package.limited(config.rules)
        if not package.time_limit and not config.sets_time:
            limit = f"{rules.time_limit:g} s"
            self.remarks.append(f"{root} states no time limit, so it is {limit}; see --time-limit")
        if config.sets_validation:
            self.remarks.append(f"{root}: the options take the place of its validator and flags")
            return rules, config.validation
        return package.validation(given, rules)
