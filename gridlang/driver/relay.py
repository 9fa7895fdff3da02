"""Shares one input and one output between a program's runs: as a draft, optimized, and native.

A program has no clock, and its random numbers come from a seed. So all runs ask for the same input
and make the same output, and one can take over from another by starting at the beginning.
"""

from __future__ import annotations

from gridlang.runtime.io.reader import Reader
from gridlang.runtime.world import World

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable


class Relay:
    """Wraps a world's streams, so that several runs of its program can use them."""

    def __init__(self, world: World) -> None:
        self.fetch, self.is_ready = world.reader.fetch, world.reader.is_ready
        self.pieces: list[bytes | str] = []  # all that has been fetched
        self.output, self.errors = Once(world.write), Once(world.report)
        self.attach(world)

    def attach(self, world: World) -> None:
        """Give a world streams that are at their start."""
        world.reader, world.write, world.report = (
            self.reader(),
            self.output.side(),
            self.errors.side(),
        )

    def reader(self) -> Reader:
        """A reader from the start of the input."""
        taken = 0

        def fetch() -> bytes | str:
            nonlocal taken
            if taken == len(self.pieces):
                self.pieces.append(self.fetch())
            piece = self.pieces[taken]
            taken += bool(piece)  # a terminal would give more after its end
            return piece

        return Reader(fetch, lambda: taken < len(self.pieces) or self.is_ready())


class Once:
    """A stream that shows each character once, from whichever side gets to it first."""

    def __init__(self, write: Callable[[str], object]) -> None:
        self.write = write
        self.shown = 0

    def side(self) -> Callable[[str], None]:
        made = 0

        def write(text: str) -> None:
            nonlocal made
            seen = self.shown - made
            made += len(text)
            if made > self.shown:
                self.shown = made
                self.write(text[seen:] if seen else text)

        return write
