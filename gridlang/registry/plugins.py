"""Finding and loading Python plugins. This is on the warm start path, so it imports little.

A plugin is named by the path of its file or by the name of its module. Its source is always read
afresh, since Python's own cache can miss an edit that is made within the same second.
"""

from __future__ import annotations

import os
import sys

TYPE_CHECKING = False
if TYPE_CHECKING:
    from types import CodeType, ModuleType

ENTRY_POINT_GROUP = "gridlang.plugins"
CODE = "__plugin_code__"  # where a plugin's module keeps the code that it was made of
IDENTITY = ("__file__", "__loader__", "__package__", "__path__", "__spec__")

any_loaded = False  # whether this process has run a plugin's code


def is_path(plugin: str) -> bool:
    return plugin.endswith(".py") or "/" in plugin or os.sep in plugin


def canonical(plugin: str) -> str:
    return os.path.abspath(plugin) if is_path(plugin) else plugin


def advertisements() -> list[tuple[str, int]]:
    """The entry point files of installed packages, with their times. Listing them is quick."""
    found = []
    standard_library = os.path.dirname(os.__file__)
    for directory in sys.path:
        try:
            names = [] if directory == standard_library else os.listdir(directory or ".")
        except OSError:
            continue
        for name in sorted(name for name in names if name.endswith((".dist-info", ".egg-info"))):
            path = os.path.join(directory, name, "entry_points.txt")
            if os.path.isfile(path):
                found.append((path, os.stat(path).st_mtime_ns))
    return found


def installed() -> list[str]:
    """The modules that installed packages offer as plugins."""
    for path, _ in advertisements():
        with open(path, "rb") as file:
            if ENTRY_POINT_GROUP.encode() in file.read():  # importlib.metadata is slow to import
                return advertised()
    return []


def advertised() -> list[str]:
    from importlib.metadata import entry_points

    points = entry_points(group=ENTRY_POINT_GROUP)
    return sorted({point.value.partition(":")[0].strip() for point in points})


def load(plugin: str) -> ModuleType:
    """A new module made of the plugin's source as it is now."""
    global any_loaded
    any_loaded = True
    try:
        return load_file(plugin) if is_path(plugin) else load_module(plugin)
    except (Exception, SystemExit) as problem:
        raise refusal(plugin, problem) from None


def renew(module: ModuleType) -> None:
    """Put in a plugin's place one made of the same code, which remembers nothing."""
    if CODE in vars(module):
        fresh = type(sys)(module.__name__)
        vars(fresh).update({key: value for key, value in vars(module).items() if key in IDENTITY})
        try:
            execute(fresh, vars(module)[CODE])
        except (Exception, SystemExit) as problem:
            raise refusal(module.__file__ or module.__name__, problem) from None


def load_file(path: str) -> ModuleType:
    from zlib import crc32

    module = type(sys)(f"gridlang_plugin_{crc32(os.fsencode(path)):08x}")
    module.__file__ = path
    return execute(module, code_in(path))


def load_module(name: str) -> ModuleType:
    from importlib import import_module, util

    spec = util.find_spec(name)
    path = spec and spec.origin
    if not (spec and path and path.endswith(".py") and os.path.isfile(path)):
        return import_module(name)
    return execute(util.module_from_spec(spec), code_in(path))


def code_in(path: str) -> CodeType:
    with open(path, "rb") as file:
        return compile(file.read(), path, "exec", dont_inherit=True)


def execute(module: ModuleType, code: CodeType) -> ModuleType:
    """Run a module's code. A lone file may import those beside it, as a script may."""
    name = module.__name__
    for other, child in list(sys.modules.items()):  # a package keeps the modules that it has
        if other.rpartition(".")[0] == name:
            setattr(module, other.rpartition(".")[2], child)
    folders = [] if module.__spec__ else [os.path.dirname(code.co_filename)]
    vars(module)[CODE] = code
    sys.modules[name] = module
    sys.path += folders
    try:
        exec(code, vars(module))
    except BaseException:
        sys.modules.pop(name, None)
        raise
    finally:
        if folders and folders[0] in sys.path:  # the last, as it may have been there before
            del sys.path[~sys.path[::-1].index(folders[0])]
    return module


def refusal(plugin: str, problem: BaseException) -> Exception:
    import traceback

    from gridlang.diagnostics import error
    from gridlang.runtime.world import ACTIVE_WORLD

    frames = [f for f in traceback.extract_tb(problem.__traceback__) if f.name == "<module>"]
    reason, hint = f"{type(problem).__name__}: {problem}", ""
    if isinstance(problem, LookupError) and problem.args == (ACTIVE_WORLD,):
        reason = "a grid belongs to one run, so make it inside the phrase's function"
    if frames:
        hint = f"it happened at {frames[-1].filename}:{frames[-1].lineno}"
    elif isinstance(problem, OSError):
        reason = problem.strerror or reason
    elif isinstance(problem, ImportError) and not is_path(plugin):
        reason, hint = "there is no such module", "a file is named with its `.py`"
    return error(f"cannot load the plugin {plugin}: {reason}", None, hint)
