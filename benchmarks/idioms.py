"""What an idiom of the Python back end gains: python benchmarks/idioms.py IDIOM ...

Each program whose code the idiom changes is run on its largest input, with the idiom and without,
in turns. The table has the least CPU time of each side, without starting Python or compiling.
An idiom is worth its lines if it makes some program 1.5 times faster.
"""

from __future__ import annotations

import argparse
import io
import subprocess
import sys
import time
from pathlib import Path
from unittest.mock import patch

from harness import PROBLEMS, PUZZLES, ROOT, machine, print_header, print_row

from gridlang.backends.python import idioms
from gridlang.backends.python.compiled import Compiled
from gridlang.diagnostics import Source
from gridlang.driver.compiler import Compilation
from gridlang.optimize.pass_manager import Pass
from gridlang.runtime.io.reader import Reader
from gridlang.runtime.world import World


def name_of(step: Pass) -> str:
    return step.__module__.rpartition(".")[2]


def compiled(program: Path, without: str | None) -> Compiled:
    compilation = Compilation(Source(program.name, program.read_text(), str(program)))
    passes = [step for step in idioms.PASSES if name_of(step) != without]
    with patch.object(idioms, "PASSES", passes):
        return compilation.built(compilation.checked(optimized=True))


def timed(program: Compiled, given: bytes) -> tuple[float, str]:
    printed: list[str] = []
    world = World(Reader(io.BytesIO(given).read, lambda: True), printed.append, sys.stderr.write)
    start = time.process_time()
    program.run(world)
    return time.process_time() - start, "".join(printed)


def compare(idiom: str, program: Path, generator: Path, seed: int, rounds: int) -> None:
    sides = compiled(program, None), compiled(program, idiom)
    if sides[0].code == sides[1].code:
        return
    given = subprocess.check_output([sys.executable, generator, str(seed), "max"])
    runs = [timed(side, given) for _ in range(rounds) for side in sides]
    if len({answer for _, answer in runs}) > 1:
        sys.exit(f"{program} gives another answer without {idiom}")
    on, off = min(runs[::2])[0], min(runs[1::2])[0]
    label = f"{program.parent.name}/{program.stem}"
    print_row(idiom, label, f"{on:.3f}", f"{off:.3f}", f"{off / on:.2f}")


def generator_of(program: Path) -> Path | None:
    places = (program.parent / "generate.py", PROBLEMS / program.stem / "generate.py")
    return next((path for path in places if path.exists()), None)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    names = sorted(
        {name_of(p) for p in idioms.PASSES if p.__module__.startswith(f"{idioms.__name__}.")}
    )
    parser.add_argument("idioms", nargs="+", choices=names)
    parser.add_argument("--programs", nargs="+", type=Path, help="default: the project's own")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--rounds", type=int, default=5, help="runs of each side")
    options = parser.parse_args()
    programs = options.programs or [*sorted(ROOT.glob("programs/**/*.grid")), *PUZZLES.values()]
    print(machine() + "\n")
    print_header("idiom", "program", "with, s", "without, s", "gain")
    for program in programs:
        if generator := generator_of(program):
            for idiom in options.idioms:
                compare(idiom, program, generator, options.seed, options.rounds)


if __name__ == "__main__":
    main()
