"""How gridlang's values look in Python, and the names that phrases annotate them with.

| gridlang                | Python                                          |
|-------------------------|-------------------------------------------------|
| position, tuple, record | `tuple`                                         |
| list, heap              | `list`                                          |
| queue                   | `collections.deque`                             |
| map                     | `dict`                                          |
| set                     | `dict` whose values are all None, to keep order |

The language has no None of its own, so here None always means "not given" or "not there".
"""

from __future__ import annotations

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any, TypeAlias

    Cell: TypeAlias = Any
    Item: TypeAlias = Any
    Value: TypeAlias = Any
    Position: TypeAlias = tuple[int, int]
    Direction: TypeAlias = tuple[int, int] | str
else:
    Cell = Item = Value = Direction = object
    Position = tuple

UP, RIGHT, DOWN, LEFT = SIDES = ((-1, 0), (0, 1), (1, 0), (0, -1))
COMPASS = ((-1, 0), (-1, 1), (0, 1), (1, 1), (1, 0), (1, -1), (0, -1), (-1, -1))

# A value quoted in a message is cut here, so that the message stays readable.
LONGEST_QUOTE = 60


def is_container(value: Value) -> bool:
    """Whether this is a list, queue, heap, set or map."""
    return hasattr(value, "clear")


def quote(value: Value) -> str:
    """A value as a program would spell it, for messages: `"#"`, `(2, 3)`."""
    if isinstance(value, str):
        shown = (c if c.isprintable() else ascii(c)[1:-1] for c in value[: LONGEST_QUOTE + 1])
        text = '"' + "".join(shown) + '"'
    elif isinstance(value, (tuple, list)):
        inside = ", ".join(map(quote, value[:LONGEST_QUOTE]))
        text = f"({inside})" if isinstance(value, tuple) else f"[{inside}]"
    elif isinstance(value, int) and value.bit_length() > 3 * LONGEST_QUOTE:
        text = f"a number of about {value.bit_length() * 30103 // 100000 + 1} digits"
    else:
        text = str(value)
    return text if len(text) <= LONGEST_QUOTE else text[: LONGEST_QUOTE - 3] + "..."


def counted(number: int, noun: str) -> str:
    """`1 row`, `3 rows`."""
    return f"{quote(number)} {noun}" + ("" if number == 1 else "s")
