"""Python's `*`, which spreads a value's items among arguments or items, or gathers a target's.

A tuple or a record has a known number of parts, and is spread while checking. Any other value is
spread into a list, or over as many parameters as the function has left.
"""

from __future__ import annotations

from copy import copy
from dataclasses import replace

from gridlang.check.coercion import as_list, common_type, in_full, prim
from gridlang.check.context import Context, brief, checks
from gridlang.check.scopes import Definition
from gridlang.ir import nodes as ir
from gridlang.ir.types import INT, Type
from gridlang.lower.frozen import as_key, listed
from gridlang.lower.pieces import kind_of
from gridlang.syntax import nodes

# The functions that take any number of items. The prelude has `zip__starred` and its like.
VARIADIC = ("min", "max", "zip", "product", "gcd", "lcm")
FIXED = ("tuple", "record")


def has_star(items: list[nodes.Expression]) -> bool:
    return any(isinstance(item, nodes.Starred) for item in items)


@checks(nodes.Starred)
def check_stray_star(cx: Context, node: nodes.Starred) -> ir.Expression:
    hint = "it goes in a call, a list or a tuple: `f(*xs)`, `[0, *xs]`, `a, *rest = xs`"
    raise cx.refuse("this `*` has nothing to spread into", node.span, hint)


def operands(cx: Context, items: list[nodes.Expression]) -> list[tuple[ir.Expression, bool]]:
    """Each item's value, and whether it has a star."""
    values = cx.values(item.value if isinstance(item, nodes.Starred) else item for item in items)
    found = [(v, isinstance(item, nodes.Starred)) for v, item in zip(values, items, strict=True)]
    for value, is_starred in found:
        if is_starred:
            refuse_place(cx, value)
    return found


def refuse_place(cx: Context, value: ir.Expression) -> None:
    if cx.require_known(value).type.name in ("grid", "region"):
        message = f"`*` could take the positions of `{brief(value.span)}`, or what its cells hold"
        raise cx.refuse(message, value.span, "write `list(R)` or `values(R)`")


def parts_of(value: ir.Expression, body: ir.Body, count: int = 0) -> list[ir.Expression]:
    """The parts of a tuple, or else the `count` items that the value must have."""
    types = value.type.parts if value.type.name in FIXED else value.type.parts[:1] * count
    parts = tuple(ir.temporary("part", type) for type in types)
    body.append(ir.Assign(value.span, parts, value))
    return [ir.read(value.span, part) for part in parts]


def joined(
    cx: Context, node: nodes.Node, found: list[tuple[ir.Expression, bool]], as_keys: bool = False
) -> ir.Expression:
    """A new list of all the items, which are converted to one type as those of a display are."""
    sources = [in_full(cx, value) if is_starred else None for value, is_starred in found]
    given = [
        ir.read(value.span, ir.temporary("item", source[1])) if source else value
        for (value, _), source in zip(found, sources, strict=True)
    ]
    items = [as_key(cx, item) if as_keys else item for item in given]
    type = Type("list", common_type(cx, items, "the first item", "the items have one type"))
    may_change = len(found) == 1 or not all(isinstance(v, ir.Read | ir.Const) for v, _ in found)
    result: ir.Expression | None = None
    piece: ir.Expression
    for source, one, item in zip(sources, given, items, strict=True):
        if source is None:
            piece = ir.Prim(item.span, type, "list", [item])
        elif isinstance(one, ir.Read) and item is not one:
            piece = listed(one.variable, source[0], item)
        elif source[0].type.name == "list" and not may_change:
            piece = source[0]  # which `+` copies
        else:
            piece = ir.Prim(item.span, type, "as.list", [source[0]])
        result = prim(cx, node.span, "list.+", result, piece) if result else piece
    assert result
    return result


def spread_display(cx: Context, node: nodes.Display) -> ir.Expression:
    """A tuple whose parts are all known, or else the list of the items."""
    found, body, parts = operands(cx, node.items), ir.Body(), list[ir.Expression]()
    if node.kind != "tuple" or any(star and v.type.name not in FIXED for v, star in found):
        return joined(cx, node, found, as_keys=node.kind == "set")
    for value, is_starred in found:
        parts += parts_of(value, body) if is_starred else [ir.bind_temporary(value, body)]
    return ir.after(
        body, ir.Prim(node.span, Type("tuple", *(p.type for p in parts)), "tuple", parts)
    )


