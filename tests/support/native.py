"""Runs many programs on both back ends, with the hand-back off, and says where they differ.

A batch is one C++ file with a namespace for each program, so the core is compiled once.

    python tests/support/native.py COUNT [FIRST_SEED]    compares generated programs
"""

import os
import re
import shutil
import struct
import subprocess
import sys
import tempfile
from dataclasses import dataclass, field
from functools import lru_cache
from pathlib import Path

import gridlang
from gridlang.backends.cpp.build import definitions
from gridlang.backends.cpp.linker import core_for, linked
from gridlang.backends.cpp.shared_core import linked_to_shared_core
from gridlang.backends.cpp.spelling import string
from gridlang.diagnostics import Source
from gridlang.driver.compiler import Compilation
from gridlang.runtime.io.decoding import decode, tidy
from gridlang.runtime.limits import MAX_CELLS

COMPILERS = [name for name in ("g++", "clang++") if shutil.which(name)]
STRICT = ["-std=c++17", "-fno-exceptions", "-ffp-contract=off", "-Wall", "-Werror"]
SANITIZERS = ["-fsanitize=address,undefined", "-fno-sanitize-recover=all", "-DSANITIZED=1"]
SECONDS = 60
FILES = 'static const char* const FILES[] = {""};'
# A compiler's start costs about as much as one export, and it slows down with very many.
EXPORTS_AT_ONCE = 8


@dataclass
class Trial:
    title: str
    source: str
    input: bytes = b""
    path: Path | None = None
    max_cells: int = MAX_CELLS


@dataclass
class Outcome:
    """`ending` is "done", "error", "overflow", "unusual" or "crash"."""

    ending: str
    output: str
    lines: set[int] = field(default_factory=set)  # at which it may be said to have failed
    detail: str = ""


def checked(trial):
    path = trial.path and str(trial.path)
    compilation = Compilation(Source("program.grid", trial.source, path))
    return compilation, compilation.checked(bodies=True)


def translated(trial, optimized):
    compilation, program = checked(trial)
    with compilation.room_to_recurse():
        return definitions(program, optimized, is_driven=True).text


def compile_file(text, binary, flags, compiler=None):
    path = binary.with_suffix(".cpp")
    path.write_text(text)
    command = [compiler or COMPILERS[0], *STRICT, *flags, str(path), "-o", str(binary)]
    done = subprocess.run(command, capture_output=True, text=True, check=False)
    assert done.returncode == 0, done.stderr[:6000]
    return binary


def build(codes, binary, flags=("-O0",), compiler=None, core=None):
    """One binary for these translations. The variable CASE says which to run.

    `core` is the object of the shared core, if they are to be linked with that.
    """
    spaces = "".join(f"namespace case{n} {{\n{code}}}\n" for n, code in enumerate(codes))
    table = ", ".join(f"case{number}::run" for number in range(len(codes)))
    run = f'static void run() {{ void (*all[])() = {{{table}}}; all[atoi(getenv("CASE"))](); }}\n'
    flags = [*flags, "-Wno-infinite-recursion"]  # which some of the programs test
    if core:
        return compile_file(linked_to_shared_core(spaces + run), binary, [*flags, core], compiler)
    return compile_file(linked(spaces + run, "driven"), binary, flags, compiler)


def check_exports(trials, codes):
    """Each translation compiles with only the core that its own export has.

    A batch has the core of all its programs, and so hides what one of them lacks. Here each has its
    own copy, in a namespace that the others do not see.
    """
    spaces = []
    for number, (trial, driven) in enumerate(zip(trials, codes, strict=True)):
        code = re.sub(r"(?m)^ *expose\(.*\n", "", driven)  # all that an export has less
        prologue, _, core = core_for(code, "export", FILES).partition("namespace gridlang")
        spaces.append(f"#line 1 {string(trial.title)}\nnamespace case{number}{core}{code}}}\n")
    command = [COMPILERS[0], "-std=c++17", "-pedantic-errors", "-fsyntax-only", "-xc++", "-"]
    for start in range(0, len(spaces), EXPORTS_AT_ONCE):
        text = "".join([prologue, *spaces[start : start + EXPORTS_AT_ONCE]])
        done = subprocess.run(command, input=text, capture_output=True, text=True, check=False)
        assert done.returncode == 0, done.stderr[:6000]


def frames(data):
    at = 0
    while at + 5 <= len(data):
        tag, size = struct.unpack_from("<cI", data, at)
        yield tag.decode(), data[at + 5 : at + 5 + size]
        at += 5 + size


