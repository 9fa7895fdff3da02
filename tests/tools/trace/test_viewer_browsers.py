"""What a teacher does with the viewer, in Chromium and in Firefox, on a desktop and on a phone."""

import math
from functools import cache

import pytest
from selenium.webdriver import Keys
from support.browsers import BROWSERS, DESKTOP, LANDSCAPE, PHONE, opened
from support.tracing import MAZE

from gridlang.tools.trace import page as pages

pytestmark = pytest.mark.browser

FAMILY = "\U0001f468\u200d\U0001f469\u200d\U0001f467"
COUNTING = "new grid 1 by 2 filled 0\nfor n in 1..9:\n    grid[0, 0] = n\n"
SWAPPING = """\
cur = new grid from [[1, 2]]
nxt = new grid from [[0, 0]]
nxt[0, 0] = 5
cur, nxt = nxt, cur
"""
LARGE = 'new grid 100 by 100 filled 0\nprint "begun"\nfill box (0, 0) to (49, 49) with 1\n'


@pytest.fixture(scope="module", params=BROWSERS)
def tab(request):
    with opened(request.param) as tab:
        yield tab


@pytest.fixture
def view(tab, tmp_path):
    """Open a program's page, which must fetch nothing and raise no error."""

    def open_page(source, step=None, size=DESKTOP):
        path = tmp_path / "page.html"
        path.write_text(page_of(source), encoding="utf-8")
        tab.open(path.as_uri() + f"#step={step}" * bool(step), size)
        return tab

    yield open_page
    assert tab.run("return [...problems, ...performance.getEntriesByType('resource')]") == []


page_of = cache(pages.page_of)


def cells(page, which="", board=".board"):
    found = page.each(f"{board} .cells .cell{which}", "[e.dataset.at, e.textContent]")
    return {tuple(map(int, at.split(","))): text for at, text in found}


def boards(page):
    """Each board's name, with its cells as one text."""
    texts = "[...e.querySelectorAll('.cells .cell')].map((cell) => cell.textContent).join(' ')"
    return dict(page.each(".board", f"[e.querySelector('.name').textContent, {texts}]"))


def step(page):
    return page.find("#step").get_property("value")


def variables(page):
    return dict(zip(page.texts("#variables dt"), page.texts("#variables dd"), strict=True))


def path(page, name):
    return page.each(f"path.{name}", "e.getAttribute('d')")[0]


def test_a_search_spreads_wave_by_wave_and_ends_on_its_route(view):
    page = view(MAZE, 2)
    assert cells(page, ".reached") == cells(page, ".frontier") == {(0, 0): "0"}
    page.press(Keys.RIGHT, Keys.RIGHT)
    assert cells(page, ".frontier") == {(0, 2): "2", (2, 0): "2"}
    assert cells(page, ".reached:not(.frontier)") == {(0, 0): "0", (0, 1): "1", (1, 0): "1"}
    assert path(page, "route") == ""
    page.press(Keys.END)
    assert (cells(page)[2, 4], path(page, "route").count("M")) == ("6", 6)
    page.click('[data-at="2,0"]')
    assert (page.text("#pointed"), path(page, "route").count("M")) == ("(2, 0) is ., cost 2", 2)
    page.click("#search")
    assert cells(page)[2, 4] == "E"


def test_distances_show_their_start_their_spread_and_their_result(view):
    source = "far = distances from (0, 1) through cells where it == 0 unreached -1\n"
    page = view("new grid from [[0, 0, 0, 0, 9]]\n" + source, 2)
    assert cells(page, ".reached") == {(0, 1): "0"}
    page.press(Keys.RIGHT)
    assert cells(page, ".frontier") == {(0, 0): "1", (0, 2): "1"}
    page.press(Keys.END)
    assert boards(page) == {"grid": "0 0 0 0 9", "far": "1 0 1 2 -1"}


def test_grids_stand_side_by_side_under_the_names_that_they_have_now(view):
    page = view(SWAPPING, 3)
    assert (boards(page), page.text(".subject .name")) == ({"cur": "1 2", "nxt": "5 0"}, "nxt")
    for key in (Keys.RIGHT, Keys.END):
        page.press(key)
        assert boards(page) == {"cur": "5 0", "nxt": "1 2"}
    page.press("]", "]")
    assert boards(page) == {"nxt": "1 2"}
    page.press(Keys.HOME)
    assert page.text("#nothing") == "There is no nxt at this step."


def test_grids_in_a_list_are_named_by_their_places_in_it(view):
    source = "floors = [new grid 1 by 1 filled n for n in 0..<30]\nfloors[20][0, 0] = 7\n"
    page = view(source)
    assert (page.text(".subject .name"), boards(page)["floors[20]"]) == ("floors[20]", "7")
    page.find('#choice [value="floors[1]"]').click()
    assert boards(page) == {"floors[1]": "1"}


def test_an_error_is_shown_over_the_grid_that_it_is_about(view):
    source = "new grid 5 by 5 filled 0\nsmall = new grid 2 by 2 filled 1\ngrid[0, 0] = 3\n"
    page = view(source + "p = (3, 3)\nprint small[p]\n", "end")
    assert "row 3 is outside the grid" in page.text("#error")
    assert boards(page) == {"small": "1 1 1 1"}


