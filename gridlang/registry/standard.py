"""The standard library: the phrases and functions under ops/, which are written in gridlang.

A family of phrases is FAMILY.lark and FAMILY.grid, as a user's library is. The files under
library/ hold plain functions. All share one namespace.

Parsing them takes a second, so that is done once and stored. Each definition is stored by itself,
and a program pays for loading only those that it reaches.
"""

from __future__ import annotations

import io
import pickle
from collections.abc import Callable
from importlib import import_module
from pathlib import Path
from typing import Any

from gridlang.diagnostics import Source
from gridlang.registry.phrases import Phrase, comment_above, phrase_of
from gridlang.syntax import nodes
from gridlang.syntax.loader import label_operands
from gridlang.syntax.rule_reader import lines_of, read_rules
from gridlang.syntax.rules import Rule

FOLDER = Path(__file__).parent.parent / "ops"
# The file whose functions any phrase's `def` may call.
FOR_PHRASES = "ops/library/bodies.grid"

# The pickle of each definition; the labels of each rule; the functions that programs may call, and
# those that phrases may.
Stored = tuple[dict[str, bytes], dict[str, list[str]], list[str], list[str]]


def sources_of(pattern: str) -> dict[str, Source]:
    paths = {path.relative_to(FOLDER.parent).as_posix(): path for path in FOLDER.glob(pattern)}
    return {
        name: Source(name, paths[name].read_text(encoding="utf-8"), is_built_in=True)
        for name in sorted(paths)
    }


class StandardLibrary:
    """Making one reads its rules. Its definitions are there after `load`."""

    def __init__(self) -> None:
        self.sources = sources_of("*.grid") | sources_of("library/*.grid")
        files = sources_of("*.lark").values()
        self.rules = {rule.name: rule for file in files for rule in read_rules(lines_of(file))}
        self.pickles: dict[str, bytes] = {}
        self.public: frozenset[str] = frozenset()  # documented with an example
        self.for_phrases: frozenset[str] = frozenset()
        self.definitions: dict[str, nodes.Def] = {}
        self.phrases: dict[Rule, Phrase] = {}

    def parsed(self, parse: Callable[[Source], nodes.Module]) -> Stored:
        """What `load` takes, in values that the cache can hold."""
        statements = [node for source in self.sources.values() for node in parse(source).body]
        found = {node.name.name: node for node in statements if isinstance(node, nodes.Def)}
        label_operands(list(self.rules.values()), statements)
        functions = {name: node.span for name, node in found.items() if name not in self.rules}
        return (
            {name: pickled(node) for name, node in found.items()},
            {name: list(rule.labels) for name, rule in self.rules.items()},
            [name for name, place in functions.items() if "Example:" in comment_above(place)],
            [name for name, place in functions.items() if place.source.name == FOR_PHRASES],
        )

    def load(self, stored: Stored) -> None:
        self.pickles, labels, public, for_phrases = stored
        self.public, self.for_phrases = frozenset(public), frozenset(for_phrases)
        for name, rule in self.rules.items():
            rule.labels = labels[name]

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
    family = Path(rule.span.source.name).stem
    if not (FOLDER / "fast" / f"{family}.py").is_file():
        return None
    module = import_module(f"gridlang.ops.fast.{family}")
    for function, shortcuts in module.TWINS.items():
        if function.__name__ == rule.name:
            return module.__name__, {kind: way.__name__ for kind, way in shortcuts.items()}
    return None


def pickled(definition: nodes.Def) -> bytes:
    Pickler(data := io.BytesIO(), protocol=4).dump(definition)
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
        return self.library.sources.get(name) or self.library.rules[name]
