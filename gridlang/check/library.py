"""Calls: of methods, and of the library functions whose types follow a rule, not a signature."""

from __future__ import annotations

from collections.abc import Callable
from copy import copy

from gridlang.check import names
from gridlang.check.access import method_prefix, methods, no_member
from gridlang.check.aggregates import AGGREGATES, sorted_list
from gridlang.check.arguments import Arguments
from gridlang.check.coercion import (
    as_bool,
    as_int,
    as_region,
    as_test,
    current_grid,
    each,
    exactly,
    fit,
    in_full,
    prim,
    require_immutable,
    require_ordered,
)
from gridlang.check.comptime import comptime_call
from gridlang.check.context import Context, brief, checks
from gridlang.check.expressions import as_text, container
from gridlang.check.functions import call_function, make_record
from gridlang.check.hints import hidden_phrase, origin
from gridlang.check.lookalikes import (
    refuse_size_of_set_of_region,
    refuse_text_of_positions,
    refuse_tuple_of_region,
)
from gridlang.check.pieces import make_piece
from gridlang.check.scopes import Definition
from gridlang.check.stars import has_star, spread_call
from gridlang.diagnostics import Span
from gridlang.ir import nodes as ir
from gridlang.ir.primitives import PRIMITIVES, forms_of
from gridlang.ir.types import (
    ABSENT,
    FLOAT,
    INT,
    NOTHING,
    PAIR,
    Type,
    position_type,
    region_type,
    unify,
)
from gridlang.lower.frozen import as_keys, await_keys, with_grids
from gridlang.lower.pieces import uncopied
from gridlang.lower.spaces import printable
from gridlang.runtime.library import DIRECTION_NAMES
from gridlang.runtime.values import counted
from gridlang.syntax import nodes

# The kind of region that the core makes, by the text that it is given or else by its primitive.
KINDS = {
    **{kind: kind for kind in ("row", "col", "line", "ring", "tour", "cells")},
    "box": "rectangle",
    "core.line": "line",
    "core.wrapping_line": "line",
    "core.ring": "ring",
    "core.region": "cells",
}


@checks(nodes.Call)
def check_call(cx: Context, node: nodes.Call) -> ir.Expression:
    return any_call(cx, node) if cx.uses_core else with_grids(cx, any_call(cx, node))


def any_call(cx: Context, node: nodes.Call) -> ir.Expression:
    callee = node.callee
    if has_star(node.arguments):
        return spread_call(cx, node)
    match callee:
        case nodes.Attribute(subject=nodes.Name(name="core")) if cx.uses_core:
            return call_primitive(Arguments(cx, node, callee.name.name))
        case nodes.Name() if cx.is_in_a_library:
            if found := comptime_call(cx, node, callee.name):
                return found
    if isinstance(callee, nodes.Attribute):
        return call_method(cx, node, callee)
    if isinstance(callee, nodes.Name):
        meaning = cx.lookup(callee.name)
        if not isinstance(meaning, Definition | Type):
            meaning = cx.prelude.function_for(cx.frame.scope.file, callee.name)
        if isinstance(meaning, Definition):
            if meaning.file is cx.prelude and callee.name in ("text", "bits"):
                refuse_text_of_positions(Arguments(cx, node, callee.name))
            call = call_function(cx, node, meaning)
            is_directions = meaning.file is cx.prelude and callee.name == "directions"
            return written_out(call) if is_directions else call
        if isinstance(meaning, Type):
            return (make_piece if meaning.name == "piece" else make_record)(cx, node, meaning)
        if callee.name in names.FUNCTIONS:  # even beside a variable, which cannot be called
            return BY_RULE.get(callee.name, by_signature)(Arguments(cx, node, callee.name))
    value = cx.known(callee)
    hint = hidden_phrase(cx, callee.span) or "index with `[...]`, and multiply with `*`"
    message = f"`{brief(callee.span)}` is {value.type}, not a function"
    raise cx.refuse(message, node.span, hint, *origin(cx, value))


def written_out(call: ir.Expression) -> ir.Expression:
    """`directions("RD")` as `[right, down]`, so that a loop does not read the letters each time."""
    match call:
        case ir.Call(arguments=[ir.Const(value=str(letters))]) if letters:
            steps = [DIRECTION_NAMES.get(letter.lower()) for letter in letters]
            if all(steps):
                items: list[ir.Expression] = [ir.Const(call.span, PAIR, step) for step in steps]
                return ir.Prim(call.span, call.type, "list", items)
    return call


