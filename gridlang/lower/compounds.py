"""A phrase with a block. Its function is put in line, with the block wherever that calls it.

The block may `break`, `continue` or `return`. Then the rest of the function still runs, without
the block, and the jump is made afterwards::

    turned clockwise:               signal = 0
        if done: break              turn grid clockwise
        REST                        if done: signal = BREAK
                                    else: REST
                                    turn grid counterclockwise
                                    if signal == BREAK: break

If the function runs the block in a loop, the phrase is a loop itself: `continue` ends one run of
the block, and `break` ends the function's loops.
"""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import suppress
from typing import Any

from gridlang.check.blocks import loop_body
from gridlang.check.context import BlockRun, Context, Frame, GiveUp, checks
from gridlang.check.definitions import meaning_of
from gridlang.check.functions import new_instance, parameter_type, signature
from gridlang.check.limits import MAX_BLOCK_COPIES
from gridlang.check.operands import Operands
from gridlang.check.scopes import Definition, Scope
from gridlang.check.targets import assign, assume_assigned
from gridlang.diagnostics import Span
from gridlang.ir import nodes as ir
from gridlang.ir.inlined import inlined
from gridlang.ir.types import ABSENT, BLOCK, BOOL, INT, NOTHING, Type, unify
from gridlang.optimize.jumps import jumps_in, with_exits
from gridlang.optimize.rewriting import (
    applied,
    bottom_up,
    cloned,
    replace_statements,
    statements_in,
)
from gridlang.runtime.values import counted
from gridlang.syntax import nodes

SIGNALS = {"break": 1, "continue": 2, "return": 3}


@checks(nodes.Compound)
def check_compound(cx: Context, node: nodes.Compound) -> ir.Body:
    """The block is checked even when the phrase has an error."""
    with suppress(GiveUp):
        body, runs = function_in_line(cx, node.phrase)
        if runs:
            return Expansion(cx, node, runs).around(body)
    assume_assigned(cx, *node.targets)
    loop_body(cx, node.body)
    raise GiveUp


def function_in_line(cx: Context, node: nodes.Phrase) -> tuple[ir.Body, list[BlockRun]]:
    """The phrase's function with its parameters assigned, and where it runs the block."""
    phrase, definition = meaning_of(cx, node)
    assert definition is not None
    name, word = definition.node.name, node.rule.words[0]
    if any(frame.definition is definition.node for frame in cx.frames):
        raise cx.refuse(f"the block `{word}` is made of itself", node.span, "use a loop instead")
    operands = Operands(cx, node, phrase, definition)
    values = operands.for_definition()
    scope = instance_for(cx, node, definition, values, operands.known)
    assert scope.function is not None
    if scope.function.result is not NOTHING:
        raise cx.refuse("the function of a block cannot return a value", name.span)
    cx.round.assigned.update(scope.function.parameters)
    errors, unknown = len(cx.round.errors), len(cx.round.unknown)
    with cx.inside(frame := Frame(scope, node.span, definition.node, word)):
        body = cx.block(definition.node.body)
    if not frame.block_runs and (errors, unknown) == (len(cx.round.errors), len(cx.round.unknown)):
        hint = f"run it with `{definition.node.parameters[-1][0].name}()`"
        raise cx.refuse(f"`{name.name}` never runs its block", name.span, hint)
    for part in ir.walk(*body):
        part.span = inlined(part.span, word, node.span)
    body = with_exits(body, [part for part in statements_in(body) if isinstance(part, ir.Return)])
    given = [value for value in values if value.type is not ABSENT]
    return with_arguments(
        body, dict(zip(scope.function.parameters, given, strict=True))
    ), frame.block_runs


def instance_for(
    cx: Context,
    node: nodes.Phrase,
    definition: Definition,
    values: list[ir.Expression],
    known: dict[str, object],
) -> Scope:
    """Each use has its own variables, since the block of one may hold another."""
    types = Type(
        "tuple", *(parameter_type(cx.require_known(value), definition) for value in values)
    )
    instances = cx.frame.scope.callees
    if node not in instances or not unify(signature(instances[node]), types):
        instances[node] = new_instance(cx, definition, types.parts, known)
    return instances[node]


def with_arguments(body: ir.Body, arguments: dict[ir.Variable, ir.Expression]) -> ir.Body:
    """The body after its parameters are assigned. A formula is put wherever it is named."""

    def change(node: Any) -> Any:
        match node:
            case ir.Read(variable=variable) if isinstance(arguments.get(variable), ir.Formula):
                return cloned(arguments[variable])
            case ir.Prim(name="formula.call", arguments=[ir.Formula() as formula, *values]):
                return applied(formula, values, node.span)
        return node

    assigned = [
        ir.Assign(value.span, parameter, value)
        for parameter, value in arguments.items()
        if not isinstance(value, ir.Formula) and value.type is not BLOCK
    ]
    return [*assigned, *(bottom_up(statement, change) for statement in body)]


