"""Picks from the core just the definitions that a program reaches.

A header of the core is a run of *definitions* with blank lines between them. One is taken when a
name that it defines is used, and every type that it is an overload or a special case for has been
taken too. So `equal` for sets is left out of a program that has no set.
"""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterator
from functools import cache
from pathlib import Path
from typing import NamedTuple

from gridlang.backends.cpp.packing import TEXT
from gridlang.backends.cpp.unicode import TABLES

FOLDER = Path(__file__).parent / "core"
# In the order in which they need each other. HOST is one of the two hosts.
HEADERS = (
    "base", "memory", "integers", "tuples", "cursors", "lists", "queues", "ordering", "tables",
    "maps", "text", "text_methods", "parsing", "floats", "grids", "journal", "batch", "regions",
    "views", "kinds", "phrases", "spaces", "copying", "cycles", "search", "output", "printing",
    "HOST", "input", "grid_rows", "input_checks", "grid_input", "random", "calls",
)  # fmt: skip
HOST_INCLUDES = "#include <signal.h>\n#include <sys/time.h>\n"
# A caller makes one of these from plain values, without naming it.
MADE_IN_PASSING = {"Maybe", "Bytes", "Vec", "Shape", "Pair"}
MAIN = """int main(int count, char** arguments) {
    gridlang::start(count, arguments);
    gridlang::run();
}
"""

NOT_CODE = re.compile(rf"{TEXT}|//.*|^#.*", re.MULTILINE)
USE = re.compile(r"(?<![\w.])(?<!->)[A-Za-z]\w*")
TEMPLATE = re.compile(r"^template <[^<>]*>\s*")
TYPE = re.compile(r"(?:struct|using|enum) (\w+)(<.*?>(?= [{:]))?")
FUNCTION = re.compile(r"[^=(]*?(\w+)\(([^{]*)")
VARIABLE = re.compile(r"(\w+)(<.*>)?(?:\[[^]]*\]|\)\(\))?(?: =[^,]*)?[,;]")


class Definition(NamedTuple):
    text: str
    names: frozenset[str]
    uses: frozenset[str]
    subjects: frozenset[str]  # the names in its parameters, or in what it is a special case for
    is_struct: bool


def words(code: str) -> frozenset[str]:
    return frozenset(USE.findall(NOT_CODE.sub("", code)))


def definition(text: str) -> Definition | None:
    """None for a paragraph that is only a comment."""
    code = NOT_CODE.sub("", text).strip()
    head = TEMPLATE.sub("", code)
    if not code:
        return None
    if match := TYPE.match(head):
        values = words(head) - {"uint8_t"} if head.startswith("enum") else set()
        names, subjects = {match[1], *values} - {"enum"}, match[2] or ""
    elif (match := FUNCTION.match(head)) and match[1] != "void":
        names, subjects = {match[1]}, re.sub(r"=[^,]*", "", match[2])
    else:
        found = VARIABLE.findall(re.sub(r"(?<= =)[^;]*|\(\*(?=\w+\))", "", head))
        names, subjects = {name for name, _ in found}, found[0][1]
    is_struct = head.startswith("struct")
    return Definition(text, frozenset(names), words(code), words(subjects), is_struct)


@cache
def definitions(host: str) -> list[Definition]:
    paths = [FOLDER / f"{name.replace('HOST', f'host_{host}')}.h" for name in HEADERS]
    paragraphs = (re.split(r"\n\n(?=\S)", path.read_text("utf-8").strip()) for path in paths)
    return [found for texts in paragraphs for found in map(definition, texts) if found]


@cache
def core_names() -> frozenset[str]:
    return frozenset(name for found in definitions("driven") for name in found.names)


def reached(code: str, host: str) -> tuple[list[Definition], set[str]]:
    core = definitions(host)
    types = {name for found in core if found.is_struct for name in found.names} - MADE_IN_PASSING
    words_of_code = words(code)
    used, taken = set(words_of_code), set[int]()
    # A call may pass `{}` and name no type, so a function with no overloads brings its own.
    counts = Counter(name for found in core for name in found.names)
    for found in core:
        if any(counts[name] == 1 for name in found.names & words_of_code):
            used |= found.subjects & types

    def is_needed(found: Definition) -> bool:
        return not found.names.isdisjoint(used) and found.subjects & types <= used

    while fresh := [n for n, found in enumerate(core) if n not in taken and is_needed(found)]:
        taken.update(fresh)
        used.update(*(core[number].uses for number in fresh))
    return [core[number] for number in sorted(taken)], used


def linked(code: str, host: str, preface: str = "") -> str:
    """A whole file: the part of the core that the code needs, the code, and `main`."""
    found, used = reached(code + " start halt", host)
    core = "\n\n".join([*filter(None, [preface]), *tables(used), *(one.text for one in found)])
    prologue = HOST_INCLUDES * (host == "driven") + (FOLDER / "prologue.h").read_text("utf-8")
    return f"{prologue}\nnamespace gridlang {{\n\n{core}\n\n{code}\n}}\n\n{MAIN}"


def tables(used: set[str]) -> Iterator[str]:
    for name, make in TABLES.items():
        if name in used:
            yield f"static const int {name}[] = {{{','.join(map(str, make()))}}};"
