"""A mistaken plugin is refused with the reason: when it is loaded, or at the call that goes wrong.

Each new set of rules costs seconds of table building, so most cases share a few.
"""

import pytest
from support import gridlang as command
from support.extending import write

import gridlang
from gridlang import GridlangError

VERB = """verb('"mix" region')"""
REGION = """region('"mixed"')"""
MAKER = """maker('"mixture"')"""


def phrase(decorator=VERB, signature="(r: Region)", body="return", name="f"):
    return f'@{decorator}\ndef {name}{signature}:\n    """Mix."""\n    {body}\n'


@pytest.fixture
def compiled(tmp_path):
    def compile(text, source="pass", rules=None):
        plugin = write(tmp_path / "mine.py", f"from gridlang.extend import *\n{text}")
        if rules is not None:
            write(tmp_path / "mine.lark", rules)
        return gridlang.compile(source, plugins=[plugin])

    return compile


def refusal(action, *arguments, **named):
    with pytest.raises(GridlangError) as caught:
        action(*arguments, **named)
    return str(caught.value)


def verb(rule, signature="(r: Region)"):
    return phrase(f"verb({rule!r})", signature)


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ("def f(:", "SyntaxError"),
        ("import nowhere_to_be_found", "mine.py:2"),
        ("raise SystemExit(0)", "SystemExit"),
        ("def f(r): pass", "declares no phrases"),
        ("from gridlang.ops.fast.motion import shift", "declares no phrases"),
        (phrase("verb"), "`@verb` needs its rule in brackets"),
        (phrase("verb()"), "there is no rule"),
        (phrase().replace('"""Mix."""', ""), "there is no docstring"),
        (verb('"stir" region') + phrase(), "would be lost"),
        ("""@verb('"stir" region')\n""" + phrase(), "would be lost"),
        (f"class C:\n    @{VERB}\n    def f(r: Region): 'Mix.'", "would be lost"),
        (f"f = {VERB}(lambda r: None)", "mine"),
        (f"@{VERB}\nclass C: 'Mix.'", "must be put on a function"),
        (phrase("""verb('"mix" region', effects="paints")"""), "`paints` is no effect"),
        (phrase("""verb('"mix" region', effects=["reads"])"""), "`effects` is one text"),
        (phrase(signature="(r)"), "`r` needs an annotation"),
        (phrase(signature="(r: bytes)"), "annotated `bytes`"),
        (phrase(signature="(r: list)"), "annotated `list`"),
        (phrase(signature="(r: list[int, int])"), "has no type for"),
        (phrase(signature="(r: tuple[int, ...])"), "has no type for"),
        (phrase(signature="(r: Region | Box)"), "has no type for"),
        (phrase(signature="(r: int)"), "needs the annotation `Region` or `Box`"),
        (phrase(signature="(*r: Region)"), "not a plain one"),
        (phrase(signature="(r: Region, k: int)"), "gives region, but the function takes r, k"),
        (phrase(signature="(r: Region) -> Region"), "a verb must return None"),
        (phrase(REGION, "(a: Area)"), "its result needs an annotation"),
        (phrase(REGION, "(a: Area) -> list[Position]"), "a region must return `Region`"),
        (phrase(REGION, "(a: Area) -> Region | None"), "cannot return"),
        (phrase(REGION, "() -> Region"), "needs an `Area`"),
        (phrase(MAKER, "() -> Grid"), "`IntGrid` or `TextGrid`"),
        (phrase(MAKER, "() -> None"), "cannot return `None`"),
        (verb('region "mix"'), "must start with a word in double quotes"),
        (verb('"mix" regoin'), "did you mean `region`?"),
        (verb('"mix" region by value'), 'a word is written in quotes: "by"'),
        (verb('"mix" region "=>" value'), "neither a word nor a comma"),
        (verb('"mix" region+'), "cannot have `+`"),
        (verb('"mix" region /x/'), "cannot have `/`"),
        (verb('"mix" [region'), "expected `]`"),
        (verb('"mix" region]'), "but found `]`"),
        (verb('"mix" [region]'), "needs a default"),
        (verb('"mix" direction', "(d: Position)"), "needs the annotation `Direction`"),
        (verb('"mix" turning', "(t: bool)"), "needs the annotation `str`"),
        (verb('"mix" way\n!way: "by" value', "(w: str)"), "a choice is among words"),
    ],
    ids=lambda value: value[-30:],
)
def test_a_mistaken_declaration(text, reason, compiled):
    assert reason in refusal(compiled, text)


@pytest.mark.parametrize(
    ("rules", "reason"),
    [
        ('%extend verb: "mix" region -> f\n%import common.WS', "but found `%import`"),
        ('%extend place: "mix" operand -> f', "cannot extend `place`"),
        ('%extend verb: "mix" region -> f\n%extend verb: "stir" region -> f', "two rules for `f`"),
        ('%extend verb: "mix" region -> f\n%extend verb: "stir" region -> g', "a rule for `g`"),
    ],
)
def test_a_mistaken_fragment(rules, reason, compiled):
    assert reason in refusal(compiled, phrase("verb()"), rules=rules)


@pytest.mark.parametrize(
    ("plugin", "reason"),
    [("absent.py", "No such file"), ("absent", "no such module"), ("sys", "no phrases")],
)
def test_a_plugin_that_is_not_there(plugin, reason, tmp_path):
    done = command("run", "--plugin", plugin, "-e", "pass", cwd=tmp_path)
    assert done.returncode == 1
    assert reason in done.stderr


