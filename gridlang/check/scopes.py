"""Where names live: in a file, or in one instance of a function."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cached_property

from gridlang.ir import nodes as ir
from gridlang.ir.types import Type
from gridlang.registry.phrases import Phrase
from gridlang.syntax import nodes
from gridlang.syntax.bindings import Shape

# What is known of a parameter that is all of an endless or a layered grid.
WHOLE_GRID = object()


@dataclass(eq=False)
class Definition:
    """A function or an operation as written, with an instance for each way that it is called."""

    node: nodes.Def
    file: File
    instances: list[Scope] = field(default_factory=list)
    phrase: Phrase | None = None  # the one whose meaning it is

    @cached_property
    def targets(self) -> list[nodes.Name]:
        return list(targets_in(self.node.body))


Meaning = ir.Variable | Definition | Type  # a type is the name of a record


@dataclass(eq=False)
class File:
    """A file sees its own names, then those of the files that it uses, and never its users'."""

    module: nodes.Module
    uses: dict[str, File] = field(default_factory=dict)
    names: dict[str | Shape, Meaning] = field(default_factory=dict)
    is_library: bool = (
        False  # whether it has phrases; see comptime.py for what its functions may do
    )
    uses_core: bool = False

    def visible(self) -> Iterator[File]:
        waiting, seen = [self], set()
        while waiting:
            file = waiting.pop()
            if file not in seen:
                seen.add(file)
                yield file
                waiting += file.uses.values()

    def find(self, name: str | Shape) -> Meaning | None:
        return next((file.names[name] for file in self.visible() if name in file.names), None)


@dataclass(eq=False)
class Scope:
    """The top level of a file or an instance of a function, with what has been learnt of it."""

    file: File
    function: ir.Function | None = None
    types: tuple[Type, ...] = ()  # of the function's arguments, even those that are left out
    variables: dict[str, ir.Variable] = field(default_factory=dict)
    holes: dict[tuple[nodes.Node, int], Type] = field(default_factory=dict)
    callees: dict[nodes.Node, Scope] = field(default_factory=dict)
    made_for: tuple[str, ...] = ()  # the names in its types, as far as they were known at first
    spread: dict[tuple[nodes.Node, int], nodes.Call] = field(default_factory=dict)  # see stars.py
    known: dict[str, object] = field(default_factory=dict)  # parameters' words, or `WHOLE_GRID`


def targets_in(body: nodes.Block) -> Iterator[nodes.Name]:
    """Every name to which these statements give a value, leaving out the functions among them."""
    own = [statement for statement in body if not isinstance(statement, nodes.Def)]
    for node in nodes.walk(*own):
        match node:
            case nodes.Assign(targets=targets) | nodes.Read(targets=targets):
                yield from names_in(*targets)
            case (
                nodes.Augment(target=target) | nodes.For(target=target) | nodes.Named(target=target)
            ):
                yield from names_in(target)
            case nodes.Search(target=target, counter=counter, into=into):
                yield from names_in(target, counter, into)
            case nodes.RepeatUntil(counter=counter):
                yield from names_in(counter)
            case nodes.Compound(targets=bound):
                yield from names_in(*bound)
            case nodes.Like(holes=holes):
                yield from (name for name, _ in holes)


def names_in(*targets: nodes.Expression | None) -> Iterator[nodes.Name]:
    for target in targets:
        if isinstance(target, nodes.Name):
            yield target
        elif isinstance(target, nodes.Display):
            yield from names_in(*target.items)
        elif isinstance(target, nodes.Starred):
            yield from names_in(target.value)


def declared_global(body: nodes.Block) -> dict[str, nodes.Name]:
    statements = [node for node in nodes.walk(*body) if isinstance(node, nodes.Global)]
    return {name.name: name for statement in statements for name in statement.names}
