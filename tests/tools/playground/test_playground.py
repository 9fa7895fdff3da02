"""The playground's parts that need no browser and no registry."""

import _thread
import hashlib
import io
import json
import os
import re
import subprocess
import sys
import tarfile
import threading
import zipfile
from base64 import b64encode
from http.client import HTTPConnection

import pytest
from support import PROGRAMS, gridlang

from gridlang import GridlangError, compile
from gridlang.tools.playground import guide, packages, service, site
from gridlang.tools.playground.examples import examples
from gridlang.tools.playground.server import server_for

needs_a_shell = pytest.mark.skipif(os.name != "posix", reason="npm is stood in for by a script")


@pytest.fixture
def pin(tmp_path, monkeypatch):
    """A package in the folder `given`, with an empty cache and no npm."""
    archive, data = tmp_path / "given/some-thing-1.0.0.tgz", b'{"name": "@some/thing"}'
    archive.parent.mkdir()
    with tarfile.open(archive, "w:gz") as tar:
        member = tarfile.TarInfo("package/package.json")
        member.size = len(data)
        tar.addfile(member, io.BytesIO(data))
    monkeypatch.setenv("GRIDLANG_CACHE", str(tmp_path / "cache"))
    monkeypatch.setenv("PATH", str(tmp_path))
    digest = b64encode(hashlib.sha512(archive.read_bytes()).digest()).decode()
    return packages.Pin("@some/thing", "1.0.0", f"sha512-{digest}")


def name_of(pin, folder=None):
    [package] = packages.obtain([pin], folder, len)
    return package.manifest["name"]


def npm_does(tmp_path, script):
    (tmp_path / "npm").write_text(f"#!/bin/sh\nPATH={os.defpath}\n{script}\n")
    (tmp_path / "npm").chmod(0o755)


def test_a_package_from_a_folder_is_cached_and_the_cache_is_checked(pin, tmp_path):
    assert name_of(pin, tmp_path / "given") == name_of(pin) == "@some/thing"
    packages.place_of(pin).write_bytes(b"damaged")
    with pytest.raises(GridlangError, match=r"(?s)install Node\.js.*npm pack @some/thing@1\.0\.0"):
        name_of(pin)


def test_a_folder_with_the_wrong_archive_or_none(pin, tmp_path):
    with pytest.raises(GridlangError, match=r"there is no .*some-thing-1\.0\.0\.tgz"):
        name_of(pin, tmp_path)
    (tmp_path / pin.file).write_bytes(b"another")
    with pytest.raises(GridlangError, match="its hash differs"):
        name_of(pin, tmp_path)
    assert not packages.place_of(pin).exists()


@needs_a_shell
def test_what_npm_brings_is_checked_and_what_it_says_is_passed_on(pin, tmp_path):
    npm_does(tmp_path, "echo 'npm error no network' >&2; exit 1")
    with pytest.raises(GridlangError, match="(?s)npm error no network.*--packages"):
        name_of(pin)
    npm_does(tmp_path, f'echo another > "$4/{pin.file}"')
    with pytest.raises(GridlangError, match="its hash differs"):
        name_of(pin)
    npm_does(tmp_path, f'cp "{tmp_path}/given/{pin.file}" "$4"')
    assert name_of(pin) == "@some/thing"


def test_only_an_earlier_playground_is_written_over(tmp_path):
    (tmp_path / "index.html").write_text("mine")
    for taken in tmp_path, tmp_path / "index.html":
        done = gridlang("playground", "--out", taken)
        assert done.returncode == 1 and "exists and is not a playground" in done.stderr
    assert (tmp_path / "index.html").read_text() == "mine"
    for page in b"first", b"second":
        site.check_free(tmp_path / "new")
        site.write({"index.html": site.SIGNATURE.encode(), "a/b.js": page}, tmp_path / "new")
    assert (tmp_path / "new/a/b.js").read_bytes() == b"second"


def test_the_server_is_on_loopback_and_has_only_the_site():
    def get(path):
        connection = HTTPConnection(*server.server_address)
        connection.request("GET", path)
        with connection.getresponse() as response:
            return response.status, response.getheader("Content-Type"), response.read()

    with server_for({"index.html": b"page", "a.js": b"script"}, 0) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        try:
            assert server.server_address[0] == "127.0.0.1"
            assert get("/?from=here") == (200, "text/html; charset=utf-8", b"page")
            assert get("/a.js") == (200, "text/javascript; charset=utf-8", b"script")
            assert get("/pyproject.toml")[0] == get("/../pyproject.toml")[0] == 404
        finally:
            server.shutdown()


def test_every_program_is_an_example_with_a_title_of_its_own():
    found = examples()
    assert {example["name"] for example in found} == set(PROGRAMS)
    assert len({example["title"] for example in found}) == len(found)
    assert all(example["output"] and len(example["title"]) < 50 for example in found)
    assert not [one["name"] for one in found if "\nuse " in one["program"]], "it has no files"


def test_every_example_has_an_answer_worth_waiting_for():
    for example in examples():
        assert example["output"].split() not in (["0"], ["-1"]), example["name"]


