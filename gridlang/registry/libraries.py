"""Finding the library that `use "NAME"` means among the installed packages. No Python is run."""

from __future__ import annotations

import os
import sys
from collections.abc import Iterator
from importlib.metadata import entry_points
from importlib.util import find_spec

from gridlang.diagnostics import Span, error, nearest
from gridlang.registry import plugins

ENTRY_POINT_GROUP = "gridlang.libraries"


def library_path(name: str, place: Span, loaded: list[str]) -> str | None:
    """The path of the library's `.grid` file, or None if the name is that of a `loaded` plugin."""
    libraries = {point.name: point.value for point in entry_points(group=ENTRY_POINT_GROUP)}
    if name in libraries:
        for path in filter(os.path.isfile, candidates(libraries[name])):
            return os.path.abspath(path)
        file = libraries[name].replace(".", "/") + ".grid"
        hint = "its package must be built so that it holds the library's `.grid` and `.lark` files"
        raise error(f"the library `{name}` is installed without its file {file}", place, hint)
    known = [*loaded, *(point.name for point in entry_points(group=plugins.ENTRY_POINT_GROUP))]
    if name in known:
        return None
    hint = f'install it, or give the plugin with `--plugin {name}.py`; a file is "{name}.grid"'
    if meant := nearest(name, [*libraries, *known]):
        hint = f"did you mean `{meant}`?"
    raise error(f"there is no library or plugin `{name}`", place, hint)


def candidates(dotted: str) -> Iterator[str]:
    """Where `package.folder.name` would have its file. Finding a top-level package runs nothing."""
    package, *inside = dotted.split(".")
    if not all(part.isidentifier() for part in (package, *inside)):
        return
    spec = find_spec(package) if inside else None
    for folder in (spec.submodule_search_locations or []) if spec else []:
        yield os.path.join(folder, *inside) + ".grid"
    yield from (os.path.join(folder, package, *inside) + ".grid" for folder in sys.path)
