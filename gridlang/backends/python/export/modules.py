"""The modules that an export draws on, each as its top-level statements and the names they bind."""

from __future__ import annotations

import ast
import os
from collections import defaultdict
from collections.abc import Iterable
from importlib import import_module
from importlib.util import decode_source
from types import ModuleType

from gridlang.backends.python.export.scopes import in_scope, mentions_in
from gridlang.backends.python.export.simplifying import module_of, simplified
from gridlang.diagnostics import GridlangError, Source, error, span_at

OLDEST_PYTHON = (3, 8)
# The decorators that declare phrases come from here. Only the compiler has a use for them.
INTERFACE = "gridlang.extend"
PORTABLE = (INTERFACE, "gridlang.ops", "gridlang.runtime")
SELF_CONTAINED = (
    "an export is one file for Python 3.8, so a plugin in it can use only the standard library, "
    f"{INTERFACE} and other plugins"
)


class Module:
    """One parsed module. `binders` gives the statements that bind each name, in order.

    `imported` names the modules that must have run before this one does.
    """

    def __init__(
        self,
        name: str,
        title: str,
        tree: ast.Module,
        package: str = "",
        plugin: Source | None = None,
    ) -> None:
        self.name = name
        self.title = title
        self.plugin = plugin
        self.statements = simplified(tree, name, package, fields=plugin is not None)
        self.binders: dict[str, list[ast.stmt]] = defaultdict(list)
        for statement in self.statements:
            for mention in mentions_in(statement):
                if mention.binds:
                    self.binders[mention.name].append(statement)
        names = [node.id for node in in_scope(self.statements) if isinstance(node, ast.Name)]
        links = sorted({name for name in names if ":" in name})
        self.imported = [module_of(link) or link.partition(":")[0] for link in links]

    def alias(self, name: str) -> str | None:
        """The other name or link that `name` is assigned, if that is all that happens to it."""
        match self.binders.get(name):
            case [ast.Assign([ast.Name(target)], ast.Name(other))] if target == name:
                return other
        return None

    def refusal(self, node: ast.AST, reason: str) -> GridlangError:
        line = getattr(node, "lineno", 1)
        span = None if self.plugin is None else span_at(self.plugin, line, 1, len(self.plugin.text))
        return error(f"cannot export {self.title}: {reason}", span, SELF_CONTAINED)


class Library:
    """Reads the modules that can be copied into an export, each on first use."""

    def __init__(self, plugins: Iterable[ModuleType]) -> None:
        self.plugins = {plugin.__name__: plugin for plugin in plugins}
        self.modules: dict[str, Module] = {}

    def __contains__(self, name: str) -> bool:
        return name in self.plugins or any(f"{name}.".startswith(f"{p}.") for p in PORTABLE)

    def __getitem__(self, name: str) -> Module:
        if name not in self.modules:
            self.modules[name] = self.read(self.plugins.get(name) or import_module(name))
        return self.modules[name]

    def read(self, loaded: ModuleType) -> Module:
        name, path, package = loaded.__name__, loaded.__file__ or "", loaded.__package__ or ""
        title = f"the plugin {os.path.basename(path) or name}" if name in self.plugins else name
        try:
            with open(path, "rb") as file:
                source = Source(path, decode_source(file.read()), path)
            tree = ast.parse(source.text, feature_version=OLDEST_PYTHON)
        except (OSError, ValueError):
            raise error(f"cannot export {title}: its Python source cannot be read") from None
        except SyntaxError as problem:
            message = f"cannot export {title}: Python 3.8 cannot read it ({problem.msg})"
            raise error(message, None, f"it is at {path}:{problem.lineno}") from None
        return Module(name, title, tree, package, source if name in self.plugins else None)
