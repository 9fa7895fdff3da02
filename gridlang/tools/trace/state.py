"""Captures the state of a running program: its grids by name, its variables and its markers."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping, Set
from dataclasses import replace
from itertools import islice

from gridlang.ir import nodes as ir
from gridlang.runtime.grid import Grid
from gridlang.runtime.values import Value
from gridlang.tools.trace.markers import Markers
from gridlang.tools.trace.pieces import Pieces
from gridlang.tools.trace.search_history import Spread
from gridlang.tools.trace.steps import Moment, Shown
from gridlang.tools.trace.variables import Scope, grids_in, spell
from gridlang.tools.trace.write_tracking import Shadows

# A moment has no more grids than this, besides its subject. Of a long list, it has the first ones.
MOST_GRIDS = 16
MOST_OF_A_CONTAINER = 8
# The subject's name is looked for among this many items of each container.
ITEMS_SEARCHED = 2000
UNNAMED = "unnamed grid"

Values = Mapping[ir.Variable, Value]


class Camera:
    """Makes a `Moment` from the variables of the top level and of the running function."""

    def __init__(self, shadows: Shadows, markers: Markers, pieces: Pieces) -> None:
        self.shadows = shadows
        self.markers = markers
        self.pieces = pieces

    def moment(
        self,
        top: Scope,
        own: Scope,
        lines: Set[int],
        subject: Grid | None,
        name: str,
        spread: Spread | None,
        shows_costs: bool,
    ) -> Moment:
        """`lines` are running. `name` is the subject's, or "" if it has to be found."""
        by_name = {v.name: (v, value) for scope in {top: 0, own: 0} for v, value in scope.values()}
        values = dict(by_name.values())  # a function's variable hides the top level's
        grids = dict(islice(named_grids(values, MOST_OF_A_CONTAINER), MOST_GRIDS))
        if subject is not None:
            name = name or name_of(subject, values) or hidden_name_of(subject, top)
            grids[name] = subject
        kept = {id(grid): known for known, grid in reversed(grids.items())} | {id(subject): name}
        shown = {key: self.shown(key, grids) for key, g in grids.items() if kept[id(g)] == key}
        values = {v: value for v, value in values.items() if v not in self.pieces.hidden}
        variables = {v.name: spell(value, v.type) for v, value in values.items()}
        variables.pop("grid", None)
        variables.update(self.pieces.fields(top))
        markers = self.markers.among(values, lines, [*shown.values()])
        board = next((g for g in shown.values() if "grid" in (g.name, *g.aliases)), shown.get(name))
        markers += self.pieces.markers(top, board)
        moment = Moment([*shown.values()], shown.get(name), variables, own.function, markers)
        if spread is None or id(spread.grid) not in kept:
            return moment
        searched, measured = kept[id(spread.grid)], spread.result and kept.get(id(spread.result))
        return replace(
            moment,
            spread=spread,
            searched=searched,
            measured=measured or "",
            shows_costs=shows_costs,
        )

    def shown(self, name: str, grids: Mapping[str, Grid]) -> Shown:
        shadow = self.shadows.of(grids[name])
        aliases = [key for key, grid in grids.items() if grid is grids[name] and key != name]
        return Shown(name, shadow.picture, shadow.version, aliases)


def named_grids(values: Values, most: int) -> Iterator[tuple[str, Grid]]:
    """Plain variables come before the contents of containers."""
    for variable in sorted(values, key=lambda variable: variable.type.name != "grid"):
        yield from grids_in(variable.name, values[variable], variable.type, most)


def name_of(grid: Grid, values: Values) -> str:
    return first_name(grid, named_grids(values, ITEMS_SEARCHED))


def hidden_name_of(grid: Grid, top: Scope) -> str:
    name = name_of(grid, dict(top.values()))
    return f"{name} of the top level" if name else UNNAMED


def first_name(grid: Grid, named: Iterable[tuple[str, Grid]]) -> str:
    return next((name for name, other in named if other is grid), "")
