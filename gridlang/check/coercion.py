"""Making a value fit where it is used, or saying why it does not."""

from __future__ import annotations

from gridlang.check.context import Context, GiveUp, Note, brief
from gridlang.check.hints import cell_hint, conversion_hint, hidden_phrase, origin
from gridlang.diagnostics import NO_GRID_CODE, Span
from gridlang.ir import nodes as ir
from gridlang.ir.phrases import STENCILS
from gridlang.ir.primitives import PRIMITIVES
from gridlang.ir.types import (
    BOOL,
    FLOAT,
    INT,
    PLAIN,
    TEXT,
    Type,
    describe,
    hole,
    outline,
    parse_type,
    position_type,
    region_type,
    unify,
)
from gridlang.lower.frozen import (
    as_key,
    await_keys,
    is_frozen,
    items_with_grids,
    like,
    shows_frozen_grids,
)
from gridlang.lower.spaces import (
    all_current,
    current,
    is_place,
    may_outgrow,
    space_among,
    stand_in_for,
)

RECTANGLES = ("rectangle", "row", "col")
ARRANGEMENTS = (
    "call.permutations/1", "call.permutations/2", "call.combinations", "product", "product.repeat",
)  # fmt: skip


def prim(cx: Context, span: Span, name: str, *arguments: ir.Expression) -> ir.Expression:
    """A primitive on these arguments, or what the prelude has for it in their space."""
    plain = fitted_prim(cx, span, name, *arguments)
    body: ir.Body = []
    is_on_region = name.startswith("region.") and not cx.uses_core
    if is_on_region and may_outgrow(plain.arguments):
        plain.arguments = all_current(cx, plain.arguments, body)
    other = stand_in_for(cx, name, space_among(plain.arguments))
    if other is None:
        return ir.after(body, plain)
    called = cx.built_in(span, other, *plain.arguments)
    if name == "grid.whole":
        called.type = region_type(plain.type.parts[0], arguments[0].type.kind, plain.type.flavor)
    return ir.after(body, called)


def fitted_prim(cx: Context, span: Span, name: str, *arguments: ir.Expression) -> ir.Prim:
    """A primitive on these arguments, each made to fit its signature."""
    signature, holes = PRIMITIVES[name], dict[str, Type]()
    space = space_among(list(arguments))
    if (
        space
        and space.rank > 2
        and stand_in_for(cx, name.replace("grid.[]", "place_to_read"), space)
    ):
        holes["pair"] = position_type(space.rank)
    wanted = [parse_type(parameter, holes) for parameter in signature.parameters]
    fitted = list(arguments)
    # A bare `T` is the type of the first argument's items, so it goes after that argument.
    are_items = [type.name == "?" for type in wanted]
    for number in sorted(range(len(wanted)), key=are_items.__getitem__):
        value, type = arguments[number], wanted[number]
        if are_items[number]:
            fitted[number] = as_item(cx, value, type, arguments[0])
        else:
            fitted[number] = fit(cx, value, type.flavored(hole()) if is_place(type) else type)
    holes["Space"] = next((a.type.flavor for a in fitted if is_place(a.type)), PLAIN)
    return ir.Prim(span, parse_type(signature.result, holes), name, fitted)


def as_item(cx: Context, value: ir.Expression, item: Type, holder: ir.Expression) -> ir.Expression:
    """The value as an argument that stands for an item or a cell of `holder`."""
    if item.name == "int" and cx.require_known(value).type.is_number:
        return as_int(cx, value)
    return within(cx, value, item, holder)


def within(cx: Context, value: ir.Expression, item: Type, holder: ir.Expression) -> ir.Expression:
    """Like `exactly`, where the wanted type is that of `holder`'s items, keys or cells."""
    if holder.type.name in ("set", "map") and item.root is holder.type.parts[0].root:
        value = as_key(cx, value) if item.name == "?" else value
    with cx.filling(holder.type, value.span):
        if found := converted(value, item):
            return found
    raise mismatch(cx, value, item, *origin(cx, holder), hint=cell_hint(holder.type, value.type))


def fit(cx: Context, value: ir.Expression, wanted: Type) -> ir.Expression:
    """The value as an argument of type `wanted`, converted where the language allows that."""
    if wanted.name == "int" and cx.require_known(value).type.is_number:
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
    cx: Context, value: ir.Expression, wanted: Type, *notes: Note, hint: str = ""
) -> ir.Expression:
    """The value as one of type `wanted`. The notes and the hint are for when it is not."""
    if found := converted(value, wanted):
        return found
    raise mismatch(cx, value, wanted, *notes, hint=hint)


def converted(value: ir.Expression, wanted: Type) -> ir.Expression | None:
    """The conversions: a tuple to one of any length, an integer to a float, and frozen sets."""
    value = like(widened(value, wanted), wanted)
    if wanted.name == "seq" and value.type.name == "tuple" and is_uniform(value.type):
        if unify(value.type.parts[0], wanted.parts[0]):
            return ir.Prim(value.span, wanted, "as.seq", [value])
    return value if unify(value.type, wanted) else None


