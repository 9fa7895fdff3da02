"""Calls of the program's own functions, operations and records.

A function has no declared types. It is checked anew for each list of argument types that it is
called with, and each such *instance* becomes a function of its own in the IR.
"""

from __future__ import annotations

from collections.abc import Sequence

from gridlang.check.coercion import exactly
from gridlang.check.context import BuiltIn, Context, Frame, checks, nothing
from gridlang.check.endings import may_reach_its_end
from gridlang.check.limits import MAX_CALL_CHAIN, MAX_INSTANCES
from gridlang.check.scopes import Definition, Scope, declared_global
from gridlang.diagnostics import Span
from gridlang.ir import nodes as ir
from gridlang.ir.types import ABSENT, FLOAT, INT, NOTHING, Type, hole, outline, unify
from gridlang.lower.frozen import as_key
from gridlang.registry.phrases import promises_of
from gridlang.runtime.values import counted
from gridlang.syntax import nodes

Parameters = list[tuple[str, nodes.Expression | None]]  # each with its default


def arguments_for(
    cx: Context, node: nodes.Call, name: str, parameters: Parameters, defined: Span | None
) -> list[nodes.Expression]:
    """The call's arguments in the order of the parameters, with defaults for those left out."""
    names = [parameter for parameter, _ in parameters]
    given = dict(zip(names, node.arguments, strict=False))
    hint, note = f"it is called as `{name}({', '.join(names)})`", ("it is defined here", defined)
    for keyword, value in node.keywords:
        if keyword.name not in names or keyword.name in given:
            problem = "gets two values for" if keyword.name in given else "has no parameter"
            raise cx.refuse(f"`{name}` {problem} `{keyword.name}`", keyword.span, hint, note)
        given[keyword.name] = value
    if len(node.arguments) > len(names):
        wanted = counted(len(names), "argument")
        message = f"`{name}` takes {wanted}, but is given {len(node.arguments)}"
        raise cx.refuse(message, node.span, hint, note)
    chosen = []
    for parameter, default in parameters:
        if (argument := given.get(parameter, default)) is None:
            raise cx.refuse(f"`{name}` is given no value for `{parameter}`", node.span, hint, note)
        chosen.append(argument)
    return chosen


def in_written_order(
    cx: Context, node: nodes.Call, arguments: list[nodes.Expression]
) -> tuple[ir.Body, list[ir.Expression]]:
    """Named arguments are evaluated as they were written, whatever the parameters' order."""
    values = dict(zip(arguments, cx.values(arguments), strict=True))
    body: ir.Body = []
    if node.keywords:
        for written in *node.arguments, *(value for _, value in node.keywords):
            values[written] = ir.bind_temporary(values[written], body)
    return body, [values[argument] for argument in arguments]


def make_record(cx: Context, node: nodes.Call, record: Type) -> ir.Expression:
    assert record.record is not None
    name, fields = record.record
    written = arguments_for(cx, node, name, [(field, None) for field in fields], None)
    body, values = in_written_order(cx, node, written)
    hint = "a field has one type in all records of its kind"
    for number, (field, part) in enumerate(zip(fields, record.parts, strict=True)):
        note = f"`{field}` is {part} because of this", cx.filled.get(part)
        with cx.filling(record, values[number].span):
            values[number] = exactly(cx, values[number], part, note, hint=hint)
    return ir.after(body, ir.Prim(node.span, record, "tuple", values))


def call_function(
    cx: Context, node: nodes.Call, definition: Definition, *subject: ir.Expression
) -> ir.Expression:
    """`subject` is the first argument, if this is a method of one of the prelude's records."""
    name = definition.node.name
    parameters = [(parameter.name, default) for parameter, default in definition.node.parameters]
    written = arguments_for(
        cx,
        node,
        name.name.rpartition("__")[2] if subject else name.name,
        parameters[len(subject) :],
        name.span,
    )
    cx.round.handed_on.update(written)
    body, values = in_written_order(cx, node, written)
    return ir.after(body, call(cx, node, definition, [*subject, *values]))


@checks(nodes.Invoke)
def check_invoke(cx: Context, node: nodes.Invoke) -> ir.Expression:
    definition = cx.frame.scope.file.find(node.shape)
    if not isinstance(definition, Definition):
        raise cx.refuse("this operation is not defined at the top level of a file", node.span)
    return call(cx, node, definition, cx.values(node.arguments))


@checks(BuiltIn)
def call_built_in(cx: Context, node: BuiltIn) -> ir.Call:
    return call(cx, node, cx.prelude.definition(node.name), list(node.values))


def call(
    cx: Context,
    node: nodes.Node,
    definition: Definition,
    values: list[ir.Expression],
    known: dict[str, object] | None = None,
) -> ir.Call:
    """`known` is what else sets the instance apart, if this is a phrase; see `Scope.known`."""
    for value in values:
        cx.require_known(value)
    if len(cx.frames) > MAX_CALL_CHAIN and not definition.instances:
        message = f"this call ends a chain of more than {MAX_CALL_CHAIN} different functions"
        raise cx.refuse(message, node.span, "merge some of them, or use a loop")
    if definition.node.cached:
        values = [as_key(cx, value, grids=False) for value in values]
    callees = {} if isinstance(node, BuiltIn) else cx.frame.scope.callees
    types = Type("tuple", *(parameter_type(value, definition) for value in values))
    if node not in callees or not unify(signature(callees[node]), types):
        callees[node] = instance_for(cx, definition, types, known or {}, node.span)
    given = [value for value in values if value.type is not ABSENT]
    check_instance(cx, definition, callees[node], node.span, given)
    function = callees[node].function
    assert function is not None
    return ir.Call(node.span, function.result, function, given)


