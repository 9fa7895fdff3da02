"""The syntax tree: what was written and where, with no meaning attached yet."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import TypeVar, dataclass_transform

from gridlang.diagnostics import Span
from gridlang.syntax.rules import Rule

Class = TypeVar("Class", bound=type)


@dataclass_transform(eq_default=False)
def node(cls: Class) -> Class:
    """Nodes are compared by identity, so that later stages can use them as keys."""
    cls.__doc__ = cls.__doc__ or cls.__name__  # else `dataclass` makes one, which is slow
    dataclass(eq=False, repr=False, match_args=True)(cls)
    return cls


@node
class Node:
    span: Span

    def children(self) -> Iterator[Node]:
        waiting = list(vars(self).values())[::-1]
        while waiting:
            value = waiting.pop()
            if isinstance(value, Node):
                yield value
            elif isinstance(value, list | tuple):
                waiting += reversed(value)


def walk(*roots: Node) -> Iterator[Node]:
    """The roots and everything under them, in source order."""
    waiting = list(reversed(roots))
    while waiting:
        current = waiting.pop()
        yield current
        waiting += reversed(list(current.children()))


class Expression(Node):
    pass


class Statement(Node):
    pass


Block = list[Statement]

MISSING = "?"  # the name that stands for what a broken line lacks

# Expressions


@node
class Name(Expression):
    name: str


@node
class Literal(Expression):
    value: int | float | bool | str


@node
class Words(Expression):
    """The fixed words that were chosen in a phrase, such as `clockwise`."""

    text: str


@node
class FString(Expression):
    parts: list[tuple[Expression, str]]  # each with its format


@node
class Display(Expression):
    kind: str  # "tuple", "list", "set" or "map"; a map's items are tuples of a key and a value
    items: list[Expression]


@node
class Starred(Expression):
    """`*xs` among arguments, items or targets."""

    value: Expression


@node
class Named(Expression):
    """`target := value`."""

    target: Name
    value: Expression


@node
class Each(Node):
    target: Expression
    source: Expression


@node
class Comprehension(Expression):
    kind: str  # "list", "set" or "map"
    item: Expression
    clauses: list[Each | Expression]


@node
class Unary(Expression):
    operator: str
    operand: Expression


@node
class Binary(Expression):
    operator: str
    left: Expression
    right: Expression


@node
class Logic(Expression):
    operator: str
    left: Expression
    right: Expression


@node
class Compare(Expression):
    operators: list[str]
    operands: list[Expression]


@node
class Conditional(Expression):
    then: Expression
    condition: Expression
    otherwise: Expression


@node
class Call(Expression):
    callee: Expression
    arguments: list[Expression]
    keywords: list[tuple[Name, Expression]]


@node
class Index(Expression):
    subject: Expression
    index: Expression


@node
class Slice(Expression):
    subject: Expression
    bounds: list[Expression | None]


@node
class Attribute(Expression):
    subject: Expression
    name: Name


@node
class Where(Expression):
    subject: Expression
    condition: Expression


@node
class Except(Expression):
    subject: Expression
    dropped: Expression


@node
class Of(Expression):
    subject: Expression
    area: Expression


@node
class Standing(Expression):
    """`Ant at p`: the pieces of a kind that stand there."""

    kind: Name
    place: Expression


@node
class Like(Expression):
    subject: Expression
    pieces: list[str]  # the text around the holes
    holes: list[tuple[Name, bool]]  # each with whether it takes a word


@node
class Phrase(Expression):
    """A use of a phrase. An operand that was left out is None."""

    rule: Rule
    operands: list[Expression | None]


@node
class Invoke(Expression):
    """A use of an `operation`. `shape` is its words, with None for each hole."""

    shape: tuple[str | None, ...]
    arguments: list[Expression]


# Statements


@node
class Evaluate(Statement):
    value: Expression


@node
class Assign(Statement):
    targets: list[Expression]
    value: Expression


@node
class Augment(Statement):
    target: Expression
    operator: str
    value: Expression


@node
class Read(Statement):
    targets: list[Expression]


@node
class Del(Statement):
    target: Expression


@node
class Print(Statement):
    values: list[Expression]
    aligned: bool


@node
class Return(Statement):
    value: Expression | None


@node
class Assert(Statement):
    condition: Expression
    message: Expression | None


@node
class Go(Statement):
    state: Expression
    cost: Expression | None
    crossing: bool  # whether the cost is the least that the total may be, and not added to it


@node
class Global(Statement):
    names: list[Name]


@node
class Record(Statement):
    name: Name
    fields: list[Name]


@node
class Piece(Record):
    defaults: list[Expression | None]  # one for each field


@node
class Carrying(Statement):
    verb: Expression
    pieces: list[Expression]


@node
class Use(Statement):
    path: str


@node
class Jump(Statement):
    word: str  # "break", "continue", "pass" or "stop"


@node
class If(Statement):
    branches: list[tuple[Expression, Block]]
    otherwise: Block


@node
class While(Statement):
    condition: Expression
    body: Block


@node
class For(Statement):
    target: Expression
    source: Expression
    body: Block


@node
class Repeat(Statement):
    count: Expression
    skipping_cycles: bool
    body: Block


@node
class RepeatUntil(Statement):
    condition: Expression | None  # None for `until stable`
    counter: Name | None
    body: Block


@node
class AtOnce(Statement):
    body: Block


@node
class Search(Statement):
    start: Expression
    target: Expression
    counter: Name | None
    into: Name | None
    body: Block


@node
class Trial(Statement):
    restoring: list[Name] | None
    body: Block


@node
class Compound(Statement):
    """A use of a phrase that has a block. `targets` are the names that its rule binds."""

    phrase: Phrase
    targets: list[Expression | None]
    body: Block


@node
class Def(Statement):
    """A function, or an `operation`, which is a function whose name is its `shape`."""

    name: Name
    parameters: list[tuple[Name, Expression | None]]  # each with its default
    body: Block
    shape: tuple[str | None, ...] | None = None
    cached: bool = False
    annotations: dict[str, Span] = field(default_factory=dict)  # by the parameters' names


@dataclass(eq=False)
class Module:
    """One source file. `uses` has the module that each of its `use` statements brings in.

    `rules` are those of its own phrases. With `uses_core`, it may call the primitives.
    """

    body: Block
    uses: dict[str, Module]
    rules: list[Rule] = field(default_factory=list)
    uses_core: Span | None = None
