"""The process that builds for the cache while Python runs the program. Nobody hears it.

It makes a binary quickly for the run, and afterwards a faster one for later runs. The run holds
the other end of its standard input. Once that is closed nobody waits, so the build takes a low
priority, and is given up if the program is edited.

The quick binary is linked with the shared core, if the cache has that. If not, the core is compiled
after the run. It suits every program, so an edit does not end that.
"""

from __future__ import annotations

import fcntl
import marshal
import os
import select
import sys
from contextlib import suppress

from gridlang.backends.cpp.linker import linked
from gridlang.backends.cpp.protocol import FLAGS, QUICK_FLAGS
from gridlang.backends.cpp.shared_core import linked_to_shared_core, shared_core
from gridlang.backends.cpp.unsupported import Unsupported
from gridlang.diagnostics import GridlangError
from gridlang.driver import cache
from gridlang.driver.build_inputs import BuildInputs, Stamps
from gridlang.driver.compiler import Compilation
from gridlang.driver.forking import LOW_PRIORITY
from gridlang.driver.native import binaries, building


class Outdated(Exception):
    """There is a newer version of the program."""


def main() -> None:
    inputs, stamps = marshal.load(sys.stdin.buffer)
    build(BuildInputs(*inputs), stamps, None)


def build(made_from: BuildInputs, stamps: Stamps, compilation: Compilation | None) -> None:
    def watch(group: int) -> None:
        if run_has_ended(timeout=0):
            with suppress(OSError):  # it has just ended
                os.setpriority(os.PRIO_PGRP, group, LOW_PRIORITY)
            if made_from.stamps() != stamps:
                raise Outdated

    def make(text: str, flags: tuple[str, ...]) -> None:
        path = building.compiled(text, compiler, flags, watch)
        binaries.link(made_from, binaries.Binary(path, files, cell))

    def make_quickly() -> None:
        if core := building.kept(core_digest(compiler)):
            with suppress(GridlangError):  # as when it has just been pruned
                return make(linked_to_shared_core(code), (*QUICK_FLAGS, core))
        return make(whole, QUICK_FLAGS)

    with suppress(Unsupported, GridlangError, Outdated):
        compiler = building.required_compiler()
        code, files, cell = building.translation_of(made_from, compilation)
        whole = linked(code, "driven")
        if not building.kept(building.digest_of(whole, compiler, FLAGS)):
            make_quickly()
            run_has_ended(timeout=None)
            os.nice(LOW_PRIORITY)
            compile_shared_core(compiler)
        make(whole, FLAGS)


def core_digest(compiler: list[str]) -> str:
    """It is of the files that the shared core is made from, since its text takes a while."""
    return building.digest_of(repr(cache.own_code(cache.NATIVE_BACK_END)), compiler, FLAGS)


def compile_shared_core(compiler: list[str]) -> None:
    """Unless it is there, or another process is at it. Programs compile without it too."""
    with suppress(OSError, GridlangError):
        home, digest = building.private_folder(), core_digest(compiler)
        with open(home / ".lock-core", "ab") as lock:
            fcntl.flock(lock, fcntl.LOCK_EX | fcntl.LOCK_NB)
            if not building.kept(digest):
                building.add(shared_core(), [*compiler, "-c", *FLAGS], digest, home, bool)


def run_has_ended(timeout: float | None) -> bool:
    return bool(select.select([0], [], [], timeout)[0])
