"""The rules about what a block may contain. They need effects, so they run on the finished IR."""

from __future__ import annotations

import re
from collections.abc import Iterator

from gridlang.check.changes import Changes
from gridlang.check.context import Round
from gridlang.check.hints import inside
from gridlang.check.stability import watched_by
from gridlang.diagnostics import Diagnostic
from gridlang.ir import nodes as ir
from gridlang.ir.effects import Analysis, Effects, reach
from gridlang.ir.types import Type, outline, unify
from gridlang.lower.cycles import rule_skip_cycles, scale_totals
from gridlang.lower.frozen import is_frozen_grid

REMOVAL = re.compile(r"(set|map)\.(remove|discard|pop.*|clear)|refill")


def apply_block_rules(program: ir.Program, found: Round) -> Iterator[Diagnostic]:
    """Refuse what the blocks forbid, and note on each block which variables it must look after."""
    analysis, totals = Analysis(program), dict[ir.SkipCycles, list[ir.Variable]]()
    changes = Changes(program)
    if stray := analysis.of(*program.body).places.get("go"):
        hint = "it belongs in `search from STATE as s:`"
        yield Diagnostic("`go` is outside any search", stray, hint)
    for value in found.everywhere:
        yield from rule_everywhere(value, analysis.of(value), changes)
    for node in ir.walk(*(statement for body in program.bodies() for statement in body)):
        match node:
            case ir.AtOnce(body=body):
                yield from rule_at_once(node, analysis.of(*body), program.grid)
            case ir.Trial(body=body) if program.grid in analysis.of(*body).assigned:
                node.restoring = tuple(dict.fromkeys([*node.restoring, program.grid]))
            case ir.UntilStable(body=body):
                refusals = list(rule_until_stable(node, analysis.of(*body), changes))
                yield from () if node in found.watched_tables else refusals
            case ir.SkipCycles(body=body):
                effects, added = analysis.of(*body), totals.setdefault(node, [])
                yield from rule_skip_cycles(node, effects, changes, added)
            case ir.For():
                node.source = guarded(node.source, node.body)
            case ir.Formula(target=[_, ir.Variable(name="that"), *_]):
                if place := analysis.of(node).places.get("draws"):
                    hint = "draw them into a grid first, and look at that"
                    yield Diagnostic("`joined if` cannot draw random numbers", place, hint)
            case ir.Search():
                yield from rule_search(node, dict(found.recording).get(node))
            case ir.Do(value=ir.Prim(name="grid.[]+=") as addition):
                if analysis.of(addition.arguments[2]).has("writes"):
                    yield from rule_addition(node, addition)
    for loop, variables in totals.items():
        if variables:
            scale_totals(loop, variables)


def rule_at_once(block: ir.AtOnce, effects: Effects, grid: ir.Variable) -> Iterator[Diagnostic]:
    hint = "do this before or after the block"
    if place := effects.places.get("reshapes"):
        yield inside(block, "a grid cannot change shape inside `at once`", place, hint)
    if place := effects.assigned.get(grid):
        yield inside(block, "the current grid cannot be replaced inside `at once`", place, hint)
    if place := effects.places.get("converges"):
        message = "inside `at once` no write is seen, so this loop could not tell when to end"
        yield inside(block, message, place, "put the `at once` inside the loop")


def rule_everywhere(
    value: ir.Expression, effects: Effects, changes: Changes
) -> Iterator[Diagnostic]:
    if (
        effects.has("writes", "input", "output", "go", "draws")
        or not all(variable.temporary for variable in effects.assigned)
        or any(changes.containers(variable, [value]) for variable in effects.used)
    ):
        hint = "it stands for endlessly many cells, so it can only give a value"
        yield Diagnostic("the value for everywhere cannot have effects", value.span, hint)


def rule_until_stable(
    loop: ir.UntilStable, effects: Effects, changes: Changes
) -> Iterator[Diagnostic]:
    loop.watched = watched_by(loop, effects, changes)
    assigns_a_grid = any(v.type.name == "grid" and not v.temporary for v in effects.assigned)
    if not (effects.has("writes") or loop.watched or assigns_a_grid):
        hint = (
            "`stable` is about grids and pieces; for anything else write `repeat until CONDITION:`"
        )
        yield Diagnostic("nothing in this loop changes a grid", loop.span, hint)


