"""How types, names, texts and comments are written in C++. A user's text stays text."""

from __future__ import annotations

import re

from gridlang.backends.cpp.unsupported import Unsupported
from gridlang.ir.types import Type

SIMPLE = {
    "int": "Int",
    "bool": "bool",
    "float": "Float",
    "text": "Text",
    "range": "Range",
    "nothing": "void",
    "?": "Int",  # nothing was ever put in the container that has this hole
}
# A tuple is a template nested once for each field, and compilers nest 900 at most.
MAX_FIELDS = 200
# Those that are a counted reference, which is null while a variable has no value.
REFERENCES = ("list", "seq", "set", "map", "queue", "heap", "grid")


def type_name(type: Type) -> str:
    if type.name in SIMPLE:
        return SIMPLE[type.name]
    parts = ", ".join(map(type_name, type.parts))
    if type.name == "optional":
        return f"Maybe<{parts}>"
    if type.name not in ("tuple", "record"):
        return f"{type.name.capitalize()}<{parts}>"
    if len(type.parts) > MAX_FIELDS:
        raise Unsupported(f"a tuple has more than {MAX_FIELDS} items")
    return "Pair" if parts == "Int, Int" else f"Tuple<{parts}>"


def is_plain(type: Type) -> bool:
    """Whether a value is a few numbers, which cost nothing to copy."""
    return all(part.name in ("int", "bool", "float", "tuple", "record") for part in type.within())


class Names:
    """Makes unique C++ names. Each ends in `_`, which no keyword or name of the core does."""

    def __init__(self) -> None:
        self.given: dict[object, str] = {}
        self.taken: set[str] = set()
        self.counts: dict[str, int] = {}

    def fresh(self, wish: str) -> str:
        stem = "_".join(re.findall(r"[A-Za-z0-9]+", wish))[:40].lstrip("0123456789_").rstrip("_")
        name = (stem := stem or "x") + "_"
        while name in self.taken:
            self.counts[stem] = self.counts.get(stem, 1) + 1
            name = f"{stem}{self.counts[stem]}_"
        self.taken.add(name)
        return name

    def of(self, thing: object, wish: str) -> str:
        if thing not in self.given:
            self.given[thing] = self.fresh(wish)
        return self.given[thing]


def string(text: str) -> str:
    """A string literal in ASCII. Escaping `?` rules out trigraphs."""
    escapes = {'"': '\\"', "\\": "\\\\", "?": "\\?", "\n": "\\n"}
    pieces = (
        escapes.get(chr(byte)) or (chr(byte) if 32 <= byte < 127 else f"\\{byte:03o}")
        for byte in text.encode("utf-8", "surrogatepass")
    )
    return '"' + "".join(pieces) + '"'


def integer(value: int) -> str:
    if value == -(2**63):
        return "Int(INT64_MIN)"
    return f"{value}LL" if abs(value) < 2**63 else "too_large()"


def real(value: float) -> str:
    return repr(value).replace("inf", "__builtin_inf()").replace("nan", '__builtin_nan("")')


def comment(line: str) -> str:
    """A `//` comment that ends with its line, whatever that has in it."""
    shown = "".join(c if c.isprintable() else " " if c == "\t" else ascii(c)[1:-1] for c in line)
    shown = shown.rstrip()
    would_go_on = shown.endswith(("\\", "??/"))
    return f"// {shown}{' //' * would_go_on}".rstrip()
