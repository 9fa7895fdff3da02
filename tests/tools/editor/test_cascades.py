"""A syntax error hides no error of another line, and brings none with it."""

import random

import pytest
from support import PROGRAMS

from gridlang.diagnostics import Source
from gridlang.driver.language import plain_language
from gridlang.tools.editor.analysis import Analysis


def analysed(text, path=None):
    return Analysis(plain_language(), Source("typed", text, path and str(path)))


@pytest.mark.parametrize(
    "program",
    [
        'print 1 +* 2 #!\nprint 1 + "a" #!',
        "print totl #!\nprint (1 #!\nprint nope #!",
        'n = 3\nprint n +* 2 #!\nprint n + "a" #!',
        'x = 1\nif x = 1: #!\n    print x + "a" #!',
        'for i in 1..3 #!\n    print 1 + "a" #!\n    break',
        'def f(a):\n    print a +* 1 #!\n    return a + "b" #!\nprint f(1)',
        'def f(a):\n    return a a #!\nprint f(1) + "c"',
        "read grid\nshift row 0 rihgt #!\nrotate grid clockwise #!",
        'x = "a" 1 #!\ny = x\nprint y + 1, f"{x + 1}"\nprint z #!',
        "a b, c = 1, 2 #!\nprint b, c",
        'read grid 2 by 2 off chars #!\nprint count(cells where it == "#")\nprint 1 + "a" #!',
        "raed grid #!\nrotate ring",
        "def f(a b): #!\n    return a + b\nprint f(1, 2)",
        'a = "x"\ndfe f(a): #!\n    return a + 1\nprint f(1)',
        'if read line ? like "{w}x{h}": #!\n    print w + h',
        "print sum(\n    q + 1)\n    for q in 1..3: pass #!",
        'use "missing.grid" #!\nprint from_there',
    ],
)
def test_the_marked_lines_have_the_errors(program):
    marked = [number for number, line in enumerate(program.split("\n"), 1) if "#!" in line]
    assert [error.span.line for error in analysed(program).errors] == marked


@pytest.mark.parametrize("name", PROGRAMS)
def test_a_slip_in_a_right_program_brings_no_other_error(name):
    text, rng = PROGRAMS[name].read_text(encoding="utf-8"), random.Random(name)
    for token, _ in rng.sample(analysed(text, PROGRAMS[name]).tokens, 2):
        slip = rng.choice([f"? {token.text}", f"{token.text} )", f"{token.text} 1 1"])
        slipped = f'{text[: token.start]}{slip}{text[token.end :]}print 1 + "a"\n'
        typed = analysed(slipped, PROGRAMS[name])
        if typed.parsed.errors:
            others = [error.span.text for error in typed.errors if error not in typed.parsed.errors]
            assert others == ['1 + "a"'], typed.source.text
