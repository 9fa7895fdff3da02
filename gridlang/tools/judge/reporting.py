"""Printing the results of `test` and `stress`.

Text from files reaches rich only as `Text`, never as markup.
"""

from __future__ import annotations

import io
import os
import sys
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from rich.cells import cell_len
from rich.console import Console
from rich.padding import Padding
from rich.progress import BarColumn, MofNCompleteColumn, Progress, TextColumn
from rich.table import Table
from rich.text import Text

from gridlang.diagnostics import printable
from gridlang.runtime.values import counted
from gridlang.tools.judge.cases import Case
from gridlang.tools.judge.processes import HandBack
from gridlang.tools.judge.side_by_side import side_by_side
from gridlang.tools.judge.suites import Suite, verdict_of
from gridlang.tools.judge.verdicts import MB, Judgement, Rules, Verdict

# One bug fails many cases, and the first few say enough about it.
EXPLAINED_CASES = 3
QUOTED_LINES, QUOTED_WIDTH = 40, 200
PIPED_WIDTH = 120
# A longer name moves only its own row out of line.
WIDEST_NAME = 70
BACKENDS = {
    "python": "the Python back end",
    "native": "the native back end",
    "cpp export": "the C++ export",
    "python export": "the Python export",
}
HAND_BACK_REASONS = {
    "overflow": "an integer passes 64 bits",
    "error": "the program fails",
    "unusual": "native code cannot do this",
}


class Screen(Console):
    """Standard output: in colour on a terminal, and plain when piped or under NO_COLOR."""

    def __init__(self) -> None:
        if isinstance(sys.stdout, io.TextIOWrapper):
            sys.stdout.reconfigure(errors="backslashreplace")
        self.is_plain = not sys.stdout.isatty() or bool(os.environ.get("NO_COLOR"))
        super().__init__(
            force_terminal=False if self.is_plain else None,
            color_system=None if self.is_plain else "auto",
            width=None if sys.stdout.isatty() else PIPED_WIDTH,
            soft_wrap=True,
        )

    def on_broken_pipe(self) -> None:
        raise BrokenPipeError

    def say(self, line: str = "", style: str = "") -> None:
        self.print(Text(printable(line), style))

    def quote(self, text: str, keep_end: bool = True) -> None:
        """Indented, and cut down to its last lines or its first."""
        lines = text.replace("\r\n", "\n").rstrip("\n").split("\n") if text else []
        if len(lines) > QUOTED_LINES:
            lines = ["...", *lines[-QUOTED_LINES:]] if keep_end else [*lines[:QUOTED_LINES], "..."]
        for line in lines:
            self.say(f"  {line[:QUOTED_WIDTH]}{'...' * (len(line) > QUOTED_WIDTH)}".rstrip())

    @contextmanager
    def progress(self, title: str, total: int | None) -> Iterator[Callable[[], object]]:
        """A bar that is gone afterwards. It gives the function that moves it on by one."""
        if self.is_plain:
            yield lambda: None
            return
        columns = TextColumn("{task.description}", markup=False), BarColumn(), MofNCompleteColumn()
        with Progress(*columns[: 3 if total else 2], console=self, transient=True) as bar:
            task = bar.add_task(printable(title), total=total)
            yield lambda: bar.advance(task)

    @contextmanager
    def suite(self, suite: Suite) -> Iterator[Callable[[Case], None]]:
        """Show a suite while it is judged. It gives the function that shows one case's verdict."""
        widths = (cell_len(printable(case.name)) for case in suite.cases)
        width = min(max(len("case"), *widths), WIDEST_NAME)
        heading = [table_row("case", width, Text("verdict"), "time", "memory")]

        def show(case: Case) -> None:
            if judgement := suite.judged.get(case):
                if heading:
                    self.print(heading.pop(), style="bold")
                self.verdict(case, judgement, width)
            advance()

        self.say(str(suite.program), "bold")
        try:
            with self.progress(str(suite.program), len(suite.cases)) as advance:
                yield show
        except KeyboardInterrupt:
            self.details(suite)
            raise
        self.details(suite)

    def verdict(self, case: Case, judgement: Judgement, width: int) -> None:
        cpu, memory = judgement.outcome.cpu, judgement.outcome.memory
        verdict = Text(judgement.verdict.name, style_of(judgement.verdict is Verdict.AC))
        time = "-" if cpu is None else f"{cpu:.2f} s"
        peak = "-" if memory is None else f"{memory / MB:.0f} MB"
        self.print(table_row(case.name, width, verdict, time, peak))

    def details(self, suite: Suite) -> None:
        """What follows the table: the groups, the notes, and the first failures."""
        if suite.judged:
            backends = Counter(judgement.outcome.backend for judgement in suite.judged.values())
            self.say(f"  {timed_on(backends, 'case')}", "dim")
        if groups := suite.groups():
            self.say()
            self.groups(groups)
        for case in suite.unanswered:
            self.say(f"  not run: {case.label} has no answer", "yellow")
        for path in suite.lone_answers:
            self.say(f"  not run: {path} has no input", "yellow")
        for note in suite.notes:
            self.say(f"  note: {note}", "yellow")
        for problem in suite.errors:
            for line in str(problem).split("\n"):
                self.say(line)
        failed: dict[int, Case] = {}  # cases that share a run are explained once
        for case, judgement in suite.judgements.items():
            if judgement.verdict is not Verdict.AC:
                failed.setdefault(id(judgement), case)
        for case in list(failed.values())[:EXPLAINED_CASES]:
            self.say()
            self.explain(case.label, suite.judged[case], suite.rules[case][0])
        self.say()

    def groups(self, groups: dict[str, list[Judgement]]) -> None:
        table = Table("group", "verdict", "passed", "slowest", box=None, pad_edge=False)
        table.columns[0].overflow = "fold"
        table.columns[2].justify = table.columns[3].justify = "right"
        for name, group in groups.items():
            verdict = verdict_of(group)
            table.add_row(
                Text(printable(name)),
                Text(verdict.name, style_of(verdict is Verdict.AC)),
                f"{sum(j.verdict is Verdict.AC for j in group)} of {len(group)}",
                f"{max(j.outcome.cpu or 0 for j in group):.2f} s",
            )
        self.print(Padding(table, (0, 0, 0, 2), expand=False), soft_wrap=False)

    def explain(self, subject: str, judgement: Judgement, rules: Rules) -> None:
        verdict = judgement.verdict
        self.say(f"{verdict.name} on {subject}: {reason(judgement, rules)}", style_of(False))
        if judgement.difference:
            for row in side_by_side(judgement.difference, self.width - 2):
                self.print(Text.assemble("  ", row))
        self.quote(judgement.remarks)
        self.quote(judgement.outcome.errors)

    def summary(self, suites: list[Suite], is_interrupted: bool) -> None:
        judged = [suite for suite in suites if suite.cases]
        if idle := [str(suite.program) for suite in suites if not suite.cases]:
            self.say(f"no cases for {', '.join(idle)}", "yellow")
        total = sum(len(suite.cases) for suite in judged)
        tally = Counter(j.verdict.name for suite in judged for j in suite.judged.values())
        tally["not judged"] = total - tally.total()
        line = f"{tally.pop('AC', 0)} of {counted(total, 'case')} passed"
        if len(judged) > 1:
            line += f" in {len(judged)} programs"
        if others := [f"{number} {name}" for name, number in tally.items() if number]:
            line += f" ({', '.join(others)})"
        self.say("interrupted: " * is_interrupted + line, style_of(not others))
        if len(judged) > 1 and (failed := [str(s.program) for s in judged if s.has_failed]):
            self.say(f"failed: {', '.join(failed)}")
        for suite in judged:
            self.hand_backs(suite)

    def hand_backs(self, suite: Suite) -> None:
        """A run-time error is left out, since it is reported already."""
        names: dict[HandBack, list[str]] = {}
        for case, end in suite.handed_back().items():
            if suite.judged[case].verdict is not Verdict.RE:
                names.setdefault(end, []).append(case.name)
        if names:
            cases = counted(sum(map(len, names.values())), "case")
            deed = f"native code handed {cases} of {suite.program} back to Python"
            self.say(f"{deed}, which the C++ export would fail:", "yellow")
        for end, cases_there in names.items():
            place = f"{end.file}:{end.line}: " if end.line else ""
            why = HAND_BACK_REASONS.get(end.reason, end.reason)
            self.say(f"  {place}{why} on {', '.join(cases_there)}", "yellow")


