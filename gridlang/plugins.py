"""Finding and loading Python plugins. This is on the warm start path, so it imports little.

A plugin is named by the path of its file or by the name of its module. Its source is always read
afresh, since Python's own cache can miss an edit that is made within the same second.
"""

from __future__ import annotations

import os
import sys

TYPE_CHECKING = False
if TYPE_CHECKING:
    from types import ModuleType

ENTRY_POINT_GROUP = "gridlang.plugins"

_loaded: dict[str, tuple[bytes, ModuleType]] = {}  # by path: the source, and the module made of it


def is_path(plugin: str) -> bool:
    return plugin.endswith(".py") or "/" in plugin or os.sep in plugin


def canonical(plugin: str) -> str:
    return os.path.abspath(plugin) if is_path(plugin) else plugin


def advertisements() -> list[tuple[str, int]]:
    """The entry point files of installed packages, with their times. Listing them is quick."""
    found = []
    for directory in sys.path:
        try:
            names = sorted(os.listdir(directory or "."))
        except OSError:
            continue
        for name in names:
            if name.endswith((".dist-info", ".egg-info")):
                path = os.path.join(directory, name, "entry_points.txt")
                if os.path.isfile(path):
                    found.append((path, os.stat(path).st_mtime_ns))
    return found


def installed() -> list[str]:
    """The modules that installed packages offer as plugins."""
    for path, _ in advertisements():
        with open(path, "rb") as file:
            if ENTRY_POINT_GROUP.encode() in file.read():  # importlib.metadata is slow to import
                from importlib.metadata import entry_points

                return sorted({point.module for point in entry_points(group=ENTRY_POINT_GROUP)})
    return []


def load(plugin: str) -> ModuleType:
    """The plugin's module, as its source is now."""
    try:
        return execute(plugin)
    except (Exception, SystemExit) as problem:
        import traceback

        from gridlang.diagnostics import error

        frames = [f for f in traceback.extract_tb(problem.__traceback__) if f.name == "<module>"]
        hint = f"it happened at {frames[-1].filename}:{frames[-1].lineno}" if frames else ""
        reason = problem.strerror if isinstance(problem, OSError) and not frames else None
        message = (
            f"cannot load the plugin {plugin}: {reason or f'{type(problem).__name__}: {problem}'}"
        )
        raise error(message, None, hint) from None


def execute(plugin: str) -> ModuleType:
    if is_path(plugin):
        from zlib import crc32

        module = type(sys)(f"gridlang_plugin_{crc32(os.fsencode(plugin)):08x}")
        path = module.__file__ = plugin
    else:
        from importlib import import_module, util

        spec = util.find_spec(plugin)
        if (
            spec is None
            or not (spec.origin or "").endswith(".py")
            or not os.path.isfile(spec.origin or "")
        ):
            return import_module(plugin)
        module, path = util.module_from_spec(spec), spec.origin or ""
    with open(path, "rb") as file:
        source = file.read()
    if (
        path in _loaded
        and _loaded[path][0] == source
        and _loaded[path][1].__name__ == module.__name__
    ):
        module = sys.modules[module.__name__] = _loaded[path][1]
        return module
    sys.modules[module.__name__] = module
    try:
        exec(compile(source, path, "exec", dont_inherit=True), vars(module))
    except BaseException:
        del sys.modules[module.__name__]
        raise
    _loaded[path] = source, module
    return module
