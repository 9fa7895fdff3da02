"""The viewer in Chromium: a search's answer, the grid under it, true marks, and what fits."""

import random
from functools import cache

import pytest
from selenium.webdriver import Keys
from support import PROGRAMS
from support.browsers import DESKTOP, PHONE, opened
from support.tracing import FORK, FORK_CELLS, Traced

from gridlang.tools.trace import page as pages

page_of = cache(pages.page_of)
pytestmark = pytest.mark.browser
on_both_screens = pytest.mark.parametrize("size", [DESKTOP, PHONE], ids=["desktop", "phone"])

REINDEER, WALL_BREAK = (PROGRAMS[name].read_text() for name in ("reindeer-maze", "wall-break"))
# 15 by 15: one winding corridor, with a loop that makes a second best route.
WINDING = "\n".join(
    ["#" * 15, "#S............#"]
    + ["#############.#", "#.............#", "#.#############", "#.............#"] * 2
    + ["#############.#", "#.............#", "#.###.#########", "#.....E########", "#" * 15]
)
FAR = 'new grid from ["S..#.", ".#.#.", ".#..E"]\n' + (
    'far = distances from find("S") through cells where it != "#" unreached -1\n'
)
TEXT_BOXES = """[...document.querySelectorAll(".cells .cell")].map((cell) => {
    const range = document.createRange();
    range.selectNodeContents(cell);
    const { left, right, top, bottom } = range.getBoundingClientRect();
    const spare = (bottom - top - 0.8 * parseFloat(getComputedStyle(cell).fontSize)) / 2;
    return { left, right, top: top + spare, bottom: bottom - spare };
})"""


@pytest.fixture(scope="module")
def tab():
    with opened("chromium") as tab:
        yield tab


@pytest.fixture
def view(tab, tmp_path):
    def open_page(source, step, size=DESKTOP, input="", name="p.grid"):
        path = tmp_path / f"{len(list(tmp_path.iterdir()))}.html"
        path.write_text(page_of(source, input, name), encoding="utf-8")
        tab.open(f"{path.as_uri()}#step={step}", size)
        return tab

    yield open_page
    assert tab.run("return problems") == []


def cells(page, which="", board=".board"):
    found = page.each(f"{board} .cells .cell{which}", "[e.dataset.at, e.textContent]")
    return {tuple(map(int, at.split(","))): text for at, text in found}


def moves_drawn(page):
    return page.each("path.route", "e.getAttribute('d').split('L').length - 1")


def is_whole(page, selector):
    """Whether each of these is on the screen, and neither cut short nor covered."""
    found = page.each(
        selector,
        """{
        const { left, right, top, bottom } = e.getBoundingClientRect();
        const isSeen = (x, y) => e.contains(document.elementFromPoint(x, y));
        const fits = e.scrollWidth <= e.clientWidth + 1 && e.scrollHeight <= e.clientHeight + 1;
        return fits && isSeen(left + 4, top + 4) && isSeen(right - 4, bottom - 4);
    }""",
    )
    return bool(found) and all(found)


def press_by_keyboard(page, control):
    for _ in range(30):
        page.press(Keys.TAB)
        if page.run("return document.activeElement.id") == control:
            return page.press(Keys.ENTER)
    pytest.fail(f"Tab does not reach {control}")


@on_both_screens
def test_the_reindeer_maze_ends_on_its_route_and_the_tiles_that_it_counts(view, size):
    page = view(REINDEER, 1, size, WINDING)
    page.press(Keys.END)
    cost, tiles = page.text("#output").split()
    assert len(cells(page, ".on-route")) == int(tiles) > 80
    assert page.text("#route") == f"{tiles} on the best routes"
    assert (cells(page)[13, 6], moves_drawn(page)) == (cost, [int(cost) % 1000])
    assert is_whole(page, '.cell[data-at="0,0"], .cell[data-at="14,14"], .legend button')