def mismatch(
    cx: Context, value: ir.Expression, wanted: Type, *notes: Note, hint: str = ""
) -> GiveUp:
    value = cx.as_written(value)
    if wanted.contains("?") and wanted.root in list(value.type.within())[1:]:
        hint = "keep the parts in a list, and refer to them by index"
        return cx.refuse("this value would have to contain itself", value.span, hint)
    message = f"expected {wanted}, but `{brief(value.span)}` is {value.type}"
    if value.type.name == "absent":
        hint = "give the parameter a default, or test it with `given(…)`"
    elif not isinstance(value, ir.Const):
        hint = conversion_hint(value.type, wanted) or hint
    elif value.type.name != "text" or value.value.isdigit():  # a constant is rather rewritten
        hint = hint or conversion_hint(value.type, wanted)
    return cx.refuse(message, value.span, hint, *notes, *origin(cx, value))


def is_uniform(type: Type) -> bool:
    """Whether the items of a tuple are all of one type."""
    return bool(type.parts) and all(unify(part, type.parts[0]) for part in type.parts)


def each(cx: Context, value: ir.Expression) -> tuple[ir.Expression, Type]:
    """The value as something that a loop can go through, and the type of its items."""
    type = cx.require_known(value).type
    if type.name in ("grid", "region"):
        return prim(cx, value.span, "region.positions", value), position_type(type.rank)
    if type.name == "text":
        return value, TEXT
    if type.name in ("set", "map"):
        await_keys(cx, value)
    if type.name in ("list", "seq", "set", "map", "queue", "range"):
        if type.name != "list" and shows_frozen_grids(type.parts[0]) and not cx.uses_core:
            value = items_with_grids(cx, value)
        return value, value.type.parts[0]
    if type.name in ("tuple", "record") and is_uniform(type):
        return value, type.parts[0]
    hints = {
        "int": "count with `1..n` or `0..<n`; to do something n times, write `repeat n:`",
        "heap": "take its items with `pop()`, smallest first",
        "tuple": "its items differ in type; unpack it instead: `a, b = ...`",
    }
    message = f"`{brief(value.span)}` is {type}, which has no items to go through"
    hint = hidden_phrase(cx, value.span) or hints.get(type.name, "")
    raise cx.refuse(message, value.span, hint, *origin(cx, value))


def in_full(cx: Context, value: ir.Expression) -> tuple[ir.Expression, Type]:
    """Like `each`, for items that will all be held at once."""
    value, item = each(cx, value)
    if may_be_huge(value):
        value = ir.Prim(value.span, value.type, "bounded", [value])
    return value, item


def may_be_huge(value: ir.Expression) -> bool:
    """Whether the value may stand for far more items than the program has yet had to hold."""
    if isinstance(value, ir.Prim) and value.name.startswith(("zip", "call.enumerate")):
        return any(map(may_be_huge, value.arguments))
    return value.type.name == "range" or ir.is_prim(value, *ARRANGEMENTS)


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
        raise cx.refuse(
            "there is no grid yet", span, hint, ("it is made here", grid.span), code=NO_GRID_CODE
        )
    return cx.require_known(ir.read(span, grid))


def is_position(type: Type, rank: int = 2) -> bool:
    return type.name == "tuple" and type.rank == rank


def names_cells(type: Type, rank: int = 2) -> bool:
    """Whether this is a position with so many axes, or a collection of them."""
    is_collection = type.name in ("list", "seq", "set", "queue", "tuple")
    return is_position(type, rank) or (
        is_collection and all(is_position(part, rank) for part in type.parts)
    )


def as_region(
    cx: Context, value: ir.Expression, grid: ir.Expression | None = None
) -> ir.Expression:
    """A grid, a position and a list of positions each serve as a region."""
    type = cx.require_known(value).type
    if type.name == "region":
        return current(cx, value)
    if type.name == "grid":
        return prim(cx, value.span, "grid.whole", value)
    for part in type.parts:
        cx.require_known(value, part)
    rank = (grid or cx.grid).type.rank or 2
    if names_cells(type, rank) or names_cells(type):
        grid = grid or current_grid(cx, value.span)
        return prim(cx, value.span, "grid.cell" if type.rank else "grid.cells", grid, value)
    raise not_a_region(cx, value)


def not_a_region(cx: Context, value: ir.Expression) -> GiveUp:
    hint = "a region is, for example, `grid`, `row 0`, `ring`, `box p to q` or `cells where it > 0`"
    if value.type.is_plural:
        hint = "go through them one by one with `for`"
    elif value.type.name == "tuple" and value.type.contains("grid", "region"):
        hint = "a phrase is written with words, not brackets and commas: `rotate ring by 2`"
    else:
        hint = hidden_phrase(cx, value.span) or hint
    message = f"expected a region, but `{brief(value.span)}` is {value.type}"
    return cx.refuse(message, value.span, hint, *origin(cx, value))


