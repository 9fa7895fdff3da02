"""`gridlang trace --html`: the file that it writes, and the page in a real browser."""

import random
import re
import signal
import subprocess
import sys

import pytest
from playwright.sync_api import expect, sync_playwright
from support import COMMAND, PROGRAMS, environment
from support import gridlang as command
from support.browsers import QUIET_CHROMIUM, program

import gridlang

BELT, BELT_INPUT = PROGRAMS["belt"].read_text(), "3 1\n1 2 3\n6 5 4\n"
ENDLESS = "new grid 1 by 1 filled 0\nwhile True:\n    grid[0, 0] += 1\n"


@pytest.fixture
def write_page(tmp_path):
    def write(source, *options, input="", file="page.html"):
        (tmp_path / "p.grid").write_text(source, encoding="utf-8")
        return command("trace", "p.grid", "--html", file, *options, input=input, cwd=tmp_path)

    return write


@pytest.fixture(scope="module")
def browser():
    path = program("chromium", "chromium-browser")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path, args=QUIET_CHROMIUM)


@pytest.fixture
def view(browser, write_page, tmp_path):
    """Trace a program and open its page, which must need nothing else and raise no error."""
    context = browser.new_context(viewport={"width": 1280, "height": 720}, offline=True)
    page, problems, address = context.new_page(), [], (tmp_path / "page.html").as_uri()
    page.on("pageerror", lambda error: problems.append(error))
    page.on("console", lambda message: problems.append(message.text))
    page.on("request", lambda request: request.url == address or problems.append(request.url))

    def open_page(source=None, *options, input=""):
        if source is not None:
            write_page(source, *options, input=input)
        page.goto(address)
        return page

    yield open_page
    context.close()
    assert not problems


def cells(page, which=""):
    """Each position on the screen with its text."""
    found = page.locator(f".cells .cell{which}").evaluate_all(
        "cells => cells.map(cell => [cell.dataset.at, cell.textContent])"
    )
    return {tuple(map(int, at.split(","))): text for at, text in found}


def real_cells(source, input=""):
    """The same, from an ordinary run that ends by printing them."""
    listing = '\nprint "cells"\nfor spot in cells:\n    print spot, grid[spot]\n'
    lines = gridlang.compile(source + listing).run(input).output.partition("cells\n")[2]
    return {(int(row), int(col)): text for row, col, text in map(str.split, lines.splitlines())}


def scrub(page, place):
    page.locator("#scrubber").fill(str(place))


@pytest.mark.browser
def test_stepping_through_the_belt(view):
    page, lines, before = view(BELT, input=BELT_INPUT), BELT.splitlines(), None
    for number in (4, 5, 6, 7):
        now = real_cells("\n".join(lines[:number]), BELT_INPUT)
        assert cells(page) == now
        assert set(cells(page, ".changed")) == {p for p in now if before and now[p] != before[p]}
        expect(page.locator(".line.current code")).to_have_text(lines[number - 1])
        expect(page.locator("#output")).to_be_empty()
        before = now
        page.keyboard.press("ArrowRight")
    expect(page.locator("#step")).to_have_value("end")
    assert page.locator("#output").text_content() == "4 1 2\n3 6 5\n"
    assert page.locator("#variables dd").all_text_contents() == ["3", "1"]
    page.click("#back")
    expect(page.locator("#step")).to_have_value("4")
    expect(page.locator("#region")).to_have_text("3 acted on")


@pytest.mark.browser
def test_cells_slide_from_their_old_places(view):
    page = view(BELT, input=BELT_INPUT)
    scrub(page, 1)
    page.clock.install(time=0)
    page.clock.pause_at(1000)
    place = lambda selector: page.locator(selector).bounding_box()  # noqa: E731
    start, end = place('[data-at="0,0"]'), place('[data-at="0,1"]')
    page.keyboard.press("ArrowRight")
    page.clock.run_for(240)
    halfway = place('.movers .cell:text-is("1")')
    assert start["x"] + 10 < halfway["x"] < end["x"] - 10
    assert halfway["y"] == start["y"]
    page.clock.run_for(1000)
    expect(page.locator(".movers .cell, .awaited")).to_have_count(0)


