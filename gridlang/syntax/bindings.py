"""The words that a program uses as its own."""

from __future__ import annotations

from dataclasses import dataclass, field

Shape = tuple[str | None, ...]  # the words of an operation, with None for each hole
Locals = tuple[set[str], ...]  # the variables bound around a line, besides the file's own


@dataclass
class Bindings:
    """The names that can be seen somewhere in a program."""

    variables: set[str] = field(default_factory=set)
    functions: set[str] = field(default_factory=set)
    operations: dict[Shape, str] = field(default_factory=dict)  # each with its header
    kinds: set[str] = field(default_factory=set)  # of piece

    def include(self, other: Bindings) -> None:
        self.variables |= other.variables
        self.functions |= other.functions
        self.operations |= other.operations
        self.kinds |= other.kinds

    def within(self, scope: Locals) -> Bindings:
        return Bindings(self.variables.union(*scope), self.functions, self.operations, self.kinds)
