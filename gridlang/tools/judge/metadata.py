"""Reading a problem's limits from the file that a tool keeps beside its cases.

| tool                    | file                                  |
|-------------------------|---------------------------------------|
| `gridlang new --listen` | `companion.json` among the cases      |
| atcoder-tools           | `metadata.json` among the cases       |
| Polygon                 | `problem.xml` above the cases' folder |
"""

from __future__ import annotations

import os
from collections.abc import Callable
from pathlib import Path
from xml.etree import ElementTree

from gridlang.diagnostics import error
from gridlang.tools.judge.problems import Problem, amount, field, fields_in, problem_with
from gridlang.tools.judge.tolerance import number_in
from gridlang.tools.judge.verdicts import LONGEST_TIME_LIMIT, MB, read_source

COMPANION_FILE = "companion.json"
POLYGON_TEST_SETS = ("tests", "pretests")


def problem_for(folder: Path) -> Problem | None:
    """The problem whose cases are in this folder, if a file describes it."""
    if (path := folder / COMPANION_FILE).is_file():
        return parsed(path, lambda text: problem_with(fields_in(text), []))
    if (path := folder / "metadata.json").is_file() and any(folder.glob("in_*.txt")):
        return parsed(path, from_atcoder_tools)
    name, path = Path(os.path.abspath(folder)).name, folder / ".." / "problem.xml"
    if name in POLYGON_TEST_SETS and path.is_file():
        return parsed(Path(os.path.normpath(path)), lambda text: from_polygon(text, name))
    return None


def parsed(path: Path, parse: Callable[[str], Problem]) -> Problem:
    try:
        return parse(read_source(path).text)
    except (ValueError, ElementTree.ParseError) as reason:
        raise error(f"cannot read the problem's limits from {path}: {reason}") from None


def from_atcoder_tools(text: str) -> Problem:
    fields = fields_in(text)
    kind = field(field(fields, "judge", dict, {}), "judge_type", str, "normal")
    return Problem(
        seconds=amount(fields, "timeout_ms") / 1000 or None, has_checker=kind != "normal"
    )


def from_polygon(text: str, test_set: str) -> Problem:
    """Polygon counts in milliseconds and bytes."""
    root = ElementTree.fromstring(text)

    def limit(tag: str, unit: int) -> float | None:
        written = root.findtext(f"judging/testset[@name='{test_set}']/{tag}")
        if written is None:
            return None
        value = (number_in(written.strip()) or 0) / unit
        if not 0 < value <= LONGEST_TIME_LIMIT:
            raise ValueError(f"`{written}` is no {tag}")
        return value

    names = (
        part.get(key) for part in root.iter("judging") for key in ("input-file", "output-file")
    )
    return Problem(
        seconds=limit("time-limit", 1000),
        megabytes=limit("memory-limit", MB),
        is_interactive=root.find("assets/interactor") is not None,
        has_checker=root.find("assets/checker") is not None,
        files=tuple(name for name in names if name and name not in ("stdin", "stdout")),
    )
