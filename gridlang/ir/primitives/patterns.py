"""The primitives of `matching` and `rewrite`; ops/library/matches.grid explains the words.

A back end may decline each `quick_` primitive, and then the prelude does the work. C++ always does.
"""

from gridlang.ir.primitives.record import Primitive

RECORDS = [
    # A list that lasts from one call to the next: at first the new one that is given, and later
    # perhaps one that was given before, with any grid of this type.
    Primitive(
        "core.kept",
        "grid[T], list[U] -> list[U]",
        "$patterns.kept({0}, {1})",
        "measures mutates",
        cpp="[](auto made) { static auto kept = made; return kept; }({1})",
    ),
    # How many of a flat grid's rows make one layer; with two axes, all of them.
    Primitive(
        "core.layer_height",
        "grid[T] -> int",
        "{0}.layout['axes'][-3] if 'axes' in {0}.layout else {0}.height",
        "measures",
        cpp="Int({0}->space.held ? {0}->space->size({0}->space->rank() - 2) : {0}->height)",
    ),
    # Tells a tracer of a match that a rewrite takes: its anchor, and the differences of index.
    Primitive("core.taken", "int, list[int] -> nothing", "None", cpp="(void)0"),
    # For each zone, the anchors at which its form lies; or else nothing.
    Primitive(
        "core.quick_anchors",
        "grid[T], list[U] -> list[list[int]]",
        "$patterns.anchors({0}, {1})",
        cpp="fresh<{T}>()",
    ),
    # Whether it has rewritten a whole grid by these zones, taking the matches in order.
    Primitive(
        "core.quick_rewrite",
        "grid[T], list[U] -> bool",
        "$patterns.rewritten({0}, {1})",
        "writes fails",
        cpp="false",
    ),
    # One list, of the indices at which a grid differs from a list of its size; or else nothing.
    Primitive(
        "core.quick_changes",
        "grid[T], list[T] -> list[list[int]]",
        "$patterns.changes({0}, {1})",
        cpp="fresh<{T}>()",
    ),
]
