"""The cache of compiled programs and parser tables. It can only ever change the speed.

An entry is one file: a checksum, then the entry's *key* in full, then its value. A key is
everything that the value was made from, so an entry is used only when its key is equal to the one
asked for, and file names need not be unique. Whatever goes wrong counts as a miss.
"""

from __future__ import annotations

import marshal
import os
import sys
from zlib import crc32

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

# Past this many entries the older half is dropped.
MAX_ENTRIES = 1000
SUFFIX = ".gridcache"
PACKAGE = os.path.dirname(os.path.dirname(os.path.abspath(__file__)))
# Folders with no part in what is cached. Looking at their files would only slow every start.
BYSTANDERS = ("__pycache__", "cli", "highlight", "reference", "tools")
NATIVE_BACK_END = os.path.join(PACKAGE, "backends", "cpp")
SOURCES = (".py", ".lark", ".grid", ".h", ".hpp", ".cpp")
SCANNED: dict[str, list[object]] = {}  # a process keeps the code that it started with


def folder() -> str:
    if chosen := os.environ.get("GRIDLANG_CACHE"):
        return chosen
    if sys.platform == "win32":
        base = os.environ.get("LOCALAPPDATA") or os.path.expanduser("~")
    elif sys.platform == "darwin":
        base = os.path.expanduser("~/Library/Caches")
    else:
        base = os.environ.get("XDG_CACHE_HOME") or os.path.expanduser("~/.cache")
    return os.path.join(base, "gridlang")


def is_ours(status: os.stat_result) -> bool:
    """Entries hold code, so one that somebody else could have written is never loaded."""
    return not hasattr(os, "getuid") or (
        status.st_uid == os.getuid() and not status.st_mode & 0o022
    )


def own_code(path: str = PACKAGE) -> list[object]:
    """The size and time of each file of the compiler and the runtime, and the Python version.

    The native back end has no part in Python code, so it counts only when it is asked for.
    """
    if path not in SCANNED:
        SCANNED[path] = [sys.version, *files_in(path)]
    return SCANNED[path]


def files_in(path: str) -> list[tuple[str, int, int]]:
    found = []
    for entry in os.scandir(path):
        if entry.name.endswith(SOURCES):
            status = entry.stat()
            found.append((entry.name, status.st_size, status.st_mtime_ns))
        elif entry.name not in BYSTANDERS and entry.is_dir() and entry.path != NATIVE_BACK_END:
            found += files_in(entry.path)
    return sorted(found)


def checksum(data: bytes | memoryview) -> bytes:
    return crc32(data).to_bytes(4, "big")


def path_of(name: str) -> str:
    label = f"{sys.version}{PACKAGE}{name}".encode("utf-8", "backslashreplace")
    return os.path.join(folder(), checksum(label).hex() + SUFFIX)


def load(name: str, key: object) -> Any:
    """The value stored under this name if it was made from this key; else None."""
    try:
        with open(path_of(name), "rb", buffering=0) as file:
            if not is_ours(os.fstat(file.fileno())):
                return None
            expected, data = file.read(4), file.read()
        if checksum(data) != expected:
            return None
        stored_key, value = marshal.loads(data)
    except (OSError, ValueError, EOFError, TypeError):
        return None
    return value if stored_key == key else None


def store(name: str, key: object, value: object) -> None:
    """Written beside its place and then renamed, so that no reader sees half an entry."""
    path = path_of(name)
    draft = f"{path}.{os.getpid()}.{os.urandom(4).hex()}{SUFFIX}"
    try:
        data = marshal.dumps((key, value))  # type: ignore[arg-type]
        os.makedirs(folder(), mode=0o700, exist_ok=True)
        with open(draft, "xb", opener=lambda name, flags: os.open(name, flags, 0o600)) as file:
            file.write(checksum(data) + data)
        os.replace(draft, path)
        prune()
    except (OSError, ValueError):
        if os.path.isfile(draft) and os.access(folder(), os.W_OK):
            os.unlink(draft)


def prune() -> None:
    entries = [entry for entry in os.scandir(folder()) if entry.name.endswith(SUFFIX)]
    if len(entries) > MAX_ENTRIES:
        entries.sort(key=lambda entry: entry.stat().st_mtime)
        for entry in entries[: MAX_ENTRIES // 2]:
            os.unlink(entry.path)
