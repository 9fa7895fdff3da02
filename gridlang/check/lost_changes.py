"""Refusing a change to a temporary copy, which nothing could look at afterwards.

The *holders* of a value are the expressions through which the program may still reach the grid or
container behind it: `row 0 of other` is held by `other`, and `row 0 of copy(other)` by nothing.
Whatever cannot be followed is its own holder, so a doubtful case passes.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable, Iterator

from gridlang.diagnostics import Diagnostic, Span
from gridlang.ir import nodes as ir
from gridlang.ir.effects import reach
from gridlang.ir.primitives import PRIMITIVES
from gridlang.ir.signatures import same
from gridlang.ir.types import CONTAINERS
from gridlang.syntax.rules import AREAS

Holders = set[ir.Expression]

DEEP_COPIES = ("copy", "region.copy", "core.like")
CHOOSERS = ("min", "max", "bounded")  # they give one of their arguments
ADDITIONS = (".append", ".appendleft", ".extend", ".insert", ".add", ".update", ".push", "=")

PLURAL_HINT = (
    "to move cells, use a verb, as in `swap row 0 with row 1` or `flip grid top-bottom`; "
    "to change the list of regions, give it a name first"
)
GRID_HINT = (
    "to change the grid, use a region of it, such as `box p to q` without `outside`; "
    "to change a copy, give it a name first"
)
LIST_HINT = (
    "change the original, or put the result back with `xs[a:b] = ...` or `pour ... into R`; "
    "to change a copy, give it a name first"
)


def lost_changes(program: ir.Program) -> Iterator[Diagnostic]:
    own = [function.body for function in program.functions if not function.is_built_in]
    nodes = [node for body in (program.body, *own) for node in ir.walk(*body)]
    tracer = Tracer(program)
    by_verbs: list[ir.Expression] = []
    for node in nodes:
        if isinstance(node, ir.Apply):
            by_verbs += targets_of_verb(node)
        elif isinstance(node, ir.Do) and (target := target_of_statement(node)):
            if not tracer.holders(target):
                yield lost(target, PLURAL_HINT if target.type.is_plural else "")
            elif grows_a_default(node, target, tracer):
                message = "if the key is missing, this changes a default that nothing keeps"
                hint = "write `m.setdefault(key, ...)` to keep it, or `m[key]` if the key is there"
                yield Diagnostic(message, target.span, hint)
    yield from followed_back(by_verbs, nodes, tracer)


def followed_back(
    targets: list[ir.Expression], nodes: list[ir.Node], tracer: Tracer
) -> Iterator[Diagnostic]:
    """A parameter or a loop's variable that only verbs use passes their change on to its source."""
    other_uses: dict[ir.Variable, set[Span]] = defaultdict(set)
    sources: dict[ir.Variable, list[ir.Expression]] = defaultdict(list)
    for node in nodes:
        match node:
            case ir.Read(variable=variable):
                other_uses[variable].add(node.span)
            case ir.For(target=ir.Variable(temporary=False) as variable, source=source):
                sources[variable].append(source)
            case ir.Do(value=ir.Call(function=function, arguments=arguments)):
                for parameter, argument in zip(function.parameters, arguments, strict=True):
                    sources[parameter].append(argument)
    waiting = [(target, target.type.is_plural) for target in targets]
    while waiting:
        target, with_items = waiting.pop()
        match list(tracer.holders(target, with_items)):
            case []:
                yield lost(target)
            case [ir.Read(variable=variable, span=span)]:
                other_uses[variable].discard(span)
                if not other_uses[variable] and len(tracer.given[variable]) <= 1:
                    waiting += [(source, True) for source in sources.pop(variable, [])]


def grows_a_default(statement: ir.Do, target: ir.Expression, tracer: Tracer) -> bool:
    """Whether this is `m.get(key, []).append(x)`."""
    if not (isinstance(target, ir.Prim) and target.name.startswith("map.get")):
        return False
    grows = isinstance(statement.value, ir.Prim) and statement.value.name.endswith(ADDITIONS)
    return grows and not tracer.holders(target.arguments[-1])


def lost(target: ir.Expression, hint: str = "") -> Diagnostic:
    hint = hint or (GRID_HINT if target.type.contains("grid", "region") else LIST_HINT)
    message = "this would change only a temporary copy, which nothing keeps"
    return Diagnostic(message, target.span, hint)


def targets_of_verb(verb: ir.Apply) -> list[ir.Expression]:
    """What a verb is there to change. One that is given the current grid changes that."""
    phrase = verb.phrase
    if verb.type.name != "nothing" or any(p.role in AREAS for p in phrase.parameters):
        return []
    mutable = [value for value in verb.given if is_mutable(value)]
    if phrase.is_plugin and (len(mutable) > 1 or "remembers" in phrase.effects):
        return []
    if "writes" in phrase.effects:
        return [value for value in mutable if value.type.contains("grid", "region")]
    return mutable[:1] if "mutates" in phrase.effects else []


def target_of_statement(statement: ir.Do) -> ir.Expression | None:
    """The grid or container that an assignment, or a method on a line of its own, changes."""
    value = statement.value
    while isinstance(value, ir.Let):
        value = value.result
    if not isinstance(value, ir.Prim) or not changes_something(value):
        return None
    takes_value_first = value.name.endswith("=") and not value.name.endswith("+=")
    return value.arguments[takes_value_first]


def changes_something(value: ir.Prim) -> bool:
    return not {"mutates", "writes"}.isdisjoint(PRIMITIVES[value.name].effects)


