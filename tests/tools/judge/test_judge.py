"""`gridlang test`."""

import json
import os
import shutil
import signal
import subprocess
import sys

import pytest
from support import (
    PROGRAMS,
    ROOT,
    SOLUTIONS,
    cases_in,
    environment,
    gridlang,
    in_this_process,
    needs_shared,
    shared_cases,
)
from support.judging import (
    cases_of,
    eventually,
    is_running,
    judged,
    on_a_terminal,
    posix_only,
    start,
    verdicts_of,
    write,
)

from gridlang.cli import main
from gridlang.tools.judge import memory, verdicts

needs_memory = pytest.mark.skipif(not memory.is_measurable(), reason="memory is not measured here")

DOUBLE = {"p.grid": "print 2 * read int", "cases/p/a.in": "2", "cases/p/a.out": "4"}
MOODY = """
    mood = read word
    if mood == "crash":
        print 1 // (len(mood) - 5)
    hoard = []
    while mood == "hoard":
        hoard.append([len(hoard)] * 100000)
    while mood == "chatter":
        print mood * 1000
    while mood == "spin":
        hoard = []
    print mood
"""
SPY = '''
    import sys
    from gridlang.extend import verb

    @verb('"spy"')
    def spy() -> None:
        """Name the slow modules that this process has."""
        print([n for n in ("lark", "rich", "gridlang.driver.compiler") if n in sys.modules])
'''
# Its case starts a process of its own, says who they both are, and then never ends.
LINGERING = {
    "p.grid": "linger",
    "cases/p/a.in": "",
    "cases/p/a.out": "",
    "linger.py": '''
        import os, subprocess, sys, time
        from gridlang.extend import verb

        @verb('"linger"')
        def linger() -> None:
            """Never end."""
            ids = [os.getpid()]
            if not os.environ.get("ALONE"):
                sleeper = [sys.executable, "-c", "import time; time.sleep(90)"]
                ids.append(subprocess.Popen(sleeper).pid)
            with open("ids.draft", "w") as file:
                print(*ids, file=file)
            os.rename("ids.draft", "ids")
            time.sleep(float(os.environ.get("NAP", 0)))
            while True:
                pass
    ''',
}


def moods(folder, *names):
    files = {f"cases/p/{name}.{suffix}": name for name in names for suffix in ("in", "out")}
    write(folder, {"p.grid": MOODY, **files})


def test_a_folder_of_real_programs(tmp_path):
    shutil.copytree(ROOT / "programs/cases", tmp_path / "elsewhere")
    for name in "belt", "spiral":
        shutil.copy(PROGRAMS[name], tmp_path)
    report = judged(tmp_path, tmp_path / "elsewhere", "--jobs", 2)
    assert report["passed"] and len(report["programs"]) == 2


@pytest.mark.slow
@needs_shared
@pytest.mark.parametrize("name", [name for name in SOLUTIONS if shared_cases(name).is_dir()])
def test_a_program_passes_the_judges_cases(name):
    report = judged(SOLUTIONS[name], shared_cases(name))
    assert report["passed"] and len(cases_of(report)) == len(list(cases_in(shared_cases(name))))
    assert not any(case["stderr"] for case in cases_of(report).values())


# Verdicts


def test_verdicts(tmp_path):
    moods(tmp_path, "fine", "wrong", "crash", "chatter", "spin")
    write(tmp_path, {"cases/p/wrong.out": "right"})
    report = judged("p.grid", "--time-limit", 1.5, "--jobs", 3, cwd=tmp_path)
    wanted = {"chatter": "OLE", "crash": "RE", "fine": "AC", "spin": "TLE", "wrong": "WA"}
    assert list(verdicts_of(report).items()) == list(wanted.items())
    cases = cases_of(report)
    assert cases["crash"]["stderr"].startswith("p.grid:4:")
    assert cases["wrong"]["difference"]["actual"] == {"line": 1, "column": 1, "cell": "wrong"}
    assert 0 < cases["fine"]["cpu_seconds"] < 1.5 <= cases["spin"]["cpu_seconds"]


