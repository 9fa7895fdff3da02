"""Making a value fit where it is used, or saying why it does not."""

from __future__ import annotations

from gridlang.check.context import Context, GiveUp, brief
from gridlang.diagnostics import Span
from gridlang.ir import nodes as ir
from gridlang.ir.primitives import PRIMITIVES
from gridlang.ir.types import BOOL, INT, PAIR, TEXT, Type, describe, hole, parse_type, unify

RECTANGLES = ("rectangle", "row", "col")


def prim(cx: Context, span: Span, name: str, *arguments: ir.Expression) -> ir.Prim:
    """A primitive on these arguments, each made to fit its signature."""
    signature, holes = PRIMITIVES[name], dict[str, Type]()
    wanted = [parse_type(parameter, holes) for parameter in signature.parameters]
    order = sorted(range(len(wanted)), key=lambda number: wanted[number].name == "?")
    fitted = {number: fit(cx, arguments[number], wanted[number]) for number in order}
    return ir.Prim(
        span, parse_type(signature.result, holes), name, [fitted[n] for n in sorted(fitted)]
    )


def fit(cx: Context, value: ir.Expression, wanted: Type) -> ir.Expression:
    """The value as an argument of type `wanted`, converted where the language allows that."""
    if wanted.name == "int" and cx.settled(value).type.is_number:
        return value
    if wanted.name == "each":
        value, item = each(cx, value)
        if not unify(item, wanted.parts[0]):
            raise mismatch(cx, value, wanted)
        return value
    if wanted.name == "region":
        value = as_region(cx, value)
        value = as_box(cx, value) if wanted.kind == "rectangle" else value
        if not unify(value.type.parts[0], wanted.parts[0]):
            raise mismatch(cx, value, wanted)
        return value
    return exactly(cx, value, wanted)


def exactly(
    cx: Context, value: ir.Expression, wanted: Type, *notes: tuple[str, Span | None]
) -> ir.Expression:
    if wanted.name == "seq" and value.type.name == "tuple" and is_uniform(value.type):
        if unify(value.type.parts[0], wanted.parts[0]):
            return ir.Prim(value.span, wanted, "as.seq", [value])
    if not unify(value.type, wanted):
        raise mismatch(cx, value, wanted, *notes)
    return value


def mismatch(
    cx: Context, value: ir.Expression, wanted: Type, *notes: tuple[str, Span | None]
) -> GiveUp:
    if wanted.name == "?" or wanted.root in list(value.type.within())[1:]:
        return cx.refuse(
            "this value would have to contain itself",
            value.span,
            "keep the parts in a list, and refer to them by index",
        )
    message = f"expected {wanted}, but `{brief(value.span)}` is {value.type}"
    return cx.refuse(
        message, value.span, conversion_hint(value.type, wanted), *notes, *origin(value)
    )


def origin(value: ir.Expression) -> list[tuple[str, Span | None]]:
    """A note on where a value got its type."""
    while isinstance(value, ir.Prim) and value.name in ("grid.[]", "grid.whole", "item", "lookup"):
        value = value.arguments[0]
    if not isinstance(value, ir.Read):
        return []
    variable = value.variable
    return [(f"`{variable.name}` is {variable.type} because of this", variable.span)]


def conversion_hint(found: Type, wanted: Type) -> str:
    names = (found.name, wanted.name)
    if names == ("bool", "int"):
        return "`int(...)` turns a truth value into 1 or 0"
    if names == ("int", "bool"):
        return "write `True` or `False`, or compare: `... != 0`"
    if names == ("text", "int"):
        return "`int(...)` reads a number from text; a grid of digits is read `of digits`"
    if names == ("int", "text"):
        return 'text is written in quotes, as in "1"; `str(...)` turns a number into text'
    if found.is_pair and wanted.name in ("int", "text", "bool"):
        return "for what the cell there holds, write `grid[p]`; for a part, `p.row` or `p.col`"
    if found.name == "region" and wanted.name == "grid":
        return "`copy(...)` makes a grid of a rectangle"
    if found.name == "region":
        return (
            "`values(R)` lists a region's cells, `R[0]` is its first position, `count(R)` its size"
        )
    if wanted.is_pair:
        return "a position or direction is a pair, as in `(2, 3)`"
    if found.name in ("range", "tuple", "seq", "set") and wanted.name == "list":
        return "`list(...)` makes a list of it"
    return ""


def is_uniform(type: Type) -> bool:
    """Whether the items of a tuple are all of one type."""
    return bool(type.parts) and all(unify(part, type.parts[0]) for part in type.parts)


