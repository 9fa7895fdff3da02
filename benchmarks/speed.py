"""Every program against its Python reference, as whole processes: python benchmarks/speed.py

It installs this checkout into a new virtual environment and prints Markdown tables: the cost of
starting, the problems and the first tries at their largest, and respellings. All are
on the Python back end.
"""

from __future__ import annotations

import argparse
import re
import shutil
import tempfile
from pathlib import Path
from statistics import geometric_mean

from harness import (
    FIRST_TRIES,
    GALLERY,
    LONG_ENOUGH,
    PROBLEMS,
    PROGRAMS,
    ROOT,
    Bench,
    Cost,
    machine,
    print_header,
    print_row,
)
from spellings import print_spellings

SEEDS = (1, 3)
PARTS = ("start", "problems", "puzzles", "spellings")


def commands_for(bench: Bench, problem: str) -> dict[str, list[str | Path]]:
    commands: dict[str, list[str | Path]] = {
        "reference": [bench.python, PROBLEMS / problem / "reference.py"],
        "gridlang": bench.on_python(PROGRAMS[problem]),
    }
    if pypy := shutil.which("pypy3"):
        exported = bench.folder / f"export-{problem}.py"
        exported.write_bytes(bench.call(bench.gridlang, "export", PROGRAMS[problem]))
        commands["pypy"] = [pypy, exported]
    if (with_numpy := ROOT / "benchmarks" / "with_numpy" / f"{problem}.py").exists():
        commands["numpy"] = [bench.python, with_numpy]
    return commands


def memory_limit(problem: str) -> int | None:
    limit = re.search(r"(\d+) MB", (PROBLEMS / problem / "problem.md").read_text())
    return int(limit[1]) if limit else None


def print_problems(bench: Bench, problems: list[str], rounds: int) -> None:
    bench.install("numpy")
    print_header(
        "problem, seed",
        "reference s",
        "gridlang",
        "export on PyPy",
        "NumPy",
        "reference MB",
        "gridlang MB",
        "limit MB",
    )
    ratios, over = {}, []
    for problem in problems:
        commands, limit = commands_for(bench, problem), memory_limit(problem)
        for seed in SEEDS:
            costs = bench.compare(commands, bench.generate(problem, seed), rounds)
            reference, ours, label = costs["reference"], costs["gridlang"], f"{problem} {seed}"
            if reference.seconds >= LONG_ENOUGH:
                ratios[label], label = ours.seconds / reference.seconds, f"**{label}**"
            over += [label] * (limit is not None and ours.megabytes > limit)
            times = [ratio(costs.get(name), reference) for name in ("gridlang", "pypy", "numpy")]
            print_row(
                label,
                f"{reference.seconds:.3f}",
                *times,
                f"{reference.megabytes:.0f}",
                f"{ours.megabytes:.0f}",
                limit or "",
            )
    print_summary(ratios)
    print(f"Over its memory limit: {', '.join(over) or 'none'}.\n")


def print_puzzles(bench: Bench, rounds: int) -> None:
    print_header("puzzle", "reference s", "gridlang", "reference MB", "gridlang MB")
    ratios = {}
    for name, program in FIRST_TRIES.items():
        commands: dict[str, list[str | Path]] = {
            "reference": [bench.python, PROBLEMS / name / "reference.py"],
            "gridlang": bench.on_python(program),
        }
        given = bench.generate(name, 1)
        reference, ours = bench.compare(commands, given, rounds).values()
        if reference.seconds >= LONG_ENOUGH:
            ratios[name], name = ours.seconds / reference.seconds, f"**{name}**"
        sizes = (f"{cost.megabytes:.0f}" for cost in (reference, ours))
        print_row(name, f"{reference.seconds:.2f}", ratio(ours, reference), *sizes)
    print_summary(ratios)
    print()


def print_summary(ratios: dict[str, float]) -> None:
    if ratios:
        worst, mean = max(ratios, key=ratios.__getitem__), geometric_mean(ratios.values())
        print(f"\nOn the {len(ratios)} in bold, where the reference takes {LONG_ENOUGH} s or more:")
        print(f"geometric mean {mean:.2f}, worst {ratios[worst]:.2f} ({worst}).")


def ratio(cost: Cost | None, base: Cost) -> str:
    return f"{cost.seconds / base.seconds:.2f}" if cost else ""


def print_start(bench: Bench, rounds: int) -> None:
    given = bench.generate("belt", 1)
    commands = {
        name: command for name, command in commands_for(bench, "belt").items() if name != "pypy"
    }
    costs = bench.compare(commands, given, rounds)
    bare = {"python": [bench.python, "-c", "pass"]}
    python = bench.compare(bare, given, rounds)["python"]
    print_header("the belt", "ms", "MB", "ratio")
    for label, cost, base, name in [
        ("bare Python", python, None, ""),
        ("the reference", costs["reference"], None, ""),
        ("unchanged program", costs["gridlang"], costs["reference"], "the reference"),
    ]:
        print_row(
            label,
            f"{cost.seconds * 1000:.1f}",
            f"{cost.megabytes:.0f}",
            f"{ratio(cost, base)} × {name}" if base else "",
        )
    print()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("problems", nargs="*", metavar="PROBLEM", help="default: all of them")
    parser.add_argument("--rounds", type=int, default=5, help="runs of each command")
    parser.add_argument("--only", choices=PARTS, action="append", help="print this table")
    options = parser.parse_args()
    if unknown := set(options.problems) - set(GALLERY):
        parser.error(f"there is no problem {min(unknown)}")
    parts = options.only or (["problems"] if options.problems else PARTS)
    print(machine() + "\n")
    with tempfile.TemporaryDirectory() as folder:
        bench = Bench(Path(folder))
        if "start" in parts:
            print_start(bench, 8 * options.rounds)
        if "problems" in parts:
            print_problems(bench, options.problems or GALLERY, options.rounds)
        if "puzzles" in parts:
            print_puzzles(bench, options.rounds)
        if "spellings" in parts:
            print_spellings(bench, options.rounds)


if __name__ == "__main__":
    main()
