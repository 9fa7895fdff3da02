"""`gridlang trace --gif` and `--png`, and pictures in notebooks."""

import json
import os
import pickle
import subprocess
import sys
import tracemalloc
from io import BytesIO
from xml.etree import ElementTree

import pytest
from PIL import Image, ImageSequence
from support import COMMAND, environment
from support.tracing import MAZE

import gridlang
from gridlang.cli import main
from gridlang.tools.pictures.colours import SCHEMES, rgb
from gridlang.tools.pictures.notebook import Rows
from gridlang.tools.trace import animation

SHIFTING = 'new grid from ["#..", "..."]\nrepeat 4:\n    rotate ring\n    print 1\n'
COLOURS = ["--colour", "#=black", "--color", ".=#ff0000", "--scale", "5"]
BLACK, RED = (0, 0, 0), (255, 0, 0)


@pytest.fixture
def draw(tmp_path, monkeypatch, capsys):
    """Run the command here, and give its status and what it said."""
    monkeypatch.chdir(tmp_path)

    def run(source, *options):
        (tmp_path / "p.grid").write_text(source, encoding="utf-8")
        (tmp_path / "in.txt").touch()
        return main(["trace", "p.grid", "in.txt", *options]), capsys.readouterr().err

    return run


def frames(path):
    with Image.open(path) as image:
        return [frame.convert("RGB") for frame in ImageSequence.Iterator(image)]


def has(image, name):
    return rgb(getattr(SCHEMES["light"], name)) in [colour for _, colour in image.getcolors()]


