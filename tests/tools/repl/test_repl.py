"""The REPL's entries and commands, as plain lines. test_repl_terminal.py has the prompt."""

import io
import random
import sys

import pytest
from support import PROGRAMS, cases_in, gridlang

from gridlang import compile
from gridlang.cli import main

NEW = "new grid from [[1, 2], [3, 4]]\n"
DRAWN = "      0  1\n  0 | 1  2\n  1 | 3  4\n"


@pytest.fixture
def repl(monkeypatch, capsys, tmp_path):
    """The output and the errors of a session."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("COLUMNS", "40")

    def session(typed, *arguments):
        data = typed if isinstance(typed, bytes) else typed.encode()
        monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(data)))
        status, (output, errors) = main(["repl", *map(str, arguments)]), capsys.readouterr()
        assert status == ("error:" in errors), errors
        return output, errors

    return session


@pytest.mark.parametrize(
    ("typed", "output"),
    [
        ("piece Ant(at)\nAnt((1, 2))\nAnt at (1, 2)\nremove Ant\nlen(Ant)", "1 2\n1 2\n0\n"),
        ("print 1\nprint 2\n", "1\n2\n"),
        ("x = 4\n(x + 1) * 2\n[x, x]\n'a'", "10\n4 4\na\n"),
        ("xs = [1, 2, 3]\nxs.pop()\nxs\n", "3\n1 2\n"),
        ("xs = []\nxs.append('a')\nxs\n", "a\n"),
        ("n = 0\ndef up():\n    global n\n    n += 1\n    return n\n\nup()\nup()\n", "1\n2\n"),
        ("def say(n):\n    print n\n\nsay(1)\nsay(2)\n", "1\n2\n"),
        ("for i in 1..2:\n    print i\n\nprint 3\n", "1\n2\n3\n"),
        ("for i in 1..2:\n    print i", "1\n2\n"),
        ("if 1 > 2: print 1\nelse: print 2\n\n3\n", "2\n3\n"),
        ("xs = [1,\n      2]\nxs\n", "1 2\n"),
        ("x = 1  # a comment that ends so:\nx\n", "1\n"),
        ("for i in 1..2: print i\n    print 7\n", "1\n2\n7\n"),
        ("read a, b\n3 4\nread c\n5\na + b + c\n", "12\n"),
        ("w = read word\nab cd\nread word\nw\n", "cd\nab\n"),
        ("x = 1\nx += 1\n:undo\nx\n", "(undone: x += 1)\n1\n"),
        ("xs = [1]\n:type xs.pop()\n:type xs\nxs\n", "an integer\na list of integers\n1\n"),
        ("1\n:quit\n2\n", "1\n"),
        ("값 = 2\n값 * 2\n".encode("utf-16"), "4\n"),
        ("\ufefffor i in 1..2:\r\n\tprint i\r\n\r\n3\r\n", "1\n2\n3\n"),
    ],
)
def test_entries(repl, typed, output):
    assert repl(typed) == (output, "")


def test_the_grid_is_drawn_when_it_changes(repl):
    changed = "      0  1\n  0 |[2][1]\n  1 | 3  4\n"
    back = "(undone: reverse row 0)\n      0  1\n  0 |[1][2]\n  1 | 3  4\n"
    output, _ = repl(NEW + "x = 1\nreverse row 0\nrow 0\n:undo\n")
    assert output == DRAWN + changed + "2 1\n" + back


def test_a_large_grid_is_drawn_from_its_corner(repl):
    *rows, note = repl("new grid 500 by 500 filled 1000\n")[0].splitlines()
    assert note == "  (the first 30 by 5 of 500 by 500)"
    assert len(rows) == 31 and max(map(len, rows)) <= 40


def test_an_endless_grid_is_drawn_as_far_as_it_has_grown(repl):
    output, _ = repl('new grid from ["#"] endless "."\ngrid[0, 2] = "#"\n')
    assert output.endswith("  all round is .\n      0  1  2\n  0 | #  . [#]\n")


def test_random_numbers_go_on_as_in_one_run(repl):
    draw = "random(1..10**9)\n"
    expected = compile(f"print {draw}" * 3).run(seed=5).output
    assert repl(draw * 3, "--seed", 5) == (expected, "") and len(set(expected.split())) == 3


def test_show_draws_once(repl):
    assert repl(NEW + "show row 0\nx = 1\n")[1] == "    0 1\n0 | 0 1\n1 | . .\n"


@pytest.mark.parametrize(
    ("entry", "message"),
    [
        ("shift rwo 0 right", "<repl>:3:7: error:"),
        ("x = 'a'", "<repl>:3:5: error: expected an integer"),
        ("for i in 0..2:\n    x += 1\n    grid[i, 0] = 0\n", "<repl>:5:"),
        ("read x, y\n7 oops", "<input>:1:3: error: expected an integer"),
        ("xs = [1,\n", "never closed"),
        ("if x:\n    x = 5\n    stop\n", "the program stopped"),
        (":type nothing_so_called", "nothing is called `nothing_so_called`"),
        (":type x = 2", "`:type` takes an expression"),
        (":type", "`:type` takes an expression"),
        (":undo 2", "takes back one entry"),
        (":doc zzzzz", "nothing is called `zzzzz`"),
        (":save", "takes the name of a file"),
        (":save no/such/folder.grid", "cannot write no/such/folder.grid"),
        (":launch", "there is no command `:launch`"),
        ("(" * 5000, "nested more than"),
    ],
    ids=lambda value: value[:20],
)
def test_an_error_loses_nothing(repl, entry, message):
    output, errors = repl(f"{NEW}x = 1\n{entry}\nx\ngrid\nread z\n9\nz\n")
    assert output == DRAWN + "1\n1 2\n3 4\n9\n"
    assert message in errors


def test_an_entry_cannot_reach_into_the_past(repl):
    output, errors = repl("print abs(-2)\ndef abs(n):\n    return 0\n\nabs(-3)\n")
    assert output == "2\n3\n" and "would change what earlier ones printed" in errors
    output, errors = repl("x = 0\nif x: pass\n\nelse: x = 1\nx\n")
    assert output == "0\n" and "would carry on the block" in errors


def test_nothing_to_undo(repl):
    assert repl("1 + 1\n:undo\n") == ("2\n", "gridlang: error: there is nothing to undo\n")


def test_an_input_file_is_read_on_from_entry_to_entry(repl, tmp_path):
    (tmp_path / "in.txt").write_text("1 2\n3\n")
    output, errors = repl("read a\nread b\n:undo\nread c, d\nprint a, c, d\nread e\n", "in.txt")
    assert output == "(undone: read b)\n1 2 3\n"
    assert errors.startswith("in.txt:2:2: error: the input ends here")


def test_save_replaces_only_its_own_file(repl, tmp_path):
    (tmp_path / "old.grid").write_text("mine")
    typed = "xs = [1, 2]\n:save new.grid\nxs\nxs.pop()\nnope\n:save new.grid\n:save old.grid\n"
    assert "old.grid exists already" in repl(typed)[1]
    assert (tmp_path / "new.grid").read_text() == "xs = [1, 2]\nprint xs.pop()\n"
    assert (tmp_path / "old.grid").read_text() == "mine"


def test_doc_knows_phrases_and_the_sessions_operations(repl):
    own = "# Say it twice.\noperation echo {n}:\n    print n, n\n\necho 3\n:doc echo\n"
    output, _ = repl(own + ":doc rotate\n")
    assert "3 3\n" in output and "Say it twice." in output and "before:" in output


@pytest.mark.slow
def test_any_session_equals_the_program_that_it_saves(repl, tmp_path):
    choose = random.Random(1).choice
    entries = ["rotate ring", "reverse row 0", "grid[0, 0] += 1", "sum(row 1)", "1 // 0", ":undo"]
    typed = "".join(choose(entries) + "\n" for _ in range(25))
    output, _ = repl(f"{NEW}{typed}:save s.grid\ngrid\n")
    result = compile((tmp_path / "s.grid").read_text() + "print grid").run()
    assert output.endswith("(saved s.grid)\n" + result.output) and result.output


def test_a_program_can_be_piped_to_the_command():
    given, answer = next(cases_in(PROGRAMS["belt"].parent / "cases/belt"))
    done = gridlang("repl", given, input=PROGRAMS["belt"].read_text())
    assert (done.returncode, done.stderr) == (0, "")
    assert done.stdout.endswith(answer.read_text())
