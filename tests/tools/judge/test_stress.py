"""`gridlang stress`."""

import shlex
import signal
import sys

import pytest
from support import PROBLEMS, PROGRAMS, gridlang, in_this_process
from support.judging import eventually, is_running, on_a_terminal, posix_only, start, write

from gridlang.tools.judge import stress

PYTHON = shlex.quote(sys.executable)
BELT = PROBLEMS / "belt"
BELT_GENERATOR = f"{PYTHON} {shlex.quote(str(BELT / 'generate.py'))} {{seed}} small"

# The program is wrong on three words or more. The seeds 1 to 6 give 2, 6, 5, 3, 4 and 1 words.
FILES = {
    "p.grid": "print min(len((read line).split()), 2)",
    "gen.py": "import sys; print('x ' * [2, 6, 5, 3, 4, 1][(int(sys.argv[1]) - 1) % 6])",
    "ref.py": "print(len(input().split()))",
    "gen.grid": 'print "x " * [2, 6, 5, 3, 4, 1][(read int - 1) % 6]',
    "ref.grid": "print len((read line).split())",
}


def options(generator="gen.py {seed}", reference="ref.py", count=6):
    return "--generator", generator, "--reference", reference, "--count", str(count)


@pytest.fixture
def folder(tmp_path):
    write(tmp_path, FILES)
    return tmp_path


def saved(folder):
    return {path.name: path.read_text().strip() for path in folder.glob("cases/p/*")}


@pytest.mark.slow
def test_it_finds_a_belt_that_forgets_to_reverse_its_lower_side(tmp_path):
    lines = PROGRAMS["belt"].read_text().split("\n")
    write(tmp_path, {"belt.grid": "\n".join(line for line in lines if "reverse" not in line)})
    tools = options(BELT_GENERATOR, str(BELT / "reference.py"), 20)
    done = gridlang("stress", "belt.grid", *tools, cwd=tmp_path)
    assert done.returncode == 1 and "wrong answer" in done.stdout
    shrunk, original = sorted(tmp_path.glob("cases/belt/*.in"))
    assert shrunk.stem == original.stem + "-shrunk"
    assert original.read_text().startswith("2 ")  # a side of one slot reads the same both ways
    assert gridlang("test", "belt.grid", cwd=tmp_path).returncode == 1
    write(tmp_path, {"belt.grid": PROGRAMS["belt"].read_bytes()})
    assert gridlang("test", "belt.grid", cwd=tmp_path).returncode == 0
    assert gridlang("stress", "belt.grid", *tools, cwd=tmp_path).returncode == 0


@pytest.mark.parametrize(
    "tools",
    [("gen.py {seed}", "ref.py"), ("gen.grid", "ref.grid"), ("gen.grid {seed}", "ref.py")],
    ids=str,
)
def test_the_smallest_failure_is_saved(folder, tools):
    assert gridlang("stress", "p.grid", *options(*tools), cwd=folder).returncode == 1
    assert saved(folder) == {"stress-4.in": "x x x", "stress-4.out": "3"}


def test_a_failure_ends_a_long_run_early(folder, monkeypatch):
    monkeypatch.chdir(folder)
    monkeypatch.setattr(stress, "FURTHER_SEEDS", 3)
    rules, steps = stress.Rules(), []
    tools = [stress.Tool("", name, [], rules) for name in ("gen.py {seed}", "ref.py")]
    stress.StressRun(stress.Submission(folder / "p.grid"), *tools, rules).run(
        99, lambda: steps.append(1)
    )
    assert len(steps) == 2 + 3


@pytest.mark.slow
def test_nothing_is_overwritten(folder):
    mine = {"stress-4.in": "mine", "stress-4-2.ans": "also mine"}
    write(folder / "cases" / "p", mine)
    for _ in range(2):
        assert "stress-4-3.in" in gridlang("stress", "p.grid", *options(), cwd=folder).stdout
    assert saved(folder) == {**mine, "stress-4-3.in": "x x x", "stress-4-3.out": "3"}


