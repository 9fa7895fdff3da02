"""Picks from the core just the definitions that a program reaches.

A header of the core is a run of *definitions* with blank lines between them, and each method of a
struct is a definition too. One is taken when code that is taken names it, unless it is for a type
that no such code names. C++ itself then rules out that anything could call it:

- a method is for its struct, and a specialization for its arguments;
- a function template is for the types that its template arguments are deduced from;
- an overload is for those of `SCALARS` that it takes.

So `equal` for sets is left out of a program that has no set. No other parameter counts, since its
argument may be a default, a conversion, or `{}`, none of which names a type.
"""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from functools import cache
from pathlib import Path
from typing import NamedTuple

from gridlang.backends.cpp.tokens import TEXT
from gridlang.backends.cpp.unicode import TABLES

FOLDER = Path(__file__).parent / "core"
# In the order in which they need each other. HOST is one of the two hosts.
HEADERS = (
    "base", "memory", "integers", "tuples", "cursors", "lists", "queues", "ordering", "tables",
    "maps", "text", "text_methods", "parsing", "floats", "grids", "journal", "batch", "regions",
    "views", "kinds", "phrases", "spaces", "copying", "cycles", "search", "output", "printing",
    "HOST", "input", "grid_rows", "input_checks", "grid_input", "float_input", "random", "calls",
)  # fmt: skip
HOST_INCLUDES = "#include <signal.h>\n#include <sys/time.h>\n"
# An overloaded function is never given one of these as bare braces.
SCALARS = {"Pair", "Range", "Text", "Float"}
MAIN = """int main(int count, char** arguments) {
    gridlang::start(count, arguments);
    gridlang::run();
}
"""

NOT_CODE = re.compile(rf"{TEXT}|//.*|^#.*", re.MULTILINE)
WORD = re.compile(r"(\.(?<!\.\.)|->|)\b([A-Za-z]\w*)([<(]| = |)")
TEMPLATE = re.compile(r"^template <([^<>]*)>\s*")
TYPE = re.compile(r"(?:struct|using|enum) (\w+)(<.*?>(?= [{:]))?")
FUNCTION = re.compile(r"[^=(]*?(\w+)\(([^{]*)")
VARIABLE = re.compile(r"(\w+)(<.*>)?(?:\[[^]]*\]|\)\(\))?(?: =[^,]*)?[,;]")
PARAMETER = re.compile(r"(\w+)(<(?:[^<>]|<[^<>]*>)*>)?")
# In clang-format's layout: its comment, its head, and its body on that line or up to a lone brace.
METHOD = re.compile(
    r"^(?:    //.*\n)*(?:    template <.*>\n)?    (?=\w)[^=(/\n]* (?!begin\(|end\()([a-z]\w*)\("
    r"(?:.*[};]\n|(?:.*\n)+?    }\n)",
    re.MULTILINE,
)


class Definition(NamedTuple):
    text: str
    names: frozenset[str]  # as `uses_in` gives them
    uses: frozenset[str]
    subjects: frozenset[str]  # the types that it is for
    methods: tuple[Definition, ...] = ()


def uses_in(code: str) -> frozenset[str]:
    """`name`, `.name` if it may be a method's, `name(` if a function's, `name<` if a template's."""
    uses = set(WORD.findall(NOT_CODE.sub("", code)))
    found = {"." + name for _, name, _ in uses}
    free = {name + after for dot, name, after in uses if not dot}
    names = {name for dot, name, _ in uses if not dot}
    # What is assigned to and never called is a variable, whatever function has its name too.
    found |= {name + "(" for name in names if name + " = " not in free or name + "<" in free}
    return frozenset(found | free | names)


def deduced_from(parameters: str, template: str) -> set[str]:
    """The templates in a list of parameters that are the first to name a template argument."""
    unknown, found = set(re.findall(r"(\w+)(?:,|$)", template)), set()
    for name, arguments in PARAMETER.findall(parameters.partition("=")[0]):
        if name != "Given" and (named := unknown & {name, *uses_in(arguments)}):
            found.add(name)
            unknown -= named
    return found


