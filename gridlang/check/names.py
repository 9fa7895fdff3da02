"""What a name means: the program's own meaning first, then the predefined one."""

from __future__ import annotations

import re

from gridlang.check.coercion import current_grid, exactly, prim
from gridlang.check.comptime import formula_call
from gridlang.check.context import Context, GiveUp, brief, checks
from gridlang.check.hints import hidden_phrase
from gridlang.check.scopes import Definition
from gridlang.diagnostics import MAX_ERRORS, Span, nearest
from gridlang.ir import nodes as ir
from gridlang.ir.primitives import members
from gridlang.ir.types import ABSENT, BLOCK, BOOL, PAIR, Type
from gridlang.lower.pieces import in_play, kind_of
from gridlang.syntax import nodes
from gridlang.syntax.grammar import core_words
from gridlang.syntax.hints import SYNONYMS

DIRECTIONS = {"up": (-1, 0), "right": (0, 1), "down": (1, 0), "left": (0, -1)}
HEADINGS = {
    "sides": list(DIRECTIONS.values()),
    "compass": [(-1, 0), (-1, 1), (0, 1), (1, 1), (1, 0), (1, -1), (0, -1), (-1, -1)],
}
PRONOUNS = ("it", "here", "that")
VARIABLES = frozenset(
    [*DIRECTIONS, *HEADINGS, *PRONOUNS, "grid", "cells", "height", "width", "eof"]
)
# The functions that are not written in gridlang.
FUNCTIONS = frozenset([
    *members("call"),  # those with a signature; the others have a rule in library.py
    "all", "any", "bool", "copy", "count", "dict", "find", "first", "heap", "int", "len", "list",
    "max", "min", "product", "queue", "set", "sorted", "str", "sum", "tuple", "wrap", "zip",
    "ceil", "float", "floor", "round",
])  # fmt: skip

UPDATE = re.compile(r"[ \t]*(\*\*|//|<<|>>|[-+*/%&|^])=")  # what follows the name in `n += 1`

UNKNOWN_NAME_HINTS = {
    "input": "read with `read a, b`, `read word`, `read line` or `read grid h by w`",
    "sys": "read with `read a, b`, `read word`, `read line` or `read grid h by w`",
    "word": "`read word` gives the word; keep it with `word = read word`",
    "line": "`read line` gives the line; keep it with `line = read line`",
    "open": "a program has no files: it reads its input with `read`, and writes with `print`",
    "map": "read integers with `read a, b` or `read n ints`; else write `[f(x) for x in xs]`",
    "filter": "write `xs where CONDITION`, or a comprehension",
    "deque": "a double-ended queue is `queue()`",
    "heappush": "make a `heap()`, then use its `push`, `pop` and `peek`",
    "defaultdict": "use a map with `m.get(key, default)` or `m.setdefault(key, default)`",
    "accumulate": "keep a running total in a loop; for sums of boxes, there is `prefix sums of R`",
    "reduce": "write a loop, or use `sum`, `prod`, `min`, `max` or `gcd(*xs)`",
    "bisect": "write `bisect_left(xs, v)` or `bisect_right(xs, v)`",
    "insort": "write `xs.insert(bisect_right(xs, v), v)`",
    "chain": "write `[*xs, *ys]`, or for a list of lists `[x for xs in lists for x in xs]`",
    "groupby": "`runs of R` gives the runs of equal cells, and `group xs by KEY` all of each key",
    "math": "call its functions by their own names, as in `sqrt(x)` and `prod(xs)`",
    "itertools": "call its functions by their own names, as in `product(xs, ys)`",
    "heapq": "make a `heap()`, then use its `push`, `pop` and `peek`",
    "Counter": "`tally(xs)` is a map from each item to its count",
    "randint": "write `random(1..6)`",
    "choice": "write `random(xs)`",
    "deepcopy": "`copy` is deep",
    "exit": "`stop` ends the program",
    "quit": "`stop` ends the program",
    "inf": "use a large integer, such as `10**18`",
    "cache": "write `cached` after the parameters: `def ways(p) cached:`",
    "__name__": "a program simply runs from its first line, so call your function directly",
    "true": "write `True`",
    "false": "write `False`",
    "next": "`first(...)` gives the first item",
    "it": "`it` is the value in hand in `where`, `with`, `by`, `joined if`, `costing` and `key=`",
    "here": "`here` is the position in hand in a condition or key on a region",
    "that": "`that` is the neighbour in `joined if`",
}


