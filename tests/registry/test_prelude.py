"""Phrases and library functions that are written in gridlang."""

import pytest

import gridlang
from gridlang.driver.language import plain_language

PLUGIN = '''
from gridlang.extend import Area, Cell, Condition, Position, Region, region, verb


@verb('"erase" subject "if" condition ["with" value] ["at" "most" operand]', body="""
    def erase(area, test, value, most):
        if most < 0: fail(f"cannot erase {most} cells", "give 0 or more")
        chosen = (area where test(it, here))[:most]
        if given(value): fill chosen with value
        else: fill chosen with 0
""")
def erase(area: Region, test: Condition, value: Cell | None = None, most: int = 2) -> None:
    """Empty the first cells that pass."""


@region('"mirror" operand', effects="reads")
def mirror(area: Area, p: Position) -> Region:
    """The cell and its image."""
'''
BESIDE = """
def mirror(area, p):
    return region_in(area, [p, swapped(p)])

def swapped(p):
    return p.col, p.row
"""


@pytest.fixture(scope="module", params=[False, True], ids=["plain", "optimized"])
def run(request, tmp_path_factory):
    path = tmp_path_factory.mktemp("bodies") / "bodies.py"
    path.write_text(PLUGIN)
    path.with_suffix(".grid").write_text(BESIDE)

    def run(source):
        program = gridlang.compile(source, plugins=path, optimize=request.param)
        return program.run(grid=[[1, 2], [3, 4]])

    return run


def test_a_body_gets_its_condition_and_its_optional_operands(run):
    assert run("erase grid if it > 1").grid == [[1, 0], [0, 4]]
    assert run("k = 1\nerase rows if here.col == k with 9 at most 1").grid == [[1, 9], [3, 9]]


def test_a_body_beside_the_module_gives_a_region(run):
    assert run("reverse mirror (0, 1)\nprint sum(mirror (1, 0))").grid == [[1, 3], [2, 4]]


def test_a_body_fails_at_the_phrase(run):
    with pytest.raises(gridlang.GridlangError, match="cannot erase -1 cells") as caught:
        run("print 1\nerase grid if it > 1 at most -1")
    assert "<source>:2:1" in str(caught.value)


@pytest.mark.parametrize("optimize", [False, True])
@pytest.mark.parametrize("call", ["comb(-1, 2)", 'comb("a", 2)', "comb(1)"])
def test_no_message_points_into_the_prelude(call, optimize):
    with pytest.raises(gridlang.GridlangError) as caught:
        gridlang.compile(f"x = 1\nprint {call}", optimize=optimize).run()
    assert caught.value.diagnostic.span.text == call and ".grid" not in str(caught.value)


def test_a_library_function_hides_nothing():
    source = "comb = comb(30, 2)\ndef fail(n): return n\nprint comb, fail(1), comb(2, 3)"
    assert gridlang.compile(source).run().output == "435 1 0\n"


def test_each_definition_has_a_name_of_its_own():
    standard = plain_language().registry.standard
    texts = [source.text for source in standard.sources.values()]
    assert sum(text.count("\ndef ") for text in texts) == len(standard.pickles)
    assert all(standard.phrase(rule).doc for rule in standard.rules.values())


OLDER = '''
from gridlang.extend import Grid, IntGrid, Region, maker, verb


@verb('"shuffle" region')
def shuffle(area: Region) -> None:
    """Reverse it."""
    area.write(area.values()[::-1])


@maker('"window" operand ["endless" operand]')
def window(size: int, value: int = 0) -> IntGrid:
    """A square."""
    return Grid.from_rows([[value + n for n in range(size)]] * size)
'''


@pytest.mark.slow
def test_a_plugin_hides_the_built_in_phrases_that_it_conflicts_with(tmp_path):
    (tmp_path / "older.py").write_text(OLDER)
    source = "window 2 endless 5\nshuffle row 0\nprint count(bounds of grid)"
    result = gridlang.compile(source, plugins=tmp_path / "older.py").run()
    assert (result.grid, result.output) == ([[6, 5], [5, 6]], "4\n")
