"""The terms on which a case is judged: what its problem sets, unless the command line does."""

from __future__ import annotations

import math
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path

from gridlang.tools.judge.cases import Case
from gridlang.tools.judge.checkers import Referee
from gridlang.tools.judge.exports import ExportedSubmission
from gridlang.tools.judge.packages import Package
from gridlang.tools.judge.verdicts import Rules, Submission


@dataclass(frozen=True)
class Choices:
    """What the command line asks for. Where it is silent, `rules` has the defaults."""

    rules: Rules = Rules()
    referee: Referee = Referee()
    plugins: Sequence[str] = ()
    backend: str = "python"
    sets_time: bool = False
    sets_memory: bool = False
    sets_validation: bool = False
    export: str | None = None  # the language in which the program's export is judged

    def submission(self, program: Path) -> Submission:
        """Compile the program, or its export. Raises `GridlangError`."""
        if self.export:
            return ExportedSubmission(program, self.plugins, self.export)
        return Submission(program, self.plugins, self.backend)


@dataclass
class Terms:
    """Reads each package once. What it has built is gone when its `with` block is left."""

    choices: Choices
    packages: dict[Path, Package] = field(default_factory=dict)
    remarks: list[str] = field(default_factory=list)

    def __enter__(self) -> Terms:
        return self

    def __exit__(self, *problem: object) -> None:
        for package in self.packages.values():
            for build in package.builds:
                build.discard()

    @property
    def notes(self) -> list[str]:
        own = [note for package in self.packages.values() for note in package.all_notes()]
        return list(dict.fromkeys(own + self.remarks))

    def of(self, case: Case) -> tuple[Rules, Referee]:
        """Raises `GridlangError` if the case's package is at fault."""
        chosen = self.choices
        rules, referee = chosen.rules, chosen.referee
        if case.package:
            rules, referee = self.in_package(case.package, case.input)
        elif problem := case.problem:
            memory = math.ceil(problem.megabytes or rules.memory_limit)
            rules = replace(
                rules, time_limit=problem.seconds or rules.time_limit, memory_limit=memory
            )
            if problem.is_interactive and not referee.interactor:
                self.remarks.append(f"{case.input}: the problem is interactive; give --interactor")
        if chosen.sets_time:
            rules = replace(rules, time_limit=chosen.rules.time_limit)
        if chosen.sets_memory:
            rules = replace(rules, memory_limit=chosen.rules.memory_limit)
        return rules, referee

    def in_package(self, root: Path, given: Path) -> tuple[Rules, Referee]:
        if root not in self.packages:
            self.packages[root] = Package(root)
        package, chosen = self.packages[root], self.choices
        rules = package.limited(chosen.rules)
        if not package.time_limit and not chosen.sets_time:
            limit = f"{rules.time_limit:g} s"
            self.remarks.append(f"{root} states no time limit, so it is {limit}; see --time-limit")
        if chosen.sets_validation:
            self.remarks.append(f"{root}: the options take the place of its validator and flags")
            return rules, chosen.referee
        return package.validation(given, rules)
