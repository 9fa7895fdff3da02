"""Identical code folding: keeps one of the functions that differ only in their names.

The checker makes an instance of a definition for each list of types, and types that it tells apart
are often one type in C++.
"""

from __future__ import annotations

import re
from collections.abc import Collection

from gridlang.backends.cpp.listing import LITERAL, NAME

TOKEN = re.compile(f"{LITERAL.pattern}|({NAME.pattern})")


def merged(functions: dict[str, str], shared: Collection[str]) -> dict[str, str]:
    """`functions` has the text of each by its name. The names in `shared` are not their own."""
    while True:
        firsts: dict[str, str] = {}
        heirs = {
            name: firsts.setdefault(outline(text, name, {*shared, *functions}), name)
            for name, text in functions.items()
        }
        if len(firsts) == len(functions):
            return functions
        functions = {name: renamed(functions[name], heirs) for name in firsts.values()}


def outline(text: str, name: str, shared: set[str]) -> str:
    """The text with its own names numbered in order."""
    own = dict.fromkeys(
        found for found in TOKEN.findall(text) if found and (found == name or found not in shared)
    )
    return renamed(text, {found: f"#{number}" for number, found in enumerate(own)})


def renamed(text: str, names: dict[str, str]) -> str:
    return TOKEN.sub(lambda match: names.get(match[1], match[0]), text)
