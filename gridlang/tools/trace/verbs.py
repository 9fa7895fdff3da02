"""How a trace treats a phrase: as one step at the line where it is used, whoever defined it."""

from __future__ import annotations

import sys
from collections.abc import Callable

from gridlang.ir import nodes as ir
from gridlang.ir.effects import Analysis, callee_of, reach
from gridlang.ir.types import NOTHING, Type
from gridlang.runtime.values import Value
from gridlang.tools.trace.moves import VerbUse

# Primitives that tell the recorder of themselves, or that would grow the copy of an endless grid.
NOT_REHEARSED = ("core.taken", "core.reframe")


def opaque_functions(program: ir.Program) -> set[ir.Function]:
    """Those that have no steps of their own: a phrase's, and what only phrases call."""
    visible, waiting = set[ir.Function](), [program.body]
    while waiting:
        for function in map(callee_of, ir.walk(*waiting.pop())):
            if function and not (function.is_built_in or function.phrase or function in visible):
                visible.add(function)
                waiting.append(function.body)
    return set(program.functions) - visible


def may_rehearse(node: ir.Node, analysis: Analysis, opaque: set[ir.Function]) -> bool:
    """Whether nobody could tell that the verb was first run on a copy of its grid."""
    if isinstance(node, ir.Apply):
        if node.phrase.meaning == "fill" or (node.phrase.is_plugin and not node.phrase.moves):
            return False  # `fill` moves nothing, and may take long
    formulas = [child for child in node.children() if isinstance(child, ir.Formula)]
    effects, function = analysis.own(node), callee_of(node)
    inside = list(reach(*function.body)) if function else []
    if isinstance(node, ir.Call):  # its own lists do not count, and it is given no other
        operands = [child.type for child in node.arguments if not isinstance(child, ir.Formula)]
        keeps_to_itself = all(t.is_immutable or t.name in ("grid", "region") for t in operands)
    else:
        keeps_to_itself = not effects.has("mutates")
    return (
        keeps_to_itself
        and not (effects.used or effects.assigned or effects.has("input", "output", "draws", "go"))
        and analysis.of(*formulas).changes_nothing
        and not any(isinstance(part, ir.Call) for part in ir.walk(*formulas))
        and not any(ir.is_prim(part, *NOT_REHEARSED) for part in inside)
        and opaque.issuperset(filter(None, map(callee_of, inside)))
    )


def rehearsal_of(
    node: ir.Apply | ir.Call, use: VerbUse, is_harmless: bool
) -> tuple[ir.Expression, Callable[[Value], None]]:
    """An expression for the run to work out, and what then makes the verb of `use` from its value.

    A function in gridlang exists only in the run, so it is handed over as a formula that calls it.
    """
    span, function = node.span, node.function
    if is_harmless and isinstance(node, ir.Apply) and node.phrase.has_python:
        python = vars(sys.modules[node.phrase.module])[node.phrase.name]
        use.verb = python if node.phrase.is_plugin else lambda **named: python(*named.values())
    if use.verb or not is_harmless or function is None:
        return ir.Prim(span, NOTHING, "none", []), lambda _: None

    def connect(formula: Value) -> None:
        use.verb = lambda **named: formula.each([[v for v in named.values() if v is not None]])

    parts = tuple(ir.temporary(parameter.name, parameter.type) for parameter in function.parameters)
    it = ir.temporary("it", Type("tuple", *(part.type for part in parts)))
    unpacking: ir.Body = [ir.Assign(span, parts, ir.read(span, it))] if parts else []
    call = ir.Call(span, function.result, function, [ir.read(span, part) for part in parts])
    return ir.Formula(span, call.type, (it,), ir.after(unpacking, call)), connect
