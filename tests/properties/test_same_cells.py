"""A program prints the same on a plain grid and on the same cells in any other space."""

import pytest
from support.same_cells import MIXED, PLAIN, SPACES, differences, outputs_of

SEEDS = range(15)


@pytest.fixture(scope="module")
def on_a_plain_grid():
    return outputs_of(SEEDS, PLAIN, optimize=False)


@pytest.mark.parametrize("space", [*SPACES, MIXED[0]], ids=str)
def test_generated_programs_agree(space, on_a_plain_grid):
    assert len(on_a_plain_grid) == len(SEEDS)
    reports = list(differences(SEEDS, space, on_a_plain_grid))
    assert not reports, "\n".join(reports)
