"""The project's programs, each with one case, as the site's examples."""

from __future__ import annotations

import re
from pathlib import Path

HERE = Path(__file__).parent
# The wheel has the programs here, and a checkout has them at its root.
PROGRAMS = HERE / "programs" if (HERE / "programs").is_dir() else HERE.parents[2] / "programs"
# An input of about this many bytes has something to show, and is still taken in at a glance.
IDEAL_INPUT = 120


def examples() -> list[dict[str, str]]:
    paths = [*sorted(PROGRAMS.glob("*.grid")), *sorted(PROGRAMS.glob("gallery/*.grid"))]
    return [example(path) for path in paths]


def example(path: Path) -> dict[str, str]:
    program, input = text_of(path), best_input(path)
    answers = [input.with_suffix(suffix) for suffix in (".out", ".ans")] if input else []
    return {
        "name": path.stem,
        "title": re.split(r" \(|[:.\n]", program.removeprefix("# "))[0],
        "program": program,
        "input": text_of(input) if input else "",
        "output": next((text_of(answer) for answer in answers if answer.is_file()), ""),
    }


def best_input(program: Path) -> Path | None:
    def rank(input: Path) -> tuple[bool, int]:
        return not input.name.startswith("sample"), abs(len(text_of(input)) - IDEAL_INPUT)

    inputs = sorted((program.parent / "cases" / program.stem).glob("*.in"))
    return min(inputs, key=rank, default=None)


def text_of(path: Path) -> str:
    return path.read_text(encoding="utf-8")
