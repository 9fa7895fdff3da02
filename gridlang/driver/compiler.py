"""The pipeline: source, syntax tree, typed IR, Python code."""

from __future__ import annotations

import sys
from collections.abc import Iterable, Iterator
from contextlib import AbstractContextManager, contextmanager

from gridlang.backends.python.build import build
from gridlang.backends.python.compiled import Compiled
from gridlang.check.checker import check
from gridlang.diagnostics import Source, error
from gridlang.driver.build_inputs import BuildInputs, contents
from gridlang.driver.language import language_with
from gridlang.ir import nodes as ir
from gridlang.ir.definite_assignment import mark_doubtful_reads
from gridlang.ir.types import Type
from gridlang.ir.verify import verify_if_asked
from gridlang.runtime.start import TURN
from gridlang.syntax.loader import Loader, source_from

# The stages recurse over the tree, a dozen frames to a level, and from a call into its function.
COMPILER_FRAMES = 50_000
NESTING_HINT = (
    "shorten its longest expression, or its longest chain of functions that call each other"
)


class Compilation:
    """One program on its way through the stages. Making one parses it."""

    def __init__(self, source: Source, plugins: Iterable[str] = ()) -> None:
        self.source = source
        self.language = language_with(plugins)
        loader = Loader(self.language)
        with self.room_to_recurse():
            self.module, self.vocabulary = loader.load(source)
        self.used_files = loader.files

    def files(self) -> dict[str, bytes | None]:
        """The contents of the used files and the plugins, by their paths."""
        return {**self.used_files, **{file: contents(file) for file in self.language.files()}}

    def checked(
        self, given_cell: Type | None = None, optimized: bool = False, bodies: bool = False
    ) -> ir.Program:
        """With `bodies`, each phrase brings its body in gridlang, as native code needs."""
        with self.room_to_recurse():
            program = check(self.module, self.language.registry, given_cell, bodies)
            mark_doubtful_reads(program)
            verify_if_asked(program, "the checker")
        return self.optimized(program) if optimized else program

    def optimized(self, program: ir.Program) -> ir.Program:
        """The program, changed by the passes for Python. A short run never imports those."""
        from gridlang.backends.python.idioms import optimize_for_python

        with self.room_to_recurse():
            optimize_for_python(program)
        return program

    def built(self, program: ir.Program) -> Compiled:
        nodes = (node for body in program.bodies() for node in ir.walk(*body))
        used = {
            node.phrase.plugin
            for node in nodes
            if isinstance(node, ir.Apply) and node.phrase.has_python
        }
        with self.room_to_recurse():
            return build(
                program,
                [name for name, module in self.language.plugins.items() if module.__name__ in used],
            )

    def room_to_recurse(self) -> AbstractContextManager[None]:
        return room_to_recurse(self.source)


def compilation_of(made_from: BuildInputs) -> Compilation:
    """Parse a program again, for a run that has only its code."""
    source = source_from(made_from.data, made_from.name, made_from.path)
    compilation = Compilation(source, made_from.plugins)
    if compilation.files() != made_from.files:
        raise error(f"a file that {made_from.name} uses changed while it was being compiled")
    return compilation


@contextmanager
def room_to_recurse(source: Source) -> Iterator[None]:
    with TURN:
        limit = sys.getrecursionlimit()
        try:
            sys.setrecursionlimit(max(limit, COMPILER_FRAMES))
            yield
        except RecursionError:
            message = f"{source.name} is nested too deeply to be checked"
            raise error(message, None, NESTING_HINT) from None
        finally:
            sys.setrecursionlimit(limit)
