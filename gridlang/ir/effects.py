"""Effect analysis: what running a piece of program may do, through its calls too.

| effect      | it may                                            |
|-------------|---------------------------------------------------|
| reads       | look at a grid's cells                            |
| measures    | look at a grid's shape, but not its cells         |
| writes      | change a grid's cells                             |
| holds       | keep hold of the list that has a grid's cells     |
| swaps       | give a grid another such list                     |
| may-reshape | change a grid's shape                             |
| reshapes    | change a grid's shape, which is what it is for    |
| inspects    | look into a container                             |
| mutates     | change a container                                |
| tidies      | change a container only in a way that nobody sees |
| input       | read input                                        |
| output      | print                                             |
| draws       | take random numbers, or set their seed            |
| go          | offer a state to a search that is outside it      |
| converges   | loop until the grids stop changing or repeat      |
| fails       | end the run, with an error or with `stop`         |
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cache, lru_cache

from gridlang.diagnostics import Span
from gridlang.ir import nodes as ir
from gridlang.ir.primitives import PRIMITIVES
from gridlang.ir.types import CONTAINERS, INT, Type

CHANGES = frozenset(
    {"writes", "may-reshape", "reshapes", "mutates", "input", "output", "go", "draws"}
)
TYPES_REMEMBERED = 4096  # more than a long program has
SHAPE = ("reshapes", "may-reshape")
# Whether one of these came before a failure or after it would show; a message may draw a grid.
VISIBLE = ("fails", "converges", "input", "output", "go", "writes", "remembers", "draws", *SHAPE)
# For each way of looking at the state, the effects that may change what it sees.
DISTURBED_BY = {
    "reads": ("writes", *SHAPE),
    "measures": SHAPE,
    "holds": ("swaps", *SHAPE),
    "inspects": ("mutates",),
}


@dataclass
class Effects:
    """Each effect with the first place that has it, and the variables read and assigned."""

    places: dict[str, Span] = field(default_factory=dict)
    used: dict[ir.Variable, Span] = field(default_factory=dict)
    assigned: dict[ir.Variable, Span] = field(default_factory=dict)

    def has(self, *effects: str) -> bool:
        return any(effect in self.places for effect in effects)

    @property
    def changes_nothing(self) -> bool:
        is_private = all(v.temporary and not v.is_global for v in self.assigned)
        return is_private and not self.has(*CHANGES)

    @property
    def is_harmless(self) -> bool:
        """Whether nobody could tell that it was run more often, less often or at another time."""
        return self.changes_nothing and not self.has("fails")

    def moves(self, grid: ir.Variable) -> bool:
        """Whether an index into this grid might afterwards name another position."""
        return self.has("reshapes", "may-reshape") or grid in self.assigned

    def grounds(self) -> list[ir.Variable | str]:
        """The variables and the effects that could change what this gives."""
        return [*self.used, *(e for look in self.places for e in DISTURBED_BY.get(look, ()))]

    def disturbs(self, other: Effects) -> bool:
        return any(ground in self.assigned or ground in self.places for ground in other.grounds())

    def including(self, other: Effects) -> Effects:
        return Effects(
            other.places | self.places, other.used | self.used, other.assigned | self.assigned
        )

    def on_globals(self) -> Effects:
        used = {v: span for v, span in self.used.items() if v.is_global}
        assigned = {v: span for v, span in self.assigned.items() if v.is_global}
        return Effects(self.places, used, assigned)

    def size(self) -> int:
        return len(self.places) + len(self.used) + len(self.assigned)


class Analysis:
    """The effects of a program's functions, and through them of any piece of it."""

    def __init__(self, program: ir.Program) -> None:
        self.summaries = {function: Effects() for function in program.functions}
        nodes = (node for body in program.bodies() for node in ir.walk(*body))
        self.regions_go_stale = any(map(may_reshape, nodes))
        waiting = dict.fromkeys(program.functions)
        callers: dict[ir.Function | None, list[ir.Function]] = defaultdict(list)
        for function in program.functions:
            for callee in set(map(callee_of, ir.walk(*function.body))):
                callers[callee].append(function)
        while waiting:  # recursion makes a function's effects depend on themselves
            function, _ = waiting.popitem()
            found = self.of(*function.body, with_formulas=False).on_globals()
            if found.size() > self.summaries[function].size():
                waiting = dict.fromkeys(callers[function]) | waiting
            self.summaries[function] = found
        self.formulas = self.of_formulas(program)

    def of_formulas(self, program: ir.Program) -> Effects | None:
        """What the formulas do that the program's own functions are given, if there are any."""
        takers = {
            function
            for function in program.functions
            if not function.is_built_in
            if any(parameter.type.name == "formula" for parameter in function.parameters)
        }
        if not takers:
            return None
        calls = (node for body in program.bodies() for node in ir.walk(*body))
        given = (part for call in calls if callee_of(call) in takers for part in call.children())
        formulas = [part for part in given if isinstance(part, ir.Formula)]
        return self.of(*formulas, with_formulas=False).on_globals()

    def of(self, *nodes: ir.Node, with_formulas: bool = True) -> Effects:
        """A caller need not count the formulas that a function calls, since it wrote them."""
        found, waiting = Effects(), list(reversed(nodes))
        while waiting:
            node = waiting.pop()
            if with_formulas or not ir.is_prim(node, "formula.call"):
                self.add_own(node, found)
            if with_formulas and self.formulas and runs_a_formula(node):
                found = found.including(self.formulas)
            if isinstance(node, ir.Search):  # which takes what its body offers
                parts = [child for child in node.children() if child is not node.starts]
                inside = self.of(*parts, with_formulas=with_formulas)
                inside.places.pop("go", None)
                starts = self.of(node.starts, with_formulas=with_formulas)
                found = found.including(starts).including(inside)
            else:
                waiting += reversed(node.children())
        return found

    def own(self, node: ir.Node) -> Effects:
        """Those of the node and of the function that it calls, but not of its children."""
        found = Effects()
        self.add_own(node, found)
        return found.including(self.formulas) if self.formulas and runs_a_formula(node) else found

    def add_own(self, node: ir.Node, found: Effects) -> None:
        if isinstance(node, ir.Const):
            return
        span, places = node.span, found.places
        if isinstance(node, ir.Read):
            found.used.setdefault(node.variable, span)
            may_be_stale = self.regions_go_stale and "region" in names_in(node.type)
            for effect in ("fails", "measures") if may_be_stale else ["fails"] * node.doubtful:
                places.setdefault(effect, span)
            return
        own = own_effects(node)
        for effect in own:
            places.setdefault(effect, span)
        if "writes" in own and not writes_one_cell(node):
            places.setdefault("swaps", span)
        if isinstance(node, ir.Prim):
            return
        for variable in node.binds():
            found.assigned.setdefault(variable, span)
        if callee := callee_of(node):
            called = self.summaries.get(callee) or Effects()
            if isinstance(node, ir.Call):  # a phrase declares its own
                if callee.is_built_in and called.has("draws"):  # not a place in the prelude
                    places.setdefault("draws", span)
                places |= called.places | places
            found.used |= called.used | found.used
            found.assigned |= called.assigned | found.assigned