@needs_memory
def test_memory_limit(tmp_path):
    moods(tmp_path, "fine", "hoard")
    report = judged("p.grid", "--memory-limit", 100, "--time-limit", 2, cwd=tmp_path)
    assert verdicts_of(report) == {"fine": "AC", "hoard": "MLE"}
    assert cases_of(report)["fine"]["memory_mb"] < 100 <= cases_of(report)["hoard"]["memory_mb"]


@needs_memory
def test_a_peak_just_before_the_end_counts(tmp_path):
    write(tmp_path, {**DOUBLE, "p.grid": "print 4\nnew grid 3000 by 3000 filled read int"})
    assert 68 < cases_of(judged("p.grid", cwd=tmp_path))["a"]["memory_mb"] < 200
    assert verdicts_of(judged("p.grid", "--memory-limit", 68, cwd=tmp_path)) == {"a": "MLE"}
    assert verdicts_of(judged("p.grid", "--max-cells", 100, cwd=tmp_path)) == {"a": "RE"}


@needs_memory
@pytest.mark.slow
def test_the_judges_own_memory_is_not_charged(tmp_path):
    write(
        tmp_path,
        {**DOUBLE, "ballast.py": SPY + "    print('loading')\n    BALLAST = b'x' * (200 << 20)"},
    )
    report = judged("p.grid", "--plugin", "ballast.py", "--memory-limit", 100, cwd=tmp_path)
    assert verdicts_of(report) == {"a": "AC"}


@posix_only
def test_macos_gives_memory_in_bytes(tmp_path, monkeypatch, capsys):
    def wait4(*arguments, real=os.wait4):
        ended, status, usage = real(*arguments)
        return ended, status, type(usage)((*usage[:2], 30 << 20, *usage[3:]))

    write(tmp_path, DOUBLE)
    without_proc(monkeypatch, "darwin")
    monkeypatch.setattr(os, "wait4", wait4)
    assert main(["test", str(tmp_path / "p.grid"), "--json"]) == 0
    assert cases_of(json.loads(capsys.readouterr().out))["a"]["memory_mb"] == 30


def without_proc(monkeypatch, platform):
    blind = "import gridlang.tools.judge.memory as m; m.peak_so_far = lambda: None; "
    monkeypatch.setattr(verdicts, "START_WORKER", blind + verdicts.START_WORKER)
    monkeypatch.setattr(memory, "peak_so_far", lambda process="self": None)
    monkeypatch.setattr(memory, "sys", type("System", (), {"platform": platform}))


def test_where_memory_cannot_be_measured_it_says_so_and_goes_on(tmp_path, monkeypatch, capsys):
    write(tmp_path, DOUBLE)
    without_proc(monkeypatch, "win32")
    monkeypatch.delattr(os, "wait4", raising=False)
    assert main(["test", str(tmp_path / "p.grid"), "--memory-limit", "1"]) == 0
    shown = capsys.readouterr()
    assert "memory cannot be measured" in shown.err
    name, verdict, seconds, _, peak = shown.out.split("\n")[2].split()
    assert (name, verdict, peak) == ("a", "AC", "-") and float(seconds) > 0


@pytest.mark.slow
def test_a_case_never_compiles_even_without_a_cache(tmp_path):
    write(tmp_path, {**DOUBLE, "p.grid": "spy", "cases/p/a.out": "[]", "spy.py": SPY})
    no_cache = {"GRIDLANG_CACHE": str(tmp_path / "p.grid" / "cache")}
    assert judged("p.grid", "--plugin", "spy.py", cwd=tmp_path, env=no_cache)["passed"]


# Leaving nothing behind


def lingering(folder, *options, **env):
    write(folder, LINGERING)
    judge = start("test", "p.grid", "--plugin", "linger.py", *options, cwd=folder, env=env)
    eventually((folder / "ids").exists)
    return judge, list(map(int, (folder / "ids").read_text().split()))


@posix_only
@pytest.mark.parametrize(
    "env", [{}, pytest.param({"NAP": "90"}, marks=pytest.mark.slow)], ids=["busy", "asleep"]
)
@pytest.mark.slow
def test_no_process_is_left_after_a_time_out(tmp_path, env):
    judge, ids = lingering(tmp_path, "--time-limit", "0.5", **env)
    assert "TLE" in judge.communicate(timeout=60)[0]
    eventually(lambda: not any(map(is_running, ids)), seconds=10)


