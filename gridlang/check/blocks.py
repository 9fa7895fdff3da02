"""The statements that have a block. A block is checked even when its header has an error."""

from __future__ import annotations

import re
from collections.abc import Iterator
from contextlib import contextmanager, suppress

from gridlang.check.coercion import fit
from gridlang.check.comptime import decided
from gridlang.check.context import Context, GiveUp, checks
from gridlang.check.expressions import condition
from gridlang.check.targets import assume_assigned, bind_pattern, items_for
from gridlang.diagnostics import Span
from gridlang.ir import nodes as ir
from gridlang.ir.types import INT, RANGE, Type
from gridlang.syntax import nodes

HEADER_END = re.compile(r":(?!=)|\n")


@contextmanager
def looping(cx: Context) -> Iterator[None]:
    cx.frame.loops += 1
    try:
        yield
    finally:
        cx.frame.loops -= 1


def loop_body(cx: Context, statements: nodes.Block) -> ir.Body:
    with looping(cx):
        return cx.block(statements)


def test(cx: Context, node: nodes.Expression) -> ir.Expression:
    return cx.attempt(node, lambda node: condition(cx, node))


def header(node: nodes.Statement) -> Span:
    """The first line of a block, for messages about the block as a whole."""
    span = node.span
    end = HEADER_END.search(span.source.text, span.start, span.end)
    return Span(span.source, span.start, end.start() if end else span.end)


@checks(nodes.If)
def check_if(cx: Context, node: nodes.If) -> ir.Body:
    branches, last = [], node.otherwise
    for when, body in node.branches:
        holds = decided(cx, when)
        if holds is None:
            branches.append(ir.Branch(when.span, test(cx, when), cx.block(body)))
        elif holds:
            last = body
            break
    return [ir.If(header(node), branches, cx.block(last))] if branches else cx.block(last)


@checks(nodes.While)
def check_while(cx: Context, node: nodes.While) -> ir.Body:
    with looping(cx):
        return [ir.While(header(node), test(cx, node.condition), cx.block(node.body))]


@checks(nodes.For)
def check_for(cx: Context, node: nodes.For) -> ir.Body:
    loop = None
    with suppress(GiveUp):
        source, item = items_for(cx, node.target, cx.value(node.source))
        loop = ir.For(header(node), bind_pattern(cx, node.target, item, source.span), source, [])
    assume_assigned(cx, node.target)
    body = loop_body(cx, node.body)
    if loop is None:
        raise GiveUp
    loop.body = body
    return [loop]


@checks(nodes.Repeat)
def check_repeat(cx: Context, node: nodes.Repeat) -> ir.Body:
    count = cx.attempt(node.count, lambda count: fit(cx, cx.value(count), INT))
    span, body = header(node), loop_body(cx, node.body)
    if node.skipping_cycles:
        return [ir.SkipCycles(span, count, body)]
    times = ir.Prim(count.span, RANGE, "times", [count])
    return [ir.For(span, ir.temporary("_", INT), times, body)]


def counter_for(cx: Context, name: nodes.Name | None, type: Type = INT) -> ir.Variable | None:
    if name is None:
        return None
    return ir.variables_in(bind_pattern(cx, name, type, name.span))[0]


@checks(nodes.RepeatUntil)
def check_repeat_until(cx: Context, node: nodes.RepeatUntil) -> ir.Body:
    span, counter = header(node), counter_for(cx, node.counter)
    if node.condition is None:
        return [ir.UntilStable(span, counter, loop_body(cx, node.body))]
    # The condition is tested before each pass, the first included.
    leave = ir.when(test(cx, node.condition), [ir.Jump(span, "break")])
    body = [leave, *loop_body(cx, node.body)]
    if counter is None:
        return [ir.While(span, ir.const(span, True), body)]
    return [ir.For(span, counter, ir.Prim(span, RANGE, "naturals", []), body)]


@checks(nodes.AtOnce)
def check_at_once(cx: Context, node: nodes.AtOnce) -> ir.Body:
    return [ir.AtOnce(node.span, cx.block(node.body))]


@checks(nodes.Trial)
def check_trial(cx: Context, node: nodes.Trial) -> ir.Body:
    restoring = []
    for name in node.restoring or []:
        value = cx.attempt(name)
        if isinstance(value, ir.Read):
            restoring.append(value.variable)
            value.variable.volatile |= value.variable.is_global and bool(cx.frame.scope.function)
        elif not ir.is_prim(value, "none"):
            cx.refuse(f"`{name.name}` is not a variable of yours", name.span)
    return [ir.Trial(header(node), tuple(dict.fromkeys(restoring)), cx.block(node.body))]