def test_the_tour_starts_small_and_each_step_gives_its_output():
    steps = guide.tour()
    assert "shift row 0 right" in steps[0]["program"] and 4 <= len(steps) <= 10
    for step in steps:
        assert step["html"] and len(step["program"].splitlines()) <= 6
        assert compile(step["program"]).run(step["input"]).output == step["output"]


@pytest.mark.slow
def test_every_phrase_has_a_whole_program_that_shows_something():
    phrases = guide.phrases()
    assert len({phrase["name"] for phrase in phrases}) == len(phrases) > 100
    for phrase in (phrase for phrase in phrases if phrase["program"]):
        answer, sent = run(phrase["program"], phrase["input"])
        assert sent and answer["problems"] == [], phrase["usage"]


def test_the_cheat_sheet_keeps_every_word_and_no_dead_link():
    page = (guide.MANUAL / "cheatsheet.md").read_text(encoding="utf-8")
    code = " ".join(
        re.findall(r"(?ms)^```\w*$(.*?)^```$", page) + re.findall(r"`([^`\n]+)` ", page)
    )
    html = guide.cheat_sheet()
    assert all(word in html.lower() for word in re.findall(r"\b[a-z]+\b", code))
    assert "<a " not in html


ALONE = """
import json, sys
from gridlang.tools.playground import service
service.start()
for request in json.load(sys.stdin):
    print(service.answer(json.dumps({"program": "read grid\\nrotate  ring", **request}), print))
"""


@pytest.mark.slow
def test_the_archive_does_everything_with_only_the_standard_library(tmp_path):
    zipfile.ZipFile(io.BytesIO(site.archive())).extractall(tmp_path)
    requests = {
        "keyword": {"action": "check"},
        '"rotate"': {"action": "complete", "offset": 14},
        "before:": {"action": "explain", "offset": 14},
        "rotate ring": {"action": "format"},
        "<svg": {"action": "run", "input": "1 2\n3 4"},
        "<!doctype html>": {"action": "steps", "seconds": 9, "input": "1 2\n3 4"},
        "def main": {"action": "export", "language": "python"},
        "int main": {"action": "export", "language": "cpp"},
    }
    done = subprocess.run(
        [sys.executable, "-S", "-E", "-c", ALONE],
        input=json.dumps([*requests.values()]),
        capture_output=True,
        text=True,
        cwd=tmp_path,
    )
    assert done.stderr == ""
    for expected, answer in zip(requests, done.stdout.splitlines(), strict=True):
        assert expected in answer and json.loads(answer)["problems"] == []


def run(program, input=""):
    sent = []
    request = json.dumps({"action": "run", "program": program, "input": input})
    return json.loads(service.answer(request, lambda *piece: sent.append(piece))), sent


@pytest.mark.parametrize(
    ("program", "input", "expected"),
    [
        ("print 1 +* 2", "", ("error", "program", [9, 10])),
        ("read n\nprint 1 // n", "0", ("error", "program", [13, 19])),
        ("read a, b", "1\nxy", ("error", "input", [2, 4])),
        ("read a", "1 22", ("warning", "input", [2, 4])),
        ("#" * 2_000_000, "", ("error", None, None)),
    ],
    ids=range(5),
)
def test_a_problem_has_its_place(program, input, expected):
    [problem] = run(program, input)[0]["problems"]
    assert (problem["severity"], problem["file"], problem["span"]) == expected


@pytest.mark.parametrize(
    ("action", "program"),
    [
        ("run", "read n"),
        ("steps", "read grid"),
        ("run", "zzyzx row 0"),
        ("run", 'use "lib.grid"'),
        ("run", 'use "lib.py"'),
        ("run", "new grid 10**6 by 10**6 filled 0"),
    ],
)
def test_no_message_speaks_of_files_or_the_command_line(action, program):
    more = {"seconds": 9} if action == "steps" else {}
    request = json.dumps({"action": action, "program": program, "input": "", **more})
    answer = json.loads(service.answer(request, print))
    [problem] = answer["problems"]
    assert not re.search(r"\bfile|standard input|--\w|`gridlang ", problem["text"])
    assert "standard input" not in answer.get("html", "")


@pytest.mark.parametrize("loop", ["while True: pass", "while True: reverse row 0"])
def test_steps_of_an_endless_loop_end_in_a_page(loop):
    ended = threading.Event()

    def keep_ticking():
        while not ended.wait(0.01):
            _thread.interrupt_main()

    clock = threading.Thread(target=keep_ticking)
    program = f"new grid from [[1, 2]]\nprint 7\n{loop}"
    request = json.dumps({"action": "steps", "program": program, "input": "", "seconds": 0.2})
    tick = lambda is_on: clock.start() if is_on else (ended.set(), clock.join())  # noqa: E731
    answer = json.loads(service.answer(request, lambda *_: None, tick))
    assert answer["isCutShort"] and '"ending":"interrupted"' in answer["html"]


@pytest.mark.parametrize("extra", [0, 1])
def test_output_is_cut_only_past_the_limit(extra):
    _, sent = run(f'print "x" * {service.MOST_OUTPUT - 1}\nrepeat {5 * extra}: print 1')
    assert sum(len(text) for kind, text in sent if kind == "output") == service.MOST_OUTPUT
    assert [kind for kind, _ in sent].count("cut") == extra
