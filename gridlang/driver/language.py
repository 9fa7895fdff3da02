"""The language as one program sees it: the core, the standard library and any plugins."""

from __future__ import annotations

import os
import pickle
from collections.abc import Iterable, Sequence
from functools import cached_property, lru_cache
from itertools import filterfalse
from types import ModuleType
from typing import Any, cast

from gridlang.check import names
from gridlang.diagnostics import GridlangError, Source, Span, error
from gridlang.driver.prebuilt import prebuilt, to_ship
from gridlang.registry import plugins
from gridlang.registry.registry import Registry
from gridlang.registry.standard import FOLDER, StandardLibrary
from gridlang.runtime.lazy import Asked
from gridlang.syntax import nodes
from gridlang.syntax.grammar import Grammar, Tables
from gridlang.syntax.loader import Loader, Parsed
from gridlang.syntax.rules import Rule
from gridlang.syntax.vocabulary import Vocabulary


def vocabulary_of(rules: list[Rule], functions: frozenset[str]) -> Vocabulary:
    """The tables depend on the rules alone, so editing a phrase's function builds none."""
    grammar = Grammar(rules)

    def with_tables(tables: Sequence[Any], hidden: Iterable[str]) -> Vocabulary:
        rows, *rest = tables  # a program reaches few of the states, so each is loaded when it does
        loaded = Tables(Asked(lambda state: pickle.loads(rows[state])), *rest)
        return Vocabulary(loaded, names.VARIABLES, functions, grammar, frozenset(hidden))

    def build() -> tuple[Any, ...]:
        from gridlang.registry.conflicts import check_readable, is_built_in, tables_for

        try:
            tables, hidden = tables_for(grammar)
            actions, *rest = vars(tables).values()
            stored = ([pickle.dumps(row, 4) for row in actions.values()], *rest), sorted(hidden)
            for rule in filterfalse(is_built_in, rules):
                check_readable(rule, Fixed(with_tables(*stored)).parse)
        except GridlangError as problem:  # finding a conflict takes as long, so it is kept too
            found = problem.diagnostic
            return None, (
                [rule.span for rule in rules].index(cast(Span, found.span)),
                found.message,
                found.hint,
            )
        return stored

    tables, rest = prebuilt((grammar.text(),), build)
    if tables is None:
        raise error(rest[1], rules[rest[0]].span, rest[2])
    return with_tables(tables, rest)


class Fixed:
    """One vocabulary, for a text that has no rules and uses no library."""

    def __init__(self, vocabulary: Vocabulary) -> None:
        self.vocabulary = vocabulary

    def parse(self, source: Source) -> nodes.Module:
        return Loader(self).load(source)[0]

    def vocabulary_with(self, rules: Sequence[Rule]) -> Vocabulary:
        return self.vocabulary

    def rules_beside(self, path: str) -> None:
        return None

    def library(self, name: str, place: Span) -> None:
        return None


def key_of(library: StandardLibrary) -> tuple[str, ...]:
    sources = library.sources | library.rule_sources
    return "the standard library", *sources, *(source.text for source in sources.values())


@lru_cache
def standard_library() -> StandardLibrary:
    library = StandardLibrary()

    def build() -> object:
        return library.parsed(lambda rules: Fixed(vocabulary_of(rules, names.FUNCTIONS)).parse)

    library.load(prebuilt(key_of(library), build))
    return library


class Language:
    def __init__(self, loaded: dict[str, ModuleType]) -> None:
        self.plugins = loaded  # each module by the name or path that it was loaded from
        self.registry = Registry(standard_library(), loaded.values(), self.parse)

    @cached_property
    def vocabulary(self) -> Vocabulary:
        """That of a file with no rules. Asking for it refuses a plugin that has a conflict."""
        return self.extended(())

    def vocabulary_with(self, rules: Sequence[Rule]) -> Vocabulary:
        return self.extended(rules) if rules else self.vocabulary

    def extended(self, rules: Sequence[Rule]) -> Vocabulary:
        standard = self.registry.standard
        every = [*standard.rules.values(), *self.registry.of_plugins, *rules]
        return vocabulary_of(every, names.FUNCTIONS | standard.public)

    def parse(self, source: Source) -> Parsed:
        return Loader(self).parse(source)

    def rules_beside(self, path: str) -> str | None:
        """Those beside a plugin or in the standard library are in the language already."""
        beside = os.path.splitext(os.path.abspath(path))[0] + ".lark"
        return None if beside in self.files() or os.path.dirname(beside) == FOLDER else beside

    def library(self, name: str, place: Span) -> str | None:
        from gridlang.registry.libraries import library_path

        return library_path(name, place, [plugin.name for plugin in self.registry.plugins])

    def files(self) -> set[str]:
        """The plugins' files that say what their phrases are."""
        return {file for plugin in self.registry.plugins for file in plugin.files()}


@lru_cache
def plain_language() -> Language:
    """The language without any plugin, even an installed one."""
    return Language({})


def plain_prebuilt() -> bytes:
    """What every program needs, as the package ships it."""
    return to_ship([key_of(standard_library()), (plain_language().vocabulary.grammar.text(),)])


def language_with(requested: Iterable[str] = ()) -> Language:
    """The language with these plugins and the installed ones, as their sources are now."""
    wanted = dict.fromkeys([*plugins.installed(), *map(plugins.canonical, requested)])
    return Language({name: plugins.load(name) for name in wanted}) if wanted else plain_language()
