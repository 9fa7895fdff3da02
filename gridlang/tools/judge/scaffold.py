"""Creating a new program's file and folder of cases, with its problem's samples and limits."""

from __future__ import annotations

import os
import re
import unicodedata
from contextlib import suppress
from itertools import count
from pathlib import Path

from gridlang.diagnostics import error, printable
from gridlang.tools.judge.cases import add_case, own_cases
from gridlang.tools.judge.metadata import COMPANION_FILE
from gridlang.tools.judge.problems import Problem

SKELETON = "read h, w\nread grid h by w\nprint grid\n"
# In characters, of up to four bytes each, where a file's name has 255 bytes.
LONGEST_NAME = 50
LONGEST_COMMENT = 300
# These invisible characters shape the letters within a Bengali or a Persian word.
JOINERS = dict.fromkeys([0x200C, 0x200D])


def start(program: Path, problem: Problem | None = None) -> bool:
    """Make what is missing, and say whether the program was. No file is ever changed."""
    folder = own_cases(program)
    if problem and not folder.resolve().is_relative_to(program.parent.resolve()):
        raise error(f"{folder} is a link that leads out of this folder, so nothing is saved there")
    folder.mkdir(parents=True, exist_ok=True)
    for number, sample in enumerate(problem.samples if problem else [], 1):
        add_case(folder, f"sample-{number}", *sample)
    if problem:
        with suppress(FileExistsError), (folder / COMPANION_FILE).open("x") as file:
            print(problem.summary, file=file)
    if os.path.lexists(program):
        return False
    with program.open("x", encoding="utf-8") as file:
        file.write((heading_of(problem) if problem else "") + SKELETON)
    return True


def heading_of(problem: Problem) -> str:
    limits = [
        f"{amount:g} {unit}"
        for amount, unit in ((problem.seconds, "s"), (problem.megabytes, "MB"))
        if amount
    ]
    lines = problem.name, problem.url, ", ".join(limits), problem.note_on_files or ""
    return "".join(
        f"# {printable(line.translate(JOINERS))[:LONGEST_COMMENT].strip()}\n"
        for line in lines
        if line.strip()
    )


def program_for(problem: Problem) -> Path:
    """A name in the current folder that nothing has, from the words of the title."""
    stem = "-".join(words_in(problem.name))[:LONGEST_NAME].rstrip("-") or "problem"
    programs = (Path(f"{stem}-{n}.grid" if n > 1 else f"{stem}.grid") for n in count(1))
    return next(p for p in programs if not any(map(os.path.lexists, (p, own_cases(p)))))


def words_in(title: str) -> list[str]:
    """The runs of letters and digits in lower case, with their vowel signs and other marks.

    >>> words_in("B. Cafe\\u0301_2")
    ['b', 'café', '2']
    """
    text = unicodedata.normalize("NFC", title.lower().translate(JOINERS))
    categories = "".join(unicodedata.category(character)[0] for character in text)
    return [text[slice(*word.span())] for word in re.finditer("[LN][LNM]*", categories)]
