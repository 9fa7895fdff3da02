"""The playground in real browsers, built from the installed wheel.

Starting Python is slow, so it starts once in each browser. The visits that load pages come first,
while the host withholds Python. The rest share one page, which is cut off from the host.
"""

import json
import os
import re
import subprocess
import sys
import zlib
from base64 import urlsafe_b64encode
from http.client import HTTPConnection
from pathlib import Path

import pytest
from selenium.webdriver import ActionChains, Keys
from support import ROOT
from support.browsers import BROWSERS, DESKTOP, PHONE, opened
from support.playground import Playground, hosted

from gridlang.tools.playground import guide
from gridlang.tools.playground.examples import GROUPS, examples

pytestmark = [pytest.mark.browser, pytest.mark.installs]

MARKUP = "</script><img src=x onerror=alert(1)>"
VERSION_1 = json.loads(Path(__file__).with_name("version_1.json").read_text(encoding="utf-8"))
PYTHON = ("pyodide.asm.wasm",)


class Installed:
    """The command of a wheel that is installed away from the checkout."""

    def __init__(self, folder):
        self.folder = folder
        pip = [sys.executable, "-m", "pip", "-q"]
        subprocess.run([*pip, "wheel", "--no-deps", "-w", folder, ROOT], check=True)
        wheel = next(folder.glob("gridlang-*.whl"))
        target = ["--no-deps", "--no-compile", "--target", folder / "lib"]
        subprocess.run([*pip, "install", *target, wheel], check=True)

    def start(self, *arguments):
        return subprocess.Popen(
            [self.folder / "lib/bin/gridlang", "playground", *arguments],
            cwd=self.folder,
            env={**os.environ, "PYTHONPATH": str(self.folder / "lib")},
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
            text=True,
        )


@pytest.fixture(scope="module")
def installed(tmp_path_factory):
    installed = Installed(tmp_path_factory.mktemp("playground"))
    with installed.start("--out", "www/in/a/folder") as building:
        assert "Wrote the playground" in building.stdout.read(), building.stderr.read()
    the_command_serves_it(installed, (installed.folder / "www/in/a/folder/index.html").read_bytes())
    return installed


@pytest.mark.parametrize("browser", BROWSERS)
def test_the_playground(installed, browser):
    """One test for each browser, so that parallel workers never start one twice."""
    with hosted(installed.folder / "www") as host, opened(browser) as tab:
        page = Playground(tab, host, f"http://127.0.0.1:{host.server_port}/in/a/folder/")
        host.missing = PYTHON
        tab.open(page.address)
        for visit in VISITS:
            visit(page, tab)
            assert (host.refused, tab.run("return problems")) == ([], []), visit.__name__


def the_command_serves_it(installed, expected):
    with installed.start("--port", "0") as serving:
        try:
            port = re.search(r"http://127\.0\.0\.1:(\d+)/", serving.stdout.readline())[1]
            connection = HTTPConnection("127.0.0.1", int(port))
            connection.request("GET", "/")
            assert connection.getresponse().read() == expected
            assert "choose another with --port" in installed.start("--port", port).communicate()[1]
        finally:
            serving.terminate()


# Without Python


def the_first_screen_teaches(page, tab):
    assert tab.text("#introduction").startswith("gridlang is a language")
    assert "shift row 0 right" in tab.text("#tour-text")
    for step in guide.tour():
        assert page.text_of("program") == step["program"]
        assert page.wait_for("#output", ".") == step["output"]
        tab.click("#tour-next")
    assert tab.texts("#tour-end") and page.listed() == []
    tab.click("[aria-controls=cheat-sheet]")
    assert "transpose R" in tab.texts("#cheat-sheet code")
    assert tab.each("#choice optgroup", "e.label")[: len(GROUPS)] == [*GROUPS]


def drafts_and_links_of_version_1_open(page, tab):
    for storage in "localStorage", "sessionStorage":
        tab.run(f"{storage}.clear(); Object.assign({storage}, arguments[0])", VERSION_1[storage])
    tab.reload()
    assert page.text_of("program").startswith("# Spin\n") and len(page.listed()) == 3
    for key, text in VERSION_1["localStorage"].items():
        if key.startswith("gridlang:draft:"):
            page.choose(key)
            assert {name: page.text_of(name) for name in ("program", "input")} == json.loads(text)
    for link in VERSION_1["links"]:
        tab.run("location.hash = arguments[0]", link["hash"])
        page.wait_until(lambda link=link: page.text_of("program") == link["program"])
        assert page.text_of("input") == link["input"]
    page.choose("belt")
    tab.driver.back()
    page.wait_until(lambda: page.text_of("input") == VERSION_1["links"][-1]["input"])
    tab.run("localStorage.clear()")