@checks(nodes.Name)
def check_name(cx: Context, node: nodes.Name) -> ir.Expression:
    name, span = node.name, node.span
    meaning = cx.lookup(name)
    if isinstance(meaning, ir.Variable):
        if meaning.type is ABSENT:  # it can only be asked about, or handed on
            if node not in cx.round.handed_on and not cx.uses_core:
                hint = f"give it a default, or use it only after `if given({name}):`"
                raise cx.refuse(f"`{name}` has no value, since its operand is left out", span, hint)
            return ir.Prim(span, ABSENT, "absent", [])
        if meaning.type is BLOCK:
            raise cx.refuse(
                f"`{name}` is the block", span, f"run it with `{name}()`, on a line of its own"
            )
        if meaning.type.name == "formula" and node not in cx.round.handed_on:
            return formula_in_hand(cx, node, meaning)
        check_pronoun(cx, node, meaning)
        check_assigned(cx, meaning, span)
        return ir.read(span, meaning)
    if isinstance(meaning, Type) and meaning.name == "piece":
        return in_play(span, kind_of(cx, meaning))
    if meaning is not None or name in FUNCTIONS or name in cx.registry.standard.public:
        hint = f"call it with brackets: `{name}(...)`"
        if "it" in (cx.frame.inner or [{}])[-1]:
            hint = f"call it on the value in hand: `{name}(it)`"
        raise cx.refuse(f"`{name}` is a function, not a value", span, hint)
    if name not in VARIABLES or name in PRONOUNS:
        raise unknown_name(cx, node)
    return built_in(cx, node)


def formula_in_hand(cx: Context, node: nodes.Name, formula: ir.Variable) -> ir.Expression:
    """A formula that is only named takes the `it` and `here` of the phrase round it."""
    wanted = [["it"], ["it", "here"], ["it", "that", "here"]][len(formula.type.parts) - 2]
    found = [cx.lookup(pronoun) for pronoun in wanted]
    pronouns = [ir.read(node.span, v) for v in found if isinstance(v, ir.Variable) and not v.span]
    if len(pronouns) < len(wanted):
        message = f"`{node.name}` is a formula in `it`, and here nothing is in hand"
        hint = (
            f"name it after `where` or `with`, or call it: `{node.name}({', '.join(wanted)})`\n"
            "an operand that is worked out once is a `value`, not a `formula` or a `condition`"
        )
        raise cx.refuse(message, node.span, hint.replace("(it, here)", "(grid[p], p)"))
    return formula_call(cx, node.span, formula, list(pronouns))


def built_in(cx: Context, node: nodes.Name) -> ir.Expression:
    name, span = node.name, node.span
    if name in DIRECTIONS:
        return ir.const(span, DIRECTIONS[name])
    if name in HEADINGS:
        headings: list[ir.Expression] = [ir.const(span, heading) for heading in HEADINGS[name]]
        return ir.Prim(span, Type("list", PAIR), "list", headings)
    if name == "eof":
        return ir.Prim(span, BOOL, "eof", [])
    if name in ("height", "width"):
        return prim(cx, span, f"grid.{name}", current_grid(cx, span))
    area = cx.round.areas.pop(node, None) or current_grid(cx, span)
    if name == "cells" and area.type.name == "grid":
        return prim(cx, span, "grid.whole", area)
    return area


def check_pronoun(cx: Context, node: nodes.Name, meaning: ir.Variable) -> None:
    """Refuse a phrase's `it` where the program has a variable of that name too."""
    if node.name not in PRONOUNS or meaning.span is not None:
        return
    written = [inner.get(node.name) for inner in cx.frame.inner]
    own = [*written, cx.frame.scope.variables.get(node.name), cx.frame.scope.file.find(node.name)]
    for other in own:
        if isinstance(other, ir.Variable) and other.span is not None:
            message = f"`{node.name}` could be your variable or the phrase's own `{node.name}`"
            hint = "give your variable another name"
            raise cx.refuse(message, node.span, hint, ("your variable is here", other.span))


def check_assigned(cx: Context, variable: ir.Variable, span: Span) -> None:
    """Refuse a variable that cannot have a value yet. Doubtful cases are left to the run."""
    frame = cx.frame
    is_elsewhere = variable.is_global and (frame.scope.function or variable.volatile)
    if not (variable in cx.round.assigned or variable.temporary or frame.loops or is_elsewhere):
        raise no_value_yet(cx, variable, span)


