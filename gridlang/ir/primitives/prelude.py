"""The core: what the standard library is built on. After `use "core"`, each is `core.NAME(...)`.

An index is a place in a grid's flat list of cells. The caller is trusted to give true ones, and
not to touch a list again once it has made a grid or a region of it.

A region's kind is "box", "row", "col", "line", "ring", "tour" or "cells". The first three are
rectangles.
"""

from gridlang.ir.primitives.record import Primitive

ANYTHING = "reads writes may-reshape inspects mutates input output fails"

VALUES = [
    Primitive("formula.call", "formula[T], any... -> T", "$formula.called({...})", ANYTHING),
    # Whether an expression in `it` changes nothing, so that the order of its calls is free.
    Primitive("core.is_pure", "F -> bool", '"effects" not in {0}.uses'),
    # Whether, besides, it mentions neither `it` nor `here`.
    Primitive("core.is_constant", "F -> bool", "not {0}.uses"),
    # End the run with a message and a hint, and perhaps a picture of a grid.
    Primitive("core.fail/2", "text, text -> nothing", "raise $faults.Fault({0}, {1})", "fails"),
    Primitive(
        "core.fail/3",
        "text, text, grid[T] -> nothing",
        "raise $faults.Fault({0}, {1}, {2})",
        "measures fails",
    ),
    # A value as a program would spell it.
    Primitive("core.quote", "T -> text", "$values.quote({0})"),
    # Give a key another value, where that changes no answer that the map will be used for.
    Primitive(
        "core.tidy",
        "map[K, V], K, V -> nothing",
        "{0}[{1}] = {2}",
        "mutates tidies",
        cpp="set_entry({2}, {0}, {1})",
    ),
    # How many items one step may make.
    Primitive("core.most_items", "-> int", "world.max_cells", cpp="Int(max_cells)"),
    # The items, which are about to be held all at once. A range past that limit is refused.
    Primitive("core.bounded", "T -> T", "$sizes.listed({0})", "fails", cpp="bounded({0})"),
    # Write to standard error.
    Primitive("core.report", "text -> nothing", "world.report({0})", "output"),
]

CELLS = [
    # The index of the cell that a position names, wrapping if the grid does.
    Primitive("core.index", "grid[T], pair -> int", "{0}.index({1})", "measures fails"),
    # The position of the cell at an index.
    Primitive("core.position", "grid[T], int -> pair", "{0}.position({1})", "measures"),
    # The indices of the cells that share a side with one, or if True a side or a corner,
    # clockwise from above.
    Primitive("core.near", "grid[T], int, bool -> list[int]", "$core.near({...})", "measures"),
    # What the cell at an index holds.
    Primitive("core.get", "grid[T], int -> T", "{0}.cells[{1}]"),
    # Write the cell at an index. Inside `at once`, this lands later.
    Primitive("core.put", "grid[T], int, T -> nothing", "{0}.put({1}, {2})", "writes fails"),
    # Lend a list that holds this value, always 0 or False, at every index of the grid.
    Primitive("core.borrow", "grid[T], U -> list[U]", "[{1}] * len({0}.cells)", "measures mutates"),
    # Return it as it was lent. The next to borrow it then pays only for the part that it uses.
    Primitive("core.give_back", "list[U] -> nothing", "assert not any({0})", "mutates"),
]

