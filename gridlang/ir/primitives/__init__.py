"""The primitive operations. Each has one record, in the `RECORDS` of a module of this package."""

from __future__ import annotations

import os
from importlib import import_module

from gridlang.ir.primitives.record import Primitive

FILES = sorted(set(os.listdir(__path__[0])) - {"__init__.py", "record.py"})
TOPICS = [import_module(f"{__name__}.{name[:-3]}") for name in FILES if name.endswith(".py")]
PRIMITIVES: dict[str, Primitive] = {r.name: r for topic in TOPICS for r in topic.RECORDS}
# These have a name that could be a method's, but are written as operators.
UNSPOKEN = {"negate", "invert", "square", "has_minus", "round_to", "min", "max"}


def forms_of(name: str) -> list[str]:
    """The primitives that are this name, with any number of arguments."""
    candidates = [name, *(f"{name}/{count}" for count in range(1, 7))]
    return [candidate for candidate in candidates if candidate in PRIMITIVES]


def members(owner: str) -> list[str]:
    """The methods of a type, or with "call" the plain library functions."""
    names = [
        name.partition(".")[2].partition("/")[0]
        for name in PRIMITIVES
        if name.startswith(owner + ".")
    ]
    return sorted({name for name in names if name.isidentifier()} - UNSPOKEN)
