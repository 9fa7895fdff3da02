"""Between an editor's lines and columns and the offsets of a source.

A source has plain line ends and no invisible characters, and counts code points. The editor's
text may have both, and its columns count the units of an encoding, usually UTF-16.
"""

from __future__ import annotations

import re
from bisect import bisect_left, bisect_right
from itertools import accumulate

from lsprotocol import types
from pygls.workspace import PositionCodec

from gridlang.diagnostics import Span
from gridlang.runtime.io.decoding import INVISIBLES

LINE_END = re.compile(r"\r\n?|\n")  # the protocol knows no other


class Positions:
    def __init__(self, written: str, codec: PositionCodec) -> None:
        self.codec = codec
        self.lines = LINE_END.split(written)
        lengths = (len(line) - sum(map(line.count, INVISIBLES)) + 1 for line in self.lines)
        self.starts = [0, *accumulate(lengths)][:-1]
        self.known: dict[int, list[int]] = {}

    def columns(self, number: int) -> list[int]:
        """The editor's column for each character that the source keeps of a line, and its end."""
        if number not in self.known:
            line = self.lines[number]
            units = [0, *accumulate(map(self.codec.client_num_units, line))]
            pairs = zip(units, line + "\n", strict=True)
            self.known[number] = [unit for unit, character in pairs if character not in INVISIBLES]
        return self.known[number]

    def offset(self, position: types.Position) -> int:
        number = min(position.line, len(self.lines) - 1)
        columns = self.columns(number)
        column = (
            bisect_left(columns, position.character) if number == position.line else len(columns)
        )
        return self.starts[number] + min(column, len(columns) - 1)

    def position(self, offset: int) -> types.Position:
        number = bisect_right(self.starts, offset) - 1
        columns = self.columns(number)
        return types.Position(number, columns[min(offset - self.starts[number], len(columns) - 1)])

    def range(self, span: Span) -> types.Range:
        return types.Range(self.position(span.start), self.position(span.end))

    def whole(self) -> types.Range:
        last = len(self.lines) - 1
        return types.Range(types.Position(0, 0), types.Position(last, self.columns(last)[-1]))
