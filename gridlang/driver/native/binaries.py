"""The binaries in the cache, and the links that lead to them without translating the program.

A binary's name is a digest of all that went into it, and then a checksum of what came out. A link
is an entry of the ordinary cache. Whatever goes wrong counts as a miss.
"""

from __future__ import annotations

import os

from gridlang.driver import cache
from gridlang.driver.build_inputs import BuildInputs
from gridlang.driver.native.toolchain import find_compiler, identity


class Binary:
    """A cached binary. `files` names its sources, and `cell` the type of its grid's cells."""

    def __init__(self, path: str, files: list[str], cell: str) -> None:
        self.path = path
        self.files = files
        self.cell = cell


def folder() -> str:
    return os.path.join(os.path.abspath(cache.folder()), "native")


def name_for(digest: str, code: bytes) -> str:
    return f"{digest}-{cache.checksum(code).hex()}"


def is_sound(path: str) -> bool:
    """Whether the binary is as it was made, where nobody else can change it. It counts as used."""
    home, name = os.path.split(path)
    try:
        with open(path, "rb") as file:
            if not (cache.is_ours(os.stat(home)) and cache.is_ours(os.fstat(file.fileno()))):
                return False
            if name != name_for(name.partition("-")[0], file.read()):
                return False
    except OSError:
        return False
    if os.access(home, os.W_OK):
        os.utime(path)
    return os.access(path, os.X_OK)


def link_key(made_from: BuildInputs) -> object:
    compiler = find_compiler()
    code = cache.own_code(), cache.own_code(cache.NATIVE_BACK_END)
    return vars(made_from), code, compiler and identity(compiler), folder()


def link(made_from: BuildInputs, binary: Binary | None) -> None:
    """Remember the program's binary, or that it can have none."""
    cache.store(
        made_from.link_name,
        link_key(made_from),
        tuple(vars(binary).values()) if binary else (),
    )


def linked(made_from: BuildInputs) -> Binary | None:
    stored = cache.load(made_from.link_name, link_key(made_from))
    return Binary(*stored) if stored and is_sound(stored[0]) else None


def is_worth_building(made_from: BuildInputs) -> bool:
    return (
        find_compiler() is not None and cache.load(made_from.link_name, link_key(made_from)) != ()
    )
