"""Inlining: puts a function's body in place of a call of it.

::

    def live(p):                        for p in cells:
        return count(around p, "#")         at = p
    for p in cells:                         result = count(around at, "#")
        n = live(p)                         n = result

`propagation` then does away with the copies. A function that can come to call itself is left alone.
A phrase's body is inlined in the same way, with each formula put in where the body calls it.
"""

from __future__ import annotations

from collections import Counter
from dataclasses import replace
from typing import Any

from gridlang.ir import nodes as ir
from gridlang.ir.effects import Analysis, callee_of, reach, recursive_functions
from gridlang.ir.inlined import inlined
from gridlang.ir.types import NOTHING
from gridlang.optimize.constants import folded
from gridlang.optimize.jumps import with_exits
from gridlang.optimize.pass_manager import Unit
from gridlang.optimize.rewriting import (
    applied,
    bottom_up,
    cloned,
    everything,
    height_of,
    prim,
    reads_of,
    rename,
    replace_statements,
    size_of,
    statements_in,
    substituted,
    ungrouped,
    variable_of,
    variables_named,
)

# In nodes; some ten lines. A larger function is inlined only where it has its one call.
SMALL = 160
TINY = 24  # one line
# Inlining nests the program no deeper than this, well within what a back end's compiler takes.
TALLEST = 48


def run(unit: Unit) -> None:
    """Inline functions, and leave phrases for `regions` to see."""
    if unit.program.functions:
        Inliner(unit, (ir.Call,)).run()


def run_on_phrases(unit: Unit) -> None:
    Inliner(unit, (ir.Call, ir.Apply)).run()


class Inliner:
    def __init__(self, unit: Unit, callers: tuple[type[ir.Call | ir.Apply], ...]) -> None:
        self.unit, self.program, self.callers = unit, unit.program, callers
        self.calls = Counter(map(callee_of, everything(unit.program)))
        self.recursive = recursive_functions(unit.program)
        self.expanded: set[ir.Function] = set()

    def run(self) -> None:
        program = self.program
        self.expand(program.body)
        called = set(map(callee_of, reach(*program.body)))
        program.functions[:] = [function for function in program.functions if function in called]
        self.unit.forget_effects()

    def expand(self, body: ir.Body) -> None:
        body[:] = [self.visit(statement, 0, body is not self.program.body) for statement in body]

    def visit(self, node: Any, depth: int, repeats: bool) -> Any:
        inner = repeats or isinstance(node, ir.Loop | ir.Formula)
        node.map_children(lambda child: self.visit(child, depth + 1, inner))
        function = callee_of(node)
        if function is None:
            return node
        if function not in self.expanded:
            self.expanded.add(function)
            self.expand(function.body)
        if not isinstance(node, self.callers) or not self.is_worth_it(function, repeats):
            return node
        copy = in_place(function, node, self.unit.analysis)
        return copy if copy and depth + height_of(copy) <= TALLEST else node

    def is_worth_it(self, function: ir.Function, repeats: bool) -> bool:
        """A call that is made once, or that has loops of its own to run, costs next to nothing."""
        if function in self.recursive or not has_plain_variables(function):
            return False
        if function.is_seldom or is_self_contained(function):
            return False
        if self.calls[function] == 1 or any(p.type.name == "formula" for p in function.parameters):
            return True
        may_fuse = not function.is_built_in or function.result.name in ("list", "region")
        most = SMALL if repeats and (may_fuse or not has_loop(function)) else TINY
        return size_of(*function.body) <= most


def is_self_contained(function: ir.Function) -> bool:
    """Whether it is a long algorithm of the prelude on plain containers, with nothing to fuse."""
    kinds = ("grid", "region", "formula")
    is_plain = not any(parameter.type.contains(*kinds) for parameter in function.parameters)
    is_long = has_loop(function) and size_of(*function.body) > SMALL
    return function.is_built_in and is_plain and is_long


def has_loop(function: ir.Function) -> bool:
    return any(isinstance(node, ir.Loop) for node in ir.walk(*function.body))


def has_plain_variables(function: ir.Function) -> bool:
    """A variable that might have no value would, once inlined, have that of the call before."""
    return not any(
        not variable.is_global and (variable.volatile or getattr(node, "doubtful", False))
        for node in ir.walk(*function.body)
        for variable in variables_named(node)
    )


def in_place(
    function: ir.Function, call: ir.Call | ir.Apply, analysis: Analysis
) -> ir.Expression | None:
    span, arguments = call.span, call.given if isinstance(call, ir.Apply) else call.arguments
    body = ungrouped([cloned(statement) for statement in function.body])
    own = {v for node in ir.walk(*body) for v in variables_named(node) if not v.is_global}
    renamed = {v: replace(v, temporary=True) for v in (*function.parameters, *own)}
    for node in ir.walk(*body):
        rename(node, renamed)
        node.span = span if function.is_built_in else inlined(node.span, name_of(call), span)
    given: ir.Body = []
    for parameter, argument in zip(function.parameters, arguments, strict=True):
        if parameter.type.name != "formula":
            given.append(ir.Assign(span, renamed[parameter], argument))
        elif not put_formula(
            body, renamed[parameter], as_seen_in(function, call, argument), analysis
        ):
            return None
    result = ir.temporary(function.name, function.result)
    failures = [last for last in body[-1:] if not isinstance(last, ir.Return)]
    body = without_returns(body, result)
    if result.type.name == "nothing":
        return ir.Let(span, call.type, given + body, prim(span, NOTHING, "none"))
    may_not_return = any(statement in failures for statement in statements_in(body))
    value = ir.Read(span, result.type, result, doubtful=may_not_return)
    return ir.Let(span, call.type, given + body, value)


def name_of(call: ir.Call | ir.Apply) -> str:
    assert call.function is not None
    return call.function.phrase or call.function.name


def as_seen_in(function: ir.Function, call: Any, formula: ir.Expression) -> ir.Expression:
    """A copy of the formula, whose errors have the notes that they would when the body calls it."""
    formula = cloned(formula)
    for node in () if function.is_built_in else ir.walk(formula):
        node.span = inlined(node.span, name_of(call), call.span)
    return formula


def put_formula(
    body: ir.Body, parameter: ir.Variable, formula: ir.Expression, analysis: Analysis
) -> bool:
    """Put the formula in for each call of the parameter. False if it has other uses."""
    if not isinstance(formula, ir.Formula):  # it is only handed on
        body[:] = [substituted(statement, {parameter: formula}) for statement in body]
        return True

    is_pure = analysis.of(formula).changes_nothing
    varies = any(reads_of(pronoun, formula) for pronoun in formula.target)
    answers = {"core.is_pure": is_pure, "core.is_constant": is_pure and not varies}

    def change(node: Any) -> Any:
        if not ir.is_prim(node, "formula.call", *answers):
            return folded(node)
        if variable_of(node.arguments[0]) is not parameter:
            return node
        if node.name in answers:
            return ir.const(node.span, answers[node.name])
        return applied(formula, node.arguments[1:], node.span)

    body[:] = ungrouped([bottom_up(statement, change) for statement in body])
    return not reads_of(parameter, *body)


def without_returns(body: ir.Body, result: ir.Variable) -> ir.Body:
    exits: list[ir.Statement] = []

    def change(node: ir.Statement) -> ir.Body | None:
        if not isinstance(node, ir.Return):
            return None
        exits.append(node)
        return [ir.Assign(node.span, result, node.value), node] if node.value else [node]

    return with_exits(replace_statements(body, change), exits)
