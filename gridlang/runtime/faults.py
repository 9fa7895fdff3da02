"""The ways in which a run ends early."""

from __future__ import annotations

TYPE_CHECKING = False
if TYPE_CHECKING:
    from gridlang.runtime.grid import Grid


class Fault(Exception):
    """A mistake in the program or its input. The engine adds the place in the source.

    >>> Fault("a tile cannot be 0 wide", hint="give a size of 1 or more").hint
    'give a size of 1 or more'
    """

    def __init__(self, message: str, hint: str = "", grid: Grid | None = None) -> None:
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
