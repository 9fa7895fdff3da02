"""The nodes of the intermediate form. Names are resolved and every expression has its type."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from typing import Any, ClassVar, TypeVar, dataclass_transform

from gridlang.diagnostics import Span
from gridlang.ir.phrases import PhraseFacts
from gridlang.ir.types import BOOL, FLOAT, INT, NOTHING, PAIR, TEXT, Type

Class = TypeVar("Class", bound=type)


@dataclass_transform(eq_default=False, field_specifiers=(field,))
def node(cls: Class) -> Class:
    """Make a dataclass whose instances are compared and hashed by identity."""
    cls.__doc__ = cls.__doc__ or cls.__name__  # else `dataclass` makes one, which is slow
    dataclass(eq=False, repr=False)(cls)
    return cls


@node
class Variable:
    name: str
    type: Type
    span: Span | None = None  # where it first gets a value
    is_global: bool = False
    temporary: bool = False  # made by the compiler, or local to one expression
    volatile: bool = False  # it may change in the middle of an expression


Pattern = Variable | tuple["Pattern", ...]


def variables_in(pattern: Pattern | None) -> list[Variable]:
    if isinstance(pattern, tuple):
        return [variable for part in pattern for variable in variables_in(part)]
    return [pattern] if pattern else []


@node
class Node:
    span: Span

    # The fields that hold a node or a list of nodes, in the order of evaluation.
    child_fields: ClassVar[tuple[str, ...]] = ()

    def children(self) -> list[Node]:
        found: list[Node] = []
        for name in self.child_fields:
            value = getattr(self, name)
            if type(value) is list:
                found += filter(None, value)
            elif value is not None:
                found.append(value)
        return found

    def map_children(self, change: Callable[[Any], Node]) -> None:
        for name in self.child_fields:
            value = getattr(self, name)
            if type(value) is list:
                setattr(self, name, [item and change(item) for item in value])
            elif value is not None:
                setattr(self, name, change(value))

    def binds(self) -> list[Variable]:
        """The variables to which this node itself gives a value."""
        fields = self.__dict__
        return variables_in(fields.get("target")) + variables_in(fields.get("counter"))


def walk(*roots: Node) -> Iterator[Node]:
    """The roots and everything under them, but not the functions that they call."""
    waiting = list(reversed(roots))
    while waiting:
        current = waiting.pop()
        yield current
        waiting += reversed(current.children())


@node
class Expression(Node):
    type: Type


class Statement(Node):
    pass


Body = list[Statement]

# Expressions


@node
class Const(Expression):
    value: Any  # a number, truth value or text, or a tuple of such


@node
class Read(Expression):
    variable: Variable
    tally: bool = False  # it is read only to be added to
    doubtful: bool = False  # the variable might have no value yet

    @property
    def is_steady(self) -> bool:
        """Whether it is all the same when, within its statement, this is read."""
        return not (self.doubtful or self.variable.volatile)


@node
class Prim(Expression):
    """One of the operations in `primitives`. The arguments are evaluated in order."""

    name: str
    arguments: list[Expression]

    child_fields = ("arguments",)


@node
class Call(Expression):
    function: Function
    arguments: list[Expression]

    child_fields = ("arguments",)


@node
class Apply(Expression):
    """A phrase, with an argument for each parameter of its function, or None for the default.

    `function` is its body in gridlang, if that is needed. It takes the arguments that are `given`.
    """

    phrase: PhraseFacts
    arguments: list[Expression | None]
    function: Function | None = None

    child_fields = ("arguments",)

    @property
    def given(self) -> list[Expression]:
        return [
            argument for argument in self.arguments if argument and argument.type is not NOTHING
        ]


@node
class Logic(Expression):
    operator: str
    operands: list[Expression]

    child_fields = ("operands",)


@node
class Compare(Expression):
    operators: list[str]
    operands: list[Expression]

    child_fields = ("operands",)


@node
class Choice(Expression):
    condition: Expression
    then: Expression
    otherwise: Expression

    child_fields = ("condition", "then", "otherwise")


@node
class Let(Expression):
    """Run the statements, then give the result."""

    body: Body
    result: Expression

    child_fields = ("body", "result")


@node
class Fold(Expression):
    """Gather what the body's `Yield`s give: as a list, set, map, sum, any, all or first."""

    kind: str
    body: Body

    child_fields = ("body",)


@node
class Formula(Expression):
    """An expression that a phrase will work out for many values of `it`, `that` and `here`."""

    target: tuple[Variable, ...]
    result: Expression
    traits: tuple[str, ...] = ()  # what the passes have proved of it

    child_fields = ("result",)

    @property
    def signature(self) -> Type:
        """The type of a parameter that is given it: its result, then its pronouns."""
        return Type("formula", self.type, *(pronoun.type for pronoun in self.target))


# Statements


@node
class Assign(Statement):
    target: Pattern
    value: Expression

    child_fields = ("value",)


@node
class Do(Statement):
    value: Expression

    child_fields = ("value",)


@node
class Group(Statement):
    body: Body

    child_fields = ("body",)


@node
class Branch(Node):
    condition: Expression
    body: Body

    child_fields = ("condition", "body")


