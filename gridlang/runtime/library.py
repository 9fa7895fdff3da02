"""The library functions that take more than a line of generated code."""

from __future__ import annotations

from gridlang.runtime.faults import Fault
from gridlang.runtime.io.integers import ODD_MINUSES, parse_integer
from gridlang.runtime.limits import MAX_INPUT_DIGITS, MAX_INTEGER_BITS, SHORT_TUPLE
from gridlang.runtime.sizes import length
from gridlang.runtime.values import DOWN, LEFT, RIGHT, UP, Position, Value, quote
from gridlang.runtime.world import ACTIVE_WORLD, check_room

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterator, Sequence
    from typing import NoReturn

    from gridlang.runtime.regions import Region

FEW_TEXTS = 12  # so many times the longest text allowed can still be held
DIRECTION_NAMES = {
    name: direction
    for direction, names in (
        (UP, "^ u n up north"),
        (DOWN, "v d s down south"),
        (LEFT, "< l w left west"),
        (RIGHT, "> r e right east"),
    )
    for name in names.split()
}


def direction_named(name: str) -> Position:
    direction = DIRECTION_NAMES.get(name) or DIRECTION_NAMES.get(name.lower())
    if direction is None:
        raise Fault(
            f"{quote(name)} is not a direction",
            "directions are ^ v < >, U D L R, N S E W, and the words that those stand for",
        )
    return direction


def check_bits(bits: int) -> None:
    if bits > MAX_INTEGER_BITS:
        raise Fault(
            f"this integer would be too large: the limit is {MAX_INTEGER_BITS} bits",
            "if only a remainder is wanted, use `pow(base, exponent, modulus)`",
        )


def power(base: int, exponent: int) -> int:
    if exponent < 0:
        raise Fault(f"the exponent is {quote(exponent)}, so the power is not a whole number")
    if abs(base) < 2:
        return int(base ** min(exponent, 2 + exponent % 2))
    if exponent > 1 and base.bit_length() * exponent > MAX_INTEGER_BITS:
        from math import log2

        check_bits(int(log2(abs(base)) * min(exponent, MAX_INTEGER_BITS)) + 1)
    return int(base**exponent)


def shift_left(value: int, places: int) -> int:
    if places < 0:
        raise Fault(f"cannot shift by {quote(places)} places", "the count is 0 or more")
    if not value:
        return 0
    check_bits(value.bit_length() + places)
    return value << places


def repeated(items: Value, times: int) -> Value:
    check_room(len(items) * times, "the result")
    return items * max(times, 0) if items else items[:]


def padding(width: int) -> int:
    check_room(width, "the text", "characters")
    return max(width, 0)


def zipped(*sources: Value) -> list[Value]:
    check_room(min(map(length, sources)), "the list")
    return list(zip(*sources))


def joined(separator: str, texts: Value) -> str:
    """A few texts are joined first and measured after, which is twice as quick."""
    if len(texts) > FEW_TEXTS:
        longest = max(map(len, set(texts))) + len(separator)
        if longest * len(texts) > ACTIVE_WORLD.get().max_cells:
            size = sum(map(len, texts)) + len(separator) * (len(texts) - 1)
            check_room(size, "the text", "characters")
    text = separator.join(texts)
    if len(text) > ACTIVE_WORLD.get().max_cells:
        check_room(len(text), "the text", "characters")
    return text


def replaced(text: str, old: str, new: str, most: int = -1) -> str:
    most = min(most, len(text) + 1)
    if len(new) > len(old):
        times = text.count(old) if most < 0 else min(text.count(old), most)
        check_room(len(text) + times * (len(new) - len(old)), "the text", "characters")
    return text.replace(old, new, max(most, -1))


def walk_checked(entries: dict[Value, Value], part: str, backward: bool) -> Iterator[Value]:
    """The keys, values or items of a set or map, which must have the same keys after each pass.

    Python notices one key in the place of another only at some sizes.
    """
    keys = list(reversed(entries) if backward else entries)
    for key in keys:
        if len(entries) != len(keys) or key not in entries:
            raise RuntimeError("the keys changed during iteration")
        yield key if part == "keys" else entries[key] if part == "values" else (key, entries[key])
    if entries.keys() != set(keys):
        raise RuntimeError("the keys changed during iteration")


