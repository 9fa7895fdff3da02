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


def prepare(
    data: bytes | str,
    name: str,
    path: str | None,
    requested: Sequence[str] = (),
    optimized: bool = True,
) -> Compiled:
    """The program whose source is `data`, with the plugins that it uses loaded."""
    return prepare_with_build_inputs(data, name, path, requested, optimized)[0]


def prepare_with_build_inputs(
    data: bytes | str,
    name: str,
    path: str | None,
    requested: Sequence[str] = (),
    optimized: bool = True,
) -> tuple[Compiled, BuildInputs]:
    place = os.path.abspath(path) if path else os.getcwd()
    wanted = [plugins.canonical(plugin) for plugin in requested]
    options = (name, place, wanted, optimized)
    label = repr((options, None if path else data))
    key = (data, options, cache.own_code(), plugins.advertisements(), os.environ.get("PYTHONPATH"))
    stored = cache.load(label, key)
    if stored is not None and all(contents(file) == held for file, held in stored[0].items()):
        files, compiled = stored[0], Compiled(*stored[1])
        for plugin in compiled.plugins:
            plugins.load(plugin)
    else:
        from gridlang.driver.compiler import Compilation
        from gridlang.syntax.loader import source_from

        compilation = Compilation(source_from(data, name, path and place), requested)
        compiled = compilation.built(compilation.checked(optimized=optimized))
        files = compilation.files()
        cache.store(label, key, (files, tuple(vars(compiled).values())))
    return compiled, BuildInputs(data, name, path and place, wanted, optimized, None, files)
