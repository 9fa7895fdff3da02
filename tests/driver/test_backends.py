"""Running on either back end, or on both in turn, gives what Python alone gives.

Compiling is slow, so one program does many things, as the first word of its input says.
"""

import os
import random
import signal
import subprocess
from concurrent.futures import ThreadPoolExecutor
from subprocess import PIPE

import pytest
import support
from support.extending import write
from support.talking import converse

import gridlang
from gridlang.driver import running
from gridlang.driver.native import background
from gridlang.driver.native.session import NativeSession
from gridlang.driver.native.toolchain import find_compiler
from gridlang.driver.relay import Once

pytestmark = pytest.mark.skipif(not hasattr(os, "posix_spawn"), reason="native code cannot run")

SOURCE = """\
def spin(steps):
    x = 1
    for i in 1..steps: x = (x * 31 + i) % 1000003
    return x

while not eof:
    job = read word
    if job == "add":
        read a, b
        print a + b
    elif job == "spin": print "격자", spin(read int)
    elif job == "count":
        for i in 1..(read int): print "é" * (i % 7), i
    elif job == "double":
        x = 1
        repeat read int: x *= 2
        print x
    elif job == "divide": print 6 // read int
    elif job == "chars":
        read grid of chars
        show grid
    elif job == "list": print read 3 ints
    elif job == "stop": stop
"""
CLEAN = {
    "plain": "add 1 2",
    "nothing": "",
    "odd bytes": "\ufeffadd\xa01 2\r\nadd 3,4".encode("utf-16-le"),
    "much output": "count 30000",
    "a grid": "add 1 2 chars\n#가\n..\n\nadd 3 4",
    "unread words": "stop now and\nlater",
    "unread lines": "stop\n\n  later",
    "unread after many lines": "chars\n#\n\n" + "add 1 2\n" * 9 + "stop\n\n later\n",
    "unread on the last line": "add 1 2\n" * 9 + "stop now",
    "folded": "list 1\n2 3 stop",
}
HANDED_BACK = {
    "overflow": ("count 9000 chars\n#\n\ndouble 70 add 1 2 stop 5", "overflow", 16),
    "error": ("count 9000 divide 0", "error", 18),
    "bad input": ("add 1 2\nadd 1 x", "error", 9),
    "a size line": ("chars\n2 3\n#.#\n...", "error", 20),
}


@pytest.fixture(scope="module")
def program():
    return gridlang.compile(SOURCE)


@pytest.fixture(scope="module")
def path(tmp_path_factory):
    """The program as a file, with its binary in the cache."""
    path = write(tmp_path_factory.mktemp("backends") / "jobs.grid", SOURCE)
    done = support.gridlang("run", "--backend", "native", path)
    assert (done.returncode, done.stderr) == (0, "")
    return path


@pytest.fixture
def endings(monkeypatch):
    """How each run of a binary ends."""
    found, run = [], NativeSession.run

    def noting(*arguments):
        ending = run(*arguments)
        found.append(ending.reason)
        return ending

    monkeypatch.setattr(NativeSession, "run", noting)
    return found


def outcome(program, given, backend, **options):
    try:
        result = program.run(given, backend=backend, **options)
    except gridlang.GridlangError as problem:
        return problem.output, str(problem)
    return result.output, repr(result.grid), result.shown, list(map(str, result.warnings))


@pytest.mark.parametrize("name", CLEAN)
@pytest.mark.compiler
def test_a_binary_gives_the_same_result(program, name, endings):
    assert outcome(program, CLEAN[name], "native") == outcome(program, CLEAN[name], "python")
    assert endings == ["done"]


@pytest.mark.parametrize("name", HANDED_BACK)
@pytest.mark.compiler
def test_python_goes_on_where_a_binary_cannot(program, name, endings, monkeypatch):
    given, reason, line = HANDED_BACK[name]
    assert outcome(program, given, "native") == outcome(program, given, "python")
    assert endings == [reason]
    monkeypatch.setenv("GRIDLANG_HAND_BACK", "0")
    with pytest.raises(gridlang.GridlangError, match=f"native code stopped: {reason}") as caught:
        program.run(given, backend="native")
    assert caught.value.diagnostic.span.line == line


@pytest.mark.parametrize("given", [b"add 1 2 \xff", "add 1 2 \ud800"])
@pytest.mark.compiler
def test_input_that_is_not_text_is_left_to_python(program, given, endings):
    assert outcome(program, given, "native") == outcome(program, given, "python")
    assert endings == ["unusual"]


@pytest.mark.parametrize(
    "grids", [[[[1, -2]], [[2**70, 1]], [], [[], []]], [[[True, False]]], [[["", "a\nb", "가"]]]]
)
@pytest.mark.compiler
def test_a_given_grid(grids, endings):
    program = gridlang.compile("reverse grid", backend="native")
    for grid in grids:
        assert outcome(program, "", None, grid=grid) == outcome(program, "", "python", grid=grid)
    assert endings.count("done") >= len(grids) - 1 and endings[0] == "done"


def test_either_side_may_be_ahead_at_any_character():
    chance = random.Random(3)
    for _ in range(200):
        shown, text = [], "abcdefghijklmnopqrstuvwxyz"
        once = Once(shown.append)
        sides, places = [once.side(), once.side()], [0, 0]
        while min(places) < len(text):
            side, size = chance.randrange(2), chance.randrange(5)
            sides[side](text[places[side] : places[side] + size])
            places[side] += size
            assert "".join(shown) == text[: max(places)]


