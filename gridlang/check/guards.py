"""Running a phrase's guard clauses while checking, so that `rotate row 0` is refused early.

The kind of a region is often known from its type. This partial evaluator runs the start of the
phrase's function with that, and with the operands that are constants, until it needs anything
else. If a region's kind has led it to a `fail`, every run that gets to the phrase would fail there.
"""

from __future__ import annotations

import operator
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from gridlang.ir import nodes as ir

COMPARISONS = {"==": operator.eq, "!=": operator.ne}
OPERATIONS: dict[str, Callable[..., Any]] = {
    "none": lambda *_: None,
    "truth": bool,
    "not": operator.not_,
    "field": operator.getitem,
    "contains": lambda item, items: item in items,
    "interpolate": lambda *parts: "".join(map(str, parts)),
}


@dataclass
class KnownRegion:
    kind: str


class Unknown(Exception):
    """The evaluation needs something that only the run can tell."""


class Returned(Exception):
    """Its one argument is the result."""


class Failed(Exception):
    """Its arguments are the message and the hint."""


def certain_failure(call: ir.Call) -> tuple[str, str] | None:
    """The message and the hint with which the call must fail, for the kind of a region."""
    evaluator = Evaluator()
    try:
        evaluator.call(call.function, list(map(known_of, call.arguments)))
    except Failed as failure:
        return (failure.args[0], failure.args[1]) if evaluator.has_asked_for_a_kind else None
    except Unknown:
        pass
    return None


def known_of(operand: ir.Expression) -> object:
    """What is known of an operand before the run, or None. One region stands for a plural."""
    if isinstance(operand, ir.Const):
        return operand.value
    type = operand.type.parts[0] if operand.type.is_plural else operand.type
    if type.name != "region" or type.kind is None:
        return None
    region = KnownRegion("box" if type.kind == "rectangle" else type.kind)
    return [region] if operand.type.is_plural else region


class Evaluator:
    def __init__(self) -> None:
        self.has_asked_for_a_kind = False
        self.variables: dict[ir.Variable, object] = {}
        self.running: set[ir.Function] = set()

    def call(self, function: ir.Function, arguments: list[object]) -> object:
        if function in self.running:
            raise Unknown
        self.running.add(function)
        self.variables.update(zip(function.parameters, arguments, strict=True))
        try:
            self.run(function.body)
        except Returned as returned:
            return returned.args[0]
        finally:
            self.running.remove(function)
        return None

    def run(self, body: ir.Body) -> None:
        for statement in body:
            match statement:
                case ir.Assign(target=ir.Variable() as variable, value=value):
                    self.variables[variable] = self.value(value)
                case ir.If(branches=branches, otherwise=otherwise):
                    self.run(next((b.body for b in branches if self.value(b.condition)), otherwise))
                case ir.For(target=ir.Variable() as variable, source=source, body=inside):
                    if not source.type.is_plural:
                        raise Unknown
                    [self.variables[variable]] = self.value(source)
                    self.run(inside)
                case ir.Do(value=value):
                    self.value(value)
                case ir.Return(value=value):
                    raise Returned(value and self.value(value))
                case _:
                    raise Unknown

    def value(self, node: ir.Expression) -> Any:
        match node:
            case ir.Const(value=value):
                return value
            case ir.Read(variable=variable) if self.variables.get(variable) is not None:
                return self.variables[variable]
            case ir.Call(function=function, arguments=arguments):
                return self.call(function, list(map(self.argument, arguments)))
            case ir.Compare(operators=["==" | "!=" as sign], operands=operands):
                return COMPARISONS[sign](*map(self.value, operands))
            case ir.Logic(operator=word, operands=operands) if node.type.name == "bool":
                return (all if word == "and" else any)(map(self.value, operands))
            case ir.Choice(condition=condition, then=then, otherwise=otherwise):
                return self.value(then if self.value(condition) else otherwise)
            case ir.Prim(name="core.kind", arguments=[region]):
                self.has_asked_for_a_kind = True
                return self.value(region).kind
            case ir.Prim(name="core.fail/2", arguments=arguments):
                raise Failed(*map(self.value, arguments))
            case ir.Prim(name=name, arguments=arguments) if name in OPERATIONS:
                if not any(part.type.contains("region") for part in arguments):
                    return OPERATIONS[name](*map(self.value, arguments))
        raise Unknown

    def argument(self, node: ir.Expression) -> object:
        """A variable that is not known may still be handed on."""
        return self.variables.get(node.variable) if isinstance(node, ir.Read) else self.value(node)
