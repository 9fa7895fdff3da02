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
COMBINATIONS = {"&": "intersection", "|": "union"}


def combined(
    cx: Context, span: Span, operator: str, left: ir.Expression, right: ir.Expression
) -> ir.Expression | None:
    """`R & S` or `R | S`, if this is one. One side may be a position or a collection of them."""
    place = left if is_place(left.type) else right
    if not is_place(place.type) or operator not in COMBINATIONS:
        return None
    first, second = (cells_of(cx, side, place.type.rank) for side in (left, right))
    if first is None or second is None:
        return None
    owner = "region" if place is left else "positions"
    return cx.built_in(span, f"{owner}_{COMBINATIONS[operator]}", first, second)


def cells_of(cx: Context, side: ir.Expression, rank: int) -> ir.Expression | None:
    """One side of `&` or `|` as a region or a list of positions, if it can be."""
    if is_place(side.type):
        return as_region(cx, side) if side.type.rank == rank else None
    for part in side.type.parts:
        cx.require_known(side, part)
    if is_position(side.type, rank):
        return ir.Prim(side.span, Type("list", side.type), "list", [side])
    return as_list(cx, side) if names_cells(side.type, rank) else None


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