def is_mutable(value: ir.Expression) -> bool:
    return not (isinstance(value, ir.Formula) or value.type.is_immutable)


class Tracer:
    """Finds the holders of values."""

    def __init__(self, program: ir.Program) -> None:
        self.given: dict[ir.Variable, list[ir.Node]] = defaultdict(list)  # the nodes that bind it
        self.named: set[ir.Variable] = set()  # those whose value the program also keeps by name
        self.known: dict[tuple[ir.Expression, bool], Holders] = {}
        self.results: dict[tuple[ir.Function, bool], Holders | None] = {}
        for node in (node for body in program.bodies() for node in ir.walk(*body)):
            for variable in node.binds():
                self.given[variable].append(node)
                if isinstance(node, ir.Assign) and isinstance(node.value, ir.Read):
                    self.named.update([] if variable.temporary else [node.value.variable])

    def holders(self, value: ir.Expression, with_items: bool = False) -> Holders:
        """With `with_items`, also those of whatever the value holds."""
        if (value, with_items) not in self.known:
            self.known[value, with_items] = self.traced(value, with_items)
        return self.known[value, with_items]

    def traced(self, value: ir.Expression, with_items: bool) -> Holders:
        match value:
            case ir.Let(result=result):
                return self.holders(result, with_items)
            case ir.Choice(then=then, otherwise=otherwise):
                return self.holders(then, with_items) | self.holders(otherwise, with_items)
            case ir.Read(variable=variable) if variable.temporary and variable not in self.named:
                return self.of_variable(value, with_items) if self.given[variable] else {value}
            case ir.Call(function=function):
                if function.is_built_in and value.type.contains("region"):
                    return self.of_all(value.arguments)
                return self.of_call(value, with_items)
            case ir.Prim() | ir.Apply() | ir.Fold():
                return self.of_operation(value, with_items)
        return {value}

    def of_all(self, values: Iterable[ir.Expression]) -> Holders:
        return Holders().union(*(self.holders(v, True) for v in values if is_mutable(v)))

    def of_operation(self, value: ir.Prim | ir.Apply | ir.Fold, with_items: bool) -> Holders:
        if isinstance(value, ir.Fold):
            parts = [node.value for node in ir.walk(value) if isinstance(node, ir.Yield)]
        else:
            parts = value.given if isinstance(value, ir.Apply) else value.arguments
        type, is_prim = value.type, isinstance(value, ir.Prim)
        if ir.is_prim(value, *DEEP_COPIES) and not type.contains("region"):
            return set()
        if isinstance(value, ir.Apply) and type.name == "grid" and not value.phrase.is_plugin:
            return set()
        if type.name in CONTAINERS and not is_picked(value, parts):
            if not with_items or all(part.is_immutable for part in type.parts):
                return set()
        if is_prim and type.name == "region" and parts[0].type.name in ("grid", "region"):
            return self.holders(parts[0])
        return self.of_all(parts)

    def of_variable(self, read: ir.Read, with_items: bool) -> Holders:
        """The holders of all that a variable is given."""
        found = Holders()
        for node in self.given[read.variable]:
            if isinstance(node, ir.Assign):
                found |= self.holders(node.value, with_items or node.target is not read.variable)
            elif isinstance(node, ir.For):
                found |= self.holders(node.source, True)
            else:
                found.add(read)
        return found

    def of_call(self, call: ir.Call, with_items: bool) -> Holders:
        key = call.function, with_items
        if key not in self.results:
            self.results[key] = None  # unknown, to a recursive call
            self.results[key] = self.of_result(call.function, with_items)
        inside = self.results[key]
        if inside is None:
            return {call}
        arguments = dict(zip(call.function.parameters, call.arguments, strict=True))
        passed = {h for h in inside if isinstance(h, ir.Read) and h.variable in arguments}
        return self.of_all(arguments[read.variable] for read in passed) | (
            {call} if inside - passed else set()
        )

    def of_result(self, function: ir.Function, with_items: bool) -> Holders | None:
        """The holders of what a function returns, other than its own variables."""
        if any(map(may_store, reach(*function.body))):
            return None
        returns = [node for node in ir.walk(*function.body) if isinstance(node, ir.Return)]
        waiting = [h for r in returns if r.value for h in self.holders(r.value, with_items)]
        found, seen = Holders(), set()
        while waiting:
            holder = waiting.pop()
            if not isinstance(holder, ir.Read) or holder.variable.is_global:
                found.add(holder)
            elif holder.variable not in seen:
                seen.add(holder.variable)
                is_whole = same(holder.type, function.result) and not with_items
                waiting += self.of_variable(holder, not is_whole)
                if holder.variable in function.parameters or not self.given[holder.variable]:
                    found.add(holder)
        return found


def is_picked(value: ir.Expression, parts: list[ir.Expression]) -> bool:
    """Whether a container may be one that was there already, as in `lists[0]`."""
    if isinstance(value, ir.Fold):
        return False
    inner = (inside for part in parts for inside in list(part.type.within())[1:])
    return ir.is_prim(value, *CHOOSERS) or any(same(value.type, inside) for inside in inner)


def may_store(node: ir.Node) -> bool:
    """Whether this may put a grid or a container where it outlasts the function."""
    if isinstance(node, ir.Prim):
        return changes_something(node) and sum(map(is_mutable, node.arguments)) > 1
    return any(variable.is_global and not variable.type.is_immutable for variable in node.binds())
