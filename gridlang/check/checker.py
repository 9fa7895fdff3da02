"""Running the checker's rules over a program until its types settle."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from functools import partial
from typing import Any

from gridlang.check import blocks, library, phrases, searches, statements  # noqa: F401  (they add the rules)
from gridlang.check.block_rules import apply_block_rules
from gridlang.check.context import Context, Frame, Round, brief
from gridlang.check.definitions import gather
from gridlang.check.functions import check_instance, new_instance
from gridlang.check.lost_changes import lost_changes
from gridlang.check.names import VARIABLES, no_value_yet
from gridlang.check.scopes import Definition, File
from gridlang.diagnostics import MAX_ERRORS, NO_GRID_CODE, Diagnostic, GridlangError, Span
from gridlang.ir import nodes as ir
from gridlang.ir.effects import callee_of, reach
from gridlang.ir.types import INT, PAIR, Type, hole, outline, unify
from gridlang.lower import compounds  # noqa: F401
from gridlang.lower.caching import add_caches
from gridlang.lower.frozen import late_grids
from gridlang.lower.piece_blocks import apply_piece_rules
from gridlang.lower.pieces import empty_tables
from gridlang.registry.registry import Registry
from gridlang.syntax import nodes

# A round carries a type at least one statement backwards; real programs settle in two or three.
MAX_ROUNDS = 50


def check(
    module: nodes.Module,
    registry: Registry,
    given_cell: Type | None = None,
    keeps_bodies: bool = False,
) -> ir.Program:
    """The program's IR, or a `GridlangError` with all that is wrong with it.

    `given_cell` is the cell type of a current grid that the caller will supply, inside a list
    for each axis past two. With `keeps_bodies`, a phrase that has a Python twin keeps its body too.
    """
    cx, program, errors = widened(
        partial(Context, registry, VARIABLES, keeps_bodies), module, given_cell
    )
    if errors:
        raise GridlangError(*errors)
    for flavor in cx.flavors.values():
        flavor.make_plain()
    for kind in program.kinds:
        kind.type.make_number()
    return program


def examine(
    module: nodes.Module, registry: Registry
) -> tuple[list[Diagnostic], list[tuple[Span, Type]]]:
    """For an editor: what is wrong, and the type of each expression and variable that has one."""
    cx, _, errors = widened(partial(Context, registry, VARIABLES, False), module, None)
    scopes: list[Mapping[Any, object]] = [
        *(file.names for file in cx.tops),
        *(scope.variables for scope in cx.round.instances),
    ]
    variables = [
        found for names in scopes for found in names.values() if isinstance(found, ir.Variable)
    ]
    return errors, cx.round.types + [(found.span, found.type) for found in variables if found.span]


def widened(
    new_context: Callable[[], Context], module: nodes.Module, given_cell: Type | None
) -> tuple[Context, ir.Program, list[Diagnostic]]:
    """Start again whenever results or costs turn out to be wider numbers, or keys to be grids."""
    known: dict[object, Type] = {}
    late: set[Span] = set()
    while True:
        cx = new_context()
        cx.widened, cx.late_grids = dict(known), late
        program, errors = typed(cx, module, given_cell)
        if (cx.widened, late_grids(cx)) == (known, late):
            return cx, program, errors
        known, late = cx.widened, late_grids(cx)


def typed(
    cx: Context, module: nodes.Module, given_cell: Type | None
) -> tuple[ir.Program, list[Diagnostic]]:
    if given_cell is not None:
        *lists, cell = given_cell.within()
        cx.grid.type = Type(
            "grid", cell, flavor=cx.flavor(f"{len(lists) + 2}-D") if lists else None
        )
    main = gather(cx, module)
    errors = list(cx.round.errors.values())
    if any("at" not in kind.fields for kind in cx.kinds.values()):
        return ir.Program([], [], cx.grid, False), errors
    body = settle_types(cx, main)
    while not cx.round.errors and cx.round.unknown and assume_integers(cx):
        body = settle_types(cx, main)
    core = next(filter(None, (file.module.uses_core for file in cx.tops)), None)
    program = ir.Program(body, functions_of(cx, body), cx.grid, given_cell is not None, core)
    program.kinds = list(cx.kinds.values())
    program.body[:0] = [statement for kind in program.kinds for statement in empty_tables(kind)]
    is_complete = not cx.round.unknown
    report_unknown(cx)
    check_uncalled(cx)
    errors += cx.round.errors.values()
    if is_complete and not errors:
        errors += lost_changes(program)
    if is_complete or errors:
        errors += [found for found in apply_piece_rules(program, cx.round) if not errors]
        errors += [
            found for found in apply_block_rules(program, cx.round) if not errors or found.notes
        ]
    if not errors:
        errors += add_caches(program, cx.cached)
    return program, sorted(dict.fromkeys(errors), key=source_order)[:MAX_ERRORS]


def functions_of(cx: Context, body: ir.Body) -> list[ir.Function]:
    """The program's own, and those of the standard library for which no Python twin stands."""
    functions = [scope.function for scope in cx.round.instances if scope.function]
    own = [statement for f in functions if not f.is_built_in for statement in f.body]
    called = set(map(callee_of, reach(*body, *own)))
    return [function for function in functions if function in called or not function.is_built_in]