def two_tabs_lose_nothing(page, tab):
    page.choose("(new)")
    page.retype("print 'first'")
    first = tab.driver.current_window_handle
    tab.driver.switch_to.new_window("tab")
    tab.open(page.address)
    assert page.text_of("program") == "print 'first'"
    page.retype("print 'second'")
    tab.driver.close()
    tab.driver.switch_to.window(first)
    page.wait_until(lambda: page.listed() == ["print 'second'"])
    tab.reload()
    assert page.text_of("program") == "print 'first'"
    assert page.listed() == ["print 'first' (copy)", "print 'second'"]
    assert "Another tab" in tab.text("#notice")


def a_program_is_named_overwritten_deleted_and_brought_back(page, tab):
    tab.click("#name")
    tab.press("a", holding=Keys.CONTROL)
    tab.press("<b>Mine", Keys.ENTER)
    page.retype(Keys.BACKSPACE)
    tab.reload()
    assert (page.text_of("program"), page.listed()[0]) == ("", "<b>Mine")
    tab.click("#versions")
    page.wait_for_dialog()
    assert tab.texts("#version-list pre") == ["print 'first'"]
    tab.click("#version-list button")
    page.wait_for_no_dialog()
    tab.click("#delete")
    assert (page.listed(), page.listed("Deleted")) == (["print 'second'"], ["<b>Mine"])
    tab.press(Keys.ENTER)  # on Undo
    assert (page.text_of("program"), page.listed("Deleted")) == ("print 'first'", [])
    tab.click("#delete")
    tab.reload()
    page.choose(*tab.each("[label=Deleted] option", "e.value"))
    tab.click("#notice button")
    assert page.listed() == ["<b>Mine", "print 'second'"]


def what_storage_refuses_is_kept_for_the_visit(page, tab):
    tab.run(
        "window.setItem = Storage.prototype.setItem;"
        "Storage.prototype.setItem = () => { throw new DOMException('', 'QuotaExceededError') }"
    )
    page.choose("(new)")
    page.write("print 'no room'")
    key = tab.find("#choice").get_property("value")
    page.choose("belt")
    assert "storage is full" in tab.text("#notice")
    page.choose(key)
    assert page.text_of("program") == "print 'no room'"
    tab.run("Storage.prototype.setItem = setItem")
    page.write("print 'room'")
    assert tab.texts("#notice") == []


def what_is_typed_is_what_is_there(page, tab):
    text = 'print f"{n}", f\'{a[0]:>{w}}\', "\\" " # \'tis :('
    page.retype(text)
    assert page.text_of("program") == text
    lines = ["if a:", "if b:", "x", "elif c: y", "else:", "z", "else:", "w"]
    page.retype(Keys.ENTER.join(lines))
    expected = "if a:\n    if b:\n        x\n    elif c: y\n    else:\n        z\nelse:\n    w"
    assert page.text_of("program") == expected
    page.retype(Keys.ENTER.join(["if a:", "if b: x", Keys.BACKSPACE + "else: y"]))
    assert page.text_of("program") == "if a:\n    if b: x\nelse: y"


def a_failed_download_is_told_and_tried_again(page, tab):
    assert "wasm is missing" in page.wait_for("#engine", "did not start")
    page.run()
    assert "wasm is missing" in tab.text("#problems")
    assert "wasm is missing" in page.wait_for("#engine", "did not start")
    page.host.missing = ()
    page.write("print 1")
    tab.click("#retry")
    assert "Ready" in page.wait_for("#engine", "Ready|did not start")
    page.wait_until(lambda: tab.texts("#findings *, #retry") == [])
    page.host.is_cut_off = True


# With Python, and no network


def examples_and_phrases_run(page, tab):
    for example in (found for found in examples() if found["name"] in ("belt", "wall-break")):
        page.choose(example["name"])
        assert page.run().split() == example["output"].split(), tab.text("#problems")
        assert tab.texts("#output .stored") == []
    tab.click("[aria-controls=phrases]")
    tab.click("#search")
    tab.press("transp")
    assert tab.texts("summary")[0].startswith("transpose")
    assert page.run("button.example").split()[:3] == ["1", "5", "9"]


def an_edit_outdates_the_results(page, tab):
    page.choose("belt")
    assert tab.text("#status") == "the example's answer"
    tab.click("#input")
    tab.press("1")
    assert (tab.text("#status"), tab.text("#output")) == ("press Run", "")
    page.write("read n\nprint n\nprint 1 // n", "0")
    assert page.run() == "0\n"
    assert "".join(tab.texts("#program .cm-lintRange-error")) == "1 // n"
    assert "program:3:7: error: cannot divide" in tab.text("#problems")
    tab.click("#input")
    tab.press("1")
    assert tab.texts(".problem, .cm-lintRange-error") == []
    assert (tab.text("#status"), tab.text("#output")) == ("from before your edit", "0\n")


