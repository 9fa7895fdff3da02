"""Comparing two words with a tolerance for letter case and for floating-point error."""

from __future__ import annotations

import math
import re
import string
from contextlib import suppress
from dataclasses import dataclass
from typing import Literal

DECIMAL = re.compile(r"[+-]?(?:[0-9]+(?:\.[0-9]*)?|\.[0-9]+)(?:[eE][+-]?[0-9]+)?")
# What the `scanf` of glibc takes besides: hexadecimal, and an exponent without its digits.
SCANNED = re.compile(
    r"([+-]?(?:[0-9]+(?:\.[0-9]*)?|\.[0-9]+))e[+-]?"
    r"|([+-]?0x(?:[0-9a-f]+(?:\.[0-9a-f]*)?|\.[0-9a-f]+))(?:(p[+-]?[0-9]+)|p[+-]?)?",
    re.IGNORECASE | re.ASCII,
)
ASCII_LOWER = str.maketrans(string.ascii_uppercase, string.ascii_lowercase)


@dataclass(frozen=True)
class Tolerance:
    """The differences between two words that are accepted.

    A number is accepted if it is within either the `absolute` or the `relative` error.

    >>> Tolerance(relative=0.01).accepts("200", "1.99e2")
    True
    """

    ignored_case: Literal["none", "ascii", "all"] = "none"
    absolute: float | None = None
    relative: float | None = None
    reads_as_c: bool = False  # as the validator of legacy packages does

    def accepts(self, wanted: str, given: str) -> bool:
        if wanted == given:
            return True
        tolerant = self.absolute is not None or self.relative is not None
        read = scanned_number_in if self.reads_as_c else number_in
        if tolerant and (exact := read(wanted)) is not None:
            found = read(given)
            margin = max(self.absolute or 0, (self.relative or 0) * abs(exact))
            return found is not None and abs(found - exact) <= margin
        if self.ignored_case == "ascii":
            return wanted.translate(ASCII_LOWER) == given.translate(ASCII_LOWER)
        return self.ignored_case == "all" and wanted.casefold() == given.casefold()


STRICT = Tolerance()


def number_in(word: str) -> float | None:
    """`nan`, `inf`, and a number too large for a float are words like any other."""
    if DECIMAL.fullmatch(word) and math.isfinite(value := float(word)):
        return value
    return None


def scanned_number_in(word: str) -> float | None:
    if found := SCANNED.fullmatch(word):
        decimal, hexadecimal, exponent = found.groups("")
        with suppress(OverflowError):
            return number_in(decimal) if decimal else float.fromhex(hexadecimal + exponent)
    return number_in(word)
