"""The operators of regions, and their geometry. ops/library/algebra.grid does the work."""

from __future__ import annotations

from gridlang.check.coercion import RECTANGLES, as_list, as_region, is_position, names_cells, prim
from gridlang.check.context import Context
from gridlang.diagnostics import Span
from gridlang.ir import nodes as ir
from gridlang.ir.types import INT, Type, position_type
from gridlang.lower.spaces import is_place

SIZES = ("height", "width")
LANDMARKS = ("top_left", "top_right", "bottom_left", "bottom_right", "center")
COMBINATIONS = {"&": "region_intersection", "|": "region_union"}


def combined(
    cx: Context, span: Span, operator: str, left: ir.Expression, right: ir.Expression
) -> ir.Expression | None:
    """`R & S` or `R | S`, if this is one. S may also be a position or a collection of them."""
    rank = left.type.rank
    if not is_place(left.type) or operator not in COMBINATIONS:
        return None
    for part in right.type.parts:
        cx.require_known(right, part)
    if is_place(right.type) and right.type.rank == rank:
        right = as_region(cx, right)
    elif is_position(right.type, rank):
        right = ir.Prim(right.span, Type("list", right.type), "list", [right])
    elif names_cells(right.type, rank):
        right = as_list(cx, right)
    else:
        return None
    return cx.built_in(span, COMBINATIONS[operator], as_region(cx, left), right)


def placed_in(cx: Context, span: Span, region: ir.Expression, grid: ir.Expression) -> ir.Expression:
    """`R of G`: the same positions in another grid."""
    body: ir.Body = []
    region, rank = ir.bind_temporary(region, body), grid.type.rank
    nowhere = ir.Const(span, position_type(rank), (0,) * rank)
    return ir.after(body, cx.built_in(span, "region_placed", grid, region, nowhere))


def measure(cx: Context, span: Span, place: ir.Expression, name: str) -> ir.Expression:
    """A size or a landmark of a grid, or of the smallest box round a region."""
    if name in LANDMARKS:
        return cx.built_in(span, f"region_{name}", as_region(cx, place))
    if place.type.name == "grid" or place.type.kind in RECTANGLES or cx.uses_core:
        return prim(cx, span, f"{place.type.name}.{name}", place)
    size = cx.built_in(span, "size_of_bounds", as_region(cx, place))
    return ir.Prim(span, INT, "field", [size, ir.const(span, SIZES.index(name))])