@posix_only
@pytest.mark.parametrize("name", ["SIGINT", "SIGTERM", "SIGHUP"])
def test_no_process_is_left_after_a_signal(tmp_path, name):
    number = getattr(signal, name)
    before = signal.signal(number, lambda *_: None)  # were it ignored, the judge would inherit that
    try:
        judge, ids = lingering(tmp_path, "--time-limit", "90")
    finally:
        signal.signal(number, before)
    assert all(map(is_running, ids))
    judge.send_signal(number)
    assert judge.communicate(timeout=30)[1] == "" and judge.returncode == 128 + number
    eventually(lambda: not any(map(is_running, ids)), seconds=10)
    assert not list(tmp_path.glob("gridlang-*"))


@posix_only
@pytest.mark.slow
def test_a_case_keeps_to_its_time_even_if_the_judge_is_killed(tmp_path):
    judge, [case] = lingering(tmp_path, "--time-limit", "1", ALONE="1")
    judge.kill()
    judge.communicate()
    eventually(lambda: not is_running(case))


# Finding cases


@posix_only
def test_layouts(tmp_path):
    pairs = [("test/sample-10.in", "test/sample-10.out"), ("test/sample-2.in", "test/sample-2.out")]
    pairs += [("data/secret/g1/a.b.in", "data/secret/g1/a.b.ans"), ("7/input.txt", "7/output.txt")]
    pairs += [("../away/far.in", "../away/far.out"), (".git/x.in", ".git/x.out")]
    files = {name: text for pair in pairs for name, text in zip(pair, "24", strict=True)}
    write(tmp_path / "all", {**files, "data/secret/g1/a.b.out": "mine", "alone.in": "1"})
    write(tmp_path, DOUBLE)
    (tmp_path / "all/data/link.in").symlink_to("secret/g1/a.b.in")
    (tmp_path / "all/data/link.ans").symlink_to("secret/g1/a.b.ans")
    (tmp_path / "all/linked").symlink_to("../away")
    (tmp_path / "all/test/loop").symlink_to("..")
    report = judged("p.grid", "all", cwd=tmp_path)
    assert report["passed"] and report["programs"][0]["unanswered"] == ["all/alone.in"]
    assert list(cases_of(report)) == [
        "7", "data/link", "data/secret/g1/a.b", "linked/far", "test/sample-2", "test/sample-10",
    ]  # fmt: skip
    report = judged("p.grid", "cases/p/a.in", "cases/p/a.out", "all/7", cwd=tmp_path)
    assert list(cases_of(report)) == ["cases/p/a", "all/7"]


def test_a_folder_of_programs_goes_on_past_a_broken_one(tmp_path):
    write(tmp_path / "sub", {**DOUBLE, "library.grid": "x = 1"})
    write(tmp_path, {**DOUBLE, "p.grid": "print nothing"})
    done = gridlang("test", ".", cwd=tmp_path)
    assert done.returncode == 1 and "p.grid:1:7: error:" in done.stdout
    assert done.stdout.endswith(
        "no cases for sub/library.grid\n"
        "1 of 2 cases passed in 2 programs (1 not judged)\n"
        "failed: p.grid\n"
    )


@posix_only
def test_a_bad_file_is_not_blamed_on_the_program(tmp_path):
    write(tmp_path, {**DOUBLE, "cases/p/b.in": "1", "cases/p/b.out": "2\n가".encode("cp949")})
    write(tmp_path, {"cases/p/c.out": "2", "cases/p/d.out": "2"})
    (tmp_path / "cases/p/c.in").symlink_to("gone")
    os.mkfifo(tmp_path / "cases/p/d.in")
    report = judged("p.grid", cwd=tmp_path)
    assert verdicts_of(report) == {"a": "AC"} and not report["passed"]
    undecodable, missing, pipe = report["programs"][0]["errors"]
    assert undecodable.startswith("cases/p/b.out:2:1: error: this file is not UTF-8")
    assert "cannot read cases/p/c.in" in missing and "not a plain file" in pipe


