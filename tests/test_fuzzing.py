"""Whatever the program and the input, the end is a result or a diagnostic."""

import pytest
from support import is_costly, sampled
from support.fuzzing import KINDS, Guard, for_each
from support.generated import Trial
from support.outcomes import Outcome, flaw_in


@pytest.fixture(scope="module")
def guard():
    with Guard() as guard:
        yield guard


@pytest.mark.parametrize("seed", sampled(range(2), 2))
@pytest.mark.parametrize("kind", KINDS)
def test_only_results_and_diagnostics(kind, seed, guard):
    def attempt(trial):
        if is_costly(trial.source) and seed != 1:  # the slow test is enough for these
            return
        _, flaw = guard.judge(trial)
        assert not flaw, f"{trial.source}\n{flaw}"

    strategy, share = KINDS[kind]
    for_each(strategy, 2 * share, seed, attempt)


@pytest.mark.parametrize("source", ["while True: pass", "print sum(0..10**15)"])
@pytest.mark.slow
def test_the_guard_outlives_an_endless_program(source, guard):
    assert guard.run(Trial(source), False).kind == "endless"
    assert guard.run(Trial("print 1"), False) == Outcome("ran", "1\n")


def test_the_guard_reports_a_crash(guard):
    trial = Trial(None)
    assert "TypeError" in flaw_in(guard.run(trial, False), trial)
