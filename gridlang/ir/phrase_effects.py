"""Inferring what a built-in phrase may do from its body, in the words of `effects`.

This is more exact than a function's summary, since the standard library keeps two rules. A phrase
changes no container but its own and those that it is given by name, and it reaches no grid but
through its operands. What a formula does is counted where the formula is written.
"""

from __future__ import annotations

from gridlang.ir import nodes as ir
from gridlang.ir.effects import CHANGES, SHAPE, own_effects
from gridlang.ir.primitives import PRIMITIVES

ON_GRIDS = frozenset({"reads", "writes", *SHAPE})
# These only put a grid or a region into a value, or take it out, and so read none of its cells.
CARRIERS = ("tuple", "list", "field", "item", "len", "truth", "list.append", "none")
PASSED_ON = (CHANGES | ON_GRIDS) - {"mutates"}


class PhraseEffects:
    """Remembers what it finds of each function, whose body must not change meanwhile."""

    def __init__(self) -> None:
        self.effects: dict[ir.Function, frozenset[str]] = {}
        self.mutated: dict[ir.Function, set[ir.Variable]] = {}

    def of(self, function: ir.Function) -> frozenset[str]:
        self.visit(function)
        effects = self.effects[function] | ({"mutates"} if self.mutated[function] else set())
        has_grids = any(p.type.contains("grid", "region") for p in function.parameters)
        return effects if has_grids else effects - ON_GRIDS

    def visit(self, function: ir.Function) -> None:
        if function in self.effects:
            return
        self.effects[function], self.mutated[function] = frozenset(), set()
        effects, changed = set[str](), list[ir.Expression]()
        for node in ir.walk(*function.body):
            if isinstance(node, ir.Call):
                self.visit(node.function)
                effects |= self.effects[node.function]
                passed = zip(node.function.parameters, node.arguments, strict=True)
                changed += [
                    given for taken, given in passed if taken in self.mutated[node.function]
                ]
            elif isinstance(node, ir.Prim | ir.Apply | ir.Compare):
                effects |= direct_effects(node)
                changed += changed_by(node)
        variables = {value.variable for value in changed if isinstance(value, ir.Read)}
        self.effects[function] = frozenset(effects & PASSED_ON)
        self.mutated[function] = variables & set(function.parameters)


def direct_effects(node: ir.Prim | ir.Apply | ir.Compare) -> set[str]:
    if ir.is_prim(node, "formula.call"):
        return set()
    return own_effects(node) - ({"reads"} if ir.is_prim(node, *CARRIERS) else set())


def changed_by(node: ir.Node) -> list[ir.Expression]:
    """The containers that the node itself changes."""
    if isinstance(node, ir.Apply) and "mutates" in node.phrase.effects:
        return node.given
    if isinstance(node, ir.Prim) and "mutates" in PRIMITIVES[node.name].effects:
        return [] if node.name == "formula.call" else [node.arguments[node.name.endswith("=")]]
    return []