@pytest.mark.parametrize(
    "arguments, status, message",
    [
        ("q.grid", 1, "no cases found in cases"),
        ("p.grid alone", 1, "x.in has no answer"),
        ("alone", 1, "there is no .grid file"),
        (". alone", 1, "no program in . has any"),
        ("none.grid", 2, "no file or folder none.grid"),
        ("p.grid cases/p none", 2, "no file or folder none"),
        ("p.grid q.grid", 2, "is a program"),
        ("p.cpp", 2, "give its source: gridlang test p.grid --export cpp"),
        ("main.PY cases/p", 2, "gridlang test PROGRAM.grid --export python"),
        ("p.grid --export cpp --backend python", 2, "an export runs as it is"),
        ("p.grid notes.txt", 2, "is not a case"),
        ("p.grid --time-limit nan", 2, "expected a number of seconds"),
        ("p.grid --jobs 0", 2, "expected a whole number"),
    ],
)
def test_nothing_to_judge(tmp_path, arguments, status, message):
    write(tmp_path, {**DOUBLE, "q.grid": "print 1", "alone/x.in": "1", "notes.txt": ""})
    write(tmp_path, {"p.cpp": "int main() {}", "main.PY": "import sys"})
    done = in_this_process("test", *arguments.split(), cwd=tmp_path)
    assert (done.returncode, done.stdout) == (status, "") and message in done.stderr


# What is shown


@posix_only
@pytest.mark.parametrize("form", [[], ["--json"]], ids=["table", "json"])
def test_verdicts_come_as_they_are_known_and_outlast_ctrl_c(tmp_path, form):
    """The first case never ends. The last has begun only when the one between has been judged."""
    checker = "import sys, time\nif 'last' in open(sys.argv[1]).read():\n"
    checker += "    open('begun', 'w')\n    time.sleep(90)\nexit(1)"
    write(tmp_path, {"p.grid": MOODY, "c.py": checker})
    write(tmp_path / "cases/p", {"a.in": "spin", "b.in": "wrong", "c.in": "last"})
    before = signal.signal(signal.SIGINT, signal.default_int_handler)
    try:
        options = "--checker", "c.py", "--jobs", "2", "--time-limit", "90"
        judge = start("test", "p.grid", *options, *form, cwd=tmp_path)
    finally:
        signal.signal(signal.SIGINT, before)
    try:
        if not form:
            assert [judge.stdout.readline() for _ in range(3)][2].split()[:2] == ["b", "WA"]
        eventually((tmp_path / "begun").exists)
    finally:
        judge.send_signal(signal.SIGINT)
    shown, errors = judge.communicate(timeout=30)
    assert (judge.returncode, errors) == (130, "")
    if form:
        report = json.loads(shown)
        assert report["interrupted"] and not report["passed"] and verdicts_of(report) == {"b": "WA"}
        assert report["programs"][0]["not_judged"] == ["a", "c"]
    else:
        assert "WA on cases/p/b.in" in shown
        assert shown.endswith("interrupted: 0 of 3 cases passed (1 WA, 2 not judged)\n")


def test_fail_fast(here, tmp_path):
    moods(tmp_path, "a", "crash", "spin")
    write(tmp_path / "z", DOUBLE)
    done = here("test", ".", "--fail-fast")
    assert done.returncode == 1 and "z/p.grid" not in done.stdout
    assert done.stdout.endswith(
        "1 of 4 cases passed in 2 programs (1 RE, 2 not judged)\nfailed: p.grid\n"
    )
    assert verdicts_of(here.report(".", "--fail-fast")) == {"a": "AC", "crash": "RE"}