def table_row(name: str, width: int, verdict: Text, time: str, memory: str) -> Text:
    name = printable(name)
    gap, rest = " " * (width - cell_len(name)), " " * (len("verdict") - len(verdict))
    return Text.assemble(f"  {name}{gap}  ", verdict, f"{rest}  {time:>7}  {memory:>7}")


def timed_on(backends: Counter[str | None], noun: str) -> str:
    used = {title: backends[name] for name, title in BACKENDS.items() if backends[name]}
    shares = [f"{title} ({counted(count, noun)})" for title, count in used.items()]
    return "timed on " + " and ".join(shares if len(used) > 1 else used)


def style_of(passed: bool) -> str:
    return "bold green" if passed else "bold red"


def reason(judgement: Judgement, rules: Rules) -> str:
    verdict, outcome = judgement.verdict, judgement.outcome
    if judgement.cause:
        return f"{verdict}; {judgement.cause}"
    if judgement.difference:
        side = judgement.difference.actual
        return f"{verdict} at line {side.line + 1}, column {side.start + 1}"
    if verdict is Verdict.TLE:
        return f"{verdict} (--time-limit {rules.time_limit:g})"
    if verdict is Verdict.MLE:
        return f"{verdict} (--memory-limit {rules.memory_limit})"
    if verdict is Verdict.OLE and rules.output_limit:
        return f"{verdict} (the package allows {rules.output_limit} MB)"
    if verdict is Verdict.OLE:
        return f"{verdict}; is there a `print` or a `show` in a loop that does not end?"
    return f"{verdict}; the program {outcome.ending}" if outcome.status != 1 else str(verdict)
