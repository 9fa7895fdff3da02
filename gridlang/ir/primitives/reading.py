"""Reading input. Only a file that uses the core calls these; ops/ makes phrases of them."""

from gridlang.ir.primitives.record import Primitive

VALUES = {
    "int": "-> int",
    "position": "-> pair",
    "ints": "int -> list[int]",
    "floats": "int -> list[float]",
    "word": "-> text",
    "line": "-> text",
    "raw_line": "-> text",
}
# Each of these takes the number of the first row and column, then perhaps a height and a width.
GRIDS = {
    "grid": "int",
    "float_grid": "float",
    "digits": "int",
    "chars": "text",
    "words": "text",
    "raw_chars": "text",
}


def reader(name: str, signature: str, cpp: str, suffix: str = "") -> Primitive:
    python = f"$reading.read_{name}(world, {{...}})"
    return Primitive(f"core.read_{name}{suffix}", signature, python, "input fails", cpp)


RECORDS = [
    *(reader(name, signature, f"read_{name}({{...}})") for name, signature in VALUES.items()),
    reader("float", "-> float", "read_floats(1)[0]"),
    *(
        reader(name, f"{given} -> grid[{cell}]", f"read_{name}({sizes}, {{0}})", f"/{number}")
        for name, cell in GRIDS.items()
        for number, given, sizes in [
            (1, "int", "{}, {}"),
            (2, "int, int", "{1}, {}"),
            (3, "int, int, int", "{1}, {2}"),
        ]
    ),
]
