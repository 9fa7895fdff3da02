"""How long a person waits for the first run after an edit, by the clock and with default settings.

python benchmarks/waiting.py [--plot FILE] [PROBLEM ...]

It uses two cores, so run it with nothing else on the machine. Each edit puts another `print` before
the program, which changes both its Python code and its C++.
"""

import argparse
import itertools
import subprocess
import sys
import tempfile
import time
from collections.abc import Sequence
from pathlib import Path
from statistics import geometric_mean, median

from harness import (
    FIRST_TRIES,
    GALLERY,
    LONG_ENOUGH,
    PROBLEMS,
    Bench,
    machine,
    print_header,
    print_row,
    timed_program,
)

ROUNDS = 2  # of a sample, of which the quickest counts
PAUSE = 0.2  # seconds between saving and running, in which the last run's background work ends
PATTERN = 'read grid of chars\nprint len(grid matching "xxx")\n'
NATIVE = {"GRIDLANG_BACKEND": "native"}
FIRST, ON_PYTHON, WARM = "first run", "first run, with no C++ compiler", "later runs"


class Desk:
    """Edits a program and runs it."""

    def __init__(self, bench: Bench) -> None:
        self.bench = bench
        self.program = bench.folder / "edited.grid"
        self.edits = itertools.count()
        for name in "GRIDLANG_BACKEND", "GRIDLANG_VERIFY":
            bench.environment.pop(name, None)

    def timed(
        self, command: Sequence[str | Path], given: bytes, **more: str
    ) -> tuple[float, bytes]:
        environment = self.bench.environment | more
        start = time.perf_counter()
        done = subprocess.run(
            command, input=given, env=environment, stdout=subprocess.PIPE, check=True
        )
        return time.perf_counter() - start, done.stdout

    def case(self, problem: str, size: str) -> tuple[float, tuple[bytes, bytes]]:
        """The reference's time, and an input with its answer."""
        python, folder = self.bench.python, PROBLEMS / problem
        given = self.bench.call(python, folder / "generate.py", "1", size)
        seconds, answer = self.timed([python, folder / "reference.py"], given)
        return seconds, (given, answer)

    def after_an_edit(self, source: str, case: tuple[bytes, bytes], **more: str) -> float:
        edit = next(self.edits)
        self.program.write_text(f"print {edit}\n{source}", encoding="utf-8")
        time.sleep(PAUSE)
        seconds, output = self.timed([self.bench.gridlang, "run", self.program], case[0], **more)
        if output.split() != [b"%d" % edit, *case[1].split()]:
            sys.exit(f"this program gives a wrong answer:\n{source}")
        return seconds

    def in_starts(self, source: str, case: tuple[bytes, bytes], empty_cache: bool) -> float:
        ours, bare = [], []
        for _ in range(ROUNDS):
            more = (
                {"GRIDLANG_CACHE": tempfile.mkdtemp(dir=self.bench.folder)} if empty_cache else {}
            )
            ours.append(self.after_an_edit(source, case, **more))
            bare += [self.timed([self.bench.python, "-c", "pass"], b"")[0] for _ in range(2)]
        return min(ours) / min(bare)

    def in_references(self, source: str, problem: str) -> dict[str, float]:
        """Each kind of run on the largest input, or none if the reference is too quick."""
        reference, case = self.case(problem, "max")
        if reference < LONG_ENOUGH:
            return {}
        seconds = {
            FIRST: self.after_an_edit(source, case),
            ON_PYTHON: self.after_an_edit(source, case, GRIDLANG_BACKEND="python"),
        }
        self.after_an_edit(source, case, **NATIVE)
        seconds[WARM], _ = self.timed([self.bench.gridlang, "run", self.program], case[0])
        return {kind: taken / reference for kind, taken in seconds.items()}


def source_of(problem: str) -> str:
    return timed_program(problem).read_text(encoding="utf-8")


def summary(ratios: dict[str, float]) -> str:
    if not ratios:
        return ""
    worst = max(ratios, key=ratios.__getitem__)
    middle, mean = median(ratios.values()), geometric_mean(ratios.values())
    means = f"median {middle:.2f} and geometric mean {mean:.2f} of {len(ratios)}"
    return f"{means}; `{worst}` {ratios[worst]:.2f}"


def main(desk: Desk, chosen: list[str], plot: Path | None) -> None:
    print(machine() + "\n")
    edited, empty = {}, {}
    largest: dict[str, dict[str, float]] = {FIRST: {}, ON_PYTHON: {}, WARM: {}}
    print_header(
        "program", "sample, in starts", "with an empty cache", *map("`max`, {}".format, largest)
    )
    desk.after_an_edit("", (b"", b""))  # the first run reads gridlang from the disk
    for name in chosen or ["belt", *FIRST_TRIES]:
        source, (_, sample) = source_of(name), desk.case(name, "small")
        edited[name] = desk.in_starts(source, sample, empty_cache=False)
        empty[name] = desk.in_starts(source, sample, empty_cache=True)
        for kind, ratio in desk.in_references(source, name).items():
            largest[kind][name] = ratio
        columns = edited, empty, *largest.values()
        print_row(name, *(f"{column[name]:.2f}" if name in column else "" for column in columns))

    usual = median(
        desk.after_an_edit(source_of(name), desk.case(name, "small")[1], **NATIVE)
        for name in chosen or GALLERY
    )
    pattern = desk.after_an_edit(PATTERN, (b"xxx\n", b"1\n"), **NATIVE)
    print()
    print_header("", "measured")
    print_row("a sample after an edit, in starts of bare Python", summary(edited))
    print_row("the same with an empty cache", summary(empty))
    for kind, ratios in largest.items():
        print_row(f"the `max` input against the reference: {kind}", summary(ratios))
    against = "these programs'" if chosen else "the gallery's"
    print_row(
        f"compiling `matching` natively, against {against} median of {usual:.1f} s",
        f"{pattern / usual:.2f}",
    )
    if plot:
        from plot import draw

        draw(largest, "time on the largest input, over that of the Python solution", plot)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("problems", nargs="*", metavar="PROBLEM", help="default: the first tries")
    parser.add_argument("--plot", type=Path, help="draw the largest inputs' ratios in this file")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as scratch:
        main(Desk(Bench(Path(scratch))), options.problems, options.plot)
