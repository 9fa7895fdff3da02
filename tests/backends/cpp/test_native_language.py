"""Every language case and every example in the manual, on both back ends, with no hand-back."""

import random
import re

import pytest
from support import ROOT
from support.examples import SAVED, examples_in
from support.native import (
    COMPILERS,
    SANITIZERS,
    Trial,
    check_all,
    checked,
    compile_file,
    generated_trials,
)
from support.scripts import all_cases

import gridlang
from gridlang.backends.cpp.shared_core import shared_core
from gridlang.driver.language import language_with
from gridlang.reference.entries import core_entries, phrase_entries
from gridlang.reference.examples import USUAL_GRID

pytestmark = pytest.mark.compiler

BATCHES = 6
CASES = [
    Trial(str(case), case.source, case.text("input").encode(), case.path)
    for case in all_cases()
    if not case.notes("error")
]
# These need integers of more than 64 bits, or meet a limit whose exact edge is left to Python.
MAY_HAND_BACK = {
    "grids/edges: outside is what reads give, and neighbors leaves those cells out",
    "regressions/item_limit: print [1..10**7] * 1000",
    "values/chance: a seed counts modulo 2**64",
    "values/chance: random of too many",
    "values/integers: integers are unbounded",
    "values/integers: the library of numbers",
    "values/integers: sign",
    "values/ranges: a huge range is not written out",
}


def test_the_cases_that_may_hand_back_exist():
    assert {case.title for case in CASES} >= MAY_HAND_BACK


@pytest.mark.parametrize("batch", range(BATCHES))
def test_language_cases(batch, tmp_path):
    """One batch is linked with the shared core, as the binary that a run waits for is."""
    core = None if batch else compile_file(shared_core(), tmp_path / "core", ["-c"])
    check_all(CASES[batch::BATCHES], tmp_path, MAY_HAND_BACK, core=core, as_exports=True)


def test_the_shared_core_has_no_virtual_method():
    assert re.findall(r"virtual [^(]*", shared_core()) == ["virtual ~Pooled"]


def test_cases_without_the_passes_and_with_the_other_compiler(tmp_path):
    check_all(CASES[::8], tmp_path, MAY_HAND_BACK, optimized=False, compiler=COMPILERS[-1])


def test_a_sample_under_the_sanitizers(tmp_path, verified):
    generated = list(generated_trials(range(12)))
    titles = MAY_HAND_BACK | {trial.title for trial in generated}
    sample = random.Random(1).sample(CASES, 30) + generated
    check_all(sample, tmp_path, titles, flags=["-O0", *SANITIZERS])


def runnable(trials):
    """Those that the checker takes as they are, without a plugin or a grid from a caller."""
    for trial in trials:
        try:
            checked(trial)
        except gridlang.GridlangError:
            continue
        yield trial


def examples_of(page, folder):
    for example in examples_in(page.read_text(encoding="utf-8")):
        if example.kind != "grid":
            continue
        if saved := SAVED.match(example.text):
            (folder / saved[1]).parent.mkdir(parents=True, exist_ok=True)
            (folder / saved[1]).write_text(example.text, encoding="utf-8")
        if example.companions or not saved:
            given = example.companions.get("input", "").encode()
            yield Trial(f"{page.name}:{example.line}", example.text, given, folder / "program.grid")


def test_examples_in_the_manual(tmp_path):
    pages = [ROOT / "README.md", *sorted((ROOT / "docs").rglob("*.md"))]
    trials = list(runnable(trial for page in pages for trial in examples_of(page, tmp_path)))
    assert len(trials) > 30
    check_all(trials, tmp_path, {trial.title for trial in trials if has_large_numbers(trial)})


def has_large_numbers(trial):
    return re.search(r"(\*\*|<<) ?(6[3-9]|[7-9]\d|\d{3})|10 ?\*\* ?(19|[2-9]\d)", trial.source)


def test_examples_in_the_reference(tmp_path):
    trials = []
    for entry in [*phrase_entries(language_with()), *core_entries()]:
        if entry.names == ("use",):
            continue
        program = gridlang.compile(entry.example)
        source = f"new grid from {USUAL_GRID}\n" * program.needs_grid + entry.example + "\n"
        makes_grid = program.needs_grid or re.search(r"(?m)^(new|read) grid", source)
        source += "print grid\n" * bool(makes_grid)
        trials.append(Trial(entry.example, source, entry.input.encode()))
    check_all(trials, tmp_path, {trial.title for trial in trials if has_large_numbers(trial)})
