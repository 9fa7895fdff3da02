"""Lowers a `search` to a plain loop over a queue, with each `go` inlined.

::

    waiting = queue of the starts, each marked
    while waiting:
        STATE, distance = waiting.popleft()
        BODY, in which `go s` is:  if s is not marked: mark s; waiting.append((s, distance + 1))

With costs, a state's mark is its best distance so far, and there is a list of states for each
distance. A state travels as its numbers, with no tuples inside it. How it is marked is in `marks`.
"""

from __future__ import annotations

from itertools import count
from typing import Any

from gridlang.backends.python.idioms.visited_sets import Marks, marks_for, offered_origins
from gridlang.ir import nodes as ir
from gridlang.ir.effects import Analysis, callee_of
from gridlang.ir.types import INT, Type
from gridlang.optimize.pass_manager import Unit, run_passes
from gridlang.optimize.passes import indices, propagation, split_variables
from gridlang.optimize.rewriting import (
    bottom_up,
    cloned,
    compare,
    do,
    everything,
    named,
    negation,
    prim,
    rewrite,
)

# Less than any distance. One number for all visited states keeps a large search in the cache.
VISITED = -1


def run(unit: Unit) -> None:
    if not any(isinstance(node, ir.Search) for node in everything(unit.program)):
        return
    analysis, origins, sites = unit.analysis, offered_origins(unit), count()

    def change(search: Any) -> Any:
        if not isinstance(search, ir.Search) or not has_its_offers_in_sight(search, analysis):
            return search
        before: ir.Body = []
        search.starts = ir.read(search.span, named(search.starts, before, "starts"))
        marks = marks_for(search, origins, analysis.of(search), next(sites))
        lowered = Lowered(cloned(search), marks).statements()
        if (applies := marks.applies(search.starts)) is not None:
            lowered = [ir.If(search.span, [ir.Branch(search.span, applies, lowered)], [search])]
        return ir.Group(search.span, before + lowered)

    rewrite(unit.program, change)
    run_passes(unit, [split_variables.run, propagation.run, indices.run, propagation.run])


def has_its_offers_in_sight(search: ir.Search, analysis: Analysis) -> bool:
    nodes = list(ir.walk(*search.body))
    if any(isinstance(node, ir.Search) for node in nodes):
        return False
    if search.counts_in_floats:
        return False
    if any(isinstance(node, ir.Go) and node.has_total for node in nodes):
        return False
    return not any(analysis.own(node).has("go") for node in nodes if callee_of(node))


class Lowered:
    def __init__(self, search: ir.Search, marks: Marks) -> None:
        self.search, self.span, self.marks = search, search.span, marks
        self.distance = ir.temporary("distance", INT)
        self.parts = marks.travelling()
        self.mark = [ir.temporary("marks", marks.table), ir.temporary("key", marks.table.parts[0])]
        self.pattern = (*self.parts, self.distance, *self.mark * marks.has_costs)
        self.entry = Type("tuple", *(variable.type for variable in self.pattern))
        bucket = Type("list", self.entry)
        waiting = Type("map", INT, bucket) if marks.has_costs else Type("queue", self.entry)
        self.waiting = ir.temporary("waiting", waiting)

    def statements(self) -> ir.Body:
        search, span, waiting = self.search, self.span, self.waiting
        start = ir.temporary("start", search.starts.type.parts[0])
        starting = ir.For(span, start, search.starts, self.offer(ir.read(span, start), None))
        body: ir.Body = [ir.Assign(span, search.target, self.marks.state_of(self.parts))]
        if search.counter is not None:
            body.append(ir.Assign(span, search.counter, ir.read(span, self.distance)))
        body += [bottom_up(statement, self.change) for statement in search.body]
        loop: ir.Statement
        if self.marks.has_costs:
            empty = prim(span, waiting.type, "frontier.new")
            best = prim(span, INT, "table.[]", *self.mark)
            skip = ir.when(compare(span, "!=", best, self.distance), [ir.Jump(span, "continue")])
            done = do(span, "table.[]=", VISITED, *self.mark)
            visits = prim(span, waiting.type.parts[1], "frontier.visits", waiting)
            loop = ir.For(span, self.pattern, visits, [skip, done, *body])
        else:
            empty = prim(
                span, waiting.type, "as.queue", prim(span, Type("list", self.entry), "list")
            )
            take = ir.Assign(span, self.pattern, prim(span, self.entry, "queue.popleft", waiting))
            loop = ir.While(span, ir.read(span, waiting), [take, *body])
        return [*self.marks.before, ir.Assign(span, waiting, empty), starting, loop]

    def change(self, node: Any) -> Any:
        if not isinstance(node, ir.Go):
            return node
        cost = node.cost or ir.const(node.span, 1)
        if not (isinstance(cost, ir.Const) and cost.value >= 0):
            cost = prim(node.span, INT, "frontier.cost", cost)
        return ir.Group(node.span, self.offer(node.state, cost))

    def offer(self, state: ir.Expression, cost: ir.Expression | None) -> ir.Body:
        span, body = state.span, ir.Body()
        parts = self.marks.parts_of(state, body)
        distance: ir.Expression = ir.const(span, 0)
        if cost:
            distance = prim(span, INT, "int.+", self.distance, cost)
        if self.marks.has_costs:
            distance = ir.bind_temporary(distance, body, "total")
        table, key = self.marks.place_of(parts, body)
        mark = prim(span, INT, "table.[]", table, key)
        if not self.marks.has_costs:
            entry = prim(span, self.entry, "tuple", *parts, distance)
            new = [
                do(span, "table.[]=", 1, table, key),
                do(span, "queue.append", self.waiting, entry),
            ]
            return [*body, ir.when(negation(mark), [*new])]
        entry = prim(span, self.entry, "tuple", *parts, distance, table, key)
        bucket = prim(span, self.waiting.type.parts[1], "table.[]", self.waiting, distance)
        new = [do(span, "table.[]=", distance, table, key), do(span, "list.append", bucket, entry)]
        return [*body, ir.when(compare(span, "<", distance, mark), [*new])]
