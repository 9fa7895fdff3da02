"""`--tolerance`, `--ignore-case`, `--checker` and `--interactor`."""

from pathlib import Path

import pytest
from support.judging import cases_of, eventually, is_running, pairs, posix_only, verdicts_of

from gridlang.tools.judge import checkers, verdicts
from gridlang.tools.judge.comparison import compare
from gridlang.tools.judge.tolerance import Tolerance

ECHO = {"p.grid": "print read line"}
ONE_CASE = {**ECHO, **pairs("cases/p", a=("1", "1"))}


@pytest.mark.parametrize(
    "answer, output, cell",
    [
        ("0.333333 YES\n", "0.3333 yes\n", None),
        ("1000000\n", "1.0005e6\n", None),
        ("Straße\n", "STRASSE\n", None),
        ("0.5 0.25 7\n", "0.50001 0.26 7\n", "0.26"),
        ("1 2\n", "1.0 nan\n", "nan"),
        ("1 2\n", "1.0\n2\n", ""),
        ("1\n", "1.0 2\n", " "),
    ],
)
def test_tolerance_keeps_the_lines(answer, output, cell):
    difference = compare(answer.encode(), output.encode(), "lines", Tolerance("all", 1e-3, 1e-3))
    assert (difference and difference.actual.cell) == cell


def test_the_options_reach_the_comparison(here):
    here.write({**ECHO, **pairs("cases/p", a=("1.01", "1"), b=("no", "NO"))})
    assert verdicts_of(here.report("p.grid", "--tolerance", "0.1")) == {"a": "AC", "b": "WA"}
    assert verdicts_of(here.report("p.grid", "--ignore-case")) == {"a": "WA", "b": "AC"}


def test_a_checker_gets_input_output_and_answer(here):
    checker = """
        import sys
        given, output, answer = (open(path).read().strip() for path in sys.argv[1:])
        print(given, output, answer, sep="|")
        sys.exit(int(answer or 0))
    """
    here.write({"p.grid": "print -read int", "c.py": checker, "cases/p/alone.in": "8"})
    here.write(pairs("cases/p", a=("5", "0"), b=("6", "1"), c=("7", "3"), d=("x", "0")))
    report = here.report("p.grid", "--checker", "c.py")
    assert verdicts_of(report) == {"a": "AC", "alone": "AC", "b": "WA", "c": "JE", "d": "RE"}
    assert cases_of(report)["b"]["message"] == "the checker `c.py` rejected it\n6|-6|1"


@pytest.mark.parametrize("role", ["--checker", "--interactor"])
def test_the_exit_statuses_of_testlib(here, role):
    here.write({"p.grid": "print 1", "t.py": "import sys; exit(int(open(sys.argv[1]).read()))"})
    wanted = {"2": "WA", "3": "JE", "4": "WA", "8": "WA"}
    here.write({f"cases/p/{status}.in": status for status in wanted})
    assert verdicts_of(here.report("p.grid", role, "t.py")) == wanted
    here.write({"g.grid": "print 2"})
    done = here(
        "stress", "p.grid", "--generator", "g.grid", role, "t.py", "--count", 1, "--no-shrink"
    )
    assert done.returncode == 1 and "WA on seed 1" in done.stdout


def test_an_exception_in_a_checker_is_told_from_a_plain_rejection(here):
    here.write({**ONE_CASE, "c.py": "misspelt"})
    shown = here("test", "p.grid", "--checker", "c.py").stdout
    assert "`c.py` raised an exception" in shown and "NameError" in shown


GRID_CHECKER = """
    read line
    assert read word == "answer:"
    read total
    assert read word == "output:"
    read a, b
    assert a + b == total, "the sum is wrong"
    assert total // a > 0
    rest = total // b
"""


@pytest.mark.parametrize(
    "output, answer, verdict, message",
    [
        ("1 2", "3", "AC", ""),
        ("1 1", "3", "WA", "the sum is wrong"),
        ("1", "3", "WA", "the input ends here"),
        ("1 x", "3", "WA", "expected an integer for `b`"),
        ("1 2 3", "3", "WA", "the output goes on"),
        ("3 0", "3", "JE", "c.grid:9:"),
        ("1 2", "x", "JE", "expected an integer for `total`"),
        ("1 2", "3 4", "JE", "c.grid:5:"),
    ],
)
def test_a_checker_in_gridlang(here, output, answer, verdict, message):
    here.write({**ECHO, "c.grid": GRID_CHECKER, **pairs("cases/p", a=(output, answer))})
    case = cases_of(here.report("p.grid", "--checker", "c.grid"))["a"]
    assert case["verdict"] == verdict and message in case["message"]


def test_a_checker_in_gridlang_must_reach_the_output(here):
    here.write({**ONE_CASE, "c.grid": "read n"})
    assert (
        "before it had read the line `output:`"
        in here("test", "p.grid", "--checker", "c.grid").stdout
    )


GUESSER = """
    low, high = 1, 100
    while True:
        guess = (low + high) // 2
        print guess
        reply = read word
        if reply == "yes": break
        if reply == "less": high = guess - 1
        else: low = guess + 1
"""
HOSTS = {
    "i.py": """
        import sys
        secret = int(open(sys.argv[1]).read())
        for _ in range(4):
            guess = int(input())
            print("yes" if guess == secret else "less" if secret < guess else "more", flush=True)
            if guess == secret:
                sys.exit(0)
        sys.exit(1)
    """,
    "i.grid": """
        read secret
        while read word != "output:": continue
        repeat 4:
            read guess
            print "yes" if guess == secret else "less" if secret < guess else "more"
            if guess == secret: stop
        assert False, "too many guesses"
    """,
}


