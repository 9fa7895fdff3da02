"""`gridlang test`."""

from __future__ import annotations

import json
import os
import sys
from argparse import ArgumentParser, Namespace
from collections.abc import Iterator
from pathlib import Path
from typing import NoReturn

from gridlang.cli import FAULT
from gridlang.cli.arguments import positive_integer
from gridlang.cli.judging import (
    add_rules,
    check_is_gridlang,
    config_from,
    orderly_exit,
    report_failure,
)
from gridlang.cli.usage import UsageError
from gridlang.diagnostics import GridlangError
from gridlang.tools.judge import memory
from gridlang.tools.judge.cases import CPH_SUFFIX, is_answer, is_input, own_cases
from gridlang.tools.judge.limits import JudgeConfig
from gridlang.tools.judge.metadata import COMPANION_FILE
from gridlang.tools.judge.suites import LAYOUTS, Suite, no_cases, suites_for
from gridlang.tools.judge.tools import ToolFailure
from gridlang.tools.judge.watching import Watcher


def configure(parser: ArgumentParser) -> None:
    parser.add_argument(
        "program", metavar="PROGRAM", type=Path, help="a .grid file, or a folder of them"
    )
    parser.add_argument(
        "cases",
        metavar="CASES",
        type=Path,
        nargs="*",
        default=[],
        help="folders, problem packages, or files of cases (default: cases/NAME/ beside the "
        "program NAME.grid, or else test/, tests/, in_*.txt or its file in .cph/)",
    )
    add_rules(parser)
    parser.add_argument(
        "--jobs",
        metavar="N",
        type=positive_integer,
        default=1,
        help="how many cases run at a time (default: 1, which gives the steadiest times)",
    )
    parser.add_argument("--fail-fast", action="store_true", help="stop at the first failure")
    parser.add_argument("--json", action="store_true", help="print the results as JSON")
    parser.add_argument("--watch", action="store_true", help="run again whenever a file changes")


def execute(options: Namespace) -> int:
    check_paths(options.program, options.cases)
    with orderly_exit():
        if options.watch:
            watch(options)
        try:
            suites = judge(options, config_from(options))
        except ToolFailure as failure:
            return report_failure(failure)
    return 0 if all(suite.passed for suite in suites) else FAULT


def check_paths(target: Path, places: list[Path]) -> None:
    for path in target, *places:
        if not os.path.exists(path):
            raise UsageError(f"there is no file or folder {path}")
    check_is_gridlang("test", target)
    for path in (place for place in places if not place.is_dir()):
        if target.is_dir():
            raise UsageError(f"with a folder of programs CASES are folders too, and {path} is not")
        if path.suffix == ".grid":
            raise UsageError(f"{path} is a program; give one PROGRAM, or the folder that has them")
        if path.suffix in (".zip", ".kpp"):
            raise UsageError(f"{path} is an archive; unpack it, and give the folder")
        if not (is_input(path) or is_answer(path) or path.suffix == CPH_SUFFIX):
            raise UsageError(f"{path} is not a case: {LAYOUTS}")


def judge(options: Namespace, config: JudgeConfig) -> list[Suite]:
    suites = suites_for(options.program, options.cases, config.validation.compares)
    if not any(suite.cases for suite in suites):
        raise no_cases(options.program, options.cases, suites)
    (judge_as_json if options.json else judge_on_screen)(suites, options, config)
    return suites


def judge_on_screen(suites: list[Suite], options: Namespace, config: JudgeConfig) -> None:
    from gridlang.tools.judge.reporting import Screen

    screen = Screen()
    if options.watch:
        screen.clear()
    try:
        for suite in to_judge(suites, options.fail_fast):
            with screen.suite(suite) as show:
                suite.judge(config, options.jobs, options.fail_fast, show)
    except KeyboardInterrupt:
        screen.summary(suites, is_interrupted=True)
        raise
    screen.summary(suites, is_interrupted=False)


def judge_as_json(suites: list[Suite], options: Namespace, config: JudgeConfig) -> None:
    try:
        for suite in to_judge(suites, options.fail_fast):
            suite.judge(config, options.jobs, options.fail_fast, lambda case: None)
    except KeyboardInterrupt:
        print_json(suites, options, is_interrupted=True)
        raise
    print_json(suites, options, is_interrupted=False)


def to_judge(suites: list[Suite], fail_fast: bool) -> Iterator[Suite]:
    """The suites that have cases; with `fail_fast`, until one has failed."""
    for suite in (suite for suite in suites if suite.cases):
        yield suite
        if fail_fast and suite.has_failed:
            return


def print_json(suites: list[Suite], options: Namespace, is_interrupted: bool) -> None:
    judged = [suite for suite in suites if suite.cases]
    report = {
        "passed": all(suite.passed for suite in judged),
        "interrupted": is_interrupted,
        "memory_measured": memory.is_measurable(),
        "programs": [suite.as_json() for suite in judged],
        "without_cases": [str(suite.program) for suite in suites if not suite.cases],
    }
    print(json.dumps(report, indent=None if options.watch else 2), flush=True)


def watch(options: Namespace) -> NoReturn:
    def files() -> Iterator[Path]:
        yield from map(Path, options.plugins)
        commands = filter(None, [options.checker, options.interactor])
        yield from (Path(word) for command in commands for word in (command, *command.split()))
        for suite in suites_for(options.program, options.cases, needs_answers=False):
            yield from (suite.program, own_cases(suite.program) / COMPANION_FILE)
            yield from suite.program.parent.glob("*.grid")  # a `use` may be waiting for one
            yield from (path for case in suite.cases for path in (case.input, case.answer) if path)
            for package in {case.package for case in suite.cases if case.package}:
                yield from (*package.rglob("*.yaml"), *package.glob("output_validator*/**/*"))

    watcher = Watcher(files)
    while True:
        try:
            for suite in judge(options, config_from(options)):
                watcher.add(suite.sources)
        except GridlangError as problem:
            print(problem, file=sys.stderr)
        except ToolFailure as failure:
            report_failure(failure)
        print("watching for changes; Ctrl-C stops", file=sys.stderr, flush=True)
        watcher.wait()
