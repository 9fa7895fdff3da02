"""The value that is given to every cell of an endless grid, and to its background.

That can be worked out only if it looks at a cell's surroundings and not at where the cell is. So
`here` may be used in just a few ways, and each becomes a step in a list of the cells::

    stored = stored_for_fill(grid, k); counts = counts_near(stored, steps, "#")
    [... counts[i] ... stored[i + step] ... for i in places_for_fill(grid, k)]

ops/spaces.grid has those definitions. `here` is bound to a variable that never gets a value. So an
inner phrase hides it as usual, and a read of it that is left in the result is a use to refuse.
"""

from __future__ import annotations

from copy import copy
from functools import partial

from gridlang.check.coercion import as_bool, as_item, exactly, within
from gridlang.check.context import Context
from gridlang.check.definitions import meaning_of
from gridlang.check.expressions import condition
from gridlang.check.scopes import Definition
from gridlang.ir import nodes as ir
from gridlang.ir.phrases import STENCILS
from gridlang.ir.types import INT, Type, position_type
from gridlang.syntax import nodes

# The functions that only look at what a region's cells hold; the first three do it for all at once.
TABLES = {("count", 2): "counts_near", ("sum", 1): "sums_near", ("bits", 2): "bits_near"}
READERS = ("count", "sum", "bits", "len", "min", "max", "any", "all", "values", "text")
HINT = (
    "the background has no one position, so use `here` only as `grid[here + d]`, or as in\n"
    '`count(around here, "#")`, `sum(neighbors here)` and `values(window here)`'
)


def everywhere(
    cx: Context, node: nodes.Expression, grid: ir.Expression, k: ir.Expression
) -> ir.Expression:
    """The list of the new cells, with the new background last."""
    if "endless" not in grid.type.traits:
        raise cx.refuse(
            "only an endless grid has an everywhere", grid.span, "write `fill cells with ...`"
        )
    return Surroundings(cx, node, grid, k).values()