def on_native(binary, number, trial):
    text = tidy(decode(trial.input)).encode()
    answers = (struct.pack("<I", len(text)) + text) * bool(text) + struct.pack("<I", 0)
    done = subprocess.run(
        [binary, "--driven", str(trial.max_cells), "0", "0"],
        input=answers,
        capture_output=True,
        env={**os.environ, "CASE": str(number)},
        timeout=SECONDS,
        check=False,
    )
    heard = list(frames(done.stdout))
    output = b"".join(payload for tag, payload in heard if tag == "O").decode(errors="replace")
    tag, payload = heard[-1] if heard else ("", b"")
    if done.stderr or (tag, done.returncode) not in (("D", 0), ("F", 1)):
        return Outcome("crash", output, detail=f"{done.returncode} {done.stderr.decode()[:3000]}")
    if tag == "D":
        return Outcome("done", output)
    _, line, ending = payload.decode().split()
    return Outcome(ending, output, {int(line)})


@lru_cache(maxsize=1)
def python_program(source, path):
    return gridlang.compile(source, path=path, optimize=False, backend="python")


def on_python(trial):
    try:
        program = python_program(trial.source, trial.path)
        return Outcome("done", program.run(trial.input, max_cells=trial.max_cells).output)
    except gridlang.GridlangError as problem:
        found = problem.diagnostics[0]
        if found.span.source.name == "<input>" and not found.notes:
            return Outcome("done", problem.output)  # the driver finds this after a binary's run
        span = found.notes[0][1] if found.span.source.name == "<input>" else found.span
        return Outcome("error", problem.output, lines_of_statement(span), found.message)


def lines_of_statement(span):
    """Native code knows the line on which a statement or a loop starts, not each of its others."""
    lines, found = span.source.text.split("\n"), {span.line}
    while min(found) > 1 and is_unfinished("\n".join(lines[: min(found) - 1])):
        found.add(min(found) - 1)
    return found | set(range(span.line, span.line + span.text.count("\n") + 1))


def is_unfinished(text):
    code = "".join(line.split("  #")[0] for line in text.split("\n") if not line.startswith("#"))
    return sum(map(code.count, "([{")) > sum(map(code.count, ")]}")) or text.endswith("\\")


def disagreement(python, native):
    """What is wrong with the native outcome. One that hands back need only be right so far."""
    if native.ending in ("overflow", "unusual"):
        agrees = python.output.startswith(native.output)
    else:
        agrees = (native.ending, native.output) == (python.ending, python.output)
        agrees &= native.lines <= python.lines
    return "" if agrees else f"Python: {python}\nnative: {native}"


def compare(
    trials, folder, flags=("-O0",), compiler=None, optimized=True, core=None, as_exports=False
):
    """For each trial: the native outcome, and what is wrong with it."""
    codes = [translated(trial, optimized) for trial in trials]
    if as_exports:
        check_exports(trials, codes)
    binary = build(codes, Path(folder) / "batch", flags, compiler, core)
    outcomes = [on_native(binary, number, trial) for number, trial in enumerate(trials)]
    return [
        (found, disagreement(on_python(t), found))
        for t, found in zip(trials, outcomes, strict=True)
    ]


def check_all(trials, folder, may_hand_back=(), **options):
    """Every trial gives the same on both back ends. Only those with these titles may hand back."""
    assert trials
    problems = [
        f"{trial.title}\n{wrong or f'it handed back: {outcome}'}"
        for trial, (outcome, wrong) in zip(trials, compare(trials, folder, **options), strict=True)
        if wrong or (outcome.ending not in ("done", "error") and trial.title not in may_hand_back)
    ]
    assert not problems, "\n\n".join(problems)


def generated_trials(seeds):
    from support.generated import well_typed_trial

    for seed in seeds:
        trial = Trial(f"seed {seed}", *well_typed_trial(seed))
        try:
            checked(trial)
        except gridlang.GridlangError:
            continue
        yield trial


def fuzz(count, first=0, size=100):
    """Prints each disagreement, and a tally after each batch."""
    tally = {}
    for start in range(first, first + count, size):
        trials = list(generated_trials(range(start, min(start + size, first + count))))
        with tempfile.TemporaryDirectory() as folder:
            try:
                results = compare(trials, folder, optimized=start // size % 4 > 0)
            except (AssertionError, subprocess.TimeoutExpired) as problem:
                print(f"the batch from seed {start} failed: {problem}", flush=True)
                results = [(Outcome("not run", ""), "")] * len(trials)
        for trial, (outcome, wrong) in zip(trials, results, strict=True):
            verdict = "wrong" if wrong else outcome.ending
            tally[verdict] = tally.get(verdict, 0) + 1
            if wrong:
                print(f"# {trial.title}, input {trial.input!r}\n{trial.source}\n{wrong}\n")
        print(f"up to seed {start + size}: {tally}", flush=True)
    return not {"wrong", "not run"} & tally.keys()


if __name__ == "__main__":
    sys.path[0] = str(Path(__file__).parent.parent)
    sys.exit(not fuzz(*map(int, sys.argv[1:])))
