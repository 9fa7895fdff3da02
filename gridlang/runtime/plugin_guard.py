"""Checks at run time that a plugin's function keeps to its declared types and effects.

The checker believes a phrase's annotations, and compiled code never looks at a value's type. That
is safe for the built-in phrases, which the tests watch. A call into a plugin is watched here.

A *shape* is a type's name followed by the shapes of its parts: `("list", ("int",))`.
"""

from __future__ import annotations

from gridlang.runtime.boxes import Box
from gridlang.runtime.faults import Fault
from gridlang.runtime.grid import Grid
from gridlang.runtime.regions import Region
from gridlang.runtime.values import Cell, Value, quote
from gridlang.runtime.world import ACTIVE_WORLD

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterable, Sequence

    Shape = tuple[Value, ...]

PLAIN = {"int": int, "float": float, "bool": bool, "text": str, "nothing": type(None)}


class GuardedCall:
    """One call of a plugin's function. `operands` has the shape of each argument that is given."""

    def __init__(
        self,
        function: Callable[..., Value],
        operands: tuple[Shape, ...],
        result: Shape,
        may_write: bool,
    ) -> None:
        self.function = function
        self.operands = operands
        self.result = result
        self.may_write = may_write
        self.cells: dict[int, Shape] = {}  # of each grid that the function is given, by `born`

    def __call__(self, *arguments: Value, **named: Value) -> Value:
        values = [value for value in (*arguments, *named.values()) if value is not None]
        given = list(zip(values, self.operands))
        for value, shape in given:
            self.learn(value, shape)
        world = ACTIVE_WORLD.get()
        outer, world.write_guard, horizon = world.write_guard, self.check_write, world.grids_made
        try:
            result = self.function(*arguments, **named)
        except Fault as fault:
            fault.message, fault.hint = str(fault.message), str(fault.hint or "")
            raise
        except BrokenPipeError:
            raise
        except (OSError, SystemExit) as problem:  # these would pass for the command's own
            raise self.fault(f"failed: {type(problem).__name__}: {problem}") from None
        finally:
            world.write_guard = outer
        for value, shape in given:
            if isinstance(value, (list, dict)) and not has_shape(value, shape):
                raise self.fault(f"put a value of another type into {quote(value)}")
        return self.checked(result, horizon)

    def learn(self, value: Value, shape: Shape) -> None:
        if isinstance(value, (Grid, Region)):
            self.cells[(value if isinstance(value, Grid) else value.grid).born] = shape[1]
        elif shape[0] == "list" and shape[1][0] in ("grid", "region", "box"):
            for item in value:
                self.learn(item, shape[1])

    def check_write(self, grid: Grid, values: Sequence[Cell]) -> None:
        shape = self.cells.get(grid.born)
        if shape is not None and not self.may_write:
            raise self.fault("wrote to a grid", "its `effects` do not include `writes`")
        if shape is not None and not all_have_shape(values, shape):
            wrong = next(value for value in values if not has_shape(value, shape))
            raise self.fault(
                f"wrote {described(wrong)} among cells like {quote(grid.cells[0])}",
                "a grid's cells keep their type; `IntRegion` asks for a region of integers",
            )

    def checked(self, result: Value, horizon: int) -> Value:
        if self.result[0] == "nothing" and result is not None:
            raise self.fault("returned a value", "a verb changes its region with `write`")
        if not has_shape(result, self.result):
            raise self.fault(f"returned {described(result)}, which is not what its annotation says")
        if isinstance(result, Grid) and (
            result.born < horizon or result.world is not ACTIVE_WORLD.get()
        ):
            return Grid.from_rows(result.rows(), (result.top, result.left))  # a maker's is new
        return result

    def fault(self, deed: str, hint: str = "") -> Fault:
        return Fault(f"the plugin's function `{self.function.__name__}` {deed}", hint)


def described(value: Value) -> str:
    if isinstance(value, Grid):
        return f"a grid of {quote(value.cells)}"
    if isinstance(value, Region) and not names_cells(value):
        return "a region whose positions are not whole numbers inside its grid"
    if isinstance(value, Region):
        return f"a {'Box' if isinstance(value, Box) else 'Region'} of {quote(value.values())}"
    return "None" if value is None else f"the {type(value).__name__} {quote(value)}"


def names_cells(region: Region) -> bool:
    """Whether it is made of cells of its grid. The runtime trusts that of every region."""
    grid = region.grid
    if not isinstance(grid, Grid):
        return False
    if isinstance(region, Box):
        top, left, height, width = sizes = region.top, region.left, region.height, region.width
        return (
            all_have_shape(sizes, ("int",))
            and grid.top <= top <= top + height <= grid.bottom
            and grid.left <= left <= left + width <= grid.right
        )
    indices = region.indices()
    return all_have_shape(indices, ("int",)) and all(0 <= i < len(grid.cells) for i in indices)


def all_have_shape(values: Iterable[Value], shape: Shape) -> bool:
    if shape[0] in PLAIN:
        return set(map(type, values)) <= {PLAIN[shape[0]]}
    return all(has_shape(value, shape) for value in values)


def has_shape(value: Value, shape: Shape) -> bool:
    name, *parts = shape
    if name in ("region", "box"):
        is_region = isinstance(value, Box if name == "box" else Region)
        return is_region and names_cells(value) and all_have_shape(value.grid.cells[:1], parts[0])
    if name == "grid":
        is_grid = isinstance(value, Grid) and len(value.cells) == value.height * value.width
        return is_grid and all_have_shape(value.cells, parts[0])
    if name in ("list", "seq"):
        return type(value) is (list if name == "list" else tuple) and all_have_shape(
            value, parts[0]
        )
    if name == "map":
        return type(value) is dict and all(map(all_have_shape, (value, value.values()), parts))
    if name in ("tuple", "record"):
        return (
            type(value) is tuple and len(value) == len(parts) and all(map(has_shape, value, parts))
        )
    return name not in PLAIN or type(value) is PLAIN[name]
