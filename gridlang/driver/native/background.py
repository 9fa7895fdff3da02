"""Builds a binary in another process, which fills the cache even if the run ends first."""

from __future__ import annotations

import marshal
import os
import sys

from gridlang.driver.build_inputs import BuildInputs
from gridlang.driver.native import binaries

START = (
    "import sys; sys.path[:] = sys.argv[1:]; "
    "from gridlang.driver.native.building import main; main()"
)
# The builders that this process has started and not yet seen end, by their programs' links.
BUILDERS: dict[str, int] = {}


def start_building(made_from: BuildInputs) -> None:
    for name in list(BUILDERS):
        is_building(name)
    if made_from.link_name in BUILDERS or not binaries.is_worth_building(made_from):
        return
    its_input, to_it = os.pipe()
    try:
        with open(to_it, "wb") as pipe:
            with open(its_input, "rb"):
                BUILDERS[made_from.link_name] = start(its_input)
            marshal.dump(tuple(vars(made_from).values()), pipe)
    except OSError:
        pass  # the program stays on Python


def start(stdin: int) -> int:
    """It holds none of our streams open, and has a group of its own that Ctrl-C does not reach."""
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
