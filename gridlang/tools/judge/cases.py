"""Finding cases and programs on the disk, and adding a case."""

from __future__ import annotations

import os
import re
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field
from functools import cache
from itertools import count
from pathlib import Path

from gridlang.diagnostics import error
from gridlang.tools.judge.metadata import problem_for
from gridlang.tools.judge.problems import Problem, problem_from
from gridlang.tools.judge.verdicts import read_source


@dataclass(frozen=True)
class Layout:
    """A way to name the two files of a case. `star` is the pattern that `*` stands for."""

    inputs: tuple[str, ...]
    answers: tuple[str, ...]
    star: str = ".+"

    def answers_for(self, name: str) -> list[str]:
        return self.partners(name, self.inputs, self.answers)

    def inputs_for(self, name: str) -> list[str]:
        return self.partners(name, self.answers, self.inputs)

    def partners(self, name: str, forms: tuple[str, ...], others: tuple[str, ...]) -> list[str]:
        for form in forms:
            before, _, after = map(re.escape, form.partition("*"))
            if found := re.fullmatch(f"{before}({self.star}){after}", name, re.I | re.S):
                return [other.replace("*", found[1]) for other in others]
        return []


FOLDER_INPUT = "input.txt"
# The names that a case's input may have, and those of its answer, where `*` is the same in both.
# Where both exist, `.ans` is the answer: `.out` is also what people call their own output.
LAYOUTS = (
    Layout(("*.in", "*.inp"), ("*.ans", "*.out")),
    Layout((FOLDER_INPUT,), ("output.txt",), star=""),
    Layout(("in_*.txt",), ("out_*.txt",)),  # atcoder-tools
    Layout(("*",), ("*.a",), star="[0-9]+"),  # Polygon
)
# Beside a program: those of online-judge-tools, and of atcoder-cli and Polygon.
TEST_FOLDERS = ("test", "tests")
CPH_SUFFIX = ".prob"
PROBLEM_FILE = "problem.yaml"
# These folders of a package's data test its validators, and not a solution.
UNJUDGED = re.compile(r"invalid_.*|valid_outputs?|bad")


@dataclass(frozen=True)
class Case:
    """A test case: an input file and the file of its expected answer.

    A case in a file of cph's has that file as both, and their contents in `sample`.
    """

    name: str
    input: Path
    answer: Path | None  # None when the input lies there alone
    package: Path | None = None
    problem: Problem | None = field(default=None, compare=False)
    sample: tuple[bytes, bytes] | None = None

    @property
    def label(self) -> str:
        return f"{self.input} ({self.name})" if self.sample else str(self.input)

    @property
    def group(self) -> str | None:
        if not self.package:
            return None
        return Path(os.path.relpath(self.input.parent, self.package / "data")).as_posix()


@dataclass
class FoundCases:
    """The result of a search for cases, with the answers that have no input."""

    cases: list[Case] = field(default_factory=list)
    lone_answers: list[Path] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)


def own_cases(program: Path) -> Path:
    """The folder in which a program's cases are looked for first, and to which they are added."""
    return program.parent / "cases" / program.stem


def usual_places(program: Path, shares_tests: bool) -> list[Path]:
    """Its own folder and, if that has no more than `stress` put there, those of other tools.

    Only cph names its cases after a program. The rest count if it `shares_tests`.
    """
    own = own_cases(program)
    places = [own] if os.path.lexists(own) else []
    if any(not case.name.startswith("stress-") for case in cases_at(places).cases):
        return places
    if shares_tests:
        places += filter(Path.is_dir, map(program.parent.joinpath, TEST_FOLDERS))
        places += sorted(program.parent.glob("in_*.txt"), key=natural_order)
    named = re.compile(rf"\.?{re.escape(program.stem)}\.\w+_[0-9a-f]{{32}}\.prob")
    return places + sorted(p for p in program.parent.glob(".cph/*") if named.fullmatch(p.name))


def programs_in(folder: Path) -> list[Path]:
    return [path for path in files_in(folder, set(), Path.iterdir) if path.suffix == ".grid"]


def cases_at(places: list[Path]) -> FoundCases:
    """The cases in these folders and files. Names are relative to a folder that is given alone."""
    found, pairing, root_of = FoundCases(), Pairing(), cache(package_around)
    problem_of = cache(problem_for)
    for place in places:
        if os.path.isdir(place):
            paths = list(files_in(place, set(), judged_in))
            base = place if len(places) == 1 else Path()
        else:
            paths, base = [pairing.input_for(place) or place], Path()
        for path in paths:
            if is_input(path):
                name, answer = name_of(path, base), pairing.answer_for(path)
                package = root_of(path.parent)
                problem = None if package else problem_of(path.parent)
                found.cases.append(Case(name, path, answer, package, problem))
            elif path.suffix == CPH_SUFFIX:
                found.cases += samples_in(path)
            elif is_answer(path) and not pairing.input_for(path):
                found.lone_answers.append(path)
            elif path.name == PROBLEM_FILE:
                found.notes.append(f"{path} is not honoured, as there is no data folder beside it")
    found.cases = list(dict.fromkeys(found.cases))
    return found


