"""Splits off the part of the core that is the same in every program, so that it is compiled once.

That is each function of several lines that is no template and need not be put in line. A program
that is linked with it has just the heads of those, and so compiles sooner. The core's variables are
`inline` on both sides, so that there is one of each.

No such function may call a virtual method: each side keeps only the methods that it names, so the
two would number them differently.
"""

from __future__ import annotations

import re
from functools import cache

from gridlang.backends.cpp.linker import Definition, core_for, definitions, uses_in, with_main

FUNCTION = re.compile(
    r"(?://.*\n)*(\[\[noreturn\]\] )?(SELDOM|APART|COLD|inline) (?!auto )"
    r"([^{;]*?\)(?: noexcept)?)( \{\n[\s\S]*)"
)


@cache
def shared() -> dict[Definition, tuple[str, str]]:
    """The head and the body of each function that is shared, which is no longer `inline`."""
    core, parts = definitions("driven"), {}
    declared = {name for found in core if "{" not in found.text for name in found.names}
    for found in core:
        if (match := FUNCTION.match(found.text)) and declared.isdisjoint(found.names):
            no_return, mark, head, body = match.groups("")
            parts[found] = no_return + "__attribute__((cold)) " * (mark == "COLD") + head, body
    return parts


def shared_core() -> str:
    """The file that is compiled once, to an object."""
    whole = {found: found._replace(text=head + body) for found, (head, body) in shared().items()}
    wanted = " ".join(word for found in whole for word in found.names | found.subjects)
    return core_with(whole, wanted) + "}\n"


def linked_to_shared_core(code: str) -> str:
    """Like `linker.linked`, for a file that needs that object."""
    heads = {
        found: found._replace(text=head + ";", uses=uses_in(head))
        for found, (head, _) in shared().items()
    }
    return core_with(heads, code) + with_main(code)


def core_with(changed: dict[Definition, Definition], code: str) -> str:
    core = [changed.get(found, found) for found in definitions("driven")]
    return re.sub(r"(?m)^static ", "inline ", core_for(code, "driven", core=core))