def parameter_type(value: ir.Expression, definition: Definition) -> Type:
    """One instance serves regions of every kind, if the function can ask for their kind."""
    if isinstance(value, ir.Formula):
        return value.signature
    return without_kinds(value.type) if may_ask_for_kinds(definition) else value.type


def may_ask_for_kinds(definition: Definition) -> bool:
    names = (node.name for node in nodes.walk(definition.node) if isinstance(node, nodes.Name))
    return definition.file.uses_core or (definition.file.is_library and "kind_of" in names)


def without_kinds(type: Type) -> Type:
    if not type.contains("region"):
        return type
    return Type(type.name, *map(without_kinds, type.parts), record=type.record, flavor=type.flavor)


def signature(instance: Scope) -> Type:
    return Type("tuple", *instance.types)


def instance_for(
    cx: Context, definition: Definition, types: Type, known: dict[str, object], span: Span
) -> Scope:
    active, wanted = [frame.scope for frame in cx.frames], outline(types)
    for instance in definition.instances:
        if outline(signature(instance)) == wanted or instance in active:
            if instance.known == known and unify(signature(instance), types):
                return instance
    if len(definition.instances) >= MAX_INSTANCES and not definition.node.span.source.is_built_in:
        name = definition.node.name.name
        message = f"`{name}` is called with more than {MAX_INSTANCES} different types"
        hint = "a function must call itself with the types that it was given"
        raise cx.refuse(message, span, hint)
    definition.instances.append(new_instance(cx, definition, types.parts, known))
    return definition.instances[-1]


def new_instance(
    cx: Context, definition: Definition, types: tuple[Type, ...], known: dict[str, object]
) -> Scope:
    node, phrase = definition.node, definition.phrase
    parameters = [
        ir.Variable(name.name, type, name.span)
        for (name, _), type in zip(node.parameters, types, strict=True)
    ]
    returns = any(isinstance(part, nodes.Return) and part.value for part in nodes.walk(*node.body))
    given = [parameter for parameter in parameters if parameter.type is not ABSENT]
    function = ir.Function(node.name.name, given, hole() if returns else NOTHING)
    function.result = cx.widened.get(node, function.result)
    function.is_built_in = node.span.source.is_built_in
    function.is_seldom = function.is_built_in and "seldom" in promises_of(node)
    scope = Scope(definition.file, function, types, known=known)
    scope.made_for = tuple(part.name for part in signature(scope).within())
    if phrase:
        function.phrase = phrase.rule.words[0]
        roles = zip(parameters, phrase.parameters, strict=True)
        cx.directions.update(variable for variable, own in roles if own.role == "Direction")
    scope.variables = {parameter.name: parameter for parameter in parameters}
    shared = {"grid", *declared_global(node.body)}
    for name in definition.targets:
        if name.name not in shared:
            scope.variables.setdefault(name.name, ir.Variable(name.name, hole(), name.span))
    cx.instances.append(scope)
    if node.cached:
        cx.cached[function] = node.name.span
    return scope


def check_instance(
    cx: Context,
    definition: Definition,
    scope: Scope,
    called_at: Span | None,
    arguments: Sequence[ir.Expression] = (),
) -> None:
    function, name = scope.function, definition.node.name
    if scope in cx.round.instances or function is None:
        return
    cx.round.instances[scope] = None
    cx.round.assigned.update(function.parameters)
    given = dict(zip(function.parameters, arguments, strict=False))
    with cx.inside(Frame(scope, called_at, definition.node, function.phrase, given)):
        function.body = cx.block(definition.node.body)
    ends_in_return = function.body and isinstance(function.body[-1], ir.Return)
    if function.result is not NOTHING and not ends_in_return:
        if not definition.file.uses_core and may_reach_its_end(definition):
            problem = f"`{name.name}` may reach its end without returning a value"
            cure = "end it with a `return`, or with `assert False` if it can never get there"
            cx.refuse(problem, name.span, cure)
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
            message = f"`{function.name}` returns a value elsewhere, so it must here too"
            raise cx.refuse(message, node.span)
        return [ir.Return(node.span, None)]
    value = cx.value(node.value)
    if cx.frame.definition and function.result.is_number and value.type.name == "float":
        cx.widened[cx.frame.definition] = FLOAT
    if cx.frame.definition and isinstance(node.value, nodes.Conditional):
        if (function.result.name, value.type.name) == ("bool", "int"):  # its other choice recurs
            cx.widened.setdefault(cx.frame.definition, INT)
    first = cx.frame.first_return = cx.frame.first_return or node.span
    note = f"`{function.name}` returns {function.result} here", first
    hint = "all that a function returns has one type"
    return [ir.Return(node.span, exactly(cx, value, function.result, note, hint=hint))]
