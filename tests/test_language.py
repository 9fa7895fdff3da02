"""Runs the cases in tests/language/, with the speed-up passes off and on."""

import pytest
from support import THOROUGH, is_costly
from support.scripts import all_cases

import gridlang

CASES = list(all_cases())


def is_run_with_passes(number, case):
    """The passes cost twice as much as all the rest, so the quick tests run them on a sample."""
    every = 12 if is_costly(f"{case}{case.source}") else 4
    return THOROUGH or case.path.parent.name == "passes" or number % every == 0


WITH_PASSES = {str(case) for number, case in enumerate(CASES) if is_run_with_passes(number, case)}


def outcome(case, optimize):
    """The stage that the case reached, its output, and its diagnostics."""
    stage = "error"
    try:
        program = gridlang.compile(case.source, path=case.path, optimize=optimize)
        stage = "fails"
        return None, program.run(case.text("input")).output, ()
    except gridlang.GridlangError as problem:
        return stage, problem.output, problem.diagnostics


def program_line(diagnostic):
    """A fault in the input is placed there, and names the program's line in its first note."""
    in_input = diagnostic.span.source.name == "<input>"
    return (diagnostic.notes[0][1] if in_input else diagnostic.span).line


@pytest.mark.parametrize("case", CASES, ids=str)
def test_case(case, request):
    if case.path.parent.name == "passes":
        request.getfixturevalue("verified")
    elif THOROUGH:
        request.getfixturevalue("verified_once")
    assert case.notes("expect") or case.notes("error") or case.notes("fails"), "it expects nothing"
    stage, output, diagnostics = outcome(case, optimize=False)
    shown = "\n".join(map(str, diagnostics))
    wanted = case.notes("error") or case.notes("fails")
    assert stage == ("error" if case.notes("error") else "fails" if wanted else None), shown
    assert output == case.text("expect")
    assert [program_line(found) for found in diagnostics] == [line for line, _ in wanted], shown
    for found, (_, text) in zip(diagnostics, wanted, strict=True):
        assert text in f"{found.message}\n{found.hint}"

    if str(case) not in WITH_PASSES:
        return
    fast_stage, fast_output, fast_diagnostics = outcome(case, optimize=True)
    assert (fast_stage, fast_output) == (stage, output)
    assert "\n".join(map(str, fast_diagnostics)) == shown