def test_an_error_inside_a_trial_shows_all_as_it_was_then(view):
    source = "new grid from [[1, 2]]\nscore = 1\ntrial restoring score:\n"
    page = view(source + "    score = 50\n    grid[0, 0] = 8\n    print 1 // 0\n", "end")
    assert (variables(page), boards(page)) == ({"score": "50"}, {"grid": "8 2"})


def test_a_joined_emoji_is_itself(view):
    page = view(f'who = "{FAMILY}"\nnew grid from [[who, "a\u200db"]]\n')
    assert cells(page) == {(0, 0): FAMILY, (0, 1): "a\\u200db"}
    assert variables(page) == {"who": f'"{FAMILY}"'}


def test_a_huge_number_widens_only_the_steps_that_have_it(view):
    page = view("new grid 2 by 2 filled 1\ngrid[0, 0] = 10**18\ngrid[0, 0] = 2\n")
    shapes = []
    for _ in range(3):
        assert all(page.each(".cell", "e.scrollWidth <= e.clientWidth"))
        shapes.append(page.box(".cell")["width"] / page.box(".cell")["height"])
        page.press(Keys.RIGHT)
    assert shapes[0] == shapes[2] == 1 < shapes[1]


def test_on_a_phone_a_tap_tells_a_cell_and_goes_on_telling(view):
    page = view(COUNTING, 3, PHONE)
    page.touch('[data-at="0,0"]')
    page.wait_until(lambda: page.text("#pointed") == "(0, 0) is 2, was 1")
    page.touch("#forward")
    page.wait_until(lambda: page.text("#pointed") == "(0, 0) is 3, was 2")


@pytest.mark.parametrize("size", [PHONE, LANDSCAPE])
def test_on_a_phone_a_large_grid_has_its_marks_and_all_is_in_view(view, size):
    page = view(LARGE, 2, size)
    for part in (".pixels", "#output div", "#scrubber", "#play", "#step", ".line.current"):
        box = page.box(part)
        assert 0 <= box["left"] < box["right"] <= size[0], part
        assert 0 <= box["top"] < box["bottom"] <= size[1], part
    assert page.box(".pixels")["height"] >= 200
    colour = "[...e.getContext('2d').getImageData(e.width / 4, e.height / 4, 1, 1).data]"
    [[red, _, blue, _]] = page.each(".pixels", colour)
    assert red > blue
    page.touch("#changed")
    page.wait_until(lambda: page.each(".pixels", colour)[0][0] < red)
    page.touch(".field", 0.205, 0.305)
    page.wait_until(lambda: page.text("#pointed") == "(30, 20) is 1, was 0")
    assert page.box("#scrubber")["width"] > 300
    page.touch("#scrubber", 0.98)
    page.wait_until(lambda: step(page) == "end")


def test_a_step_can_be_typed_and_the_address_keeps_it_with_the_theme(view):
    page = view("new grid 1 by 1 filled 1\nrepeat 5200: grid[0, 0] += 1\n")
    page.click("#step")
    page.press("5,000", Keys.ENTER)
    page.click("#theme")
    [theme] = page.each("html", "e.dataset.theme")
    page.wait_until(lambda: page.driver.current_url.endswith(f"#step=5000&theme={theme}"))
    page.reload()
    assert (cells(page), page.each("html", "e.dataset.theme")) == ({(0, 0): "5000"}, [theme])
    page.press("g", "nonsense", Keys.ENTER)
    assert step(page) == "5000"


@pytest.mark.parametrize("control", ["#last", "#theme", "#changed", "#scrubber"])
def test_the_keys_work_after_a_click_on_a_control(view, control):
    page = view(COUNTING, 4)
    page.click(control)
    page.run("document.getElementById('speed').value = 0.5")
    page.press(Keys.HOME, Keys.RIGHT, Keys.DOWN)
    assert step(page) == "3"
    states = lambda: page.each("html, #play, #changed", "e.dataset.theme ?? e.ariaPressed")  # noqa: E731
    theme, changed, _ = states()
    page.press(" ", " ")
    assert (step(page), states()) == ("4", [theme, changed, "false"])


def test_a_line_has_its_true_count_when_the_page_is_full(view, monkeypatch):
    monkeypatch.setattr(pages, "MAX_STEPS", 20)
    page = view("new grid 1 by 2 filled 0\nrepeat 1234: grid[0, 0] += 1\ngrid[0, 1] = 1\n")
    assert page.texts(".runs") == ["×1", "×1,234", "×1"]
    assert page.each(".runs", "e.title")[1] == "1,234 steps, of which the page has 19"


def test_playing_touches_only_the_end_of_a_large_output(view):
    source = "new grid 1 by 1 filled 0\nfor n in 1..9000: print n\n"
    page = view(source + "for n in 1..20:\n    print n\n    grid[0, 0] = n\n", 2)
    page.run("""
        window.written = 0;
        new MutationObserver((records) => {
          for (const node of records.flatMap((record) => [...record.addedNodes])) window.written += node.textContent.length;
        }).observe(document.getElementById("output"), { childList: true, subtree: true });
        document.getElementById("speed").value = 60;
    """)  # noqa: E501
    page.press(" ")
    page.wait_until(lambda: step(page) == "end")
    assert page.text("#output").split() == [*map(str, [*range(1, 9001), *range(1, 21)])]
    assert 0 < page.run("return window.written") < 20 * 500
    page.press(Keys.HOME)
    assert page.text("#output") == ""