def runs_a_formula(node: ir.Node) -> bool:
    """Whether it calls a formula that is written elsewhere, or hands one on to a function."""
    if isinstance(node, ir.Call):
        return any(isinstance(a, ir.Read) and a.type.name == "formula" for a in node.arguments)
    return ir.is_prim(node, "formula.call")


def may_reshape(node: ir.Node) -> bool:
    if isinstance(node, ir.Prim):
        return "reshape" in PRIMITIVES[node.name].does
    return isinstance(node, ir.Apply) and not node.phrase.effects.isdisjoint(SHAPE)


def callee_of(node: ir.Node) -> ir.Function | None:
    return node.function if isinstance(node, ir.Call | ir.Apply) else None


def writes_one_cell(node: ir.Node) -> bool:
    return isinstance(node, ir.Prim) and node.name.endswith("=")


def own_effects(node: ir.Node) -> set[str]:
    """The effects of a node apart from its children and the function that it calls."""
    match node:
        case ir.Prim():
            name, arguments = node.name, node.arguments
            effects = set(PRIMITIVES[name].effects)
            if name in ("int.//", "int.%", "int.>>", "sealed") and is_positive(arguments[-1]):
                effects.discard("fails")
            elif name == "naturals":
                effects.add("fails")  # a loop over them may never end
            return effects | looks_at(arguments) - ({"reads"} if "measures" in effects else set())
        case ir.Apply(phrase=phrase):
            effects = {"measures", *phrase.effects} | looks_at(node.children()) - {"reads"}
            return effects if phrase.is_total and has_plain_cells(node) else {"fails", *effects}
        case ir.Read(doubtful=True):
            return {"fails"}
        case ir.Assign(target=target, value=value) if can_misfit(target, (value.type,)):
            return {"fails", "inspects"}
        case ir.Go():
            return {"go", "fails"}
        case ir.UntilStable() | ir.SkipCycles():
            return {"converges", "reads", "inspects"}
        case ir.Trial():
            return {"writes", "inspects"}
        case ir.For(target=target, source=source) if can_misfit(target, source.type.parts[:1]):
            return {"fails", "inspects"} | looks_at([source])
        case ir.Call() | ir.While() | ir.Search():
            return {"fails"} | looks_at(node.children())
        case ir.Compare() | ir.Logic() | ir.Choice() | ir.Branch() | ir.For() | ir.Yield():
            return looks_at(node.children())
    return set()


