"""Keys over positions, where a reader may take `it` for what the cell holds.

In `min`, `max` and `sort` on a region, `it` is a cell's value. `sorted` and `group` see positions,
and so does any key on a list of positions. There a key must show that it takes `it` as a position,
as `grid[it]` and `it.row` do. One that would work on the value as well, such as `-it`, is refused.
"""

from __future__ import annotations

from gridlang.check.coercion import is_position
from gridlang.check.context import Context, brief
from gridlang.check.regions import formula
from gridlang.ir import nodes as ir
from gridlang.ir.signatures import same
from gridlang.ir.types import Type
from gridlang.lower.spaces import is_place
from gridlang.syntax import nodes

# Primitives that take a position as they would any value, and hand it on in their result.
CARRIERS = ("tuple", "list", "pair.negate", "pair.*", "copy")
# Those that take it as they would a text or any other value, and give something else.
BLIND = ("render", "interpolate", "len")
# Those that take it as they would any tuple.
ON_ITEMS = ("item", "slice", "least", "greatest", "sum")


def key_over_items(
    cx: Context, node: nodes.Expression, role: str, holder: ir.Expression, source: ir.Expression
) -> ir.Formula:
    """A formula over the list `holder`. If that was made from a region, it has `here` too."""
    item = holder.type.parts[0]
    if not is_place(source.type) or cx.uses_core:
        key = formula(cx, node, role, item, holder)
        if role == "Key" and cx.grid.type.name == "grid" and is_position(item, cx.grid.type.rank):
            refuse_if_unclear(cx, key, None, "`grid[it]`", "`(it.row, it.col)`")
        return key
    here, outer = ir.temporary("here", item), cx.lookup("here")
    with cx.binding({"here": here}):
        key = formula(cx, node, role, item, holder)
    home = ir.home_of(source)
    value = f"`{home.name if home and not home.temporary else 'grid'}[it]`"
    refuse_if_unclear(cx, key, source.type.parts[0], value, "`here`")
    if outer and reads_of(here, key) and reads_of(key.target[0], key):
        message = "`here` and `it` are the same position in this key"
        hint = "write `here` for both; to use the outer phrase's `here`, pass it to a function"
        cx.refuse(message, node.span, hint)
    for read in reads_of(here, key):
        read.variable = key.target[0]
    return key


def reads_of(variable: ir.Variable, key: ir.Formula) -> list[ir.Read]:
    return [n for n in ir.walk(key) if isinstance(n, ir.Read) and n.variable is variable]


def refuse_if_unclear(
    cx: Context, key: ir.Formula, cell: Type | None, value: str, position: str
) -> None:
    if cx.uses_core or not reads_of(key.target[0], key):
        return
    if not Uses(key.target[0], cell).show_a_position(key.result):
        message = f"in the key `{brief(key.span)}`, `it` could be a position or what its cell holds"
        hint = f"write {value} for what the cell holds, or {position} for the position"
        cx.refuse(message, key.span, hint)


class Uses:
    """Follows `it` through a key and the program's functions. `cell` is a region's cell type."""

    def __init__(self, it: ir.Variable, cell: Type | None) -> None:
        self.it, self.cell = it, cell
        self.holders = {it}
        self.functions: set[ir.Function] = set()

    def show_a_position(self, *roots: ir.Node) -> bool:
        return any(self.needs_a_position(node) for node in ir.walk(*roots))

    def carries(self, node: ir.Node) -> bool:
        match node:
            case ir.Read(variable=variable):
                return variable in self.holders
            case ir.Choice(then=then, otherwise=otherwise):
                return self.carries(then) or self.carries(otherwise)
            case ir.Let(result=result):
                return self.carries(result)
        return ir.is_prim(node, *CARRIERS) and any(map(self.carries, node.children()))

    def needs_a_position(self, node: ir.Node) -> bool:
        if not any(map(self.carries, node.children())):
            return False
        match node:
            case ir.Assign(target=ir.Variable() as variable):
                self.holders.add(variable)
                return False
            case ir.Call(function=function) if not function.is_built_in:
                given = zip(function.parameters, node.arguments, strict=True)
                self.holders.update(name for name, value in given if self.carries(value))
                is_new = function not in self.functions
                self.functions.add(function)
                return is_new and self.show_a_position(*function.body)
            case ir.Return() | ir.Choice() | ir.Let():
                return False
        return not (ir.is_prim(node, *CARRIERS, *BLIND) or self.suits_a_cell(node))

    def suits_a_cell(self, node: ir.Node) -> bool:
        """Whether the cells are enough like positions for this to work on them too."""
        cell = self.cell
        if cell is None or not (cell.parts or cell.name == "text"):
            return False
        if same(cell, self.it.type):
            is_lookup = isinstance(node, ir.Call) and node.function.name.startswith("place_to_read")
            return not (is_lookup or ir.is_prim(node, "grid.[]"))
        if ir.is_prim(node, "field"):
            fields = cell.record[1] if cell.record else ()
            return node.span.text.endswith("]") or node.span.text.rpartition(".")[2] in fields
        return bool(cell.parts) and ir.is_prim(node, *ON_ITEMS)