class Expansion:
    """Puts the block at each place where the function runs it."""

    def __init__(self, cx: Context, node: nodes.Compound, runs: list[BlockRun]) -> None:
        self.cx, self.node, self.span, self.runs = cx, node, node.phrase.span, runs
        self.is_loop = any(run.is_in_a_loop for run in runs)
        self.signal = ir.temporary("signal", INT)
        self.result: ir.Variable | None = None
        self.sent: set[str] = set()  # the words of the jumps that set the signal

    def around(self, body: ir.Body) -> ir.Body:
        blocks = dict(self.checked_blocks())
        if self.sent:
            for loop in [part for part in statements_in(body) if isinstance(part, ir.Loop)]:
                if any(run_by(part) in blocks for part in statements_in(loop.body)):
                    self.end_on_signal(loop)
            if self.is_loop or len(blocks) > 1:
                blocks = {call: [ir.when(self.signals(0), block)] for call, block in blocks.items()}
        body = replace_statements(body, lambda statement: blocks.get(run_by(statement)))
        return [*([self.send(0)] if self.sent else []), *body, *self.jumps_afterwards()]

    def checked_blocks(self) -> Iterator[tuple[ir.Node | None, ir.Body]]:
        cx, frame, searches = self.cx, self.cx.frame, self.cx.frame.searches
        if (outer := frame.block_copies) * len(self.runs) > MAX_BLOCK_COPIES:
            message = f"this block would be written out more than {MAX_BLOCK_COPIES} times"
            raise cx.refuse(message, self.span, "let its function run it in a loop")
        frame.block_copies *= len(self.runs)
        try:
            for run in self.runs:
                bound = self.bindings(run)
                frame.searches = [*searches, None] if run.is_in_a_search else searches
                block = loop_body(cx, self.node.body) if self.is_loop else cx.block(self.node.body)
                yield run.call, [*bound, *self.without_jumps(block)]
        finally:
            frame.block_copies, frame.searches = outer, searches

    def bindings(self, run: BlockRun) -> ir.Body:
        """Give the names that the rule binds what the function passes to the block."""
        targets, values = self.node.targets, run.call.arguments
        if len(targets) == 1 and len(values) > 1:
            whole = Type("tuple", *(value.type for value in values))
            values = [ir.Prim(run.call.span, whole, "tuple", values)]
        if len(targets) != len(values):
            message = (
                f"the block takes {counted(len(targets), 'value')}, but is given {len(values)}"
            )
            hint = "it takes one for each `binder` or `targets` in its rule"
            raise self.cx.refuse(message, run.call.span, hint, ("it is used here", self.span))
        body: ir.Body = []
        held = [ir.bind_temporary(value, body) for value in values] if len(values) > 1 else values
        for target, value in zip(targets, held, strict=True):
            if target:
                body += assign(self.cx, target, value)
            else:
                ir.bind_temporary(value, body)
        return body

    def without_jumps(self, block: ir.Body) -> ir.Body:
        """The block, which sets the signal and ends where it would have jumped."""
        returns = [part for part in statements_in(block) if isinstance(part, ir.Return)]
        exits = {*jumps_in(block, "break"), *jumps_in(block, "continue"), *returns}
        block = replace_statements(block, lambda part: self.leave(part) if part in exits else None)
        return with_exits(block, exits)

    def leave(self, jump: ir.Jump | ir.Return) -> ir.Body:
        word = jump.word if isinstance(jump, ir.Jump) else "return"
        if word == "continue" and self.is_loop:
            return [jump]
        self.sent.add(word)
        sent: ir.Body = [self.send(SIGNALS[word], jump.span), jump]
        if isinstance(jump, ir.Return) and jump.value:
            self.result = self.result or ir.temporary("result", jump.value.type)
            sent.insert(0, ir.Assign(jump.span, self.result, jump.value))
        return sent

    def end_on_signal(self, loop: ir.Loop) -> None:
        """Have one of the function's loops end after the pass in which the signal is set."""

        def test() -> ir.Statement:
            is_set = ir.Prim(self.span, BOOL, "not", [self.signals(0)])
            return ir.when(is_set, [ir.Jump(self.span, "break")])

        own = jumps_in(loop.body, "continue")
        body = replace_statements(loop.body, lambda part: [test(), part] if part in own else None)
        loop.body = [*body, test()]

    def jumps_afterwards(self) -> Iterator[ir.Statement]:
        for word in sorted(self.sent - ({"break"} if self.is_loop else set())):
            result = ir.read(self.span, self.result) if self.result else None
            jump = ir.Return(self.span, result) if word == "return" else ir.Jump(self.span, word)
            yield ir.when(self.signals(SIGNALS[word]), [jump])

    def send(self, number: int, span: Span | None = None) -> ir.Statement:
        return ir.Assign(span or self.span, self.signal, ir.const(self.span, number))

    def signals(self, number: int) -> ir.Expression:
        sides: list[ir.Expression] = [ir.read(self.span, self.signal), ir.const(self.span, number)]
        return ir.Compare(self.span, BOOL, ["=="], sides)


def run_by(statement: ir.Statement) -> ir.Node | None:
    return statement.value if isinstance(statement, ir.Do) else None