def can_misfit(target: ir.Pattern, types: tuple[Type, ...]) -> bool:
    """Whether a value of this type, if it is known, might have too few or too many items."""
    if not isinstance(target, tuple):
        return False
    if not types or types[0].name not in ("tuple", "record"):
        return True
    return any(can_misfit(part, types[0].parts[n:]) for n, part in enumerate(target))


def has_plain_cells(node: ir.Apply) -> bool:
    grids = [operand.type for operand in node.given if operand.type.name == "grid"]
    return all(grid.parts[0].name in ("int", "bool", "text") for grid in grids)


def is_positive(value: ir.Expression) -> bool:
    return isinstance(value, ir.Const) and value.value > 0


def looks_at(operands: list[ir.Node] | list[ir.Expression]) -> set[str]:
    found: set[str] = set()
    for operand in operands:
        if isinstance(operand, ir.Expression) and operand.type is not INT:
            found |= looks_into(names_in(operand.type))
    return found


@cache
def looks_into(names: frozenset[str]) -> frozenset[str]:
    holders = {"inspects": CONTAINERS, "reads": ("grid", "region")}
    return frozenset(effect for effect, kinds in holders.items() if not names.isdisjoint(kinds))


def names_in(type: Type) -> frozenset[str]:
    """Those of the type and of all inside it. The checker may yet fill a hole."""
    names = names_as_first_seen(type)
    return names_as_first_seen.__wrapped__(type) if "?" in names else names


@lru_cache(TYPES_REMEMBERED)
def names_as_first_seen(type: Type) -> frozenset[str]:
    return frozenset(part.name for part in type.within())


def reach(*roots: ir.Node) -> Iterator[ir.Node]:
    """Every node that running the roots may run."""
    waiting, seen = [roots], set()
    while waiting:
        for node in ir.walk(*waiting.pop()):
            yield node
            if (callee := callee_of(node)) and callee not in seen:
                seen.add(callee)
                waiting.append(tuple(callee.body))


def recursive_functions(program: ir.Program) -> set[ir.Function]:
    callees = {
        function: set(filter(None, map(callee_of, ir.walk(*function.body))))
        for function in program.functions
    }

    def reaches_itself(function: ir.Function) -> bool:
        seen: set[ir.Function] = set()
        fresh = callees[function]
        while fresh and function not in fresh:
            seen |= fresh
            fresh = {callee for caller in fresh for callee in callees[caller]} - seen
        return bool(fresh)

    return set(filter(reaches_itself, program.functions))
