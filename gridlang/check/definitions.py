"""Gathering what each file defines, before any statement is checked."""

from __future__ import annotations

from gridlang.check.context import Context
from gridlang.check.scopes import Definition, File, Scope, declared_global, targets_in
from gridlang.diagnostics import Span
from gridlang.ir import nodes as ir
from gridlang.ir.types import Type, hole
from gridlang.syntax import nodes
from gridlang.syntax.bindings import Shape


def gather(cx: Context, module: nodes.Module) -> File:
    for known in cx.tops:
        if known.module is module:
            return known
    file = File(module, {path: gather(cx, used) for path, used in module.uses.items()})
    cx.tops[file] = Scope(file)
    gather_definitions(cx, file)
    for name in targets_in(module.body):
        declare(file, name)
    for node in module.body:
        if isinstance(node, nodes.Def):
            gather_globals(file, node)
    return file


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
    if isinstance(node, nodes.Record):
        fields = tuple(part.name for part in parts)
        return Type("record", *(hole() for _ in fields), record=(node.name.name, fields))
    for name, default in node.parameters:
        if name.name == "grid":
            hint = "a function sees the current grid anyway; for another grid, choose another name"
            message = "`grid` is always the current grid, so it cannot be a parameter"
            cx.refuse(message, name.span, hint)
        if default is not None and not all(map(is_fixed, nodes.walk(default))):
            hint = 'such as `0`, `"."` or `(0, 0)`'
            cx.refuse("a default must be a fixed value", default.span, hint)
    return Definition(node, file)


def is_fixed(node: nodes.Node) -> bool:
    if isinstance(node, nodes.Display):
        return node.kind == "tuple"
    return isinstance(node, nodes.Literal | nodes.Unary | nodes.Binary)
