"""Cycle detection for `repeat n skipping cycles`, which skips whole periods."""

from __future__ import annotations

from gridlang.runtime.axes import AXES, ENDLESS
from gridlang.runtime.blocks.journal import current
from gridlang.runtime.grid import Grid
from gridlang.runtime.regions import Region
from gridlang.runtime.values import Value, is_container

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterator

# Every state is remembered until they hold this many values in all (some 60 MB). After that only
# every power-of-two pass is, which still finds any cycle, at most three times later.
REMEMBERED_VALUES = 8_000_000


def passes_skipping_cycles(
    count: int, measures: bool, *variables: Callable[[], Value]
) -> Iterator[int]:
    """Yield once for each pass that has to be run. `variables` read the loop's state.

    If the loop `measures` what a period adds to its totals, it is told -1 when that period starts,
    and after it how many more are skipped.
    """
    seen: dict[Value, int] = {}
    freezer = Freezer()
    done = 0
    while done < count:
        state = freezer.freeze_all([current(variable) for variable in variables])
        remembers = freezer.work < REMEMBERED_VALUES or done & (done - 1) == 0
        period = done - (seen.setdefault if remembers else seen.get)(state, done)
        if period:
            yield from last_passes(count - done, period, measures)
            return
        yield 0
        done += 1


def last_passes(left: int, period: int, measures: bool) -> list[int]:
    if not measures:
        return [0] * (left % period)
    if left <= 2 * period:
        return [0] * left
    skipped, rest = divmod(left - period - 1, period)
    return [-1] + [0] * (period - 1) + [skipped] + [0] * rest


class Freezer:
    """Makes snapshots of states, equal just when the program cannot tell the states apart.

    Equal contents are not enough for that: it also matters which variables share a container. So
    each mutable object is numbered. Those of the first state keep their number for good, as other
    parts of the program may hold them; later ones are numbered in the order that they are met.
    """

    def __init__(self) -> None:
        self.work = 0
        self.original: dict[int, tuple[int, Value]] | None = None
        self.met: dict[int, tuple[int, Value]] = {}

    def freeze_all(self, values: list[Value]) -> Value:
        self.met = {}
        self.work += 20  # about what a remembered state costs beyond its values
        state = tuple(map(self.freeze, values))
        if self.original is None:
            self.original = self.met
        return state

    def freeze(self, value: Value) -> Value:
        if type(value) is tuple:
            return tuple(map(self.freeze, value))
        if isinstance(value, Region):
            if value.layout is not value.grid.layout:
                return ("moved", value) if AXES in value.layout else "stale"
            return value.kind, tuple(value.indices()), self.freeze(value.grid)
        if not (isinstance(value, Grid) or is_container(value)):
            return value
        if id(value) in self.met:
            return "again", self.met[id(value)][0]
        self.met[id(value)] = (len(self.met), value)
        known = self.met if self.original is None else self.original
        return known.get(id(value), (None,))[0], self.contents(value)

    def contents(self, value: Value) -> Value:
        if isinstance(value, Grid):
            self.work += len(value.cells)
            edges = value.outside, value.wraps_rows, value.wraps_cols, value.spaced
            axes = tuple(value.layout.get(AXES, ()))
            if axes and axes[-1] & ENDLESS:
                return edges, tuple(value.held()[2])
            return value.frame, axes, edges, tuple(value.cells)
        self.work += len(value)
        return tuple(map(self.freeze, value.items() if isinstance(value, dict) else value))
