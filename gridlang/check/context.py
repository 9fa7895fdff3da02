"""The checker's state, and the moves that all its rules share.

Types are inferred by going over the program until nothing more is learnt. A rule that needs a type
which is still a hole gives up on its statement for this round; a later statement may fill the hole,
as `stack.append(p)` does for an earlier `stack.pop()`. Only the last round's errors are reported.
A rule that finds an error gives up on its statement too, so one mistake makes one message.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from itertools import islice
from typing import Any, TypeVar

from gridlang.check.limits import MAX_TYPE_DEPTH, MAX_TYPE_PARTS
from gridlang.check.prelude import Prelude
from gridlang.check.scopes import File, Meaning, Scope
from gridlang.diagnostics import Diagnostic, GridlangError, Span
from gridlang.ir import nodes as ir
from gridlang.ir.phrase_effects import PhraseEffects
from gridlang.ir.types import NOTHING, Type, hole
from gridlang.registry.registry import Registry
from gridlang.syntax import nodes
from gridlang.syntax.rules import Rule

Check = TypeVar("Check", bound=Callable[..., Any])
RULES: dict[type, Callable[[Context, Any], Any]] = {}

Note = tuple[str, Span | None]  # another place that matters to an error, with its label
MAX_CALL_NOTES = 3


def checks(kind: type[nodes.Node]) -> Callable[[Check], Check]:
    """Make a function the rule for one kind of syntax node."""

    def register(rule: Check) -> Check:
        RULES[kind] = rule
        return rule

    return register


@nodes.node
class BuiltIn(nodes.Node):
    """What a rule asks for when it leaves its work to the prelude."""

    name: str
    values: tuple[ir.Expression, ...]


class GiveUp(Exception):
    """This statement cannot be checked further. The reason has been recorded."""


@dataclass
class OpenSearch:
    """A search whose body is being checked. `found` is what it keeps `into` a name, if it does."""

    node: nodes.Search
    counter: ir.Variable | None
    cost_type: Type
    found: ir.Expression | None = None
    state: ir.Variable | None = None
    own_counter: ir.Variable | None = None
    offers: list[ir.Go] = field(default_factory=list)

    def cost(self) -> ir.Variable:
        self.own_counter = self.own_counter or ir.temporary("cost", self.cost_type)
        return self.own_counter


@dataclass
class BlockRun:
    """A place where a phrase's function runs its block. `call` has the values that it passes."""

    call: ir.Prim
    is_in_a_loop: bool
    is_in_a_search: bool


@dataclass
class Frame:
    """Where the checker is within one scope."""

    scope: Scope
    call: Span | None = None
    definition: nodes.Def | None = None
    word: str = ""  # the first of the phrase whose function this is, if it is one's
    arguments: dict[ir.Variable, ir.Expression] = field(default_factory=dict)
    block_runs: list[BlockRun] = field(default_factory=list)
    block_copies: int = 1  # how many times the statement in hand is being written out
    first_return: Span | None = None
    loops: int = 0
    blocks: int = 0
    searches: list[OpenSearch | None] = field(default_factory=list)  # None for a phrase's own
    inner: list[dict[str, ir.Variable]] = field(default_factory=list)  # of comprehensions and `it`


@dataclass
class Round:
    """What one pass over the program finds."""

    errors: dict[tuple[Span | None, str], Diagnostic] = field(default_factory=dict)
    unknown: list[ir.Expression] = field(default_factory=list)
    assigned: set[ir.Variable] = field(default_factory=set)
    instances: dict[Scope, None] = field(default_factory=dict)
    files: set[File] = field(default_factory=set)
    areas: dict[nodes.Node, ir.Expression] = field(default_factory=dict)  # see regions.check_of
    recording: list[tuple[ir.Search, list[ir.Go]]] = field(default_factory=list)  # with own `go`s
    ready: dict[nodes.Node, Callable[[], ir.Expression]] = field(default_factory=dict)  # in advance
    everywhere: list[ir.Expression] = field(
        default_factory=list
    )  # values that must have no effects
    holders: dict[ir.Variable, ir.Expression] = field(default_factory=dict)  # what each `it` is in
    handed_on: set[nodes.Node] = field(default_factory=set)  # these may be formulas, or left out
    watched_tables: dict[ir.UntilStable, list[ir.Variable]] = field(default_factory=dict)  # pieces'
    phrase_effects: PhraseEffects = field(default_factory=PhraseEffects)
    types: list[tuple[Span, Type]] = field(default_factory=list)  # of expressions, for an editor