def test_each_question_is_a_step_and_the_keyboard_hides_its_answer(view):
    page = view(FORK + "print maze.cost(end)\nprint len(maze.on_routes(end))\n", "end")
    page.press(Keys.LEFT, Keys.LEFT)
    assert (page.text(".line.current code"), moves_drawn(page)) == ("print maze.cost(end)", [4])
    assert page.text("#route") == "5 on the route"
    page.press(Keys.RIGHT)
    assert cells(page, ".on-route").keys() == FORK_CELLS
    press_by_keyboard(page, "route")
    assert (cells(page, ".on-route"), moves_drawn(page)) == ({}, [0])


@on_both_screens
def test_pointing_at_distances_draws_the_route_on_either_grid(view, size):
    page = view(FAR, "end", size)
    page.touch('.board:last-child [data-at="0,4"]')
    page.wait_until(lambda: moves_drawn(page) == [0, 8])
    page.press(Keys.ESCAPE, Keys.LEFT, Keys.LEFT)
    page.press(Keys.RIGHT, Keys.RIGHT, Keys.RIGHT, Keys.DOWN, holding=Keys.SHIFT)
    assert (page.text("#pointed"), moves_drawn(page)) == ("(1, 2) is ., cost 3", [3])


@on_both_screens
@pytest.mark.parametrize("theme", ["light", "dark"])
def test_walls_that_were_reached_are_seen_with_the_route(view, size, theme):
    chance = random.Random(3)
    walls = [int(chance.random() < 0.3 and 0 < n < 41 * 41 - 1) for n in range(41 * 41)]
    rows = ["".join(map(str, walls[start : start + 41])) for start in range(0, len(walls), 41)]
    page = view(WALL_BREAK, f"end&theme={theme}", size, "\n".join(["41 41", *rows]))
    [lightness] = page.each(
        ".pixels",
        """Array.from({ length: 41 * 41 }, (_, n) => {
        const [x, y] = [n % 41 + 0.5, Math.floor(n / 41) + 0.5].map((at) => at * e.width / 41);
        const [red, green, blue] = e.getContext("2d").getImageData(x, y, 1, 1).data;
        return red > blue ? null : 0.3 * red + 0.6 * green + 0.1 * blue;  // the route is pink
    })""",
    )
    floor, wall = (
        [light for light, kind in zip(lightness, walls, strict=True) if light and kind == wanted]
        for wanted in (0, 1)
    )
    assert max(min(floor) - max(wall), min(wall) - max(floor)) > 25
    assert moves_drawn(page) == [int(page.text("#output")) - 1]


def test_an_error_after_distances_shows_the_values_of_the_cells(view):
    source = "new grid from [[7, 8]]\nprint distances from (0, 0) through cells unreached -1\n"
    page = view(source + "print 1 // 0\n", "end")
    assert cells(page) == {(0, 0): "7", (0, 1): "8"}
    page.press(Keys.LEFT)
    assert cells(page) == {(0, 0): "0", (0, 1): "1"}


def test_the_page_has_the_costs_and_the_frontier_of_the_recorded_search(view):
    maze = "#####\n#..E#\n#.#.#\n#S..#\n#####\n"
    steps, page = Traced(REINDEER, maze).steps, view(REINDEER, 3, input=maze)
    assert cells(page, ".frontier") == {(3, 1): "1000", (3, 2): "1"}  # a turn, and not the start
    assert page.texts("#search, #frontier") == ["2 in the frontier"]
    for step in [*steps[3:9], *steps[-2:], steps[5]]:
        page.press("g", str(step.number), Keys.ENTER)
        assert cells(page, ".reached") == {at: str(cost) for at, cost in step.costs.items()}
        assert cells(page, ".frontier").keys() == step.frontier


@on_both_screens
def test_the_legend_has_the_colours_of_the_cells(view, size):
    page = view(FAR, 5, size)
    assert page.texts("#search, #frontier") == ["5 cells visited", "1 in the frontier"]
    colour = "getComputedStyle(e).backgroundColor.match(/\\d+/g).map(Number)"
    assert page.each("#frontier i", colour) == page.each(".cell.frontier", colour)
    [key], [visited] = page.each("#search i", colour), page.each('[data-at="0,2"]', colour)
    assert key == pytest.approx(visited, abs=25)
    assert is_whole(page, ".legend button")


