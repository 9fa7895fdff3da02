"""Checking a use of a phrase. It is a call of the phrase's function, for each region of a plural.

A user's phrase becomes an `ir.Call`, like that of any function. One of the standard library or in
Python becomes an `ir.Apply`, which also tells the passes what they may rely on.
"""

from __future__ import annotations

import inspect
from copy import copy

from gridlang.check.coercion import as_region, names_cells, prim, require_immutable
from gridlang.check.context import Context, brief, checks
from gridlang.check.definitions import meaning_of
from gridlang.check.functions import call, without_kinds
from gridlang.check.guards import certain_failure
from gridlang.check.operands import Operands
from gridlang.check.regions import joined
from gridlang.ir import nodes as ir
from gridlang.ir.phrases import MEANINGS, STENCILS, Parameter, PhraseFacts
from gridlang.ir.types import NOTHING, PLAIN, Type, hole, parse_type, unify
from gridlang.lower.spaces import is_place, part_of
from gridlang.registry.declarations import PluginPhrase, declaration_of
from gridlang.registry.standard import twin_of
from gridlang.syntax import nodes


@checks(nodes.Phrase)
def check_phrase(cx: Context, node: nodes.Phrase) -> ir.Expression:
    phrase, definition = meaning_of(cx, node)
    operands = Operands(cx, node, phrase, definition)
    use: ir.Apply | ir.Call
    if definition is None:
        assert isinstance(phrase, PluginPhrase)
        use = python_call(operands, phrase)
    else:
        use = function_call(operands)
        if node.rule.span.source.is_built_in and "pieces" not in phrase.promises:
            use = built_in(operands, use)
    if use.type.name == "grid":
        require_immutable(cx, use.type.parts[0], node.span, "a cell")
    if operands.plural:
        return for_each(operands, use, *operands.plural)
    return finished(operands, use)


def function_call(operands: Operands) -> ir.Call:
    cx, node, definition = operands.cx, operands.node, operands.definition
    assert definition is not None
    if isinstance(operands.phrase, PluginPhrase):
        add_python_defaults(operands, operands.phrase)
    called = call(cx, node, definition, operands.for_definition(), operands.known)
    called.type = own_copy(called.type)
    name = definition.node.name
    if (node.rule.slot == "verb") != (called.type.name == "nothing"):
        is_verb = node.rule.slot == "verb"
        problem = "is a verb's, so it cannot" if is_verb else f"is a {node.rule.slot}'s, so it must"
        hint = "a `verb` is a statement; a `primary` or a `maker` gives a value"
        raise cx.refuse(f"`{name.name}` {problem} return a value", name.span, hint)
    if node.rule.slot == "relation" and called.type.name not in ("bool", "?"):
        message = f"`{name.name}` is a relation's, but gives {called.type}"
        raise cx.refuse(message, name.span, "return a truth value, or make the rule a `primary`")
    if failure := certain_failure(called):
        raise cx.refuse(failure[0], node.span, failure[1])
    return called


def own_copy(type: Type) -> Type:
    """The same type, whose regions can lose their kind without the function's result doing so."""
    if type.is_plural:
        return Type("list", own_copy(type.parts[0]))
    return type.flavored(type.flavor) if type.name == "region" else type


def built_in(operands: Operands, called: ir.Call) -> ir.Apply:
    """Its promises and its Python twin are for the regions of plain grids."""
    cx, phrase, rule = operands.cx, operands.phrase, operands.node.rule
    is_usual = operands.space.space is None and not operands.is_on_a_list
    promises = phrase.promises if is_usual else frozenset()
    module, shortcuts = (twin_of(rule) if is_usual else None) or ("", {})
    facts = PhraseFacts(
        rule.name,
        module,
        tuple(Parameter(parameter.name, parameter.role) for parameter in phrase.parameters),
        cx.round.phrase_effects.of(called.function),
        rule.usage,
        moves="moves" in promises,
        offsets=next((STENCILS[word] for word in STENCILS if word in promises), ()),
        shortcuts=tuple(shortcuts.items()),
        meaning=next((word for word in MEANINGS if word in promises), ""),
    )
    function = called.function if cx.keeps_bodies or not facts.has_python else None
    return ir.Apply(called.span, called.type, facts, list(operands.found.values()), function)


