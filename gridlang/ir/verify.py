"""Checking that a program's IR is well formed. A failure is a bug in the stage that made it.

With `GRIDLANG_VERIFY=1` in the environment this runs after the checker and after every pass.
"""

from __future__ import annotations

import os
from collections.abc import Iterator
from typing import Any

from gridlang.diagnostics import Span
from gridlang.ir import nodes as ir
from gridlang.ir.effects import callee_of
from gridlang.ir.phrases import Parameter, PhraseFacts
from gridlang.ir.printer import expression_text
from gridlang.ir.signatures import fits, holds, item_of, same, signature_problem
from gridlang.ir.types import Type

PLAIN = (int, float, str, type(None), Span, Type, ir.Variable, ir.Function, ir.Node)


class MalformedProgram(Exception):
    """The IR breaks one of its own rules."""


def verify_if_asked(program: ir.Program, stage: str) -> None:
    if os.environ.get("GRIDLANG_VERIFY") == "1":
        verify(program, stage)


def verify(program: ir.Program, stage: str = "the checker") -> None:
    for function in None, *program.functions:
        for node, problem in Verifier(program, function).problems():
            shown = f": {expression_text(node)}" if isinstance(node, ir.Expression) else ""
            raise MalformedProgram(f"after {stage}, at {node.span}, {problem}{shown}")


class Verifier:
    """Checks the IR of one function, or of the top level."""

    def __init__(self, program: ir.Program, function: ir.Function | None) -> None:
        self.function, self.functions = function, set(program.functions)
        self.body = function.body if function else program.body
        self.assigned = {variable for node in ir.walk(*self.body) for variable in node.binds()}
        self.assigned.update(function.parameters if function else ())

    def problems(self) -> Iterator[tuple[ir.Node, str]]:
        waiting: list[tuple[ir.Node, bool, ir.Expression | None]]
        waiting = [(statement, False, None) for statement in reversed(self.body)]
        while waiting:
            node, in_loop, holder = waiting.pop()
            if problem := self.misplaced(node, in_loop, holder) or self.ill_typed(node):
                yield node, problem
            if not all(map(is_plain, vars(node).values())):
                yield node, "a Python object is in the IR"
            if isinstance(node, ir.Expression):
                in_loop, holder = False, node
            is_loop = in_loop or isinstance(node, ir.Loop)
            waiting += [(child, is_loop, holder) for child in reversed(node.children())]

    def misplaced(self, node: ir.Node, in_loop: bool, holder: ir.Expression | None) -> str:
        """`holder` is the innermost expression around the node, out of which nothing may jump."""
        match node:
            case ir.Jump() if not in_loop:
                return f"`{node.word}` has no loop"
            case ir.Return() if holder or not self.function:
                return "`return` has no function"
            case ir.Return(value=ir.Expression(type=type)) if self.function:
                return "" if same(type, self.function.result) else "another type is returned"
            case ir.Yield(value=value):
                is_right = isinstance(holder, ir.Fold) and can_gather(holder, value.type)
                return "" if is_right else "no fold takes what is yielded"
            case ir.Read(variable=variable) if not (variable.is_global or node.doubtful):
                return "" if variable in self.assigned else "the variable is never assigned"
        callee = callee_of(node)
        return "" if callee is None or callee in self.functions else "the function is missing"

    def ill_typed(self, node: ir.Node) -> str:
        if isinstance(node, ir.Prim):
            return signature_problem(node)
        return "" if is_well_typed(node) else f"the types in this {type(node).__name__} disagree"


def is_well_typed(node: ir.Node) -> bool:
    match node:
        case ir.Const(value=value, type=type):
            return holds(type, value)
        case ir.Read(variable=variable, type=type):
            return same(variable.type, type)
        case ir.Call(function=function, arguments=arguments, type=type):
            return same(type, function.result) and can_pass(arguments, function)
        case ir.Apply(phrase=phrase, arguments=arguments, function=function):
            is_whole = len(arguments) == len(phrase.parameters)
            return is_whole and (function is None or can_pass(node.given, function))
        case ir.Logic(operands=operands, type=type):
            return all(same(operand.type, type) for operand in operands)
        case ir.Compare(operators=operators, operands=operands, type=type):
            return type.name == "bool" and len(operands) == len(operators) + 1
        case ir.Choice(then=then, otherwise=otherwise, type=type):
            return same(then.type, type) and same(otherwise.type, type)
        case ir.Let(result=result, type=type) | ir.Formula(result=result, type=type):
            return same(result.type, type)
        case ir.Assign(target=target, value=value):
            return can_bind(target, value.type)
        case ir.For(target=target, source=source) | ir.Search(target=target, starts=source):
            return can_bind(target, item_of(source.type))
    return True


def can_pass(arguments: list[ir.Expression], function: ir.Function) -> bool:
    types = [a.signature if isinstance(a, ir.Formula) else a.type for a in arguments]
    wanted = [parameter.type for parameter in function.parameters]
    return len(types) == len(wanted) and all(map(same, types, wanted))


def can_bind(target: ir.Pattern, type: Type | None) -> bool:
    if type is None or isinstance(target, ir.Variable):
        return type is not None and isinstance(target, ir.Variable) and same(target.type, type)
    if type.name in ("tuple", "record"):
        return len(target) == len(type.parts) and all(map(can_bind, target, type.parts))
    return all(can_bind(part, item_of(type)) for part in target)


def can_gather(fold: ir.Fold, given: Type) -> bool:
    if fold.kind in ("any", "all"):
        return fold.type.name == "bool"
    if fold.kind == "sum":
        return fits(given, fold.type)
    item = Type("tuple", *fold.type.parts) if fold.kind == "map" else fold.type.parts[0]
    return fold.type.name == fold.kind.replace("first", "optional") and same(given, item)


def is_plain(value: Any) -> bool:
    if isinstance(value, PLAIN):
        return True
    if isinstance(value, PhraseFacts | Parameter):
        return is_plain(tuple(vars(value).values()))
    return isinstance(value, tuple | list | frozenset) and all(map(is_plain, value))
