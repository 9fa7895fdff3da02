"""`operation` and `use`."""

import os

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from support import gridlang as command
from support.extending import REBUILT, write

import gridlang
from gridlang import GridlangError

SQUARE = [[1, 2], [3, 4]]
PUSH = "operation push {area} to {d}:\n    shift area toward d\n"


def after(source, grid=SQUARE):
    return gridlang.compile(source).run(grid=grid).grid


def failure(source, **options):
    with pytest.raises(GridlangError) as caught:
        gridlang.compile(source, **options).run(grid=SQUARE)
    return caught.value.diagnostic


@pytest.mark.parametrize(
    "area", ["grid", "blocks (2, 2)", "cells where it > 1", "row 0 of grid except (0, 0)"]
)
@pytest.mark.parametrize("d", ["left", "down", "up.left", "(0, 1)"])
def test_holes_take_regions_and_directions(area, d):
    assert after(f"{PUSH}push {area} to {d}") == after(f"shift {area} toward {d}")


@pytest.mark.parametrize("word", ["with", "from", "in", "if", "and", "of", "by", "left", "by-way"])
def test_any_word_may_part_two_holes(word):
    source = f"operation say {{a}} {word} {{b}}: print a, b\nsay 1 + 1 {word} 3"
    assert gridlang.compile(source).run().output == "2 3\n"


def test_each_call_has_its_own_types():
    source = 'operation say {x} twice: print x + x\nsay 2 twice\nsay "ab" twice\nsay up twice'
    assert gridlang.compile(source).run().output == "4\nabab\n-2 0\n"


@pytest.mark.parametrize(
    "source",
    [
        "operation poke {p}:\n    grid[p] = 0\npoke (0, 0)\npoke (5, 5)",
        'operation poke {x}:\n    grid[0, 0] = x\npoke 1\npoke "x"',
    ],
    ids=["running", "checking"],
)
def test_an_error_inside_shows_the_call(source):
    found = failure(source)
    assert found.span.line == 2
    assert ("in this call of `poke`", 4) in [(label, span.line) for label, span in found.notes]


@pytest.mark.parametrize("call", ["push grid", "push grid from left", "push to left", "push"])
def test_a_call_that_does_not_fit_quotes_the_header(call):
    assert "push {area} to {d}" in str(failure(PUSH + call))


@pytest.mark.parametrize("header", ["{a} plus {b}", "add {a} {b}"])
def test_a_hole_needs_a_word_before_it(header):
    assert failure(f"operation {header}: pass").message == "a hole needs a word before it"


def test_an_operation_goes_before_a_built_in_phrase():
    own = "operation reverse {area}: fill area with 0\nreverse row 0\n"
    assert after(own) == [[0, 0], [3, 4]]
    beside = "operation rotate all: reverse grid\nrotate all\nrotate ring"
    assert after(beside) == after("reverse grid\nrotate ring")


def test_words_of_an_operation_stay_free_for_variables():
    source = f"{PUSH}push = 1\nto = left\npush row push to to\npush += 1\ngrid[0, 0] = push"
    assert after(source) == [[2, 2], [4, 3]]


def test_blocks_see_through_an_operation():
    copy = "operation copy {p} onto {q}: grid[q] = grid[p]\n"
    both = "    copy (0, 0) onto (0, 1)\n    copy (0, 1) onto (0, 0)"
    assert after(f"{copy}at once:\n{both}") == [[2, 1], [3, 4]]
    assert after(f"{copy}trial:\n{both}") == SQUARE


def test_use_looks_beside_the_using_file_and_runs_a_file_once(tmp_path):
    write(tmp_path / "lib/base.grid", 'print "base"\noperation greet: print "hi"\n')
    write(tmp_path / "lib/more.grid", 'use "base.grid"\noperation greet twice:\n greet\n greet\n')
    main = write(tmp_path / "main.grid", 'use "lib/more.grid"\nuse "lib/base.grid"\ngreet twice\n')
    assert command("run", main, cwd=tmp_path.parent).stdout == "base\nhi\nhi\n"


def test_a_cycle_is_reported(tmp_path):
    write(tmp_path / "b.grid", 'use "a.grid"\n')
    write(tmp_path / "a.grid", 'use "b.grid"\n')
    done = command("run", "a.grid", cwd=tmp_path)
    assert done.returncode == 1
    assert "a.grid uses b.grid uses a.grid" in done.stderr


@pytest.mark.parametrize(
    ("name", "message"),
    [
        ("lib.py", "takes a `.grid` file"),
        ("lib", "no library or plugin"),
        ("link.grid", "a link to another kind"),
    ],
)
def test_use_never_loads_python(name, message, tmp_path):
    python = write(tmp_path / "lib.py", f"open({str(tmp_path / 'ran')!r}, 'w')")
    (tmp_path / "link.grid").symlink_to(python)
    assert message in failure(f'use "{name}"', path=tmp_path / "main.grid").message
    assert not (tmp_path / "ran").exists()


def test_editing_a_used_file_takes_effect_on_the_next_run(tmp_path):
    main = write(tmp_path / "main.grid", 'use "outer.grid"\nsay\n')
    write(tmp_path / "outer.grid", 'use "inner.grid"\n')
    for number in 1, 2:
        inner = write(tmp_path / "inner.grid", f"operation say: print {number}\n")
        os.utime(inner, (1, 1))  # the size and the time are the same
        assert command("run", main).stdout == f"{number}\n"


@pytest.fixture(scope="module")
def rebuilt(tmp_path_factory):
    """Compiles a program beside the manual's rebuilt operations."""
    library = write(tmp_path_factory.mktemp("lib") / "rebuilt.grid", REBUILT.read_text())
    return lambda source: gridlang.compile(
        f'use "rebuilt.grid"\n{source}', path=library.with_name("main.grid")
    )


def test_tally_agrees_with_rowsort_by_frequency(rebuilt):
    source = "read grid numbered from 1 outside 9\nrepeat 3:\n  {}\n  print width, grid[0, 0], grid"
    own, built_in = (rebuilt(source.format(v)) for v in ("recount rows", "rowsort by-frequency"))

    def grids(width):
        row = st.lists(st.integers(-1, 4), min_size=width, max_size=width)
        return st.lists(row, min_size=1, max_size=6)

    @settings(max_examples=300, deadline=None, database=None)
    @given(st.integers(1, 8).flatmap(grids))
    def agree(rows):
        text = "\n".join(" ".join(map(str, row)) for row in rows)
        assert own.run(text) == built_in.run(text)

    agree()


def test_coil_agrees_with_spiral_window(rebuilt):
    source = "p = read position\nq = read position\n{} p to q\nprint cells[0], cells[-1]"
    own, built_in = (rebuilt(source.format(maker)) for maker in ("coil from", "spiral window"))
    span = st.tuples(st.integers(-12, 12), st.integers(-12, 12)).map(sorted)

    @settings(max_examples=300, deadline=None, database=None)
    @given(span, span)
    def agree(rows, cols):
        text = f"{rows[0]} {cols[0]} {rows[1]} {cols[1]}"
        assert own.run(text) == built_in.run(text)

    agree()
