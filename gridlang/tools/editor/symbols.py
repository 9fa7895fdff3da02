"""Which definition each name in a program refers to.

The checker knows this only of the statements that it accepts, and of functions that are called.
An editor needs it everywhere, so the same rules of scope are followed here on the syntax tree.
"""

from __future__ import annotations

import re
from collections import ChainMap
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field

from gridlang.check.scopes import declared_global, names_in, targets_in
from gridlang.diagnostics import Source, Span
from gridlang.ir.types import Type
from gridlang.syntax import nodes
from gridlang.syntax.bindings import Shape
from gridlang.syntax.strings import HOLE


@dataclass(eq=False)
class Symbol:
    kind: str  # "variable", "parameter", "field", "function", "record" or "operation"
    defined: nodes.Name
    definition: nodes.Def | nodes.Record | None = None
    members: dict[str, Symbol] = field(default_factory=dict)  # its parameters or fields
    uses: list[nodes.Name] = field(default_factory=list)  # every place, where it is defined too

    @property
    def name(self) -> str:
        return self.defined.name


Scope = ChainMap[str | Shape, Symbol]


class Symbols:
    """The symbols of a file and of those that it uses. Only a field needs `types_of`."""

    def __init__(self, main: nodes.Module, types_of: Callable[[nodes.Node], list[Type]]) -> None:
        self.types_of = types_of
        self.meanings: dict[nodes.Name, Symbol] = {}
        self.wholes: dict[nodes.Name, nodes.Expression] = {}  # `a.b` for the field `b`
        self.files: dict[nodes.Module, Scope] = {}
        self.scopes: list[tuple[Span, Scope]] = []  # of functions and comprehensions
        self.records: list[Symbol] = []
        self.top = self.file(main)

    def of(self, name: nodes.Name) -> Symbol | None:
        return self.meanings.get(name)

    def within(self, source: Source) -> list[tuple[Span, Symbol]]:
        found = [(word_of(name), symbol) for name, symbol in self.meanings.items()]
        return [(span, symbol) for span, symbol in found if span.source is source]

    def at(self, source: Source, offset: int) -> tuple[Span, Symbol] | None:
        touched = (use for use in self.within(source) if use[0].start <= offset <= use[0].end)
        return next(touched, None)

    def visible_at(self, source: Source, offset: int) -> list[Symbol]:
        """The symbols that may be named at a place, those of the innermost scope first."""
        around = [
            (span.start, scope)
            for span, scope in self.scopes
            if span.source is source and span.start <= offset <= span.end
        ]
        _, scope = max(around, key=lambda found: found[0], default=(0, self.top))
        return list(dict.fromkeys(scope[key] for names in scope.maps for key in names))

    # Scopes

    def file(self, module: nodes.Module) -> Scope:
        if module not in self.files:
            used = [self.file(other) for other in reversed(module.uses.values())]
            behind = {id(names): names for scope in used for names in scope.maps}
            scope = self.files[module] = Scope({}, *behind.values())
            for node in module.body:
                if isinstance(node, nodes.Def | nodes.Record):
                    self.define(scope, node)
            declare(scope, targets_in(module.body))
            for function in (node for node in module.body if isinstance(node, nodes.Def)):
                shared = {name for name in declared_global(function.body) if name not in scope}
                declare(scope, (name for name in targets_in(function.body) if name.name in shared))
            self.visit(scope, *module.body)
        return self.files[module]

    def define(self, scope: Scope, node: nodes.Def | nodes.Record) -> Symbol:
        key: str | Shape = node.name.name
        if isinstance(node, nodes.Record):
            symbol = Symbol("record", node.name, node, members("field", node.fields))
            self.records.append(symbol)
        else:
            parameters = members("parameter", (name for name, _ in node.parameters))
            symbol = Symbol("operation" if node.shape else "function", node.name, node, parameters)
            key = node.shape or key
        scope.maps[0].setdefault(key, symbol)
        for known in symbol, *symbol.members.values():
            self.note(known.defined, known)
        return symbol

    def function(self, scope: Scope, node: nodes.Def) -> None:
        symbol = self.of(node.name) or self.define(scope.new_child(), node)
        inner = scope.new_child()
        inner.update(symbol.members.items())
        shared = declared_global(node.body)
        declare(inner, (name for name in targets_in(node.body) if name.name not in shared))
        self.scopes.append((node.span, inner))
        self.visit(inner, *node.body)

    def comprehension(self, scope: Scope, node: nodes.Comprehension) -> None:
        for clause in node.clauses:
            if isinstance(clause, nodes.Each):
                self.visit(scope, clause.source)
                scope = scope.new_child()
                declare(scope, names_in(clause.target))
            self.visit(scope, clause.target if isinstance(clause, nodes.Each) else clause)
        self.scopes.append((node.span, scope))
        self.visit(scope, node.item)

    # Uses

    def note(self, name: nodes.Name, symbol: Symbol | None) -> None:
        if symbol and name.name != nodes.MISSING:
            self.meanings[name] = symbol
            symbol.uses.append(name)

    def visit(self, scope: Scope, *roots: nodes.Node) -> None:
        for node in roots:
            match node:
                case nodes.Name():
                    self.note(node, scope.get(node.name))
                case nodes.Def():
                    self.function(scope, node)
                case nodes.Record():
                    pass
                case nodes.Comprehension():
                    self.comprehension(scope, node)
                case nodes.Call(callee=nodes.Name() as callee):
                    self.call(scope, node, callee)
                case nodes.Call():
                    values = (value for _, value in node.keywords)
                    self.visit(scope, node.callee, *node.arguments, *values)
                case nodes.Attribute():
                    self.visit(scope, node.subject)
                    self.note(node.name, self.field(node))
                    self.wholes[node.name] = node
                case nodes.Invoke(shape=(str(word), *_)):
                    self.note(nodes.Name(node.span, word), scope.get(node.shape))
                    self.visit(scope, *node.arguments)
                case _:
                    self.visit(scope, *node.children())

    def call(self, scope: Scope, node: nodes.Call, callee: nodes.Name) -> None:
        """A variable does not hide the library's function: `sum = sum(xs)`."""
        symbol = scope.get(callee.name)
        self.note(callee, symbol if symbol and symbol.definition else None)
        for keyword, _ in node.keywords:
            self.note(keyword, symbol.members.get(keyword.name) if symbol else None)
        self.visit(scope, *node.arguments, *(value for _, value in node.keywords))

    def field(self, node: nodes.Attribute) -> Symbol | None:
        """The field, if the subject's type or else the name leaves only one that it can be."""
        owners = [record for record in self.records if node.name.name in record.members]
        types = self.types_of(node.subject) if owners else []
        if types:
            names = {part.record[0] for type in types for part in type.within() if part.record}
            names = {type.record[0] for type in types if type.record} or names
            owners = [record for record in owners if record.name in names]
        return owners[0].members[node.name.name] if len(owners) == 1 else None


def members(kind: str, names: Iterable[nodes.Name]) -> dict[str, Symbol]:
    return {name.name: Symbol(kind, name) for name in names}


def declare(scope: Scope, names: Iterable[nodes.Name]) -> None:
    for name in names:
        if name.name not in ("grid", nodes.MISSING):
            scope.maps[0].setdefault(name.name, Symbol("variable", name))


def word_of(name: nodes.Name) -> Span:
    """The name's own letters: not the braces of a hole, nor the later words of an operation."""
    span = name.span
    if (hole := HOLE.match(span.text)) and hole[1]:
        return Span(span.source, span.start + 1, span.start + hole.end(1))
    word = re.match(r"[\w-]+", span.text)
    return Span(span.source, span.start, span.start + word.end()) if word else span
