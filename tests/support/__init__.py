"""What many tests need: the project's places, and running the command as a user does."""

import io
import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parents[2]
# The playground's examples, each of which is one file.
PROGRAMS = {
    path.stem: path
    for folder in ("programs", "programs/gallery")
    for path in sorted((ROOT / folder).glob("*.grid"))
}
# Every program that has cases, which a library has not.
SOLUTIONS = {
    path.stem: path
    for path in sorted((ROOT / "programs").rglob("*.grid"))
    if (path.parent / "cases" / path.stem).is_dir()
}
PROBLEMS = ROOT / "benchmarks" / "problems"  # a folder for each, with its reference and generator

# The judges' and contests' own cases cannot be kept in the project. They are used when present.
SHARED = Path(os.environ.get("GRIDLANG_SHARED") or ROOT.parent / "shared")
needs_shared = pytest.mark.skipif(not SHARED.is_dir(), reason="the judges' own cases are not here")

THOROUGH = bool(os.environ.get("GRIDLANG_THOROUGH"))

COMMAND = [sys.executable, "-m", "gridlang"]


def environment(**changes):
    """The environment in which `COMMAND` runs this checkout."""
    path = os.pathsep.join(filter(None, [str(ROOT), changes.pop("PYTHONPATH", None)]))
    return {**os.environ, "PYTHONPATH": path, "GRIDLANG_DEBUG": "", **changes}


def gridlang(*arguments, input="", cwd=None, env=None, timeout=600):
    """Run the command. `input` is text or bytes; `stdout` and `stderr` come back as text."""
    done = subprocess.run(
        [*COMMAND, *map(str, arguments)],
        input=input if isinstance(input, bytes) else input.encode(),
        capture_output=True,
        cwd=cwd,
        env=environment(**(env or {})),
        timeout=timeout,
    )
    done.stdout, done.stderr = done.stdout.decode(), done.stderr.decode()
    return done


def in_this_process(*arguments, input="", cwd="."):
    """Like `gridlang`, and much quicker, for a command that needs no process of its own."""
    from gridlang.cli import main

    output, errors = (io.TextIOWrapper(io.BytesIO(), "utf-8") for _ in range(2))
    with pytest.MonkeyPatch.context() as patch:
        patch.chdir(cwd)
        patch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(input.encode())))
        patch.setattr(sys, "stdout", output)
        patch.setattr(sys, "stderr", errors)
        try:
            status = main(list(map(str, arguments)))
        except SystemExit as ending:  # how argparse ends a command
            status = ending.code
    for stream in output, errors:
        stream.flush()
    texts = [stream.buffer.getvalue().decode() for stream in (output, errors)]
    return subprocess.CompletedProcess(arguments, status, *texts)


def cache_with_tables(folder):
    """Make a cache that has the parser's tables, which take seconds to build, and no program."""
    from gridlang.driver import cache
    from gridlang.driver.language import plain_language

    assert plain_language().vocabulary
    folder.mkdir(0o700)
    for entry in Path(cache.folder()).glob("*" + cache.SUFFIX):
        if entry.name.count(".") == 1 and b"%extend" in entry.read_bytes():
            shutil.copy(entry, folder)
    return folder


def sampled(values, every):
    """Values for a test's parameter. One in `every` is a quick test, and the others are slow."""
    return [
        pytest.param(value, marks=[pytest.mark.slow] * bool(number % every))
        for number, value in enumerate(values)
    ]


def is_costly(source):
    """Whether a program brings in so much of the prelude that the passes take a second or more."""
    return bool(re.search(r"\b(endless|hexagonal|layers|matching|rewrite)\b|by \w+ by", source))


def sampled_programs(every):
    """The names in `PROGRAMS`, as `sampled` gives them. The costly ones are all slow."""
    costly = [name for name, path in PROGRAMS.items() if is_costly(path.read_text("utf-8"))]
    cheap = sampled([name for name in PROGRAMS if name not in costly], every)
    return cheap + [pytest.param(name, marks=pytest.mark.slow) for name in costly]


def cases_in(folder):
    """Each input file in the folder with its answer file."""
    for given in sorted(folder.glob("*.in")):
        answers = [given.with_suffix(suffix) for suffix in (".out", ".ans")]
        yield given, next(answer for answer in answers if answer.exists())


def own_cases(name):
    return SOLUTIONS[name].parent / "cases" / name


def shared_cases(name):
    """The folder of a program's cases from a judge. For some programs there is none."""
    return next(SHARED.glob(f"*/{name}/cases"), SHARED / name)