def each(cx: Context, value: ir.Expression) -> tuple[ir.Expression, Type]:
    """The value as something that a loop can go through, and the type of its items."""
    type = cx.settled(value).type
    if type.name in ("grid", "region"):
        return prim(cx, value.span, "region.positions", value), PAIR
    if type.name == "text":
        return value, TEXT
    if type.name in ("list", "seq", "set", "map", "queue", "range"):
        return value, type.parts[0]
    if type.name in ("tuple", "record") and is_uniform(type):
        return value, type.parts[0]
    hints = {
        "int": "count with `1..n` or `0..<n`; to do something n times, write `repeat n:`",
        "heap": "take its items with `pop()`, smallest first",
        "tuple": "its items differ in type; unpack it instead: `a, b = ...`",
    }
    message = f"`{brief(value.span)}` is {type}, which has no items to go through"
    raise cx.refuse(message, value.span, hints.get(type.name, ""), *origin(value))


def in_full(cx: Context, value: ir.Expression) -> tuple[ir.Expression, Type]:
    """Like `each`, for items that will all be held at once."""
    value, item = each(cx, value)
    if value.type.name == "range":
        value = ir.Prim(value.span, value.type, "bounded", [value])
    return value, item


def as_list(cx: Context, value: ir.Expression) -> ir.Expression:
    """The value itself if it is a list, or else a list of its items."""
    value, item = in_full(cx, value)
    if value.type.name == "list":
        return value
    return ir.Prim(value.span, Type("list", item), "as.list", [value])


def current_grid(cx: Context, span: Span) -> ir.Expression:
    grid, frame = cx.grid, cx.frame
    may_be_made = grid in cx.round.assigned or frame.loops or frame.scope.function
    if grid.span is not None and not may_be_made and grid.type.name != "?":
        hint = "move this below the line that makes the grid"
        raise cx.refuse("there is no grid yet", span, hint, ("it is made here", grid.span))
    return cx.settled(ir.read(span, grid))


def names_cells(type: Type) -> bool:
    """Whether this is a position or a collection of them."""
    collections = ("list", "seq", "set", "queue", "tuple")
    return type.is_pair or (type.name in collections and all(part.is_pair for part in type.parts))


def as_region(
    cx: Context, value: ir.Expression, grid: ir.Expression | None = None
) -> ir.Expression:
    """A grid, a position and a list of positions each serve as a region."""
    type = cx.settled(value).type
    if type.name == "region":
        return value
    if type.name == "grid":
        return prim(cx, value.span, "grid.whole", value)
    for part in type.parts:
        cx.settled(value, part)
    if names_cells(type):
        grid = grid or current_grid(cx, value.span)
        return prim(cx, value.span, "grid.cell" if type.is_pair else "grid.cells", grid, value)
    hint = "regions are such as `grid`, `row 0`, `ring`, `box p to q` and `cells where it > 0`"
    if type.is_plural:
        hint = "go through them one by one with `for`"
    raise cx.refuse(
        f"expected a region, but `{brief(value.span)}` is {type}", value.span, hint, *origin(value)
    )


def as_box(cx: Context, region: ir.Expression) -> ir.Expression:
    if ir.is_prim(region, "grid.whole", "region.box"):
        return region
    if region.type.kind not in (None, *RECTANGLES):
        hint = "rectangles are grids, boxes, blocks, rows and cols"
        raise cx.refuse(
            f"expected a rectangle, but `{brief(region.span)}` is not one", region.span, hint
        )
    return ir.Prim(region.span, region.type, "region.box", [region])


def as_test(cx: Context, value: ir.Expression) -> ir.Expression:
    """The value as a condition. Zero and whatever is empty are false, as in Python."""
    if value.type.name == "grid":
        hint = "ask about its cells, as in `any(grid)` or `count(grid, 0) > 0`"
        raise cx.refuse("a grid is neither true nor false", value.span, hint)
    if value.type.name in ("tuple", "record"):
        hint = "compare it with something, or test the cell there with `grid[p]`"
        raise cx.refuse(
            f"`{brief(value.span)}` is {value.type}, which is always true", value.span, hint
        )
    return value


def as_bool(value: ir.Expression) -> ir.Expression:
    return value if value.type.name == "bool" else ir.Prim(value.span, BOOL, "truth", [value])


def as_int(cx: Context, value: ir.Expression) -> ir.Expression:
    """A number as a true integer, for where a truth value would stay one."""
    value = fit(cx, value, INT)
    return value if value.type.name == "int" else ir.Prim(value.span, INT, "as.int", [value])


def require_immutable(cx: Context, type: Type, span: Span, what: str) -> None:
    if not type.is_immutable:
        hint = "use a tuple or a record; `tuple(xs)` freezes a list, `tuple(values(R))` a region"
        raise cx.refuse(f"{what} cannot be {type}, since that could change", span, hint)


def require_ordered(cx: Context, type: Type, span: Span) -> None:
    if type.contains("set", "map", "heap", "grid", "region", "range"):
        hint = "compare something about them, as in `key=len(it)`"
        raise cx.refuse(f"{describe(type, many=True)} have no order", span, hint)


def common_type(cx: Context, values: list[ir.Expression], what: str) -> Type:
    """The one type of all these values."""
    shared = hole()
    for value in values:
        exactly(cx, value, shared, (f"{what} is {shared}", values[0].span))
    return shared