def errors_are_shown_in_place(page, tab):
    page.retype("print 1 +* 2", Keys.ENTER, "print totl")
    page.wait_for("#findings", "(?s)Line 1: .*Line 2: nothing is called `totl`")
    assert tab.texts("#program .cm-lintRange-error") == ["*", "totl"]
    page.write('print "😀한\u200b글", nope')
    page.wait_for("#findings", "nope")
    assert tab.texts("#program .cm-lintRange-error") == ["nope"]
    page.write("read a, b", "1\ntwo")
    page.run()
    assert tab.texts("#input .cm-lintRange-error") == ["two"]


def recursion_goes_deep_and_ends_in_an_error(page, tab):
    program = "def depth(n):\n    return 0 if n == 0 else 1 + depth(n - 1)\nprint depth(read int)"
    page.write(program, "100000")
    assert page.run() == "100000\n"
    page.write(program, "-1")
    page.run()
    assert tab.text("#problems").startswith("program:2:")
    page.write("def dive(n):\n    if n == 0: stop\n    dive(n - 1)\nprint 1\ndive(100000)")
    assert (page.run(), tab.text("#problems")) == ("1\n", "")


def completion_and_format(page, tab):
    page.write("new grid 2  by 2 filled 0\n")
    tab.click("#program", down=0.9)
    tab.press("rota")
    page.wait_for(".cm-completionLabel", "^rotate$")
    page.wait_until(lambda: tab.press(Keys.TAB) or "rotate" in page.text_of("program"))
    tab.press(" ring")
    tab.click("#format")
    page.wait_until(lambda: page.text_of("program") == "new grid 2 by 2 filled 0\nrotate ring\n")


def the_keyboard_is_enough(page, tab):
    page.choose("(new)")
    page.tab_to("program")
    assert "Esc then Tab" in tab.text("#keys")
    tab.press("new grid 2 by 2 filled 0", Keys.ENTER, "print totl", Keys.ENTER, "transpose")
    tab.press(Keys.F1)
    page.wait_for("#explained", "transpose [A-Z]")
    tab.press(Keys.ESCAPE)
    page.wait_for_no_dialog()
    assert page.focus() == "program"
    tab.press(" grid")
    page.wait_for("#findings:not([inert])", "totl")
    tab.press(Keys.HOME, holding=Keys.SHIFT)  # so that Escape has a selection to end
    tab.press(Keys.ESCAPE, Keys.TAB)
    assert page.focus() == "findings"
    tab.press(Keys.ENTER, "1")
    assert page.text_of("program") == "new grid 2 by 2 filled 0\nprint 1\ntranspose grid"
    page.tab_to("steps", backwards=True)
    for close in lambda: tab.press(Keys.ESCAPE), lambda: tab.run("history.back()"):
        tab.press(Keys.ENTER)
        with page.in_viewer():
            page.wait_for("#outcome", "1 step")
        close()
        page.wait_for_no_dialog()
        page.wait_until(lambda: page.focus() == "steps")


def exports_and_steps_keep_text_as_text(page, tab):
    page.write(f'new grid 1 by 2 filled "{MARKUP}"\ngrid[0, 0] = "b"\nprint grid[0, 1]')
    assert page.run() == MARKUP + "\n"
    page.wait_until(lambda: tab.each("#grid img", "e.naturalWidth > 0") == [True])
    tab.click("#export")
    code = page.wait_for("#code", "Exported by|error")
    assert subprocess.check_output([sys.executable, "-"], input=code, text=True) == MARKUP + "\n"
    tab.run("language.value = 'cpp'; language.dispatchEvent(new Event('change'))")
    assert "int main" in page.wait_for("#code", "// Exported by|: error: ")
    assert "64 bits" in tab.text("#cpp-note")
    tab.press(Keys.ESCAPE)
    page.wait_for_no_dialog()
    page.run("#steps")
    with page.in_viewer():
        assert page.wait_for("#outcome", "steps") == "2 steps"
        assert MARKUP in tab.text("#source") and tab.texts("img") == []
    tab.click("#steps-dialog form button:last-child")
    page.wait_for_no_dialog()
    assert tab.texts("img[src=x]") == []


