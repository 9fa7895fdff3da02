"""Phrases that are a rule and a function: every tool, every kind of mistake, and sharing them."""

import re
import shutil

import pytest
from support import ROOT
from support import gridlang as command
from support.extending import write

import gridlang
from gridlang import GridlangError
from gridlang.backends.cpp.build import translate
from gridlang.backends.cpp.unsupported import Unsupported
from gridlang.diagnostics import Source
from gridlang.driver.compiler import Compilation
from gridlang.driver.language import plain_language
from gridlang.reference.entries import phrase_entry
from gridlang.reference.examples import USUAL_GRID
from gridlang.registry import conflicts
from gridlang.tools.editor.analysis import Analysis
from gridlang.tools.editor.completion import complete
from gridlang.tools.editor.hover import definition_at, hover
from gridlang.tools.formatter import formatted

LIBRARY = ROOT / "programs" / "lib" / "shapes.grid"
OPS = ROOT / "gridlang" / "ops"

# Each phrase of the library, with what it does to the usual grid, worked out by hand.
PROGRAM = """\
use "shapes.grid"
new grid from [[1, 2, 3, 4], [5, 6, 7, 8], [9, 10, 11, 12]]
print knight moves from (0, 1)
print 2 * perimeter of row 0 > 19, perimeter of ring + 1
blur row 0 by 2
erase rows if it % 4 == 0 and here.row > 0
turned clockwise: reverse row 0
tile grid 1 by 2
print grid
"""
OUTPUT = "8 9 11\nTrue 21\n9 5 5 6 9 5 5 6\n5 6 7 0 5 6 7 0\n4 10 11 0 4 10 11 0\n"
WORDS = ["blur", "erase", "knight", "tile", "perimeter", "turned"]


@pytest.fixture
def program(tmp_path):
    for suffix in ".grid", ".lark":
        shutil.copy(LIBRARY.with_suffix(suffix), tmp_path)
    return write(tmp_path / "a.grid", PROGRAM)


def in_one_file(text):
    """The library with its rules above its functions, then a program."""
    rules = re.findall(r"%extend.*\n", LIBRARY.with_suffix(".lark").read_text())
    return "".join(rules) + LIBRARY.read_text() + text.removeprefix('use "shapes.grid"')


def refusal(source):
    with pytest.raises(GridlangError) as caught:
        gridlang.compile(source)
    return caught.value.diagnostic


def test_each_phrase_takes_at_most_ten_lines():
    functions = re.findall(r"^def .*\n(?:    .*\n)+", LIBRARY.read_text(), re.MULTILINE)
    assert len(functions) == len(WORDS)
    assert max(function.count("\n") for function in functions) <= 10


@pytest.mark.parametrize("optimize", [False, True])
@pytest.mark.usefixtures("verified")
def test_run(program, optimize):
    assert gridlang.compile(PROGRAM, path=program, optimize=optimize).run().output == OUTPUT
    assert gridlang.compile(in_one_file(PROGRAM), optimize=optimize).run().output == OUTPUT


@pytest.mark.compiler
def test_native_code(program):
    done = command("run", "--backend", "native", program, env={"GRIDLANG_HAND_BACK": "0"})
    assert (done.stdout, done.stderr) == (OUTPUT, "")


@pytest.mark.parametrize("language", ["python", pytest.param("cpp", marks=pytest.mark.compiler)])
def test_export(program, language):
    write(program.parent / "cases" / "a" / "1.in", "")
    write(program.parent / "cases" / "a" / "1.out", OUTPUT)
    done = command("test", "--export", language, program)
    assert done.returncode == 0, done.stdout + done.stderr


@pytest.mark.parametrize(
    ("space", "line", "output"),
    [
        ("endless 0", "blur (0, 0)\nprint grid, perimeter of grid", "2 9\n9 0 8"),
        ("endless 0", "turned clockwise: erase row 0 if it == 9\nprint grid", "1 9"),
        ("hexagonal", "print perimeter of grid", "14"),
        ("numbered from 5", "erase grid if here.col == 6\nprint grid", "1 0\n9 0"),
    ],
)
def test_a_phrase_works_in_the_spaces_where_its_function_does(space, line, output):
    source = in_one_file(f"new grid from [[1, 9], [9, 0]] {space}\n{line}")
    assert gridlang.compile(source).run().output == output + "\n"


def test_and_is_refused_where_that_is():
    found = refusal(in_one_file("new grid 2 by 2 filled 0 hexagonal\nturned clockwise: pass"))
    assert found.message == "`turn` has no meaning on a hexagonal grid"
    assert [place.text for _, place in found.notes] == ["turned clockwise"]


def test_trace_has_its_steps_at_the_lines_of_the_program(program):
    done = command("trace", program)
    assert done.returncode == 0, done.stderr
    assert re.findall(r"line (\d+)", done.stdout) == ["2", "5", "6", "7", "7", "7", "8"]
    assert "shapes.grid" not in done.stdout