@node
class If(Statement):
    branches: list[Branch]
    otherwise: Body

    child_fields = ("branches", "otherwise")


@node
class Jump(Statement):
    word: str  # "break" or "continue"


@node
class Return(Statement):
    value: Expression | None

    child_fields = ("value",)


@node
class Yield(Statement):
    value: Expression

    child_fields = ("value",)


class Loop(Statement):
    body: Body


@node
class While(Loop):
    condition: Expression
    body: Body

    child_fields = ("condition", "body")


@node
class For(Loop):
    target: Pattern
    source: Expression
    body: Body

    child_fields = ("source", "body")


@node
class UntilStable(Loop):
    counter: Variable | None
    body: Body
    watched: tuple[Variable, ...] = ()  # those through which a pass may replace a grid

    child_fields = ("body",)


@node
class SkipCycles(Loop):
    """`repeat n skipping cycles`. With a `counter`, it runs one more period to measure it.

    The counter is -1 in the first pass of that period, the number of periods that are skipped in
    the first pass after it, and otherwise 0.
    """

    count: Expression
    body: Body
    state: tuple[Variable, ...] = ()
    counter: Variable | None = None

    child_fields = ("count", "body")


@node
class Search(Loop):
    starts: Expression
    target: Pattern
    counter: Variable | None
    body: Body

    child_fields = ("starts", "body")

    @property
    def counts_in_floats(self) -> bool:
        return self.counter is not None and self.counter.type.name == "float"


@node
class Go(Statement):
    state: Expression
    cost: Expression | None

    child_fields = ("state", "cost")

    @property
    def has_total(self) -> bool:
        """A float is the cost of the whole route, since a difference of floats would be rounded."""
        return self.cost is not None and self.cost.type.name == "float"


@node
class AtOnce(Statement):
    body: Body

    child_fields = ("body",)


@node
class Trial(Statement):
    restoring: tuple[Variable, ...]
    body: Body

    child_fields = ("body",)


@node
class Function:
    """A function as checked for one list of argument types."""

    name: str
    parameters: list[Variable]
    result: Type
    body: Body = field(default_factory=list)
    is_built_in: bool = False  # whether it is a part of the standard library
    phrase: str = ""  # the first word of the phrase whose meaning it is, if any
    is_seldom: bool = False  # whether compiling it well would take longer than it runs


@node
class PieceKind:
    """The global variables that hold the pieces of one kind; see lower/pieces.py."""

    name: str
    type: Type
    fields: dict[str, Variable]
    playing: Variable
    standing: Variable
    gone: Variable
    made: Variable

    @property
    def tables(self) -> list[Variable]:
        return [*self.fields.values(), self.playing, self.standing, self.gone]


@node
class Program:
    body: Body
    functions: list[Function]
    grid: Variable
    takes_grid: bool  # whether the caller supplies the current grid
    uses_core: Span | None = None  # where one of its own files asks for the unchecked primitives
    kinds: list[PieceKind] = field(default_factory=list)

    def bodies(self) -> list[Body]:
        return [self.body, *(function.body for function in self.functions)]


# Shorthands for building nodes


def const(span: Span, value: float | str | tuple[int, int]) -> Const:
    types = {bool: BOOL, int: INT, float: FLOAT, str: TEXT, tuple: PAIR}
    return Const(span, types[type(value)], value)


def read(span: Span, variable: Variable) -> Read:
    return Read(span, variable.type, variable)


def temporary(name: str, type: Type) -> Variable:
    return Variable(name, type, temporary=True)


def when(condition: Expression, body: Body) -> If:
    return If(condition.span, [Branch(condition.span, condition, body)], [])


def field_of(span: Span, whole: Expression, number: int) -> Prim:
    return Prim(span, whole.type.parts[number], "field", [whole, const(span, number)])


def is_prim(node: Node | None, *names: str) -> bool:
    return isinstance(node, Prim) and node.name in names


def bind_temporary(value: Expression, body: Body, name: str = "value") -> Expression:
    """An expression that may stand for `value` many times. What that takes is added to `body`."""
    if isinstance(value, Const) or (isinstance(value, Read) and value.is_steady):
        return value
    variable = temporary(name, value.type)
    body.append(Assign(value.span, variable, value))
    return read(value.span, variable)


def after(body: Body, result: Expression) -> Expression:
    return Let(result.span, result.type, body, result) if body else result


def home_of(region: Expression | None) -> Variable | None:
    """The variable that holds the grid in which a region lies, if its expression shows that."""
    if isinstance(region, Read):
        return region.variable if region.type.name == "grid" else None
    if (
        isinstance(region, Prim)
        and region.type.name == "region"
        and region.name.startswith(("region.", "grid."))
    ):
        return home_of(region.arguments[0])
    if isinstance(region, Call) and region.function.is_built_in and region.arguments:
        is_part = region.type.name == "region" and region.arguments[0].type.name in (
            "grid",
            "region",
        )
        return home_of(region.arguments[0]) if is_part else None
    if isinstance(region, Apply) and region.type.name != "grid":
        places = [a for a in region.arguments if a and a.type.name in ("grid", "region")]
        homes = {home_of(place) for place in places}
        return homes.pop() if len(homes) == 1 else None
    return None