@on_both_screens
def test_only_positions_are_ringed_on_their_own_grid_and_clear_of_the_numbers(view, size):
    source = """\
new grid 3 by 3 filled 8888
other = copy(grid)
p, d = (1, 1), down
for e in d.left, d.right: grid[p + e] = grid[p] + 1
"""
    page = view(source, 3, size)
    assert page.each(".tag", "[e.textContent, e.dataset.at]") == [["p", "1,1"]]
    assert page.each(".rings", "e.getAttribute('d').split('M').length - 1") == [1, 0]
    covered = f"""return {TEXT_BOXES}.filter((text) => {{
        const field = document.querySelector(".field").getBoundingClientRect();
        const tag = document.querySelector(".tag").getBoundingClientRect();
        const [rings, arrows] = [".rings", ".arrows"].map((name) => document.querySelector(name));
        for (let x = text.left; x < text.right; x++) for (let y = text.top; y < text.bottom; y++) {{
            const point = new DOMPoint(x - field.left, y - field.top);
            const isTagged = x > tag.left && x < tag.right && y > tag.top && y < tag.bottom;
            if (isTagged || rings.isPointInStroke(point) || arrows.isPointInFill(point)) return 1;
        }}
    }})"""
    assert page.run(covered) == []


@on_both_screens
def test_a_grid_keeps_its_text_when_its_numbers_get_wide(view, size):
    page = view("new grid 15 by 15 filled 1\nrepeat 3: grid[7, 7] *= 10**4\n", 1, size)
    for power in (0, 4, 8, 12):
        assert cells(page)[7, 7] == str(10**power)
        assert is_whole(page, '.cell[data-at="7,7"]')
        page.press(Keys.RIGHT)


def test_a_large_grid_shortens_its_wide_numbers_until_it_is_zoomed(view):
    page = view("new grid 30 by 30 filled 1\ngrid[15, 15] = 123456789012\n", 2)
    assert (len(cells(page)), cells(page)[15, 15]) == (900, "123B")
    page.press(Keys.RIGHT, holding=Keys.SHIFT)
    assert page.text("#pointed") == "(15, 15) is 123456789012, was 1"
    page.press("+", "+")
    assert cells(page)[15, 15] == "123456789012"


@on_both_screens
def test_layers_out_of_view_are_announced_counted_and_reached_by_keyboard(view, size):
    page = view("new grid 12 by 2 by 2 filled 0\nfill cells with 1\n", 2, size)
    seen = page.texts(".name")
    hidden = 12 - len(seen)
    assert page.text("#others").startswith(
        f"{hidden} layers out of view, with {4 * hidden} changed"
    )
    assert page.texts("#changed, #region") == ["48 changed", "48 acted on"]
    assert is_whole(page, "#others")
    press_by_keyboard(page, "others")
    for _ in range(5):
        seen += page.texts(".name")
        page.press("o")
    assert set(seen) == {f"grid, layer {n}" for n in range(12)}


def test_a_phone_has_room_for_the_file_the_note_and_every_variable(view):
    source = "long = list(1..90)\nrows, cols, score = 3, 4, 5\n" + FORK
    source += "costs = new grid 1 by 1 filled 0\nprint len(maze.on_routes(end))\n"
    name = "december-16-the-reindeer-maze-part-two.grid"
    page = view(source, "end", PHONE, name=name)
    page.press(Keys.LEFT)
    assert page.text("h1") == name
    assert page.text("#note") == "on the best routes: 8 states in 8 cells, at cost 4"
    assert is_whole(page, "h1, #note, #variables div:not(.long)")
    assert page.box("#note")["bottom"] <= page.box("#boards")["top"]
    assert page.each("#variables dd", "e.scrollWidth > e.clientWidth")[0]
    page.touch("#variables .long")
    page.wait_until(lambda: page.each("#variables dd", "e.scrollWidth <= e.clientWidth")[0])
