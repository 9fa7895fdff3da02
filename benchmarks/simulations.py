"""The gallery's simulations against their first tries: python benchmarks/simulations.py

It installs this checkout into a new virtual environment. Each program must agree with its reference
on small inputs. Then a row of a Markdown table gives its CPU time, as a warm whole process on the
largest input, over that of its first try on each back end, and over that of its reference.
"""

from __future__ import annotations

import argparse
import sys
import tempfile
from pathlib import Path

from harness import (
    FIRST_TRIES,
    PROBLEMS,
    PROGRAMS,
    SIMULATIONS,
    Bench,
    machine,
    print_header,
    print_row,
    script_output,
)

import gridlang

COLUMNS = (
    "simulation", "seeds that agree", "Python s", "/ first try", "/ reference", "native s",
    "/ first try",
)  # fmt: skip


def check_agreement(name: str, seeds: int) -> None:
    program = gridlang.compile(PROGRAMS[name].read_bytes(), backend="python")
    for seed in range(seeds):
        given = script_output(PROBLEMS / name / "generate.py", str(seed), "small")
        if program.run(given).output != script_output(
            PROBLEMS / name / "reference.py", given=given
        ):
            sys.exit(f"{name} differs from its reference on seed {seed}")


def times(bench: Bench, name: str, rounds: int) -> list[str]:
    given = bench.generate(name, 1)
    commands: dict[str, list[str | Path]] = {
        "reference": [bench.python, PROBLEMS / name / "reference.py"]
    }
    for label, program in ("gallery", PROGRAMS[name]), ("first", FIRST_TRIES[name]):
        commands[label] = bench.on_python(program)
        commands[f"native {label}"] = [bench.gridlang, "run", "--backend", "native", program]
        bench.measure(commands[f"native {label}"], given)  # fills the cache
    took = {label: cost.seconds for label, cost in bench.compare(commands, given, rounds).items()}
    python, native = took["gallery"], took["native gallery"]
    return [
        f"{python:.3f}",
        f"{python / took['first']:.2f}",
        f"{python / took['reference']:.2f}",
        f"{native:.3f}",
        f"{native / took['native first']:.2f}",
    ]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("names", nargs="*", metavar="SIMULATION", help="default: all of them")
    parser.add_argument("--rounds", type=int, default=5, help="runs of each command")
    parser.add_argument("--seeds", type=int, default=100, help="small inputs for each")
    options = parser.parse_args()
    if unknown := set(options.names) - set(SIMULATIONS):
        parser.error(f"there is no simulation {min(unknown)}")
    with tempfile.TemporaryDirectory() as folder:
        bench = Bench(Path(folder))
        print(f"{machine()}\n")
        print_header(*COLUMNS)
        for name in options.names or SIMULATIONS:
            check_agreement(name, options.seeds)
            print_row(name, options.seeds, *times(bench, name, options.rounds))


if __name__ == "__main__":
    main()
