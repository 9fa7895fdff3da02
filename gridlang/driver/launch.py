"""Getting a program ready to run: from the cache if nothing has changed, else from the compiler.

An unchanged program is run without importing the compiler, Lark or anything else that is slow to
import. That is most of what a short run costs, so mind what this module and its imports import.
"""

from __future__ import annotations

import os

from gridlang.backends.python.compiled import Compiled
from gridlang.driver import cache
from gridlang.driver.build_inputs import LONGEST_READ as LONGEST_READ
from gridlang.driver.build_inputs import BuildInputs, contents
from gridlang.registry import plugins

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

    from gridlang.driver.compiler import Compilation
    from gridlang.ir.nodes import Program


class Launch:
    """The program whose source is `data`, compiled, and with the plugins that it uses loaded.

    On a small input the passes take longer than the run. So with `may_draft`, `compiled` may be a
    *draft*: code that is not optimized until `optimize` is called.
    """

    def __init__(
        self,
        data: bytes | str,
        name: str,
        path: str | None,
        requested: Sequence[str] = (),
        optimized: bool = True,
        may_draft: bool = False,
    ) -> None:
        place = os.path.abspath(path) if path else os.getcwd()
        wanted = [plugins.canonical(plugin) for plugin in requested]
        options = (name, place, wanted, optimized)
        surroundings = cache.own_code(), plugins.advertisements(), os.environ.get("PYTHONPATH")
        self.label = repr((options, None if path else data))
        self.key = (data, options, surroundings)
        self.made_from = BuildInputs(data, name, path and place, wanted, optimized, None, {})
        self.compilation: Compilation | None = None
        self.checked: Program | None = None
        self.is_draft = False
        if not self.load(may_draft):
            self.compile(requested, may_draft)

    def load(self, may_draft: bool) -> bool:
        stored = cache.load(self.label, self.key)
        if stored is None:
            return False
        files, is_draft, code = stored
        if (is_draft and not may_draft) or any(contents(f) != held for f, held in files.items()):
            return False
        self.made_from.files, self.is_draft, self.compiled = files, is_draft, Compiled(*code)
        for plugin in self.compiled.plugins:
            plugins.load(plugin)
        return True

    def compile(self, requested: Sequence[str], may_draft: bool) -> None:
        from gridlang.driver.compiler import Compilation
        from gridlang.syntax.loader import source_from

        inputs = self.made_from
        source = source_from(inputs.data, inputs.name, inputs.path)
        compilation = self.compilation = Compilation(source, requested)
        # A run that leaves its draft starts again, which a plugin's Python might notice.
        self.is_draft = may_draft and inputs.optimized and not compilation.language.plugins
        self.checked = compilation.checked(optimized=inputs.optimized and not self.is_draft)
        self.compiled = compilation.built(self.checked)
        inputs.files = compilation.files()
        self.store()

    def store(self) -> None:
        code = tuple(vars(self.compiled).values())
        cache.store(self.label, self.key, (self.made_from.files, self.is_draft, code))

    def optimize(self) -> None:
        """Replace the draft, for this run."""
        from gridlang.diagnostics import GridlangError
        from gridlang.driver.compiler import compilation_of

        self.is_draft = False
        try:
            compilation = self.compilation = self.compilation or compilation_of(self.made_from)
            program = compilation.optimized(self.checked or compilation.checked())
            self.compiled = compilation.built(program)
        except GridlangError:  # as when inlining nests it too deeply; the draft is right too
            pass

    def optimize_for_the_cache(self) -> None:
        """The job of the background after a short run. The program may be edited meanwhile."""
        self.optimize()
        if cache.load(self.label, self.key) is not None:
            self.store()