def rule_search(search: ir.Search, recorded: list[ir.Go] | None) -> Iterator[Diagnostic]:
    state = search.starts.type.parts[0]
    waiting: list[ir.Node] = list(search.body)
    seen = set()
    while waiting:
        node = waiting.pop()
        if isinstance(node, ir.Go) and search.counts_in_floats and not node.has_total:
            message = "a search whose costs are floats needs each `go` in its own block"
            yield inside(search, message, node.span, "let the function return the next states")
        if isinstance(node, ir.Go) and not unify(node.state.type, state):
            message = f"the states of this search are each {state}, but this is {node.state.type}"
            note = (("the first state is here", search.starts.span),)
            is_board = state.is_pair and is_frozen_grid(node.state.type)
            hint = "to search over whole boards, start `from [grid]`" if is_board else ""
            yield Diagnostic(message, node.state.span, hint, note)
        if isinstance(node, ir.Go) and recorded is not None and node not in recorded:
            message = "a search that keeps its routes needs each `go` in its own block"
            yield inside(search, message, node.span, "let the function return the next states")
        if isinstance(node, ir.Call) and node.function not in seen:
            seen.add(node.function)
            waiting += node.function.body
        waiting += [node.starts] if isinstance(node, ir.Search) else node.children()


def rule_addition(statement: ir.Do, addition: ir.Prim) -> Iterator[Diagnostic]:
    """In `grid[p] += f()` the cell is read before `f` can write it, as a list's item is."""
    # old = grid[p]; grid[p] += f() + (old - grid[p]), which still accumulates under `at once`
    span, (grid, position, amount) = addition.span, addition.arguments
    cell = grid.type.parts[0]
    if cell.name == "text":
        hint = "give the value a name on a line of its own, then add that"
        yield Diagnostic("this may write the cell to which it is added", amount.span, hint)
        return
    body: ir.Body = []
    place = [ir.bind_temporary(grid, body), ir.bind_temporary(position, body)]
    family = "pair" if cell.is_pair else cell.name
    old = ir.bind_temporary(ir.Prim(span, cell, "grid.[]", [*place]), body, "old")
    undoing = ir.Prim(span, cell, f"{family}.-", [old, ir.Prim(span, cell, "grid.[]", [*place])])
    total = ir.bind_temporary(ir.Prim(span, cell, f"{family}.+", [amount, undoing]), body, "amount")
    addition.arguments = [*place, total]
    statement.value = ir.after(body, addition)


def guarded(source: ir.Expression, body: ir.Body, backward: bool = False) -> ir.Expression:
    """A loop's source, made to check its set or map if the body may take keys out of that.

    If it only adds keys, the change of size gives that away at no cost.
    """
    part, keyed = "keys", source
    match source:
        case ir.Prim(name="call.reversed", arguments=[inner]) if inner.type.name in ("set", "map"):
            found = guarded(inner, body, backward=True)
            return source if found is inner else found
        case ir.Prim(name="call.enumerate/1" | "call.enumerate/2", arguments=[inner, *_]):
            source.arguments[0] = guarded(inner, body)
        case ir.Prim(name="zip", arguments=arguments):
            source.arguments = [
                guarded(a, body) if a.type.name in ("set", "map") else a for a in arguments
            ]
        case ir.Prim(name="map.keys" | "map.values" | "map.items", arguments=[keyed]):
            part = source.name.removeprefix("map.")
    if keyed.type.name not in ("set", "map") or not any(
        may_lose_keys(node, keyed.type) for node in reach(*body)
    ):
        return source
    arguments = [keyed, ir.const(source.span, part), ir.const(source.span, backward)]
    return ir.Prim(source.span, Type("list", source.type.parts[0]), "walk.checked", arguments)


def may_lose_keys(node: ir.Node, type: Type) -> bool:
    if isinstance(node, ir.Trial):
        return any(variable.type.contains(type.name) for variable in node.restoring)
    return (
        isinstance(node, ir.Prim)
        and REMOVAL.fullmatch(node.name) is not None
        and outline(node.arguments[0].type) == outline(type)
    )