def as_box(cx: Context, region: ir.Expression) -> ir.Expression:
    if ir.is_prim(region, "grid.whole", "region.box"):
        return region
    if is_window(region):
        return cx.built_in(region.span, "window_as_box", region)
    if region.type.kind not in (None, *RECTANGLES):
        hint = (
            "rectangles are grids, boxes, blocks, rows and cols;\n"
            "`rotate` moves cells along a ring or tour, and `reverse` mirrors any region"
        )
        message = f"expected a rectangle, but `{brief(region.span)}` is not one"
        raise cx.refuse(message, region.span, hint)
    return ir.Prim(region.span, region.type, "region.box", [region])


def is_window(region: ir.Expression) -> bool:
    """Whether this is the nine cells round a position, which are a square away from the edges."""
    return isinstance(region, ir.Apply) and region.phrase.offsets == STENCILS["window"]


def as_test(cx: Context, value: ir.Expression) -> ir.Expression:
    """The value as a condition. Zero and whatever is empty are false, as in Python."""
    if value.type.name == "grid":
        hint = "ask about its cells, as in `any(grid)` or `count(grid, 0) > 0`"
        raise cx.refuse("a grid is neither true nor false", value.span, hint)
    if value.type.name == "piece":
        hint = "to ask whether it is in play, write `p in KIND`"
        raise cx.refuse("a piece is neither true nor false", value.span, hint)
    if value.type.name in ("tuple", "record"):
        hint = "compare it with something, or test the cell there with `grid[p]`"
        message = f"`{brief(value.span)}` is {value.type}, which is always true"
        raise cx.refuse(message, value.span, hint)
    made = value.result if isinstance(value, ir.Let) else value
    if isinstance(made, ir.Fold) and made.kind == "list" and made.type.parts[0].name == "bool":
        if not any(isinstance(part, ir.If) for part in ir.walk(made)):
            message = "this is a list of truth values, which is true even if all of them are false"
            raise cx.refuse(message, value.span, "put it inside `any(…)` or `all(…)`")
    return current(cx, value)


def as_bool(value: ir.Expression) -> ir.Expression:
    return value if value.type.name == "bool" else ir.Prim(value.span, BOOL, "truth", [value])


def as_int(cx: Context, value: ir.Expression) -> ir.Expression:
    """A number as a true integer, for where a truth value would stay one."""
    value = fit(cx, value, INT)
    return value if value.type.name == "int" else ir.Prim(value.span, INT, "as.int", [value])


def widened(value: ir.Expression, wanted: Type) -> ir.Expression:
    """The value with floats where `wanted` has them, also among a written tuple's items."""
    span, type = value.span, value.type
    if wanted.name == "float":
        return as_float(value)
    is_alike = type.name == wanted.name == "tuple" and len(type.parts) == len(wanted.parts)
    if not (is_alike and wanted.contains("float")):
        return value
    if isinstance(value, ir.Const):
        parts: list[ir.Expression] = [
            ir.Const(span, *p) for p in zip(type.parts, value.value, strict=True)
        ]
    elif isinstance(value, ir.Prim) and value.name == "tuple":
        parts = value.arguments
    else:
        return value
    parts = list(map(widened, parts, wanted.parts))
    return ir.Prim(span, Type("tuple", *(part.type for part in parts)), "tuple", parts)


def as_float(value: ir.Expression) -> ir.Expression:
    """An integer or a truth value as a float; anything else as it is."""
    if isinstance(value, ir.Const) and value.type.is_number and abs(value.value) < 2**53:
        return ir.const(value.span, float(value.value))
    return ir.Prim(value.span, FLOAT, "as.float", [value]) if value.type.is_number else value


def require_immutable(cx: Context, type: Type, span: Span, what: str) -> None:
    if not type.is_immutable:
        hint = "use a tuple or a record; `tuple(xs)` freezes a list, `tuple(values(R))` a region"
        if type.name in ("grid", "region"):
            hint = "a plain grid can be; `copy(R)` makes one, and `tuple(list(R))` has positions"
        if what == "a cell":
            hint = (
                "keep them in a map, as in `{p: [] for p in cells}`; "
                "a cell can hold a tuple or a record"
            )
        message = f"{what} cannot be {type}, since that could change"
        raise cx.refuse(message, cx.filled.get(type, span), hint, ("it is kept in this", span))


def require_ordered(cx: Context, type: Type, span: Span) -> None:
    if type.contains("set", "map", "heap", "grid", "region", "range"):
        hint = "compare something about them, as in `key=len(it)`"
        raise cx.refuse(f"{describe(type, many=True)} have no order", span, hint)


def common_type(cx: Context, values: list[ir.Expression], first: str, hint: str = "") -> Type:
    """The one type of all these values. `first` is what a message calls the first of them.

    Integers among floats are converted in place, and so are sets among frozen ones.
    """
    shared = hole()
    for wide in {outline(v.type): v.type for v in values if v.type.contains("float")}.values():
        values[:] = [widened(value, wide) for value in values]
    if frozen := [value.type for value in values if is_frozen(value.type)]:
        values[:] = [like(value, frozen[0]) for value in values]
    for value in values:
        if not unify(value.type, shared):
            raise mismatch(cx, value, shared, (f"{first} is {shared}", values[0].span), hint=hint)
    return shared
