"""What it costs to say the same thing in other words. `speed.py` runs this."""

from __future__ import annotations

from harness import Bench, print_header, print_row, timed_program

COUNT = 'count(around p, "#")'
FITTING = "first((p for p in cells if sticker fits at p), default=(-1, -1))"
CHEATS = "p + d in time and time[p + d] - time[p] - abs(d.row) - abs(d.col) >= saving"

# For each respelling: its program, and the pieces of that with what is put in their place.
RESPELLINGS: dict[str, tuple[str, dict[str, str]]] = {
    "the count in a `def`": (
        "life",
        {COUNT: "live(p)", "repeat steps:": f"def live(p): return {COUNT}\nrepeat steps:"},
    ),
    "the count as a comprehension": ("life", {COUNT: 'sum(grid[q] == "#" for q in around p)'}),
    "the count as a `for`": (
        "life",
        {
            COUNT: '0\n        for q in around p:\n            if grid[q] == "#": n += 1',
        },
    ),
    "a named region": ("life", {f"n = {COUNT}": 'near = around p\n        n = count(near, "#")'}),
    "`cells where sticker fits at here`": (
        "stickers",
        {FITTING: "first(cells where sticker fits at here, default=(-1, -1))"},
    ),
    "named regions": (
        "dust",
        {
            "for p in cells where it >= 5 at": "dusty = cells where it >= 5\n    for p in dusty at",
            "for q in neighbors p where it >= 0": "near = neighbors p where it >= 0\n"
            "        for q in near",
        },
    ),
    "the sum as a `for`": (
        "race-cheats",
        {
            f"print sum({CHEATS} for p in track for d in jumps)": "found = 0\n"
            "    for p in track:\n"
            "        for d in jumps:\n"
            f"            if {CHEATS}: found += 1\n"
            "    print found"
        },
    ),
    "a named ray": (
        "tree-view",
        {"lower = count(ray p toward d": "line = ray p toward d\n        lower = count(line"},
    ),
}


def print_spellings(bench: Bench, rounds: int) -> None:
    print_header("program, respelling", "s as written", "s respelt", "ratio")
    for label, (name, changes) in RESPELLINGS.items():
        written = timed_program(name)
        source, respelt = written.read_text(encoding="utf-8"), bench.folder / "respelt.grid"
        for old, new in changes.items():
            assert old in source, f"{name} no longer has {old!r}"
            source = source.replace(old, new)
        respelt.write_text(source, encoding="utf-8")
        commands = {"written": bench.on_python(written), "respelt": bench.on_python(respelt)}
        given = bench.generate(name, 1)
        before, after = (cost.seconds for cost in bench.compare(commands, given, rounds).values())
        print_row(f"{name}, {label}", f"{before:.2f}", f"{after:.2f}", f"{after / before:.2f}")
    print()
