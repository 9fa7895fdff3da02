"""What the benchmarks share: a clean environment to run in, and measuring a whole process."""

from __future__ import annotations

import contextlib
import io
import os
import platform
import runpy
import subprocess
import sys
import venv
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from unittest.mock import patch

ROOT = Path(__file__).resolve().parent.parent
PROBLEMS = ROOT / "benchmarks" / "problems"
PROGRAMS = {
    path.stem: path
    for folder in ("programs", "programs/gallery")
    for path in (ROOT / folder).glob("*.grid")
}
# Some problems also have the first program that was written for them, which is never tuned.
FIRST_TRIES = {path.parent.name: path for path in sorted(PROBLEMS.glob("*/solution.grid"))}
SIMULATIONS = [
    "battleground", "fishbowls", "fractal-art", "heaters", "knights", "light-grid", "long-walk",
    "maze-runner", "rudolph", "stacks", "turrets", "worksheet",
]  # fmt: skip
# These were first solved when the language had pieces, and have no program in the gallery.
WITH_PIECES = ["goblins", "hide-and-seek", "mine-carts", "scent-sharks", "tail-chase", "taxi"]
PUZZLES = {
    name: path for name, path in FIRST_TRIES.items() if name not in SIMULATIONS + WITH_PIECES
}
# The Sokoban solver is a showpiece, whose reference only checks its answers.
UNMEASURED = {*FIRST_TRIES, "sokoban-solver"}
GALLERY = sorted(name for name in PROGRAMS.keys() - UNMEASURED if (PROBLEMS / name).is_dir())
LONG_ENOUGH = 0.2  # seconds; in a shorter run, starting Python is much of the time

# On Linux a child's peak memory starts from its parent's size, so a bare Python does the starting.
MEASURER = """
import os, sys
os.dup2(os.open(sys.argv[1], os.O_RDONLY), 0)
report = os.dup(1)
os.dup2(os.open(sys.argv[2], os.O_WRONLY | os.O_CREAT | os.O_TRUNC), 1)
_, status, usage = os.wait4(os.posix_spawnp(sys.argv[3], sys.argv[3:], os.environ), 0)
os.write(report, f"{status} {usage.ru_utime + usage.ru_stime} {usage.ru_maxrss}".encode())
"""


@dataclass
class Cost:
    seconds: float  # of CPU time, user and system
    megabytes: float


class Bench:
    """A scratch folder with a new virtual environment, in which this checkout is installed."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        venv.create(folder / "venv", with_pip=True, symlinks=True)
        self.python = str(folder / "venv" / "bin" / "python")
        self.gridlang = str(folder / "venv" / "bin" / "gridlang")
        kept = {name: value for name, value in os.environ.items() if not name.startswith("PYTHON")}
        self.environment = {**kept, "GRIDLANG_CACHE": str(folder / "cache")}
        self.install(str(ROOT))

    def install(self, package: str) -> None:
        self.call(self.python, "-m", "pip", "install", "-q", "--disable-pip-version-check", package)

    def call(self, *command: str | Path) -> bytes:
        return subprocess.run(
            command, env=self.environment, stdout=subprocess.PIPE, check=True
        ).stdout

    def on_python(self, program: Path) -> list[str | Path]:
        """The command that runs a program on the Python back end, with the cache filled."""
        self.call(self.gridlang, "check", program)
        return [self.gridlang, "run", "--backend", "python", program]

    def generate(self, problem: str, seed: int) -> Path:
        path = self.folder / f"{problem}-{seed}.in"
        generator = PROBLEMS / problem / "generate.py"
        path.write_bytes(self.call(self.python, generator, str(seed), "max"))
        return path

    def measure(self, command: Sequence[str | Path], given: Path) -> tuple[Cost, bytes]:
        output = self.folder / "output"
        status, seconds, size = self.call(
            self.python, "-ISc", MEASURER, given, output, *command
        ).split()
        if int(status):
            sys.exit(f"{' '.join(map(str, command))} failed on {given.name}")
        return Cost(
            float(seconds), int(size) / (2**20 if sys.platform == "darwin" else 2**10)
        ), output.read_bytes()

    def compare(
        self, commands: dict[str, list[str | Path]], given: Path, rounds: int
    ) -> dict[str, Cost]:
        """Each command's least time and most memory. They take turns, and must print the same."""
        costs: dict[str, list[Cost]] = {name: [] for name in commands}
        answers = set()
        for _ in range(rounds):
            for name, command in commands.items():
                cost, answer = self.measure(command, given)
                costs[name].append(cost)
                answers.add(answer)
                if len(answers) > 1:
                    sys.exit(f"{name} gives another answer on {given.name}")
        return {
            name: Cost(min(cost.seconds for cost in found), max(cost.megabytes for cost in found))
            for name, found in costs.items()
        }


def script_output(script: Path, *arguments: str, given: str = "") -> str:
    """What a Python script prints, without the cost of starting a process for it."""
    depth = sys.getrecursionlimit()  # some references raise it
    with (
        patch.multiple(sys, argv=[str(script), *arguments], stdin=io.StringIO(given)),
        contextlib.redirect_stdout(io.StringIO()) as output,
    ):
        try:
            runpy.run_path(str(script), run_name="__main__")
        except SystemExit as ending:
            assert not ending.code
        finally:
            sys.setrecursionlimit(depth)
    return output.getvalue()


def timed_program(problem: str) -> Path:
    """The program whose speed is measured for this problem."""
    return FIRST_TRIES.get(problem) or PROGRAMS[problem]


def print_row(*cells: object) -> None:
    print("| " + " | ".join(map(str, cells)) + " |", flush=True)


def print_header(first: str, *others: str) -> None:
    print_row(first, *others)
    print("|---|" + "--:|" * len(others))


def machine() -> str:
    python = f"{platform.python_implementation()} {platform.python_version()}"
    return f"{python}, {platform.system()} on {platform.machine()}, {os.cpu_count()} cores"