@pytest.mark.parametrize("word", WORDS)
def test_doc(word):
    shown = command("doc", word, LIBRARY).stdout
    assert shown.startswith(word) and "Example:" in shown and "fails" not in shown


def test_grammar(program):
    shown = command("grammar", program).stdout
    assert '%extend verb: "blur" region ["by" value] -> blur' in shown
    assert "blur" not in command("grammar").stdout


def test_fmt(program):
    language, text = plain_language(), in_one_file(PROGRAM)
    untidy = text.replace("\nblur row 0 by 2", "\nblur   row 0  by 2").replace(": Curr", ":Curr")
    assert formatted(language, Source("a", untidy)) == text
    assert command("fmt", "--check", program).returncode == 0


def test_repl(program):
    typed = PROGRAM.replace("reverse row 0", "reverse row 0\n")
    assert command("repl", input=typed, cwd=program.parent).stdout.endswith(OUTPUT[15:])


@pytest.mark.slow
def test_a_rule_can_be_typed_at_the_prompt():
    rule, function = (
        '%extend compound: "twice" block -> twice',
        "def twice(body):\n    repeat 2: body()",
    )
    done = command("repl", input=f"{rule}\n{function}\n\ntwice: print 7\n")
    assert (done.stdout, done.stderr) == ("7\n7\n", "")


def test_editors(program):
    language = plain_language()
    analysis = Analysis(language, Source("a.grid", PROGRAM, str(program)))
    assert analysis.errors == []
    for word in WORDS:
        offset = PROGRAM.index(word)
        assert hover(analysis, offset)[1].count(f"```gridlang\n{word} ") >= 1
        assert definition_at(analysis, offset).span.source.name == "shapes.grid"
    text = PROGRAM + "print perimeter of ring "
    offered = {found.text for found in complete(language, text, len(text), str(program))}
    assert {"where", "and"} <= offered
    assert "blur" in {
        found.text for found in complete(language, PROGRAM, len(PROGRAM), str(program))
    }


@pytest.mark.slow
def test_editing_a_function_builds_no_tables_and_editing_a_rule_takes_effect(program, monkeypatch):
    assert command("run", program).stdout == OUTPUT
    library, rules = program.with_name("shapes.grid"), program.with_name("shapes.lark")
    write(library, "# Edited.\n" + library.read_text().replace("test with 0", "test with 77"))
    write(rules, "// Edited.\n" + rules.read_text())
    monkeypatch.setattr(conflicts, "tables_for", None)
    assert " 77" in gridlang.compile(PROGRAM, path=program).run().output
    write(rules, rules.read_text().replace("-> blur", "-> blurr"))
    assert (
        "shapes.lark:4:1: error: this rule has no function `blurr`"
        in command("run", program).stderr
    )


@pytest.mark.parametrize(
    ("rule", "message", "culprit"),
    [
        ('value: "mix" region -> f', "cannot extend `value`", "value"),
        ('verb: "mix" regoin -> f', "which is no operand", "regoin"),
        ('verb: "mix" region', "expected `->`", "region"),
        ('verb: "mix" region ":" block -> f', "neither a word nor a comma", '":"'),
        ('verb: "mix" block -> f', "ends in one `block`", None),
        ('verb: "mix" binder -> f', "only a block can bind names", None),
        ('verb: "mix" ("a" | region) -> f', "a choice is among words", "("),
        ('primary: value "squared" -> f', "must start with a word", None),
        ('verb: "mix"' + ' ["a"]' * 9 + " -> f", "more than 256 ways", None),
        ('verb: "mix" ' + "[" * 300 + " -> f", "more than 200 parts", "%extend"),
        ('verb: "mix" region -> f\n%extend verb: "mix" region -> g', "written alike", None),
    ],
)
def test_a_mistaken_rule_is_an_error_at_its_place(rule, message, culprit):
    found = refusal(f"pass\n%extend {rule}\ndef f(area): pass")
    assert message in found.message
    assert found.span.text == (culprit or found.span.source.text.split("\n")[-2])


@pytest.mark.slow
def test_a_conflict_is_an_error_at_the_rule_that_brings_it():
    rules = ['verb: "mix" region', 'selection: "grown" region ["by" value]', 'verb: "stir" region']
    found = refusal("".join(f"%extend {rule} -> f{n}\n" for n, rule in enumerate(rules)))
    assert found.span.line == 2
    assert re.search(r"conflicts with .* \(built in\): `by` could belong to either", found.message)


