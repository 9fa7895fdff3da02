"""The annotations of a phrase's parameters, in Python or in gridlang, as roles for the checker."""

from __future__ import annotations

import ast
import inspect
import textwrap
from collections.abc import Callable
from typing import Any

from gridlang.syntax.rules import AREAS

# What each annotation means to the checker: a type, or a role that it treats by rule.
TYPES = {
    "int": "int", "float": "float", "bool": "bool", "str": "text", "Position": "pair",
    "Cell": "Cell", "Item": "Item",
    "Region": "region[Cell]", "IntRegion": "region[int]", "Box": "box[Cell]", "IntBox": "box[int]",
    "Grid": "grid[Cell]", "IntGrid": "grid[int]", "TextGrid": "grid[text]",
}  # fmt: skip
FORMULAS = (
    "Formula",  # gives anything
    "Condition",
    "CellFormula",
    "IntFormula",
    "Key",  # gives something to compare
    "Label",  # gives something to tell apart by
    "Link",  # a condition on `it` and its neighbour `that`
    "LocalFormula",  # a cell from those near it; the phrase gets it worked out everywhere
)
ROLES = (
    *FORMULAS,
    *AREAS,
    "Direction",
    "Size",  # a height and a width; the program may give one number for both
    "RegionOrList",  # a list of anything but regions is given as it is
)
ANNOTATIONS_HINT = (
    "the usual annotations are Region, Box, Area, int, str, bool, Position, Cell and list[...]; "
    "docs/extending.md lists them all"
)


def definition_of(function: Callable[..., Any]) -> Any:
    return ast.parse(textwrap.dedent(inspect.getsource(inspect.unwrap(function)))).body[0]


def written_annotations(function: Callable[..., Any]) -> dict[str, str]:
    """The annotations as they were written, since several of them are one class to Python."""
    function = inspect.unwrap(function)
    evaluated = function.__annotations__
    if all(isinstance(text, str) for text in evaluated.values()):
        return dict(evaluated)
    definition = definition_of(function)
    found = {argument.arg: argument.annotation for argument in definition.args.args}
    found["return"] = definition.returns
    return {name: ast.unparse(node) for name, node in found.items() if node is not None}


def read_annotation(text: str) -> tuple[str | None, bool]:
    """The role or type that an annotation stands for, if any, and whether it allows None."""
    try:
        node = ast.parse(text.strip("'\""), mode="eval").body
    except SyntaxError:
        return None, False
    match node:
        case ast.BinOp(left=inner, op=ast.BitOr(), right=ast.Constant(value=None)):
            return role_of(inner), True
        case ast.Subscript(value=outer, slice=inner) if name_of(outer) == "Optional":
            return role_of(inner), True
    return role_of(node), False


def role_of(node: ast.expr) -> str | None:
    if isinstance(node, ast.Constant) and node.value is None:
        return "nothing"
    return name_of(node) if name_of(node) in ROLES else type_of(node)


def type_of(node: ast.expr) -> str | None:
    """The type in the notation of `ir.types.parse_type`."""
    if not isinstance(node, ast.Subscript):
        return TYPES.get(name_of(node))
    written = node.slice.elts if isinstance(node.slice, ast.Tuple) else [node.slice]
    parts = list(filter(None, map(type_of, written)))
    containers = {("list", 1): "list", ("dict", 2): "map", ("tuple", len(written)): "tuple"}
    container = containers.get((name_of(node.value).lower(), len(written)))
    return f"{container}[{', '.join(parts)}]" if container and len(parts) == len(written) else None


def name_of(node: ast.expr) -> str:
    """`Region`, whether it was written so or as `extend.Region`."""
    return getattr(node, "id", None) or getattr(node, "attr", "")
