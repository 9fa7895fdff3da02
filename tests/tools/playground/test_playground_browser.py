"""The playground in a real browser, built from the installed wheel and cut off once it has loaded.

Starting Python is slow, so the visits share one page, and the one that loads it anew comes last.
"""

import json
import os
import re
import subprocess
import sys
import zlib
from base64 import urlsafe_b64encode
from http.client import HTTPConnection

import pytest
from selenium.webdriver import Keys
from support import ROOT
from support.browsers import PHONE, opened
from support.playground import Playground, hosted

from gridlang.tools.playground.examples import examples

pytestmark = [pytest.mark.browser, pytest.mark.installs]

MARKUP = "</script><img src=x onerror=alert(1)>"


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


def test_the_playground(tmp_path):
    """One test, so that parallel workers never build the site or start a browser twice."""
    installed = Installed(tmp_path)
    with installed.start("--out", "www/in/a/folder") as building:
        assert "Wrote the playground" in building.stdout.read(), building.stderr.read()
    the_command_serves_it(installed, (tmp_path / "www/in/a/folder/index.html").read_bytes())
    browser = os.environ.get("GRIDLANG_BROWSER", "chromium")
    with hosted(tmp_path / "www") as host, opened(browser) as tab:
        page, address = Playground(tab), f"http://127.0.0.1:{host.server_port}/in/a/folder/"
        tab.open(address)
        assert "Ready" in page.wait_for("#engine", "Ready|did not start")
        host.is_cut_off = True
        for visit in OFFLINE:
            visit(page, tab)
            assert (host.refused, tab.run("return problems")) == ([], []), visit.__name__
        host.is_cut_off = False
        work_survives_reloads_and_links(page, tab)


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


def every_example_gives_its_answer(page, tab):
    assert [example["name"] for example in examples()[:3]] == ["belt", "rowsort", "spiral"]
    for example in examples():
        page.choose(example["name"])
        assert page.text_of("program") == example["program"]
        assert page.run().split() == example["output"].split(), tab.text("#problems")
        assert tab.texts("#output .stored") == []


def errors_are_shown_in_place(page, tab):
    page.choose("(new)")
    tab.click("#program")
    tab.press("for i in 1..2:", Keys.ENTER, "print i + totl")
    page.wait_for("#verdict", "nothing is called `totl`")
    assert page.text_of("program") == "for i in 1..2:\n    print i + totl"
    assert tab.texts("#program .cm-lintRange-error") == ["totl"]
    page.write('print "😀한\u200b글", nope')
    page.wait_for("#verdict", "nope")
    assert tab.texts("#program .cm-lintRange-error") == ["nope"]
    page.write("read n\nprint n\nprint 1 // n", "0")
    assert page.run() == "0\n"
    assert "".join(tab.texts("#program .cm-lintRange-error")) == "1 // n"
    assert "program.grid:3:7: error: cannot divide" in tab.text("#problems")
    page.write("read a, b", "1\ntwo")
    page.run()
    assert tab.texts("#input .cm-lintRange-error") == ["two"]


def recursion_goes_deep_and_ends_in_an_error(page, tab):
    program = "def depth(n):\n    return 0 if n == 0 else 1 + depth(n - 1)\nprint depth(read int)"
    page.write(program, "100000")
    assert page.run() == "100000\n"
    page.write(program, "-1")
    page.run()
    assert tab.text("#problems").startswith("program.grid:2:")
    page.write("def dive(n):\n    if n == 0: stop\n    dive(n - 1)\nprint 1\ndive(100000)")
    assert (page.run(), tab.text("#problems")) == ("1\n", "")


def endless_loops_are_stopped_and_the_next_program_runs(page, tab):
    """After two stops, a run needs a worker that was started with no network."""
    page.write('print "begun"\nwhile True:\n    pass')
    tab.click("#run")
    assert page.wait_for("#status", "stopped") == "stopped after 10 seconds"
    tab.click("#longer")
    page.wait_for("#status", "running")
    page.wait_for("#output", "begun")
    tab.click("#stop")
    assert page.wait_for("#status", "stopped") == "stopped"
    page.write('repeat 2000: print "x" * 99')
    note = "\nOnly the first 100,000 characters are shown.\n"
    assert page.run() == ("x" * 99 + "\n") * 1000 + note