def python_call(operands: Operands, phrase: PluginPhrase) -> ir.Apply:
    function, span = phrase.function, operands.node.span
    if phrase.is_stub:
        message = f"`{phrase.rule.usage}`, from {phrase.origin}, has no body"
        hint = (
            f"its Python function is empty, and there is no `def {function.__name__}` in "
            f"{phrase.plugin.bodies_path}; a package must install that file with its module"
        )
        raise operands.cx.refuse(message, span, hint)
    facts = PhraseFacts(
        function.__name__,
        function.__module__,
        phrase.parameters,
        phrase.effects,
        phrase.rule.usage,
        plugin=phrase.plugin.module.__name__,
        moves=declaration_of(function).moves,
    )
    result = parse_type(phrase.result, operands.holes | {"Space": PLAIN})
    return ir.Apply(span, result, facts, list(operands.found.values()))


def add_python_defaults(operands: Operands, phrase: PluginPhrase) -> None:
    """A plugin's body in gridlang takes the defaults of the function that declares it."""
    declared = inspect.signature(phrase.function).parameters
    for parameter, value in operands.found.items():
        default = declared[parameter.name].default
        if value is None and isinstance(default, int | float | str | tuple):
            operands.found[parameter] = ir.const(operands.node.span, default)


def finished(operands: Operands, use: ir.Apply | ir.Call) -> ir.Expression:
    cx, phrase = operands.cx, operands.phrase
    if isinstance(use, ir.Apply):
        return operands.space.finished(use)
    is_region = phrase.rule.slot in ("place", "selection")
    result = as_regions(operands, use) if is_region else operands.space.finished(use)
    if isinstance(phrase, PluginPhrase):
        declared = parse_type(phrase.result, operands.holes | {"Space": hole()})
        if not unify(without_kinds(result.type), without_kinds(declared)):
            message = f"`{phrase.rule.usage}` gives {declared}, but its body gives {result.type}"
            raise cx.refuse(message, use.span)
    return result


def as_regions(operands: Operands, use: ir.Call) -> ir.Expression:
    """The function of a region may give positions, or for a plural lists of them.

    They lie in the grid of its first region or area, or else in the current grid.
    """
    cx, type = operands.cx, operands.cx.require_known(use).type
    for part in type.within():
        cx.require_known(use, part)
    if type.name == "region" or type.is_plural:
        return operands.space.finished(use)
    body: ir.Body = []
    home = None
    if places := [n for n, argument in enumerate(use.arguments) if is_place(argument.type)]:
        for number in range(places[0] + 1):
            if not isinstance(argument := use.arguments[number], ir.Formula):
                use.arguments[number] = ir.bind_temporary(argument, body)
        home = copy(use.arguments[places[0]])
        home = home if home.type.name == "grid" else prim(cx, use.span, "core.grid", home)
    given = ir.bind_temporary(operands.space.finished(use), body, "positions")
    rank = (home or cx.grid).type.rank or 2
    if names_cells(type, rank):
        region = as_region(cx, given, home)
        region.type = part_of(region)
        return ir.after(body, region)
    if type.name != "list" or not names_cells(type.parts[0], rank):
        hint = "its function returns a region or a list of positions; for a plural, a list of those"
        raise cx.refuse(f"`{brief(use.span)}` is a region, but gives {type}", use.span, hint)
    one = ir.temporary("part", type.parts[0])
    return ir.after(body, joined(one, given, as_region(cx, ir.read(use.span, one), home)))


def for_each(
    operands: Operands, use: ir.Apply | ir.Call, one: ir.Variable, plural: ir.Expression
) -> ir.Expression:
    """A phrase on a plural applies to each in turn. Its other operands are worked out once."""
    span, slot = use.span, operands.node.rule.slot
    body: ir.Body = []
    for number, argument in enumerate(use.arguments):
        if argument and mentions(argument, one):
            later = use.arguments[number + 1 :]
            if any(a and not isinstance(a, ir.Formula) and not is_plain(a) for a in later):
                plural = ir.bind_temporary(plural, body, "plural")
        elif argument and not isinstance(argument, ir.Formula):
            use.arguments[number] = ir.bind_temporary(argument, body)
    each = finished(operands, use)
    if slot == "selection":
        return ir.after(body, joined(one, plural, each))
    if slot != "verb":
        loop = ir.For(span, one, plural, [ir.Yield(span, each)])
        return ir.after(body, ir.Fold(span, Type("list", each.type), "list", [loop]))
    body.append(ir.For(span, one, plural, [ir.Do(span, each)]))
    return ir.Let(span, NOTHING, body, ir.Prim(span, NOTHING, "none", []))


def is_plain(value: ir.Expression) -> bool:
    return isinstance(value, ir.Const) or (isinstance(value, ir.Read) and value.is_steady)


def mentions(value: ir.Expression, variable: ir.Variable) -> bool:
    return any(isinstance(node, ir.Read) and node.variable is variable for node in ir.walk(value))
