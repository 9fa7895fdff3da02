"""`gridlang run` and `gridlang check`, as a user meets them."""

import pytest
from support import PROGRAMS, ROOT, gridlang, in_this_process

from gridlang import __version__
from gridlang.cli.arguments import COMMANDS

BELT_INPUT, BELT_OUTPUT = "3 1\n1 2 3\n6 5 1\n", "1 1 2\n3 6 5\n"


def outcome(done):
    return done.returncode, done.stdout, done.stderr


def test_input_from_standard_input_or_a_file(tmp_path):
    (tmp_path / "in.txt").write_text(BELT_INPUT)
    for arguments, given in [([], BELT_INPUT), (["-"], BELT_INPUT), ([tmp_path / "in.txt"], "")]:
        done = gridlang("run", PROGRAMS["belt"], *arguments, input=given)
        assert outcome(done) == (0, BELT_OUTPUT, "")


def test_a_one_liner(tmp_path):
    (tmp_path / "in.txt").write_text("21")
    assert outcome(gridlang("run", "-e", "print 2 * read int", input="4")) == (0, "8\n", "")
    assert gridlang("run", "-e", "print 2 * read int", tmp_path / "in.txt").stdout == "42\n"


def test_a_one_liner_uses_files_of_the_current_folder(tmp_path):
    (tmp_path / "lib.grid").write_text("operation echo {x}: print x, x")
    assert gridlang("run", "-e", 'use "lib.grid"\necho 5', cwd=tmp_path).stdout == "5 5\n"


def test_a_plugin_may_be_named_as_a_module():
    arguments = "run", "--plugin", "extras", "-e", "read grid\naccumulate grid\nprint grid"
    path = {"PYTHONPATH": str(ROOT / "tests/registry/plugins")}
    assert gridlang(*arguments, input="1 2", env=path).stdout == "1 3\n"


@pytest.mark.parametrize("command", ["run", "trace"])
def test_the_limit_on_cells(command):
    done = gridlang(command, PROGRAMS["belt"], "--max-cells", 5, input=BELT_INPUT)
    assert done.returncode == 1 and "the limit is 5" in done.stderr


def test_options_may_come_anywhere(tmp_path):
    (tmp_path / "in.txt").write_text(BELT_INPUT)
    done = gridlang("run", PROGRAMS["belt"], "--no-optimize", tmp_path / "in.txt")
    assert outcome(done) == (0, BELT_OUTPUT, "")


def test_the_back_end_may_come_anywhere():
    for place in range(2):
        arguments = [PROGRAMS["belt"]]
        arguments[place:place] = ["--backend", "python"]
        assert outcome(gridlang("run", *arguments, input=BELT_INPUT)) == (0, BELT_OUTPUT, "")


def test_a_fault_is_placed_the_same_way_from_the_cache(tmp_path):
    (tmp_path / "a.grid").write_text("xs = [1, 2]\nprint xs[0]\nprint 1 + xs[len(xs)]\n")
    message = (
        "a.grid:3:11: error: index 2 is outside the list (indices 0 to 1)\n"
        "   3 | print 1 + xs[len(xs)]\n"
        "     |           ^^^^^^^^^^^\n"
    )
    first, second = (gridlang("run", "a.grid", cwd=tmp_path) for _ in range(2))
    assert outcome(first) == outcome(second)
    assert (first.returncode, first.stdout) == (1, "1\n")
    assert first.stderr.startswith(message)


def test_errors_come_before_any_output():
    done = gridlang("run", "-e", 'print 1\nprint 1 + "a"\nprint nothing')
    assert (done.returncode, done.stdout, done.stderr.count(": error: ")) == (1, "", 2)


def test_check_goes_through_every_program(tmp_path):
    for name in "ab":
        (tmp_path / f"{name}.grid").write_text(f"print {name}\n")
    assert outcome(gridlang("check", PROGRAMS["belt"], PROGRAMS["life"])) == (0, "", "")
    done = gridlang("check", "a.grid", PROGRAMS["belt"], "b.grid", cwd=tmp_path)
    assert done.returncode == 1
    assert "a.grid:1:7: error" in done.stderr and "b.grid:1:7: error" in done.stderr


@pytest.mark.parametrize(
    "arguments",
    [
        [],
        ["frobnicate"],
        ["run"],
        ["check"],
        ["run", "missing.grid"],
        ["run", "."],
        ["run", PROGRAMS["belt"], "missing.txt"],
        ["run", "-e", "pass", "a", "b"],
        ["run", "-e", "pass", "--max-cells", "0"],
        ["run", "-e", "pass", "--seed", "x"],
        ["run", PROGRAMS["belt"], "--backend", "cpp"],
        ["run", PROGRAMS["belt"], "--backend"],
    ],
)
def test_wrong_usage(arguments, tmp_path):
    done = in_this_process(*arguments, cwd=tmp_path)
    assert (done.returncode, done.stdout) == (2, "")
    assert "error: " in done.stderr and "Traceback" not in done.stderr


def test_version():
    assert outcome(gridlang("--version")) == (0, f"gridlang {__version__}\n", "")


@pytest.mark.parametrize("command", COMMANDS)
def test_help(command):
    assert command in in_this_process("--help").stdout
    done = in_this_process(command, "--help")
    assert done.returncode == 0 and done.stdout.startswith(f"usage: gridlang {command}")
