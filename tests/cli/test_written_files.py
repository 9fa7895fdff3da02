"""The files that commands write: what they may replace, and what they tell of this machine."""

import os
import subprocess
import sys

import pytest
from PIL import Image
from support import environment, gridlang, in_this_process

from gridlang.checksums import FORMATS
from gridlang.diagnostics import GridlangError, Source
from gridlang.driver.public_names import PublicNames
from gridlang.tools.playground import site

PROGRAM = "new grid 2 by 2 filled 0\ngrid[0, 0] = {}\n"
WRITERS = [
    ("export", "-o", "out.py"),
    ("export", "-o", "out.cpp"),
    ("trace", "--html", "out.html"),
    ("trace", "--png", "out.png"),
    ("trace", "--gif", "out.gif"),
]


@pytest.mark.parametrize("command, option, name", WRITERS)
def test_only_an_unchanged_file_of_ours_is_replaced(command, option, name, tmp_path):
    def write(value, *more):
        (tmp_path / "p.grid").write_text(PROGRAM.format(value))
        return in_this_process(command, "p.grid", option, name, *more, cwd=tmp_path)

    target = tmp_path / name
    assert write(1).returncode == 0
    first = target.read_bytes()
    assert write(2).returncode == 0 and target.read_bytes() != first
    edited = first[:50] + bytes([first[50] ^ 1]) + first[51:]
    target.write_bytes(edited)
    refused = write(1)
    assert (refused.returncode, target.read_bytes()) == (2, edited) and "--force" in refused.stderr
    assert (write(1, "--force").returncode, target.read_bytes()) == (0, first)


@pytest.mark.parametrize("kind", ["png", "gif"])
def test_a_photograph_is_kept_and_signing_leaves_a_picture_valid(kind, tmp_path):
    photo = tmp_path / f"photo.{kind}"
    Image.new("RGB", (3, 2), "red").save(photo)
    before = photo.read_bytes()
    (tmp_path / "p.grid").write_text(PROGRAM.format(1))
    assert in_this_process("trace", tmp_path / "p.grid", f"--{kind}", photo).returncode == 2
    assert photo.read_bytes() == before
    photo.write_bytes(FORMATS[kind].signed(before))
    with Image.open(photo) as image:
        image.verify()
    with Image.open(photo) as image:
        assert (image.size, getattr(image, "n_frames", 1)) == ((3, 2), 1)


@pytest.mark.parametrize("format", FORMATS.values(), ids=FORMATS)
def test_every_change_to_a_signed_file_shows(format):
    data = format.signed(b"some twenty bytes here\n")
    assert format.is_unchanged(data)
    for at in range(len(data) + 1):
        assert not format.is_unchanged(data[:at] + b"\1" + data[at:])
        assert not format.is_unchanged(data[:at] + b"\1" + data[at + 1 :])


def test_a_changed_file_of_a_playground_is_kept(tmp_path):
    site.write({"index.html": b"one", "style.css": b"one"}, tmp_path)
    (tmp_path / "style.css").write_text("mine")
    later = {"index.html": b"two", "style.css": b"two"}
    with pytest.raises(GridlangError, match="style.css exists"):
        site.write(later, tmp_path)
    assert [(tmp_path / name).read_text() for name in later] == ["one", "mine"]
    site.write(later, tmp_path, force=True)
    assert [(tmp_path / name).read_text() for name in later] == ["two", "two"]


def test_the_prompt_keeps_a_saved_file_that_was_edited(tmp_path):
    command = [sys.executable, "-u", "-m", "gridlang", "repl"]
    pipes = dict.fromkeys(["stdin", "stdout", "stderr"], subprocess.PIPE)
    with subprocess.Popen(command, cwd=tmp_path, env=environment(), text=True, **pipes) as process:
        print(":save p.grid\nprint read int", file=process.stdin, flush=True)
        assert "saved" in process.stdout.readline()
        (tmp_path / "p.grid").write_text("mine")
        assert "exists already" in process.communicate("1\n:save p.grid\n", 60)[1]
    assert (tmp_path / "p.grid").read_text() == "mine"


@pytest.mark.parametrize(
    "program, file, name",
    [
        ("/home/ann/work/p.grid", "/home/ann/work/p.grid", "p.grid"),
        ("/home/ann/work/p.grid", "/home/ann/work/lib/a.grid", "lib/a.grid"),
        ("/home/ann/work/p.grid", "/home/ann/a.grid", "../a.grid"),
        ("/home/ann/work/p.grid", "/opt/lib/a.grid", ".../a.grid"),
        ("/srv/p.grid", "/home/ann/a.grid", ".../a.grid"),
        ("/home/p.grid", "/home/ann/a.grid", ".../a.grid"),
        ("/p.grid", "/p.grid", "p.grid"),
        ("/srv/p.grid", "<stdin>", "<stdin>"),
        ("/srv/p.grid", site.__file__, "gridlang/tools/playground/site.py"),
    ],
)
def test_public_names(program, file, name, monkeypatch):
    monkeypatch.setenv("HOME", "/home/ann")
    assert PublicNames(Source(program, "", program)).name(file) == name


PLUGIN = '''from gridlang.extend import IntRegion, verb


@verb('"mangle" region')
def mangle(region: IntRegion) -> None:
    """Fails, with its own path in the message."""
    raise ValueError(mangle.__code__.co_filename)
'''


@pytest.mark.parametrize("is_absolute", [True, False])
@pytest.mark.parametrize(
    "arguments, ending",
    [
        ("export -o out.py --plugin {plugin}", "mangle grid"),
        ("export -o out.cpp", "print half(0)"),
        ("trace {input} --html out.html", "print half(0)"),
        ("trace {input} --html out.html", "read n"),
        ("trace --html out.html --plugin {plugin}", "mangle grid"),
    ],
)
def test_what_is_sent_shows_no_folder_above_the_program(arguments, ending, is_absolute, tmp_path):
    home = tmp_path / "secret"
    (home / "work/lib").mkdir(parents=True)
    (home / "work/lib/a.grid").write_text("def half(n):\n    grid[0, 1] = 2\n    return 1 // n\n")
    (home / "work/p.grid").write_text(
        f'use "{home}/work/lib/a.grid"\n{PROGRAM.format(1)}{ending}\n'
    )
    (home / "more.py").write_text(PLUGIN)
    (home / "in.txt").write_text("x\n")
    start = home if is_absolute else os.path.relpath(home, tmp_path)
    command, *rest = arguments.format(plugin=f"{start}/more.py", input=f"{start}/in.txt").split()
    gridlang(command, f"{start}/work/p.grid", *rest, cwd=tmp_path, env={"HOME": str(home)})
    text = next(tmp_path.glob("out.*")).read_text(encoding="utf-8")
    assert "p.grid" in text and "lib/a.grid" in text
    assert "secret" not in text and str(site.PACKAGE) not in text