class Surroundings:
    def __init__(
        self, cx: Context, node: nodes.Expression, grid: ir.Expression, k: ir.Expression
    ) -> None:
        self.cx, self.node, self.span, self.cell = cx, node, node.span, grid.type.parts[0]
        self.before: ir.Body = []
        self.grid, self.k = ir.bind_temporary(grid, self.before), ir.bind_temporary(k, self.before)
        self.stored = self.prepared("stored_for_fill", self.grid, self.k)
        self.axes = self.prepared("axes_of", self.grid)
        self.index = ir.temporary("i", INT)
        self.own = {"it", "that", "here", *(n.name for n in bound_in(node))}
        self.here = ir.temporary("here", position_type(grid.type.rank))
        self.cells: dict[ir.Variable, ir.Variable] = {}  # each `here` of ours, with its `it`

    def prepared(self, name: str, *values: ir.Expression) -> ir.Expression:
        return ir.bind_temporary(self.cx.built_in(self.span, name, *map(copy, values)), self.before)

    def values(self) -> ir.Expression:
        cx, span, it = self.cx, self.span, ir.temporary("it", self.cell)
        self.cells[self.here] = it
        for node in nodes.walk(self.node):
            if isinstance(node, nodes.Index):
                cx.round.ready[node] = partial(self.indexing, node)
            elif isinstance(node, nodes.Call):
                cx.round.ready[node] = partial(self.reading, node)
        with cx.binding({"it": it, "here": self.here}):
            value = within(cx, cx.value(self.node), self.cell, self.grid)
        for part in ir.walk(value):
            if isinstance(part, ir.Read) and part.variable in self.cells:
                raise cx.refuse("this asks where the cell is", part.span, HINT)
        cx.round.everywhere.append(value)
        body = [ir.Assign(span, it, self.at(self.stored)), ir.Yield(span, value)]
        places = cx.built_in(span, "places_for_fill", copy(self.grid), copy(self.k))
        loop = ir.For(span, self.index, places, body)
        made = ir.bind_temporary(
            ir.Fold(span, Type("list", self.cell), "list", [loop]), self.before
        )
        restore = cx.built_in(span, "store_as", copy(self.grid), self.axes)  # looking may grow it
        return ir.after([*self.before, ir.Do(span, restore)], made)

    def at(self, items: ir.Expression, step: ir.Expression | None = None) -> ir.Expression:
        index: ir.Expression = ir.read(self.span, self.index)
        index = ir.Prim(self.span, INT, "int.+", [index, step]) if step else index
        return ir.Prim(self.span, items.type.parts[0], "item", [copy(items), index])

    def variable(self, node: nodes.Node | None) -> ir.Variable | None:
        """The variable that a name stands for at this point of the checking."""
        meaning = self.cx.lookup(node.name) if isinstance(node, nodes.Name) else None
        return meaning if isinstance(meaning, ir.Variable) else None

    def indexing(self, node: nodes.Index) -> ir.Expression:
        """`grid[here]` and `grid[here + d]`. Any other index is checked as usual."""
        if isinstance(node.subject, nodes.Name) and node.subject.name == "grid":
            match node.index:
                case nodes.Name() if (here := self.variable(node.index)) in self.cells and here:
                    return ir.read(node.span, self.cells[here])
                case nodes.Binary(operator="+" | "-" as sign, left=left, right=d) if (
                    self.variable(left) is self.here
                ):
                    sizes = self.prepared("sizes_for_fill", self.grid)
                    return self.at(self.stored, self.step(sizes, sign, d))
        return self.cx.action(node)

    def reading(self, call: nodes.Call) -> ir.Expression:
        """A library function that is given a neighbourhood. Any other call is checked as usual."""
        cx, name = self.cx, call.callee.name if isinstance(call.callee, nodes.Name) else ""
        is_reader = name in READERS and not isinstance(cx.lookup(name), Definition | Type)
        if not is_reader or call.keywords or not call.arguments:
            return cx.action(call)
        first, *others = call.arguments
        test = first.condition if isinstance(first, nodes.Where) else None
        steps = self.stencil(first.subject if isinstance(first, nodes.Where) else first)
        if steps is None:
            return cx.action(call)
        if name in ("any", "all") and self.cell.name == "text":
            hint = 'compare them, as in `count(around here, "#") > 0`'
            raise cx.refuse(f"`{name}` would find every cell of text true", call.span, hint)
        if test is None and (totals := self.table(name, steps, others)):
            return self.at(totals)
        listed = self.listed(steps, test)
        if name == "values" and not others:
            return listed
        if name == "count" and not others:
            return ir.Prim(call.span, INT, "len", [listed])
        cx.round.ready[first] = lambda: listed
        return cx.action(call)

    def stencil(self, node: nodes.Expression) -> ir.Expression | None:
        """The steps to the cells of `neighbors here`, `around here` or `window here`."""
        match node:
            case nodes.Phrase(operands=[p]) if self.variable(p) is self.here:
                promises = meaning_of(self.cx, node)[0].promises
                if "window" in promises and "hexagonal" in self.grid.type.traits:
                    return None
                for stencil in promises & STENCILS.keys():
                    size = ir.const(self.span, len(STENCILS[stencil]))
                    return self.prepared("stencil_steps", self.grid, size)
        return None

    def table(
        self, name: str, steps: ir.Expression, others: list[nodes.Expression]
    ) -> ir.Expression | None:
        """The function's results for all the cells, if they can be worked out together."""
        cx, table = self.cx, TABLES.get((name, 1 + len(others)))
        names = (n.name for n in nodes.walk(*others) if isinstance(n, nodes.Name))
        if not (table and self.own.isdisjoint(names) and (others or self.cell.is_number)):
            return None
        wanted = [as_item(cx, cx.value(other), self.cell, self.grid) for other in others]
        cx.round.everywhere += wanted
        return self.prepared(table, self.stored, steps, *wanted)

    def listed(self, steps: ir.Expression, test: nodes.Expression | None) -> ir.Expression:
        """What the cells at these steps hold, of those that pass the test."""
        span, step, it = self.span, ir.temporary("step", INT), ir.temporary("it", self.cell)
        keep: ir.Statement = ir.Yield(span, ir.read(span, it))
        if test:
            here = ir.temporary("here", self.here.type)
            self.cells[here] = it
            with self.cx.binding({"it": it, "here": here}):
                keep = ir.when(as_bool(condition(self.cx, test)), [keep])
        body = [ir.Assign(span, it, self.at(self.stored, ir.read(span, step))), keep]
        return ir.Fold(
            span, Type("list", self.cell), "list", [ir.For(span, step, copy(steps), body)]
        )

    def step(self, sizes: ir.Expression, sign: str, node: nodes.Expression) -> ir.Expression:
        d = exactly(self.cx, self.cx.value(node), position_type(self.grid.type.rank))
        step = self.cx.built_in(node.span, "step_within", copy(sizes), copy(self.k), d)
        return step if sign == "+" else ir.Prim(node.span, INT, "int.negate", [step])


def bound_in(node: nodes.Node) -> list[nodes.Name]:
    targets = [each.target for each in nodes.walk(node) if isinstance(each, nodes.Each)]
    return [name for name in nodes.walk(*targets) if isinstance(name, nodes.Name)]
