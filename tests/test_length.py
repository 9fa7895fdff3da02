import subprocess
import sys
from statistics import geometric_mean

from support import ROOT, environment


def test_programs_are_under_half_as_long_as_their_references():
    script = ROOT / "benchmarks" / "length.py"
    table = subprocess.check_output([sys.executable, script], env=environment(), text=True)
    rows = [line.split("|")[2:4] for line in table.splitlines()[2:] if line.startswith("|")]
    ratios = [int(ours) / int(theirs) for ours, theirs in rows]
    assert len(ratios) == 29
    assert geometric_mean(ratios) <= 0.45 and max(ratios) <= 0.9