GRIDS = [
    # Refuse a height and a width that no grid can have.
    Primitive("core.check_size", "int, int -> nothing", "$grid.check_size({0}, {1})", "fails"),
    # A grid of a height, a width, cells, a top left position, and wrapping as `core.wraps` has it.
    Primitive(
        "core.new_grid",
        "int, int, list[T], pair, tuple[bool, bool] -> grid[T]",
        "$core.new_grid({...})",
    ),
    # A grid of a height, a width and cells, with the numbering and edges of a rectangle's `copy`.
    Primitive(
        "core.like", "box[T], int, int, list[T] -> grid[T]", "$copying.like_box({...})", "measures"
    ),
    # The grid, which is new, now with this value past its edges.
    Primitive("core.with_outside", "grid[T], T -> grid[T]", "$core.with_outside({...})"),
    # The grid, which is new, now with a value that shows its type even when it has no cells.
    Primitive("core.with_sample", "grid[T], T -> grid[T]", "$core.with_sample({...})"),
    # The grid, which is new, now read-only and with the total above and left of each corner of a
    # cell: height + 1 rows of width + 1, run together.
    Primitive("core.with_sums", "grid[int], list[int] -> grid[int]", "$core.with_sums({...})"),
    # Give a grid another height, width and cells. Its numbering and its edges stay.
    Primitive(
        "core.reshape",
        "grid[T], int, int, list[T] -> nothing",
        "{0}.reshape({1}, {2}, {3})",
        "writes may-reshape fails",
    ),
    # The same, where the new shape is the purpose, so that `at once` refuses it before the run.
    Primitive(
        "core.resize",
        "grid[T], int, int, list[T] -> nothing",
        "{0}.reshape({1}, {2}, {3})",
        "writes reshapes fails",
        cpp="reshape<{P}>({0}, {1}, {2}, moved(*{3}))",
    ),
    # Whether the top is joined to the bottom, and whether the left is to the right.
    Primitive(
        "core.wraps",
        "grid[T] -> tuple[bool, bool]",
        "({0}.wraps_rows, {0}.wraps_cols)",
        "measures",
    ),
    # 0, False or ".". It fails for other types, with a hint to write the clause that is given.
    Primitive("core.empty", "grid[T], text -> T", "$grid.empty_cell({0}, {1})", "fails"),
    # Whether these are one grid, not merely equal.
    Primitive("core.same", "grid[T], grid[U] -> bool", "{0} is {1}", "measures"),
]

REGIONS = [
    # A rectangle of a top, a left, a height, a width and a kind, in the grid's own numbering.
    Primitive(
        "core.box",
        "grid[T], int, int, int, int, text -> region[T]",
        "$core.box({...})",
        "measures",
    ),
    # A line of a first index, a step and a count. The step is not 0.
    Primitive("core.line", "grid[T], int, int, int -> region[T]", "$core.line({...})", "measures"),
    # The cells after an index, at so many steps across joined edges. Each part of the step is
    # 0 or more, and less than that side of the grid.
    Primitive(
        "core.wrapping_line",
        "grid[T], int, pair, int -> region[T]",
        "$core.wrapping_line({...})",
        "measures",
    ),
    # The border, clockwise, of the rectangle with a top left index, a height and a width.
    Primitive(
        "core.ring", "grid[T], int, int, int -> region[T]", "$regions.border({...})", "measures"
    ),
    # The cells at these indices, of which some may come twice.
    Primitive(
        "core.region", "grid[T], list[int] -> region[T]", "$regions.region_of({0}, {1})", "measures"
    ),
    # The cells at indices that all differ, with a kind, and whether they go round clockwise.
    Primitive(
        "core.path",
        "grid[T], list[int], text, bool -> region[T]",
        "$core.path({...})",
        "measures",
    ),
    # The grid that a region lies in.
    Primitive("core.grid", "region[T] -> grid[T]", "{0}.grid", "measures"),
    # Fail if a region's grid has changed shape since it was made.
    Primitive("core.check_fresh", "region[T] -> nothing", "{0}.check_fresh()", "measures fails"),
    # A region's kind.
    Primitive("core.kind", "region[T] -> text", "$core.kind({0})", "measures"),
    # False only for a tour that winds counterclockwise.
    Primitive("core.is_clockwise", "region[T] -> bool", "{0}.is_clockwise()", "measures"),
    # Whether a cell may come twice in a region.
    Primitive("core.repeats", "region[T] -> bool", "{0}.repeats", "measures"),
    # The position of a rectangle's top left cell, even if it has no cells.
    Primitive("core.origin", "box[T] -> pair", "({0}.top, {0}.left)", "measures"),
    # The index of the same.
    Primitive("core.corner", "box[T] -> int", "{0}.corner()", "measures"),
    # The index of each cell, in order.
    Primitive(
        "core.indices",
        "region[T] -> list[int]",
        "list({0}.indices())",
        "measures fails",
        python_once="{0}.indices()",
    ),
    # Whether the cell at an index is in a region.
    Primitive(
        "core.holds", "region[T], int -> bool", "{0}.holds({0}.grid.position({1}))", "measures"
    ),
    # Put one value in each cell, in order. A cell that comes twice must get the same both times.
    Primitive("core.write", "region[T], list[T] -> nothing", "{0}.write({1})", "writes fails"),
    # Put the same value in every cell.
    Primitive("core.fill", "region[T], T -> nothing", "{0}.fill({1})", "writes fails"),
]

RECORDS = [*VALUES, *CELLS, *GRIDS, *REGIONS]
