"""How long each program is beside its Python reference: python benchmarks/length.py

Length is in lexical tokens. Comments, line ends and indentation count on neither side, and a
string is one token on both.
"""

from __future__ import annotations

import io
import token
import tokenize
from collections.abc import Iterable, Mapping
from pathlib import Path
from statistics import geometric_mean

from harness import (
    FIRST_TRIES,
    GALLERY,
    PROBLEMS,
    PROGRAMS,
    PUZZLES,
    SIMULATIONS,
    WITH_PIECES,
    print_header,
    print_row,
)

from gridlang.diagnostics import Source, Span
from gridlang.driver.language import language_with


def python_tokens(text: str) -> int:
    counted = {token.NAME, token.NUMBER, token.STRING, token.OP}
    total = depth = 0
    for found in tokenize.generate_tokens(io.StringIO(text).readline):
        kind = token.tok_name[found.type]  # from Python 3.12 an f-string comes in pieces
        total += depth == 0 and (found.type in counted or kind == "FSTRING_START")
        depth += (kind == "FSTRING_START") - (kind == "FSTRING_END")
    return total


def gridlang_tokens(text: str) -> int:
    tokens = language_with().vocabulary.lexer.lex(Span(Source("", text), 0, len(text))).tokens
    return sum(found.kind != "_NL" for found in tokens)


def lengths(
    problems: Iterable[str], programs: Mapping[str, Path] = PROGRAMS
) -> dict[str, tuple[int, int]]:
    """For each problem, the tokens of its program and of its reference."""
    return {
        name: (
            gridlang_tokens(programs[name].read_text("utf-8")),
            python_tokens((PROBLEMS / name / "reference.py").read_text("utf-8")),
        )
        for name in problems
    }


def print_table(
    title: str, problems: Iterable[str], programs: Mapping[str, Path] = PROGRAMS
) -> None:
    print_header(title, "gridlang", "Python", "ratio")
    ratios = {}
    for name, (ours, theirs) in lengths(problems, programs).items():
        ratios[name] = ours / theirs
        print_row(name, ours, theirs, f"{ratios[name]:.2f}")
    worst = max(ratios, key=ratios.__getitem__)
    print(
        f"\nGeometric mean {geometric_mean(ratios.values()):.2f}, worst "
        f"{ratios[worst]:.2f} ({worst})."
    )


def print_first_tries() -> None:
    """One figure for each group of the programs that were written from the manual alone."""
    groups: dict[str, Iterable[str]] = {
        "puzzles": PUZZLES,
        "simulations, before pieces": SIMULATIONS,
        "simulations, with pieces": WITH_PIECES,
        "all": FIRST_TRIES,
    }
    print_header("first tries", "programs", "geometric mean")
    for title, problems in groups.items():
        ratios = [ours / theirs for ours, theirs in lengths(problems, FIRST_TRIES).values()]
        print_row(title, len(ratios), f"{geometric_mean(ratios):.2f}")


if __name__ == "__main__":
    print_table("problem", GALLERY)
    print()
    print_table("puzzle", PUZZLES)
    print()
    print_table("simulation", SIMULATIONS)
    print()
    print_table("first try with pieces", WITH_PIECES, FIRST_TRIES)
    print()
    print_first_tries()
