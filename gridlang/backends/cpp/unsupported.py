"""What the native back end cannot translate."""

from __future__ import annotations

from gridlang.diagnostics import Span


class Unsupported(Exception):
    """Raised for a program that has to stay on Python. `reason` is a whole clause."""

    def __init__(self, reason: str, span: Span | None = None) -> None:
        super().__init__(reason)
        self.reason = reason
        self.span = span
