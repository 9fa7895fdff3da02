"""Exports as a judge on Windows builds and runs them, with MinGW and Wine.

`.ci/run` installs those, and names a Python of Windows in GRIDLANG_WINDOWS_PYTHON.
"""

import os
import shutil
import subprocess
from pathlib import PureWindowsPath

import pytest
from support import PROGRAMS

from gridlang.diagnostics import Source
from gridlang.driver.exporting import exported

MINGW_32, MINGW_64 = "i686-w64-mingw32-g++", "x86_64-w64-mingw32-g++"
PYTHON = os.environ.get("GRIDLANG_WINDOWS_PYTHON")
CODEFORCES_STACK = "-Wl,--stack=268435456"
# It nests n * n calls.
FLOOD = """
read n
new grid n by n filled 0
def visit(p):
    grid[p] = 1
    total = 1
    for q in neighbors p:
        if grid[q] == 0: total += visit(q)
    return total
print visit((0, 0)), n * 10**18 // (4 * 10**18), f"{n / 3:.2f}"
"""

pytestmark = [
    pytest.mark.compiler,
    pytest.mark.skipif(
        not all(map(shutil.which, [MINGW_32, MINGW_64, "wine"])), reason="needs MinGW and Wine"
    ),
]


def build(compiler, source, folder, *flags, **options):
    (folder / "main.cpp").write_text(exported(Source("p.grid", source), [], "cpp", **options))
    command = [compiler, "-std=c++17", "-Wall", "-Werror", "-pedantic-errors", *flags, "main.cpp"]
    done = subprocess.run(command, cwd=folder, capture_output=True, text=True, check=False)
    assert done.returncode == 0, done.stderr[:4000]


@pytest.mark.parametrize("compiler, name", [(MINGW_32, "life"), (MINGW_64, "belt")])
def test_exports_compile(compiler, name, tmp_path):
    build(compiler, PROGRAMS[name].read_text(encoding="utf-8"), tmp_path, "-fsyntax-only")


def test_a_packed_recursive_export_links_with_32_bits(tmp_path):
    build(MINGW_32, FLOOD, tmp_path, "-static", CODEFORCES_STACK, max_bytes=30_000)
    assert (tmp_path / "a.exe").read_bytes().startswith(b"MZ")


@pytest.fixture
def wine(tmp_path):
    """Runs a command of Windows on the input `500`. Setting Wine up takes seconds."""
    env = {**os.environ, "WINEPREFIX": str(tmp_path / "wine"), "WINEDEBUG": "-all"}
    env["WINEDLLOVERRIDES"] = "mscoree,mshtml,winemenubuilder.exe="

    def run(*command):
        # Wine's server would hold a pipe open, and Python refuses a file that Linux opened.
        (tmp_path / "in").write_bytes(b"500\r\n")
        line = ["wine", "cmd", "/c", *map(str, command), "<in", ">out", "2>errors"]
        done = subprocess.run(line, cwd=tmp_path, env=env, timeout=400, check=False)
        print((tmp_path / "errors").read_text(errors="replace"))
        return done.returncode, (tmp_path / "out").read_text()

    yield run
    subprocess.run(["wineserver", "--kill"], env=env, check=False)  # of this prefix alone
    shutil.rmtree(tmp_path / "wine", ignore_errors=True)


def test_recursion_250000_deep(wine, tmp_path):
    right = (0, "250000 125 166.67\n")
    for flags in ["-O2", CODEFORCES_STACK], ["-O0"]:
        build(MINGW_64, FLOOD, tmp_path, "-static", *flags)
        assert wine("a.exe") == right, flags
    if not PYTHON:
        pytest.skip("the C++ export passed; the Python one needs GRIDLANG_WINDOWS_PYTHON")
    (tmp_path / "main.py").write_text(exported(Source("p.grid", FLOOD), []), encoding="utf-8")
    assert wine(PureWindowsPath("Z:", PYTHON), "-I", "main.py") == right
