"""What the function of a phrase can find out, and do, while it is being checked.

It is checked anew for each list of argument types and each choice of words, so these are known:

- `given(x)` and `type_of(x)`, and a parameter that holds chosen words. A branch that they rule out
  is dropped, so the words may decide the type of the result.
- `refuse(message, hint)` and `refuse_in(place, SPACE, ...)` are errors before the run.

It may also call a parameter that is a formula or a block. A file that uses the core has the casts
of ops/library/axes.grid besides.
"""

from __future__ import annotations

from copy import copy

from gridlang.check.coercion import exactly
from gridlang.check.context import BlockRun, Context
from gridlang.check.scopes import WHOLE_GRID, Definition
from gridlang.diagnostics import Span
from gridlang.ir import nodes as ir
from gridlang.ir.types import BLOCK, INT, NOTHING, Type, outline, position_type
from gridlang.lower.pieces import out_of_play
from gridlang.lower.spaces import cast, no_meaning, traits_of
from gridlang.syntax import nodes

# How many arguments each cast takes, and how many come before the texts of a refusal.
CASTS = {"flat": 1, "in_space": 2, "like_space": 2, "with_axis": 2, "as_position": 2}
TEXTS_AFTER = {"refuse": 0, "refuse_in": 1}
OTHER_SPACES = "`copy(R)` makes a plain grid of a rectangle"


def decided(cx: Context, test: nodes.Expression) -> bool | None:
    """The truth of a condition that is known while checking; None for any other."""
    if not cx.is_in_a_library:
        return None
    match test:
        case nodes.Unary(operator="not", operand=operand):
            found = decided(cx, operand)
            return None if found is None else not found
        case nodes.Logic(operator=operator, left=left, right=right):
            found = decided(cx, left)
            return found if found in (None, operator == "or") else decided(cx, right)
        case nodes.Compare(
            operators=["==" | "!=" | "in" | "not in" as sign], operands=[left, right]
        ):
            found = is_among(cx, left, right, sign.endswith("in"))
            return None if found is None else found == (sign in ("==", "in"))
    if value := argument_of(cx, test, "given"):
        return cx.known(value).type.name != "absent"
    return None if (words := words_of(cx, test)) is None else bool(words)


def argument_of(cx: Context, node: nodes.Expression, function: str) -> nodes.Expression | None:
    """The x of `function(x)`, unless the program has a function of that name."""
    match node:
        case nodes.Call(callee=nodes.Name(name=name), arguments=[value]) if name == function:
            cx.round.handed_on.add(value)
            return None if isinstance(cx.lookup(name), Definition) else value
    return None


def words_of(cx: Context, node: nodes.Expression) -> object:
    """The words that a parameter holds, or whether they were written; None for anything else."""
    scope = cx.frame.scope
    if not isinstance(node, nodes.Name) or cx.lookup(node.name) is not scope.variables.get(
        node.name
    ):
        return None
    return None if scope.known.get(node.name) is WHOLE_GRID else scope.known.get(node.name)


def is_among(
    cx: Context, left: nodes.Expression, right: nodes.Expression, several: bool
) -> bool | None:
    value, other = argument_of(cx, left, "type_of"), argument_of(cx, right, "type_of")
    if value and other:
        return outline(cx.known(value).type) == outline(cx.known(other).type)
    items = right.items if several and isinstance(right, nodes.Display) else [right] * (not several)
    listed = [item.value for item in items if isinstance(item, nodes.Literal)]
    if not listed or len(listed) < len(items):
        return None
    if value:
        return not names_of_type(cx, value).isdisjoint(listed)
    words = words_of(cx, left)
    return words in listed if isinstance(words, str) else None


def names_of_type(cx: Context, node: nodes.Expression) -> set[object]:
    type = cx.known(node).type
    is_whole = cx.frame.scope.known.get(node.span.text) is WHOLE_GRID
    others = ["pair"] * type.is_pair + ["whole grid"] * is_whole
    return {type.name, *type.traits, *traits_of(type), *others}


