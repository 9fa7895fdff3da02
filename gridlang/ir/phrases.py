"""What the IR knows of a built-in or Python phrase, in plain values.

A built-in phrase's `def` may start with `core.promise(WORD, ...)`. On plain grids these hold:

| word                   | the phrase                                                            |
|------------------------|-----------------------------------------------------------------------|
| moves                  | only rearranges its region, whatever the cells hold                   |
| sides, compass, window | is the cells at those offsets from its operand, less any past an edge |
| until                  | gives the cells of a region before the first that meets a condition   |
| fill                   | writes a formula's values into a region                               |
| probe                  | asks only whether a cell is in its second region, and changes no grid |
| total                  | never fails on grids of integers, truth values or text                |
| pieces                 | changes pieces, so it is no `Apply` but a call like any other         |
| layer                  | works on a layered grid as on a plain one; see check/space_dispatch.py|

Any function of the library may promise "seldom": it is then not put in line, nor optimized as C++.
"""

from __future__ import annotations

from dataclasses import dataclass

from gridlang.runtime.values import COMPASS, SIDES

STENCILS = {
    "sides": SIDES,
    "compass": COMPASS,
    "window": tuple((down, across) for down in (-1, 0, 1) for across in (-1, 0, 1)),
}
MEANINGS = ("until", "fill", "probe", "total")


@dataclass(frozen=True)
class Parameter:
    name: str
    role: str  # a type in the notation of `ir.types.parse_type`, or one of `annotations.ROLES`
    has_default: bool = False
    allows_none: bool = False


@dataclass(frozen=True)
class PhraseFacts:
    """If it has a `module`, the Python back end imports the function `name` from that."""

    name: str
    module: str
    parameters: tuple[Parameter, ...]
    effects: frozenset[str] = frozenset()
    usage: str = ""
    plugin: str = ""  # the module of the plugin that brought it
    moves: bool = False
    offsets: tuple[tuple[int, int], ...] = ()
    shortcuts: tuple[tuple[str, str], ...] = ()  # each kind, with the name of its function
    meaning: str = ""

    @property
    def has_python(self) -> bool:
        return bool(self.module)

    @property
    def is_total(self) -> bool:
        return self.meaning == "total"

    @property
    def is_plugin(self) -> bool:
        return bool(self.plugin)
