"""The primitives that read input. ops/reading.grid and ops/makers.grid make phrases of them."""

from __future__ import annotations

from gridlang.runtime.grid import Grid
from gridlang.runtime.io.float_input import float_cells, floats
from gridlang.runtime.io.number_input import digit_cells, integer_cells
from gridlang.runtime.io.text_input import character_cells, raw_cells, word_cells
from gridlang.runtime.values import Position
from gridlang.runtime.world import World


def read_int(world: World) -> int:
    return world.reader.integer()


def read_position(world: World) -> Position:
    reader = world.reader
    joined = reader.joined_integers(2, 2)
    if not joined:
        return reader.integer("an integer for a row"), reader.integer("an integer for a column")
    return joined[0], joined[1] if joined[1:] else reader.integer("an integer for a column")


def read_ints(world: World, count: int) -> list[int]:
    return world.reader.integers(count)


def read_float(world: World) -> float:
    return floats(world.reader, 1)[0]


def read_floats(world: World, count: int) -> list[float]:
    return floats(world.reader, count)


def read_word(world: World) -> str:
    return world.reader.word()


def read_line(world: World) -> str:
    return world.reader.line()


def read_raw_line(world: World) -> str:
    return world.reader.raw_line()


def read_grid(world: World, first: int, h: int | None = None, w: int | None = None) -> Grid:
    return Grid(*integer_cells(world.reader, h, w), (first, first))


def read_float_grid(world: World, first: int, h: int | None = None, w: int | None = None) -> Grid:
    return Grid(*float_cells(world.reader, h, w), (first, first))


def read_digits(world: World, first: int, h: int | None = None, w: int | None = None) -> Grid:
    return Grid(*digit_cells(world.reader, h, w), (first, first))


def read_chars(world: World, first: int, h: int | None = None, w: int | None = None) -> Grid:
    return Grid(*character_cells(world.reader, h, w), (first, first))


def read_raw_chars(world: World, first: int, h: int | None = None, w: int | None = None) -> Grid:
    return Grid(*raw_cells(world.reader, h, w), (first, first))


def read_words(world: World, first: int, h: int | None = None, w: int | None = None) -> Grid:
    grid = Grid(*word_cells(world.reader, h, w), (first, first))
    grid.spaced = True
    return grid
