"""Has a binary built in another process, which fills the cache even if the run ends first."""

from __future__ import annotations

import marshal
import os
import sys

from gridlang.driver import forking
from gridlang.driver.build_inputs import BuildInputs
from gridlang.driver.native import binaries

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import BinaryIO

    from gridlang.driver.compiler import Compilation

START = (
    "import sys; sys.path[:] = sys.argv[1:]; "
    "from gridlang.driver.native.builder import main; main()"
)
# The builders that this process has started and not yet seen end, by their programs' links.
BUILDERS: dict[str, int] = {}


class Builder:
    """One run's side of the process that builder.py describes."""

    def __init__(self, made_from: BuildInputs) -> None:
        self.made_from = made_from
        self.pipe: BinaryIO | None = None

    def start(self, compilation: Compilation | None) -> None:
        made_from, stamps = self.made_from, self.made_from.stamps()

        def build() -> None:
            from gridlang.driver.native import builder

            builder.build(made_from, stamps, compilation)

        for name in list(BUILDERS):
            is_building(name)
        if made_from.link_name in BUILDERS or not binaries.is_worth_building(made_from):
            return
        try:
            its_input, to_it = os.pipe()
            self.pipe = open(to_it, "wb", buffering=0)  # noqa: SIM115
            with open(its_input, "rb"):
                if forking.is_safe():
                    BUILDERS[made_from.link_name] = forking.fork(build, its_input)
                    return
                BUILDERS[made_from.link_name] = spawn(its_input)
            with open(to_it, "wb", closefd=False) as pipe:
                marshal.dump((tuple(vars(made_from).values()), stamps), pipe)
        except OSError:
            pass  # the program stays on Python

    def is_at_work(self) -> bool:
        return is_building(self.made_from.link_name)

    def binary(self) -> binaries.Binary | None:
        return binaries.linked(self.made_from)

    def stop_waiting(self) -> None:
        if self.pipe:
            self.pipe.close()


def spawn(stdin: int) -> int:
    """Like `forking.fork`, but a new Python, which must read and check the program again."""
    command = [sys.executable or "", "-c", START, *map(os.path.abspath, sys.path)]
    streams = [
        (os.POSIX_SPAWN_DUP2, stdin, 0),
        (os.POSIX_SPAWN_OPEN, 1, os.devnull, os.O_WRONLY, 0),
        (os.POSIX_SPAWN_DUP2, 1, 2),
    ]
    return os.posix_spawn(command[0], command, os.environ, file_actions=streams, setpgroup=0)


def is_building(link_name: str) -> bool:
    try:
        if link_name in BUILDERS and not os.waitpid(BUILDERS[link_name], os.WNOHANG)[0]:
            return True
    except ChildProcessError:
        pass
    BUILDERS.pop(link_name, None)
    return False
