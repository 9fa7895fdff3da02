"""Cellular automata: a step in which each cell's new value follows from a few values around it.

The body of such a `for p in cells at once`, or the formula of such a `fill`, is a *rule*: a
function of the cell and a tally, or of the cells in a *window* of fixed offsets. It is handed to
the runtime as that, which need only work it out once for each different input::

    the grid takes step(grid, counts, lambda it, count: "#" if count == 3 or ... else ".")
"""

from __future__ import annotations

from typing import Any

from gridlang.ir import nodes as ir
from gridlang.ir.signatures import same
from gridlang.ir.types import BOOL, INT, PAIR, Type
from gridlang.optimize.pass_manager import Unit
from gridlang.optimize.passes.batches import most_writes, whole_grid
from gridlang.optimize.rewriting import (
    bottom_up,
    cell_type,
    cloned,
    do,
    everything,
    is_cell,
    prim,
    reads_of,
    rename,
    rewrite,
    statements_in,
    substituted,
    under,
    ungrouped,
    variable_of,
)
from gridlang.optimize.usage import Usage

OWN_CELL = (0, 0)


def run(unit: Unit) -> None:
    if any(map(whole_grid, everything(unit.program))):
        rewrite(unit.program, Steps(unit).change)
        unit.forget_effects()


class Steps:
    def __init__(self, unit: Unit) -> None:
        self.analysis, self.usage = unit.analysis, Usage(unit)
        self.nested = under(unit.program, ir.AtOnce)

    def change(self, node: Any) -> Any:
        is_block = isinstance(node, ir.AtOnce) and node not in self.nested
        if not is_block and not (isinstance(node, ir.Fold) and node.kind == "list"):
            return node
        match ungrouped(node.body):
            case [ir.Assign(value=ir.Prim(name="grid.tally")) as counts, ir.For() as loop]:
                if rule := self.rule_of(loop, counts.binds()[0], is_block):
                    return self.by_tally(node, counts, rule)
            case [ir.For() as loop]:
                if rule := self.rule_of(loop, None, is_block):
                    return self.by_window(node, rule)
        return node

    def rule_of(self, loop: ir.For, counts: ir.Variable | None, writes: bool) -> Rule | None:
        grid, inside = whole_grid(loop), list(statements_in(loop.body))
        if grid is None or not inside or most_writes(loop.body) > 1:
            return None
        if any(isinstance(node, ir.Jump | ir.Return | ir.Loop) for node in inside):
            return None
        if [node for node in inside if isinstance(node, ir.Yield)] != loop.body[-1:] * (not writes):
            return None
        if (own := self.usage.own_variables(loop)) is None:
            return None
        rule = Rule(loop, grid, counts, writes, own)
        is_pure = self.analysis.of(rule.result).changes_nothing
        is_local = not reads_of(rule.index, rule.result)
        return rule if is_pure and is_local and same(rule.result.type, cell_type(grid)) else None

    def by_tally(self, node: Any, counts: ir.Assign, rule: Rule) -> Any:
        """The runtime tries pairs that are not in the grid, so this rule must not fail."""
        if len(rule.window) > 1 or not self.analysis.of(rule.result).is_harmless:
            return node
        formula = rule.formula(rule.window[OWN_CELL], rule.count)
        step = prim(node.span, rule.values, "grid.step", rule.grid, *counts.binds(), formula)
        if isinstance(node, ir.Fold):
            return ir.after([counts], step)
        return ir.Group(node.span, [counts, do(node.span, "grid.land", rule.grid, step)])

    def by_window(self, node: Any, rule: Rule) -> Any:
        span, grid, size = node.span, rule.grid, len(rule.window)
        if size == 1:
            return node
        offsets = ir.Const(span, Type("seq", PAIR), tuple(rule.window))
        formula = rule.formula(*rule.window.values())
        step = prim(span, rule.values, "grid.window_step", grid, offsets, formula)
        pays = prim(span, BOOL, "grid.has_few_windows", grid, size)
        if isinstance(node, ir.Fold):
            return ir.Choice(span, node.type, pays, step, node)
        return ir.If(span, [ir.Branch(span, pays, [do(span, "grid.land", grid, step)])], [node])


class Rule:
    """A loop's body as an expression in the cells of a `window`, and a `count`."""

    def __init__(
        self,
        loop: ir.For,
        grid: ir.Variable,
        counts: ir.Variable | None,
        writes: bool,
        own: set[ir.Variable],
    ) -> None:
        self.grid, [self.index], self.counts, self.writes = grid, loop.binds(), counts, writes
        self.values = Type("list", cell_type(grid))
        self.window = {OWN_CELL: ir.temporary("it", cell_type(grid))}
        self.count, self.new = ir.temporary("count", INT), ir.temporary("new", cell_type(grid))
        body = [bottom_up(node, self.change) for node in self.without_names_for_here(loop.body)]
        renamed = {v: ir.temporary(v.name, v.type) for v in own if v is not self.index}
        for node in ir.walk(*body):
            rename(node, renamed)
        span, last = loop.span, body[-1:]
        if writes:
            start = ir.Assign(span, self.new, ir.read(span, self.window[OWN_CELL]))
            self.result = ir.after([start, *body], ir.read(span, self.new))
        else:
            [given] = [node.value for node in last if isinstance(node, ir.Yield)]
            self.result = ir.after(body[:-1], given)

    def formula(self, *inputs: ir.Variable) -> ir.Formula:
        return ir.Formula(self.result.span, self.result.type, inputs, self.result)

    def without_names_for_here(self, body: ir.Body) -> ir.Body:
        body = [cloned(statement) for statement in body]
        match body:
            case [ir.Assign(target=ir.Variable() as name, value=value), *rest] if self.is_here(
                value
            ):
                if not any(name in node.binds() for node in ir.walk(*rest)):
                    return [substituted(statement, {name: value}) for statement in rest]
        return body

    def is_here(self, node: ir.Node) -> bool:
        return is_cell(node, "grid.position", self.grid, self.index)

    def offset_of(self, node: ir.Node) -> tuple[int, int] | None:
        """Where the cell that the node reads lies, if that is at a fixed offset."""
        match node:
            case ir.Prim(
                name="grid.[]",
                arguments=[
                    grid,
                    ir.Prim(name="pair.+" | "pair.-" as name, arguments=[start, step]),
                ],
            ) if variable_of(grid) is self.grid and self.is_here(start):
                if isinstance(step, ir.Const):
                    sign = 1 if name == "pair.+" else -1
                    return sign * step.value[0], sign * step.value[1]
        return OWN_CELL if is_cell(node, "grid.slot", self.grid, self.index) else None

    def change(self, node: Any) -> Any:
        span, cell = node.span, (self.grid, self.index)
        if offset := self.offset_of(node):
            return ir.read(span, self.window.setdefault(offset, ir.temporary("cell", node.type)))
        if self.counts and ir.is_prim(node, "table.[]"):
            return (
                ir.read(span, self.count) if variable_of(node.arguments[0]) is self.counts else node
            )
        if isinstance(node, ir.Do) and self.writes:
            write: Any = node.value
            if is_cell(write, "grid.slot=", *cell):
                return ir.Assign(span, self.new, write.arguments[0])
            if is_cell(write, "grid.slot+=", *cell) and self.new.type.name == "int":
                total = prim(span, INT, "int.+", self.window[OWN_CELL], write.arguments[2])
                return ir.Assign(span, self.new, total)
        return node
