"""The primitives that the general passes produce. An index is a place in the flat cells.

One that is given an index trusts it.
"""

from gridlang.ir.primitives.record import Primitive

RECORDS = [
    Primitive("present", "optional[T] -> T", "{0}", cpp="{0}.value"),
    # Arithmetic that no pass may take apart; see backends/cpp/wide.py.
    Primitive("sealed", "text, int... -> int", "None", "fails", cpp="0"),
    # Runs of indices
    Primitive("region.indices", "region[T] -> seq[int]", "{0}.indices()", "measures"),
    Primitive(
        "grid.indices",
        "grid[T] -> seq[int]",
        "range(len({0}.cells))",
        "measures",
        cpp="Count{0, {0}->cells.count}",
    ),
    Primitive(  # those at these offsets from one, less any past an edge
        "grid.near",
        "grid[T], int, seq[pair] -> seq[int]",
        "[{1} + step for step in $stencils.step_table({0}, {2})[{1}]]",
        "measures",
        cpp="near_indices({0}, {1}, {2})",
    ),
    Primitive(  # of indices that all differ
        "grid.pick",
        "grid[T], list[int] -> region[T]",
        "$regions.Region({0}, {1})",
        "measures",
        cpp="listed_in({0}, taken({1}))",
    ),
    Primitive(  # an index that comes twice gets the same value both times
        "grid.write",
        "grid[T], each[int], list[T] -> nothing",
        "$regions.write_at({0}, {1}, {2})",
        "writes fails",
    ),
    # Between positions and indices
    Primitive("grid.index", "grid[T], pair -> int", "{0}.index({1})", "measures fails"),
    Primitive(  # of a position that is known to be in the grid
        "grid.locate", "grid[T], pair -> int", "{0}.locate({1})", "measures"
    ),
    Primitive(
        "grid.position",
        "grid[T], int -> pair",
        "({1} // {0}.width + {0}.top, {1} % {0}.width + {0}.left)",
        "measures",
        cpp="{0}->position({1})",
    ),
    Primitive(
        "grid.row",
        "grid[T], int -> int",
        "{1} // {0}.width + {0}.top",
        "measures",
        cpp="{0}->position({1}).row",
    ),
    Primitive(
        "grid.col",
        "grid[T], int -> int",
        "{1} % {0}.width + {0}.left",
        "measures",
        cpp="{0}->position({1}).col",
    ),
    # One cell
    Primitive("grid.slot", "grid[T], int -> T", "{0}.cells[{1}]", cpp="{0}->cells[{1}]"),
    Primitive(
        "grid.slot=",
        "T, grid[T], int -> nothing",
        "{1}.put({2}, {0})",
        "writes fails",
        cpp="set_slot<{P}>({0}, {1}, {2})",
    ),
    Primitive(
        "grid.slot+=",
        "grid[T], int, T -> nothing",
        "{0}.add({1}, {2})",
        "writes fails",
        cpp="add_to_slot<{P}>({0}, {1}, {2})",
    ),
    # What `batches` makes. A table is a list or map of a pass's own, never indexed amiss.
    Primitive("grid.copy_cells", "grid[T] -> list[T]", "{0}.cells[:]"),
    Primitive("grid.land", "grid[T], list[T] -> nothing", "{0}.land({1})", "writes fails"),
    Primitive("table.[]=", "any, any, any -> nothing", "{1}[{2}] = {0}", "mutates"),
    Primitive("table.[]+=", "list[int], int, int -> nothing", "{0}[{1}] += {2}", "mutates"),
    Primitive("table.[]-=", "list[int], int, int -> nothing", "{0}[{1}] -= {2}", "mutates"),
]