def call_method(cx: Context, node: nodes.Call, callee: nodes.Attribute) -> ir.Expression:
    subject, name = cx.known(callee.subject), callee.name.name
    if name not in methods(cx.registry.standard, subject.type):
        raise no_member(cx, subject, callee.name)
    if prefix := method_prefix(subject.type):
        return call_function(cx, node, cx.prelude.definition(prefix + name), subject)
    call = Arguments(cx, node, name)
    if name == "sort":
        call.expect(0, 0, "key", "reverse")
        body: ir.Body = []
        items = ir.bind_temporary(subject, body)
        refill = ir.Prim(node.span, NOTHING, "refill", [items, sorted_list(call, items)])
        return ir.after(body, refill)
    if name in ("append", "extend") and isinstance(subject, ir.Read):
        subject.tally = True
    return by_signature(call, subject)


def call_primitive(call: Arguments) -> ir.Expression:
    """`core.NAME(...)`. An operand that is left out is no argument."""
    cx, name = call.cx, f"core.{call.name}"
    if name == "core.promise":  # the registry has read it
        return ir.Prim(call.span, NOTHING, "none", [])
    cx.round.handed_on.update(call.node.arguments)
    values = [value for value in call.take(0, None) if value.type is not ABSENT]
    forms = [form for form in forms_of(name) if len(PRIMITIVES[form].parameters) == len(values)]
    if not forms:
        raise cx.refuse(f"there is no `{name}` of {counted(len(values), 'argument')}", call.span)
    result = prim(cx, call.span, forms[0], *values)
    kinds = [
        value.value for value in values if isinstance(value, ir.Const) and value.value in KINDS
    ]
    if kind := KINDS[kinds[0]] if name in ("core.box", "core.path") and kinds else KINDS.get(name):
        result.type = region_type(result.type.parts[0], kind, result.type.flavor)
    return result


def by_signature(call: Arguments, *subject: ir.Expression) -> ir.Expression:
    cx = call.cx
    owner = subject[0].type.name if subject else "call"
    forms = {
        len(PRIMITIVES[form].parameters) - len(subject): form
        for form in forms_of(f"{owner}.{call.name}")
    }
    if (owner, call.name, len(call.node.arguments)) == ("map", "get", 1):
        hint = "write `m.get(key, 0)`, or `m[key]` if the key must be there"
        raise cx.refuse("`get` needs a default, since gridlang has no `None`", call.span, hint)
    if (owner, call.name) in (("set", "pop"), ("map", "keys"), ("map", "items")):
        await_keys(cx, subject[0])
    start = call.name == "enumerate" and "start" in call.keywords
    values = [*subject, *call.take(min(forms), max(forms) - start, *["start"] * start)]
    values += [cx.value(call.keywords["start"])] if start else []
    if call.name == "enumerate" and not subject:  # its source may be endless when only looped over
        return prim(cx, call.span, forms[len(values)], *values)
    form = forms[len(values) - len(subject)]
    wanted = PRIMITIVES[form].parameters
    for number, type in enumerate(wanted):
        if type.startswith("each"):
            items, item = in_full(cx, values[number])
            values[number] = as_keys(cx, items, item, False) if owner == "set" else items
    return prim(cx, call.span, form, *values)


def call_len(call: Arguments) -> ir.Expression:
    [value] = call.take(1)
    name = call.cx.require_known(value).type.name
    if name == "grid":
        hint = "write `height`, `width` or `count(grid)`"
        raise call.cx.refuse("a grid has no one length", call.span, hint)
    if name == "region":
        return prim(call.cx, call.span, "region.size", value)
    refuse_size_of_set_of_region(call, value)
    if name not in ("heap", "tuple", "record"):
        each(call.cx, value)
    return ir.Prim(call.span, INT, "len.range" if name == "range" else "len", [uncopied(value)])


def call_int(call: Arguments) -> ir.Expression:
    cx, (value, *base) = call.cx, call.take(1, 2)
    if cx.require_known(value).type.name == "text" or base:
        radix = fit(cx, base[0], INT) if base else ir.const(call.span, 10)
        return ir.Prim(call.span, INT, "parse", [fit(cx, value, Type("text")), radix])
    if value.type.name == "float":
        return prim(cx, call.span, "float.truncate", value)
    return as_int(cx, value)


def call_float(call: Arguments) -> ir.Expression:
    [value] = call.take(1)
    if call.cx.require_known(value).type.name == "text":
        return prim(call.cx, call.span, "float.parse", value)
    return fit(call.cx, value, FLOAT)


def call_pow(call: Arguments) -> ir.Expression:
    values = call.take(2, 3)
    if len(values) == 2 and any(value.type.name == "float" for value in values):
        return prim(call.cx, call.span, "float.**", *values)
    return prim(call.cx, call.span, f"call.pow/{len(values)}", *values)


def call_on_number(call: Arguments) -> ir.Expression:
    """`abs`, `sign`, `round`, `floor` and `ceil`, which take an integer or a float."""
    cx, values = call.cx, call.take(1, 1 + (call.name == "round"))
    is_float = cx.require_known(values[0]).type.name == "float"
    if call.name == "sign" and values[0].type.name == "tuple":
        return sign_of_position(cx, call.span, values[0])
    if len(values) == 2:
        number = values[0] if is_float else as_int(cx, values[0])
        return prim(cx, call.span, f"{number.type.name}.round_to", number, values[1])
    if is_float:
        return prim(cx, call.span, f"float.{call.name}", *values)
    if call.name in ("abs", "sign"):
        return prim(cx, call.span, f"call.{call.name}", *values)
    return as_int(cx, values[0])


