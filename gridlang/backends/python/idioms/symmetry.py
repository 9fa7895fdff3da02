"""Finds conditions in which `it` and `that` can change places, so that one test serves both ways.

Two expressions are compared in a normal form that forgets the order of the operands of `+`, `==`
and the like, and of a difference inside `abs`.
"""

from __future__ import annotations

from gridlang.ir import nodes as ir
from gridlang.optimize.pass_manager import Unit
from gridlang.optimize.rewriting import everything

UNORDERED = {
    "int.+",
    "int.*",
    "int.&",
    "int.|",
    "int.^",
    "bool.&",
    "bool.|",
    "bool.^",
    "min",
    "max",
}


def run(unit: Unit) -> None:
    analysis = unit.analysis
    for node in everything(unit.program):
        if isinstance(node, ir.Formula) and len(node.target) == 3:
            it, that, *others = node.target  # only a condition on two cells has three pronouns
            effects = analysis.of(node.result)
            if effects.is_harmless and effects.used.keys().isdisjoint(others):
                if form(node.result, {}) == form(node.result, {it: that, that: it}):
                    node.traits += ("symmetric",)


def form(node: ir.Expression, swaps: dict[ir.Variable, ir.Variable]) -> object:
    def unordered(parts: list[ir.Expression]) -> object:
        forms = [form(part, swaps) for part in parts]
        return frozenset((found, forms.count(found)) for found in forms)

    match node:
        case ir.Const(value=value):
            return value
        case ir.Read(variable=variable):
            return swaps.get(variable, variable)
        case ir.Prim(name="call.abs", arguments=[ir.Prim(name="int.-", arguments=sides)]):
            return "distance", unordered(sides)
        case ir.Prim(name=name, arguments=arguments) if name in UNORDERED:
            return name, unordered(arguments)
        case ir.Prim(name=name, arguments=arguments):
            return name, *(form(argument, swaps) for argument in arguments)
        case ir.Logic(operator=operator, operands=operands) if node.type.name == "bool":
            return operator, unordered(operands)
        case ir.Compare(operators=["==" | "!=" as operator], operands=operands):
            return operator, unordered(operands)
        case ir.Compare(operators=operators, operands=operands):
            return *operators, *(form(operand, swaps) for operand in operands)
    return object()  # equal to nothing
