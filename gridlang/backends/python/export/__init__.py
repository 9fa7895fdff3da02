"""A program as one Python file that needs only the standard library.

The file holds the code that `run` executes, and the parts of the runtime, the phrases and the
plugins that it reaches. `simplifying` takes out of a module what running does not need, `modules`
splits it into statements, with the names that `scopes` finds in each, and `linker` chooses among
them and gives them one namespace. `spelling` writes them as Python 3.8 reads them.
"""

from __future__ import annotations

import ast
import base64
import zlib
from collections.abc import Iterable, Sequence
from types import ModuleType

from gridlang import __version__
from gridlang.backends.python import build
from gridlang.backends.python.export.linker import Linker
from gridlang.backends.python.export.modules import OLDEST_PYTHON, Library, Module
from gridlang.backends.python.export.spelling import spelled
from gridlang.backends.sizes import MAX_BYTES, submitted_size
from gridlang.diagnostics import Source, error, printable
from gridlang.ir import nodes as ir

SIGNATURE = "# Exported by gridlang"
START = "from gridlang.runtime.start import run_standalone\nrun_standalone(main, {frames})"


def export(
    program: ir.Program,
    sources: Sequence[Source],
    plugins: Iterable[ModuleType] = (),
    max_bytes: int = MAX_BYTES,
) -> str:
    """The file's text. `sources` are shown at its top, the program's own first."""
    code, _ = build.generate(program)
    tree = ast.parse(code) if isinstance(code, str) else code
    tree.body += ast.parse(START.format(frames=build.frames_per_call(program))).body
    sections = Linker(Library(plugins)).link(Module("__main__", "the program", tree))
    # What is only there for readers is given up, a step at a time, until the file fits.
    for shown, compact, packs in (
        (sources, False, False),
        (sources, True, False),
        ((), True, False),
        (sources, True, True),
        ((), True, True),
    ):
        *runtime, main = [spelled(*section, compact) for section in sections]
        parts = [heading(shown), *([packed(runtime)] if packs else runtime), main]
        text = "\n\n\n".join(parts) + "\n"
        size = submitted_size(text, "python")
        if size <= max_bytes:
            check_depth(text, sources[0])
            return text
    raise error(
        f"the export of {sources[0].name} would take {size} bytes, and the limit is {max_bytes}",
        None,
        "shorten the program: move repeated code into functions, and work out tables when it runs; "
        "if the judge takes more, give `--max-bytes`",
    )


def packed(sections: list[str]) -> str:
    """The runtime at a third of its size, for a program that needs nearly all of it."""
    letters = base64.b85encode(zlib.compress("\n".join(sections).encode(), 9)).decode()
    lines = "".join(f'"{letters[start : start + 96]}"\n' for start in range(0, len(letters), 96))
    decode = '__import__("zlib").decompress(__import__("base64").b85decode('
    return f"# ---- the runtime, compressed to fit ----\nexec({decode}\n{lines})))"


def check_depth(text: str, source: Source) -> None:
    """Python takes a tree of any depth, but text with at most 100 levels of indentation."""
    try:
        ast.parse(text, feature_version=OLDEST_PYTHON)
    except IndentationError:
        hint = "move the innermost part into a function"
        raise error(f"{source.name} is nested too deeply to be exported", None, hint) from None


def heading(sources: Sequence[Source]) -> str:
    """Python looks for an encoding in the first two lines, so they have no text of the user's."""
    lines = [
        f"{SIGNATURE} {__version__}. Submit it as Python 3.8 or later, or as PyPy 3.",
        "# To change it, change the gridlang program and export that again.",
    ]
    for source in sources:
        lines += ["#", f"# {printable(source.name)}:"]
        lines += [f"#     {printable(line)}".rstrip() for line in source.text.rstrip().split("\n")]
    return "\n".join(lines)