def sign_of_position(cx: Context, span: Span, position: ir.Expression) -> ir.Expression:
    body: ir.Body = []
    held, rank = ir.bind_temporary(position, body), len(position.type.parts)
    for part in position.type.parts:
        cx.require_known(position, part)
    exactly(cx, position, position_type(max(rank, 2)))
    signs = [
        prim(cx, span, "call.sign", ir.field_of(span, copy(held), axis)) for axis in range(rank)
    ]
    return ir.after(body, ir.Prim(span, position.type, "tuple", signs))


def call_copy(call: Arguments) -> ir.Expression:
    [value] = call.take(1)
    if call.cx.require_known(value).type.name == "region":
        return prim(call.cx, call.span, "region.copy", value)
    if value.type.contains("piece") and not call.cx.uses_core:
        hint = "make a new piece from its fields; `list(xs)` is a new list of the same pieces"
        raise call.cx.refuse("a piece cannot be copied", call.span, hint)
    return ir.Prim(call.span, value.type, "copy", [value])


def call_container(call: Arguments) -> ir.Expression:
    """`list`, `tuple`, `set`, `dict`, `queue` and `heap`."""
    cx, kind = call.cx, {"tuple": "seq", "dict": "map"}.get(call.name, call.name)
    empty = ir.Prim(call.span, Type("list", cx.hole_for(call.node)), "list", [])
    [source] = call.take(0, 1) or [empty]
    if kind == "map" and cx.require_known(source).type.name == "map":
        return prim(cx, call.span, "map.copy", source)
    refuse_tuple_of_region(call, source)
    source, item = in_full(cx, source)
    if kind == "map" and item.name in ("list", "seq"):
        source, item = each(cx, cx.built_in(source.span, "lists_as_pairs", source))
    if kind in ("set", "map") and item.contains("grid"):
        source = as_keys(cx, source, item, kind == "map")
        item = source.type.parts[0]
    if kind == "map":
        entry = Type("tuple", cx.hole_for(call.node, 1), cx.hole_for(call.node, 2))
        if not unify(item, entry):
            message = f"`dict` takes pairs of a key and a value, but this is {source.type}"
            raise cx.refuse(message, source.span)
    if kind == "heap":
        require_ordered(cx, item, call.span)
        require_immutable(cx, item, call.span, "an item of a heap")
    return ir.Prim(call.span, container(cx, call.node, kind, item), f"as.{kind}", [source])


def call_zip(call: Arguments) -> ir.Expression:
    """`zip` and `product`."""
    cx = call.cx
    is_power = call.name == "product" and "repeat" in call.keywords
    values = call.take(1, 1, "repeat") if is_power else call.take(1, None)
    sources = [(in_full if call.name == "product" else each)(cx, value) for value in values]
    if is_power:
        times = fit(cx, cx.value(call.keywords["repeat"]), INT)
        [(items, item)] = sources
        return ir.Prim(call.span, Type("list", Type("seq", item)), "product.repeat", [items, times])
    type = Type("list", Type("tuple", *(item for _, item in sources)))
    return ir.Prim(call.span, type, call.name, [source for source, _ in sources])


def call_find(call: Arguments) -> ir.Expression:
    cx, (value, *where) = call.cx, call.take(1, 2, "default")
    body: ir.Body = []
    value = ir.bind_temporary(value, body) if where else value
    region = as_region(cx, where[0] if where else current_grid(cx, call.span))
    default = [cx.value(call.keywords["default"])] if call.keywords else []
    form = f"region.find/{2 + len(default)}"
    return ir.after(body, prim(cx, call.span, form, region, value, *default))


def call_wrap(call: Arguments) -> ir.Expression:
    return prim(call.cx, call.span, "grid.wrap", current_grid(call.cx, call.span), *call.take(1))


BY_RULE: dict[str, Callable[[Arguments], ir.Expression]] = {
    **AGGREGATES,
    **dict.fromkeys(["list", "tuple", "set", "dict", "queue", "heap"], call_container),
    **dict.fromkeys(["abs", "sign", "round", "floor", "ceil"], call_on_number),
    "float": call_float,
    "pow": call_pow,
    "len": call_len,
    "int": call_int,
    "copy": call_copy,
    "zip": call_zip,
    "product": call_zip,
    "find": call_find,
    "str": lambda call: as_text(printable(call.cx, call.cx.require_known(call.take(1)[0]))),
    "bool": lambda call: as_bool(as_test(call.cx, *call.take(1))),
    "wrap": call_wrap,
}
