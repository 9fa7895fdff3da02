"""The cache makes a second run quick, and can change nothing but the speed."""

import os
import shutil
import stat
import subprocess
import sys

import pytest
from support import PROGRAMS, ROOT, cache_with_tables, environment, gridlang

from gridlang.driver import cache
from gridlang.driver.language import plain_prebuilt

BELT_INPUT, BELT_OUTPUT = "3 1\n1 2 3\n6 5 1\n", "1 1 2\n3 6 5\n"
LIST_MODULES = """
import sys
from gridlang.cli import main
from gridlang.driver import forking
forking.owns_the_process = True
main(sys.argv[1:])
print(*sys.modules, file=sys.stderr)
"""


@pytest.fixture
def folder(tmp_path):
    """A cache of this test's own, which has the parser's tables and no program."""
    return cache_with_tables(tmp_path / "cache")


def run_belt(folder):
    done = gridlang("run", PROGRAMS["belt"], input=BELT_INPUT, env={"GRIDLANG_CACHE": str(folder)})
    assert (done.returncode, done.stdout, done.stderr) == (0, BELT_OUTPUT, "")


def modules_of_a_run(folder, package=ROOT):
    done = subprocess.run(
        [sys.executable, "-c", LIST_MODULES, "run", str(PROGRAMS["belt"])],
        input=BELT_INPUT,
        capture_output=True,
        text=True,
        cwd=package,
        env={**environment(GRIDLANG_CACHE=str(folder)), "PYTHONPATH": str(package)},
    )
    assert done.stdout == BELT_OUTPUT
    return set(done.stderr.split())


def test_a_second_run_imports_neither_lark_nor_the_compiler(tmp_path):
    assert "gridlang.driver.compiler" in modules_of_a_run(tmp_path)
    slow = {
        "lark",
        "rich",
        "argparse",
        "dataclasses",
        "gridlang.driver.compiler",
        "gridlang.diagnostics",
    }
    assert not slow & modules_of_a_run(tmp_path)


def test_a_new_program_is_compiled_without_lark(folder):
    modules = modules_of_a_run(folder)
    assert "gridlang.driver.compiler" in modules and "lark" not in modules


def test_an_edit_of_the_same_size_and_time_takes_effect(tmp_path):
    program = tmp_path / "a.grid"
    for text in "12", "34":
        program.write_text(f"print {text}\n")
        os.utime(program, (1000, 1000))
        assert gridlang("run", program).stdout == text + "\n"


@pytest.mark.slow
def test_a_change_to_gridlang_itself_makes_entries_stale(tmp_path):
    shutil.copytree(ROOT / "gridlang", tmp_path / "gridlang")
    modules_of_a_run(tmp_path / "cache", tmp_path)
    assert "gridlang.driver.compiler" not in modules_of_a_run(tmp_path / "cache", tmp_path)
    with open(tmp_path / "gridlang" / "driver" / "compiler.py", "a") as file:
        file.write("# changed\n")
    assert "gridlang.driver.compiler" in modules_of_a_run(tmp_path / "cache", tmp_path)


@pytest.mark.slow
def test_what_the_package_ships_is_used_until_its_sources_change(tmp_path):
    def run(source):
        command = [sys.executable, "-c", LIST_MODULES, "run", "-e", source]
        env = {**environment(GRIDLANG_CACHE=str(tmp_path / "cache")), "PYTHONPATH": str(tmp_path)}
        done = subprocess.run(command, capture_output=True, text=True, cwd=tmp_path, env=env)
        return done.stdout, "lark" in done.stderr.split()

    def add(name, text):
        with open(tmp_path / "gridlang" / name, "a") as file:
            file.write(text)

    shutil.copytree(ROOT / "gridlang", tmp_path / "gridlang", copy_function=shutil.copy)
    (tmp_path / "gridlang" / "prebuilt.pickle").write_bytes(plain_prebuilt())
    assert run("print 1") == ("1\n", False)
    add("ops/sums.grid", "\n# Example:\ndef seven():\n    return 7\n")
    assert run("print seven()") == ("7\n", False)
    add("syntax/tables.py", "# changed\n")
    assert run("print 2") == ("2\n", True)
    add("ops/sums.lark", '%extend primary: "eight" -> eight\n')
    add("ops/sums.grid", "\n# Eight.\ndef eight():\n    return 8\n")
    assert run("print eight") == ("8\n", True)


def flip_a_byte(data):
    middle = len(data) // 2
    return data[:middle] + bytes([data[middle] ^ 1]) + data[middle + 1 :]


@pytest.mark.parametrize("spoil", [lambda data: b"", lambda data: data[:-9], flip_a_byte])
@pytest.mark.slow
def test_a_corrupt_cache(folder, spoil):
    run_belt(folder)
    for entry in folder.glob("????????" + cache.SUFFIX):
        entry.write_bytes(spoil(entry.read_bytes()))
    run_belt(folder)
    assert "gridlang.driver.compiler" not in modules_of_a_run(folder)


@pytest.mark.slow
def test_a_cache_that_cannot_be_written(tmp_path):
    (tmp_path / "file").write_text("mine")
    run_belt(tmp_path / "file" / "cache")
    assert (tmp_path / "file").read_text() == "mine"


@pytest.mark.skipif(not hasattr(os, "getuid"), reason="it looks at POSIX permissions")
def test_the_cache_is_private(tmp_path, monkeypatch):
    monkeypatch.setenv("GRIDLANG_CACHE", str(tmp_path / "cache"))
    cache.store("name", "key", 7)
    [entry] = (tmp_path / "cache").iterdir()
    assert [stat.S_IMODE(path.stat().st_mode) for path in (entry.parent, entry)] == [0o700, 0o600]
    assert (cache.load("name", "key"), cache.load("name", "other key")) == (7, None)
    entry.chmod(0o666)
    assert cache.load("name", "key") is None


def test_old_entries_are_dropped_and_other_files_are_not(tmp_path, monkeypatch):
    monkeypatch.setenv("GRIDLANG_CACHE", str(tmp_path))
    monkeypatch.setattr(cache, "MAX_ENTRIES", 10)
    (tmp_path / "notes.txt").write_text("mine")
    for number in range(40):
        cache.store(str(number), "key", number)
    assert len(list(tmp_path.iterdir())) <= 11
    assert (tmp_path / "notes.txt").read_text() == "mine"
