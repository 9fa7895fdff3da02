"""A grid that is probably misread stops the run, everywhere, and the hint's spelling reads it."""

import random
import subprocess
import sys

import pytest
from support.native import compile_file

import gridlang
from gridlang.diagnostics import Source
from gridlang.driver.exporting import exported

CHARACTERS = "new grid from [read raw line for _ in 1..h]"
WORDS = "new grid from [(read line).split() for _ in 1..h]"
INTEGERS = "new grid from [read w ints for _ in 1..h]"
ROWS = "new grid from [str(read grid 1 by w of chars) for _ in 1..h]"
SKIP = "while not eof: read line"

# The form, the input, the cause, the spelling in the hint, and the size that this then gives.
MISREAD = [
    ("of chars", "2 3\n#.#\n..#\n", "grid's size", CHARACTERS, (3, 3)),
    ("of raw chars", "2 3\n#.#\n..#", "grid's size", CHARACTERS, (3, 3)),
    ("of raw chars", "2 2\n# .\n# #\n", "grid's size", CHARACTERS, (3, 3)),
    ("of words", "2 2\na b\nc d\n", "grid's size", WORDS, (3, 2)),
    ("of chars", "a,b\nc,d\n", "would be cells", CHARACTERS, (2, 3)),
    ("of chars", '"#."\n".#"\n', "spreadsheet", CHARACTERS, (2, 4)),
    ("of chars", "#.;\n.#;\n", "spreadsheet", CHARACTERS, (2, 3)),
    ("of chars", "sep=,\n#...#\n", "spreadsheet", CHARACTERS, (2, 5)),
    ("of words", "a;b\nc;d\n", "parts of its cells", WORDS, (2, 1)),
    ("2 by 2 of words", "a, b\nc, d\n", "parts of its cells", WORDS, (2, 2)),
    ("of chars", "\u2764\ufe0f.\n.\u2764\ufe0f\n", "U+FE0F", CHARACTERS, (2, 3)),
    ("2 by 2 of chars", "e\u0301\n..\n", "U+0301", CHARACTERS, (2, 2)),
    ("of raw chars", "\u1100\u1161\n..\n", "U+1161", CHARACTERS, (2, 2)),
    ("of chars", "\U0001f1f0\U0001f1f7\n", "U+1F1F0", CHARACTERS, (1, 2)),
    ("", "1\t\t3\n\t5\t6\n", "between tabs", INTEGERS, (2, 2)),
    ("2 by 2", "1\t\t3\n\n\t5\t6\n", "between tabs", INTEGERS, (2, 2)),
    ("of words", "a\t\tb\nc\td\t\n", "between tabs", WORDS, (2, 2)),
    ("2 by 3 of chars", "* *\n\n* *\n", "may be a row", ROWS, (2, 3)),
    ("", "1 2\n\n3 4\n", "another row", SKIP, (1, 2)),
    ("", "1,2\n\n\n3,4", "another row", SKIP, (1, 2)),
    ("of digits", "10\n\n01\n", "another row", SKIP, (1, 2)),
    ("of chars", "  #.\n  ..\n\n  .#\n", "another row", SKIP, (2, 2)),
    ("of words", "a b\n\nc d\n", "another row", SKIP, (1, 2)),
    ("of raw chars", " #\n\n##\n", "another row", SKIP, (1, 2)),
]
VALID = [
    ("", "1 2\n3 4\n\n5\n", "2 2"),
    ("", "1 2\n3 4\n\nthe end\n", "2 2"),
    ("", "1\t\t2\n1000\t3\n", "2 2"),
    ("2 by 2", "1 2\n\n3 4\n\n5 6\n", "2 2"),
    ("of chars", "#.\n.#\n\n<<>>\n", "2 2"),
    ("of chars", "1" * 30 + "\n" + "2" * 30 + "\n", "2 30"),
    ("of chars", "\uac00\u00e9\n\u2588.\n", "2 2"),
    ("2 by 3 of chars", "a,b\nc,d\n", "2 3"),
    ("2 by 3 of chars", "1 3\n#.#\n", "2 3"),
    ("2 by 3 of chars", "#.#\n\n#.#\n", "2 3"),
    ("of chars", "#,.\n..,\n", "2 3"),
    ("of raw chars", "12 6\n+  *\n", "2 4"),
    ("of words", "2 2\n1 2\n3 4\n", "3 2"),
]
FORMS = sorted({form for form, *_ in MISREAD + VALID})
# One program for all forms, so that it is compiled once. The first line of its input picks one.
PROGRAM = "read form\n" + "".join(
    f"if form == {number}:\n    g{number} = read grid {form}\n"
    f"    print g{number}.height, g{number}.width\n"
    for number, form in enumerate(FORMS)
)


