'''The interface through which a plugin adds phrases that are written in Python.

A phrase is a Lark rule and one typed, documented function::

    from gridlang.extend import Region, verb

    @verb('"double" region')
    def double(region: Region) -> None:
        """Double every cell."""
        region.write([value * 2 for value in region.values()])

The rule's operands become the function's parameters, in order, and the annotations tell the checker
what each must be. docs/extending.md lists the operands and annotations.
'''

from __future__ import annotations

from gridlang.runtime.boxes import Box
from gridlang.runtime.faults import Fault
from gridlang.runtime.formula import Formula
from gridlang.runtime.grid import Grid
from gridlang.runtime.regions import Region
from gridlang.runtime.values import Cell, Direction, Position

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any, TypeVar

    Function = TypeVar("Function", bound=Callable[..., Any])

__all__ = [
    "Area", "Box", "Cell", "CellFormula", "Condition", "Direction", "Fault", "Grid", "IntBox",
    "IntGrid", "IntRegion", "Key", "Position", "Region", "TextGrid", "maker", "region", "verb",
]  # fmt: skip

DECLARATIONS = "__declarations__"  # where a module lists each function that it has declared

# To Python these are the same few classes. The checker reads the names.
Area = Box  # not an operand: the current grid, or what follows `of`
IntBox = Box
IntGrid = Grid
TextGrid = Grid
IntRegion = Region
Condition = Formula  # gives True or False
CellFormula = Formula  # gives a cell
Key = Formula  # gives something to compare


class Declaration:
    """What a decorator says of a function. The registry finds it in `function.declaration`."""

    def __init__(self, sort: str, rule: str, effects: str | None, moves: bool, body: str) -> None:
        if not isinstance(rule, str):
            raise TypeError(f"""`@{sort}` needs its rule in brackets: @{sort}('"word" ...')""")
        if not (effects is None or isinstance(effects, str)):
            raise TypeError('`effects` is one text, such as "reads writes"')
        if not isinstance(body, str):
            raise TypeError("`body` is a text that holds one `def` in gridlang")
        self.sort = sort
        self.rule = rule
        self.effects = effects
        self.moves = moves
        self.body = body

    def __call__(self, function: Function) -> Function:
        if isinstance(function, type) or not hasattr(function, "__annotations__"):
            raise TypeError(f"`@{self.sort}` must be put on a function")
        function.declaration = self  # type: ignore[attr-defined]
        getattr(function, "__globals__", {}).setdefault(DECLARATIONS, []).append((function, self))
        return function


def verb(
    rule: str = "", *, effects: str | None = None, moves: bool = False, body: str = ""
) -> Declaration:
    """Declare a statement. Without a `rule`, the `.lark` file beside the module has it.

    `body` is the phrase as a `def` in gridlang, which may instead stand in the `.grid` file beside
    the module. With one, the function needs nothing but its annotations and its docstring.

    `effects` lists all that it may do: reads, writes, may-reshape, reshapes, mutates (a list),
    input, output. Giving them promises too that it keeps no state between calls. `moves` promises
    that it only rearranges its region's cells, in a way that does not depend on what they hold.
    """
    return Declaration("verb", rule, effects, moves, body)


def region(rule: str = "", *, effects: str | None = None, body: str = "") -> Declaration:
    """Declare a region, or a list of regions."""
    return Declaration("region", rule, effects, False, body)


def maker(rule: str = "", *, effects: str | None = None, body: str = "") -> Declaration:
    """Declare a phrase that gives a new grid, or some other value."""
    return Declaration("maker", rule, effects, False, body)
