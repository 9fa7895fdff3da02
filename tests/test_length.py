import subprocess
import sys
from functools import cache
from statistics import geometric_mean

from support import PROGRAMS, ROOT, environment


@cache
def tables():
    """The ratios of the problems, the puzzles, the simulations and the first tries with pieces."""
    script = ROOT / "benchmarks" / "length.py"
    report = subprocess.check_output([sys.executable, script], env=environment(), text=True)
    lines = [part.splitlines()[2:] for part in report.split("\n\n") if part.startswith("|")]
    cells = [[line.split("|")[2:4] for line in table] for table in lines]
    return [[int(ours) / int(theirs) for ours, theirs in table] for table in cells[:4]]


def test_programs_are_under_half_as_long_as_their_references():
    ratios = tables()[0]
    assert len(ratios) == 29
    assert geometric_mean(ratios) <= 0.45 and max(ratios) <= 0.9


def test_puzzles_are_about_a_third_as_long():
    ratios = tables()[1]
    assert len(ratios) == 13 and geometric_mean(ratios) <= 0.35


def test_simulations_are_well_under_half_as_long():
    ratios = tables()[2]
    assert len(ratios) == 12 and geometric_mean(ratios) <= 0.42


def test_showpieces_have_under_ten_lines():
    for name in "maze", "sand", "sokoban", "sokoban-solver":
        assert len(PROGRAMS[name].read_text(encoding="utf-8").splitlines()) < 10