def comptime_call(cx: Context, node: nodes.Call, name: str) -> ir.Expression | None:
    """A call that only a library's function can make, if this is one."""
    meaning = cx.lookup(name)
    if isinstance(meaning, ir.Variable) and meaning.type.name in ("formula", "block"):
        for keyword, _ in node.keywords:
            raise cx.refuse(f"`{name}` takes its values in order, without names", keyword.span)
    if isinstance(meaning, ir.Variable) and meaning.type.name == "formula":
        return formula_call(cx, node.span, meaning, cx.values(node.arguments))
    if isinstance(meaning, ir.Variable) and meaning.type is BLOCK:
        run = ir.Prim(node.span, NOTHING, "none", cx.values(node.arguments))
        cx.frame.block_runs.append(BlockRun(run, cx.frame.loops > 0, bool(cx.frame.searches)))
        return run
    if isinstance(meaning, Definition | Type):
        return None
    texts = [str(text.value) for text in node.arguments if isinstance(text, nodes.Literal)]
    if name == "given" and (is_given := decided(cx, node)) is not None:
        return ir.const(node.span, is_given)
    if name == "type_of":
        hint = 'compare it with written texts in an `if`, as in `if type_of(x) == "text":`'
        raise cx.refuse("`type_of` gives no value during the run", node.span, hint)
    if name in TEXTS_AFTER and len(texts) < len(node.arguments) - TEXTS_AFTER[name]:
        hint = "it acts before the run; `fail` takes any text"
        raise cx.refuse(f"`{name}` takes texts that are written out", node.span, hint)
    if name == "refuse":
        message, hint, *_ = [*texts, "", ""]
        raise cx.refuse(message or "the phrase refuses this", cx.phrase_place(node.span), hint)
    if name == "refuse_in" and node.arguments:
        place = cx.known(node.arguments[0]).type
        place = place.parts[0] if place.name == "list" else place
        if not set(traits_of(place)).isdisjoint(texts):
            word = cx.phrase_frame().word
            raise no_meaning(cx, word, place, cx.phrase_place(node.span), OTHER_SPACES)
        return ir.Prim(node.span, NOTHING, "none", [])
    if name == "out_of_play" and cx.uses_core and node.arguments:
        return out_of_play(cx, node.span, cx.value(node.arguments[0]))
    if name == "structure" and cx.uses_core and texts:
        return structure(cx, node, texts[0])
    is_cast = cx.uses_core and CASTS.get(name) == len(node.arguments)
    return recast(cx, node, name) if is_cast else None


def formula_call(
    cx: Context, span: Span, formula: ir.Variable, values: list[ir.Expression]
) -> ir.Expression:
    result, *pronouns = formula.type.parts
    if len(values) != len(pronouns):
        words = ["`it`", "`it` and `here`", "`it`, `that` and `here`"][len(pronouns) - 1]
        hint = f"as in `{formula.name}(grid[p], p)`" * (len(pronouns) == 2)
        raise cx.refuse(f"`{formula.name}` is called with {words}", span, hint)
    values = [exactly(cx, value, type) for value, type in zip(values, pronouns, strict=True)]
    return ir.Prim(span, result, "formula.call", [ir.read(span, formula), *values])


def structure(cx: Context, node: nodes.Call, kind: str) -> ir.Expression:
    """`structure("union-find", parents={})` is a record whose methods are `union_find__…`."""
    values = cx.values(value for _, value in node.keywords)
    record = kind, tuple(key.name for key, _ in node.keywords)
    type = Type("record", *(value.type for value in values), record=record)
    return ir.Prim(node.span, type, "tuple", values)


def recast(cx: Context, node: nodes.Call, name: str) -> ir.Expression:
    value, *others = [cx.known(argument) for argument in node.arguments]
    if name == "as_position":
        if not value.type.rank:
            raise cx.refuse("`as_position` takes a grid or a region first", value.span)
        body: ir.Body = []
        numbers = ir.bind_temporary(others[0], body, "numbers")
        parts: list[ir.Expression] = [
            ir.Prim(node.span, INT, "item", [copy(numbers), ir.const(node.span, axis)])
            for axis in range(value.type.rank)
        ]
        return ir.after(body, ir.Prim(node.span, position_type(len(parts)), "tuple", parts))
    traits: set[str] = set()
    if name == "in_space":
        traits = {*value.type.traits, node.arguments[1].span.text[1:-1]}
    elif name == "like_space":
        traits = set(others[0].type.traits)
    elif name == "with_axis":
        traits = {f"{others[0].type.rank + 1}-D"}
    return cast(value, cx.flavor(*sorted(traits, key=lambda trait: (trait != "endless", trait))))
