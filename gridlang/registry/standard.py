"""The standard library: the phrases and functions under ops/, which are written in gridlang.

A family of phrases is FAMILY.lark and FAMILY.grid, as a user's library is. The files under
library/ hold plain functions. All share one namespace.

Parsing them takes a second, so that is done once and stored. Each definition is stored by itself,
and a program pays for loading only those that it reaches.
"""

from __future__ import annotations

import io
import os
import pickle
from collections.abc import Callable
from importlib import import_module
from typing import Any

from gridlang.diagnostics import Source
from gridlang.registry.phrases import Phrase, comment_above, phrase_of
from gridlang.syntax import nodes
from gridlang.syntax.loader import label_operands
from gridlang.syntax.rule_reader import lines_of, read_rules
from gridlang.syntax.rules import Rule

PACKAGE = os.path.dirname(os.path.dirname(__file__))
FOLDER = os.path.join(PACKAGE, "ops")
# The file whose functions any phrase's `def` may call.
FOR_PHRASES = "ops/library/bodies.grid"

# The pickle of each definition; that of the rules; the functions that programs may call, and those
# that phrases may.
Stored = tuple[dict[str, bytes], bytes, list[str], list[str]]
Parse = Callable[[Source], nodes.Module]


def sources_of(folder: str, suffix: str) -> dict[str, Source]:
    sources = {}
    for file in sorted(os.listdir(os.path.join(PACKAGE, folder))):
        if file.endswith(suffix) and not file.startswith("."):
            name = f"{folder}/{file}"
            with open(os.path.join(PACKAGE, name), encoding="utf-8") as stream:
                sources[name] = Source(name, stream.read(), is_built_in=True)
    return sources


class StandardLibrary:
    """Making one reads its files. Its rules and definitions are there after `load`."""

    def __init__(self) -> None:
        self.sources = sources_of("ops", ".grid") | sources_of("ops/library", ".grid")
        self.rule_sources = sources_of("ops", ".lark")
        self.rules: dict[str, Rule] = {}
        self.pickles: dict[str, bytes] = {}
        self.public: frozenset[str] = frozenset()  # documented with an example
        self.for_phrases: frozenset[str] = frozenset()
        self.definitions: dict[str, nodes.Def] = {}
        self.phrases: dict[Rule, Phrase] = {}

    def parsed(self, parser_for: Callable[[list[Rule]], Parse]) -> Stored:
        """What `load` takes, in values that the cache can hold."""
        rules = [rule for file in self.rule_sources.values() for rule in read_rules(lines_of(file))]
        parse, names = parser_for(rules), {rule.name for rule in rules}
        statements = [node for source in self.sources.values() for node in parse(source).body]
        found = {node.name.name: node for node in statements if isinstance(node, nodes.Def)}
        label_operands(rules, statements)
        functions = {name: node.span for name, node in found.items() if name not in names}
        return (
            {name: pickled(node) for name, node in found.items()},
            pickled([(r.slot, r.parts, r.name, r.span, r.labels) for r in rules]),
            [name for name, place in functions.items() if "Example:" in comment_above(place)],
            [name for name, place in functions.items() if place.source.name == FOR_PHRASES],
        )

    def load(self, stored: Stored) -> None:
        self.pickles, rules, public, for_phrases = stored
        self.public, self.for_phrases = frozenset(public), frozenset(for_phrases)
        loaded = (Rule(*fields) for fields in Unpickler(self, rules).load())
        self.rules = {rule.name: rule for rule in loaded}

    def __contains__(self, name: object) -> bool:
        return name in self.pickles

    def definition(self, name: str) -> nodes.Def:
        if name not in self.definitions:
            self.definitions[name] = Unpickler(self, self.pickles[name]).load()
        return self.definitions[name]

    def phrase(self, rule: Rule) -> Phrase:
        if rule not in self.phrases:
            self.phrases[rule] = phrase_of(rule, self.definition(rule.name))
        return self.phrases[rule]


def twin_of(rule: Rule) -> tuple[str, dict[str, str]] | None:
    """The module of a built-in phrase's Python twin, and its shortcuts; see ops/fast/."""
    family = os.path.basename(rule.span.source.name).removesuffix(".lark")
    if not os.path.isfile(os.path.join(FOLDER, "fast", f"{family}.py")):
        return None
    module = import_module(f"gridlang.ops.fast.{family}")
    for function, shortcuts in module.TWINS.items():
        if function.__name__ == rule.name:
            return module.__name__, {kind: way.__name__ for kind, way in shortcuts.items()}
    return None


def pickled(value: object) -> bytes:
    Pickler(data := io.BytesIO(), protocol=4).dump(value)
    return data.getvalue()


class Pickler(pickle.Pickler):
    """Sources and rules are stored by name, so that all definitions share them."""

    def persistent_id(self, value: Any) -> str | None:
        return value.name if isinstance(value, Source | Rule) else None


class Unpickler(pickle.Unpickler):
    def __init__(self, library: StandardLibrary, data: bytes) -> None:
        super().__init__(io.BytesIO(data))
        self.library = library

    def persistent_load(self, name: str) -> Source | Rule:
        library = self.library
        return library.sources.get(name) or library.rule_sources.get(name) or library.rules[name]