def picked(form, text):
    return f"{FORMS.index(form)}\n{text}"


def outcome(program, text):
    try:
        return 0, program.run(text).output
    except gridlang.GridlangError as problem:
        return 1, problem.output


def outcome_of(command, text):
    done = subprocess.run(command, input=text.encode(), capture_output=True, check=False)
    assert bool(done.returncode) == (b"error: " in done.stderr)
    return done.returncode, done.stdout.decode()


def check_every_case(run):
    for form, text, *_ in MISREAD:
        assert run(picked(form, text))[0] == 1, (form, text)
    for form, text, size in VALID:
        assert run(picked(form, text)) == (0, size + "\n"), (form, text)


@pytest.mark.parametrize("form, text, cause, spelling, size", MISREAD)
def test_the_error_has_the_cause_and_a_spelling_that_works(form, text, cause, spelling, size):
    with pytest.raises(gridlang.GridlangError) as caught:
        gridlang.compile(f"read grid {form}").run(text)
    assert cause in caught.value.diagnostic.message
    assert f"`{spelling}`" in caught.value.diagnostic.hint
    meant = f"read grid {form}\n{SKIP}" if spelling == SKIP else f"h, w = {size}\n{spelling}"
    result = gridlang.compile(meant).run(text)
    assert (len(result.grid), len(result.grid[0]), result.warnings) == (*size, ())


def test_grids_that_are_all_read_may_have_blank_lines_between_them():
    program = gridlang.compile("while not eof: print sum(read grid)")
    assert program.run("1 2\n\n3 4\n").output == "3\n7\n"


def test_a_late_grid_is_checked_too():
    program = gridlang.compile("while not eof: read grid of chars")
    assert outcome(program, "#.#\n\n" * 50 + "a,b\n")[0] == 1


@pytest.mark.parametrize("backend", ["python", pytest.param("native", marks=pytest.mark.compiler)])
def test_each_back_end(backend):
    program = gridlang.compile(PROGRAM, backend=backend)
    check_every_case(lambda text: outcome(program, text))


def test_the_python_export(tmp_path):
    (tmp_path / "main.py").write_bytes(exported(Source("p.grid", PROGRAM), []).encode())
    check_every_case(lambda text: outcome_of([sys.executable, tmp_path / "main.py"], text))


@pytest.fixture(scope="module")
def binary(tmp_path_factory):
    text = exported(Source("p.grid", PROGRAM), [], "cpp")
    return compile_file(text, tmp_path_factory.mktemp("export") / "main", ["-O0"])


@pytest.mark.compiler
def test_the_cpp_export(binary):
    check_every_case(lambda text: outcome_of([binary], text))


@pytest.mark.compiler
def test_the_cpp_export_agrees_with_python_on_mutated_inputs(binary):
    chance, program = random.Random(1), gridlang.compile(PROGRAM)
    for _ in range(1500):
        text = list(chance.choice(MISREAD + VALID)[1])
        for _ in range(chance.randint(0, 2)):
            place = chance.randrange(len(text))
            text[place : place + chance.randint(0, 1)] = chance.choice("12a ,;\t\n")
        given = picked(chance.choice(FORMS), "".join(text))
        if "1" * 15 not in given and "2" * 15 not in given:  # these would pass 64 bits
            assert outcome_of([binary], given) == outcome(program, given), given


@pytest.mark.compiler
def test_the_cpp_export_ends_without_waiting_for_more_input(binary):
    with subprocess.Popen([binary], stdin=subprocess.PIPE, stdout=subprocess.PIPE) as process:
        process.stdin.write(picked("", "1 2\n\n").encode())
        process.stdin.flush()
        assert (process.wait(60), process.stdout.read()) == (0, b"1 2\n")
