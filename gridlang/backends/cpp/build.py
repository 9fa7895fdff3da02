"""From the IR to the text of a C++ file."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from copy import deepcopy
from typing import NamedTuple

from gridlang.backends.cpp.linker import core_for, with_main
from gridlang.backends.cpp.packing import packed, without_comments, without_messages
from gridlang.backends.cpp.passes import prepare
from gridlang.backends.cpp.program import ProgramWriter
from gridlang.backends.cpp.spelling import comment, string
from gridlang.backends.cpp.unsupported import Unsupported
from gridlang.backends.sizes import MAX_BYTES, submitted_size
from gridlang.diagnostics import Source, Span
from gridlang.ir import nodes as ir
from gridlang.ir.types import Type

# Packing takes a while, and makes the core no more than so many times shorter.
BEST_RATIO = 4
SIGNATURE = "// Exported by gridlang."


class TooLong(Unsupported):
    pass


class Translation(NamedTuple):
    text: str
    files: list[str]  # the names of the sources that a report's FILE counts


def definitions(program: ir.Program, optimized: bool, is_driven: bool) -> Translation:
    """The program's own part of a file, which `linker.linked` completes."""
    prepare(program, optimized)
    writer = ProgramWriter(program, is_driven, optimized)
    return Translation(writer.write(), [source.name for source in writer.facts.files])


def translate(program: ir.Program, optimized: bool = True) -> Translation:
    """The program's part of the C++ for `run`, by the `protocol`. It may raise `Unsupported`.

    The program is checked with all the bodies of its phrases, and not yet optimized. It is changed.
    """
    if program.uses_core:  # a stranger's program must not get at the memory of whoever runs it
        raise Unsupported("the primitives of `core` are checked only on Python", program.uses_core)
    return definitions(program, optimized, is_driven=True)


def export(
    program: ir.Program,
    sources: Sequence[Source],
    optimized: bool = True,
    name_of: Callable[[str], str] = str,
    max_bytes: int = MAX_BYTES,
) -> str:
    """The C++ for a judge, of at most `max_bytes`. `sources` become comments, the main one first.

    `name_of` gives what its error messages call a file.
    """
    # The passes put bodies in line, so a program that is too long with them may fit without.
    attempts = [(copy_program(program), True)] * optimized + [(program, False)]
    sizes = []
    for attempt in attempts:
        code, files = definitions(*attempt, is_driven=False)
        names = ", ".join(map(string, list(map(name_of, files)) or [sources[0].name]))
        core = core_for(code, "export", f"static const char* const FILES[] = {{{names}}};")
        for text in export_candidates(core, with_main(code), sources, max_bytes):
            sizes.append(submitted_size(text, "cpp"))
            if sizes[-1] <= max_bytes:
                return text
    raise TooLong(f"it would take {min(sizes)} bytes, and the limit is {max_bytes}")


def copy_program(program: ir.Program) -> ir.Program:
    """A copy for the passes to change. It shares the types and the places, which they do not."""
    nodes = [node for body in program.bodies() for node in ir.walk(*body)]
    fields = (value for node in [*nodes, *program.functions] for value in vars(node).values())
    return deepcopy(
        program, {id(value): value for value in fields if isinstance(value, Type | Span)}
    )


def export_candidates(
    core: str, own: str, sources: Sequence[Source], max_bytes: int
) -> Iterator[str]:
    """The export in full, then with ever less that only a reader needs. The sources go last."""
    head = f"{SIGNATURE} It needs GCC or Clang, and -std=c++17.\n"
    shown = "".join(map(commented, sources))
    yield f"{head}{shown}\n{core}{own}"
    yield f"{head}{shown}\n{without_comments(core)}{own}"
    if len(own) + len(core) // BEST_RATIO < max_bytes:
        yield f"{head}{shown}\n{packed(core, own)}"
    yield f"{head}{shown}\n{(text := packed(core + own))}"
    yield f"{head}\n{text}"
    yield f"{head}\n{packed(without_messages(core + own))}"


def commented(source: Source) -> str:
    lines = ["", f"{source.name}:", *(f"    {line}" for line in source.text.rstrip().split("\n"))]
    return "".join(comment(line) + "\n" for line in lines)