@pytest.mark.parametrize("last, reason", [("stop 1", "done"), ("double 70", "overflow")])
@pytest.mark.parametrize("first", ["count 300000", "count 5 chars\n#\n\nspin 2000000"])
@pytest.mark.compiler
def test_a_binary_takes_over_in_the_middle(program, first, last, reason, endings, monkeypatch):
    program.run(backend="native")
    monkeypatch.setattr(
        "gridlang.driver.build_inputs.BuildInputs.may_have_a_binary", lambda _: False
    )
    monkeypatch.setattr(background.Builder, "start", lambda *_: None)
    monkeypatch.setattr(running, "PATIENCE", 0.005)
    given = f"{first} add 1 2 {last}"
    assert outcome(program, given, "auto") == outcome(program, given, "python")
    assert endings == ["done", reason]
    assert signal.getsignal(signal.SIGVTALRM) == signal.SIG_DFL


@pytest.mark.compiler
def test_a_long_first_run_goes_native_unasked(endings):
    source = "print 0\nx = 1\nfor i in 1..(read int): x = (x * 5 + 1) % 4096\nprint x"
    program = gridlang.compile(source, backend="auto")
    assert program.run("4096").output == "0\n1\n"
    assert (background.BUILDERS, endings) == ({}, [])
    assert program.run(str(4096 * 100_000)).output == "0\n1\n"
    assert endings == ["done"]
    os.waitpid(background.BUILDERS.popitem()[1], 0)


@pytest.mark.compiler
def test_runs_in_other_threads(program, endings):
    program.run(backend="native")
    with ThreadPoolExecutor(3) as pool:
        outputs = pool.map(lambda n: program.run(f"add {n} 1", backend="auto").output, range(9))
    assert list(outputs) == [f"{n + 1}\n" for n in range(9)]
    assert endings == ["done"] * 10


def test_a_python_plugin_stays_on_python(tmp_path):
    text = """@maker('"mixture"')\ndef f() -> int:\n "7"\n return 7"""
    text = f"from gridlang.extend import maker\n{text}"
    program = gridlang.compile("print mixture", plugins=write(tmp_path / "mine.py", text))
    result = program.run(backend="native")
    assert result.output == "7\n" and "mixture" in str(result.warnings[0])
    write(tmp_path / "p.grid", "print mixture")
    done = support.gridlang("export", "p.grid", "--to=cpp", "--plugin=mine.py", cwd=tmp_path)
    assert (done.returncode, done.stdout) == (1, "") and "mixture" in done.stderr


def test_a_back_end_that_does_not_exist(program, monkeypatch):
    with pytest.raises(ValueError, match="not 'cpp'"):
        program.run(backend="cpp")
    monkeypatch.setenv("GRIDLANG_BACKEND", "cpp")
    with pytest.raises(gridlang.GridlangError, match="GRIDLANG_BACKEND is `cpp`"):
        program.run()


# The command


def start(path, **options):
    command = [*support.COMMAND, "run", path, "--backend", "native"]
    pipes = {"stdin": PIPE, "stdout": PIPE, "stderr": PIPE}
    return subprocess.Popen(command, env=support.environment(), **pipes, **options)


@pytest.mark.parametrize("given", ["add 1 2 chars\n#\n\nadd 3 4 stop 5", "add 1 2 divide 0"])
@pytest.mark.compiler
def test_the_command_keeps_the_order_of_its_two_streams(path, given):
    def said(backend):
        command = [*support.COMMAND, "run", path, "--backend", backend]
        streams = {"input": given.encode(), "stdout": PIPE, "stderr": subprocess.STDOUT}
        done = subprocess.run(command, env=support.environment(), **streams)
        return done.returncode, done.stdout

    assert said("native") == said("python")


@pytest.mark.compiler
def test_a_conversation_goes_on_across_a_hand_back(path):
    with start(path) as process:
        answers = converse(process, [b"add 1 2\n", b"double 64\n", b"add 3 4\n"])
        assert answers == [b"3\n", b"%d\n" % 2**64, b"7\n"]
        assert process.communicate(timeout=60) == (b"", b"")


@pytest.mark.compiler
def test_a_closed_pipe_ends_a_binary_quietly(path):
    with start(path) as process:
        converse(process, [b"count 1000000000000\n"])
        process.stdout.close()
        assert (process.wait(60), process.stderr.read()) == (141, b"")


@pytest.mark.parametrize("number, status", [(signal.SIGINT, 130), (signal.SIGTERM, -15)])
@pytest.mark.compiler
def test_a_binary_ends_with_the_command(path, number, status):
    """It shares the command's standard error, which closes only when both have ended."""
    with start(path, preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL)) as process:
        assert converse(process, [b"add 1 2 chars\n#\n\nspin 100000000000\n"]) == [b"3\n"]
        process.send_signal(number)
        output, errors = process.communicate(timeout=60)
        assert (output, process.returncode) == (b"", status) and b"Traceback" not in errors


@pytest.mark.compiler
def test_an_export_to_cpp(tmp_path):
    write(tmp_path / "p.grid", "repeat 2: print 2 * read int")
    for _ in "new", "replaced":
        assert support.gridlang("export", "p.grid", "-o", "p.cpp", cwd=tmp_path).returncode == 0
    text = support.gridlang("export", "p.grid", "--to", "cpp", cwd=tmp_path).stdout
    assert text == (tmp_path / "p.cpp").read_text()
    subprocess.run([*find_compiler(), "-std=c++17", "p.cpp"], cwd=tmp_path, check=True)
    with subprocess.Popen(tmp_path / "a.out", stdin=PIPE, stdout=PIPE) as process:
        assert converse(process, [b"1\n", b"4\n"]) == [b"2\n", b"8\n"]
    clash = support.gridlang("export", "p.grid", "--to", "cpp", "-o", "p.py", cwd=tmp_path)
    assert clash.returncode == 2 and not (tmp_path / "p.py").exists()
