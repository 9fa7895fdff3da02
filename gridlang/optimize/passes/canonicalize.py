"""Puts statements in a canonical form, so that other passes have few shapes to match.

Groups are dissolved. Statements that open an expression go in front of its statement. `a, b = x, y`
becomes two assignments, and an `if` whose every branch only assigns one variable becomes a choice.
"""

from __future__ import annotations

from typing import Any

from gridlang.ir import nodes as ir
from gridlang.optimize.constants import items_of
from gridlang.optimize.rewriting import blocks_of, bottom_up, named

# Choices nest where branches do not, so a long chain stays as it is.
LONGEST_CHOICE = 8
LEFT_ALONE = (ir.Read, ir.Const, ir.Prim, ir.Compare, ir.Branch, ir.Assign)


def run(bodies: list[ir.Body]) -> None:
    for body in bodies:
        body[:] = straight([bottom_up(statement, change) for statement in body])


def change(node: Any) -> Any:
    """The node laid out straight, if all that is in it is already."""
    if isinstance(node, LEFT_ALONE):
        return node
    for block in blocks_of(node):
        block[:] = straight(block)
    if isinstance(node, ir.Let):
        node.result = opened(node.result, node.body)
        return node if node.body else node.result
    return as_choice(node) if isinstance(node, ir.If) else node


def straight(body: ir.Body) -> ir.Body:
    done: ir.Body = []
    for statement in body:
        match statement:
            case ir.Group():
                done += straight(statement.body)
                continue
            case ir.If(branches=[first, *_]):
                first.condition = opened(first.condition, done)
            case ir.For():
                statement.source = opened(statement.source, done)
            case ir.Assign() | ir.Do() | ir.Yield() | ir.Return() if statement.value:
                statement.value = opened(statement.value, done)
        done += unpacked(statement) if isinstance(statement, ir.Assign) else [statement]
        if isinstance(statement, ir.Jump | ir.Return):
            break
    return done


def opened(value: ir.Expression, body: ir.Body) -> ir.Expression:
    """The value without the statements that it starts with, which are added to `body`."""
    if isinstance(value, ir.Let):
        body += value.body
        return opened(value.result, body)
    if isinstance(value, ir.Prim | ir.Compare | ir.Logic | ir.Choice | ir.Call | ir.Apply):
        first: Any = next(iter(value.children()), None)
        if (rest := opened(first, body)) is not first:
            value.map_children(lambda operand: rest if operand is first else operand)
    return value


def unpacked(assignment: ir.Assign) -> ir.Body:
    span, targets, items = assignment.span, assignment.target, items_of(assignment.value)
    if not isinstance(targets, tuple) or items is None or len(items) != len(targets):
        return [assignment]
    body: ir.Body = []
    values = [
        item if isinstance(item, ir.Const) else ir.read(item.span, named(item, body, "part"))
        for item in items
    ]
    for target, value in zip(targets, values, strict=True):
        body += unpacked(ir.Assign(span, target, value))
    return body


def as_choice(node: ir.If) -> ir.Statement:
    ways = [way[0] for way in blocks_of(node) if len(way) == 1 and isinstance(way[0], ir.Assign)]
    if len(ways) <= len(node.branches) or len(ways) > LONGEST_CHOICE:
        return node
    target, value = ways[-1].target, ways[-1].value
    if not isinstance(target, ir.Variable) or any(way.target is not target for way in ways):
        return node
    for branch, way in reversed(list(zip(node.branches, ways, strict=False))):
        value = ir.Choice(node.span, target.type, branch.condition, way.value, value)
    return ir.Assign(node.span, target, value)