def samples_in(path: Path) -> Iterator[Case]:
    try:
        problem = problem_from(read_source(path).text)
    except ValueError as reason:
        raise error(f"{path} is not a problem as cph saves it: {reason}") from None
    name = re.sub(r"_[0-9a-f]{32}$", "", path.stem).lstrip(".")
    for number, sample in enumerate(problem.samples, 1):
        answer = path if sample[1].strip() else None
        yield Case(f"{name}/{number}", path, answer, None, problem, sample)


def is_package(folder: Path) -> bool:
    return os.path.lexists(folder / PROBLEM_FILE) and os.path.isdir(folder / "data")


def is_ignored_in_package(name: str) -> bool:
    """Whether a file or a folder of this name, such as `-old`, is no part of a problem package."""
    return name.startswith((".", "-"))


def package_around(folder: Path) -> Path | None:
    """The package in whose data this folder lies."""
    whole = Path(os.path.abspath(folder))
    for data in whole, *whole.parents:
        if data.name == "data" and is_package(data.parent):
            return data.parent if folder.is_absolute() else Path(os.path.relpath(data.parent))
    return None


def judged_in(folder: Path) -> Iterable[Path]:
    """What is in the folder; but of a package, only the data on which solutions are judged."""
    if is_package(folder):
        return [folder / "data"]
    if package_around(folder):
        paths = (path for path in folder.iterdir() if not is_ignored_in_package(path.name))
        is_top = not package_around(folder / "..")
        return [
            path
            for path in paths
            if not (is_top and UNJUDGED.fullmatch(path.name)) and path.suffix != ".files"
        ]
    return folder.iterdir()


def files_in(
    folder: Path, seen: set[Path], entries: Callable[[Path], Iterable[Path]]
) -> Iterator[Path]:
    """The files at any depth that are not hidden, as cph's may be.

    Links are followed, to each folder once; but the groups of a package may share a folder.
    """
    seen.add(folder.resolve())
    for path in sorted(entries(folder), key=natural_order):
        if path.name.startswith(".") and path.suffix != CPH_SUFFIX:
            continue
        if not os.path.isdir(path):
            yield path
        elif path.resolve() not in seen:
            yield from files_in(path, set(seen) if package_around(folder) else seen, entries)


def natural_order(path: Path) -> tuple[list[str | int], str]:
    """Puts `2.in` before `10.in`."""
    parts = re.split(r"(\d+)", path.stem)
    return [int(part) if index % 2 else part for index, part in enumerate(parts)], path.name


def is_input(path: Path) -> bool:
    return any(layout.answers_for(path.name) for layout in LAYOUTS)


def is_answer(path: Path) -> bool:
    return any(layout.inputs_for(path.name) for layout in LAYOUTS)


class Pairing:
    """FoundCases the other file of a case, in any letter case. It lists each folder once."""

    def __init__(self) -> None:
        self.listings: dict[Path, dict[str, Path]] = {}

    def input_for(self, path: Path) -> Path | None:
        return self.beside(path, [n for layout in LAYOUTS for n in layout.inputs_for(path.name)])

    def answer_for(self, path: Path) -> Path | None:
        return self.beside(path, [n for layout in LAYOUTS for n in layout.answers_for(path.name)])

    def beside(self, path: Path, names: list[str]) -> Path | None:
        """A broken link counts, so that it is reported and not passed over."""
        folder = path.parent
        if exact := next(filter(os.path.lexists, map(folder.joinpath, names)), None):
            return exact
        if folder not in self.listings:
            self.listings[folder] = {file.name.lower(): file for file in sorted(folder.iterdir())}
        return next(filter(None, (self.listings[folder].get(name.lower()) for name in names)), None)


def name_of(path: Path, base: Path) -> str:
    relative = path.relative_to(base) if path.is_relative_to(base) else path
    if path.name.lower() == FOLDER_INPUT and relative.parent.name:
        return relative.parent.as_posix()
    return relative.with_suffix("").as_posix()


def add_case(folder: Path, name: str, given: bytes, answer: bytes) -> Path:
    """Save a case as `name`, or `name-2`..., unless it is there already. Gives its input file."""
    folder.mkdir(parents=True, exist_ok=True)
    answer_for = Pairing().answer_for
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
