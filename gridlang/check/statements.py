"""The statements that have no block."""

from __future__ import annotations

from copy import copy
from typing import cast

from gridlang.check.access import item_of, place_to_write, slice_bounds
from gridlang.check.coercion import as_float, exactly, in_full, prim
from gridlang.check.context import Context, Frame, brief, checks, nothing, stand_in
from gridlang.check.expressions import as_text, condition, interpolate, is_scalar
from gridlang.check.hints import hidden_phrase, origin
from gridlang.check.operators import binary
from gridlang.check.stars import FIXED, has_star, joined, operands, parts_of
from gridlang.check.targets import (
    assign,
    assume_assigned,
    cannot_assign,
    piece_of,
    store,
    store_field,
)
from gridlang.diagnostics import Span
from gridlang.ir import nodes as ir
from gridlang.ir.effects import CHANGES
from gridlang.ir.primitives import PRIMITIVES
from gridlang.ir.types import BOOL, INT, TEXT, Type
from gridlang.lower.frozen import as_keys
from gridlang.lower.pieces import piece_field
from gridlang.lower.spaces import printable, printables
from gridlang.syntax import nodes


@checks(nodes.Evaluate)
def check_evaluate(cx: Context, node: nodes.Evaluate) -> ir.Body:
    rule = node.value.rule if isinstance(node.value, nodes.Phrase) else None
    errors = len(cx.round.errors)
    try:
        value = cx.action(node.value)
    finally:
        if rule and rule.slot == "maker":
            cx.round.assigned.add(cx.grid)
    if rule and value.type.name == "grid":
        return assign(cx, nodes.Name(node.span, "grid"), value)
    is_own_value = rule in cx.homes and value.type.name != "nothing"  # on a plural too
    is_idle = is_own_value or only_gives(node.value, value) or not has_purpose(value)
    if len(cx.round.errors) == errors and is_idle:
        hint = "assign it to a name, or print it"
        if isinstance(node.value, nodes.Named):
            hint = "on a line of its own, assign with `=`"
        elif isinstance(node.value, nodes.Compare) and node.value.operators == ["=="]:
            hint = "assign with a single `=`"
        else:
            hint = hidden_phrase(cx, node.span) or hint
        raise cx.refuse(f"the value of `{brief(node.span)}` is not used", node.span, hint)
    return [ir.Do(node.span, value)]


def only_gives(node: nodes.Expression, value: ir.Expression) -> bool:
    """Whether the outermost step just gives a value, as in `x == f(y)` or `sorted(f(y))`."""
    if value.type.name == "nothing" or node.span.source.is_built_in:
        return False
    if any(isinstance(part, nodes.Comprehension) for part in nodes.walk(node)):
        return False  # it may be there to run a loop
    while isinstance(value, ir.Let):
        value = value.result
    if isinstance(value, ir.Prim) and isinstance(node, nodes.Call):
        return not CHANGES.intersection(PRIMITIVES[value.name].effects)
    return isinstance(value, ir.Compare)


def has_purpose(value: ir.Expression) -> bool:
    """Whether an expression might be there for what it does rather than for what it gives."""
    if isinstance(value, ir.Call) and value.function.phrase and value.type.name != "nothing":
        return False  # a user's region or value, which reads like a statement
    return value.type.name == "nothing" or any(
        isinstance(node, ir.Call)
        or (isinstance(node, ir.Prim) and "mutates" in PRIMITIVES[node.name].effects)
        or (isinstance(node, ir.Apply) and "input" in node.phrase.effects)
        for node in ir.walk(value)
    )


@checks(nodes.Assign)
def check_assign(cx: Context, node: nodes.Assign) -> ir.Body:
    try:
        value = cx.value(node.value)
    finally:
        assume_assigned(cx, *node.targets)
    body: ir.Body = []
    if len(node.targets) > 1:
        shared = ir.temporary("value", value.type)
        body, value = [ir.Assign(node.span, shared, value)], ir.read(value.span, shared)
    if isinstance(value, ir.Prim) and value.name in ("int.+", "int.-", "int.*"):
        for operand in value.arguments:
            if isinstance(operand, ir.Read) and operand.span.text == node.targets[0].span.text:
                operand.tally = True
    for target in node.targets:
        body += assign(cx, target, value)
    return body


@checks(nodes.Augment)
def check_augment(cx: Context, node: nodes.Augment) -> ir.Body:
    span, target, body = node.span, node.target, ir.Body()
    if isinstance(target, nodes.Index):
        subject, index, amount = cx.values([target.subject, target.index, node.value])
        mark_tally(subject, node.operator)
        if subject.type.name == "grid" and node.operator in ("+", "-"):
            if "endless" in subject.type.traits:  # the amount may make it grow, and so goes first
                subject, index, amount = [
                    ir.bind_temporary(v, body) for v in (subject, index, amount)
                ]
            grid, position = cast(
                ir.Prim, place_to_write(cx, target.span, subject, index)
            ).arguments
            return [*body, accumulate(cx, node, grid, position, amount)]
        place = ir.bind_temporary(subject, body), ir.bind_temporary(index, body, "index")
        old = item_of(cx, target.span, *place)
        change = in_place(cx, node, old, amount)
        if change is None:
            new = binary(cx, span, node.operator, old, amount)
            change = store(cx, subject, place_to_write(cx, target.span, *map(copy, place)), new)
        return [*body, change]
    if isinstance(target, nodes.Attribute):
        return augment_field(cx, node, target)
    if not isinstance(target, nodes.Name):
        raise cannot_assign(cx, target)
    current, amount = cx.values([target, node.value])
    mark_tally(current, node.operator)
    cx.require_known(current)
    if change := in_place(cx, node, current, amount):
        return [change]
    return assign(cx, target, binary(cx, span, node.operator, current, amount))


