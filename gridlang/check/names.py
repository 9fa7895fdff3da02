"""What a name means: the program's own meaning first, then the predefined one."""

from __future__ import annotations

from gridlang.check.coercion import current_grid, exactly, prim
from gridlang.check.context import Context, GiveUp, checks
from gridlang.check.scopes import Definition, Meaning
from gridlang.diagnostics import Span, nearest
from gridlang.ir import nodes as ir
from gridlang.ir.primitives import members
from gridlang.ir.types import BOOL, PAIR, Type
from gridlang.syntax import nodes

DIRECTIONS = {"up": (-1, 0), "right": (0, 1), "down": (1, 0), "left": (0, -1)}
HEADINGS = {
    "sides": list(DIRECTIONS.values()),
    "compass": [(-1, 0), (-1, 1), (0, 1), (1, 1), (1, 0), (1, -1), (0, -1), (-1, -1)],
}
PRONOUNS = ("it", "here", "that")
VARIABLES = frozenset(
    [*DIRECTIONS, *HEADINGS, *PRONOUNS, "grid", "cells", "height", "width", "eof"]
)
FUNCTIONS = frozenset(
    members("call")
    + [
        "all",
        "any",
        "bool",
        "copy",
        "count",
        "dict",
        "find",
        "first",
        "heap",
        "int",
        "len",
        "list",
        "max",
        "min",
        "product",
        "queue",
        "set",
        "sorted",
        "str",
        "sum",
        "tuple",
        "wrap",
        "zip",
    ]
)

FROM_PYTHON = {
    "input": "read with `read a, b`, `read word`, `read line` or `read grid h by w`",
    "map": "write a comprehension: `[int(x) for x in words]`; an empty map is `{}`",
    "filter": "write `xs where CONDITION`, or a comprehension",
    "deque": "a double-ended queue is `queue()`",
    "heappush": "make a `heap()`, then use its `push`, `pop` and `peek`",
    "defaultdict": "use a map with `m.get(key, default)` or `m.setdefault(key, default)`",
    "Counter": "count in a map: `m[key] = m.get(key, 0) + 1`",
    "deepcopy": "`copy` is deep",
    "exit": "`stop` ends the program",
    "quit": "`stop` ends the program",
    "float": "gridlang has only whole numbers; for infinity use a large one, such as `10**18`",
    "inf": "gridlang has only whole numbers; use a large one, such as `10**18`",
    "true": "write `True`",
    "false": "write `False`",
    "next": "`first(...)` gives the first item",
    "column": "a column is `col j`",
    "columns": "the columns are `cols`",
    "it": "`it` is the value in hand in `where`, `with`, `by`, `joined if`, `costing` and `key=`",
    "here": "`here` is the position in hand in a condition or key on a region",
    "that": "`that` is the neighbour in `joined if`",
}


def lookup(cx: Context, name: str) -> Meaning | None:
    """The program's own meaning for a name, if it has one."""
    frame = cx.frame
    for inner in reversed(frame.inner):
        if name in inner:
            return inner[name]
    return frame.scope.variables.get(name) or frame.scope.file.find(name)


@checks(nodes.Name)
def check_name(cx: Context, node: nodes.Name) -> ir.Expression:
    name, span = node.name, node.span
    meaning = lookup(cx, name)
    if isinstance(meaning, ir.Variable):
        check_pronoun(cx, node, meaning)
        check_assigned(cx, meaning, span)
        return ir.read(span, meaning)
    if meaning is not None or name in FUNCTIONS:
        raise cx.refuse(
            f"`{name}` is a function, not a value",
            span,
            f"call it: `{name}(...)`; a key is written with `it`, as in `key={name}(it)`",
        )
    if name in DIRECTIONS:
        return ir.const(span, DIRECTIONS[name])
    if name in HEADINGS:
        return ir.Prim(
            span, Type("list", PAIR), "list", [ir.const(span, d) for d in HEADINGS[name]]
        )
    if name == "eof":
        return ir.Prim(span, BOOL, "eof", [])
    if name in ("grid", "cells"):
        area = cx.round.areas.pop(node, None) or current_grid(cx, span)
        return (
            area
            if name == "grid" or area.type.name == "region"
            else prim(cx, span, "grid.whole", area)
        )
    if name in ("height", "width"):
        return prim(cx, span, f"grid.{name}", current_grid(cx, span))
    raise unknown_name(cx, node)


