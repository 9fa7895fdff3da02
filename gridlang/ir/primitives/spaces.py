"""What the prelude needs for endless, hexagonal and layered grids; see runtime/axes.py."""

from gridlang.ir.primitives.record import Primitive

RECORDS = [
    # The grid, which is new, now with these axes and this numbering.
    Primitive("core.with_axes", "grid[T], list[int], pair -> grid[T]", "$spaces.with_axes({...})"),
    # The grid, which is new, now wrapping or not on its other axes, and on its last.
    Primitive("core.with_wraps", "grid[T], bool, bool -> grid[T]", "$spaces.with_wraps({...})"),
    # What `numbered from` gave a grid's rows and columns, wherever it is stored by now.
    Primitive("core.numbering", "grid[T] -> pair", "{0}.layout['numbering']", "measures"),
    # The most cells that a grid may have.
    Primitive("core.max_cells", "grid[T] -> int", "{0}.world.max_cells"),
    # Whether an `at once` is holding writes back.
    Primitive("core.defers_writes", "grid[T] -> bool", "{0}.world.batch is not None", "measures"),
    # A grid's axes, and those that a region's grid had when it was made. They never change.
    Primitive("core.axes", "grid[T] -> list[int]", "{0}.layout['axes']", "measures"),
    Primitive("core.old_axes", "region[T] -> list[int]", "{0}.layout['axes']", "measures"),
    # Whether a region's grid still has those axes, and its indices by them.
    Primitive("core.is_fresh", "region[T] -> bool", "{0}.layout is {0}.grid.layout", "measures"),
    Primitive("core.old_indices", "region[T] -> list[int]", "$spaces.old_indices({0})", "measures"),
    # For each index, the steps to the cells that share a side with it, or if True a corner too.
    Primitive(
        "core.steps", "grid[T], bool -> list[seq[int]]", "$spaces.steps({0}, {1})", "measures"
    ),
    # Whether there is a value past the edges, and that value.
    Primitive("core.has_outside", "grid[T] -> bool", "{0}.outside is not None", "measures"),
    Primitive("core.outside", "grid[T] -> T", "{0}.outside"),
    # Store the part of an endless grid that has these axes. Its cells, and writes that `at once`
    # holds back, stay at their positions.
    Primitive(
        "core.reframe", "grid[T], list[int] -> nothing", "$spaces.reframe({0}, {1})", "may-reshape"
    ),
    # Give an endless grid all its stored cells and its background, outside any `at once`.
    Primitive(
        "core.renew", "grid[T], list[T], T -> nothing", "$spaces.renew({...})", "writes reshapes"
    ),
    # For each index of a list of weights, the sum of those at some distances from it, each times a
    # factor. A weight past either end is 0.
    Primitive(
        "core.weighed", "list[int], list[int], list[int] -> list[int]", "$spaces.weighed({...})"
    ),
]