def definition(text: str) -> Definition:
    code = NOT_CODE.sub("", text).strip()
    template = TEMPLATE.match(code)
    head = code[template.end() :] if template else code
    if match := TYPE.match(head):
        values = re.findall(r"\b[A-Z_]+\b", head) if head.startswith("enum") else []
        names, subjects = {match[1], *values}, set(uses_in(match[2] or ""))
    elif (match := FUNCTION.match(head)) and match[1] != "void":
        names, subjects = {match[1] + "("}, SCALARS & uses_in(match[2].partition("=")[0])
        subjects |= deduced_from(match[2], template[1] if template else "")
    else:
        found = VARIABLE.findall(re.sub(r"(?<= =)[^;]*|\(\*(?=\w+\))", "", head))
        names, subjects = {name for name, _ in found}, set(uses_in(found[0][1]))
    if not head.startswith("struct"):
        return Definition(text, frozenset(names), uses_in(code), frozenset(subjects))
    methods = tuple(
        Definition(one[0], frozenset({"." + one[1]}), uses_in(one[0]), frozenset(names))
        for one in METHOD.finditer(text)
        if one[1] != "operator"
    )
    uses = uses_in(without(text, methods))
    return Definition(text, frozenset(names), uses, frozenset(subjects), methods)


def without(text: str, methods: Iterable[Definition]) -> str:
    for method in methods:
        text = text.replace(method.text, "")
    return text


@cache
def definitions(host: str) -> list[Definition]:
    paths = [FOLDER / f"{name.replace('HOST', f'host_{host}')}.h" for name in HEADERS]
    headers = "\n\n".join(path.read_text("utf-8").strip() for path in paths)
    texts = [text for text in re.split(r"\n\n(?=\S)", headers) if NOT_CODE.sub("", text).strip()]
    core = list(map(definition, texts))
    structs = set(re.findall(r"^(?:template <.*> )?struct (\w+)", headers, re.MULTILINE))
    counts = Counter(name for found in core for name in found.names)

    def settled(found: Definition) -> Definition:
        is_overload = any(counts[name] > 1 for name in found.names)
        return found._replace(
            subjects=found.subjects & (structs if is_overload else structs - SCALARS)
        )

    return list(map(settled, core))


@cache
def core_names() -> frozenset[str]:
    return frozenset(name.rstrip("(") for found in definitions("driven") for name in found.names)


def reached(code: str, core: list[Definition]) -> tuple[list[str], set[str]]:
    """The texts of the definitions that the code needs, and all that they and the code name."""
    used, taken = set(uses_in(code)), set[Definition]()
    parts = [part for found in core for part in (found, *found.methods)]
    # `name<...>(...)` is read as a call only if some template has the name.
    firsts = {name.rstrip("(") + "<": found for found in reversed(core) for name in found.names}
    while (
        fresh := {
            *(part for part in parts if not part.names.isdisjoint(used) and part.subjects <= used),
            *(firsts[name] for name in firsts.keys() & used),
        }
        - taken
    ):
        taken |= fresh
        used.update(*(part.uses for part in fresh))
    return [without(one.text, set(one.methods) - taken) for one in core if one in taken], used


def core_for(code: str, host: str, preface: str = "", core: list[Definition] | None = None) -> str:
    """The start of a file: all that the code needs, up to where it goes."""
    texts, used = reached(code + " start halt", core or definitions(host))
    taken = "\n\n".join([*filter(None, [preface]), *tables(used), *texts])
    prologue = HOST_INCLUDES * (host == "driven") + (FOLDER / "prologue.h").read_text("utf-8")
    return f"{prologue}\nnamespace gridlang {{\n\n{taken}\n\n"


def with_main(code: str) -> str:
    """The rest of the file."""
    return f"{code}\n}}\n\n{MAIN}"


def linked(code: str, host: str, preface: str = "") -> str:
    return core_for(code, host, preface) + with_main(code)


def tables(used: set[str]) -> Iterator[str]:
    for name, make in TABLES.items():
        if name in used:
            yield f"static const int {name}[] = {{{','.join(map(str, make()))}}};"
