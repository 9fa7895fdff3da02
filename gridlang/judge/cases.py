"""Finding cases and programs on the disk, and adding a case."""

from __future__ import annotations

import os
import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import count
from pathlib import Path

# Where both exist, `.ans` is the answer: `.out` is also what people call their own output.
ANSWER_SUFFIXES = (".ans", ".out")
FOLDER_INPUT, FOLDER_ANSWER = "input.txt", "output.txt"


@dataclass(frozen=True)
class Case:
    name: str
    input: Path
    answer: Path | None  # None when the input lies there alone


def own_cases(program: Path) -> Path:
    """The folder in which a program's cases are looked for by default."""
    return program.parent / "cases" / program.stem


def programs_in(folder: Path) -> list[Path]:
    return [path for path in files_in(folder, set()) if path.suffix == ".grid"]


def cases_at(places: list[Path]) -> list[Case]:
    """The cases in these folders and files. Names are relative to a folder that is given alone."""
    found: dict[Path, Case] = {}
    for place in places:
        if os.path.isdir(place):
            inputs, base = list(files_in(place, set())), place if len(places) == 1 else Path()
        else:
            inputs, base = [input_for(place)], Path()
        for path in filter(is_input, inputs):
            found.setdefault(path, Case(name_of(path, base), path, answer_for(path)))
    return list(found.values())


def files_in(folder: Path, seen: set[Path]) -> Iterator[Path]:
    """The files at any depth that are not hidden. Links are followed, to each folder once."""
    seen.add(folder.resolve())
    for path in sorted(folder.iterdir(), key=natural_order):
        if path.name.startswith("."):
            continue
        if not os.path.isdir(path):
            yield path
        elif path.resolve() not in seen:
            yield from files_in(path, seen)


def natural_order(path: Path) -> tuple[list[str | int], str]:
    """Puts `2.in` before `10.in`."""
    parts = re.split(r"(\d+)", path.stem)
    return [int(part) if index % 2 else part for index, part in enumerate(parts)], path.name


def is_input(path: Path) -> bool:
    return path.suffix == ".in" or path.name == FOLDER_INPUT


def input_for(path: Path) -> Path:
    """Either file of a case stands for the case."""
    if path.name == FOLDER_ANSWER:
        return path.with_name(FOLDER_INPUT)
    return path.with_suffix(".in") if path.suffix in ANSWER_SUFFIXES else path


def answer_for(path: Path) -> Path | None:
    """A broken link counts as an answer, so that it is reported and not passed over."""
    if path.name == FOLDER_INPUT:
        candidates = [path.with_name(FOLDER_ANSWER)]
    else:
        candidates = [path.with_suffix(suffix) for suffix in ANSWER_SUFFIXES]
    return next(filter(os.path.lexists, candidates), None)


def name_of(path: Path, base: Path) -> str:
    relative = path.relative_to(base) if path.is_relative_to(base) else path
    if path.name == FOLDER_INPUT and relative.parent.name:
        return relative.parent.as_posix()
    return relative.with_suffix("").as_posix()


def add_case(folder: Path, name: str, given: bytes, answer: bytes) -> Path:
    """Save a case as `name`, or `name-2`..., unless it is there already. Gives its input file."""
    folder.mkdir(parents=True, exist_ok=True)
    paths = (folder / (f"{name}-{n}.in" if n > 1 else f"{name}.in") for n in count(1))
    while os.path.lexists(path := next(paths)) or answer_for(path):
        if holds(path, given) and holds(answer_for(path), answer):
            return path
    for target, data in (path, given), (path.with_suffix(".out"), answer):
        with target.open("xb") as file:
            file.write(data)
    return path


def holds(path: Path | None, data: bytes) -> bool:
    return path is not None and path.is_file() and path.read_bytes() == data
