"""Noticing that files have changed, by looking at them a few times a second."""

from __future__ import annotations

import os
import time
from collections.abc import Callable, Iterable
from contextlib import suppress
from pathlib import Path

from gridlang.diagnostics import GridlangError

INTERVAL = 0.25

Stamp = tuple[int, int, int] | None


class Watcher:
    """Polls files for changes: those that `find` gives each time, and those that are added."""

    def __init__(self, find: Callable[[], Iterable[Path]]) -> None:
        self.find = find
        self.added: set[Path] = set()
        self.stamps = self.look()

    def add(self, paths: Iterable[str]) -> None:
        for path in map(Path, filter(None, paths)):
            self.added.add(path)
            self.stamps.setdefault(path, stamp(path))

    def look(self) -> dict[Path, Stamp]:
        paths = set(self.added)
        with suppress(OSError, GridlangError):  # a folder went away, or a file is half saved
            paths.update(self.find())
        return {path: stamp(path) for path in paths}

    def wait(self) -> None:
        """Until something differs from the last time, and the editor has finished writing."""
        earlier = previous = self.stamps
        while self.stamps == earlier or self.stamps != previous:
            time.sleep(INTERVAL)
            previous, self.stamps = self.stamps, self.look()


def stamp(path: Path) -> Stamp:
    try:
        status = os.stat(path)
    except OSError:
        return None
    return status.st_mtime_ns, status.st_size, status.st_ino