def test_the_keys_of_the_json_report(tmp_path):
    write(tmp_path / "set", {**DOUBLE, "cases/p/a.out": "5", "cases/p/b.in": "1", "q.grid": ""})
    report = judged("set", cwd=tmp_path)
    [program], [case] = report["programs"], cases_of(report).values()
    assert (report["passed"], report["without_cases"]) == (False, ["set/q.grid"])
    assert report["memory_measured"] == memory.is_measurable() == bool(case["memory_mb"])
    assert (program["program"], program["passed"], program["errors"]) == ("set/p.grid", False, [])
    assert program["unanswered"] == ["set/cases/p/b.in"]
    assert (case["input"], case["answer"]) == ("set/cases/p/a.in", "set/cases/p/a.out")
    assert (case["name"], case["verdict"], case["stderr"]) == ("a", "WA", "")
    assert case["difference"] == {
        "expected": {"line": 1, "column": 1, "cell": "5"},
        "actual": {"line": 1, "column": 1, "cell": "4"},
    }


@pytest.mark.slow
def test_compare_chooses_the_mode(tmp_path):
    write(tmp_path, {**DOUBLE, "cases/p/a.out": b" 4\n", "cases/p/b.in": "2", "cases/p/b.out": "4"})
    found = [judged("p.grid", "--compare", m, cwd=tmp_path) for m in ("exact", "lines", "tokens")]
    assert [" ".join(verdicts_of(report).values()) for report in found] == [
        "WA WA", "WA AC", "AC AC",
    ]  # fmt: skip


@posix_only
def test_names_and_outputs_stay_text(tmp_path):
    name = "cases/p/[red]-:smile: $(x)\x1b[2J격자"
    write(tmp_path, {"p.grid": "print read line", f"{name}.in": "[/b]", f"{name}.out": "\x1b[2J"})
    done = gridlang("test", "p.grid", cwd=tmp_path, env={"FORCE_COLOR": "1"})
    assert "[red]-:smile: $(x)?[2J격자  WA" in done.stdout and "\x1b" not in done.stdout
    assert "1: \\x1b[2J | 1: [/b]" in done.stdout
    done = gridlang("test", "p.grid", cwd=tmp_path, env={"PYTHONIOENCODING": "ascii"})
    assert (done.returncode, done.stderr) == (1, "")


@posix_only
def test_colour_only_on_a_terminal_that_wants_it(tmp_path):
    write(tmp_path, DOUBLE)
    assert "\x1b[1;32mAC" in on_a_terminal("test", "p.grid", cwd=tmp_path, env={})
    plain = on_a_terminal("test", "p.grid", cwd=tmp_path, env={"NO_COLOR": "1"})
    assert "AC" in plain and "\x1b" not in plain


@pytest.mark.parametrize(
    "arguments, wanted",
    [("test p.grid", True), ("test p.grid --json", False), ("export p.grid", False)],
)
def test_rich_is_imported_only_to_draw(tmp_path, arguments, wanted):
    write(tmp_path, DOUBLE)
    command = [sys.executable, "-X", "importtime", "-m", "gridlang", *arguments.split()]
    done = subprocess.run(command, cwd=tmp_path, env=environment(), capture_output=True, check=True)
    assert (b"rich.console" in done.stderr) == wanted


@posix_only
@pytest.mark.slow
def test_watch_follows_the_program_its_library_and_its_cases(tmp_path):
    program = 'use "lib/lib.grid"\nprint f(read int)'
    write(tmp_path, {**DOUBLE, "p.grid": program, "lib/lib.grid": "def f(n):\n    return n"})
    edits = [
        ({}, {"a": "WA"}),
        ({"lib/lib.grid": "def f(n):\n    return n +"}, {}),
        ({"lib/lib.grid": "def f(n):\n    return n + 2"}, {"a": "AC"}),
        ({"cases/p/b.in": "3", "cases/p/b.out": "6"}, {"a": "AC", "b": "WA"}),
        ({"p.grid": DOUBLE["p.grid"]}, {"a": "AC", "b": "AC"}),
    ]
    log = tmp_path / "log"
    with log.open("w") as stderr:
        judge = start("test", "p.grid", "--watch", "--json", cwd=tmp_path, stderr=stderr)
    try:
        for number, (files, wanted) in enumerate(edits, 1):
            write(tmp_path, files)
            eventually(lambda number=number: log.read_text().count("watching") == number)
            assert verdicts_of(json.loads(judge.stdout.readline())) == wanted
    finally:
        judge.terminate()
        judge.communicate()
