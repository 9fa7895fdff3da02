"""The process that builds for the cache while Python runs the program. Nobody hears it.

It makes a binary quickly for the run, and afterwards a faster one for later runs. The run holds
the other end of its standard input. Once that is closed nobody waits, so the build takes a low
priority, and is given up if the program is edited.
"""

from __future__ import annotations

import marshal
import os
import select
import sys
from contextlib import suppress

from gridlang.backends.cpp.protocol import FLAGS, QUICK_FLAGS
from gridlang.backends.cpp.unsupported import Unsupported
from gridlang.diagnostics import GridlangError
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

    def make(flags: tuple[str, ...]) -> None:
        path = building.compiled(text, compiler, flags, watch)
        binaries.link(made_from, binaries.Binary(path, files, cell))

    with suppress(Unsupported, GridlangError, Outdated):
        compiler = building.required_compiler()
        text, files, cell = building.translation_of(made_from, compilation)
        if not building.kept(building.digest_of(text, compiler, FLAGS)):
            make(QUICK_FLAGS)
            run_has_ended(timeout=None)
            os.nice(LOW_PRIORITY)
        make(FLAGS)


def run_has_ended(timeout: float | None) -> bool:
    return bool(select.select([0], [], [], timeout)[0])
