"""Points-to analysis: which containers and grids each variable may hold, and each node may change.

It is Andersen's analysis. An *object* stands for all that one place in the program makes, and a
value is the set of objects that it may be. A region is taken for its grid. A tuple that holds
something mutable is an object too, with a field for each part. The order of statements is ignored:
the sets only grow, and a body is gone over again whenever a set that it read has grown.

A function is analysed anew for each chain of calls that leads to it, its *context*, so two calls of
`tally` or of the program's own helper give different objects.

An *owner* is a function that takes and gives only immutable values. All that is made while it runs
is marked as its own. Unless it stores one of those in another object, none outlives the call.

Primitives, and phrases with Python code, are not looked into. Each part of a result is new, or is
an object of its type that lies in the operands. A plugin is trusted to keep no operand for later.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Hashable, Iterable
from dataclasses import dataclass, field

from gridlang.ir import nodes as ir
from gridlang.ir.primitives import PRIMITIVES
from gridlang.ir.types import CONTAINERS, Type

# Further calls of a function share one context, so the time grows only with the program's size.
MOST_CONTEXTS = 64
# Likewise, further objects of one type and one owner are taken for one.
MOST_OBJECTS = 256


@dataclass(eq=False)
class Context:
    """A function as reached by one chain of calls. Without a function, it is the top level."""

    function: ir.Function | None
    owner: ir.Function | None
    parent: Context | None = None
    callers: list[NodeInContext] = field(default_factory=list)


NodeInContext = tuple[ir.Node, Context]


@dataclass(eq=False)
class Object:
    type: Type
    shape: Hashable
    owner: ir.Function | None
    fields: list[int]  # the parts of its type that are mutable


Objects = frozenset[Object]
NO_OBJECTS = Objects()


class PointsTo:
    def __init__(self, program: ir.Program, owners: Iterable[ir.Function] = ()) -> None:
        self.program = program
        self.owners = {function: Context(function, function) for function in owners}
        self.changes: dict[
            NodeInContext, Objects
        ] = {}  # by the node itself, not by a function that it calls
        self.callees: dict[NodeInContext, Context] = {}
        self.contexts: dict[ir.Function | None, list[Context]] = defaultdict(list)
        self.sites: dict[ir.Node, set[Context]] = defaultdict(set)  # of those two kinds of node
        # A cell is a variable in a context, a field of an object, or the result of a context.
        self.cells: dict[Hashable, set[Object]] = defaultdict(set)
        self.readers: dict[Hashable, dict[Context, None]] = defaultdict(dict)
        self.objects: dict[Hashable, Object] = {}
        self.alike: dict[Hashable, list[Object]] = defaultdict(list)  # by shape and owner
        self.called: dict[Hashable, list[Context]] = defaultdict(list)  # by function and owner
        self.waiting: dict[Context, None] = {}
        self.context = Context(None, None)
        for context in *self.owners.values(), self.context:
            self.start(context)
        if program.takes_grid:
            self.bind(program.grid, self.made(program.grid.type, program, NO_OBJECTS))
        while self.waiting:
            self.context, _ = self.waiting.popitem()
            function = self.context.function
            for statement in function.body if function else program.body:
                self.visit(statement, set())

    # What has been found

    def reached_from(self, *variables: ir.Variable) -> Objects:
        """The objects that the variables may hold, in any context and to any depth."""
        return self.closure(held for variable in variables for held in self.cells[variable])

    def changed_by(self, *roots: ir.Node) -> Objects:
        """The objects that running the roots may change, also in the functions that they call."""
        sites = {(node, context) for node in ir.walk(*roots) for context in self.sites[node]}
        waiting, seen = list(sites), set()
        while waiting:
            callee = self.callees.get(waiting.pop())
            if callee and callee.function and callee not in seen:
                seen.add(callee)
                inside = [(node, callee) for node in ir.walk(*callee.function.body)]
                sites.update(inside)
                waiting += inside
        return NO_OBJECTS.union(*(self.changes.get(site, ()) for site in sites))

    # Cells

    def load(self, cell: Hashable) -> Objects:
        self.readers[cell][self.context] = None
        return Objects(self.cells[cell])

    def store(self, cell: Hashable, value: Objects) -> None:
        if not value <= self.cells[cell]:
            self.cells[cell] |= value
            self.waiting |= self.readers[cell]

    def cell_of(self, variable: ir.Variable, context: Context) -> Hashable:
        return variable if variable.is_global else (variable, context)

    def bind(self, target: ir.Pattern, value: Objects, context: Context | None = None) -> None:
        if isinstance(target, tuple):
            for number, part in enumerate(target):
                self.bind(part, self.items(value, number))
        elif value and not target.type.is_immutable:
            self.store(self.cell_of(target, context or self.context), value)
            self.store(target, value)  # what it holds in any context

    def items(self, holders: Iterable[Object], number: int | None = None) -> Objects:
        """What lies directly in the holders; with a number, only that part of a tuple."""
        found = set[Object]()
        for holder in [holder for holder in holders if holder.fields]:
            is_one_part = number is not None and holder.type.name in ("tuple", "record")
            for index in [number] if is_one_part else holder.fields:
                found |= self.load((holder, index))
        return Objects(found)

    def closure(self, roots: Iterable[Object]) -> Objects:
        found = fresh = Objects(roots)
        while fresh := self.items(fresh) - found:
            found |= fresh
        return found

    def new(self, type: Type, place: Hashable) -> Object:
        if (place, self.context) not in self.objects:
            shape, owner = shape_of(type), self.context.owner
            alike = self.alike[shape, owner]
            if len(alike) < MOST_OBJECTS:
                fields = [index for index, part in enumerate(type.parts) if not part.is_immutable]
                alike.append(Object(type, shape, owner, fields))
            self.objects[place, self.context] = alike[-1]
        return self.objects[place, self.context]

    def made(self, type: Type, place: Hashable, pool: Objects, copies: bool = False) -> Objects:
        """A value of which each part is new or one of the pool. A copy shares only its regions."""
        if type.is_immutable:
            return NO_OBJECTS
        new = self.new(type, place)
        for index in new.fields:
            self.store((new, index), self.made(type.parts[index], (place, index), pool, copies))
        shared = () if copies and type.name != "region" else pool
        return Objects([new, *(old for old in shared if old.shape == new.shape)])

    # Nodes

    def visit(self, node: ir.Node, yielded: set[Object]) -> Objects:
        """The value of the node. What it yields to the fold round it is added to `yielded`."""
        yielded = set() if isinstance(node, ir.Fold) else yielded
        values = [self.visit(child, yielded) for child in node.children()]
        match node:
            case ir.Read(variable=variable):
                return self.load(self.cell_of(variable, self.context))
            case ir.Assign(target=target):
                self.bind(target, values[0])
            case ir.For(target=target):
                self.bind(target, self.items(values[0]))
            case ir.Return(value=ir.Expression()):
                self.store(self.context, values[0])
            case ir.Yield():
                yielded |= values[0]
            case ir.Fold():
                return self.made(node.type, node, self.closure(yielded))
            case ir.Let() | ir.Formula():
                return values[-1]
            case ir.Choice():
                return values[1] | values[2]
            case ir.Logic() if not node.type.is_immutable:
                return NO_OBJECTS.union(*values)
            case ir.Prim():
                return self.primitive(node, values)
            case ir.Call(function=function):
                return self.call(node, function, values)
            case ir.Apply():
                return self.phrase(node, values)
        return NO_OBJECTS

    def primitive(self, node: ir.Prim, values: list[Objects]) -> Objects:
        record = PRIMITIVES[node.name]
        self.bind_pronouns(node, values)
        changes = {"writes", "mutates"} & {*record.effects} and "tidies" not in record.effects
        if node.type.is_immutable and not changes:
            return NO_OBJECTS
        match node.name, node.arguments:
            case "field", [_, ir.Const(value=number)]:
                return self.items(values[0], number)
            case "tuple", _:
                whole = self.new(node.type, node)
                for index, value in enumerate(values):
                    self.store((whole, index), value)
                return Objects([whole])
            case "copy" | "region.copy" | "core.like", _:
                return self.made(node.type, node, self.closure(values[0]), copies=True)
            case name, _ if name.startswith("region.") and node.type.name == "region":
                return values[0]
        pool = self.closure(self.items(NO_OBJECTS.union(*values)))
        wanted = record.parameters
        for number, value in enumerate(values):
            # `xs.append(ys)` may keep ys itself, but `xs + ys` only what lies in ys.
            kind = wanted[min(number, len(wanted) - 1)].partition("[")[0]
            if kind not in (*CONTAINERS, "each"):
                pool |= value
        if changes and node.name not in ("formula.call", "core.borrow", "core.kept"):
            is_assignment = node.name.endswith("=") and not node.name.endswith("+=")
            self.change(node, values[is_assignment], pool)
        return self.made(node.type, node, pool)

    def phrase(self, node: ir.Apply, values: list[Objects]) -> Objects:
        phrase = node.phrase
        if node.function and not phrase.has_python:
            operands = zip(node.children(), values, strict=True)
            return self.call(node, node.function, [v for o, v in operands if o in node.given])
        self.bind_pronouns(node, values)
        operands_only = NO_OBJECTS.union(*values)
        pool = self.closure(operands_only)
        writes = not phrase.effects.isdisjoint({"writes", "reshapes", "may-reshape"})
        changed = {found for found in pool if writes and found.shape == "grid"}
        if not phrase.is_plugin:  # one that acts on the current grid only reads any other
            given = dict(zip(node.children(), values, strict=True))
            for parameter, argument in zip(phrase.parameters, node.arguments, strict=True):
                if parameter.role == "CurrentGrid" and argument:
                    changed &= given[argument]
        if "mutates" in phrase.effects:
            candidates = pool if phrase.is_plugin else operands_only
            changed |= {found for found in candidates if found.type.name in CONTAINERS}
        self.change(node, Objects(changed), pool)
        if not phrase.is_plugin:  # `group` gives the items of its list, but never the list
            pool -= {found for found in operands_only if found.shape != "grid"}
            pool |= self.closure(self.items(operands_only))
        is_new = node.type.name == "grid" and not phrase.is_plugin
        return self.made(node.type, node, pool, copies=is_new)

    def change(self, node: ir.Node, targets: Objects, pool: Objects) -> None:
        """The node changes the targets, and may put any of the pool in them."""
        self.changes[node, self.context] = targets
        self.sites[node].add(self.context)
        for target in targets:
            for index in target.fields:
                item = target.type.parts[index]
                self.store((target, index), self.made(item, (node, shape_of(item)), pool))

    def bind_pronouns(self, node: ir.Node, values: list[Objects]) -> None:
        for formula in node.children():
            for pronoun in formula.target if isinstance(formula, ir.Formula) else ():
                if not pronoun.type.is_immutable:
                    pool = self.closure(NO_OBJECTS.union(*values))
                    self.bind(pronoun, self.made(pronoun.type, pronoun, pool))

    def call(self, node: ir.Node, function: ir.Function, values: list[Objects]) -> Objects:
        self.bind_pronouns(node, values)
        site = node, self.context
        if site not in self.callees:
            self.callees[site] = self.context_for(function)
            self.callees[site].callers.append(site)
            self.sites[node].add(self.context)
        for parameter, value in zip(function.parameters, values, strict=False):
            self.bind(parameter, value, self.callees[site])
        return NO_OBJECTS if function.result.is_immutable else self.load(self.callees[site])

    def context_for(self, function: ir.Function) -> Context:
        """That of a new call. A recursive call shares the context of the one that is running."""
        if function in self.owners:
            return self.owners[function]
        running: Context | None = self.context
        while running and running.function is not function:
            running = running.parent
        if running:
            return running
        types = [function.result, *(parameter.type for parameter in function.parameters)]
        most = 1 if all(type.is_immutable for type in types) else MOST_CONTEXTS
        earlier = self.called[function, self.context.owner]
        if len(earlier) < most:
            earlier.append(self.start(Context(function, self.context.owner, self.context)))
        return earlier[-1]

    def start(self, context: Context) -> Context:
        self.contexts[context.function].append(context)
        self.waiting[context] = None
        return context


def shape_of(type: Type) -> Hashable:
    """A value that is equal for any two types that one object can have."""
    if type.name in ("grid", "region"):
        return "grid"
    return "tuple" if type.name == "record" else type.name, *map(shape_of, type.parts)
