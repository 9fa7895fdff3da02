"""Each Python twin against its phrase's `def`, both on the Python back end.

Checking takes longer than running, so one program holds many lines, and its input picks among them.
"""

import random
import re
from functools import cache
from textwrap import indent

import pytest
from boards import boards, compiled
from region_models import REGIONS, VARIATIONS, is_plural
from support import PROGRAMS, cases_in
from support.scripts import all_cases
from test_verbs_on_regions import SWAPS
from test_whole_grids import MODELS
from verb_models import TEXT_VERBS, VERBS

import gridlang
from gridlang.check import phrases
from gridlang.driver.compiler import Compilation
from gridlang.driver.language import plain_language
from gridlang.registry.standard import twin_of

# Conditions and keys that show when they are called, and that write while they are at it.
SPY = """
def spy(value, at):
    print value, at
    grid[q] += 1
    return value
"""
SPIED = [
    "fill zigzag with spy(it, here) + 1",
    "fill rows with spy(1, p)",
    "sort grid by spy(it, here) % 3 descending",
    "xs = values(grid)\nsort xs by spy(it, p) % 3 descending\nprint xs",
    "print group values(grid) by spy(it, p) % 3",
    "print list(zigzag until spy(it, here) == 4)",
    "slide grid toward d blocked by spy(it, here) == 2 merging",
    "distances from p through ring diagonally costing spy(it, here) - n % 2 unreached -1",
    "for part in components of grid joined if spy(it, here) > that: print list(part)",
    "for part in components of around p diagonally joined if spy(it, here) > that: show part",
]
OTHERS = [
    "for at in spiral outward heading d: print at",
    "for at in spiral outward heading d turning clockwise of box p to q: print at",
    "rotate spiral inward turning counterclockwise clockwise by k",
    "print list(ray p toward (d.row * n, k))",
    "print len(components of grid joined if 6 // that == it)",
    "print [list(part) for part in components of [p, q, p] diagonally]",
    "other = new grid 4 by 4 filled 0\nshow flood from (ring of other) through cells where it > 0",
    "show around p",
    "swap around p with around q",
    "other = copy(grid)\nswap ring with ring of other\nprint other",
    "other = copy(grid)\ndelete [row i, col i of other, box p to q]\nprint other",
    "pour values(box p to q) into row i",
    "crop to n - 1 by i",
    "pad by n - 1",
    "table = prefix sums of box p to q\nprint table\nif n == 1: reverse table",
    "new grid like (box p to q) filled 1 outside k\nprint grid[p + d], p + d * 9 in grid",
    "new grid from [[1] * n, [2]] numbered from i outside 7 wrapping top-bottom\nprint grid[p]",
    "at once:\n    slide row i left\n    move q toward d\n    flip box p to q top-bottom",
    "trial:\n    swap p with q\n    turn grid clockwise\n    print grid",
    "kept = ring\npad by n\nprint list(flood from p through kept)",
]
LINES = (*MODELS, *(f"swap {regions}" for regions in SWAPS), *OTHERS, *SPIED)
PLACES = (*REGIONS, *VARIATIONS)
AS_REGION = {"grid": "cells", "p": "p of grid"}
LISTING = "print list(R), q in R"


def plainly(compile, *arguments, bodies=True, **options):
    """A program that no pass has changed, whose phrases run as their `def`s or else as twins."""
    usual = Compilation.checked
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(Compilation, "checked", lambda self, cell=None, *_: usual(self, cell))
        if bodies:
            patch.setattr(phrases, "twin_of", lambda rule: None)
        return compile(*arguments, **options)


def menu(choices):
    """Lines that read a number, and run that one of the choices."""
    branches = [f"if choice == {n}:\n{indent(lines, '    ')}" for n, lines in enumerate(choices)]
    return "\n".join(["read choice", *branches])


@cache
def both_ways(lines, text=False):
    return plainly(compiled, lines, text, bodies=False), plainly(compiled, lines, text)


def outcome(program, given):
    """A run's result, or its output and its whole error."""
    try:
        result = program.run(given, backend="python")
    except gridlang.GridlangError as problem:
        return "failed", problem.output, str(problem)
    return result.output, result.shown, result.grid


def answers(programs, choices, some_boards):
    """On how many of the boards these choices run to their end. Both ways must agree on all."""
    ended = 0
    for board in some_boards:
        usual, other = (outcome(program, f"{board.input()} {choices}") for program in programs)
        assert other == usual, f"{choices}\n{board}"
        ended += usual[0] != "failed"
    return ended


def verbs_on_regions(verbs, text=False):
    """Both programs that read the number of a region and then of a verb."""
    parts = [r if is_plural(r) else f"[{AS_REGION.get(r, r)}]" for r in PLACES]
    places = [f"parts = {part}" for part in parts[: len(REGIONS) if text else None]]
    actions = [f"for part in parts: {verb.replace('R', 'part')}" for verb in verbs]
    return both_ways(f"{menu(places)}\n{menu(actions)}", text)


def test_the_two_ways_differ_in_what_runs():
    programs = both_ways("transpose grid")
    names = [program._compiled[next(iter(program._compiled))].code.co_names for program in programs]
    assert ["gridlang.ops.fast.motion" in found for found in names] == [True, False]


@pytest.mark.parametrize("region", PLACES)
def test_region(region):
    programs = verbs_on_regions([LISTING, *VERBS])
    assert answers(programs, f"{PLACES.index(region)} 0", boards(region, 25, largest=6))


@pytest.mark.parametrize("verb", [*VERBS, *TEXT_VERBS])
def test_verb(verb):
    text = verb in TEXT_VERBS
    verbs = list(TEXT_VERBS) if text else [LISTING, *VERBS]
    programs, number = verbs_on_regions(verbs, text), verbs.index(verb)
    rng, pool = random.Random(verb), list(boards(verb, 30, text, largest=5))
    choices = [f"{place} {number}" for place in range(len(REGIONS))]
    assert sum(answers(programs, choice, rng.sample(pool, 3)) for choice in choices)


@pytest.mark.parametrize("lines", LINES)
def test_lines(lines):
    assert answers(both_ways(SPY + menu(LINES)), LINES.index(lines), boards(lines, 30, largest=5))


def cases_with_phrases():
    """The cases that run, and that seem to use a phrase that has a twin."""
    rules = plain_language().vocabulary.rules.values()
    words = {rule.words[0] for rule in rules if twin_of(rule)}
    for case in all_cases():
        written = re.findall(r"\.?\w+", re.sub(r"# .*", "", case.source))
        if not case.notes("error") and not words.isdisjoint(written):
            yield case


@pytest.mark.parametrize("case", list(cases_with_phrases()), ids=str)
def test_language_case(case):
    program = plainly(gridlang.compile, case.source, path=case.path)
    found = outcome(program, case.text("input"))
    wanted = ("failed", case.text("expect")) if case.notes("fails") else (case.text("expect"),)
    assert found[: len(wanted)] == wanted


@pytest.mark.parametrize("name", PROGRAMS)
def test_program(name):
    path = PROGRAMS[name]
    program = plainly(gridlang.compile, path.read_bytes(), path=path)
    for given, answer in cases_in(path.parent / "cases" / name):
        assert outcome(program, given.read_bytes())[0].rstrip() == answer.read_text().rstrip()