@pytest.mark.browser
def test_scrubbing_through_life(view):
    source, board = (
        PROGRAMS["life"].read_text(),
        ".#......\n..#.....\n###.....\n" + "........\n" * 5,
    )
    page = view(source, input=f"8 8 40\n{board}")
    for generation in (31, 2, 40, 17, 0):
        scrub(page, generation)
        assert cells(page) == real_cells(source, f"8 8 {generation}\n{board}")
    bar = page.locator("#scrubber").bounding_box()
    page.mouse.click(bar["x"] + bar["width"] / 2, bar["y"] + bar["height"] / 2)
    assert page.locator("#step").input_value() in ("21", "22")


@pytest.mark.browser
def test_playing_and_jumping_to_a_line(view):
    source = "new grid 1 by 2 filled 0\nfor n in 1..5:\n    grid[0, 0] = n\n    grid[0, 1] = n\n"
    page = view(source)
    position = page.locator("#step")
    for action, reached in [
        (lambda: page.click(".line:nth-child(4)"), "3"),
        (lambda: page.click(".line:nth-child(4)"), "5"),
        (lambda: page.keyboard.press("ArrowDown"), "7"),
        (lambda: page.keyboard.press("ArrowUp"), "5"),
        (lambda: page.keyboard.press("Home"), "1"),
    ]:
        action()
        expect(position).to_have_value(reached)
    page.select_option("#speed", "60")
    page.keyboard.press(" ")
    expect(position).to_have_value("end")
    expect(page.locator("#play")).to_have_attribute("aria-pressed", "false")
    assert cells(page) == real_cells(source)


@pytest.mark.browser
def test_a_grid_keeps_its_numbering_as_it_changes_shape(view):
    source = "new grid from [[5, 10**18, 5], [1, 1, 1]] numbered from -1\nrowsort by-frequency\n"
    page = view(source + "crop to 1 by 1\ncrop to 0 by 0\n")
    scrub(page, 1)
    assert cells(page) == real_cells(source)
    assert page.locator(".cols span").all_text_contents() == ["-1", "0", "1", "2"]
    assert page.locator(".rows span").all_text_contents() == ["-1", "0"]
    assert page.locator(".cell").evaluate_all(
        "all => all.every(c => c.scrollWidth <= c.clientWidth)"
    )
    scrub(page, 2)
    assert cells(page) == {(-1, -1): str(10**18)}
    scrub(page, 3)
    expect(page.locator(".blank")).to_have_text("This grid has no cells.")


@pytest.mark.browser
def test_picked_steps_mark_only_their_own_changes(view):
    page = view("new grid 2 by 4 filled 0\nfor p in cells:\n    grid[p] = 1\n", "--every", "3")
    scrub(page, 1)
    expect(page.locator("#step")).to_have_value("6")
    assert (list(cells(page).values()).count("1"), cells(page, ".changed")) == (5, {(1, 0): "1"})


@pytest.mark.browser
def test_a_large_grid_fits_and_can_be_read_by_pointing_or_zooming(view):
    source = "spiral window (0, 0) to (99, 99)\nturn grid clockwise\n"
    page, real = view(source), real_cells(source)
    scrub(page, 1)
    expect(page.locator(".pixels")).to_be_in_viewport(ratio=1)
    box = page.locator(".field").bounding_box()
    page.mouse.move(box["x"] + box["width"] * 0.305, box["y"] + box["height"] * 0.705)
    expect(page.locator("#pointed")).to_contain_text(f"(70, 30) is {real[70, 30]}, was")
    for _ in range(5):
        page.keyboard.press("+")
    seen = cells(page)
    assert (50, 50) in seen
    assert seen.items() < real.items()


@pytest.mark.browser
def test_a_failing_run_ends_on_its_error(view):
    page = view("new grid 1 by 2 filled 0\nfor n in 0..5:\n    grid[0, n] = 1\n")
    expect(page.locator("#error")).to_be_hidden()
    page.click("#outcome:has-text('then an error')")
    expect(page.locator("#error")).to_contain_text("p.grid:3:5: error: col 2 is outside the grid")
    expect(page.locator(".line.failing code")).to_have_text("grid[0, n] = 1")
    assert cells(page) == {(0, 0): "1", (0, 1): "1"}