def check_pronoun(cx: Context, node: nodes.Name, meaning: ir.Variable) -> None:
    if node.name not in PRONOUNS or meaning.span is not None:
        return
    written = [inner.get(node.name) for inner in cx.frame.inner]
    own = [*written, cx.frame.scope.variables.get(node.name), cx.frame.scope.file.find(node.name)]
    for other in own:
        if isinstance(other, ir.Variable) and other.span is not None:
            message = f"`{node.name}` could be your variable or the phrase's own `{node.name}`"
            raise cx.refuse(
                message,
                node.span,
                "give your variable another name",
                ("your variable is here", other.span),
            )


def check_assigned(cx: Context, variable: ir.Variable, span: Span) -> None:
    """Refuse a variable that cannot have a value yet. Doubtful cases are left to the run."""
    frame = cx.frame
    is_elsewhere = variable.is_global and (frame.scope.function or variable.volatile)
    if not (variable in cx.round.assigned or variable.temporary or frame.loops or is_elsewhere):
        raise no_value_yet(cx, variable, span)


def no_value_yet(cx: Context, variable: ir.Variable, span: Span) -> GiveUp:
    name = variable.name
    hint = hiding_hint(cx, name) or f"give it one first, as in `{name} = 0`"
    if cx.frames and not variable.is_global and cx.frame.scope.file.find(name):
        hint = (
            f"this function assigns `{name}`, so it has its own; to share it, add `global {name}`"
        )
    return cx.refuse(f"`{name}` has no value yet", span, hint, ("it gets one here", variable.span))


def hiding_hint(cx: Context, name: str) -> str:
    """What to say of a variable whose name is also the language's."""
    for phrase in cx.registry.phrases.values():
        if phrase.rule.startswith(f'"{name}"'):
            return f"your variable `{name}` hides the phrase `{phrase.usage}`; rename the variable"
    if name in VARIABLES | FUNCTIONS and name not in ("grid", *PRONOUNS):
        return f"your variable `{name}` hides the built-in `{name}`; rename the variable"
    return ""


def unknown_name(cx: Context, node: nodes.Name) -> GiveUp:
    scope = cx.frame.scope
    own = [*scope.variables, *(name for inner in cx.frame.inner for name in inner)]
    own += [name for file in scope.file.visible() for name in file.names if isinstance(name, str)]
    phrases = {phrase.usage.split()[0]: phrase for phrase in cx.registry.phrases.values()}
    meant = nearest(node.name, [*own, *VARIABLES, *FUNCTIONS, *phrases, "print", "stop", "break"])
    hint = FROM_PYTHON.get(node.name) or (f"did you mean `{meant}`?" if meant else "")
    if node.name in phrases:
        hint = f"the phrase is written `{phrases[node.name].usage}`, and may need brackets here"
    return cx.refuse(f"nothing is called `{node.name}`", node.span, hint)


def variable_for(cx: Context, target: nodes.Name) -> ir.Variable:
    """The variable that an assignment to this name means."""
    meaning = cx.grid if target.name == "grid" else lookup(cx, target.name)
    if not isinstance(meaning, ir.Variable):
        place = meaning.node.name.span if isinstance(meaning, Definition) else None
        raise cx.refuse(
            f"`{target.name}` is already a function or a record",
            target.span,
            "choose another name",
            ("it is defined here", place),
        )
    if meaning.is_global and cx.frame.scope.function:
        meaning.volatile = True
    return meaning


def give(cx: Context, variable: ir.Variable, value: ir.Expression, span: Span) -> ir.Expression:
    """Check that the variable can take this value, which is assigned at `span`."""
    cx.round.assigned.add(variable)
    if variable.type.name == "?":
        if variable is cx.grid and cx.settled(value).type.name != "grid":
            hint = "make one with `read grid` or `new grid from ROWS`, or choose another name"
            raise cx.refuse(
                f"`grid` is always the current grid, but this is {value.type}", value.span, hint
            )
        variable.span = span
    note = f"`{variable.name}` is {variable.type} because of this, and a variable has one type"
    return exactly(cx, value, variable.type, (note, variable.span))
