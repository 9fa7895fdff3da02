"""The package works away from the checkout. These install from the package index, so are slow."""

import os
import shutil
import subprocess
import sys
import venv

import pytest
from support import PROGRAMS, ROOT

pytestmark = pytest.mark.installs


def call(*command, **options):
    done = subprocess.run(list(map(str, command)), capture_output=True, text=True, **options)
    assert done.returncode == 0, done.stderr
    return done.stdout


@pytest.fixture
def checkout(tmp_path):
    copy = tmp_path / "checkout"
    shutil.copytree(ROOT, copy, ignore=shutil.ignore_patterns(".*", "__pycache__", "tests"))
    return copy


def as_wheel(checkout):
    call(sys.executable, "-m", "pip", "wheel", "--no-deps", "-w", checkout.parent, checkout)
    return next(checkout.parent.glob("gridlang-*.whl"))


def as_git_url(checkout):
    identity = ["-c", "user.name=test", "-c", "user.email=test@example.invalid"]
    for command in ["init"], ["add", "."], [*identity, "commit", "-m", "Test"]:
        call("git", *command, cwd=checkout)
    return "git+" + checkout.as_uri()


def elsewhere(tmp_path):
    kept = {name: value for name, value in os.environ.items() if name != "PYTHONPATH"}
    return {**kept, "GRIDLANG_CACHE": str(tmp_path / "cache")}


@pytest.mark.parametrize("package", [as_wheel, as_git_url])
def test_installed(package, checkout, tmp_path):
    venv.create(tmp_path / "venv", with_pip=True)
    call(tmp_path / "venv/bin/pip", "install", package(checkout))
    shutil.rmtree(checkout)
    shutil.copy(PROGRAMS["belt"], tmp_path)
    (tmp_path / "in.txt").write_text("3 1\n1 2 3\n6 5 1\n")

    def shell(line):
        return call("sh", "-c", f"venv/bin/{line}", cwd=tmp_path, env=elsewhere(tmp_path))

    assert shell("gridlang run belt.grid < in.txt") == "1 1 2\n3 6 5\n"
    entries = [entry.read_bytes() for entry in tmp_path.glob("cache/????????.gridcache")]
    assert entries and not any(b"%extend" in entry for entry in entries)  # the tables were shipped
    # These need the package's data files.
    assert "rotate" in shell("gridlang doc")
    assert "def main" in shell("gridlang export belt.grid")
    assert shell("gridlang run --backend native belt.grid in.txt 2>&1") == "1 1 2\n3 6 5\n"
    shell("gridlang trace belt.grid in.txt --html page.html")
    assert "<script" in (tmp_path / "page.html").read_text(encoding="utf-8")


def readme_command(word):
    lines = (ROOT / "README.md").read_text(encoding="utf-8").splitlines()
    return next(line for line in lines if line.startswith("python3 -m venv") and word in line)


def test_the_readmes_command_runs_the_belt(checkout, tmp_path):
    output = call("sh", "-c", readme_command("belt"), cwd=checkout, env=elsewhere(tmp_path))
    assert output == (ROOT / "programs/cases/belt/sample-1.out").read_text()


def test_ci_runs_the_readmes_test_command():
    assert readme_command("pytest") in (ROOT / ".ci/run").read_text().splitlines()
