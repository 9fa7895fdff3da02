"""Reads a running program's variables, and formats their values as short texts."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice, repeat

from gridlang.ir import nodes as ir
from gridlang.ir.types import Type
from gridlang.runtime.axes import AXES
from gridlang.runtime.formula import Formula
from gridlang.runtime.grid import Grid
from gridlang.runtime.values import Value, counted, quote
from gridlang.tools.pictures.picture import Picture, visible

# About two lines of the viewer's table.
LONGEST_VALUE = 100
BRACKETS = {"list": "[ ]", "set": "{ }", "map": "{ }", "queue": "queue([ ])", "heap": "heap([ ])"}


@dataclass(frozen=True, eq=False)
class Scope:
    """The variables of the top level or of one call, each with a formula that reads it."""

    function: str
    readers: dict[ir.Variable, Formula]

    def value(self, variable: ir.Variable) -> Value | None:
        return value_of(self.readers[variable])

    def values(self) -> Iterator[tuple[ir.Variable, Value]]:
        for variable in self.readers:
            if (value := self.value(variable)) is not None:
                yield variable, value


def value_of(reader: Formula) -> Value | None:
    try:
        return reader.each([0])[0]
    except NameError:  # the variable has no value yet
        return None


def grids_in(name: str, value: Value, type: Type, most: int) -> Iterator[tuple[str, Grid]]:
    """Each grid in a value, with how a program reaches it. Of a container, `most` items count."""
    if type.name == "grid":
        yield name, value
    elif not (type.parts and type.contains("grid")):
        return
    elif type.name == "map":
        for key, item in islice(value.items(), most):
            yield from grids_in(f"{name}[{spell(key, type.parts[0])}]", item, type.parts[1], most)
    else:
        for number, (item, part) in enumerate(islice(typed_items(value, type), most)):
            suffix = f".{type.record[1][number]}" if type.record else f"[{number}]"
            yield from grids_in(name + suffix, item, part, most)


def typed_items(value: Value, type: Type) -> Iterator[tuple[Value, Type]]:
    types = type.parts if type.name in ("tuple", "record") else repeat(type.parts[0])
    return zip(value, types, strict=False)


def spell(value: Value, type: Type) -> str:
    """The value much as a program would write it, cut short if it is long."""
    text = ""
    for piece in pieces(value, type):
        text += piece
        if len(text) > LONGEST_VALUE:
            return text[: LONGEST_VALUE - 3] + "..."
    return text


def pieces(value: Value, type: Type) -> Iterator[str]:
    """A little at a time, so that a huge value costs no more than a small one."""
    if type.name == "grid":
        picture = Picture.view_of(value)
        yield f"a grid of {picture.size}" if picture.background is None else "an endless grid"
    elif type.name == "region":
        if value.layout is value.grid.layout:
            yield f"a region of {counted(len(value), 'cell')}"
        else:
            yield "a region" if AXES in value.layout else "a stale region"
    elif type.record and type.record[0] == "search result":
        yield f"a search of {counted(len(value[0]), 'state')}"
    elif type.name == "range" and isinstance(value, range):
        start, stop = quote(value.start), quote(value.stop)
        yield f"{start}..<{stop}" if value.step == 1 else f"range({start}, {stop}, {value.step})"
    elif type.name == "int" and type.kind:  # a piece
        yield f"{type.kind} {value}"
    elif isinstance(value, str):
        yield f'"{visible(value[:LONGEST_VALUE])}"'
    elif type.parts:
        yield from container_pieces(value, type)
    else:
        yield quote(value)


def container_pieces(value: Value, type: Type) -> Iterator[str]:
    opening, closing = BRACKETS.get(type.name, "( )").split()
    yield type.record[0] + opening if type.record else opening
    for number, (item, item_type) in enumerate(typed_items(value, type)):
        yield ", " * (number > 0) + (f"{type.record[1][number]}=" if type.record else "")
        yield from pieces(item, item_type)
        if type.name == "map":
            yield ": "
            yield from pieces(value[item], type.parts[1])
    yield closing
