"""A named pipe as INPUT is read as its lines arrive."""

import os
import select
import subprocess
import sys

import pytest

PROGRAM = "repeat 2: print 2 * read int\n"


@pytest.mark.skipif(not hasattr(os, "mkfifo"), reason="there are no named pipes")
@pytest.mark.parametrize(
    "arguments",
    [
        "run p.grid pipe --backend python",
        pytest.param("run p.grid pipe --backend native", marks=pytest.mark.compiler),
        "trace p.grid pipe",
        "trace p.grid pipe --html page.html",
        "repl pipe",
    ],
)
def test_each_line_is_answered_before_the_next_is_sent(arguments, tmp_path):
    (tmp_path / "p.grid").write_text(PROGRAM)
    os.mkfifo(tmp_path / "pipe")
    command = [sys.executable, "-m", "gridlang", *arguments.split()]
    with (
        open(tmp_path / "p.grid") as typed,
        open(tmp_path / "pipe", "r+b", buffering=0) as pipe,
        subprocess.Popen(command, cwd=tmp_path, stdin=typed, stdout=subprocess.PIPE) as process,
    ):
        try:
            for number in 21, 4:
                pipe.write(b"%d\n" % number)
                assert select.select([process.stdout], [], [], 60)[0]
                assert process.stdout.readline().split()[-1] == b"%d" % (2 * number)
            assert process.wait(60) == 0  # though the pipe is still open
        finally:
            process.kill()
