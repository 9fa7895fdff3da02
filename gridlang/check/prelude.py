"""The standard library as the checker sees it. A definition is loaded when it is first named."""

from __future__ import annotations

from collections.abc import Iterator

from gridlang.check.scopes import Definition, File, Meaning
from gridlang.registry.standard import StandardLibrary
from gridlang.syntax import nodes
from gridlang.syntax.bindings import Shape


class Prelude(File):
    def __init__(self, standard: StandardLibrary) -> None:
        super().__init__(nodes.Module([], {}), is_library=True, uses_core=True)
        self.standard = standard

    def visible(self) -> Iterator[File]:
        yield self

    def find(self, name: str | Shape) -> Meaning | None:
        return self.definition(name) if isinstance(name, str) and name in self.standard else None

    def definition(self, name: str) -> Definition:
        found = self.names.get(name)
        if not isinstance(found, Definition):
            found = self.names[name] = Definition(self.standard.definition(name), self)
        return found

    def function_for(self, file: File, name: str) -> Definition | None:
        """The definition of this name, if the file may call it."""
        is_offered = file.uses_core or (file.is_library and name in self.standard.for_phrases)
        may_call = name in self.standard.public or (is_offered and name in self.standard)
        return self.definition(name) if may_call else None
