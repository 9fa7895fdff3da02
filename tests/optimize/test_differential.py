"""Neither optimization nor respelling changes anything: not the output, and not the errors."""

import random
import re
from collections import Counter

import pytest
from support import noise, sampled
from support.comparing import THRESHOLDS, Comparison, comparison_for, threshold_places, thresholds
from support.fuzzing import Guard
from support.generated import Trial, well_typed_trial
from support.generated.programs import Size, random_program
from support.generated.table import RULES


@pytest.fixture(scope="module")
def guard():
    with Guard() as guard:
        yield guard


def outcomes_of(trials, guard):
    kinds = Counter()
    for trial in trials:
        outcome, flaw = guard.judge(trial)
        assert not flaw, f"{trial.source}\n{flaw}"
        kinds[outcome.kind] += 1
    return kinds


@pytest.mark.slow
def test_generated_programs(guard):
    kinds = outcomes_of(map(well_typed_trial, range(40)), guard)
    assert kinds["ran"] >= 20 and kinds["failed"] >= 1, "the generator has lost its reach"


@pytest.mark.parametrize("first", sampled(range(0, 180, 60), 3))
def test_respelled_programs(first, verified_once):
    kinds = Counter()
    for seed in range(first, first + 60):
        outcome, flaw, report = comparison_for(seed).judge()
        assert not flaw, f"seed {seed}: {flaw}\n{report}"
        kinds[outcome.kind] += 1
    assert kinds["ran"] >= 40, "the generator has lost its reach"


@pytest.mark.slow
def test_a_wrong_respelling_is_found_and_shrunk():
    def never_filling(layout):
        return layout._replace(body=re.sub("fill .*", "pass", layout.body)), 1

    programs = (random_program(random.Random(seed), Size(3, 1, 0)) for seed in range(100))
    comparisons = (Comparison(program, (never_filling,), False, False) for program in programs)
    found = next(one for one in comparisons if one.judge()[1] == "ran, then ran")
    smaller = found.shrunk("ran, then ran")
    assert smaller.judge()[1] == "ran, then ran"
    assert len(smaller.program.trees["body"].text) < len(found.program.trees["body"].text)


@pytest.mark.slow
def test_every_sort_of_rule_is_reached():
    programs = [random_program(random.Random(seed), Size(2, 2, 1)) for seed in range(1500)]
    trees = [tree for program in programs for tree in program.trees.values()]
    assert {node.sort for tree in trees for node in tree.walk()} >= RULES.keys()


def test_every_threshold_is_lowered_and_put_back():
    def sizes():
        return {name: space[name] for space, name in threshold_places()}

    before = sizes()
    with thresholds(are_lowered=True):
        assert sizes() == THRESHOLDS
    assert sizes() == before != THRESHOLDS


@pytest.mark.slow
def test_gallery_programs_with_other_numbers(guard):
    rng = random.Random(0)
    trials = [Trial(noise.mutate_number(source, rng), given) for source, given in noise.gallery()]
    assert outcomes_of(trials, guard)["ran"] >= len(trials) // 2


def test_an_index_outside_a_fixed_list(guard):
    assert outcomes_of([Trial("print [up, down][read int]", b"7")], guard) == {"failed": 1}


LATE = """
read grid 2 by 2
def late():
    return size
for i in 0..1:
    if i == {when}:
        size, p = 1, (0, 0)
    {statement}
print grid
"""


@pytest.mark.parametrize(("when", "outcome"), [(1, "ran"), (2, "failed")])
@pytest.mark.parametrize(
    "statement",
    [
        "turn blocks (2 if i == 0 else size) clockwise",
        "turn blocks (2 if i == 0 else late()) clockwise",
        "if i: turn blocks 2**size clockwise",
        "if i: print (p, grid[p])",
        "if i: print (size, grid[p])",
        "print count(cells where it > 4 - i and it > size - 9 or i and size)",
        "for q in cells at once: grid[q] = count(neighbors q where i and it > size)",
        "for q in cells at once: grid[q] = count(neighbors q where it > size) if i else 1",
        "print count(components of grid joined if (i and it == size) and (i and that == size))",
    ],
)
def test_a_variable_that_gets_its_value_late(statement, when, outcome, guard):
    trial = Trial(LATE.format(when=when, statement=statement), b"1 2\n3 4\n")
    assert outcomes_of([trial], guard) == {outcome: 1}
