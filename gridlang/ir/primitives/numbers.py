"""Integers, truth values, positions and ranges."""

from gridlang.ir.primitives.record import BY_ZERO, NO_STEP, ErrorMessage, Primitive

RECORDS = [
    Primitive("int.+", "int, int -> int", "{0} + {1}", cpp="add({0}, {1})"),
    Primitive("int.-", "int, int -> int", "{0} - {1}", cpp="subtract({0}, {1})"),
    Primitive("int.*", "int, int -> int", "{0} * {1}", cpp="multiply({0}, {1})"),
    Primitive(
        "int.//", "int, int -> int", "{0} // {1}", "fails", cpp="divide({0}, {1})", failure=BY_ZERO
    ),
    Primitive(
        "int.%", "int, int -> int", "{0} % {1}", "fails", cpp="modulo({0}, {1})", failure=BY_ZERO
    ),
    Primitive(
        "int.**", "int, int -> int", "$library.power({0}, {1})", "fails", cpp="power({0}, {1})"
    ),
    Primitive(
        "int.<<",
        "int, int -> int",
        "{0} << {1} if 0 <= {1} < 4096 else $library.shift_left({0}, {1})",
        "fails",
        cpp="shift_left({0}, {1})",
    ),
    Primitive(
        "int.>>",
        "int, int -> int",
        "{0} >> {1}",
        "fails",
        cpp="shift_right({0}, {1})",
        failure=ErrorMessage("cannot shift by {1} places", "the count is 0 or more"),
    ),
    Primitive("int.&", "int, int -> int", "{0} & {1}", cpp="({0} & {1})"),
    Primitive("int.|", "int, int -> int", "{0} | {1}", cpp="({0} | {1})"),
    Primitive("int.^", "int, int -> int", "{0} ^ {1}", cpp="({0} xor {1})"),
    Primitive(
        "int...", "int, int -> range", "range({0}, {1} + 1)", cpp="Range{{0}, add({1}, 1), 1}"
    ),
    Primitive("int...<", "int, int -> range", "range({0}, {1})", cpp="Range{{0}, {1}, 1}"),
    Primitive("int.negate", "int -> int", "-{0}", cpp="negate({0})"),
    Primitive("int.invert", "int -> int", "-1 - {0}", cpp="~{0}"),
    Primitive("int.bit_count", "int -> int", "bin({0}).count('1')"),
    Primitive("int.bit_length", "int -> int", "{0}.bit_length()"),
    Primitive(  # any more places give 0 too, but would have Python work out a huge power of ten
        "int.round_to", "int, int -> int", "round({0}, max({1}, -1 - {0}.bit_length() // 3))"
    ),
    Primitive("bool.&", "bool, bool -> bool", "{0} & {1}", cpp="bool(Int({0}) & {1})"),
    Primitive("bool.|", "bool, bool -> bool", "{0} | {1}", cpp="bool(Int({0}) | {1})"),
    Primitive("bool.^", "bool, bool -> bool", "{0} ^ {1}", cpp="bool(Int({0}) ^ {1})"),
    Primitive(
        "pair.+", "pair, pair -> pair", "({0}[0] + {1}[0], {0}[1] + {1}[1])", cpp="add({0}, {1})"
    ),
    Primitive(
        "pair.-",
        "pair, pair -> pair",
        "({0}[0] - {1}[0], {0}[1] - {1}[1])",
        cpp="subtract({0}, {1})",
    ),
    Primitive(
        "pair.*", "pair, int -> pair", "({0}[0] * {1}, {0}[1] * {1})", cpp="multiply({0}, {1})"
    ),
    Primitive("pair.negate", "pair -> pair", "(-{0}[0], -{0}[1])", cpp="negate({0})"),
    Primitive("pair.turn_left", "pair -> pair", "(-{0}[1], {0}[0])"),
    Primitive("pair.turn_right", "pair -> pair", "({0}[1], -{0}[0])"),
    Primitive("call.abs", "int -> int", "abs({0})"),
    Primitive("call.sign", "int -> int", "({0} > 0) - ({0} < 0)"),
    Primitive("call.gcd", "int, int -> int", "$math.gcd({0}, {1})"),
    Primitive("call.lcm", "int, int -> int", "abs({0} * {1}) // ($math.gcd({0}, {1}) or 1)"),
    Primitive(
        "call.isqrt",
        "int -> int",
        "$math.isqrt({0})",
        "fails",
        failure=ErrorMessage("{0} has no square root"),
    ),
    Primitive("call.divmod", "int, int -> pair", "divmod({0}, {1})", "fails", failure=BY_ZERO),
    Primitive(
        "call.pow/2", "int, int -> int", "$library.power({0}, {1})", "fails", cpp="power({0}, {1})"
    ),
    Primitive(
        "call.pow/3",
        "int, int, int -> int",
        "pow({0}, {1}, {2})",
        "fails",
        failure=ErrorMessage("{0} to the power {1} has no remainder modulo {2}"),
    ),
    Primitive("call.range/1", "int -> range", "range({...})", cpp="Range{0, {0}, 1}"),
    Primitive("call.range/2", "int, int -> range", "range({...})", cpp="Range{{0}, {1}, 1}"),
    Primitive("call.range/3", "int, int, int -> range", "range({...})", "fails", failure=NO_STEP),
    Primitive("len.range", "range -> int", "$sizes.length({0})", cpp="len({0})"),
    Primitive("as.int", "bool -> int", "int({0})", cpp="Int({0})"),
    Primitive("naturals", "-> range", "$itertools.count()", cpp="Range{0, INT64_MAX, 1}"),
    Primitive("times", "int -> range", "range({0})", cpp="Range{0, {0}, 1}"),
]