def test_positions_and_directions_are_drawn(view):
    source = "new grid 3 by 3 filled 0\nrobot, heading = (1, 1), right\ngrid[robot + heading] = 1\n"
    page = view(source, 2)
    assert page.each(".tag", "[e.textContent, e.dataset.at]") == [["robot", "1,1"]]
    arrow, cell = page.box(".arrows"), page.box('.cell[data-at="1,1"]')
    assert arrow["left"] < cell["right"] < arrow["right"]
    assert cell["top"] < arrow["top"] < arrow["bottom"] < cell["bottom"]


def test_the_view_of_an_endless_grid_follows_a_glider(view):
    rule = '"#" if count(around here, "#") in (3, 3 - (it == "#")) else "."'
    source = 'new grid from [".#.", "..#", "###"] endless "."\n'
    source += f"repeat 80: fill everywhere with {rule}\n"
    page = view(source)
    alive = lambda: {place for place, text in cells(page).items() if text == "#"}  # noqa: E731
    start, area = alive(), cells(page).keys()
    page.press(Keys.RIGHT)
    assert cells(page).keys() == area
    assert cells(page, ".changed").keys() == start ^ alive()
    page.press(Keys.END)
    assert alive() == {(row + 20, col + 20) for row, col in start}
    assert len(cells(page)) == len(area)


def test_layers_stand_side_by_side_and_the_one_that_changes_is_in_view(view):
    page = view("new grid 12 by 1 by 2 filled 0\np = (10, 0, 1)\ngrid[p] = 5\n", 2, PHONE)
    assert boards(page) == {"grid, layer 10": "0 5", "grid, layer 11": "0 0"}
    assert (cells(page, ".changed"), page.texts(".tag")) == ({(10, 0, 1): "5"}, ["p"])


def test_hexagons_touch_their_six_neighbours(view):
    page = view("new grid 3 by 3 filled 0 hexagonal\nfill neighbors (1, 1) with 1\n", 2)
    corner = "[e.getBoundingClientRect().x, e.getBoundingClientRect().y]"
    [middle] = page.each('[data-at="1,1"]', corner)
    apart = [math.dist(middle, other) for other in page.each(".cell.changed", corner)]
    assert apart == pytest.approx([apart[0]] * 6, abs=1)
    page.click('[data-at="1,1"]', 0.04, 0.04)  # which is outside the hexagon
    assert page.text("#pointed") == "(0, 1) is 1, was 0"


def test_each_match_of_a_rewrite_has_its_own_outline(view):
    page = view('new grid from ["aaaaa"]\nrewrite grid from "aa" to "?b" at most 2\n', 2)
    assert (page.text("#region"), path(page, "matches").count("M")) == ("2 matches", 12)
    assert page.box(".matches")["right"] < page.box('[data-at="0,3"]')["left"] + 5


def test_a_heat_map_colours_in_proportion(view):
    page = view("new grid from [[1, 2, 3, 1000]]\n")
    fills = lambda: page.each(".cell", "e.style.getPropertyValue('--fill').match(/\\d+/g)")  # noqa: E731
    apart = lambda a, b: sum(abs(int(x) - int(y)) for x, y in zip(a, b, strict=True))  # noqa: E731
    assert apart(fills()[0], fills()[2]) > 100
    page.press("h")
    assert apart(fills()[0], fills()[2]) < 10 < 300 < apart(fills()[0], fills()[3])
    assert page.texts(".heat span") == ["1", "1000"]


def test_the_keyboard_alone_reaches_every_control_and_every_cell(view):
    page = view(SWAPPING, 3)
    page.press(Keys.RIGHT, Keys.RIGHT, holding=Keys.SHIFT)
    assert page.text("#pointed") == "nxt (0, 1) is 0"
    controls = page.each("button, select, input", "e.id || e.className")
    page.run(
        "window.met = []; addEventListener('focusin', ({target: e}) => "
        "window.met.push(e.id || e.className))"
    )
    page.press(*[Keys.TAB] * (len(controls) + 3))  # and the three panels that scroll
    assert set(controls) <= set(page.run("return window.met"))
    page.press(Keys.DOWN)
    assert (page.find("#speed").get_property("value"), step(page)) == ("2", "3")
    page.press(*[Keys.TAB] * 4, holding=Keys.SHIFT)
    page.press(Keys.ENTER)
    assert step(page) == "4"


def test_names_and_cells_stay_text(view):
    text = "</script><img src=x>"
    page = view(f'boards = {{"{text}": new grid from [["<b>", "x"]]}}\nnew grid 1 by 1 filled 0\n')
    assert boards(page) == {"grid": "0", f'boards["{text}"]': "<b> x"}
    assert page.texts("img, b") == []
