"""The project's programs, each with one case, as the site's examples."""

from __future__ import annotations

import re
from pathlib import Path

HERE = Path(__file__).parent
# The wheel has the programs here, and a checkout has them at its root.
PROGRAMS = HERE / "programs" if (HERE / "programs").is_dir() else HERE.parents[2] / "programs"

# The easiest come first, among the groups and within each. A program that is not named comes last.
GROUPS = {
    "First programs": "belt 2048 rings spiral snail range-sums transforms screen worksheet",
    "Patterns": "word-search sokoban sand cucumbers maze sea-monster fractal-art",
    "Routes and regions": "tomato houses cave tomato3d wall-break reindeer-maze race-cheats "
    "map-of-sweden turrets",
    "Things that walk": "robot-vacuum cleaner tree-view bounce-cipher snake belt-robots",
    "Pieces": "battleground maze-runner rudolph knights stacks",
    "Changes all over the grid": "life puyo migration firestorm dust discs rowsort gears "
    "blizzard fireballs heaters light-grid fishbowls",
    "Trying every way": "lab twenty48 stickers ring-orders pipe-moves long-walk sokoban-solver",
    "Endless grids and long runs": "enhance life3d hex-tiles tilt elves falling-rocks",
}
OTHERS = "More programs"

Example = dict[str, str]


def examples() -> list[Example]:
    found = [*sorted(PROGRAMS.glob("*.grid")), *sorted(PROGRAMS.glob("gallery/*.grid"))]
    paths = {path.stem: path for path in found}
    groups = {name: group for group, names in GROUPS.items() for name in names.split()}
    groups |= {name: OTHERS for name in paths if name not in groups}
    return [example(paths[name], group) for name, group in groups.items()]


def example(path: Path, group: str) -> Example:
    program, input = text_of(path), best_input(path)
    answers = [input.with_suffix(suffix) for suffix in (".out", ".ans")] if input else []
    return {
        "name": path.stem,
        "group": group,
        "title": re.split(r" \(|[:.\n]", program.removeprefix("# "))[0],
        "program": program,
        "input": text_of(input) if input else "",
        "output": next((text_of(answer) for answer in answers if answer.is_file()), ""),
    }


def best_input(program: Path) -> Path | None:
    """The case that was made to be watched, or else a judge's sample, or else the longest."""

    def rank(input: Path) -> tuple[bool, bool, int]:
        return input.stem == "example", input.stem.startswith("sample"), len(text_of(input))

    inputs = sorted((program.parent / "cases" / program.stem).glob("*.in"))
    return max(inputs, key=rank, default=None)


def text_of(path: Path) -> str:
    return path.read_text(encoding="utf-8")
