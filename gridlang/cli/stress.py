"""`gridlang stress`."""

from __future__ import annotations

import sys
from argparse import ArgumentParser, Namespace
from pathlib import Path

from gridlang.cli import FAULT
from gridlang.cli.arguments import positive_integer
from gridlang.cli.judging import (
    add_rules,
    check_is_gridlang,
    config_from,
    orderly_exit,
    report_failure,
    seconds,
)
from gridlang.cli.run import read_file
from gridlang.cli.usage import UsageError
from gridlang.diagnostics import printable
from gridlang.runtime.io.decoding import decode
from gridlang.runtime.values import counted
from gridlang.tools.judge.cases import add_case, own_cases
from gridlang.tools.judge.limits import JudgeConfig
from gridlang.tools.judge.reporting import Screen, style_of, timed_on
from gridlang.tools.judge.stress import Counterexample, StressRun
from gridlang.tools.judge.suites import suites_for
from gridlang.tools.judge.tools import Tool, ToolFailure
from gridlang.tools.judge.verdicts import Submission

# Seconds. Most inputs take a few, and one gets impatient at about half a minute.
SHRINK_TIME = 25.0


def configure(parser: ArgumentParser) -> None:
    parser.add_argument("program", metavar="PROGRAM", help="a .grid file")
    parser.add_argument(
        "--generator",
        metavar="CMD",
        required=True,
        help="prints an input, with {seed} replaced by 1, 2, 3...; a .grid file reads the seed",
    )
    parser.add_argument(
        "--reference",
        metavar="CMD",
        help="reads an input and prints its answer; a command or a .grid file, which only a "
        "checker or an interactor can do without",
    )
    parser.add_argument(
        "--count",
        metavar="N",
        type=positive_integer,
        default=100,
        help="how many seeds to try (default: %(default)s)",
    )
    parser.add_argument(
        "--validator",
        metavar="CMD",
        help="reads an input, and exits with 0 if it keeps to the constraints; no other is used",
    )
    parser.add_argument("--no-shrink", action="store_true", help="leave a failing input as it is")
    parser.add_argument(
        "--shrink-time",
        metavar="SECONDS",
        type=seconds,
        default=SHRINK_TIME,
        help="the longest time to spend on shrinking (default: %(default)g)",
    )
    add_rules(parser)


def execute(options: Namespace) -> int:
    if options.reference is None and options.checker is None and options.interactor is None:
        raise UsageError("give a --reference, or else a --checker or an --interactor")
    read_file(options.program, 0)
    check_is_gridlang("stress", Path(options.program))
    try:
        with orderly_exit():
            return stress(Path(options.program), options, config_from(options))
    except ToolFailure as failure:
        return report_failure(failure)


def stress(path: Path, options: Namespace, config: JudgeConfig) -> int:
    def tool(role: str, command: str) -> Tool:
        backend = "python" if config.backend == "python" else "auto"  # a tool is not timed
        return Tool(role, command, config.plugins, config.rules, backend)

    screen = Screen()
    [suite] = suites_for(path, [])
    for note in config.notes_on(suite.problem):
        print(printable(f"gridlang: note: {note}"), file=sys.stderr)
    stress = StressRun(
        config.submission(path),
        tool("generator", options.generator),
        None if options.reference is None else tool("reference", options.reference),
        config.rules_for(suite.problem),
        config.validation,
        None if options.validator is None else tool("validator", options.validator),
    )
    try:
        with screen.progress(str(path), options.count) as advance:
            stress.run(options.count, advance)
    finally:
        if found := stress.smallest:
            heading = f"the smallest failing input is that of seed {found.seed}:"
            keep(stress, found, own_cases(path) / f"stress-{found.seed}", heading, screen)
    if stress.backends:
        print(f"gridlang: note: {path} was {timed_on(stress.backends, 'input')}", file=sys.stderr)
    if seeds := stress.handed_back:
        deed = f"native code handed {counted(len(seeds), 'input')} back to Python"
        note = f"{deed}, which the C++ export would fail; the first is that of seed {seeds[0]}"
        print(f"gridlang: note: {note}", file=sys.stderr)
    if not found:
        report_agreement(stress, options.count, screen)
        return 0
    if stress.validation.interactor and not options.no_shrink:
        screen.say("it is not shrunk, since the program does not read it", "yellow")
    elif not options.no_shrink:
        shrink(stress, found, path, options, screen)
    return FAULT


def report_agreement(stress: StressRun, count: int, screen: Screen) -> None:
    if stress.validator and stress.invalid == len(stress.seen):
        raise ToolFailure(f"{stress.validator.title} rejected every input of the generator")
    inputs = counted(len(stress.seen), "distinct input")
    inputs += f", of which the validator rejected {stress.invalid}" if stress.invalid else ""
    screen.say(f"no difference on {counted(count, 'seed')} ({inputs})", style_of(True))
    if len(stress.seen) == 1 < count:
        screen.say("hint: every input was the same; does the generator use its {seed}?", "yellow")


def shrink(
    stress: StressRun, found: Counterexample, path: Path, options: Namespace, screen: Screen
) -> None:
    logger = Submission(path, options.plugins, optimized=False)
    try:
        with screen.progress("shrinking", None):
            is_done = stress.shrink(found, logger, options.shrink_time)
    finally:
        if stress.shrunk:
            screen.say()
            name = own_cases(path) / f"stress-{found.seed}-shrunk"
            keep(stress, stress.shrunk, name, "it shrinks to:", screen)
    if not is_done:
        screen.say(f"shrinking stopped after {options.shrink_time:g} s (--shrink-time)", "yellow")
    if stress.shrunk and not stress.validator:
        hint = "if that input breaks the constraints, delete it and give a --validator"
        screen.say(f"hint: {hint}", "yellow")


def keep(
    stress: StressRun, failure: Counterexample, name: Path, heading: str, screen: Screen
) -> None:
    """Save the failure and show it. Neither depends on the other going well."""
    try:
        saved = add_case(name.parent, name.name, failure.input, failure.answer)
    finally:
        screen.say(heading, "bold")
        screen.quote(decode(failure.input), keep_end=False)
        subject = "the shrunk input" if failure is stress.shrunk else f"seed {failure.seed}"
        screen.explain(subject, failure.judgement, stress.rules)
    answer = "the reference's answer" if stress.reference else "an empty answer"
    screen.say(f"saved as {saved}, with {answer} beside it")
