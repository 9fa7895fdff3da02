"""`def f(x) cached:` remembers its results::

    def f(x):
        if x in table: return table[x]
        ...
        result = VALUE; table[x] = result; return result

A result holds only as long as all that the function looks at stays the same. So whatever might
change that, anywhere in the program, is followed by `table.clear()`. The points-to analysis says
which nodes those are, and whether the function changes anything but what it has made itself.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable, Iterator
from copy import copy
from typing import Any

from gridlang.check.context import nothing
from gridlang.diagnostics import Diagnostic, Span
from gridlang.ir import nodes as ir
from gridlang.ir.effects import Analysis, Effects, reach
from gridlang.ir.points_to import Context, NodeInContext, PointsTo
from gridlang.ir.types import BOOL, NOTHING, Type

DEEDS = {"input": "read", "output": "print", "go": "`go`", "draws": "draw random numbers"}


def add_caches(program: ir.Program, cached: dict[ir.Function, Span]) -> Iterator[Diagnostic]:
    functions = [function for function in program.functions if function in cached]
    if not functions:
        return
    analysis, heap = Analysis(program), PointsTo(program, functions)
    inputs = {
        function: Inputs(function, analysis.summaries[function], heap) for function in functions
    }
    for function in functions:
        yield from objections(function, cached[function], inputs[function].effects, heap)
    for function in functions:
        span = cached[function]
        key = key_of(function, span)
        table = ir.Variable("cache", Type("map", key.type, function.result), None, True, True)
        for body in program.bodies():
            body[:] = [forgetting(statement, inputs[function], table) for statement in body]
        remember(function, table, key)
        program.body.insert(0, ir.Assign(span, table, ir.Prim(span, table.type, "map", [])))


class Inputs:
    """What a function looks at, besides its arguments, and the nodes that may change it.

    A helper may change an input in one call and some other list in the next. Then it is the call
    that counts as the change, unless the cached function may run before that call ends.
    """

    def __init__(self, function: ir.Function, effects: Effects, heap: PointsTo) -> None:
        self.effects = effects
        self.changers: set[ir.Node] = set()
        objects, askers = heap.reached_from(*effects.used), callers_of(function, heap)
        hits: dict[ir.Node, set[Context]] = defaultdict(set)
        found = [site for site, changed in heap.changes.items() if changed & objects]
        while found:
            sites, found = [site for site in found if site[1] not in hits[site[0]]], []
            for node, context in sites:
                hits[node].add(context)
            for node, context in sites:
                if not context.function or context in askers or hits[node] == heap.sites[node]:
                    self.changers.add(node)
                else:
                    found += context.callers

    def are_changed_by(self, node: ir.Node) -> bool:
        """By the node itself, that is, and not by those under it."""
        return node in self.changers or not self.effects.used.keys().isdisjoint(node.binds())


def callers_of(function: ir.Function, heap: PointsTo) -> set[Context]:
    """The contexts in which the function may come to be called, and its own."""
    waiting = list(heap.contexts[function])
    found = set(waiting)
    while waiting:
        callers = {context for _, context in waiting.pop().callers} - found
        found |= callers
        waiting += callers
    return found


def foreign_changes(function: ir.Function, heap: PointsTo) -> Iterator[Span]:
    """The places in the program at which a function changes what it has not made itself."""
    for site, changed in heap.changes.items():
        if site[1].owner is function and any(found.owner is not function for found in changed):
            yield place_of(site)


def place_of(site: NodeInContext) -> Span:
    """That of the node or, if it is in the prelude, of the call that led there."""
    node, context = site
    while context.function and context.function.is_built_in and context.callers:
        node, context = context.callers[0]
    return node.span


def objections(
    function: ir.Function, span: Span, effects: Effects, heap: PointsTo
) -> Iterator[Diagnostic]:
    name, note = function.name, (("it is cached here", span),)
    for parameter in function.parameters:
        if not parameter.type.is_immutable or parameter.type.name == "formula":
            message = f"a cached function cannot take {parameter.type}, since that could change"
            hint = "pass `tuple(xs)`, or let the function use a global variable"
            yield Diagnostic(message, parameter.span, hint)
    if function.result is NOTHING or function.result.contains("grid", "region"):
        hint = "return numbers, texts, or tuples, records and containers of those"
        yield Diagnostic(f"a cached function cannot give {function.result}", span, hint)
    hint = "a call whose result is remembered does not run, so it could not do this"
    for effect, deed in DEEDS.items():
        if place := effects.places.get(effect):
            yield Diagnostic(f"`{name}` is cached, so it cannot {deed}", place, hint, note)
    for place in [*effects.assigned.values(), *foreign_changes(function, heap)][:1]:
        yield Diagnostic(f"`{name}` is cached, so it cannot change this", place, hint, note)


def forgetting(node: Any, inputs: Inputs, table: ir.Variable) -> Any:
    """The node, with the table emptied after each change of the inputs."""

    def clear() -> ir.Statement:
        return nothing(node.span, "map.clear", ir.read(node.span, table))

    lands_later = isinstance(node, ir.AtOnce | ir.Trial) and any(
        map(inputs.are_changed_by, reach(node))
    )
    node.map_children(lambda child: forgetting(child, inputs, table))
    if lands_later:  # what the block does as it is left, it does right after one of these
        node.body = [*(before_leaving(statement, clear) for statement in node.body), clear()]
    if not inputs.are_changed_by(node):
        return node
    if isinstance(node, ir.Loop):
        node.body.insert(0, clear())
    if isinstance(node, ir.Apply) and node.phrase.is_plugin:  # it may write between two questions
        for formula in node.arguments:
            if isinstance(formula, ir.Formula):
                formula.result = ir.after([clear()], formula.result)
    if isinstance(node, ir.Statement):
        return ir.Group(node.span, [node, clear()])
    if node.type is NOTHING:
        return ir.after([ir.Do(node.span, node), clear()], ir.Prim(node.span, NOTHING, "none", []))
    body: ir.Body = []
    result = ir.bind_temporary(node, body)
    return ir.after([*body, clear()], result)


def before_leaving(node: Any, action: Callable[[], ir.Statement]) -> Any:
    """The node, with an action just before each jump and return in it."""
    node.map_children(lambda child: before_leaving(child, action))
    if not isinstance(node, ir.Jump | ir.Return):
        return node
    body: ir.Body = []
    if isinstance(node, ir.Return) and node.value:
        node.value = ir.bind_temporary(node.value, body)
    return ir.Group(node.span, [*body, action(), node])


def key_of(function: ir.Function, span: Span) -> ir.Expression:
    """The arguments, and the signs of their floats, since `0.0 == -0.0`."""
    arguments = [ir.read(span, parameter) for parameter in function.parameters]
    signs = [signs_in(ir.read(span, v)) for v in function.parameters if v.type.contains("float")]
    return tuple_of(span, [*arguments, *signs] or [ir.const(span, True)])


def signs_in(value: ir.Expression) -> ir.Expression:
    span, type = value.span, value.type
    if type.name == "float":
        return ir.Prim(span, BOOL, "float.has_minus", [value])
    if type.name in ("tuple", "record"):
        body: ir.Body = []
        whole = ir.bind_temporary(value, body)
        parts = [ir.field_of(span, copy(whole), number) for number in range(len(type.parts))]
        signs = [signs_in(part) for part in parts if part.type.contains("float")]
        return ir.after(body, tuple_of(span, signs))
    item = ir.temporary("item", type.parts[0])
    sign = signs_in(ir.read(span, item))
    loop = ir.For(span, item, value, [ir.Yield(span, sign)])
    listed = ir.Fold(span, Type("list", sign.type), "list", [loop])
    return ir.Prim(span, Type("seq", sign.type), "as.seq", [listed])


def tuple_of(span: Span, parts: list[ir.Expression]) -> ir.Expression:
    return ir.Prim(span, Type("tuple", *(part.type for part in parts)), "tuple", parts)


def unshared(value: ir.Expression) -> ir.Expression:
    """The table keeps a container to itself, so that no caller can change what it remembers."""
    return value if value.type.is_immutable else ir.Prim(value.span, value.type, "copy", [value])


def remember(function: ir.Function, table: ir.Variable, arguments: ir.Expression) -> None:
    span, key = arguments.span, ir.temporary("key", arguments.type)

    def place() -> list[ir.Expression]:
        return [ir.read(span, table), ir.read(span, key)]

    def storing(node: Any) -> Any:
        node.map_children(storing)
        if not isinstance(node, ir.Return) or node.value is None:
            return node
        result = ir.temporary("result", function.result)
        body = [
            ir.Assign(span, result, unshared(node.value)),
            nothing(span, "lookup=", ir.read(span, result), *place()),
        ]
        return ir.Group(node.span, [*body, ir.Return(node.span, unshared(ir.read(span, result)))])

    known = ir.Return(span, unshared(ir.Prim(span, function.result, "lookup", place())))
    function.body = [
        ir.Assign(span, key, arguments),
        ir.when(ir.Prim(span, BOOL, "contains", place()[::-1]), [known]),
        *map(storing, function.body),
    ]
