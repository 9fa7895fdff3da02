"""A problem's limits and samples, and the JSON in which Competitive Companion and cph keep them."""

from __future__ import annotations

import json
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

# The keys that say how a problem is judged, or which one it is.
SAVED_KEYS = ("name", "url", "timeLimit", "memoryLimit", "interactive", "input", "output")


@dataclass(frozen=True)
class Problem:
    """What is known of a judge's problem.

    `files` are those that it uses in place of standard input and output. `batch` names the
    problems that are sent together, as those of a contest are. `summary` is its JSON without the
    samples.
    """

    name: str = ""
    url: str = ""
    samples: Sequence[tuple[bytes, bytes]] = ()
    seconds: float | None = None
    megabytes: float | None = None
    is_interactive: bool = False
    has_checker: bool = False
    files: tuple[str, ...] = ()
    batch: str = ""
    batch_size: int = 1
    summary: str = ""

    @property
    def note_on_files(self) -> str | None:
        if not self.files:
            return None
        streams = "a gridlang program and its exports use only standard input and output"
        return f"the problem uses files ({', '.join(self.files)}), but {streams}"


def problem_from(text: str | bytes) -> Problem:
    """Raises `ValueError`, with the reason."""
    fields = fields_in(text)
    samples = [
        (field(test, "input", str).encode(), field(test, "output", str).encode())
        for test in field(fields, "tests", list)
    ]
    return problem_with(fields, samples)


def fields_in(text: str | bytes) -> dict[str, object]:
    try:
        fields = json.loads(text)
    except RecursionError:
        raise ValueError("it is nested too deeply") from None
    if not isinstance(fields, dict):
        raise ValueError("it is not a JSON object")
    return fields


def problem_with(fields: dict[str, object], samples: list[tuple[bytes, bytes]]) -> Problem:
    batch = field(fields, "batch", dict, {})
    streams = (field(fields, key, dict, {}) for key in ("input", "output"))
    return Problem(
        name=field(fields, "name", str, ""),
        url=field(fields, "url", str, ""),
        samples=samples,
        seconds=amount(fields, "timeLimit") / 1000 or None,
        megabytes=amount(fields, "memoryLimit") or None,
        is_interactive=field(fields, "interactive", bool, False),
        files=tuple(filter(None, map(file_of, streams))),
        batch=field(batch, "id", str, ""),
        batch_size=field(batch, "size", int, 1),
        summary=json.dumps({key: fields[key] for key in SAVED_KEYS if key in fields}, indent=2),
    )


def file_of(stream: dict[str, object]) -> str:
    """The name or the pattern of the file that stands for a standard stream, if one does."""
    key = {"file": "fileName", "regex": "pattern"}.get(field(stream, "type", str, ""))
    return str(field(stream, key, str, "") or "unnamed") if key else ""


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
