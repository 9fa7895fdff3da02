"""Packs cells into one byte each, where they fit, so that `bytes` methods can process them."""

from __future__ import annotations

import sys

from gridlang.runtime.values import Cell

# PyPy compiles plain loops to machine code, and there the way round through bytes is the slower.
BYTES_PAY = sys.implementation.name == "cpython"


def encoded(cells: list[Cell]) -> bytes | None:
    """A byte for each cell, if they are small numbers, truth values or single plain characters."""
    try:
        if not isinstance(cells[0], str):
            return bytes(bytearray(cells))  # twice as quick as `bytes` alone
        text = "\0".join(cells).encode("latin-1")
    except (TypeError, ValueError):
        return None
    codes = text[::2]
    if len(codes) != len(cells) or 0 in codes or text[1::2] != bytes(len(cells) - 1):
        return None  # the separators show whether each text is one character long
    return codes


def decoded(codes: bytes, sample: Cell) -> list[Cell]:
    if isinstance(sample, str):
        return list(codes.decode("latin-1"))
    return list(map(bool, codes)) if isinstance(sample, bool) else list(codes)


def codes_in(codes: bytes) -> bytes:
    return bytes([code for code in range(256) if code in codes])