def black_cells(image):
    spots = [(row, col) for row in range(image.height // 5) for col in range(image.width // 5)]
    return [(row, col) for row, col in spots if image.getpixel((col * 5 + 2, row * 5 + 2)) == BLACK]


@pytest.mark.parametrize(
    ("options", "places"),
    [
        ("", [(0, 0), (0, 1), (0, 2), (1, 2), (1, 1)]),
        ("--every 2", [(0, 1), (1, 2), (1, 1)]),
        ("--line 4", [(0, 1), (0, 2), (1, 2), (1, 1)]),
        ("--line 2 --every 5", [(1, 1)]),
    ],
)
def test_a_gif_has_the_picked_steps_and_the_end_in_the_given_colours(draw, options, places):
    assert draw(SHIFTING, "--gif", "a.gif", *COLOURS, *options.split()) == (0, "wrote a.gif\n")
    assert [black_cells(frame) for frame in frames("a.gif")] == [[place] for place in places]
    assert {colour for _, colour in frames("a.gif")[-1].getcolors()} == {BLACK, RED}


def test_a_gif_loops_at_the_given_speed(draw):
    draw(SHIFTING, "--gif", "a.gif", "--fps", "4")
    with Image.open("a.gif") as image:
        assert (image.info["loop"], image.info["duration"]) == (0, 250)


def test_one_run_can_write_all_three_and_the_png_is_the_last_frame(draw):
    assert (
        draw(MAZE, "--gif", "a.gif", "--png", "a.png", "--html", "a.html", "--scale", "9")[0] == 0
    )
    [still], (first, _, third, *_, last) = frames("a.png"), frames("a.gif")
    assert still.tobytes() == last.tobytes()
    assert [has(first, "frontier"), has(third, "frontier")] == [False, True]
    assert [has(third, "route"), has(last, "route")] == [False, True]


def test_a_gif_has_room_for_a_grid_that_changes_shape(draw):
    draw('new grid from ["..#"]\ntranspose grid\ncrop to 0 by 0\n', "--gif", "a.gif", *COLOURS)
    assert [black_cells(frame) for frame in frames("a.gif")] == [[(0, 2)], [(2, 0)], []]


def test_a_gif_follows_what_moves_through_an_endless_grid(draw):
    source = (
        'new grid from ["##"] endless "."\nfor n in 0..<40: grid[0, n], grid[0, n + 2] = ".", "#"\n'
    )
    draw(source, "--gif", "a.gif", *COLOURS)
    assert [len(black_cells(frame)) for frame in frames("a.gif")] == [2] * 41
    assert frames("a.gif")[0].width < 10 * 5


@pytest.mark.parametrize(
    ("maker", "size"), [("4 by 4 filled 0 hexagonal", (55, 38)), ("2 by 2 by 2 filled 0", (50, 20))]
)
def test_hexagons_are_slanted_and_layers_stand_side_by_side(draw, maker, size):
    draw(f"new grid {maker}\n", "--png", "a.png", "--scale", "10")
    assert frames("a.png")[0].size == (size[0] + 1, size[1] + 1)


def test_another_grid_is_drawn_by_name(draw):
    source = 'new grid from ["#."]\nother = copy(grid)\nreverse other\n'
    draw(source, "--png", "a.png", "--gif", "a.gif", "--grid", "other", *COLOURS)
    assert [black_cells(frame) for frame in frames("a.gif")] == [[(0, 0)], [(0, 1)]]
    assert black_cells(frames("a.png")[0]) == [(0, 1)]


def test_a_heat_map_colours_in_proportion(draw):
    draw("new grid from [[0, 1, 10**6]]\n", "--png", "a.png", "--heat", "--scale", "1")
    least, *_, greatest = map(rgb, SCHEMES["light"].heat.split())
    assert [frames("a.png")[0].getpixel((x, 0)) for x in range(3)] == [least, least, greatest]


def test_a_failing_run_is_drawn_up_to_its_error(draw):
    status, said = draw(SHIFTING + "print grid[9, 9]\n", "--gif", "a.gif")
    assert (status, len(frames("a.gif")), "row 9 is outside" in said) == (1, 5, True)


def test_a_full_gif_says_so_and_still_ends_on_the_last_state(draw, monkeypatch):
    monkeypatch.setattr(animation, "MAX_FRAMES", 2)
    assert "the GIF is full" in draw(SHIFTING, "--gif", "a.gif", *COLOURS)[1]
    assert [black_cells(frame) for frame in frames("a.gif")] == [[(0, 0)], [(0, 1)], [(1, 1)]]


@pytest.mark.slow
def test_a_longer_gif_takes_no_more_memory(draw):
    def peak(count):
        tracemalloc.start()
        source = "new grid 40 by 40 filled 0\nfill cells with here.col * here.row % 7\n"
        draw(f"{source}repeat {count}: shift grid left\n", "--gif", "a.gif", "--scale", "2")
        most = tracemalloc.get_traced_memory()[1]
        tracemalloc.stop()
        return most

    draw(SHIFTING, "--gif", "a.gif")  # which imports and builds all that is needed
    assert peak(200) < peak(20) + 180 * 40 * 40  # keeping the cells would take eight times that


@pytest.mark.parametrize(
    ("source", "options", "complaint"),
    [
        (SHIFTING, "--gif p.grid", "p.grid exists and is not a GIF"),
        (SHIFTING, "--png no/a.png", "there is no folder no"),
        (SHIFTING, "--gif a --png ./a", "each need a file of their own"),
        (SHIFTING, "--png a --colour #=blck", "'blck' is no colour"),
        (SHIFTING, "--heat", "--heat is for pictures"),
        (SHIFTING, "--gif a --line 3 --lines 3", "either --line"),
        (SHIFTING, "--png a --grid far", "no grid is called far; the run ends with grid"),
        ("print 1\n", "--gif a", "the run made no grid"),
    ],
)
def test_wrong_usage_writes_nothing(draw, source, options, complaint):
    status, said = draw(source, *options.split())
    assert (status, complaint in said, sorted(os.listdir())) == (2, True, ["in.txt", "p.grid"])


def test_a_colour_for_no_cell_gets_a_note(draw):
    assert "no cell holds 'x'" in draw(SHIFTING, "--png", "a.png", "--colour", "x=red")[1]


def test_without_pillow_the_extra_is_named(draw, monkeypatch):
    monkeypatch.setitem(sys.modules, "PIL", None)
    status, said = draw(SHIFTING, "--gif", "a.gif")
    assert (status, "'.[pictures]'" in said) == (2, True)
    assert (Rows([[1]])._repr_png_(), "<svg" in Rows([[1]])._repr_svg_()) == (None, True)


def test_a_page_needs_neither_pillow_nor_rich():
    code = (
        "import sys; sys.modules.update(PIL=None, rich=None)\n"
        "from gridlang.tools.trace.page import page_of\n"
        "print(page_of('read grid\\nprint sum(grid)', '40 2'))"
    )
    done = subprocess.run([sys.executable, "-c", code], env=environment(), capture_output=True)
    assert b'"output":"42\\n"' in done.stdout


@pytest.mark.skipif(sys.platform == "win32", reason="it has no pseudo-terminals")
def test_a_terminal_gets_a_progress_bar(tmp_path):
    (tmp_path / "p.grid").write_text(SHIFTING)
    ours, theirs = os.openpty()
    command = [*COMMAND, "trace", "p.grid", "--gif", "a.gif"]
    quiet = {"stdin": subprocess.DEVNULL, "stdout": subprocess.DEVNULL}
    subprocess.run(command, cwd=tmp_path, env=environment(TERM="xterm"), stderr=theirs, **quiet)
    assert b"drawing frames" in os.read(ours, 4096)
    os.close(ours)
    os.close(theirs)


# Notebooks


def test_a_grid_from_the_api_is_a_list_of_lists_that_draws_itself():
    result = gridlang.compile('reverse grid\nprint "<b>"').run(grid=[["a", "<&"]])
    rows = [["<&", "a"]]
    assert result.grid == pickle.loads(pickle.dumps(result.grid)) == rows
    assert (json.dumps(result.grid), repr(result.grid)) == (json.dumps(rows), repr(rows))
    texts = ElementTree.fromstring(result.grid._repr_svg_()).findall("{*}text")
    assert [text.text for text in texts] == rows[0]
    with Image.open(BytesIO(result.grid._repr_png_())) as image:
        assert image.width > 1.9 * image.height
    assert result._repr_html_().startswith('<img alt="the grid" src="data:image/svg+xml;base64,')
    assert result._repr_html_().endswith("<pre>&lt;b&gt;\n</pre>")


def test_a_large_grid_is_a_png_and_no_grid_is_no_picture():
    assert "image/png" in gridlang.compile("new grid 101 by 100 filled 0").run()._repr_html_()
    assert gridlang.compile("print 1").run()._repr_html_() is None


@pytest.mark.parametrize("rows", [[], [[]], [1], [[1], [1, 2]], [[None]], [[{}]], [[([],)]]])
def test_rows_that_were_changed_into_something_else_are_shown_as_a_list(rows):
    assert (Rows(rows)._repr_svg_(), Rows(rows)._repr_png_()) == (None, None)