class Context:
    def __init__(self, registry: Registry, predefined: frozenset[str], keeps_bodies: bool) -> None:
        self.registry = registry
        self.keeps_bodies = keeps_bodies  # whether a phrase that has a Python twin keeps its body
        self.prelude = Prelude(registry.standard)
        self.homes: dict[Rule, File] = {}  # the file of each rule that the program's files have
        self.directions: set[ir.Variable] = set()  # parameters that may be "forward" or "backward"
        self.predefined = predefined  # the built-in variables
        self.grid = ir.Variable("grid", hole(), is_global=True)
        self.tops: dict[File, Scope] = {}
        self.instances: list[Scope] = []
        self.frames: list[Frame] = []
        self.filled: dict[Type, Span] = {}  # where each hole for an item or a field got its type
        self.flavors: dict[tuple[str, ...], Type] = {}
        # A function's result, or the costs of a search in one instance of its function.
        self.widened: dict[object, Type] = {}
        # Sets and maps whose keys were taken out before their type was known; see lower/frozen.py.
        self.open_keys: list[tuple[Span, Type]] = []
        self.late_grids: set[Span] = set()
        self.cached: dict[ir.Function, Span] = {}
        self.kinds: dict[str, ir.PieceKind] = {}
        self.declarations: dict[ir.PieceKind, nodes.Piece] = {}
        self.round = Round()

    @property
    def frame(self) -> Frame:
        return self.frames[-1]

    @property
    def is_in_a_library(self) -> bool:
        """Whether this is a function of a file that has phrases."""
        return self.frame.scope.file.is_library and self.frame.scope.function is not None

    @property
    def uses_core(self) -> bool:
        """Whether this may call the primitives. It then sees a grid as that is stored."""
        return self.frame.scope.file.uses_core

    @property
    def rules(self) -> list[Rule]:
        return [*self.registry.standard.rules.values(), *self.registry.of_plugins, *self.homes]

    def lookup(self, name: str) -> Meaning | None:
        """The program's own meaning for a name, if it has one."""
        for inner in reversed(self.frame.inner):
            if name in inner:
                return inner[name]
        return self.frame.scope.variables.get(name) or self.frame.scope.file.find(name)

    # Checking nodes

    def action(self, node: nodes.Expression) -> ir.Expression:
        """An expression that may give nothing."""
        if node in self.round.ready:
            return self.round.ready.pop(node)()
        checked: ir.Expression = RULES[type(node)](self, node)
        self.round.types.append((node.span, checked.type))
        return checked

    def value(self, node: nodes.Expression) -> ir.Expression:
        """An expression that gives a value, whose type may not be known yet."""
        checked = self.action(node)
        if checked.type.name == "nothing":
            hint = "call it on a line of its own, or make it `return` a value"
            if not isinstance(checked, ir.Call):
                hint = "it works in place, so put it on a line of its own"
            raise self.refuse(f"`{brief(node.span)}` gives no value", node.span, hint)
        if excess := excess_of(checked.type):
            hint = "keep many items in one list"
            raise self.refuse(f"this value's type {excess}", node.span, hint)
        return checked

    def known(self, node: nodes.Expression) -> ir.Expression:
        return self.require_known(self.value(node))

    def require_known(self, value: ir.Expression, part: Type | None = None) -> ir.Expression:
        """Give up for this round unless the value's type, or this part of it, is known."""
        if (part or value.type).name == "?":
            self.round.unknown.append(value)
            raise GiveUp
        return value

    def attempt(
        self, node: nodes.Expression, rule: Callable[[Any], ir.Expression] | None = None
    ) -> ir.Expression:
        """Like `value`, but on failure a stand-in, so that the rest can still be looked at."""
        try:
            return (rule or self.value)(node)
        except GiveUp:
            return stand_in(node.span, hole())

    def values(self, items: Iterable[nodes.Expression]) -> list[ir.Expression]:
        """Check all of them, even past an error in one."""
        checked = [self.attempt(item) for item in items]
        if any(ir.is_prim(item, "none") for item in checked):
            raise GiveUp
        return checked

    def block(self, statements: nodes.Block) -> ir.Body:
        body: ir.Body = []
        self.frame.blocks += 1
        errors = len(self.round.errors)
        for statement in statements:
            with suppress(GiveUp):
                body += RULES[type(statement)](self, statement)
            is_over = len(self.round.errors) > errors or (body and isinstance(body[-1], ir.Return))
            if is_over and self.is_in_a_library:
                break  # the rest may be meant for other types
        self.frame.blocks -= 1
        return body

    @contextmanager
    def inside(self, frame: Frame) -> Iterator[None]:
        self.frames.append(frame)
        try:
            yield
        finally:
            self.frames.pop()

    @contextmanager
    def binding(self, variables: dict[str, ir.Variable]) -> Iterator[None]:
        self.frame.inner.append(variables)
        try:
            yield
        finally:
            self.frame.inner.pop()

    @contextmanager
    def filling(self, type: Type, span: Span) -> Iterator[None]:
        """Remember `span` as the reason for whatever is learnt meanwhile of the type's parts."""
        holes = [part for part in type.parts if part.name == "?"]
        yield
        self.filled.update((part, span) for part in holes if part.name != "?")

    def flavor(self, *traits: str) -> Type | None:
        """The mark that these traits put on a type. Marks are erased once checking is done."""
        if traits and traits not in self.flavors:
            self.flavors[traits] = Type("flavor", record=("", traits))
        return self.flavors.get(traits)

    def built_in(self, span: Span, name: str, *values: ir.Expression) -> ir.Call:
        """A call of a definition of the prelude."""
        called: ir.Call = RULES[BuiltIn](self, BuiltIn(span, name, values))
        return called

    def hole_for(self, node: nodes.Node, number: int = 0) -> Type:
        """A hole that is the same in every round, so that it keeps what later lines teach."""
        return self.frame.scope.holes.setdefault((node, number), hole())

    # Reporting

    def refuse(
        self, message: str, span: Span, hint: str = "", *notes: Note, code: str = ""
    ) -> GiveUp:
        """Record an error. The caller raises the result unless it can carry on."""
        if span.source.is_built_in:
            span, hint = self.own_place(span), f"in its definition, {message}"
            message = f"`{brief(span)}` is given a value that it cannot take"
        placed: dict[Span, str] = {}
        for label, place in *notes, *islice(self.calls(), MAX_CALL_NOTES):
            if place and place != span and not place.source.is_built_in:
                placed.setdefault(place, label)
        others = tuple((label, place) for place, label in placed.items())
        self.round.errors.setdefault(
            (span, message), Diagnostic(message, span, hint, others, code=code)
        )
        return GiveUp()

    def report(self, problem: GridlangError) -> GiveUp:
        """Record the errors of an earlier stage."""
        self.round.errors.update({(d.span, d.message): d for d in problem.diagnostics})
        return GiveUp()

    def as_written(self, value: ir.Expression) -> ir.Expression:
        """What the program gave a built-in phrase, if the value is just that."""
        for frame in reversed(self.frames):
            if frame.word and isinstance(value, ir.Read) and value.span.source.is_built_in:
                value = frame.arguments.get(value.variable, value)
        return value

    def phrase_frame(self) -> Frame:
        """That of the innermost phrase which a user's file has, or else the one in hand."""
        own = (f for f in reversed(self.frames) if f.call and not f.call.source.is_built_in)
        return next((frame for frame in own if frame.word), self.frame)

    def phrase_place(self, span: Span) -> Span:
        """Where the user wrote the phrase or the call that has led here."""
        if span.source.is_built_in:
            return self.own_place(span)
        return self.phrase_frame().call or span

    def own_place(self, span: Span) -> Span:
        """The place in the user's own files from which the checker came to this one."""
        places = [span, *(frame.call for frame in reversed(self.frames))]
        return next((place for place in places if place and not place.source.is_built_in), span)

    def calls(self) -> Iterator[Note]:
        for frame in reversed(self.frames):
            if frame.scope.function and not frame.scope.function.is_built_in:
                yield f"in this call of `{frame.word or frame.scope.function.name}`", frame.call


def excess_of(type: Type) -> str:
    """Which limit a type is past, if any. The work is bounded, however large the type."""
    level, size = [type], 0
    for _ in range(MAX_TYPE_DEPTH + 1):
        size += sum([len(found.parts) for found in level])
        if size > MAX_TYPE_PARTS:
            return f"has more than {MAX_TYPE_PARTS} parts"
        level = [part for found in level for part in found.parts]
        if not level:
            return ""
    return f"is nested more than {MAX_TYPE_DEPTH} deep"


def brief(span: Span) -> str:
    """A piece of source, short enough to quote."""
    text = " ".join(span.text[:200].split())
    return text if len(text) <= 40 else text[:37] + "..."


def nothing(span: Span, name: str, *arguments: ir.Expression) -> ir.Do:
    """A statement that runs a primitive for its effect."""
    return ir.Do(span, ir.Prim(span, NOTHING, name, list(arguments)))


def stand_in(span: Span, type: Type) -> ir.Prim:
    """A value of this type that is never worked out, for a rule that wants one to look at."""
    return ir.Prim(span, type, "none", [])
