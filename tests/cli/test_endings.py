"""How the command ends when things go wrong around it."""

import errno
import signal
import subprocess
import sys
from subprocess import PIPE

import pytest
from support import COMMAND, PROGRAMS, cases_in, environment, gridlang
from support.talking import converse

from gridlang.cli import main


def start(*arguments, **changes):
    pipes = {"stdin": PIPE, "stdout": PIPE, "stderr": PIPE}
    return subprocess.Popen([*COMMAND, *arguments], env=environment(**changes), **pipes)


def start_export(source, folder):
    (folder / "p.grid").write_text(source)
    assert main(["export", str(folder / "p.grid"), "-o", str(folder / "p.py")]) == 0
    return subprocess.Popen([sys.executable, folder / "p.py"], stdin=PIPE, stdout=PIPE, stderr=PIPE)


def test_a_closed_pipe_ends_quietly():
    with start("run", "-e", "while True: print 1") as process:
        assert process.stdout.readline() == b"1\n"
        process.stdout.close()
        assert (process.wait(60), process.stderr.read()) == (141, b"")


def test_a_closed_pipe_as_windows_reports_it(monkeypatch, capfd):
    def refuse(text):
        monkeypatch.setattr(sys, "platform", "win32")
        raise OSError(errno.EINVAL, "Invalid argument")

    monkeypatch.setattr(sys.stdout, "write", refuse)
    status = main(["run", "-e", "print 1"])
    monkeypatch.undo()
    assert (status, capfd.readouterr().err) == (141, "")


def test_a_closed_pipe_ends_an_export_quietly(tmp_path):
    with start_export("while True: print 1", tmp_path) as process:
        assert process.stdout.readline() == b"1\n"
        process.stdout.close()
        assert (process.wait(60), process.stderr.read()) == (141, b"")


@pytest.mark.parametrize("how", ["run", "export"])
@pytest.mark.parametrize(
    "source, question",
    [
        ("repeat 30000:\n    read a, b\n    print a + b", b"1 2\n"),
        ("while not eof: print len(read line)", b"abc\n"),
        ("while True:\n    read grid\n    print sum(grid)", b"1\n2\n\n"),
        ("while True:\n    read grid 1 by 3 of chars\n    print width", b"   \n"),
    ],
)
def test_an_answer_is_seen_before_the_next_question(how, source, question, tmp_path):
    with start("run", "-e", source) if how == "run" else start_export(source, tmp_path) as process:
        assert converse(process, [question] * 3) == [b"3\n"] * 3


def test_a_run_ends_while_its_input_is_still_open():
    with start("run", "-e", 'print "n?"\nprint 2 * read int') as process:
        assert converse(process, [b"", b"4\n"]) == [b"n?\n", b"8\n"]
        assert (process.wait(60), process.stderr.read()) == (0, b"")


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16"])
def test_a_pipe_with_more_than_it_holds_at_once(encoding):
    source = "s = 0\nrepeat 40000:\n    read a, b\n    s += a * b\nprint s"
    given = "".join(f"{n} 2\r\n" for n in range(40000)) + "\n" * 100_000 + "격자"
    done = gridlang("run", "-e", source, input=given.encode(encoding))
    assert done.stdout == f"{39999 * 40000}\n"
    assert done.stderr.startswith("<stdin>:140001:1: warning: ")


@pytest.mark.parametrize("waiting", ["while True: pass", "read n"])
def test_ctrl_c_ends_quietly_and_keeps_the_output(waiting):
    source = f"print 1\nnew grid 1 by 1 filled 0\nshow grid\n{waiting}"
    handler = signal.signal(signal.SIGINT, signal.default_int_handler)  # not inherited as ignored
    with start("run", "-e", source) as process:
        signal.signal(signal.SIGINT, handler)
        assert process.stderr.readline()  # `show` has run
        process.send_signal(signal.SIGINT)
        assert (process.wait(60), process.stdout.read()) == (130, b"1\n")
        assert b"Interrupt" not in process.stderr.read()


def test_output_before_an_error_is_kept():
    done = gridlang("run", "-e", "print 1\nprint 1 // 0")
    assert (done.returncode, done.stdout) == (1, "1\n")
    assert done.stderr.startswith("<source>:2:7: error: cannot divide 1 by 0")


def test_unread_input_is_a_warning_on_standard_error():
    done = gridlang("run", "-e", "print read int", input="1\n2\n")
    assert (done.returncode, done.stdout) == (0, "1\n")
    assert done.stderr.startswith("<stdin>:2:1: warning: ")


def test_a_message_survives_a_console_that_cannot_show_it():
    done = gridlang("run", "-e", "print 높이", env={"PYTHONIOENCODING": "ascii"})
    assert done.returncode == 1 and "nothing is called" in done.stderr


@pytest.mark.parametrize("debug", ["", "1"])
@pytest.mark.parametrize(
    "place", ["gridlang.driver.compiler.check", "gridlang.runtime.io.reader.tidy"]
)
def test_a_bug_of_ours_says_so(place, debug, monkeypatch, capsys, tmp_path):
    def broken(*_):
        raise NotImplementedError("the details")

    (tmp_path / "program.grid").write_text("read n")
    (tmp_path / "input").write_text("1")
    monkeypatch.setattr(place, broken)
    monkeypatch.setenv("GRIDLANG_DEBUG", debug)
    assert main(["run", str(tmp_path / "program.grid"), str(tmp_path / "input")]) == 70
    said = capsys.readouterr().err
    assert "this is a bug in gridlang, not in your program" in said
    assert ("Traceback" in said) == ("NotImplementedError: the details" in said) == bool(debug)
    assert debug or "GRIDLANG_DEBUG=1" in said


@pytest.mark.slow
def test_many_processes_on_an_empty_cache(tmp_path):
    program = PROGRAMS["belt"]
    given, answer = next(cases_in(program.parent / "cases" / "belt"))
    cache = str(tmp_path / "cache")
    processes = [start("run", program, given, GRIDLANG_CACHE=cache) for _ in range(6)]
    ends = [(*process.communicate(timeout=600), process.returncode) for process in processes]
    assert ends == [(answer.read_bytes(), b"", 0)] * 6
