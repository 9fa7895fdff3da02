"""The data in a page says what the steps said, however its pictures are patched and shared."""

import json
import re

import pytest
from support.generated import well_typed_program
from support.tracing import Traced

import gridlang
from gridlang.driver.compiler import Compilation
from gridlang.runtime.io.reader import Reader
from gridlang.syntax.loader import source_from
from gridlang.tools.pictures.colours import SCHEMES, colours_of, rgb
from gridlang.tools.pictures.picture import label
from gridlang.tools.trace.page import Page
from gridlang.tools.trace.steps import Selection
from gridlang.tools.trace.tracing import trace

TAKING_TURNS = """\
cur = new grid 6 by 6 filled 0
nxt = copy(cur)
for n in 0..<12:
    nxt[n % 6, n // 6] = n + 1
    trial: fill row 2 of cur with 9
    shift row 1 of nxt left
    cur, nxt = nxt, cur
"""


def run_of(source, **picked):
    compilation, selection = Compilation(source_from(source, "p", None)), Selection(**picked)
    page = Page(compilation)
    html = page.html(trace(compilation, Reader(bytes), "", selection, page, len), selection)
    return json.loads(re.search(r'type="application/json">(.*?)</script>', html)[1])


def test_a_piece_has_a_ring_with_its_name_and_an_arrow():
    run = run_of("new grid 1 by 2 filled 0\npiece Ant(at, heading)\nAnt((0, 0), up).at += right")
    assert [run["markers"][number] for number in run["steps"][1]["markers"]] == [
        ["Ant 0", "position", [[0, 1]], ["grid"]],
        ["Ant 0", "arrow", [[0, 1], [-1, 0]], ["grid"]],
    ]


def labels(run, number):
    picture = run["pictures"][number]
    own = [run["values"][value][0] for value in picture["cells"]]
    if "base" not in picture:
        return own
    cells, at = labels(run, picture["base"]), picture["at"]
    for n, text in enumerate(own):
        cells[at[n] if n < len(at) else at[0] + n] = text
    return cells


@pytest.mark.parametrize("every", [1, 3])
@pytest.mark.slow
def test_every_grid_of_every_step_is_read_back(every):
    compared = 0
    for source in [TAKING_TURNS, *map(well_typed_program, range(60, 75))]:
        try:
            steps = Traced(source, every=every).steps
        except gridlang.GridlangError:  # the checker refuses a few
            continue
        run = run_of(source, every=every)
        for step, row in zip(steps, run["steps"][:-1], strict=True):
            stored = {name: labels(run, number) for name, number, *_ in row["grids"]}
            assert stored == {name: [*map(label, cells)] for name, cells in step.grids.items()}
            if step.before:
                assert labels(run, row["before"]) == [*map(label, step.before.cells)]
            compared += 1
    assert compared > 60 / every


def test_huge_numbers_at_the_end_of_a_run_are_stored():
    source = "new grid 1 by 1 filled 0\np = (-10**5000, 1)\nmore = [new grid 1 by 1 filled p]\n"
    source += "print p in grid\n"
    run = run_of(source)
    assert int(run["markers"][0][2][0][0], 16) == -(10**5000)
    assert run["values"][-1][0] == "a number of about 5001 digits,1"


def test_a_verb_that_is_given_the_same_operands_again_shares_its_moves():
    run = run_of("new grid from [[1, 2, 3]]\nfor k in [1, 2, 1]: shift row 0 right by k\n")
    once, twice, again = (step["outcome"] for step in run["steps"][1:4])
    assert once == again != twice
    assert run["outcomes"][once][1] == [2, 0, 1, 0, 1, 2]


def colour_in(run, name, value, theme, kind):
    """As the viewer looks it up."""
    palettes, amounts = run["facts"]["palettes"], [amount for _, amount in run["values"]]
    table = palettes["themes"][theme]
    if amounts[value] is None:
        shade = table["others"][amounts[:value].count(None)]
    else:
        stops = table["scales"][dict(palettes["scaleOfGrid"])[name]][kind]
        shade = [shade for first, shade in stops if amounts[first] <= amounts[value]][-1]
    return rgb(table["shades"][shade][0])


@pytest.mark.parametrize("theme", SCHEMES)
@pytest.mark.parametrize("kind", ["rank", "heat"])
def test_a_page_has_the_colours_of_the_pictures(theme, kind):
    grids = {"a": [n**3 for n in range(-20, 300)], "b": [1, 8], "c": list("#.xyz")}
    source = "".join(f"{name} = new grid from [{json.dumps(row)}]\n" for name, row in grids.items())
    run = run_of(source + "b[0, 0] = 27\n")
    numbers = {text: number for number, (text, _) in enumerate(run["values"])}
    grids["b"].append(27)
    for name, cells in grids.items():
        found = {cell: colour_in(run, name, numbers[str(cell)], theme, kind) for cell in cells}
        assert found == colours_of(cells, SCHEMES[theme], kind == "heat")


def test_very_many_grids_share_one_scale_of_colours():
    source = "floors = [new grid from [list(n..n + 200)] for n in 1..80]\n"
    run = run_of(source + "for n in 0..<80: floors[n][0, 0] = -1\n")
    scales = dict(run["facts"]["palettes"]["scaleOfGrid"])
    assert (
        scales["floors[0]"] != scales["floors[1]"] != scales["floors[78]"] == scales["floors[79]"]
    )
