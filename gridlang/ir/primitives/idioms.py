"""The primitives that only the Python back end's idioms produce."""

from gridlang.ir.primitives.record import Primitive

GEOMETRY = ("top", "bottom", "left", "right", "base")

RECORDS = [
    Primitive(
        "int.square",
        "int -> int",
        "{0} * {0} if abs({0}) < 1 << 60 else $library.power({0}, 2)",
        "fails",
    ),
    Primitive("int.min", "int, int -> int", "{0} if {0} <= {1} else {1}"),
    Primitive("int.max", "int, int -> int", "{0} if {0} >= {1} else {1}"),
    Primitive("optional.or", "optional[T], T -> T", "{1} if {0} is None else {0}"),
    Primitive("set.toggle=", "set[T], set[T] -> nothing", "$sets.toggle({0}, {1})", "mutates"),
    Primitive("set.drop=", "set[T], set[T] -> nothing", "$sets.drop({0}, {1})", "mutates"),
    # A grid's own fields
    *(
        Primitive(f"grid.{name}", "grid[T] -> int", f"{{0}}.{name}", "measures")
        for name in GEOMETRY
    ),
    Primitive("grid.wraps", "grid[T] -> bool", "{0}.wraps_rows or {0}.wraps_cols", "measures"),
    Primitive(
        "grid.is_torus",
        "grid[T] -> bool",
        "{0}.wraps_rows is {0}.wraps_cols and {0}.height * {0}.width > 0",
        "measures",
    ),
    Primitive("grid.aligned", "grid[T], grid[U] -> bool", "{0}.frame == {1}.frame", "measures"),
    Primitive("grid.storage", "grid[T] -> seq[T]", "{0}.cells", "measures holds"),
    Primitive("index.row", "int, int, int -> int", "{0} // {1} + {2}"),
    Primitive("index.col", "int, int, int -> int", "{0} % {1} + {2}"),
    # A `slot` is in the grid whatever has been tested on the way to it, so it may be read early.
    Primitive("storage.slot", "seq[T], int -> T", "{0}[{1}]", "reads"),
    Primitive("storage.[]", "seq[T], int -> T", "{0}[{1}]", "reads"),
    Primitive("storage.[]=", "T, seq[T], int -> nothing", "{1}[{2}] = {0}", "writes fails"),
    Primitive("storage.[]+=", "seq[T], int, T -> nothing", "{0}[{1}] += {2}", "writes fails"),
    Primitive(
        "grid.steps",
        "grid[T], text, seq[pair] -> seq[seq[int]]",
        "{0}.layout.get({1}) or $stencils.labelled_steps({0}, {1}, {2})",
        "measures",
    ),
    # All of a grid at once. Its `contents` are for looking through there and then.
    Primitive("grid.contents", "grid[T] -> list[T]", "{0}.cells"),
    Primitive("grid.entries", "grid[T] -> list[tuple[int, T]]", "enumerate({0}.cells)"),
    Primitive("grid.gather", "grid[T], each[int] -> list[T]", "$regions.values_at({0}, {1})"),
    Primitive("region.first", "region[T] -> optional[pair]", "{0}.first()", "measures"),
    Primitive("grid.where", "grid[T], formula[bool] -> region[T]", "$boxes.select({0}, {1})"),
    Primitive("grid.probe", "grid[T], formula[bool] -> region[T]", "$boxes.Probe({0}, {1})"),
    Primitive(
        "grid.tally",
        "grid[T], seq[pair], formula[int] -> seq[int]",
        "$automata.tally({0}, {1}, {2})",
    ),
    Primitive(
        "grid.step", "grid[T], seq[int], formula[T] -> list[T]", "$automata.step({0}, {1}, {2})"
    ),
    Primitive("grid.has_few_windows", "grid[T], int -> bool", "$windows.are_few({0}, {1})"),
    Primitive(
        "grid.window_step",
        "grid[T], seq[pair], formula[T] -> list[T]",
        "$windows.window_step({0}, {1}, {2})",
    ),
    Primitive("grid.replay", "grid[T], any -> list[int]", "$replay.replay({0}, {1})", "writes"),
    Primitive("table.[]", "any, any -> any", "{0}[{1}]"),
    Primitive(
        "read.records",
        "int, seq[text] -> list[T]",
        "$bulk.records(world.reader, {0}, {1})",
        "input fails",
    ),
    Primitive("staged", "any, pair -> bool", "{0}({1})", "reads"),
    # Searches. The truth value says whether steps have costs.
    Primitive("marks.table", "bool -> map[K, int]", "$visited.table({0})", "mutates"),
    Primitive("marks.tables", "bool -> map[L, map[int, int]]", "$visited.tables({0})"),
    Primitive(
        "marks.planes",
        "bool, grid[T], int -> map[L, map[int, int]]",
        "$visited.planes({0}, {1}, {2})",
        "measures mutates",
    ),
    Primitive("frontier.new", "-> map[int, list[T]]", "$search.Frontier()", "mutates"),
    Primitive("frontier.visits", "map[int, list[T]] -> list[T]", "{0}.nearest_first()", "mutates"),
    Primitive("frontier.cost", "int -> int", "{0} if {0} >= 0 else $search.refuse({0})", "fails"),
]
