"""How long an export may be."""

from __future__ import annotations

from gridlang.checksums import FORMATS

# The tightest limit among judges is 64 KB, and some count a kilobyte as 1000 bytes.
MAX_BYTES = 64_000


def submitted_size(text: str, language: str) -> int:
    """Its bytes once it is signed, and a browser has sent two for each line end."""
    return len(text.encode()) + text.count("\n") + FORMATS[language].room + 1
