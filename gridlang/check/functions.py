"""Calls of the program's own functions, operations and records.

A function has no declared types. It is checked anew for each list of argument types that it is
called with, and each such *instance* becomes a function of its own in the IR.
"""

from __future__ import annotations

from gridlang.check.coercion import exactly
from gridlang.check.context import Context, Frame, checks, nothing
from gridlang.check.scopes import Definition, Scope, declared_global, targets_in
from gridlang.diagnostics import Span, nearest
from gridlang.ir import nodes as ir
from gridlang.ir.types import NOTHING, Type, hole, outline, unify
from gridlang.runtime.values import counted
from gridlang.syntax import nodes

# A function that calls itself with ever new types, like `f([x])` in `f(x)`, never runs out of them.
MAX_INSTANCES = 64


def arguments_for(
    cx: Context,
    node: nodes.Call,
    name: str,
    parameters: list[tuple[str, nodes.Expression | None]],
    defined: Span | None,
) -> list[nodes.Expression]:
    """The call's arguments in the order of the parameters, with defaults for those left out."""
    names = [parameter for parameter, _ in parameters]
    given = dict(zip(names, node.arguments, strict=False))
    for keyword, value in node.keywords:
        if keyword.name not in names or keyword.name in given:
            problem = "gets two values for" if keyword.name in given else "has no parameter"
            meant = nearest(keyword.name, names)
            raise cx.refuse(
                f"`{name}` {problem} `{keyword.name}`",
                keyword.span,
                f"did you mean `{meant}`?" if meant else "",
            )
        given[keyword.name] = value
    chosen = [given.get(parameter, default) for parameter, default in parameters]
    if len(node.arguments) > len(names) or None in chosen:
        count = len(node.arguments) + len(node.keywords)
        message = f"`{name}` takes {counted(len(names), 'argument')}, but is given {count}"
        raise cx.refuse(
            message,
            node.span,
            f"it is `{name}({', '.join(names)})`",
            ("it is defined here", defined),
        )
    return [argument for argument in chosen if argument is not None]


def in_written_order(
    cx: Context, node: nodes.Call, arguments: list[nodes.Expression]
) -> tuple[ir.Body, list[ir.Expression]]:
    """Named arguments are evaluated as they were written, whatever the parameters' order."""
    values = dict(zip(arguments, cx.values(arguments), strict=True))
    body: ir.Body = []
    for written in (
        [*node.arguments, *(value for _, value in node.keywords)] if node.keywords else ()
    ):
        values[written] = ir.settle(values[written], body)
    return body, [values[argument] for argument in arguments]


def make_record(cx: Context, node: nodes.Call, record: Type) -> ir.Expression:
    assert record.record is not None
    name, fields = record.record
    written = arguments_for(cx, node, name, [(field, None) for field in fields], None)
    body, values = in_written_order(cx, node, written)
    values = [exactly(cx, value, part) for value, part in zip(values, record.parts, strict=True)]
    return ir.after(body, ir.Prim(node.span, record, "tuple", values))


def call_function(cx: Context, node: nodes.Call, definition: Definition) -> ir.Expression:
    name = definition.node.name
    parameters = [(parameter.name, default) for parameter, default in definition.node.parameters]
    body, values = in_written_order(
        cx, node, arguments_for(cx, node, name.name, parameters, name.span)
    )
    return ir.after(body, call(cx, node, definition, values))


@checks(nodes.Invoke)
def check_invoke(cx: Context, node: nodes.Invoke) -> ir.Expression:
    definition = cx.frame.scope.file.find(node.shape)
    if not isinstance(definition, Definition):
        raise cx.refuse("this operation is not defined at the top level of a file", node.span)
    return call(cx, node, definition, cx.values(node.arguments))


def call(
    cx: Context, node: nodes.Node, definition: Definition, values: list[ir.Expression]
) -> ir.Call:
    for value in values:
        cx.settled(value)
    callees = cx.frame.scope.callees
    types = Type("tuple", *(value.type for value in values))
    if node not in callees or not unify(signature(callees[node]), types):
        callees[node] = instance_for(cx, definition, types, node.span)
    check_instance(cx, definition, callees[node], node.span)
    function = callees[node].function
    assert function is not None
    return ir.Call(node.span, function.result, function, values)


def signature(instance: Scope) -> Type:
    assert instance.function is not None
    return Type("tuple", *(parameter.type for parameter in instance.function.parameters))


def instance_for(cx: Context, definition: Definition, types: Type, span: Span) -> Scope:
    active, wanted = [frame.scope for frame in cx.frames], outline(types)
    for instance in definition.instances:
        if outline(signature(instance)) == wanted or instance in active:
            if unify(signature(instance), types):
                return instance
    if len(definition.instances) >= MAX_INSTANCES:
        message = (
            f"`{definition.node.name.name}` is called with more than "
            f"{MAX_INSTANCES} different types"
        )
        raise cx.refuse(
            message, span, "a function must call itself with the types that it was given"
        )
    definition.instances.append(new_instance(cx, definition, types.parts))
    return definition.instances[-1]


def new_instance(cx: Context, definition: Definition, types: tuple[Type, ...]) -> Scope:
    node = definition.node
    parameters = [
        ir.Variable(name.name, type, name.span)
        for (name, _), type in zip(node.parameters, types, strict=True)
    ]
    returns = any(isinstance(part, nodes.Return) and part.value for part in nodes.walk(*node.body))
    scope = Scope(
        definition.file, ir.Function(node.name.name, parameters, hole() if returns else NOTHING)
    )
    scope.variables = {parameter.name: parameter for parameter in parameters}
    shared = {"grid", *declared_global(node.body)}
    for name in targets_in(node.body):
        if name.name not in shared:
            scope.variables.setdefault(name.name, ir.Variable(name.name, hole(), name.span))
    cx.instances.append(scope)
    return scope


def check_instance(
    cx: Context, definition: Definition, scope: Scope, called_at: Span | None
) -> None:
    function, name = scope.function, definition.node.name
    if scope in cx.round.instances or function is None:
        return
    cx.round.instances[scope] = None
    cx.round.assigned.update(function.parameters)
    with cx.inside(Frame(scope, called_at)):
        function.body = cx.block(definition.node.body)
    if function.result is not NOTHING and not (
        function.body and isinstance(function.body[-1], ir.Return)
    ):
        message = ir.const(name.span, f"`{name.name}` reached its end without returning a value")
        hint = ir.const(name.span, "it returns one elsewhere, so every way through it must")
        function.body.append(nothing(name.span, "fail", message, hint))


@checks(nodes.Return)
def check_return(cx: Context, node: nodes.Return) -> ir.Body:
    function = cx.frame.scope.function
    if function is None:
        raise cx.refuse("`return` is outside any function", node.span, "`stop` ends the program")
    if node.value is None:
        if function.result is not NOTHING:
            raise cx.refuse(
                f"`{function.name}` returns a value elsewhere, so it must here too", node.span
            )
        return [ir.Return(node.span, None)]
    value = cx.value(node.value)
    first = cx.frame.first_return = cx.frame.first_return or node.span
    note = (
        f"`{function.name}` returns {function.result} here, and a function has one result type",
        first,
    )
    return [ir.Return(node.span, exactly(cx, value, function.result, note))]
