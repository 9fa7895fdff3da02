"""A step costs what it writes, however large its grid. benchmarks/tracing.py has the times."""

import sys
import tracemalloc

import pytest
from support.generated import well_typed_program
from support.tracing import MAZE, Traced

import gridlang
from gridlang.driver.compiler import Compilation
from gridlang.runtime.io.reader import Reader
from gridlang.syntax.loader import source_from
from gridlang.tools.trace import write_tracking
from gridlang.tools.trace.page import Page
from gridlang.tools.trace.steps import Selection
from gridlang.tools.trace.tracing import trace

SIDE = 200
START = f"""\
new grid {SIDE} by {SIDE} filled 0
fill row 0 with here.col
floors = [copy(grid) for _ in 1..12]
def bump(p): grid[p] += 1
"""
SMALL_WRITES = [
    "shift row 0 left",
    "rotate ring of box (0, 0) to (3, 3)",
    "swap row 0 with row 1",
    "fill col 3 with n",
    "move box (9, 9) to (9, 9) right leaving n",
    "grid[5, 5] += 1",
    "bump((5, 5))",
    "floors[n % 12][5, 5] = n",
    "at once: grid[5, 5] = n",
    "trial: grid[5, 5] = n",
    "repeat until stable: grid[5, 5] = n",
]


class Meter:
    """What the run does between its first print and its second."""

    def __init__(self):
        self.calls = self.peak = 0

    def count(self, frame, event, argument):
        self.calls += event == "call"

    def __call__(self, text):
        if tracemalloc.is_tracing():
            sys.setprofile(None)
            self.peak = tracemalloc.get_traced_memory()[1]
            tracemalloc.stop()
        else:
            tracemalloc.start()
            sys.setprofile(self.count)


def metered(statement, is_full=False, **selection):
    loop = "for n in {}:\n    " + statement + "\nprint 0\n"
    compilation = Compilation(
        source_from(START + loop.format("1..12") + loop.format("13..32"), "p", None)
    )
    page = Page(compilation)
    page.write, page.is_full = Meter(), is_full
    ending = trace(compilation, Reader(bytes), "", Selection(**selection), page, len)
    assert ending.steps >= 32
    return page.write


@pytest.mark.parametrize("statement", SMALL_WRITES)
@pytest.mark.parametrize("why", [{"is_full": True}, {"numbers": [range(1, 2)]}])
def test_a_step_that_is_not_shown_neither_copies_nor_walks_its_grid(statement, why, monkeypatch):
    compared_whole = []
    follow = write_tracking.Shadow.follow
    spy = lambda self, places: compared_whole.append(places is None) or follow(self, places)  # noqa: E731
    monkeypatch.setattr(write_tracking.Shadow, "follow", spy)
    meter = metered(statement, **why)
    assert meter.peak < SIDE * SIDE  # a copy would take eight bytes for each cell
    assert meter.calls < 20 * 150
    assert sum(compared_whole) <= 13  # each grid once, when the run is over


def test_a_write_to_one_cell_is_put_on_the_page_without_a_copy():
    assert metered("grid[5, 5] += 1").peak < 2 * SIDE * SIDE


@pytest.mark.slow
def test_a_page_does_not_hold_on_to_the_regions_of_its_steps():
    one_region = 40 * SIDE * SIDE // 10
    statement = f"fill box (0, 0) to ({SIDE // 10}, {SIDE - 1}) with n * (here == (0, 0))"
    assert metered(statement).peak < 10 * one_region


@pytest.mark.slow
def test_steps_are_counted_alike_whether_or_not_they_are_shown(monkeypatch):
    """And whether or not the shadows are kept."""
    programs = [MAZE, *map(well_typed_program, range(40, 52))]
    shown = {}
    for source in programs:
        try:
            shown[source] = Traced(source)
        except gridlang.GridlangError:  # the checker refuses a few
            continue
    monkeypatch.setattr(write_tracking, "SHADOWED_CELLS", 0)
    monkeypatch.setattr(write_tracking, "FEW_GRIDS", 0)
    for source, whole in shown.items():
        cut = Traced(source, room=2)
        assert (cut.ending.steps, cut.counts, cut.output) == (
            len(whole.steps),
            whole.counts,
            whole.output,
        )
    assert sum(len(whole.steps) for whole in shown.values()) > 40