def augment_field(cx: Context, node: nodes.Augment, target: nodes.Attribute) -> ir.Body:
    body: ir.Body = []
    piece = ir.bind_temporary(piece_of(cx, target), body, "piece")
    old, amount = piece_field(cx, target.span, copy(piece), target.name.name), cx.value(node.value)
    if change := in_place(cx, node, cx.require_known(old), amount):
        return [*body, change]
    stored = store_field(cx, target, piece, binary(cx, node.span, node.operator, old, amount))
    match stored:
        case [ir.Do(value=ir.Prim(arguments=[_, table, _]))]:
            mark_tally(table, node.operator)
            mark_tally(old.arguments[0], node.operator)
    return [*body, *stored]


def mark_tally(value: ir.Expression, operator: str) -> None:
    while isinstance(value, ir.Prim) and value.name in ("item", "lookup"):
        value = value.arguments[0]
    if isinstance(value, ir.Read) and operator in ("+", "-", "*"):
        value.tally = True


def in_place(
    cx: Context, node: nodes.Augment, old: ir.Expression, amount: ir.Expression
) -> ir.Statement | None:
    """As in Python, `+=` on a container changes it, so that every alias sees the change."""
    name, span = old.type.name, node.span
    if name in ("list", "queue") and node.operator == "+":
        with cx.filling(old.type, amount.span):
            return ir.Do(span, prim(cx, span, f"{name}.extend", old, in_full(cx, amount)[0]))
    if name == "set" and node.operator == "|":
        items, item = in_full(cx, exactly(cx, amount, old.type))
        return ir.Do(span, prim(cx, span, "set.update", old, as_keys(cx, items, item, False)))
    if name in ("list", "set"):
        return nothing(span, "refill", old, binary(cx, span, node.operator, old, amount))
    return None


def accumulate(
    cx: Context,
    node: nodes.Augment,
    grid: ir.Expression,
    position: ir.Expression,
    amount: ir.Expression,
) -> ir.Statement:
    span, cell = node.target.span, grid.type.parts[0]
    total = binary(cx, node.span, node.operator, stand_in(span, cell), cx.require_known(amount))
    exactly(cx, total, cell, *origin(cx, grid))
    if cell.name not in ("int", "float", "text") and not cell.is_pair:
        raise cx.refuse(f"`{node.operator}=` does not work on a cell that is {cell}", node.span)
    amount = as_float(amount) if cell.name == "float" else amount
    if node.operator == "-":
        amount = prim(cx, amount.span, f"{'pair' if cell.is_pair else cell.name}.negate", amount)
    return nothing(span, "grid.[]+=", grid, position, amount)


@checks(nodes.Read)
def check_read(cx: Context, node: nodes.Read) -> ir.Body:
    span, count = node.span, len(node.targets)
    labels = ir.Const(span, Type("seq", TEXT), tuple(brief(target.span) for target in node.targets))
    integers = ir.Prim(span, Type("tuple", *[INT] * count), "read", [ir.const(span, count), labels])
    assume_assigned(cx, *node.targets)
    return assign(cx, nodes.Display(span, "tuple", node.targets), integers)


@checks(nodes.Del)
def check_del(cx: Context, node: nodes.Del) -> ir.Body:
    return deletion(cx, node.target)


def deletion(cx: Context, target: nodes.Expression) -> ir.Body:
    span, hint = target.span, "`del` takes an item or a slice of a list, or a key of a map"
    if isinstance(target, nodes.Display) and target.kind == "tuple":
        return [statement for item in target.items for statement in deletion(cx, item)]
    if isinstance(target, nodes.Index | nodes.Slice):
        subject = cx.known(target.subject)
        kind = subject.type.name
        if isinstance(target, nodes.Index) and kind in ("list", "map"):
            return [ir.Do(span, prim(cx, span, f"{kind}.pop/2", subject, cx.value(target.index)))]
        if isinstance(target, nodes.Slice) and kind == "list":
            if not target.bounds[2]:
                empty = ir.Prim(span, subject.type, "list", [])
                return [nothing(span, "slice=", empty, subject, *slice_bounds(cx, target))]
            hint = "a slice with a step cannot be; keep the others with a comprehension"
    if isinstance(target, nodes.Phrase | nodes.Of) or span.text.startswith("grid["):
        hint = "`delete row i` drops a line of a grid, and `fill R with V` clears cells"
    raise cx.refuse(f"`{brief(span)}` cannot be deleted", span, hint)