@pytest.mark.slow
def test_a_phrase_hides_a_built_in_one_only_in_the_files_that_have_it(tmp_path):
    write(tmp_path / "plain.grid", "def flipped_row():\n    reverse row 0")
    path = write(
        tmp_path / "a.grid",
        """\
        use "plain.grid"
        %extend verb: "reverse" region -> negate
        def negate(area): fill area with -it
        new grid from [[1, 2]]
        reverse row 0
        flipped_row()
        print grid
        """,
    )
    assert gridlang.compile(path.read_text(), path=path).run().output == "-2 -1\n"
    assert "The built-in `reverse REGION` is hidden" in command("grammar", path).stdout


def install(site):
    info = site / "shapely_grids-1.0.dist-info"
    write(info / "METADATA", "Metadata-Version: 2.1\nName: shapely-grids\nVersion: 1.0\n")
    write(info / "entry_points.txt", "[gridlang.libraries]\nshapes = shapely_grids.shapes\n")
    write(site / "shapely_grids" / "__init__.py", "raise SystemExit('this must not be run')")
    for suffix in ".grid", ".lark":
        shutil.copy(LIBRARY.with_suffix(suffix), site / "shapely_grids")


def test_an_installed_library_is_found_by_name(tmp_path):
    path = write(tmp_path / "a.grid", PROGRAM.replace("shapes.grid", "shapes"))
    env = {"PYTHONPATH": str(tmp_path / "site")}
    assert "there is no library or plugin `shapes`" in command("run", path, env=env).stderr
    install(tmp_path / "site")
    assert command("run", path, env=env).stdout == OUTPUT
    assert str(tmp_path) not in command("export", path, env=env).stdout
    (tmp_path / "site" / "shapely_grids" / "shapes.grid").unlink()
    assert "is installed without its file" in command("run", path, env=env).stderr


@pytest.mark.slow
def test_a_program_can_name_the_plugin_that_it_needs():
    plugin, source = ROOT / "tests/registry/plugins/extras.py", 'use "extras"\nprint 1'
    assert gridlang.compile(source, plugins=[plugin]).run().output == "1\n"
    assert "--plugin extras.py" in refusal(source).hint


def test_only_a_file_that_asks_for_the_core_has_it_and_then_runs_on_python():
    source = "def f(): return core.get(grid, 9)\nnew grid 1 by 1 filled 0\nprint f()"
    assert refusal(source).message == "nothing is called `core`"
    program = gridlang.compile('use "core"\n' + source)
    with pytest.raises(GridlangError, match="a primitive of `core` was given"):
        program.run()
    with pytest.raises(Unsupported, match="checked only on Python"):
        translate(Compilation(Source("a", 'use "core"')).checked(bodies=True))


FAMILIES = ["motion", *(pytest.param(n, marks=pytest.mark.slow) for n in ["ordering", "tours"])]


@pytest.mark.parametrize("family", FAMILIES)
def test_a_built_in_family_works_as_a_library_under_other_words(family, tmp_path):
    standard = plain_language().registry.standard
    rules = [
        rule
        for rule in standard.rules.values()
        if rule.span.source.name.endswith(f"/{family}.lark")
    ]
    starts = re.compile(rf"\b({'|'.join({rule.words[0] for rule in rules})})\b")
    shutil.copy(OPS / f"{family}.grid", tmp_path / "mine.grid")
    write(
        tmp_path / "mine.lark",
        re.sub(r'(%extend \w+: ")', r"\1my_", (OPS / f"{family}.lark").read_text()),
    )
    examples = [phrase_entry(standard.phrase(rule)).example for rule in rules]
    endless = [f"new grid from {USUAL_GRID} endless 0\nturn grid clockwise\nmove row 0 left"]
    for example in examples + endless * (family == "motion"):
        source = f"new grid from {USUAL_GRID}\n" * (example not in endless) + example
        renamed = 'use "mine.grid"\n' + starts.sub(r"my_\1", source)
        assert "my_" in renamed
        ours = gridlang.compile(renamed, path=tmp_path / "a.grid", optimize=False).run()
        assert ours == gridlang.compile(source, optimize=False).run()


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("try cycling grid with it", "a formula may do anything"),
        ("try caching grid with it", "a cached function cannot take an expression"),
        ("try naming grid with it", "takes its values in order"),
        ("try asking grid", "`type_of` gives no value"),
        ("try refusing grid", "takes texts that are written out"),
        ("try printing grid", "its operand is left out"),
    ],
)
def test_a_misuse_in_a_phrases_function_is_an_error_there(line, message):
    path = ROOT / "tests" / "language" / "phrases" / "a.grid"
    with pytest.raises(GridlangError, match=message) as caught:
        gridlang.compile(f'use "kinds.grid"\nnew grid from [[1]]\n{line}', path=path)
    assert caught.value.diagnostic.span.source.name.endswith("kinds.grid")


@pytest.mark.parametrize("call", ["structure()", "flat()", "in_space(1)", "as_position(1, [1])"])
def test_a_mistaken_cast_is_an_error(call):
    assert refusal(f'use "core"\ndef f(): return {call}\nprint f()').span.line == 2