@pytest.mark.parametrize(
    ("text", "own", "other"),
    [
        (verb('"reverse" "grid"', "()"), "reverse grid", "`reverse REGION` (built in)"),
        (verb('"mix" region "diagonally"'), "mix R diagonally", "`components of REGION"),
        (verb('"print" region'), "print R", "the core's `print`"),
        (verb('"count" region'), "count R", "the language's own `count`"),
        (verb('"mix" value "if" value', "(a: int, b: int)"), "mix A if B", "the core's `if`"),
    ],
    ids=lambda value: value[:24],
)
def test_a_conflict_names_both_sides(text, own, other, compiled):
    assert f"`{own}` conflicts with {other}" in refusal(compiled, text)


def test_two_plugins_conflict(tmp_path):
    text = "from gridlang.extend import *\n" + phrase()
    plugins = [write(tmp_path / name, text) for name in ("one.py", "two.py")]
    message = "`mix R` conflicts with `mix R` (plugin one)"
    assert message in refusal(gridlang.compile, "pass", plugins=plugins)


@pytest.mark.parametrize("block", ["if True", "at once", "trial"])
@pytest.mark.parametrize(
    ("body", "reason"),
    [
        ("r.write([v / 2 for v in r.values()])", "wrote the float 0.5 among cells like 1"),
        ("r.write([v > 2 for v in r.values()])", "wrote the bool False"),
        ("r.region([(0, 0)]).write(['x'])", 'wrote the str "x"'),
        ("r.write_rows([[None] * 3] * 2)", "wrote None"),
        ("r.write([1])", "1 value cannot fill 6 cells"),
        ("r.write_rows(r.cols())", "takes 2 rows of 3 values"),
        ("r.write_cols(r.cols()[1:])", "takes 3 cols of 2 values"),
        ("r.write(v for v in r.values())", "TypeError"),
        ("r.region([(9, 0)])", "row 9 is outside the grid"),
        ("return r.values()", "a verb changes its region with `write`"),
        ("yield 1", "returned a value"),
        ("1 // 0", "mine.py:5"),
        ("open('/no/such/file')", "FileNotFoundError"),
        ("raise SystemExit", "SystemExit"),
        ("raise Fault(404, 7)", "404"),
        ("raise Fault('too lumpy', 'stir first')", "too lumpy"),
    ],
)
def test_a_verb_that_goes_wrong(body, reason, block, compiled):
    program = compiled(phrase(signature="(r: Box)", body=body), f"{block}:\n    mix grid")
    message = refusal(program.run, grid=[[1, 2, 3], [4, 5, 6]])
    assert message.startswith("<source>:2:5: error:")
    assert reason in message


def test_a_verb_is_held_to_its_effects(compiled):
    text = phrase("""verb('"mix" region', effects="reads")""", body="r.write([0])")
    assert "do not include `writes`" in refusal(compiled(text, "mix grid").run, grid=[[1]])


def test_a_verb_is_held_to_the_type_of_its_list(compiled):
    text = phrase(signature="(r: list[int])", body="r.append('x')")
    assert "put a value of another type" in refusal(compiled(text, "mix [1]").run)


@pytest.mark.parametrize("body", ["", "pass", "..."])
@pytest.mark.parametrize("beside", [None, "def g(r): pass"], ids=["no file", "misspelt"])
def test_a_phrase_with_no_body_is_refused(body, beside, compiled, tmp_path):
    if beside:
        write(tmp_path / "mine.grid", beside)
    message = refusal(compiled, phrase(body=body), "new grid 1 by 1 filled 0\nmix grid")
    assert "<source>:2:1: error: `mix R`, from the plugin mine, has no body" in message


@pytest.mark.parametrize(
    ("result", "value"),
    [
        ("int", "None"),
        ("int", "True"),
        ("Position", "[0, 0]"),
        ("list[int]", "[1, 'x']"),
        ("dict[int, int]", "{1: 'x'}"),
        ("IntGrid", "[[1]]"),
        ("IntGrid", "Grid.from_rows([[1.5]])"),
        ("TextGrid", "a.grid"),
        ("Region", "[(0, 0)]"),
        ("Region", "a.region([(0 / 2, 0)])"),
        ("Region", "Region(a.grid, [(0, 0)])"),
        ("Box", "a.region([(0, 0)])"),
        ("Box", "Box(a.grid, 0, 0, 2, 1)"),
    ],
)
def test_a_result_is_held_to_its_annotation(result, value, compiled):
    program = compiled(phrase(MAKER, f"(a: Area) -> {result}", f"return {value}"), "x = mixture")
    assert "not what its annotation says" in refusal(program.run, grid=[[1]])


def test_a_maker_gives_a_new_grid_even_if_its_function_does_not(compiled):
    text = phrase(MAKER, "(a: Area) -> Grid", "return a.grid")
    assert compiled(text, "x = mixture\nx[0, 0] = 5").run(grid=[[1]]).grid == [[1]]


def test_a_grid_made_while_loading_is_refused(compiled):
    text = "BOARD = Grid.from_rows([[1]])\n" + phrase(MAKER, "() -> IntGrid", "return BOARD")
    assert "make it inside the phrase's function" in refusal(compiled, text)


COUNTER = "calls = []\n" + phrase(MAKER, "() -> int", "calls.append(0); return len(calls)")


def test_a_phrase_with_state_is_called_each_time_and_starts_afresh(compiled):
    program = compiled(COUNTER, "fill grid with (mixture)\nrepeat 2: print (mixture) + (mixture)")
    for _ in range(2):
        result = program.run(grid=[[0, 0, 0]])
        assert (result.grid, result.output) == ([[1, 2, 3]], "9\n13\n")


def test_cycles_are_not_skipped_over_a_phrase_that_may_keep_state(compiled):
    source = "new grid 1 by 1 filled 0\nrepeat 9 skipping cycles: fill grid with (mixture) // 5"
    assert "may keep state" in refusal(compiled, COUNTER, source)
