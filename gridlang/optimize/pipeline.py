"""The order of the general passes."""

from __future__ import annotations

from gridlang.ir import nodes as ir
from gridlang.optimize.pass_manager import Pass, Unit, run_passes
from gridlang.optimize.passes import (
    folds,
    fusion,
    hoisting,
    indices,
    inlining,
    probes,
    propagation,
    regions,
    scalar_replacement,
    split_variables,
    unrolling,
)
from gridlang.optimize.rewriting import everything


def normalize(unit: Unit) -> None:
    """Afterwards a program is much the same tree, however it was spelt."""
    run_passes(unit, [inlining.run, split_variables.run, propagation.run])


def fuse(unit: Unit) -> None:
    """Afterwards whatever goes through a region or a list is one loop, over flat indices."""
    run_passes(unit, [folds.run, regions.run])
    if any(isinstance(node, ir.Apply) and node.function for node in everything(unit.program)):
        if any(map(probes.may_probe, everything(unit.program))):
            run_passes(unit, [indices.run, propagation.run, probes.run])
        run_passes(unit, [inlining.run_on_phrases, split_variables.run, propagation.run])
        run_passes(unit, [folds.run, regions.run])
    run_passes(unit, [indices.run, propagation.run, fusion.run, indices.run, propagation.run])


def unroll(unit: Unit) -> None:
    """Twice, as the items of one loop may come from unrolling another."""
    for _ in range(2):
        if any(map(unrolling.can_unroll, everything(unit.program))):
            run_passes(unit, [unrolling.run, split_variables.run, propagation.run])


def optimize(program: ir.Program, hoist: Pass = hoisting.run) -> None:
    """Run all the general passes."""
    if repeats_anything(program):
        run_passes(
            Unit(program), [normalize, fuse, unroll, scalar_replacement.run, propagation.run, hoist]
        )


def repeats_anything(program: ir.Program) -> bool:
    """If not, the passes would take longer than they could save."""
    repeating = (isinstance(node, ir.Loop | ir.Formula) for node in ir.walk(*program.body))
    return any(repeating) or any(
        not f.is_built_in or inlining.has_loop(f) for f in program.functions
    )