def spread_call(cx: Context, node: nodes.Call) -> ir.Expression:
    """The arguments get hidden names, and the call is checked as if it were written with those."""
    callee, body, names = node.callee, ir.Body(), dict[str, ir.Variable]()

    def named(value: ir.Expression) -> nodes.Name:
        name = f"*{len(names)}"
        names[name] = ir.temporary("argument", value.type)
        body.append(ir.Assign(value.span, names[name], value))
        return nodes.Name(value.span, name)

    if isinstance(callee, nodes.Attribute):
        callee = replace(callee, subject=named(cx.known(callee.subject)))
    found, arguments = operands(cx, node.arguments), list[nodes.Expression]()
    lists = [value for value, is_starred in found if is_starred and value.type.name not in FIXED]
    word = callee.name if isinstance(callee, nodes.Name) else ""
    if lists and word in VARIADIC and not isinstance(cx.lookup(word), Definition | Type):
        items = joined(cx, node, found)
        if word not in ("min", "max"):
            return over_items(cx, node, word, items)
        found, lists = [(items, False)], []
    count = open_parameters(cx, node, word, found, lists) if lists else 0
    for value, is_starred in found:
        value = as_list(cx, value) if value in lists else value
        arguments += map(named, parts_of(value, body, count) if is_starred else [value])
    plain = replace(node, callee=callee, arguments=arguments)
    with cx.binding(names):  # the same node in every round, so that its holes last
        return ir.after(
            body, cx.action(cx.frame.scope.spread.setdefault((node, len(names)), plain))
        )


def over_items(cx: Context, node: nodes.Call, name: str, items: ir.Expression) -> ir.Expression:
    if node.keywords:
        raise cx.refuse(f"`{name}` takes no named argument beside a `*`", node.keywords[0][0].span)
    if items.type.parts[0].name in ("grid", "region"):
        hint = "a grid's columns are `cols`; for what regions hold, write `values(R)` of each"
        raise cx.refuse(
            f"`{name}` would see the positions of these, not their cells", node.span, hint
        )
    return cx.built_in(node.span, f"{name}__starred", items)


def open_parameters(
    cx: Context,
    node: nodes.Call,
    name: str,
    found: list[tuple[ir.Expression, bool]],
    lists: list[ir.Expression],
) -> int:
    """How many arguments a starred list stands for: the parameters that would have no value."""
    meaning, defaults = cx.lookup(name), dict[str, nodes.Expression | None]()
    if isinstance(meaning, Definition):
        defaults = {parameter.name: default for parameter, default in meaning.node.parameters}
    elif isinstance(meaning, Type) and meaning.record:
        defaults = dict.fromkeys(meaning.record[1])
        if meaning.name == "piece":
            defaults.update(
                zip(meaning.record[1], cx.declarations[kind_of(cx, meaning)].defaults, strict=True)
            )
    wanted = {word for word in defaults if not defaults[word]} - {
        word.name for word, _ in node.keywords
    }
    others = sum(len(v.type.parts) if star else 1 for v, star in found if v not in lists)
    count = len(wanted) - others
    if count < 1 or len(lists) > 1:
        message = f"nothing says how many arguments `*{brief(lists[-1].span)}` stands for"
        raise cx.refuse(message, lists[-1].span, "unpack it first: `a, b = xs`, and pass those")
    return count


def gathered(
    cx: Context, target: nodes.Display, value: ir.Expression
) -> tuple[nodes.Display, ir.Expression]:
    """For `a, *rest = xs`: the targets without their star, and a tuple with a part for each."""
    span, body = target.span, ir.Body()
    star, *others = [n for n, item in enumerate(target.items) if isinstance(item, nodes.Starred)]
    if others:
        raise cx.refuse("only one target can have a `*`", target.items[others[0]].span)
    refuse_place(cx, value)
    fewest, after = len(target.items) - 1, len(target.items) - 1 - star
    if value.type.name in FIXED and len(value.type.parts) > fewest:
        held = ir.bind_temporary(value, body)
        parts: list[ir.Expression] = [
            ir.field_of(value.span, copy(held), n) for n in range(len(value.type.parts))
        ]
        middle = parts[star : len(parts) - after]
        item = common_type(cx, middle, "the first item", "a starred target gets a list")
        parts[star : len(parts) - after] = [ir.Prim(span, Type("list", item), "list", middle)]
    else:
        items = ir.bind_temporary(as_list(cx, value), body, "items")
        sizes = ir.const(span, star), ir.const(span, after)
        rest = ir.bind_temporary(cx.built_in(span, "middle_of", copy(items), *sizes), body, "rest")
        parts = [
            ir.Prim(span, items.type.parts[0], "item", [copy(items), ir.Const(span, INT, n)])
            for n in (*range(star), *range(-after, 0))
        ]
        parts.insert(star, rest)
    plain = [item.value if isinstance(item, nodes.Starred) else item for item in target.items]
    whole = ir.Prim(value.span, Type("tuple", *(part.type for part in parts)), "tuple", parts)
    return replace(target, items=plain), ir.after(body, whole)
