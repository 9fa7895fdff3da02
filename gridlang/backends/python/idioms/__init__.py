"""The passes that only CPython needs, and their places among the general ones.

On CPython a call, an attribute and a new tuple each cost as much as several additions, and a loop
in C is some twenty times quicker than one in Python. Like a general pass, an idiom changes nothing
but speed.
"""

from __future__ import annotations

from gridlang.backends.python.idioms import (
    automata,
    bounds,
    loops,
    peepholes,
    reading,
    replay,
    searches,
    shortcuts,
    symmetry,
    tallies,
)
from gridlang.ir import nodes as ir
from gridlang.optimize.pass_manager import Unit, run_passes
from gridlang.optimize.passes import batches, hoisting, propagation, scalar_replacement
from gridlang.optimize.pipeline import fuse, normalize, repeats_anything, unroll


def hoist(unit: Unit) -> None:
    hoisting.run(unit, bounds.CHEAP | {"grid.whole"})


PASSES = (
    normalize, symmetry.run, reading.run, replay.run,
    fuse, tallies.run, unroll, automata.run, searches.run, shortcuts.run, peepholes.run,
    bounds.locate_writes, batches.run, bounds.run, propagation.run, loops.run,
    scalar_replacement.run, bounds.expand, propagation.run, hoist,
)  # fmt: skip


def optimize_for_python(program: ir.Program) -> None:
    if repeats_anything(program):
        run_passes(Unit(program), PASSES)
