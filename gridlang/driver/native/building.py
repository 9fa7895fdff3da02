"""From a checked program to a binary in the cache."""

from __future__ import annotations

import hashlib
import os
import shutil
import tempfile
import time
from contextlib import suppress
from pathlib import Path

from gridlang.backends.cpp.build import translate
from gridlang.backends.cpp.linker import linked
from gridlang.backends.cpp.protocol import FLAGS
from gridlang.backends.cpp.unsupported import Unsupported
from gridlang.diagnostics import GridlangError, error
from gridlang.driver import cache
from gridlang.driver.build_inputs import BuildInputs
from gridlang.driver.compiler import Compilation, compilation_of
from gridlang.driver.native import binaries
from gridlang.driver.native.binaries import Binary
from gridlang.driver.native.compiling import INSTALL_HINT, MAX_SECONDS, Watch, run_compiler
from gridlang.driver.native.toolchain import find_compiler, identity
from gridlang.ir.types import parse_type

# Room for about two thousand binaries. Past it, those that were used longest ago are dropped.
MAX_BYTES = 100 << 20

# The program's own C++, the names of its sources, and the type of the grid's cells.
Translation = tuple[str, list[str], str]


def binary_for(
    compilation: Compilation, backend: str = "native", optimized: bool = True
) -> Binary | None:
    """The binary with which to run a program many times, compiled now; None to run it on Python.

    Only "native" raises `GridlangError`, if there is no compiler or it fails.
    """
    if backend == "python":
        return None
    try:
        return build(compilation, optimized)
    except Unsupported:
        return None
    except GridlangError:
        if backend == "native":
            raise
        return None


def build_and_link(made_from: BuildInputs, compilation: Compilation | None = None) -> Binary:
    """The binary, which later runs will find. It may raise `Unsupported`."""
    compiler = required_compiler()
    code, files, cell = translation_of(made_from, compilation)
    binary = Binary(compiled(linked(code, "driven"), compiler), files, cell)
    binaries.link(made_from, binary)
    return binary


def build(compilation: Compilation, optimized: bool) -> Binary:
    compiler = required_compiler()
    code, files, cell = translated(compilation, optimized)
    return Binary(compiled(linked(code, "driven"), compiler), files, cell)


def translation_of(made_from: BuildInputs, compilation: Compilation | None) -> Translation:
    """If it raises `Unsupported`, later runs know not to try."""
    try:
        compilation = compilation or compilation_of(made_from)
        return translated(compilation, made_from.optimized, made_from.cell)
    except Unsupported:
        binaries.link(made_from, None)
        raise


def translated(compilation: Compilation, optimized: bool, given: str | None = None) -> Translation:
    program = compilation.checked(parse_type(given, {}) if given else None, bodies=True)
    cell = "".join(part.name for part in program.grid.type.parts[:1])
    with compilation.room_to_recurse():
        code, files = translate(program, optimized)
    return code, files, cell


def required_compiler() -> list[str]:
    if not hasattr(os, "posix_spawn"):
        hint = "use `--backend python`, or compile what `gridlang export --to cpp` writes"
        raise error("the native back end runs on Linux, macOS and WSL, but not here", None, hint)
    compiler = find_compiler()
    if compiler is None:
        chosen = os.environ.get("CXX", "").strip()
        missing = f"CXX names `{chosen}`, which is not" if chosen else "neither g++ nor clang++ is"
        message = f"the native back end needs a C++ compiler, but {missing} installed"
        raise error(message, None, INSTALL_HINT)
    return compiler


def compiled(
    text: str, compiler: list[str], flags: tuple[str, ...] = FLAGS, watch: Watch = bool
) -> str:
    """The path of the binary that this text gives. Of several who want it, one compiles it."""
    import fcntl

    digest = digest_of(text, compiler, flags)
    try:
        home = private_folder()
        with open(home / f".lock-{digest[0]}", "ab") as lock:
            fcntl.flock(lock, fcntl.LOCK_EX)
            return kept(digest) or add(text, [*compiler, *flags], digest, home, watch)
    except OSError as problem:
        message = f"cannot keep native code in {binaries.folder()}: {problem.strerror}"
        raise error(message, None, "set GRIDLANG_CACHE to a folder of your own") from None


def digest_of(text: str, compiler: list[str], flags: tuple[str, ...]) -> str:
    return hashlib.sha256(repr((text, flags, identity(compiler))).encode()).hexdigest()[:40]


def kept(digest: str) -> str | None:
    found = Path(binaries.folder()).glob(f"{digest}-*")
    return next(filter(binaries.is_sound, map(str, found)), None)


def private_folder() -> Path:
    home = Path(binaries.folder())
    for folder in home.parent, home:
        folder.mkdir(0o700, parents=True, exist_ok=True)
    if not cache.is_ours(home.stat()):
        raise PermissionError(0, "others can write to it")
    return home


def add(text: str, compiler: list[str], digest: str, home: Path, watch: Watch) -> str:
    """It is made in a folder of its own and then moved, so that nobody runs half a binary."""
    with tempfile.TemporaryDirectory(prefix=".draft-", dir=home) as draft:
        source, made = Path(draft, "program.cpp"), Path(draft, "program")
        source.write_text(text, encoding="utf-8")
        run_compiler([*compiler, source.name, "-o", made.name], draft, watch)
        made.chmod(0o700)
        path = made.replace(home / binaries.name_for(digest, made.read_bytes()))
    if not os.access(path, os.X_OK):
        raise PermissionError(0, "programs cannot be run from there")
    prune(home, path)
    return str(path)


def prune(home: Path, newest: Path) -> None:
    """Keep to the limit on size, and clear away the drafts of processes that were killed."""
    with suppress(FileNotFoundError):  # another process is pruning
        for draft in home.glob(".draft-*"):
            if draft.stat().st_mtime < time.time() - 2 * MAX_SECONDS:
                shutil.rmtree(draft, ignore_errors=True)
        found = [(path.stat(), path) for path in home.glob("[0-9a-f]*-*")]
        total = 0
        for status, path in sorted(found, key=lambda one: -one[0].st_mtime_ns):
            total += status.st_size
            if total > MAX_BYTES and path != newest:
                path.unlink()
