"""The phrases that every file of a program has: the built-in ones and those of the plugins.

The registry is handed down to the checker and the tools, none of which names a phrase.
"""

from __future__ import annotations

import os
from collections.abc import Callable, Iterable
from types import ModuleType

from gridlang.diagnostics import Diagnostic, GridlangError, Source, Span, error
from gridlang.registry.declarations import Plugin, PluginPhrase, place_of
from gridlang.registry.phrases import Phrase, functions_in
from gridlang.registry.standard import PACKAGE, StandardLibrary
from gridlang.syntax import nodes
from gridlang.syntax.loader import Parsed
from gridlang.syntax.rules import Rule


class Registry:
    """`parse` reads the bodies in gridlang that a plugin has."""

    def __init__(
        self,
        standard: StandardLibrary,
        modules: Iterable[ModuleType],
        parse: Callable[[Source], Parsed],
    ) -> None:
        self.standard, self.parse = standard, parse
        self.plugins = [Plugin(module) for module in modules]
        declared = [phrase for plugin in self.plugins for phrase in plugin.phrases]
        distinct = {place_of(phrase.function): phrase for phrase in declared}.values()
        self.of_plugins = {phrase.rule: phrase for phrase in distinct}
        self.bodies: dict[Plugin, tuple[nodes.Module, list[Diagnostic]]] = {}

    def phrase(self, rule: Rule) -> Phrase:
        return self.of_plugins.get(rule) or self.standard.phrase(rule)

    def place_of(self, rule: Rule) -> tuple[str, int]:
        """The file and line of a phrase's function."""
        if rule in self.of_plugins:
            return place_of(self.of_plugins[rule].function)
        span = self.standard.definition(rule.name).span
        return os.path.normpath(os.path.join(PACKAGE, span.source.name)), span.line

    def module_with_body(self, phrase: PluginPhrase) -> nodes.Module | None:
        """The `def`s of the phrase's plugin, if the phrase's own is among them."""
        plugin = phrase.plugin
        if plugin not in self.bodies:
            self.bodies[plugin] = self.parsed_bodies(plugin)
        module, errors = self.bodies[plugin]
        names = functions_in(module)
        if errors and (phrase.rule.name in names or phrase.is_stub):
            raise GridlangError(*errors)
        return module if phrase.rule.name in names else None

    def parsed_bodies(self, plugin: Plugin) -> tuple[nodes.Module, list[Diagnostic]]:
        beside = plugin.source(plugin.bodies_path)
        functions: dict[str, nodes.Def] = {}
        errors: list[Diagnostic] = []
        for name, source in [("", beside), *plugin.given_bodies().items()]:
            if source is not None:
                parsed = self.parse(source)
                own = functions_in(parsed.module)
                if name and name not in own and not parsed.errors:
                    raise error(f"this body has no `def {name}(...)`", Span(source, 0, 1))
                functions, errors = functions | own, errors + parsed.errors
        return nodes.Module(list(functions.values()), {}), errors
