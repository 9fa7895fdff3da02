"""Text, and turning values into it and back."""

from gridlang.ir.primitives.record import BAD_PADDING, ErrorMessage, Primitive, not_in

RECORDS = [
    Primitive("text.+", "text, text -> text", "{0} + {1}", cpp="add({0}, {1})"),
    Primitive(
        "text.*",
        "text, int -> text",
        "$library.repeated({0}, {1})",
        "fails",
        cpp="repeated({0}, {1})",
    ),
    Primitive("text.split/1", "text -> list[text]", "{0}.split()"),
    Primitive(
        "text.split/2",
        "text, text -> list[text]",
        "{0}.split({1})",
        "fails",
        failure=ErrorMessage(
            "text cannot be split at an empty separator", "`list(text)` has its characters"
        ),
    ),
    Primitive(
        "text.split/3",
        "text, text, int -> list[text]",
        "{0}.split({1}, {2})",
        "fails",
        failure=ErrorMessage(
            "text cannot be split at an empty separator", "`list(text)` has its characters"
        ),
    ),
    Primitive("text.join", "text, each[text] -> text", "$library.joined({0}, {1})", "fails"),
    Primitive("text.strip/1", "text -> text", "{0}.strip()", cpp="stripped({0}, true, true)"),
    Primitive(
        "text.strip/2", "text, text -> text", "{0}.strip({1})", cpp="stripped({0}, true, true, {1})"
    ),
    Primitive("text.lstrip/1", "text -> text", "{0}.lstrip()", cpp="stripped({0}, true, false)"),
    Primitive(
        "text.lstrip/2",
        "text, text -> text",
        "{0}.lstrip({1})",
        cpp="stripped({0}, true, false, {1})",
    ),
    Primitive("text.rstrip/1", "text -> text", "{0}.rstrip()", cpp="stripped({0}, false, true)"),
    Primitive(
        "text.rstrip/2",
        "text, text -> text",
        "{0}.rstrip({1})",
        cpp="stripped({0}, false, true, {1})",
    ),
    Primitive("text.lower", "text -> text", "{0}.lower()"),
    Primitive("text.upper", "text -> text", "{0}.upper()"),
    Primitive("text.swapcase", "text -> text", "{0}.swapcase()"),
    Primitive(
        "text.replace/3", "text, text, text -> text", "$library.replaced({0}, {1}, {2})", "fails"
    ),
    Primitive(
        "text.replace/4",
        "text, text, text, int -> text",
        "$library.replaced({0}, {1}, {2}, {3})",
        "fails",
    ),
    Primitive("text.startswith", "text, text -> bool", "{0}.startswith({1})"),
    Primitive("text.endswith", "text, text -> bool", "{0}.endswith({1})"),
    Primitive("text.find/2", "text, text -> int", "{0}.find({1})"),
    Primitive("text.find/3", "text, text, int -> int", "{0}.find({1}, {2})"),
    Primitive("text.rfind", "text, text -> int", "{0}.rfind({1})"),
    Primitive("text.index", "text, text -> int", "{0}.index({1})", "fails", failure=not_in("text")),
    Primitive("text.count", "text, text -> int", "{0}.count({1})"),
    Primitive("text.isdigit", "text -> bool", "{0}.isdigit()"),
    Primitive("text.isalpha", "text -> bool", "{0}.isalpha()"),
    Primitive("text.isalnum", "text -> bool", "{0}.isalnum()"),
    Primitive("text.islower", "text -> bool", "{0}.islower()"),
    Primitive("text.isupper", "text -> bool", "{0}.isupper()"),
    Primitive("text.isspace", "text -> bool", "{0}.isspace()"),
    Primitive(
        "text.ljust/2",
        "text, int -> text",
        "{0}.ljust($library.padding({1}))",
        "fails",
        cpp="justified({0}, '<', {1})",
    ),
    Primitive(
        "text.ljust/3",
        "text, int, text -> text",
        "{0}.ljust($library.padding({1}), {2})",
        "fails",
        cpp="justified({0}, '<', {1}, {2})",
        failure=BAD_PADDING,
    ),
    Primitive(
        "text.rjust/2",
        "text, int -> text",
        "{0}.rjust($library.padding({1}))",
        "fails",
        cpp="justified({0}, '>', {1})",
    ),
    Primitive(
        "text.rjust/3",
        "text, int, text -> text",
        "{0}.rjust($library.padding({1}), {2})",
        "fails",
        cpp="justified({0}, '>', {1}, {2})",
        failure=BAD_PADDING,
    ),
    Primitive("text.zfill", "text, int -> text", "{0}.zfill($library.padding({1}))", "fails"),
    Primitive(
        "call.ord",
        "text -> int",
        "ord({0})",
        "fails",
        failure=ErrorMessage("`ord` takes one character, but is given {0}"),
    ),
    Primitive("call.chr", "int -> text", "$library.character({0})", "fails"),
    Primitive("call.ints", "text -> list[int]", "$library.integers_in({0})"),
    Primitive("call.direction", "text -> pair", "$library.direction_named({0})", "fails"),
    Primitive("as.text", "any -> text", "str({0})"),
    Primitive("parse", "text, int -> int", "$library.integer_from({0}, {1})", "fails"),
    Primitive("render", "any -> text", "$printing.render({0})", "fails", cpp="rendered({0})"),
    Primitive("format", "any, text -> text", "format({0}, {1})"),
    Primitive("interpolate", "any... -> text", "''.join(map(str, [{...}]))"),
    Primitive("match", "text, seq[text], seq[bool] -> optional[T]", "$like.matched({0}, {1}, {2})"),
    Primitive("matched", "optional[T] -> bool", "{0} is not None", cpp="{0}.is_there"),
]
