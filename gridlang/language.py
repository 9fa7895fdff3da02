"""The language as one program sees it: the core, the built-in families and any plugins."""

from __future__ import annotations

import re
from collections.abc import Iterable
from functools import cached_property, lru_cache
from importlib import import_module
from pathlib import Path
from types import ModuleType

from gridlang import plugins
from gridlang.check import names
from gridlang.diagnostics import GridlangError, either, error
from gridlang.engine import cache
from gridlang.registry import Phrase, Registry
from gridlang.syntax.grammar import Tables, keywords
from gridlang.syntax.vocabulary import Vocabulary


class Language:
    def __init__(self, loaded: tuple[tuple[str, ModuleType], ...]) -> None:
        self.plugins = dict(loaded)  # each module by the name or path that it was loaded from
        self.registry = Registry(built_in_families(), dict.fromkeys(self.plugins.values()))
        self.grammar = self.registry.grammar()

    @cached_property
    def vocabulary(self) -> Vocabulary:
        guests = (
            keywords(self.grammar) - keywords(self.registry.grammar(False)) if self.plugins else ()
        )
        usages = lambda: [phrase.usage for phrase in self.registry.phrases.values()]  # noqa: E731
        return Vocabulary(
            self.tables(), names.VARIABLES, names.FUNCTIONS, usages, frozenset(guests)
        )

    def files(self) -> set[str]:
        """The plugins' files that say what their phrases are."""
        found = set()
        for family in self.registry.families:
            if family.is_plugin:
                found |= {family.module.__file__ or "", str(family.fragment_path)}
                found |= {phrase.function.__code__.co_filename for phrase in family.phrases}
        return found

    def tables(self) -> Tables:
        """Lark takes a second to build these, so they are cached."""
        name = "tables" + self.grammar
        key = (self.grammar, cache.own_code(str(Path(__file__).parent / "syntax")))
        if stored := cache.load(name, key):
            return Tables(*stored)
        tables = self.build_tables()
        cache.store(name, key, tuple(vars(tables).values()))
        return tables

    def build_tables(self) -> Tables:
        from gridlang.syntax.tables import BadGrammar, Conflict, build_tables

        self.check_tokens()
        try:
            return build_tables(self.grammar)
        except BadGrammar as problem:
            reason = re.sub(r" at line \d+ column \d+", "", str(problem)).strip().splitlines()[0]
            hint = "docs/extending.md lists what a rule can be made of"
            raise error(
                f"a rule of {either(self.plugins or ['a family'])} cannot be read: {reason}",
                None,
                hint,
            ) from None
        except Conflict as conflict:
            raise self.conflict_error(conflict.clashes) from None

    def check_tokens(self) -> None:
        """A new sign or pattern could change how an existing program is split into tokens."""
        signs = set(re.findall(r'"([^"\w]+)"', self.registry.grammar(False))) | {'"'}
        for phrase in self.registry.phrases.values():
            for quoted in re.findall(r'"([^"]*)"', phrase.rule) if phrase.family.is_plugin else ():
                if quoted not in signs and not re.fullmatch(r"[^\W\d]\w*([- ][^\W\d]\w*)*", quoted):
                    raise phrase.refusal(
                        f'"{quoted}" is neither a word nor one of the language\'s signs'
                    )

    def conflict_error(self, clashes: list[tuple[str, set[str]]]) -> GridlangError:
        def phrases_in(rules: set[str]) -> list[Phrase]:
            found = [self.registry.phrases[rule[1:]] for rule in sorted(rules) if rule[0] == "@"]
            return sorted(found, key=lambda phrase: not phrase.family.is_plugin)

        def rank(clash: tuple[str, set[str]]) -> tuple[object, ...]:
            found = phrases_in(clash[1])
            return (
                not any(p.family.is_plugin for p in found),
                -min(len(found), 2),
                clash[0],
                sorted(clash[1]),
            )

        token, rules = min(clashes, key=rank)
        found = phrases_in(rules)
        if not any(
            phrase.family.is_plugin for phrase in found
        ):  # its word follows another's operand
            found = [
                p
                for p in self.registry.phrases.values()
                if p.family.is_plugin and f'{token}"' in p.rule
            ][:1] + found
        named = [f"`{phrase.usage}` (in {phrase.family.name})" for phrase in found[:2]]
        core = sorted(rule.strip("_") for rule in rules if rule[0] != "@")
        named += [f"the core's rule `{rule}`" for rule in core][: 2 - len(named)]
        place = f"`{token[1:]}`" if token.startswith('"') else "what follows them"
        message = (
            f"{' and '.join(named)} conflict: at {place} the parser could not tell which is meant"
        )
        return error(
            message,
            None,
            "start the new phrase with a word of its own, and put a word between operands",
        )


def built_in_families() -> list[ModuleType]:
    fragments = sorted((Path(__file__).parent / "ops").glob("*.lark"))
    return [import_module(f"gridlang.ops.{fragment.stem}") for fragment in fragments]


def language_with(requested: Iterable[str] = ()) -> Language:
    """The language with these plugins and the installed ones, as their sources are now."""
    wanted = dict.fromkeys([*plugins.installed(), *map(plugins.canonical, requested)])
    return language_of(tuple((plugin, plugins.load(plugin)) for plugin in wanted))


language_of = lru_cache(maxsize=8)(Language)