def spread_line(cx: Context, node: nodes.Print) -> ir.Expression:
    """The text of `print a, *xs`, in which each item is one more value."""
    span, pieces = node.span, list[tuple[ir.Expression, bool]]()
    if node.aligned:
        raise cx.refuse("`aligned` is for a grid, and takes no `*`", span)
    for value, is_starred in operands(cx, node.values):
        body: ir.Body = []
        if not is_starred or value.type.name in FIXED:
            parts = parts_of(value, body) if is_starred else [value]
            body += [ir.Yield(span, as_text(printable(cx, part))) for part in parts]
        else:
            items, type = in_full(cx, value)
            item = ir.temporary("item", type)
            shown = as_text(printable(cx, cx.require_known(ir.read(value.span, item))))
            body.append(ir.For(span, item, items, [ir.Yield(span, shown)]))
        refuse_heap(cx, value)
        pieces.append((ir.Fold(span, Type("list", TEXT), "list", body), True))
    return prim(cx, span, "text.join", ir.const(span, " "), joined(cx, node, pieces))


def refuse_heap(cx: Context, value: ir.Expression) -> None:
    if value.type.contains("heap"):
        hint = "take its items with `pop()`, smallest first"
        raise cx.refuse("a heap cannot be printed", value.span, hint)


@checks(nodes.Print)
def check_print(cx: Context, node: nodes.Print) -> ir.Body:
    span, body = node.span, ir.Body()
    given = [spread_line(cx, node)] if has_star(node.values) else cx.values(node.values)
    values = printables(cx, given, body)
    for value in values:
        refuse_heap(cx, value)
    if not all(map(is_scalar, values)):
        return [*body, nothing(span, "print", ir.const(span, node.aligned), *values)]
    parts = [part for value in values for part in (ir.const(span, " "), value)][1:]
    return [*body, nothing(span, "write", interpolate(span, [*parts, ir.const(span, "\n")]))]


@checks(nodes.Assert)
def check_assert(cx: Context, node: nodes.Assert) -> ir.Body:
    span, test = node.condition.span, condition(cx, node.condition)
    message: ir.Expression = ir.const(span, f"the assertion `{brief(span)}` is false")
    if node.message:
        message = as_text(printable(cx, cx.value(node.message)))
    reads = [read for read in always_read(test) if not read.type.contains("piece")]
    shown = dict.fromkeys(read.variable for read in reads if read.type.is_immutable)
    values = [with_name(span, variable) for variable in shown]
    failure = nothing(span, "fail", message, ir.const(span, ""), *values)
    return [ir.when(ir.Prim(span, BOOL, "not", [test]), [failure])]


def with_name(span: Span, variable: ir.Variable) -> ir.Expression:
    parts = [ir.const(span, variable.name), ir.read(span, variable)]
    return ir.Prim(span, Type("tuple", TEXT, variable.type), "tuple", parts)


def always_read(value: ir.Node) -> list[ir.Read]:
    """The variables that an expression is sure to have read by the time it has a value."""
    if isinstance(value, ir.Read):
        return [] if value.variable.temporary else [value]
    if isinstance(value, ir.Logic | ir.Choice):
        return always_read(value.children()[0])
    is_strict = isinstance(value, ir.Prim | ir.Compare | ir.Call | ir.Apply)
    return [read for child in value.children() for read in always_read(child)] if is_strict else []


@checks(nodes.Jump)
def check_jump(cx: Context, node: nodes.Jump) -> ir.Body:
    if node.word in ("pass", "stop"):
        return [nothing(node.span, "stop")] if node.word == "stop" else []
    if not cx.frame.loops:
        hint = "`return` leaves a function, and `stop` the program"
        raise cx.refuse(f"`{node.word}` is outside any loop", node.span, hint)
    return [ir.Jump(node.span, node.word)]


@checks(nodes.Global)
def check_global(cx: Context, node: nodes.Global) -> ir.Body:
    for name in node.names:
        if name.name in cx.frame.scope.variables:
            raise cx.refuse(f"`{name.name}` is a parameter, so it cannot be global too", name.span)
    return []


@checks(nodes.Def)
@checks(nodes.Record)
@checks(nodes.Piece)
@checks(nodes.Use)
def check_definition(cx: Context, node: nodes.Def | nodes.Record | nodes.Use) -> ir.Body:
    """Definitions were gathered beforehand. A used file's own lines run at its first `use`."""
    if cx.frame.blocks > 1 or cx.frame.scope.function:
        word = node.span.text.split()[0].split('"')[0]
        place = node.span if isinstance(node, nodes.Use) else node.name.span
        hint = "move it out of this block"
        raise cx.refuse(f"`{word}` must be at the top level of a file", place, hint)
    if not isinstance(node, nodes.Use):
        return []
    file = cx.frame.scope.file.uses[node.path]
    if file in cx.round.files:
        return []
    cx.round.files.add(file)
    with cx.inside(Frame(cx.tops[file])):
        return cx.block(file.module.body)