def steps_show_an_error_and_the_start_of_an_endless_loop(page, tab):
    page.write("new grid 1 by 2 filled 0\nprint 5\ngrid[3, 3] = 1")
    assert page.run("#steps") == "5\n"
    assert "fails at line 3" in page.wait_for("#steps-note", ".")
    with page.in_viewer():
        page.wait_for("#outcome", "then an error")
    tab.press(Keys.ESCAPE)
    page.wait_for_no_dialog()
    assert tab.text("#problems").startswith("program:3:")
    page.write("new grid from [[1, 2]]\nreverse row 0\nwhile True: pass")
    page.run("#steps")
    page.wait_for("#steps-note", "first steps")
    with page.in_viewer():
        assert page.wait_for("#outcome", "steps") == "2 steps, then stopped"
    tab.press(Keys.ESCAPE)
    page.wait_for_no_dialog()


def a_link_is_restored_and_runs_only_on_a_click(page, tab):
    work = f'print "한글 😀 {MARKUP}", read int', "7\n"
    page.choose("(new)")
    page.write(*work)
    link = page.link()
    page.write("print 'mine'")
    tab.run("location = arguments[0]", link)
    page.wait_until(lambda: (page.text_of("program"), page.text_of("input")) == work)
    page.wait_for("#program .word .word", "read")  # the colours of a check
    assert (tab.text("#status"), tab.text("#output")) == ("press Run", "")
    assert page.run() == f"한글 😀 {MARKUP} 7\n"
    assert "print 'mine'" in page.listed()
    bomb = json.dumps({"program": " " * 5_000_000, "input": ""})
    for broken in link[:-9], link_with(link, bomb), link_with(link, '{"program": 1}'):
        page.choose("belt")
        tab.run("location = arguments[0]", broken)
        page.wait_for("#notice", "cannot be read")


def link_with(link, text):
    packed = urlsafe_b64encode(zlib.compress(text.encode())).decode()
    return f"{link.partition('#')[0]}#work={packed}"


def a_phone_is_enough(page, tab):
    page.resize(PHONE)
    page.write("print totl")
    page.wait_for("#findings:not([inert])", "totl")
    page.tap("#findings button", "touch")
    tab.press("max(read int, 2)", Keys.HOME, Keys.RIGHT * 7)
    page.tap("#explain", "touch")
    page.wait_for("#explained", "max")
    tab.run("history.back()")
    page.wait_for_no_dialog()
    assert tab.run("return document.documentElement.scrollWidth <= innerWidth")
    for box in tab.each("header button", "e.getBoundingClientRect().toJSON()"):
        assert box["height"] >= 40 and box["width"] >= 44 and box["right"] <= PHONE[0]
    page.write(page.text_of("program"), "5")
    assert page.run(kind="touch") == "5\n"
    assert tab.box("#output")["bottom"] <= tab.box("footer")["top"]
    page.resize(DESKTOP)


def endless_loops_are_stopped_and_the_next_program_runs(page, tab):
    """After two stops, a run needs a worker that was started with no network."""
    page.write('print "begun"\nwhile True:\n    pass')
    tab.run("const wait = setTimeout; setTimeout = (f, ms) => wait(f, ms === 10_000 ? 2000 : ms)")
    # A second run at once finds its worker still starting, and so takes the editor's.
    tab.run(
        "const text = (id) => document.getElementById(id).textContent;"
        "new MutationObserver((_, observer) => {"
        "  if (longer.hidden) return;"
        "  observer.disconnect(); window.seen = [text('status')]; longer.click();"
        "  setTimeout(() => seen.push(text('engine')));"
        "}).observe(longer, { attributes: true })"
    )
    ActionChains(tab.driver).double_click(tab.find("#run")).perform()
    status, footer = page.wait_until(lambda: tab.run("return window.seen?.[1] && seen"))
    assert (status, footer) == ("stopped after 10 seconds", "Starting the checker…")
    page.wait_for("#output", "begun")
    tab.click("#stop")
    assert page.wait_for("#status", "stopped") == "stopped"
    page.write('repeat 2000: print "x" * 99')
    note = "\nOnly the first 100,000 characters are shown.\n"
    assert page.run() == ("x" * 99 + "\n") * 1000 + note


VISITS = [
    the_first_screen_teaches,
    drafts_and_links_of_version_1_open,
    two_tabs_lose_nothing,
    a_program_is_named_overwritten_deleted_and_brought_back,
    what_storage_refuses_is_kept_for_the_visit,
    what_is_typed_is_what_is_there,
    a_failed_download_is_told_and_tried_again,
    examples_and_phrases_run,
    an_edit_outdates_the_results,
    errors_are_shown_in_place,
    recursion_goes_deep_and_ends_in_an_error,
    completion_and_format,
    the_keyboard_is_enough,
    exports_and_steps_keep_text_as_text,
    steps_show_an_error_and_the_start_of_an_endless_loop,
    a_link_is_restored_and_runs_only_on_a_click,
    a_phone_is_enough,
    endless_loops_are_stopped_and_the_next_program_runs,
]