def completion_and_format(page, tab):
    page.write("new grid 2  by 2 filled 0\n")
    tab.click("#program", down=0.9)
    tab.press("rota")
    page.wait_for(".cm-completionLabel", "^rotate$")
    page.wait_until(lambda: tab.press(Keys.TAB) or "rotate" in page.text_of("program"))
    tab.press(" ring")
    tab.click("#format")
    page.wait_until(lambda: page.text_of("program") == "new grid 2 by 2 filled 0\nrotate ring\n")


def exports_and_steps_keep_text_as_text(page, tab):
    page.write(f'new grid 1 by 2 filled "{MARKUP}"\ngrid[0, 0] = "b"\nprint grid[0, 1]')
    assert page.run() == MARKUP + "\n"
    page.wait_until(lambda: tab.each("#grid img", "e.naturalWidth > 0") == [True])
    tab.click("#export")
    code = page.wait_for("#code", "Exported by|error")
    assert subprocess.check_output([sys.executable, "-"], input=code, text=True) == MARKUP + "\n"
    tab.run("language.value = 'cpp'; language.dispatchEvent(new Event('change'))")
    assert "int main" in page.wait_for("#code", "// Exported by|: error: ")
    tab.press(Keys.ESCAPE)
    page.run("#steps")
    tab.driver.switch_to.frame(tab.find("iframe"))
    assert page.wait_for("#outcome", "steps") == "2 steps"
    assert MARKUP in tab.text("#source") and tab.texts("img") == []
    tab.driver.switch_to.default_content()
    tab.click("#steps-dialog button")
    assert tab.texts("img[src=x]") == []


def a_link_is_restored_and_runs_only_on_a_click(page, tab):
    work = f'print "한글 😀 {MARKUP}", read int', "7\n"
    page.write(*work)
    link = page.link()
    page.write("print 'mine'")
    tab.run("location = arguments[0]", link)
    page.wait_until(lambda: (page.text_of("program"), page.text_of("input")) == work)
    page.wait_for("#program .word .word", "read")  # the colours of a check
    assert (tab.text("#status"), tab.text("#output")) == ("press Run", "")
    assert page.run() == f"한글 😀 {MARKUP} 7\n"
    assert "✎ print 'mine'" in tab.texts("#choice option")
    bomb = json.dumps({"program": " " * 5_000_000, "input": ""})
    for broken in link[:-9], link_with(link, bomb), link_with(link, '{"program": 1}'):
        page.choose("belt")
        tab.run("location = arguments[0]", broken)
        page.wait_for("#notice", "cannot be read")


def link_with(link, text):
    packed = urlsafe_b64encode(zlib.compress(text.encode())).decode()
    return f"{link.partition('#')[0]}#work={packed}"


OFFLINE = [
    every_example_gives_its_answer,
    errors_are_shown_in_place,
    recursion_goes_deep_and_ends_in_an_error,
    completion_and_format,
    exports_and_steps_keep_text_as_text,
    a_link_is_restored_and_runs_only_on_a_click,
    endless_loops_are_stopped_and_the_next_program_runs,
]


def work_survives_reloads_and_links(page, tab):
    page.write("print read int", "5")
    link = page.link()
    page.write("print 'later'", "6")
    tab.reload()
    assert (page.text_of("program"), page.text_of("input")) == ("print 'later'", "6")
    tab.driver.get("about:blank")
    tab.open(link, PHONE)
    page.wait_until(lambda: page.text_of("program") == "print read int")
    assert "✎ print 'later'" in tab.texts("#choice option")
    assert tab.run("return document.documentElement.scrollWidth <= innerWidth")
    for box in tab.each("nav button", "e.getBoundingClientRect().toJSON()"):
        assert box["height"] >= 40 and box["width"] >= 44 and box["right"] <= PHONE[0]
    assert page.run(kind="touch") == "5\n"
    assert tab.box("#output")["bottom"] <= PHONE[1]
