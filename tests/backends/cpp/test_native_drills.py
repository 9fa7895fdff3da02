"""A few programs that each go through one part of the core, on many seeded inputs.

Each is compiled once, under the sanitizers.
"""

import random
import struct
from pathlib import Path

import pytest
from support.native import (
    SANITIZERS,
    Trial,
    build,
    disagreement,
    on_native,
    on_python,
    translated,
)

pytestmark = pytest.mark.compiler

FOLDER = Path(__file__).parent / "drills"
EDGES = [0, 1, 2, 7, 2**31, 2**32, 3_037_000_500, 10**18, 2**62, 2**63 - 1]
PIECES = [
    *"abAB 019-+._x\t",
    "é",
    "Ж",
    "€",
    "😀",
    "٣",
    "²",
    "ǅ",
    "−",
    "\u2028",
    "12",
    "ab",
    "0x",
    "e",
]
WORDS = [
    "1",
    "23",
    "-4",
    "007",
    "100",
    "1,2",
    "3,",
    "1,000",
    "12,345",
    "5;6",
    '"7"',
    "é",
    "#.#",
    ",",
]


def integers(rng):
    def number():
        near = rng.choice(EDGES) + rng.randint(-1, 0) if rng.random() < 0.6 else rng.randint(0, 99)
        return rng.choice([near, -near, -near - 1])

    return f"{rng.randrange(16)} {number()} {number()} {number()}"


def text(rng):
    pieces = rng.sample(PIECES, rng.randint(2, 6))
    whole, part = ("".join(rng.choices(pieces, k=rng.randint(0, most))) for most in (10, 2))
    return f"{whole}|{part}|{rng.randint(-3, 4)}"


def floats(rng):
    def number():
        [any_bits] = struct.unpack("<d", struct.pack("<Q", rng.getrandbits(62)))
        plain = [rng.randint(0, 4000) / 8, rng.random() * 10 ** rng.randint(-6, 20)]
        return rng.choice([*plain, any_bits, 2.0 ** rng.randint(-200, 200)]) * rng.choice([1, -1])

    return f"{number()!r} {number()!r} {rng.randint(-3, 6)}"


def containers(rng):
    ops = rng.choices(range(18), k=12)
    return "\n".join(
        f"{rng.choice(ops)} {rng.randrange(40)} {rng.randrange(40)}" for _ in range(200)
    )


def reading(rng):
    words, gap = (
        rng.sample(WORDS, 2) + ["1", "2"] * rng.randrange(4),
        rng.choice([*"   ,;\t", "", "", ", "]),
    )
    margins, size = ["", "", "", rng.choice([" ", "  ", ","])], rng.choice([1, 3, 3, 3])

    def line():
        cells = gap.join(rng.choices(words, k=size if rng.random() < 0.85 else rng.randrange(5)))
        return rng.choice(margins) + cells + rng.choice(margins) if rng.random() < 0.9 else ""

    ways = " ".join(str(rng.randrange(17)) for _ in range(rng.randint(1, 3)))
    return "\n".join([ways, *(line() for _ in range(rng.randint(1, 5)))])


def blocks(rng):
    return " ".join(map(str, [rng.randint(5, 7), *rng.choices(range(10), k=25)]))


DRILLS = {integers: 400, text: 300, floats: 150, containers: 20, reading: 500, blocks: 100}


@pytest.mark.parametrize("make", DRILLS, ids=lambda make: make.__name__)
def test_drill(make, tmp_path):
    source = (FOLDER / f"{make.__name__}.grid").read_text(encoding="utf-8")
    code = translated(Trial("", source), optimized=True)
    binary = build([code], tmp_path / "drill", ["-O0", *SANITIZERS])
    rng, ended_well = random.Random(make.__name__), 0
    for _ in range(DRILLS[make]):
        trial = Trial("", source, make(rng).encode() + b"\n")
        native = on_native(binary, 0, trial)
        assert not disagreement(on_python(trial), native), trial.input.decode()
        ended_well += native.ending == "done"
    assert ended_well > DRILLS[make] / 10
