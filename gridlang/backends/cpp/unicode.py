"""Unicode's tables for the core, taken from the running Python so that both back ends agree."""

from __future__ import annotations

import unicodedata
from collections.abc import Callable
from functools import cache, partial
from itertools import pairwise

# Letters, digits and cases all lie in the first four planes.
CODES = range(0x40000)
CASED = range(0x20000)
SIGMA = 0x3A3  # its small form depends on whether it ends a word


@cache
def edges(test: Callable[[str], bool]) -> list[int]:
    """The distances between the codes at which the test starts and stops holding."""
    flags = bytes(map(test, map(chr, CODES)))
    found = [0]
    while (edge := flags.find(len(found) % 2, found[-1])) >= 0:
        found.append(edge)
    return [after - before for before, after in pairwise(found)]


@cache
def runs(change: Callable[[str], str]) -> list[int]:
    """Each run of codes that change alike: its first, its last, their step, and what is added."""
    found: list[list[int]] = []
    for code, changed in enumerate(map(change, map(chr, CASED))):
        if changed == chr(code):
            continue
        shift = ord(changed) - code if len(changed) == 1 and code != SIGMA else 0
        first, last, step, added = found[-1] if found else (0, -9, 0, 0)
        if added == shift and (code - last == step or (first == last and code - last == 2)):
            found[-1] = [first, code, code - last, shift]
        else:
            found.append([code, code, 1, shift])
    return [number for run in found for number in run]


@cache
def decimal_zeros() -> list[int]:
    return [ord(digit) for digit in filter(str.isdecimal, map(chr, CASED)) if not int(digit)]


def is_title(character: str) -> bool:
    return unicodedata.category(character) == "Lt"


def is_mark(character: str) -> bool:
    return unicodedata.category(character)[0] == "M"


TABLES: dict[str, Callable[[], list[int]]] = {
    "DECIMAL_ZEROS": decimal_zeros,
    "DIGITS": partial(edges, str.isdigit),
    "LETTERS": partial(edges, str.isalpha),
    "LETTERS_AND_NUMBERS": partial(edges, str.isalnum),
    "SMALL_LETTERS": partial(edges, str.islower),
    "CAPITALS": partial(edges, str.isupper),
    "TITLE_LETTERS": partial(edges, is_title),
    "MARKS": partial(edges, is_mark),
    "TO_LOWER": partial(runs, str.lower),
    "TO_UPPER": partial(runs, str.upper),
    "TO_OTHER_CASE": partial(runs, str.swapcase),
}
