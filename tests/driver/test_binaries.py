"""Finding a compiler and keeping its binaries. Shell scripts stand in for the compilers."""

import os
import signal
import stat
import subprocess
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest
import support
from support.talking import wait_until

import gridlang
from gridlang.driver import forking, running
from gridlang.driver.native import background, building
from gridlang.driver.native.toolchain import find_compiler

pytestmark = pytest.mark.skipif(not hasattr(os, "posix_spawn"), reason="native code cannot run")

# Its "binary" is a script that says nothing, which is how a crash looks.
WORKS = r'echo >> "$0.log"; printf "#!/bin/sh\n#%0999d\n" 0 > program'


@pytest.fixture
def compiler(tmp_path, monkeypatch):
    """Installs a compiler, and a cache of this test's own."""
    monkeypatch.setenv("GRIDLANG_CACHE", str(support.cache_with_tables(tmp_path / "cache")))
    path = tmp_path / "my c++"

    def install(script=WORKS):
        path.write_text(f"#!/bin/sh\n{script}\n")
        path.chmod(0o700)
        monkeypatch.setenv("CXX", str(path))
        return [str(path)]

    return install


def times_run(command):
    return len(Path(command[0] + ".log").read_text())


def test_where_a_compiler_is_looked_for(tmp_path, monkeypatch):
    monkeypatch.delenv("CXX", raising=False)
    monkeypatch.setenv("PATH", f".:{tmp_path}")
    monkeypatch.chdir(tmp_path)
    assert find_compiler() is None
    for name in "clang++", "g++":
        (tmp_path / name).touch(0o700)
        assert find_compiler() == [str(tmp_path / name)]
    monkeypatch.setenv("CXX", "clang++ -O1")
    assert find_compiler() == [str(tmp_path / "clang++"), "-O1"]


@pytest.mark.parametrize("variable, said", [("PATH", "neither g"), ("CXX", "CXX names")])
def test_without_a_compiler(variable, said, tmp_path, monkeypatch):
    program = gridlang.compile("x = 0\nfor i in 1..500000: x ^= i\nprint x")
    monkeypatch.delenv("CXX", raising=False)
    monkeypatch.setenv(variable, str(tmp_path / "nothing"))
    monkeypatch.setattr(running, "PATIENCE", 0.001)
    assert program.run(backend="auto").output == "500000\n" and not background.BUILDERS
    with pytest.raises(gridlang.GridlangError, match=said) as caught:
        program.run(backend="native")
    assert "apt install g++" in caught.value.diagnostic.hint


def test_where_no_process_can_be_started(monkeypatch):
    """As in a browser, or on Windows."""
    program = gridlang.compile("print 1")
    monkeypatch.delattr(os, "posix_spawn")
    monkeypatch.delattr("_signal.setitimer")
    assert program.run(backend="auto").output == "1\n"
    with pytest.raises(gridlang.GridlangError, match="but not here"):
        program.run(backend="native")


def test_a_compiler_that_fails(compiler):
    compiler("echo no such header; exit 1")
    with pytest.raises(gridlang.GridlangError, match="(?s)could not compile.*no such header"):
        gridlang.compile("print 1").run(backend="native")


def test_a_binary_that_crashes_hands_back(compiler):
    compiler()
    assert gridlang.compile("print read int").run("7", backend="native").output == "7\n"


def test_a_binary_is_made_again_when_anything_that_went_into_it_changes(compiler, tmp_path):
    def run(number, **options):
        (tmp_path / "lib.grid").write_text(f"n = {number}")
        source = 'use "lib.grid"\nprint n'
        gridlang.compile(source, path=tmp_path / "a.grid", **options).run(backend="native")
        return times_run(command)

    command = compiler()
    assert [run(1), run(1), run(2), run(1)] == [1, 1, 2, 2]
    compiler(WORKS + " # a new version")
    assert [run(1), run(1)] == [3, 3]


@pytest.mark.parametrize(
    "spoil", [lambda path: path.write_bytes(path.read_bytes()[:-1]), lambda path: path.chmod(0o777)]
)
def test_binaries_are_private_and_whole(compiler, spoil):
    command = compiler()
    path = Path(building.compiled("text", command))
    assert [stat.S_IMODE(p.stat().st_mode) for p in (path, *path.parents[:2])] == [0o700] * 3
    spoil(path)
    assert building.compiled("text", command) == str(path) and times_run(command) == 2
    path.parent.chmod(0o777)
    with pytest.raises(gridlang.GridlangError, match="others can write to it"):
        building.compiled("text", command)


