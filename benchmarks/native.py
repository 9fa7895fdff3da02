"""The native back end, as whole processes on the largest inputs: python benchmarks/native.py

It installs this checkout into a new virtual environment. For each program it prints a row of a
Markdown table: a warm `gridlang run --backend native` against the Python reference, the C++ export
against a contestant's C++ in baselines/, the Python export on PyPy, and the cost of compiling.
"""

from __future__ import annotations

import argparse
import shutil
import tempfile
from dataclasses import dataclass
from pathlib import Path
from statistics import geometric_mean, median

from harness import (
    GALLERY,
    PROBLEMS,
    PUZZLES,
    ROOT,
    Bench,
    Cost,
    machine,
    print_header,
    print_row,
    timed_program,
)

from gridlang.backends.cpp.protocol import FLAGS

BASELINES = ROOT / "benchmarks" / "baselines"
HEAVY = 0.5  # seconds for the reference; in a shorter run, starting Python is much of the time
JUDGE_FLAGS = ("-std=c++17", "-O2")
COLUMNS = (
    "program", "reference s", "native run", "PyPy", "export s", "C++ s", "export / C++",
    "compile s", "reference MB", "native MB",
)  # fmt: skip


@dataclass
class Result:
    name: str
    costs: dict[str, Cost]
    compiling: float

    def ratio(self, name: str, base: str = "reference") -> float:
        return self.costs[name].seconds / self.costs[base].seconds

    def print(self) -> None:
        costs, has_baseline = self.costs, "baseline" in self.costs
        print_row(
            self.name,
            f"{costs['reference'].seconds:.2f}",
            f"{self.ratio('native'):.3f}",
            f"{self.ratio('pypy'):.2f}" if "pypy" in costs else "",
            f"{costs['export'].seconds:.3f}",
            f"{costs['baseline'].seconds:.3f}" if has_baseline else "",
            f"{self.ratio('export', 'baseline'):.1f}" if has_baseline else "",
            f"{self.compiling:.1f}",
            f"{costs['reference'].megabytes:.0f}",
            f"{costs['native'].megabytes:.0f}",
        )


def measured(bench: Bench, name: str, compiler: str, rounds: int) -> Result:
    program = timed_program(name)
    given, source = bench.generate(name, 1), bench.folder / f"{name}.cpp"
    commands: dict[str, list[str | Path]] = {
        "reference": [bench.python, PROBLEMS / name / "reference.py"],
        "native": [bench.gridlang, "run", "--backend", "native", program],
        "export": [bench.folder / f"{name}-export"],
    }
    bench.measure(commands["native"], given)  # fills the cache
    bench.call(bench.gridlang, "export", program, "-o", source)
    compiling, _ = bench.measure([compiler, *FLAGS, source, "-o", *commands["export"]], given)
    if (baseline := BASELINES / f"{name}.cpp").exists():
        commands["baseline"] = [bench.folder / f"{name}-baseline"]
        bench.call(compiler, *JUDGE_FLAGS, baseline, "-o", *commands["baseline"])
        bench.call(compiler, *JUDGE_FLAGS, source, "-o", *commands["export"])
        if pypy := shutil.which("pypy3"):
            commands["pypy"] = [pypy, source.with_suffix(".py")]
            bench.call(bench.gridlang, "export", program, "-o", source.with_suffix(".py"))
    return Result(name, bench.compare(commands, given, rounds), compiling.seconds)


def summary(label: str, ratios: dict[str, float]) -> None:
    if ratios:
        worst = max(ratios, key=ratios.__getitem__)
        mean = f"geometric mean {geometric_mean(ratios.values()):.3f}"
        print(f"- {label} ({len(ratios)}): {mean}, worst {ratios[worst]:.3f} ({worst}).")


def print_summaries(results: list[Result]) -> None:
    puzzles = [result for result in results if result.name in PUZZLES]
    gallery = [result for result in results if result not in puzzles]
    heavy = [result for result in gallery if result.costs["reference"].seconds >= HEAVY]
    summary("Heavy programs / reference", {r.name: r.ratio("native") for r in heavy})
    summary("Puzzles / reference", {r.name: r.ratio("native") for r in puzzles})
    compared = [result for result in results if "baseline" in result.costs]
    summary("Exports / C++", {r.name: r.ratio("export", "baseline") for r in compared})
    if gallery:
        print(
            f"- Compiling a gallery program: median {median(r.compiling for r in gallery):.2f} s."
        )
    larger = [
        r.name
        for r in heavy + puzzles
        if r.costs["native"].megabytes > r.costs["reference"].megabytes
    ]
    print(f"- More memory than the reference: {', '.join(larger) or 'none'}.")


def main() -> None:
    known = [*GALLERY, *PUZZLES]
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("names", nargs="*", metavar="PROGRAM", help="default: all of them")
    parser.add_argument("--rounds", type=int, default=3, help="runs of each command")
    parser.add_argument("--compiler", default="g++", help="default: g++")
    options = parser.parse_args()
    if unknown := set(options.names) - set(known):
        parser.error(f"there is no program {min(unknown)}")
    with tempfile.TemporaryDirectory() as folder:
        bench, results = Bench(Path(folder)), []
        bench.environment["CXX"] = options.compiler
        version = bench.call(options.compiler, "--version").decode().splitlines()[0]
        print(f"{machine()}, {version}\n")
        print_header(*COLUMNS)
        for name in options.names or known:
            results.append(measured(bench, name, options.compiler, options.rounds))
            results[-1].print()
    print()
    print_summaries(results)


if __name__ == "__main__":
    main()