def no_value_yet(cx: Context, variable: ir.Variable, span: Span) -> GiveUp:
    name = variable.name
    hint = f"give it one first, as in `{name} = 0`"
    is_shadow = cx.frames and not variable.is_global and cx.frame.scope.file.find(name)
    if not is_shadow and (error := only_updated(cx, variable)):
        return error
    if name in VARIABLES:
        hint = f"your variable `{name}` hides the built-in `{name}`; rename it"
    elif is_shadow:
        hint = f"this function assigns it, so it has its own; to share it, add `global {name}`"
    elif cx.frames:
        hint = hidden_phrase(cx, span) or hint
    return cx.refuse(f"`{name}` has no value yet", span, hint, ("it gets one here", variable.span))


def only_updated(cx: Context, variable: ir.Variable) -> GiveUp | None:
    """The error for `ring += 1`, where nothing but that makes a variable of the word."""
    name, span = variable.name, variable.span
    if span is None or variable.type.name != "?":
        return None
    update = UPDATE.match(span.source.text, span.end)
    if update is None:
        return None
    sign = update[1]
    places = [rule.usage for rule in cx.rules if rule.slot == "place"]
    if name == "cells" or any(usage.split(" [")[0] == name for usage in places):
        hint = f"change its cells with `fill {name} with it {sign} ...`, or start with `{name} = 0`"
        return cx.refuse(f"`{sign}=` does not work on the region `{name}`", span, hint)
    if name in VARIABLES:
        hint = f"keep it in a variable of your own, as in `my_{name} = {name}`, and change that"
        return cx.refuse(f"`{sign}=` cannot change the built-in `{name}`", span, hint)
    return cx.refuse(f"`{name}` has no value yet", span, f"give it one first, as in `{name} = 0`")


def unknown_name(cx: Context, node: nodes.Name) -> GiveUp:
    hint = UNKNOWN_NAME_HINTS.get(node.name, "")
    if not hint and len(cx.round.errors) < MAX_ERRORS:  # guessing takes a while
        hint = guess_at(cx, node.name)
    return cx.refuse(f"nothing is called `{brief(node.span)}`", node.span, hint)


def guess_at(cx: Context, name: str) -> str:
    for rule in cx.rules:
        if rule.usage.split()[0] == name:
            return f"the phrase is written `{rule.usage}`, and may need brackets here"
    scope = cx.frame.scope
    own = [*scope.variables, *(found for inner in cx.frame.inner for found in inner)]
    own += [key for file in scope.file.visible() for key in file.names if isinstance(key, str)]
    words = [*VARIABLES, *FUNCTIONS, *cx.registry.standard.public, *core_words()]
    words += [word for rule in cx.rules for word in rule.words]
    meant = nearest(name, own) or nearest(name, words, SYNONYMS)
    return f"did you mean `{meant}`?" if meant else ""


def variable_for(cx: Context, target: nodes.Name) -> ir.Variable:
    """The variable that an assignment to this name means."""
    meaning = cx.grid if target.name == "grid" else cx.lookup(target.name)
    if not isinstance(meaning, ir.Variable):
        place = meaning.node.name.span if isinstance(meaning, Definition) else None
        message = f"`{target.name}` is already a function or a record"
        if isinstance(meaning, Type) and meaning.name == "piece":
            message = f"`{target.name}` is already a kind of piece"
        hint = "choose another name"
        raise cx.refuse(message, target.span, hint, ("it is defined here", place))
    if meaning.is_global and cx.frame.scope.function:
        meaning.volatile = True
    return meaning


def give(cx: Context, variable: ir.Variable, value: ir.Expression, span: Span) -> ir.Expression:
    """Check that the variable can take this value, which is assigned at `span`."""
    cx.round.assigned.add(variable)
    if variable.type.name == "?":
        if variable is cx.grid and cx.require_known(value).type.name != "grid":
            hint = "make one with `read grid` or `new grid from ROWS`, or choose another name"
            message = f"`grid` is always the current grid, but this is {value.type}"
            raise cx.refuse(message, value.span, hint)
        variable.span = span
    note = f"`{variable.name}` is {variable.type} because of this, and a variable has one type"
    hint = "give this value a name of its own"
    with cx.filling(variable.type, value.span):
        return exactly(cx, value, variable.type, (note, variable.span), hint=hint)
