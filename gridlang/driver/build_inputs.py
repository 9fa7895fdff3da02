"""The source, options and files that a program was compiled from."""

from __future__ import annotations

import os

from gridlang.driver import cache

# Enough to tell that a file is past the limit on sources, without reading all of a huge one.
LONGEST_READ = 1 << 23

Stamps = list[tuple[int, int] | None]


class BuildInputs:
    """All that another process needs to compile the same program, in `marshal`'s values.

    `cell` is the type of the cells of a grid that the caller gives. `files` has the contents of the
    used files and plugins, by their paths.
    """

    def __init__(
        self,
        data: bytes | str,
        name: str,
        path: str | None,
        plugins: list[str],
        optimized: bool,
        cell: str | None,
        files: dict[str, bytes | None],
    ) -> None:
        self.data = data
        self.name = name
        self.path = path
        self.plugins = plugins
        self.optimized = optimized
        self.cell = cell
        self.files = files

    @property
    def link_name(self) -> str:
        """The name of the cache's entry that leads to the program's binary."""
        source = self.path or self.data
        return repr(("native", source, self.name, self.plugins, self.optimized, self.cell))

    def may_have_a_binary(self) -> bool:
        return os.path.exists(cache.path_of(self.link_name))

    def stamps(self) -> Stamps:
        """What changes when one of the program's files is saved."""
        return [stamp_of(path) for path in (self.path, *self.files) if path]


def stamp_of(path: str) -> tuple[int, int] | None:
    try:
        status = os.stat(path)
    except OSError:
        return None
    return status.st_size, status.st_mtime_ns


def contents(path: str) -> bytes | None:
    try:
        with open(path, "rb") as file:
            return file.read(LONGEST_READ)
    except OSError:
        return None
