"""The programs in programs/, against their cases and against the Python references."""

from functools import cache

import pytest
from support import PROBLEMS, PROGRAMS, SOLUTIONS, THOROUGH, cases_in, is_costly, own_cases, sampled

import gridlang
from benchmarks.harness import script_output

WITH_REFERENCE = sorted(path.parent.name for path in PROBLEMS.glob("*/reference.py"))
PUZZLES = sorted(path.parent.name for path in PROBLEMS.glob("*/solution.grid"))
GALLERY = [name for name in WITH_REFERENCE if name in PROGRAMS and name not in PUZZLES]
# For these, seeds 1 and 3 give largest inputs of different kinds.
TWO_WORST_CASES = {"fireballs", "migration", "tomato", "wall-break"}


@cache
def compiled(path):
    source = path.read_text(encoding="utf-8")
    return gridlang.compile(source, path=path, optimize=THOROUGH or not is_costly(source))


def check_cases(path, folder):
    program, cases = compiled(path), list(cases_in(folder))
    assert cases
    for given, answer in cases:
        result = program.run(given.read_bytes())
        assert result.output.rstrip() == answer.read_text().rstrip(), given.name
        assert not result.warnings, given.name


def check_generated(name, size, seeds, path=None):
    program = compiled(path or SOLUTIONS[name])
    for seed in seeds:
        given = script_output(PROBLEMS / name / "generate.py", str(seed), size)
        answer = script_output(PROBLEMS / name / "reference.py", given=given)
        assert program.run(given).output == answer, f"seed {seed}"


def test_every_example_has_cases():
    assert PROGRAMS.items() <= SOLUTIONS.items()


@pytest.mark.parametrize("name", SOLUTIONS)
def test_own_cases_and_small_inputs(name, verified_once):
    """One test, so that only one of the parallel workers compiles the program."""
    check_cases(SOLUTIONS[name], own_cases(name))
    if name in WITH_REFERENCE:
        check_generated(name, "small", range(10))


@pytest.mark.parametrize("name", sampled(PUZZLES, 8))
def test_the_first_program_of_a_puzzle(name):
    first = PROBLEMS / name / "solution.grid"
    check_generated(name, "small", range(3), first)
    if name in SOLUTIONS:
        check_cases(first, own_cases(name))


@pytest.mark.slow
@pytest.mark.parametrize("name", GALLERY)
def test_more_inputs_and_the_largest(name):
    check_generated(name, "small", range(10, 30))
    check_generated(name, "max", [1, 3] if name in TWO_WORST_CASES else [1])


def test_a_maze_is_a_tree_through_every_room():
    program = compiled(PROGRAMS["maze"])
    for seed in range(3):
        rows = program.run(f"41 {seed}").grid
        floor = {(r, c) for r, row in enumerate(rows) for c, cell in enumerate(row) if cell == "."}
        reached = [(1, 1)]
        for r, c in reached:
            reached += {(r - 1, c), (r + 1, c), (r, c - 1), (r, c + 1)} & floor - set(reached)
        assert len(reached) == len(floor) == 2 * 20 * 20 - 1
