"""A problem as the Competitive Companion extension sends it, and as cph keeps it in a file."""

from __future__ import annotations

import json
from dataclasses import dataclass
from typing import Any


@dataclass(frozen=True)
class Problem:
    """`batch` names the problems that are sent together, as those of a contest are."""

    name: str
    url: str
    samples: list[tuple[bytes, bytes]]
    seconds: float | None
    megabytes: float | None
    is_interactive: bool
    batch: str
    batch_size: int


def problem_from(text: str | bytes) -> Problem:
    """Raises `ValueError`, with the reason."""
    try:
        fields = json.loads(text)
    except RecursionError:
        raise ValueError("it is nested too deeply") from None
    samples = [
        (field(test, "input", str).encode(), field(test, "output", str).encode())
        for test in field(fields, "tests", list)
    ]
    batch = field(fields, "batch", dict, {})
    return Problem(
        name=field(fields, "name", str, ""),
        url=field(fields, "url", str, ""),
        samples=samples,
        seconds=amount(fields, "timeLimit") / 1000 or None,
        megabytes=amount(fields, "memoryLimit") or None,
        is_interactive=field(fields, "interactive", bool, False),
        batch=field(batch, "id", str, ""),
        batch_size=field(batch, "size", int, 1),
    )


def field(fields: object, key: str, kind: type, default: object = None) -> Any:
    value = fields.get(key) if isinstance(fields, dict) else None
    value = default if value is None else value
    if not isinstance(value, kind):
        raise ValueError(f"`{key}` is missing or of the wrong kind")
    return value


def amount(fields: dict[str, object], key: str) -> float:
    """A limit, or 0: the extension sends what it could make of the page."""
    value = fields.get(key)
    return value if isinstance(value, int | float) and 0 < value < 10**7 else 0
