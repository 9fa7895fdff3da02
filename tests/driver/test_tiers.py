"""`gridlang run` goes from a draft to optimized Python to native code, and nobody can tell."""

import marshal
import os
import subprocess
from subprocess import PIPE

import pytest
import support
from support.talking import converse, wait_until

from gridlang.driver import cache
from gridlang.driver.launch import Launch

pytestmark = pytest.mark.skipif(not hasattr(os, "fork"), reason="there are no drafts")

# Each job prints before, during and after its work, so a change of tier falls between two lines.
SOURCE = """\
new grid 1 by 1 filled 0
while not eof:
    read steps, divisor
    x = 1
    for part in 1..4:
        print "é", part, random(1..1000)
        for i in 1..steps: x = (x * 5 + 1) % 4096
    show grid
    print x // divisor
"""


@pytest.fixture
def program(tmp_path, monkeypatch):
    monkeypatch.setenv("GRIDLANG_CACHE", str(support.cache_with_tables(tmp_path / "cache")))
    (tmp_path / "jobs.grid").write_text(SOURCE, encoding="utf-8")
    return tmp_path / "jobs.grid"


def is_draft(program):
    """Whether that is what the cache has for the program."""
    entries = program.parent.glob(f"cache/????????{cache.SUFFIX}")
    stored = [marshal.loads(entry.read_bytes()[4:]) for entry in entries]
    [found] = [value[1] for key, value in stored if key[0] == program.read_bytes()]
    return found


def at_once(program, given):
    """What one tier alone gives. Any multiple of 4096 steps gives what none does."""
    done = support.in_this_process("run", "--no-optimize", "-e", SOURCE, input=given)
    assert done.stdout.startswith("é 1 ")
    return done.returncode, done.stdout, done.stderr.replace("<source>", str(program))


def in_tiers(program, given):
    done = support.gridlang("run", program, input=given)
    return done.returncode, done.stdout, done.stderr


def test_a_short_run_stays_on_its_draft_and_leaves_optimized_code(program):
    assert in_tiers(program, "0 1\n") == at_once(program, "0 1\n")
    wait_until(lambda: not is_draft(program))


@pytest.mark.parametrize("is_cached", [False, True])
def test_a_long_run_leaves_its_draft(program, is_cached):
    """The run fails at its end, so nothing is optimized in the background."""
    if is_cached:
        assert in_tiers(program, "0 0\n") == at_once(program, "0 0\n") and is_draft(program)
    short = "0 1\n" * 50
    got = in_tiers(program, f"{short}{4096 * 150} 1\n{short}0 0\n")
    assert got == at_once(program, f"{short}0 1\n{short}0 0\n") and not is_draft(program)


def test_a_draft_becomes_the_code_that_optimizing_at_once_gives(program):
    draft = Launch(SOURCE, "a", None, may_draft=True)
    before = draft.compiled.code
    at_once = Launch(SOURCE, "a", None)
    draft.optimize()
    assert before != draft.compiled.code == at_once.compiled.code


@pytest.mark.compiler
def test_a_conversation_goes_through_every_tier(program):
    """Python would need about a minute for the second job."""
    command = [*support.COMMAND, "run", program, "--backend", "auto"]
    pipes = {"stdin": PIPE, "stdout": PIPE, "stderr": PIPE}
    with subprocess.Popen(command, env=support.environment(), bufsize=0, **pipes) as process:
        said = converse(process, [b"0 1\n", *[b""] * 4])
        said += converse(process, [b"%d 1\n" % (4096 * 60_000), *[b""] * 4])
        rest, shown = process.communicate(b"0 1\n" * 20_000, timeout=120)
    got = process.returncode, b"".join([*said, rest]).decode(), shown.decode()
    assert got == at_once(program, "0 1\n" * 20_002)
    assert list(program.parent.glob("cache/native/[!.]*"))