@pytest.mark.parametrize("host", HOSTS)
def test_an_interactor(here, host):
    here.write({"p.grid": GUESSER, **HOSTS, "cases/p/a.in": "12", "cases/p/b.in": "1"})
    options = "--interactor", host, "--time-limit", 2
    assert verdicts_of(here.report("p.grid", *options)) == {"a": "AC", "b": "WA"}
    here.write({"p.grid": "assert False"})
    assert verdicts_of(here.report("p.grid", *options)) == {"a": "RE", "b": "RE"}


def test_a_program_may_read_an_interactor_in_gridlang_to_its_end(here):
    host = 'while read word != "output:": continue\nprint 1\nprint 2'
    here.write({"p.grid": "read grid\nassert height == 2", "i.grid": host, "cases/p/a.in": ""})
    assert here.report("p.grid", "--interactor", "i.grid", "--time-limit", 1)["passed"]


def test_a_checker_reads_what_the_interactor_wrote(here):
    host = "import sys; print(7, flush=True); open(sys.argv[2], 'w').write(input())"
    checker = "import sys; sys.exit(open(sys.argv[2]).read() != open(sys.argv[3]).read())"
    here.write(
        {**ECHO, "i.py": host, "c.py": checker, **pairs("cases/p", a=("", "7"), b=("", "8"))}
    )
    report = here.report("p.grid", "--interactor", "i.py", "--checker", "c.py")
    assert verdicts_of(report) == {"a": "AC", "b": "WA"}


UNRULY = """
import os, subprocess, sys, time
child = subprocess.Popen(["sleep", "90"])
with open("ids", "w") as file:
    print(os.getpid(), child.pid, file=file)
"""


@posix_only
@pytest.mark.parametrize("role", ["checker", "interactor"])
@pytest.mark.parametrize(
    "deed, message",
    [
        pytest.param("time.sleep(90)", "`t.py` exceeded its time limit", marks=pytest.mark.slow),
        ("os.kill(os.getpid(), 9)", "`t.py` was ended by signal 9"),
        ("sys.exit(3)", "`t.py` exited with status 3, where 0 accepts and 1, 2, 4 or 8 rejects"),
        ("while True: print('x' * 999)", "`t.py` exceeded its output limit"),
        ("while True: os.write(2, b'x' * 999)", "`t.py` exceeded its output limit"),
        ("while True: open(sys.argv[2], 'a').write('x' * 99999)", "`t.py` exceeded its output"),
    ],
)
def test_an_unruly_tool_leaves_nothing_behind(here, monkeypatch, role, deed, message):
    monkeypatch.setattr(checkers, "TOOL_OUTPUT", 1 << 20)
    if "sleep" in deed:
        monkeypatch.setattr(verdicts.Rules, "clock", lambda *_: 3)
    here.write({**ONE_CASE, "p.grid": "print 1", "t.py": UNRULY + deed})
    done = here("test", "p.grid", f"--{role}", "t.py")
    assert done.returncode == 1 and f"judge error; the {role} {message}" in done.stdout
    ids = list(map(int, Path("ids").read_text().split()))
    eventually(lambda: not any(map(is_running, ids)), seconds=10)


@posix_only
@pytest.mark.slow
def test_both_sides_waiting(here, monkeypatch):
    monkeypatch.setattr(verdicts.Rules, "clock", lambda *_: 3)
    here.write({**ONE_CASE, "t.py": UNRULY + "input()"})
    assert "TLE on cases/p/a.in: time limit exceeded; after 3 s the program was still waiting" in (
        here("test", "p.grid", "--interactor", "t.py").stdout
    )
    ids = list(map(int, Path("ids").read_text().split()))
    eventually(lambda: not any(map(is_running, ids)), seconds=10)


def test_a_program_that_floods_the_interactor(here):
    here.write({**ONE_CASE, "p.grid": 'while True: print "x" * 99999'})
    here.write({"t.py": "import sys\nwhile sys.stdin.buffer.read(9999): pass"})
    assert verdicts_of(here.report("p.grid", "--interactor", "t.py")) == {"a": "OLE"}


@pytest.mark.parametrize(
    "options, message",
    [
        ("--checker ./nowhere", "the checker `./nowhere` cannot be started"),
        ("--interactor ./nowhere", "the interactor `./nowhere` cannot be started"),
        ("--checker nowhere.py", "there is no such file"),
        ("--checker p.grid --ignore-case", "decides alone"),
    ],
)
def test_wrong_usage(here, options, message):
    here.write(ONE_CASE)
    done = here("test", "p.grid", *options.split())
    assert done.returncode == 2 and message in done.stderr


def test_stress_takes_them_too(here):
    here.write({"p.grid": GUESSER, **HOSTS, "g.grid": "print [50, 25, 1][read int - 1]"})
    done = here("stress", "p.grid", "--generator", "g.grid", "--interactor", "i.py", "--count", 3)
    assert done.returncode == 1 and "WA on seed 3" in done.stdout
    here.write({**ECHO, "r.grid": "print read int + 1", "c.py": "exit(5)"})
    tools = "stress", "p.grid", "--generator", "g.grid", "--count", 2
    assert here(*tools, "--reference", "r.grid", "--tolerance", 1).returncode == 0
    done = here(*tools, "--checker", "c.py")
    assert done.returncode == 2 and "on seed 1, the checker `c.py` exited" in done.stderr
    assert "give a --reference" in here(*tools).stderr