def source_order(diagnostic: Diagnostic) -> tuple[str, int]:
    assert diagnostic.span is not None
    return diagnostic.span.source.name, diagnostic.span.start


def settle_types(cx: Context, main: File) -> ir.Body:
    before = None
    for _ in range(MAX_ROUNDS):
        cx.round = Round(files={main})
        with cx.inside(Frame(cx.tops[main])):
            body = cx.block(main.module.body)
        learnt = [without_holes(type) for type in lasting_types(cx)]
        if learnt == before:
            break
        before = learnt
    return body


def without_holes(type: Type) -> list[object]:
    """An outline in which all holes look alike, as each round links old holes to new ones."""
    return [
        ("?",) if isinstance(part, tuple) and isinstance(part[0], Type) else part
        for part in outline(type)
    ]


def lasting_types(cx: Context) -> list[Type]:
    """The types that carry over from one round to the next."""
    found = [cx.grid.type]
    for scope in [*cx.tops.values(), *cx.instances]:
        found += [*scope.holes.values(), *(variable.type for variable in scope.variables.values())]
        if scope.function:
            found.append(scope.function.result)
        else:
            meanings = scope.file.names.values()
            found += [meaning.type for meaning in meanings if isinstance(meaning, ir.Variable)]
    return found + records(cx)


def records(cx: Context) -> list[Type]:
    """The types of the records, and of the tables that hold the fields of pieces."""
    meanings = (meaning for file in cx.tops for meaning in file.names.values())
    tables = [table.type for kind in cx.kinds.values() for table in kind.tables]
    return [meaning for meaning in meanings if isinstance(meaning, Type)] + tables


def assume_integers(cx: Context) -> bool:
    """Where nothing says what a result or an empty container is, take integers."""
    for kind in cx.kinds.values():  # or a position, for a piece that is never made
        if (at := kind.fields["at"].type.parts[1]).name == "?":
            return unify(at, PAIR) and unify(kind.standing.type.parts[0], PAIR)
    results = [scope.function.result for scope in cx.round.instances if scope.function]
    scopes = [*cx.tops.values(), *cx.round.instances]
    items = [type for scope in scopes for type in scope.holes.values()]
    for group in results, items, records(cx):
        holes = [part for type in group for part in type.within() if part.name == "?"]
        if holes:
            return all(unify(part, INT) for part in holes)
    return False


def report_unknown(cx: Context) -> None:
    """Say what could not be typed, unless that may only follow from another error."""
    unknown = cx.round.unknown
    grids = [value for value in unknown if isinstance(value, ir.Read) and value.variable is cx.grid]
    if grids and cx.grid not in cx.round.assigned:
        hint = "make one first, with `read grid h by w` or `new grid h by w filled 0`"
        cx.refuse("there is no grid to work on", grids[0].span, hint, code=NO_GRID_CODE)
    if not unknown or cx.round.errors:
        return
    value = unknown[0]
    if isinstance(value, ir.Read) and value.type.name == "?" and not value.variable.temporary:
        no_value_yet(cx, value.variable, value.span)
    else:
        hint = "start it off with a value of the type that you mean"
        cx.refuse(f"nothing says what type `{brief(value.span)}` has", value.span, hint)


def check_uncalled(cx: Context) -> None:
    """A function that is never called has no types, but its names can still be checked."""
    meanings = (meaning for file in cx.tops for meaning in file.names.values())
    for definition in [meaning for meaning in meanings if isinstance(meaning, Definition)]:
        is_phrase = definition.phrase is not None  # its branches depend on what it is given
        if not is_phrase and not any(found in cx.round.instances for found in definition.instances):
            types = tuple(hole() for _ in definition.node.parameters)
            check_instance(cx, definition, new_instance(cx, definition, types, {}), None)
