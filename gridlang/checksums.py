"""Telling whether a file is just as gridlang wrote it, so that replacing it loses nothing.

An export, a page or a picture is *signed*: it carries the checksum of all its other bytes, in a
comment at its end. This guards against mistakes, not against forgery.
"""

from __future__ import annotations

import zlib
from collections.abc import Callable
from hashlib import sha256
from typing import NamedTuple

LABEL = b"gridlang checksum "


class Format(NamedTuple):
    """How a kind of file holds a comment, and how many of its last bytes must come after that."""

    comment: Callable[[bytes], bytes]
    trailer: int = 0

    @property
    def room(self) -> int:
        """How many bytes longer signing makes a file."""
        return len(self.signed(b""))

    def signed(self, data: bytes) -> bytes:
        end = len(data) - self.trailer
        return data[:end] + self.comment(LABEL + checksum(data).encode()) + data[end:]

    def is_unchanged(self, data: bytes) -> bool:
        end = len(data) - self.trailer
        return end >= self.room and self.signed(data[: end - self.room] + data[end:]) == data


def checksum(data: bytes) -> str:
    return sha256(data).hexdigest()[:16]


def png_comment(text: bytes) -> bytes:
    """A chunk is the length of its data, its type, its data, and a CRC of those two."""
    chunk = b"tEXtComment\0" + text
    return (len(chunk) - 4).to_bytes(4, "big") + chunk + zlib.crc32(chunk).to_bytes(4, "big")


def gif_comment(text: bytes) -> bytes:
    """A comment extension with one block of data."""
    return b"\x21\xfe" + bytes([len(text)]) + text + b"\0"


FORMATS = {
    "python": Format(lambda text: b"# " + text + b"\n"),
    "cpp": Format(lambda text: b"// " + text + b"\n"),
    "html": Format(lambda text: b"<!-- " + text + b" -->\n"),
    "png": Format(png_comment, trailer=12),  # the chunk IEND
    "gif": Format(gif_comment, trailer=1),
}