@pytest.mark.browser
def test_text_stays_text(view):
    texts = ["</script><b>x</b>", "<!--<script>", "<img src=x>&amp;", "$run 가"]
    listed = ", ".join(f'"{text}"' for text in texts)
    page = view(f"texts = [{listed}]\nnew grid from [texts]\nprint grid\nassert False, texts[2]\n")
    page.keyboard.press("End")
    assert list(cells(page).values()) == texts
    for panel in ("#source", "#variables", "#output", "#error"):
        expect(page.locator(panel)).to_contain_text(texts[2])
    expect(page.locator("b, img")).to_have_count(0)


@pytest.mark.browser
def test_light_and_dark(view):
    page = view(BELT, input=BELT_INPUT)

    def colours():
        background = "all => all.map(e => getComputedStyle(e).backgroundColor)"
        return page.locator("body, .cell").evaluate_all(background)

    light = colours()
    assert len(set(light)) == 7  # the page, and six values
    page.emulate_media(color_scheme="dark")
    expect(page.locator("html")).to_have_attribute("data-theme", "dark")
    assert set(colours()).isdisjoint(light)
    page.click("#theme")
    assert colours() == light


@pytest.mark.browser
def test_a_long_run_is_capped_with_a_notice(view, write_page, tmp_path):
    chance = random.Random(1)
    given = " ".join(str(chance.randrange(10**6)) for _ in range(10_000))
    source = 'read grid 100 by 100\nrepeat 350:\n    turn grid clockwise\nprint "<" * 10**6\n'
    rows = "\n".join(re.findall(r"(?:\d+ ?){100}", given))
    done = write_page(source, input=rows)
    assert (done.returncode, done.stdout) == (0, "<" * 10**6 + "\n")
    assert "the page is full" in done.stderr
    assert 10**7 < (tmp_path / "page.html").stat().st_size < 20 * 10**6
    page = view()
    expect(page.locator("#notice")).to_be_visible()
    expect(page.locator("#notice")).to_contain_text(re.compile(r"the first \d+ of 351 steps"))
    page.keyboard.press("End")
    expect(page.locator("#output")).to_contain_text("the page leaves out the rest")
    expect(page.locator(".size")).to_have_text("100 × 100")


@pytest.mark.skipif(sys.platform == "win32", reason="Ctrl-C cannot be sent to one process")
@pytest.mark.browser
def test_an_endless_run_still_leaves_a_page_after_ctrl_c(view, tmp_path):
    (tmp_path / "p.grid").write_text(ENDLESS)
    with subprocess.Popen(
        [*COMMAND, "trace", "p.grid", "--html", "page.html"],
        cwd=tmp_path,
        env=environment(),
        stderr=subprocess.PIPE,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    ) as process:
        first_line = process.stderr.readline()
        process.send_signal(signal.SIGINT)
        assert process.wait(60) == 130
    assert b"the page is full" in first_line
    page = view()
    expect(page.locator("#outcome")).to_contain_text("then stopped")
    scrub(page, 19_999)
    assert cells(page) == {(0, 0): "19999"}


@pytest.mark.browser
def test_a_grid_too_large_for_the_page_is_left_out(view):
    page = view("spiral window (0, 0) to (1099, 1099)\nprint height\n")
    expect(page.locator("#nothing")).to_have_text("The grid is too large for the page.")
    expect(page.locator("#output")).to_have_text("1100")


@pytest.mark.browser
def test_a_run_without_a_grid_has_a_page(view):
    page = view("print 42\n")
    expect(page.locator("#nothing")).to_have_text("The run made no grid.")
    expect(page.locator("#output")).to_have_text("42")


def test_only_an_earlier_trace_is_overwritten(write_page, tmp_path):
    assert write_page("print 1\n").returncode == 0
    assert write_page("print 12345\n").returncode == 0
    assert "12345" in (tmp_path / "page.html").read_text(encoding="utf-8")
    done = write_page("print 1\n", file="p.grid")
    assert (done.returncode, (tmp_path / "p.grid").read_text()) == (2, "print 1\n")
    assert "p.grid exists and is not a trace" in done.stderr


@pytest.mark.parametrize(
    ("file", "complaint"), [(".", "not the folder"), ("no/page.html", "no folder")]
)
def test_a_bad_destination_is_refused_before_the_run(write_page, file, complaint):
    done = write_page("print 1\n", file=file)
    assert (done.returncode, done.stdout) == (2, "")
    assert complaint in done.stderr


def test_a_program_that_does_not_check_writes_no_page(write_page, tmp_path):
    done = write_page("print nothing\n")
    assert (done.returncode, (tmp_path / "page.html").exists()) == (1, False)
