"""The examples in a Markdown page, and how each is run.

    ```grid      a whole program. It may be followed, in this order, by
    ```input     its input,
    ```output    its exact output, and
    ```error     its exact diagnostics, in which it is called program.grid
    ```python    a script, or a doctest if it has `>>>`
    ```console   each `$ ` line is a shell command, with its output below; `...` matches anything.
                 Its exit status must be 0, unless `$ echo $?` follows and shows it.

A ```grid, ```python or ```text block whose first line is `# file: NAME` is saved under that name
for the examples below it. A saved program with no input, output or error is only checked.
Blocks of any other kind are not examples.
"""

import os
import re
import shlex
import shutil
import subprocess
import sys
import textwrap
from dataclasses import dataclass, field
from itertools import zip_longest

from support import COMMAND, ROOT, environment, in_this_process

FENCE = re.compile(r"^( *)(`{3,})(\w*)[^\n`]*\n(.*?)^\1\2 *$", re.MULTILINE | re.DOTALL)
SAVED = re.compile(r"# file: (\S+)\n")
COMPANIONS = ("input", "output", "error")
SHOW_STATUS = "echo $?"
SECONDS = 300  # only so that an example that never ends does not hang the tests


@dataclass
class Example:
    kind: str
    text: str
    line: int
    companions: dict = field(default_factory=dict)


def examples_in(page):
    found = []
    for fence in FENCE.finditer(page):
        indent, _, kind, text = fence.groups()
        text = re.sub(f"(?m)^{indent}", "", text)
        line = page.count("\n", 0, fence.start()) + 1
        if kind in COMPANIONS:
            is_wanted = found and found[-1].kind == "grid" and kind not in found[-1].companions
            assert is_wanted, f"line {line}: this {kind} block belongs to no program"
            found[-1].companions[kind] = text
        else:
            found.append(Example(kind, text, line))
    return found


class Scratch:
    """The folder in which one page's examples run, as a reader with a checkout would run them."""

    def __init__(self, base, examples):
        self.folder, tools = base / "page", base / "bin"
        self.folder.mkdir()
        for name in "programs", "benchmarks":
            if any(name in example.text for example in examples):
                shutil.copytree(ROOT / name, self.folder / name)
        tools.mkdir()
        for name, command in ("gridlang", COMMAND), ("python", [sys.executable]):
            (tools / name).write_text(f'#!/bin/sh\nexec {shlex.join(command)} "$@"\n')
            (tools / name).chmod(0o755)
        self.path = f"{tools}{os.pathsep}{os.environ['PATH']}"

    def run(self, example):
        saved = SAVED.match(example.text)
        if saved and example.kind in ("grid", "python", "text"):
            self.save(saved[1], example.text[saved.end() if example.kind == "text" else 0 :])
        if example.kind == "grid" and saved and not example.companions:
            done = in_this_process("check", saved[1], cwd=self.folder)
            assert done.returncode == 0, done.stderr
        elif example.kind == "grid":
            self.program(example.text, **example.companions)
        elif example.kind == "python":
            self.script(example.text)
        elif example.kind == "console":
            self.console(example.text)

    def save(self, name, text):
        (self.folder / name).parent.mkdir(parents=True, exist_ok=True)
        (self.folder / name).write_text(text, encoding="utf-8")

    def program(self, text, input="", output=None, error=None):
        self.save("program.grid", text)
        done = in_this_process("run", "program.grid", input=input, cwd=self.folder)
        if error is None:
            assert done.returncode == 0, done.stderr
        else:
            assert done.stderr == error, difference(error, done.stderr)
        assert output is None or done.stdout == output, difference(output, done.stdout)

    def script(self, text):
        is_doctest = re.search(r"(?m)^>>> ", text)
        name = "example.txt" if is_doctest else "example.py"
        self.save(name, text)
        doctest = ["-m", "doctest", "-o", "ELLIPSIS"] if is_doctest else []
        done = self.execute([sys.executable, *doctest, name])
        assert done.returncode == 0, done.stdout

    def console(self, text):
        before, *steps = re.split(r"(?m)^\$ ((?:.*\\\n)*.*)\n", text)
        assert steps and not before, "a console block starts with `$ `"
        commands, status = steps[::2], 0
        for command, expected, following in zip_longest(commands, steps[1::2], commands[1:]):
            done = self.execute(["sh", "-c", f"(exit {status}); {command}"])
            found, status = done.stdout, done.returncode
            assert matches(expected, found), f"$ {command}\n{difference(expected, found)}"
            assert not status or following == SHOW_STATUS, (
                f"$ {command}\nexits with {status}; if it should, show that with `$ {SHOW_STATUS}`"
            )

    def execute(self, command):
        return subprocess.run(
            command,
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            cwd=self.folder,
            env=environment(PATH=self.path, PYTHONUTF8="1"),
            encoding="utf-8",
            timeout=SECONDS,
        )


def matches(expected, found):
    """A line that is only `...` may also stand for no line at all."""
    pieces = re.split(r"(?m)^\.\.\.$\n?|\.\.\.", expected.rstrip("\n") + "\n")
    return bool(re.fullmatch(".*".join(map(re.escape, pieces)), found.rstrip("\n") + "\n", re.S))


def difference(expected, found):
    return f"expected:\n{textwrap.indent(expected, '    ')}found:\n{textwrap.indent(found, '    ')}"
