"""Writing a command's file. Only one that gridlang wrote and nobody changed is replaced."""

from __future__ import annotations

import os
from argparse import ArgumentParser

from gridlang.checksums import FORMATS, LABEL
from gridlang.cli.run import read_file, unreadable
from gridlang.cli.usage import UsageError

NOUNS = {
    "python": "an export",
    "cpp": "an export",
    "html": "a trace",
    "png": "a PNG",
    "gif": "a GIF",
}
# The checksum of a file is within so many bytes of its end.
TAIL = 100


def add_force(parser: ArgumentParser) -> None:
    parser.add_argument(
        "--force",
        action="store_true",
        help="replace a file even if gridlang did not write it, or it has been changed since",
    )


def check_replaceable(path: str, kind: str, force: bool) -> None:
    """An empty file, a pipe or a device has nothing to lose."""
    if force or not os.path.isfile(path) or not os.path.getsize(path):
        return
    formats = [FORMATS[other] for other in NOUNS if NOUNS[other] == NOUNS[kind]]
    data = read_file(path) if has_checksum(path) else b""  # somebody's file may be huge
    if not any(format.is_unchanged(data) for format in formats):
        raise UsageError(
            f"{path} exists and is not {NOUNS[kind]} just as gridlang wrote it; "
            "choose another name, or replace it with --force"
        )


def has_checksum(path: str) -> bool:
    try:
        with open(path, "rb") as file:
            file.seek(max(os.path.getsize(path) - TAIL, 0))
            return LABEL in file.read()
    except OSError as problem:
        raise unreadable(path, problem) from None


def save(path: str, data: bytes, kind: str, force: bool) -> None:
    """Sign the data and write it. `kind` is a key of `FORMATS`."""
    check_replaceable(path, kind, force)
    try:
        with open(path, "wb") as file:
            file.write(FORMATS[kind].signed(data))
    except OSError as problem:
        raise UsageError(f"cannot write {path}: {problem.strerror}") from None