def weight_of_tuple(size: int) -> int:
    """For how many items a tuple of this size counts, in a list of such."""
    return max(size // SHORT_TUPLE, 1)


def arrangements(make: Callable[..., Iterator[Value]], items: Value, chosen: int) -> list[Value]:
    """All permutations or combinations, once it is clear that there is room for them."""
    size, ordered, ways = len(items), make.__name__ == "permutations", 1
    for step in range(min(chosen if ordered else min(chosen, size - chosen), 64)):
        ways = ways * (size - step) // (1 if ordered else step + 1)
    check_room(ways * weight_of_tuple(chosen) if chosen <= size else 0, "the list")
    return list(make(items, chosen)) if chosen <= size else []


def products(factors: tuple[Value, ...], times: int) -> list[Value]:
    from itertools import product

    ways = 1
    for factor in factors:
        ways *= len(factor) ** min(max(times, 0), 64)
    check_room(max(ways * weight_of_tuple(times * len(factors)), times), "the list")
    return list(product(*factors, repeat=times))


def filtered(
    items: dict[Value, None], others: dict[Value, None], shared: bool
) -> dict[Value, None]:
    return {item: None for item in items if (item in others) == shared}


def check_digits(text: str) -> None:
    if len(text) > MAX_INPUT_DIGITS:
        raise Fault(f"an integer is read from at most {MAX_INPUT_DIGITS} digits")


def decimal(digits: str) -> int:
    check_digits(digits)
    return int(digits if digits[0] not in ODD_MINUSES else "-" + digits[1:])


def integer_from(text: str, base: int = 10) -> int:
    digits = text.strip()
    if base == 10 and digits.isdecimal() and len(text) <= MAX_INPUT_DIGITS:
        return int(digits)
    if not 2 <= base <= 36:
        raise Fault(f"there is no base {quote(base)}", "a base is 2 to 36")
    if len(text) > MAX_INPUT_DIGITS:
        check_digits(text)
    try:
        value = parse_integer(digits) if base == 10 else int(text, base)
    except ValueError:
        value = None
    if value is None:
        raise Fault(f"{quote(text)} is not an integer" + (f" in base {base}" * (base != 10)))
    return value


def character(code: int) -> str:
    if not 0 <= code <= 0x10FFFF or 0xD800 <= code <= 0xDFFF:
        raise Fault(f"no character has the code {quote(code)}")
    return chr(code)


def integers_in(text: str) -> list[int]:
    """Every integer in the text. A `-` right after a digit is a dash, as in `3-7`."""
    import re

    return list(map(decimal, re.findall(r"(?<!\d)[-\u2212\u2013\uff0d]?\d+", text)))


def find_in(region: Region, value: Value, default: Position | None = None) -> Position:
    cells = region.grid.cells
    is_whole = region.kind == "rectangle" and len(region) == len(cells)
    try:
        return region.nth((cells if is_whole else region.values()).index(value))
    except ValueError:
        if default is None:
            hint = "if that can happen, say what to give instead: `find(V, default=(-1, -1))`"
            raise Fault(f"no cell holds {quote(value)}", hint, region.grid) from None
        return default


def or_default(value: Value, default: Value, function: str) -> Value:
    if value is None and default is None:
        raise Fault(
            f"`{function}` was given nothing to choose from",
            f"if that can happen, say what to give instead: `{function}(..., default=V)`",
        )
    return default if value is None else value


def best_by(items: Sequence[Value], keys: list[Value], largest: bool) -> Value:
    """The first item with the largest or smallest key, or None if there are no items."""
    return items[keys.index(max(keys) if largest else min(keys))] if keys else None


def sorted_by(items: Sequence[Value], keys: list[Value], descending: bool) -> list[Value]:
    order = sorted(range(len(items)), key=keys.__getitem__, reverse=descending)
    return [items[number] for number in order]


def fail(message: str, hint: str = "", *variables: tuple[str, Value]) -> NoReturn:
    values = ", ".join([f"{name} is {quote(value)}" for name, value in variables])
    raise Fault(message, hint or values)
