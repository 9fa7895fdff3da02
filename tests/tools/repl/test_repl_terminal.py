"""The REPL on a pseudo-terminal, judged by what a terminal would show."""

import os
import signal
import sys
import time

import pexpect
import pyte
import pytest
from support import COMMAND, environment

pytestmark = pytest.mark.skipif(os.name != "posix", reason="there is no pseudo-terminal")

UP, BACKSPACE, CTRL_C, CTRL_D = "\x1b[A", "\x7f", "\x03", "\x04"
ROWS, COLUMNS = 70, 120
PATIENCE = 120  # seconds; only so that a failure does not hang the tests


def hear_ctrl_c():
    """Tests that a shell starts in the background ignore it, and so would their children."""
    signal.signal(signal.SIGINT, signal.SIG_DFL)


class Terminal:
    def __init__(self, *command):
        env = environment(TERM="xterm", LINES="", COLUMNS="", NO_COLOR="")
        self.child = pexpect.spawn(
            command[0], [*command[1:]], env=env, dimensions=(ROWS, COLUMNS), preexec_fn=hear_ctrl_c
        )
        self.screen = pyte.Screen(COLUMNS, ROWS)
        self.screen.write_process_input = self.child.send  # it is asked where the cursor is
        self.stream = pyte.ByteStream(self.screen)

    @property
    def text(self):
        return "\n".join(line.rstrip() for line in self.screen.display).rstrip()

    def type(self, keys, until):
        """Send keys, and wait until the screen ends with this."""
        self.child.send(keys)
        deadline = time.monotonic() + PATIENCE
        while not self.text.endswith(until):
            assert time.monotonic() < deadline, self.text
            try:
                self.stream.feed(self.child.read_nonblocking(1 << 16, 1))
            except pexpect.TIMEOUT:
                continue
            except pexpect.EOF:
                pytest.fail(self.text)

    def status(self):
        self.child.expect(pexpect.EOF, PATIENCE)
        return self.child.wait()


@pytest.fixture
def start():
    started = []

    def terminal(*command):
        started.append(Terminal(*command or (*COMMAND, "repl")))
        if not command:
            started[-1].type("", "  1>")
        return started[-1]

    yield terminal
    for each in started:
        each.child.close(force=True)


def test_the_greetings_example_with_completion_colour_and_undo(start):
    terminal = start()
    terminal.type("new grid 3 by 4 filled 0\r", "  2 | 0  0  0  0\n  2>")
    terminal.type("fill row 0 with 7\r", "  3>")
    assert "  0 |[7][7][7][7]\n" in terminal.text
    terminal.type("rota\t", "  3> rotate")
    assert terminal.screen.buffer[terminal.screen.cursor.y][5].fg == "blue"
    terminal.type(" ring\r", "  0 |[0] 7  7  7\n  1 | 0  0  0 [7]\n  2 | 0  0  0  0\n  4>")
    terminal.type(":un\t", ":undo")
    terminal.type("\r", "  0 |[7] 7  7  7\n  1 | 0  0  0 [0]\n  2 | 0  0  0  0\n  3>")
    terminal.type("read height\r", "input>")
    terminal.type("21\r", "  4>")
    terminal.type("2 * hei\t", "2 * height")
    terminal.type("\r", "42\n  4>")
    terminal.child.send(CTRL_D)
    assert terminal.status() == 0


def test_blocks_errors_interrupts_and_history(start):
    terminal = start()
    terminal.type("총 = 0\r", "  2>")
    terminal.type("for i in 1..3:\rif i > 1:\r총 += i\r", "  4.         총 += i\n  5.")
    terminal.type(BACKSPACE + "print 총 // (3 - j)", "  5.     print 총 // (3 - j)")
    terminal.type("\r\r", "  2>")
    assert "<repl>:5:21: error: nothing is called `j`" in terminal.text
    terminal.type(UP, "(3 - j)")
    terminal.type(BACKSPACE * 4 + "+ i)\r\r", "0\n0\n0\n  6>")
    terminal.type('while True:\r총 += 1\rif 총 == 9: print "going"\r\r', "\ngoing")
    terminal.type(CTRL_C, "(interrupted, so this entry is not kept)\n  6>")
    terminal.type("half typed" + CTRL_C, "half typed\n  6>")
    terminal.type("총 + 1000\r", "1005\n  6>")
    terminal.child.send(":quit\r")
    assert terminal.status() == 0
    assert "Traceback" not in terminal.text

    later = start()
    later.type("\x12+ 1000", "+ 1000")  # Ctrl-R
    assert "총 + 1000" in later.text


def test_a_missing_extra_is_named(start):
    hiding = "import sys; sys.modules['prompt_toolkit'] = None"
    script = f"{hiding}; from gridlang.cli import main; sys.exit(main(['repl']))"
    terminal = start(sys.executable, "-c", script)
    terminal.type("", "'.[repl]'")
    assert terminal.status() == 2
