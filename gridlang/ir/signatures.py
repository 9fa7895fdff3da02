"""Type matching: of two types, of a type and a value, and of a call and its signature.

Unlike `types.unify`, nothing here changes a type.
"""

from __future__ import annotations

import re
from functools import cache

from gridlang.ir import nodes as ir
from gridlang.ir.primitives import PRIMITIVES
from gridlang.ir.types import BOOL, INT, PAIR, RANGE, TEXT, Type

NAMED = {"int": INT, "bool": BOOL, "text": TEXT, "pair": PAIR, "range": RANGE}
SEQUENCES = ("list", "seq", "set", "map", "queue", "range")
SCALARS = {"int": int, "bool": bool, "text": str, "float": float}


def same(left: Type, right: Type) -> bool:
    """The kinds of regions do not count."""
    if left is right or "?" in (left.name, right.name):
        return True
    alike = (left.name, left.record, len(left.parts)) == (
        right.name,
        right.record,
        len(right.parts),
    )
    return alike and all(map(same, left.parts, right.parts))


def fits(given: Type, wanted: Type) -> bool:
    """A truth value serves as an operand where an integer is wanted."""
    return same(given, wanted) or (given.name, wanted.name) == ("bool", "int")


def item_of(type: Type) -> Type | None:
    """What a loop over a value of this type takes."""
    if type.name in ("tuple", "record"):
        is_uniform = type.parts and all(same(part, type.parts[0]) for part in type.parts)
        return type.parts[0] if is_uniform else None
    return TEXT if type.name == "text" else type.parts[0] if type.name in SEQUENCES else None


def holds(type: Type, value: object) -> bool:
    if not isinstance(value, tuple):
        return value.__class__ is SCALARS.get(type.name)
    parts = type.parts * len(value) if type.name == "seq" else type.parts
    return len(parts) == len(value) and all(map(holds, parts, value))


def pattern_of(text: str) -> Type:
    """A part of a signature, with its capital letters left in as names."""
    name, _, rest = text.removesuffix("...").partition("[")
    parts = re.findall(r"\w+(?:\[(?:[^][]|\[[^]]*\])*\])?", rest)
    return NAMED.get(name) or Type("region" if name == "box" else name, *map(pattern_of, parts))


@cache
def patterns_of(name: str, arguments: int) -> list[Type]:
    """Those of a primitive's result and of each parameter, when it has so many arguments."""
    wanted = PRIMITIVES[name].parameters
    if wanted and wanted[-1].endswith("..."):
        wanted = wanted[:-1] + wanted[-1:] * (arguments - len(wanted) + 1)
    return [pattern_of(text) for text in (PRIMITIVES[name].result, *wanted)]


def matches(given: Type, pattern: Type, letters: dict[str, Type]) -> bool:
    if given is pattern or pattern.name == "any" or given.name == "?":
        return True
    if pattern.name[0].isupper():
        return fits(given, letters.setdefault(pattern.name, given))
    if pattern.name == "each":
        item = item_of(given)
        return item is not None and matches(item, pattern.parts[0], letters)
    if not pattern.parts:
        return fits(given, pattern)
    parts = given.parts[:1] if given.name == "formula" else given.parts
    alike = (given.name, len(parts)) == (pattern.name, len(pattern.parts))
    return alike and all(
        matches(*sides, letters) for sides in zip(parts, pattern.parts, strict=True)
    )


def signature_problem(node: ir.Prim) -> str:
    """What is wrong with this use of a primitive, or nothing."""
    if node.name not in PRIMITIVES:
        return "there is no such primitive"
    record = PRIMITIVES[node.name]
    wanted = patterns_of(node.name, len(node.arguments))
    types = [
        node.type,
        *(a.signature if isinstance(a, ir.Formula) else a.type for a in node.arguments),
    ]
    letters: dict[str, Type] = {}
    agrees = all(matches(*sides, letters) for sides in zip(types, wanted, strict=False))
    is_right = agrees and len(wanted) == len(types) and follows_its_rule(node)
    return "" if is_right else f"this does not fit `{node.name}: {record.signature}`"


def follows_its_rule(node: ir.Prim) -> bool:
    """What a signature cannot say."""
    match node.name, node.arguments:
        case "tuple", parts:
            types = [part.type for part in parts]
            return len(types) == len(node.type.parts) and all(map(same, types, node.type.parts))
        case "field", [whole, ir.Const(value=number)]:
            return number < len(whole.type.parts) and same(whole.type.parts[number], node.type)
        case "zip" | "product", sources:
            items = [item_of(source.type) or source.type for source in sources]
            return same(Type("tuple", *items), node.type.parts[0])
    return node.name != "field"
