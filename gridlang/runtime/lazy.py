"""Sequences whose items are worked out as they are asked for."""

from __future__ import annotations

from gridlang.runtime.values import Value

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterator


class Mapped:
    """A lazy sequence of a function's results for each number of a range."""

    __slots__ = ("function", "numbers")

    def __init__(self, function: Callable[[int], Value], numbers: range) -> None:
        self.function = function
        self.numbers = numbers

    def __len__(self) -> int:
        return len(self.numbers)

    def __iter__(self) -> Iterator[Value]:
        return map(self.function, self.numbers)

    def __getitem__(self, which: Value) -> Value:
        if type(which) is slice:
            return Mapped(self.function, self.numbers[which])
        return self.function(self.numbers[which])


class Asked(dict):  # type: ignore[type-arg]
    """A memo table, which calls a function for each entry the first time that it is needed."""

    __slots__ = ("function",)

    def __init__(self, function: Callable[[Value], Value]) -> None:
        self.function = function

    def __missing__(self, key: Value) -> Value:
        value = self[key] = self.function(key)
        return value
