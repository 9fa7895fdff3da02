"""What takes a second to make: each grammar's tables, and the parsed standard library.

A value is looked for in this process, then in the file that the package ships, then in the cache.
Each of the last two holds what it was made from, down to the code that made it. So in an editable
install a change to a rule, a function or the parser makes the shipped value a miss.
"""

from __future__ import annotations

import os
import pickle
from collections.abc import Callable, Iterable
from functools import cache as once
from typing import Any

from gridlang.driver import cache
from gridlang.driver.build_inputs import contents

Key = tuple[str, ...]  # the texts that a value is made from; the first names it

SHIPPED = os.path.join(cache.PACKAGE, "prebuilt.pickle")  # hatch_build.py writes it
HELD: dict[Key, Any] = {}
# An editor sees a new grammar at each change to a rule, and its tables take some megabytes.
MAX_HELD = 20


def prebuilt(key: Key, build: Callable[[], Any]) -> Any:
    """What `build` gives, which is called only if nobody has kept that."""
    if key not in HELD:
        value = shipped().get(key) or cache.load(key[0], (key, makers()))
        if value is None:
            cache.store(key[0], (key, makers()), value := build())
        if len(HELD) >= MAX_HELD:
            del HELD[list(HELD)[MAX_HELD // 2]]  # the first are the usual ones
        HELD[key] = value
    return HELD[key]


@once
def makers() -> list[bytes]:
    """Checksums of the code that makes the values. Installing keeps no file's time."""
    names = ["diagnostics.py", "check/names.py", "driver/language.py"]
    for folder in "syntax", "registry":
        found = os.listdir(os.path.join(cache.PACKAGE, folder))
        names += sorted(f"{folder}/{name}" for name in found if name.endswith(".py"))
    return [cache.checksum(contents(os.path.join(cache.PACKAGE, name)) or b"") for name in names]


@once
def shipped() -> dict[Key, Any]:
    data = memoryview(contents(SHIPPED) or b"")
    if data[:4] != cache.checksum(data[4:]):
        return {}
    made_by, values = pickle.loads(data[4:])
    return values if made_by == makers() else {}


def to_ship(keys: Iterable[Key]) -> bytes:
    """The contents of `SHIPPED`. Unlike the cache's entries, it suits every version of Python."""
    data = pickle.dumps((makers(), {key: HELD[key] for key in keys}), protocol=4)
    return cache.checksum(data) + data
