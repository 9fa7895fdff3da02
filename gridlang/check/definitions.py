"""Gathering what each file defines, before any statement is checked."""

from __future__ import annotations

from contextlib import suppress

from gridlang.check.context import Context, GiveUp
from gridlang.check.names import DIRECTIONS
from gridlang.check.scopes import Definition, File, Scope, declared_global, targets_in
from gridlang.diagnostics import GridlangError, Span
from gridlang.ir import nodes as ir
from gridlang.ir.types import Type, hole
from gridlang.lower.pieces import new_kind
from gridlang.registry.phrases import Phrase, no_function, phrase_of
from gridlang.syntax import nodes
from gridlang.syntax.bindings import Shape
from gridlang.syntax.hints import TYPES
from gridlang.syntax.rules import Rule


def gather(cx: Context, module: nodes.Module, is_library: bool = False) -> File:
    for known in cx.tops:
        if known.module is module:
            return known
    file = File(module, {path: gather(cx, used) for path, used in module.uses.items()})
    file.uses_core = module.uses_core is not None
    file.is_library = is_library or file.uses_core or bool(module.rules)
    cx.tops[file] = Scope(file)
    cx.homes |= dict.fromkeys(module.rules, file)
    gather_definitions(cx, file)
    for rule in module.rules:
        with suppress(GiveUp):
            library_phrase(cx, rule)
    for name in targets_in(module.body):
        declare(file, name)
    for node in module.body:
        if isinstance(node, nodes.Def):
            gather_globals(file, node)
    return file


def meaning_of(cx: Context, node: nodes.Phrase) -> tuple[Phrase, Definition | None]:
    """A phrase and its function in gridlang, which only a plugin's may lack."""
    rule, registry = node.rule, cx.registry
    if rule.span.source.is_built_in:
        definition = cx.prelude.definition(rule.name)
        definition.phrase = registry.standard.phrase(rule)
        return definition.phrase, definition
    if rule not in registry.of_plugins:
        return library_phrase(cx, rule)
    try:
        module = registry.module_with_body(phrase := registry.of_plugins[rule])
    except GridlangError as problem:
        raise cx.report(problem) from None
    body = gather(cx, module, is_library=True).names[rule.name] if module else None
    if not isinstance(body, Definition):
        return phrase, None
    body.phrase = phrase
    return phrase, body


def library_phrase(cx: Context, rule: Rule) -> tuple[Phrase, Definition]:
    file = cx.homes[rule]
    try:
        if not isinstance(definition := file.names.get(rule.name), Definition):
            raise no_function(rule, file.module)
        definition.phrase = definition.phrase or phrase_of(rule, definition.node)
    except GridlangError as problem:
        raise cx.report(problem) from None
    return definition.phrase, definition


def gather_definitions(cx: Context, file: File) -> None:
    places: dict[str | Shape, Span] = {}
    for node in file.module.body:
        if not isinstance(node, nodes.Def | nodes.Record):
            continue
        key = node.shape if isinstance(node, nodes.Def) and node.shape else node.name.name
        span = node.name.span
        if key in places or key == "grid":
            first = "the first is here", places.get(key)
            cx.refuse(f"`{span.text}` is already defined", span, "choose another name", first)
        else:
            places[key], file.names[key] = span, define(cx, node, file)


def gather_globals(file: File, function: nodes.Def) -> None:
    """A variable that a function assigns may change in the middle of any expression."""
    shared = declared_global(function.body)
    for name in targets_in(function.body):
        if name.name in shared:
            if file.find(name.name) is None:
                declare(file, name)
            if isinstance(variable := file.find(name.name), ir.Variable):
                variable.volatile = True


def declare(file: File, name: nodes.Name) -> None:
    if name.name != "grid":
        file.names.setdefault(name.name, ir.Variable(name.name, hole(), name.span, is_global=True))


def define(cx: Context, node: nodes.Def | nodes.Record, file: File) -> Definition | Type:
    parts = node.fields if isinstance(node, nodes.Record) else [name for name, _ in node.parameters]
    seen = set()
    for part in parts:
        if part.name in seen:
            cx.refuse(f"`{part.name}` comes twice here", part.span, "rename one")
        seen.add(part.name)
    if isinstance(node, nodes.Piece):
        return define_kind(cx, node)
    if isinstance(node, nodes.Record):
        fields = tuple(part.name for part in parts)
        return Type("record", *(hole() for _ in fields), record=(node.name.name, fields))
    if all(rule.name != node.name.name for rule in file.module.rules):
        for annotation in node.annotations.values():
            cx.refuse("only the function of a phrase has annotations", annotation, TYPES)
    for name, default in node.parameters:
        if name.name == "grid":
            hint = "a function sees the current grid anyway; for another grid, choose another name"
            message = "`grid` is always the current grid, so it cannot be a parameter"
            cx.refuse(message, name.span, hint)
        if default is not None and not all(map(is_fixed, nodes.walk(default))):
            hint = 'such as `0`, `"."` or `(0, 0)`'
            cx.refuse("a default must be a fixed value", default.span, hint)
    return Definition(node, file)


def define_kind(cx: Context, node: nodes.Piece) -> Type:
    name, fields = node.name, tuple(field.name for field in node.fields)
    if name.name in cx.kinds:
        first = "the first is here", cx.kinds[name.name].made.span
        cx.refuse(f"`{name.name}` is already a kind of piece", name.span, "rename one", first)
    if "at" not in fields:
        hint = f"write `piece {name.name}({', '.join(['at', *fields])})`"
        cx.refuse("a piece needs a field `at`, for where it stands", name.span, hint)
    for default in filter(None, node.defaults):
        if not all(map(is_fresh, nodes.walk(default))):
            hint = "such as `0`, `up` or `[]`"
            cx.refuse("a default must be a fixed value", default.span, hint)
    kind = cx.kinds[name.name] = new_kind(name.name, fields, name.span)
    cx.declarations[kind] = node
    return kind.type


def is_fresh(node: nodes.Node) -> bool:
    """Whether this may be in the default of a field, which is made anew for each piece."""
    is_direction = isinstance(node, nodes.Name) and node.name in DIRECTIONS
    return is_direction or isinstance(node, nodes.Display) or is_fixed(node)


def is_fixed(node: nodes.Node) -> bool:
    if isinstance(node, nodes.Display):
        return node.kind == "tuple"
    return isinstance(node, nodes.Literal | nodes.Unary | nodes.Binary)
