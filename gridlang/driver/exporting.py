"""A program as one file for a judge, in the language of either back end."""

from __future__ import annotations

from gridlang.backends.cpp import build as cpp
from gridlang.backends.cpp.unsupported import Unsupported
from gridlang.backends.python import export as python
from gridlang.backends.sizes import MAX_BYTES
from gridlang.diagnostics import Source, error
from gridlang.driver.compiler import Compilation
from gridlang.driver.public_names import PublicNames
from gridlang.syntax.loader import source_from


def exported(
    source: Source, plugins: list[str], language: str = "python", max_bytes: int = MAX_BYTES
) -> str:
    compilation = Compilation(source, plugins)
    program = compilation.checked(optimized=True)
    compilation.built(program)  # whatever keeps it from running keeps it from being exported
    used = (source_from(data, path, path) for path, data in compilation.used_files.items() if data)
    names = PublicNames(source)
    sources = list(map(names.source, [source, *used]))
    with compilation.room_to_recurse():
        if language == "python":
            return python.export(program, sources, compilation.language.plugins.values(), max_bytes)
        try:
            return cpp.export(
                compilation.checked(bodies=True), sources, name_of=names.name, max_bytes=max_bytes
            )
        except Unsupported as problem:
            message = f"cannot export this as C++: {problem.reason}"
            hint = "`--to python` writes it as Python"
            if isinstance(problem, cpp.TooLong):
                hint = f"if the judge takes more, give `--max-bytes`; {hint}"
            raise error(message, problem.span, hint) from None
