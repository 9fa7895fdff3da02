"""Checking that a plugin's function gives what its annotation promised."""

from __future__ import annotations

from gridlang.runtime.faults import Fault
from gridlang.runtime.grid import Grid
from gridlang.runtime.regions import Region
from gridlang.runtime.values import Value, quote


def checked_result(value: Value, shape: tuple[Value, ...], usage: str) -> Value:
    """`shape` is a type's name followed by the shapes of its parts."""
    if not has_shape(value, shape):
        found = "a grid of other cells" if isinstance(value, Grid) else quote(value)
        raise Fault(f"the plugin's `{usage}` gave {found}, which is not what its annotation says")
    return value


def has_shape(value: Value, shape: tuple[Value, ...]) -> bool:
    name, *parts = shape
    if name == "region":
        return isinstance(value, Region)
    if name == "grid":
        is_grid = isinstance(value, Grid) and len(value.cells) == value.height * value.width
        return is_grid and all(has_shape(cell, parts[0]) for cell in value.cells)
    if name == "list":
        return isinstance(value, list) and all(has_shape(item, parts[0]) for item in value)
    if name in ("tuple", "record"):
        return (
            type(value) is tuple and len(value) == len(parts) and all(map(has_shape, value, parts))
        )
    return isinstance(value, {"int": int, "bool": bool, "text": str, "map": dict}.get(name, object))
