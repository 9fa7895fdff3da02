"""How a translated program is compiled, started and talked to.

    BINARY --driven MAX_CELLS SEED WANTS_GRID

All that it says goes to its standard output in *frames*: a tag, a length of four bytes with the
lowest first, and that many bytes. After a request it waits for a length and the answer.

| tag | payload                            | meaning                                              |
|-----|------------------------------------|------------------------------------------------------|
| `O` | UTF-8, perhaps none                | output                                               |
| `E` | UTF-8                              | what `show` drew                                     |
| `I` |                                    | a request for more lines, tidied; none means the end |
| `G` |                                    | a request for the grid that the caller gave          |
| `W` | `folded COUNT FIRST LINE FROM_END` | integers read together ran on into another line      |
| `W` | `grid KIND WIDTH LINES_BEGUN`      | the last grid without a size, and where it ended     |
| `R` | a grid                             | the current grid at the end, if it is wanted         |
| `D` | `LINES_BEGUN WORDS_LEFT`           | the run ended well, having read so far               |
| `F` | `FILE LINE REASON`                 | it stopped: "error", "overflow" or "unusual"         |

FILE is an index into `Translation.files`. However the run ends, its output is a prefix of Python's.

A grid is the size of each axis and a line end, then its cells. A number or a truth value is a
number and a line end. A text is the number of its bytes and a line end, and then the bytes.
"""

from __future__ import annotations

from gridlang.runtime.axes import nested

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

# No contraction into fused multiply-adds, which would round differently from Python.
# The last three spare a binary the loading of the C++ library.
FLAGS = (
    "-std=c++17", "-O2", "-w", "-ffp-contract=off",
    "-fno-exceptions", "-fno-rtti", "-fno-threadsafe-statics",
)  # fmt: skip
# For the binary that a run is waiting for. The last -O counts. g++ takes about 0.7 of the time that
# it does with -O1, and the code is at most twice as slow; with -O0 it is up to ten times.
QUICK_FLAGS = (*FLAGS, "-Og")


def command(binary: str, max_cells: int, seed: int, wants_grid: bool) -> list[str]:
    return [binary, "--driven", str(min(max_cells, 2**62)), str(seed % 2**64), str(int(wants_grid))]


def length_of(payload: bytes) -> bytes:
    return len(payload).to_bytes(4, "little")


def packed(sizes: list[int], cells: list[Any]) -> bytes:
    def cell(value: float | str) -> bytes:
        if isinstance(value, str):
            return b"%d\n%b" % (len(value.encode()), value.encode())
        return (b"%r\n" if isinstance(value, float) else b"%d\n") % value

    return b" ".join(b"%d" % size for size in sizes) + b"\n" + b"".join(map(cell, cells))


def unpacked(payload: bytes, cell: str) -> list[list[Any]]:
    """The rows or layers of a grid whose cells are of the type "int", "float", "bool" or "text"."""
    sizes, _, data = payload.partition(b"\n")
    number = float if cell == "float" else int
    cells: list[Any] = texts_in(data) if cell == "text" else list(map(number, data.split()))
    if cell == "bool":
        cells = list(map(bool, cells))
    return nested(cells, list(map(int, sizes.split())))


def texts_in(data: bytes) -> list[str]:
    texts, end = [], 0
    while end < len(data):
        start = data.index(b"\n", end) + 1
        end = start + int(data[end:start])
        texts.append(data[start:end].decode())
    return texts
