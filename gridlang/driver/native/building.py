"""From a checked program to a binary in the cache."""

from __future__ import annotations

import hashlib
import marshal
import os
import shutil
import signal
import subprocess
import sys
import tempfile
import time
from contextlib import suppress
from pathlib import Path

from gridlang.backends.cpp.build import translate
from gridlang.backends.cpp.protocol import FLAGS
from gridlang.backends.cpp.unsupported import Unsupported
from gridlang.diagnostics import GridlangError, error
from gridlang.driver import cache
from gridlang.driver.build_inputs import BuildInputs
from gridlang.driver.compiler import Compilation
from gridlang.driver.native import binaries
from gridlang.driver.native.binaries import Binary
from gridlang.driver.native.toolchain import find_compiler, identity
from gridlang.ir.types import parse_type
from gridlang.syntax.loader import source_from

# Room for about two thousand binaries. Past it, those that were used longest ago are dropped.
MAX_BYTES = 100 << 20
# A program of the largest size takes minutes. Past this, the compiler is taken to be stuck.
MAX_SECONDS = 600
LINES_OF_COMPLAINT = 8
INSTALL_HINT = (
    "install one: `apt install g++` on Debian or Ubuntu, `dnf install gcc-c++` on Fedora,\n"
    "`xcode-select --install` on macOS; or name one in CXX, or use `--backend python`"
)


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
    if compilation is None:
        source = source_from(made_from.data, made_from.name, made_from.path)
        compilation = Compilation(source, made_from.plugins)
        if compilation.files() != made_from.files:
            raise error(f"a file that {made_from.name} uses changed while it was being compiled")
    try:
        binary = build(compilation, made_from.optimized, made_from.cell)
    except Unsupported:
        binaries.link(made_from, None)
        raise
    binaries.link(made_from, binary)
    return binary


def build(compilation: Compilation, optimized: bool, given_cell: str | None = None) -> Binary:
    compiler = required_compiler()
    program = compilation.checked(parse_type(given_cell, {}) if given_cell else None, bodies=True)
    cell = "".join(part.name for part in program.grid.type.parts[:1])
    with compilation.room_to_recurse():
        text, files = translate(program, optimized)
    return Binary(compiled(text, compiler), files, cell)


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


def compiled(text: str, compiler: list[str], flags: tuple[str, ...] = FLAGS) -> str:
    """The path of the binary that this text gives. Of several who want it, one compiles it."""
    import fcntl

    digest = hashlib.sha256(repr((text, flags, identity(compiler))).encode()).hexdigest()[:40]
    try:
        home = private_folder()
        with open(home / f".lock-{digest[0]}", "ab") as lock:
            fcntl.flock(lock, fcntl.LOCK_EX)
            found = filter(binaries.is_sound, map(str, home.glob(f"{digest}-*")))
            return next(found, None) or add(text, [*compiler, *flags], digest, home)
    except OSError as problem:
        message = f"cannot keep native code in {binaries.folder()}: {problem.strerror}"
        raise error(message, None, "set GRIDLANG_CACHE to a folder of your own") from None


def private_folder() -> Path:
    home = Path(binaries.folder())
    for folder in home.parent, home:
        folder.mkdir(0o700, parents=True, exist_ok=True)
    if not cache.is_ours(home.stat()):
        raise PermissionError(0, "others can write to it")
    return home


def add(text: str, compiler: list[str], digest: str, home: Path) -> str:
    """It is made in a folder of its own and then moved, so that nobody runs half a binary."""
    with tempfile.TemporaryDirectory(prefix=".draft-", dir=home) as draft:
        source, made = Path(draft, "program.cpp"), Path(draft, "program")
        source.write_text(text, encoding="utf-8")
        run_compiler([*compiler, source.name, "-o", made.name], draft)
        made.chmod(0o700)
        path = made.replace(home / binaries.name_for(digest, made.read_bytes()))
    if not os.access(path, os.X_OK):
        raise PermissionError(0, "programs cannot be run from there")
    prune(home, path)
    return str(path)


def run_compiler(command: list[str], folder: str) -> None:
    """The compiler leads a group of processes, all of which end if this is interrupted."""
    try:
        process = subprocess.Popen(
            command,
            cwd=folder,
            env={**os.environ, "TMPDIR": folder},
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            start_new_session=True,
        )
    except OSError as problem:
        raise error(f"cannot run {command[0]}: {problem.strerror}", None, INSTALL_HINT) from None
    with process:
        try:
            said, _ = process.communicate(timeout=MAX_SECONDS)
        except subprocess.TimeoutExpired:
            said = b"it had not finished after %d seconds" % MAX_SECONDS
        finally:
            if process.returncode is None:
                with suppress(ProcessLookupError, PermissionError):
                    os.killpg(process.pid, signal.SIGKILL)
    if process.returncode or not os.path.isfile(os.path.join(folder, command[-1])):
        complaint = said.decode("utf-8", "replace").splitlines()[:LINES_OF_COMPLAINT]
        hint = "it must be g++ or clang++, with C++17; `--backend python` needs no compiler"
        raise error(
            f"{command[0]} could not compile the program", None, "\n".join([hint, *complaint])
        )


def prune(home: Path, newest: Path) -> None:
    """Keep to the limit on size, and clear away the drafts of processes that were killed."""
    with suppress(FileNotFoundError):  # another process is pruning
        for draft in home.glob(".draft-*"):
            if draft.stat().st_mtime < time.time() - 2 * MAX_SECONDS:
                shutil.rmtree(draft, ignore_errors=True)
        kept = [(path.stat(), path) for path in home.glob("[0-9a-f]*-*")]
        total = 0
        for status, path in sorted(kept, key=lambda found: -found[0].st_mtime_ns):
            total += status.st_size
            if total > MAX_BYTES and path != newest:
                path.unlink()


def main() -> None:
    """The process that builds for the cache while Python runs the program. Nobody hears it."""
    with suppress(Unsupported, GridlangError):
        build_and_link(BuildInputs(*marshal.load(sys.stdin.buffer)))