def test_a_failure_that_cannot_be_saved_is_still_shown(folder):
    write(folder, {"cases": "a file is in the way"})
    done = gridlang("stress", "p.grid", *options(), cwd=folder)
    assert done.returncode == 1 and "  x x x\n" in done.stdout and "cases" in done.stderr


def test_a_crash_is_a_failure(folder):
    write(folder, {"p.grid": "read n"})
    done = gridlang("stress", "p.grid", *options(), cwd=folder)
    assert done.returncode == 1 and "RE on seed 6" in done.stdout


def test_agreement(folder):
    done = gridlang("stress", "ref.grid", *options(count=8), cwd=folder)
    assert (done.returncode, done.stdout) == (0, "no difference on 8 seeds (6 distinct inputs)\n")
    done = gridlang("stress", "ref.grid", *options("gen.py 1"), cwd=folder)
    assert "every input was the same" in done.stdout and not (folder / "cases").exists()


@pytest.mark.parametrize("role", ["generator", "reference"])
@pytest.mark.parametrize(
    "command, message",
    [
        ("crash.py", "failed on seed 1: it exited with status 1\nmy own words"),
        ("crash.grid", "failed on seed 1: it exited with status 1\ncrash.grid:1:"),
        ("broken.grid", "cannot be compiled\nbroken.grid:1:"),
        ("binary.py", "failed on seed 1: it printed something that is not UTF-8"),
        ("./nowhere", "cannot be started"),
        ("gen.py 1 | sort", "needs a shell"),
        ("gen.py 'open", "cannot be read"),
        ("", "is empty"),
    ],
)
def test_a_failing_tool_is_reported_as_such(folder, role, command, message):
    write(folder, {"crash.py": "raise SystemExit('my own words')", "broken.grid": "print nothing"})
    write(folder, {"crash.grid": "assert eof", "binary.py": "import os; os.write(1, b'\\xb0')"})
    done = in_this_process("stress", "p.grid", *options(**{role: command}), cwd=folder)
    assert done.returncode == 2 and not saved(folder)
    assert done.stderr.startswith(f"gridlang: error: the {role} `{command}` {message}")


def test_a_generator_that_prints_nothing(folder):
    done = gridlang("stress", "p.grid", *options(f"{PYTHON} -c pass"), cwd=folder)
    assert done.returncode == 2 and "it printed nothing" in done.stderr


@posix_only
def test_commands_stay_text(folder):
    write(folder, {"my tools/echo.py": "import sys; print(*sys.argv[1:])"})
    generator = "'my tools/echo.py' {seed}{0} {x} %s $HOME;* #`id`"
    gridlang("stress", "p.grid", *options(generator, count=1), cwd=folder)
    assert saved(folder)["stress-1.in"] == "1{0} {x} %s $HOME;* #`id`"


@posix_only
def test_an_interruption_keeps_what_was_found_and_leaves_no_process(folder):
    slow = """
        import os, sys, time
        if sys.argv[1] == "2":
            os.symlink(str(os.getpid()), "id")
            time.sleep(90)
        print("a b c")
    """
    write(folder, {"slow.py": slow})
    stress = start("stress", "p.grid", *options("slow.py {seed}"), cwd=folder)
    eventually((folder / "id").is_symlink)
    stress.send_signal(signal.SIGTERM)
    assert "saved as" in stress.communicate(timeout=30)[0]
    assert saved(folder) == {"stress-1.in": "a b c", "stress-1.out": "3"}
    assert not is_running(int((folder / "id").readlink().name))


@posix_only
def test_a_terminal_gets_a_progress_bar(folder):
    shown = on_a_terminal("stress", "ref.grid", *options(), cwd=folder, env={})
    assert "6/6" in shown and "no difference" in shown
