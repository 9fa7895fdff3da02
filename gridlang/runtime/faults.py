"""The exceptions that end a run early."""

from __future__ import annotations

from gridlang.runtime.values import Value


class Fault(Exception):
    """A mistake in the program or its input. The place in the source is added later.

    `grid` is the grid that the message should draw, if any.

    >>> Fault("a tile cannot be 0 wide", hint="give a size of 1 or more").hint
    'give a size of 1 or more'
    """

    def __init__(self, message: str, hint: str = "", grid: Value = None) -> None:
        super().__init__(message)
        self.message = message
        self.hint = hint
        self.grid = grid


class InputFault(Fault):
    """A fault at a place in the input. `line` and `column` count from 1."""

    def __init__(self, message: str, hint: str, line: int, column: int, length: int = 1) -> None:
        super().__init__(message, hint)
        self.line = line
        self.column = column
        self.length = length


class Stop(Exception):
    """Raised by `stop`."""