def test_of_many_who_want_a_binary_one_compiles_it(compiler):
    command = compiler("sleep 0.1; " + WORKS)
    with ThreadPoolExecutor(6) as pool:
        paths = set(pool.map(lambda _: building.compiled("text", command), range(6)))
    assert (len(paths), times_run(command)) == (1, 1)


def test_the_binaries_used_longest_ago_are_dropped(compiler, monkeypatch):
    command = compiler()
    monkeypatch.setattr(building, "MAX_BYTES", 3500)
    for number in range(8):
        favourite = Path(building.compiled("favourite", command))
        os.utime(building.compiled(str(number), command), (number, number))
    assert len(list(favourite.parent.glob("[!.]*"))) == 3 and times_run(command) == 9


def test_ctrl_c_while_compiling_leaves_nothing(compiler, tmp_path):
    os.mkfifo(tmp_path / "alive")
    compiler(f'echo half > program; (sleep 30; echo still here) > "{tmp_path}/alive"')
    process = subprocess.Popen(
        [*support.COMMAND, "run", "-e", "print 1", "--backend=native"],
        env=support.environment(),
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    )
    with process, open(tmp_path / "alive") as alive:
        process.send_signal(signal.SIGINT)
        assert (process.wait(60), alive.read()) == (130, "")
    assert [path.name[:6] for path in (tmp_path / "cache" / "native").iterdir()] == [".lock-"]


@pytest.mark.parametrize("number", [1, 2])
def test_ctrl_c_just_as_a_process_has_started_leaves_none(compiler, tmp_path, monkeypatch, number):
    started = []

    class Interrupted(subprocess.Popen):
        def __init__(self, *arguments, **options):
            super().__init__(*arguments, **options)
            started.append(self)
            if len(started) == number:
                self.stdin and self.stdin.close()  # as `Popen` does when it is interrupted
                raise KeyboardInterrupt

    monkeypatch.setattr(subprocess, "Popen", Interrupted)
    with pytest.raises(KeyboardInterrupt):
        building.compiled("text", compiler("sleep 30"))
    for process in started:
        with process:
            assert process.wait(60) == -signal.SIGKILL


def test_a_build_that_nobody_waits_for_gives_way_and_ends_at_an_edit(compiler, tmp_path):
    os.mkfifo(tmp_path / "alive")
    compiler(f'(echo $$; sleep 100; echo still here) > "{tmp_path}/alive"')
    program = tmp_path / "a.grid"
    program.write_text("x = 0\nfor i in 1..3000000: x ^= i\nprint x + read int")
    command = [*support.COMMAND, "run", program, "--backend", "auto"]
    run = subprocess.Popen(command, env=support.environment(), stdin=subprocess.PIPE)
    with run, open(tmp_path / "alive") as alive:
        process = int(alive.readline())
        assert os.getpriority(os.PRIO_PROCESS, process) == os.nice(0)
        run.communicate(b"1")
        wait_until(lambda: os.getpriority(os.PRIO_PROCESS, process) >= forking.LOW_PRIORITY)
        program.write_text("print 1")
        assert alive.read() == ""
    wait_until(lambda: not list((tmp_path / "cache" / "native").glob(".draft-*")))


@pytest.mark.slow
def test_a_run_does_not_wait_for_the_compiler_which_finishes_for_the_cache(compiler, tmp_path):
    os.mkfifo(tmp_path / "gate")
    compiler(f'echo "$@" >> "{tmp_path}/flags"; cat "{tmp_path}/gate"; {WORKS}')
    source = "x = 0\nfor i in 1..4000000: x ^= i\nprint x"
    home = tmp_path / "cache" / "native"
    for added, counts in ("", (1, 2, 3)), (" + x - x", (4, 5)):
        done = support.gridlang("run", "-e", source + added, env={"GRIDLANG_BACKEND": ""})
        assert (done.stdout, done.stderr) == ("4000000\n", "")
        for made in counts:
            (tmp_path / "gate").write_text("")
            wait_until(lambda n=made: len(list(home.glob("[!.]*"))) == n)
    lines = (tmp_path / "flags").read_text().splitlines()
    assert [line.rpartition(" -O")[2][0] for line in lines] == ["g", "2", "2", "g", "2"]
    # The second made the shared core, and the next program's quick binary is linked with that.
    assert lines[1].startswith("-c ")
    assert [str(home) in line for line in lines] == [False, False, False, True, False]
