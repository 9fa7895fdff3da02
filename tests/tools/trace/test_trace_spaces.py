"""Traces of endless, hexagonal and layered grids."""

import pytest
from support.tracing import Traced

from gridlang.tools.trace.terminal import drawing

ENDLESS = 'new grid from ["#"] endless "."\n'


def filled(picture):
    places = map(picture.position, range(len(picture.cells)))
    return {p for p, cell in zip(places, picture.cells, strict=True) if cell != picture.background}


def test_an_endless_grid_that_only_makes_room_has_no_step():
    source = 'n = count(around (50, 50), "#")\ngrid[-70, 3] = "."\ngrid[90, -9] = "#"\n'
    _, step = Traced(ENDLESS + source).steps
    assert [step.picture.position(index) for index in step.difference.changed] == [(90, -9)]


@pytest.mark.parametrize("block", ["trial", "at once"])
def test_an_endless_grid_may_grow_inside_a_block(block):
    source = f'{block}:\n    grid[0, 0] = "."\n    grid[-40, 40] = "#"\n'
    steps = Traced(ENDLESS + source).steps
    expected = [set(), {(-40, 40)}, {(0, 0)}] if block == "trial" else [{(-40, 40)}]
    assert [filled(step.picture) for step in steps[1:]] == expected


def test_a_new_background_is_a_step():
    _, step = Traced(ENDLESS + 'fill everywhere with "#"\n').steps
    assert (step.picture.background, filled(step.picture)) == ("#", set())


def test_a_search_and_distances_agree_in_layers():
    source = (
        "new grid 2 by 2 by 3 filled 0 numbered from 1 wrapping\n"
        "far = distances from (1, 1, 1) through grid unreached 0\n"
        "search from (1, 1, 1) as p:\n    for d in grid.sides: go wrap(p + d)\n"
    )
    steps = Traced(source).steps
    [measured, searched] = [step.costs for step in steps if step.note.startswith("all that")]
    assert measured == searched
    assert (len(measured), measured[2, 2, 3]) == (12, 3)


@pytest.mark.parametrize(
    ("maker", "lines"),
    [
        ("2 by 2 filled 7 hexagonal", ["       0   1", "  0 |  7   7", "  1 |    7   7"]),
        (
            "2 by 1 by 1 filled 7",
            ["  layer 0", "      0", "  0 | 7", "  layer 1", "      0", "  0 | 7"],
        ),
        ("1 by 1 filled 0 endless 0", ["  all round is 0", "  no cells: 0 by 0"]),
    ],
)
def test_the_terminal_draws_each_space(maker, lines):
    [step] = Traced(f"new grid {maker}\n").steps
    assert "".join(text for text, _ in drawing(step.picture.trimmed(), set())).splitlines() == lines
