"""`gridlang export`: the files that it writes are run by each Python that a judge may have."""

import ast
import os
import re
import subprocess
import sys
from textwrap import dedent

import pytest
from support import PROGRAMS, SHARED, cases_in, gridlang, sampled, sampled_programs, shared_cases
from support.scripts import all_cases

from gridlang.diagnostics import GridlangError
from gridlang.driver.exporting import exported
from gridlang.driver.language import plain_language
from gridlang.syntax.loader import source_from

# .ci/run names PyPy and then the oldest Python of the judges.
OTHERS = filter(None, os.environ.get("GRIDLANG_JUDGE_PYTHONS", "").split(os.pathsep))
PYTHONS = [sys.executable, *OTHERS]
on_each_python = pytest.mark.parametrize("python", PYTHONS)


def run(python, script, given=b""):
    done = subprocess.run(
        [python, "-I", "-S", script],
        input=given,
        capture_output=True,
        env={**os.environ, "LC_ALL": "C"},
        timeout=120,
    )
    done.stdout, done.stderr = done.stdout.decode().replace("\r\n", "\n"), done.stderr.decode()
    return done


@pytest.fixture
def export(tmp_path):
    """Saves a program and its plugins, and gives the path of the export."""

    def export(source, name="program.grid", **plugins):
        source = source_from(dedent(source), name, str(tmp_path / name))
        for stem, text in plugins.items():
            (tmp_path / f"{stem}.py").write_bytes(dedent(text).encode())
        text = exported(source, [str(tmp_path / f"{stem}.py") for stem in plugins])
        (tmp_path / "submission.py").write_bytes(text.encode())
        return tmp_path / "submission.py"

    return export


def outputs(script, given=b""):
    """What every Python prints, which must be the same."""
    runs = [run(python, script, given) for python in PYTHONS]
    assert [(done.returncode, done.stderr) for done in runs] == [(0, "")] * len(runs)
    [output] = {done.stdout for done in runs}
    return output


def defined_in(script):
    nodes = ast.walk(ast.parse(script.read_bytes()))
    return {node.name for node in nodes if isinstance(node, ast.FunctionDef | ast.ClassDef)}


@pytest.mark.parametrize("name", sampled_programs(20))
def test_every_program_passes_its_cases(name, export):
    script = export(PROGRAMS[name].read_text(encoding="utf-8"))
    assert script.stat().st_size < 64_000
    tree = ast.parse(script.read_bytes(), feature_version=(3, 8))
    imported = {
        getattr(node, "module", None) or node.names[0].name
        for node in ast.walk(tree)
        if isinstance(node, ast.Import | ast.ImportFrom)
    }
    assert imported <= sys.stdlib_module_names
    cases = list(cases_in(PROGRAMS[name].parent / "cases" / name))
    if SHARED.is_dir():
        cases += list(cases_in(shared_cases(name)))[:1]
    assert cases
    for given, answer in cases:
        assert outputs(script, given.read_bytes()).rstrip() == answer.read_text().rstrip(), given


def cases_to_export():
    """An export carries what its program names, so a case with no new word adds little."""
    vocabulary, known = plain_language().vocabulary, set()
    for case in (case for case in all_cases() if not case.notes("error")):
        code = re.sub(r"""(?m)# .*|"[^"\n]*"|'[^'\n]*'""", "", case.source)
        words = set(re.findall(r"[a-z_]+", code)) & {*vocabulary.keywords, *vocabulary.functions}
        words |= set(re.findall(r"\.[a-z_]+", code))
        if words - known:
            yield case
        known |= words


SCRIPTS = list(cases_to_export())


@pytest.mark.parametrize("case", sampled(SCRIPTS, 25), ids=str)
def test_the_language_means_the_same_in_an_export(case, tmp_path):
    source = source_from(case.source, case.path.name, str(case.path))
    (tmp_path / "case.py").write_bytes(exported(source, []).encode())
    for python in PYTHONS if case in SCRIPTS[::5] else PYTHONS[-1:]:
        done = run(python, tmp_path / "case.py", case.text("input").encode())
        assert (done.returncode, done.stdout) == (bool(case.notes("fails")), case.text("expect"))
        assert "Traceback" not in done.stderr


def test_only_what_is_reached_is_carried(export):
    plain = defined_in(export("print 1 + 2"))
    belt = defined_in(export(PROGRAMS["belt"].read_text()))
    assert {"rotate", "Grid"} <= belt - plain
    assert not {"slide", "verb", "Declaration", "Trial", "write_cols", "leftovers"} & belt


@pytest.mark.slow
def test_the_same_program_gives_the_same_file():
    texts = {
        gridlang("export", PROGRAMS["lab"], env={"PYTHONHASHSEED": seed}).stdout for seed in "12"
    }
    assert len(texts) == 1 and "def main(world):" in texts.pop()


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_input_is_taken_as_run_takes_it(export, encoding):
    script = export("read a, b\nname = read word\nprint a + b, name")
    assert outputs(script, "1\xa02 \r\n\r\n격자\r\n".encode(encoding)) == "3 격자\n"


@on_each_python
def test_deep_recursion(export, python):
    script = export("def depth(n):\n    return 1 + depth(n - 1) if n else 0\nprint depth(500000)")
    assert run(python, script).stdout == "500000\n"


def run_capped(python, script, megabytes, given=b"", stack=""):
    """As a judge runs it. With a `stack`, the main stack may not grow past so many kilobytes."""
    limits = f"ulimit -v {megabytes << 10}" + (f"; ulimit -s {stack}" if stack else "")
    command = ["sh", "-c", f'{limits}; exec "$@"', "sh", python, script]
    done = subprocess.run(command, input=given, capture_output=True, timeout=120)
    return done.returncode, done.stdout.decode()


with_a_cap = pytest.mark.skipif(sys.platform != "linux", reason="it caps the address space")


@with_a_cap
@on_each_python
@pytest.mark.slow
def test_an_export_leaves_a_capped_address_space_to_the_program(export, python):
    assert run_capped(python, export("print 1"), 256) == (0, "1\n")
    script = export("def f(n): return f(n - 1) if n else len([0] * 25_000_000)\nprint f(9)")
    assert run_capped(python, script, 512) == (0, "25000000\n")


@with_a_cap
@on_each_python
@pytest.mark.parametrize("stack", ["", "8192"])
@pytest.mark.slow
def test_deep_recursion_in_a_capped_address_space(export, python, stack):
    script = export("""
        new grid 1 by (read int) filled 0
        def visit(p):
            grid[p] = 1
            return 1 + sum(visit(q) for q in neighbors p if grid[q] == 0)
        print visit((0, 0))
    """)
    assert run_capped(python, script, 512, b"100000", stack) == (0, "100000\n")
    endless = export("def f(n): return 1 + f(n + 1)\nprint f(0)")
    assert run_capped(python, endless, 512, stack=stack) == (1, "")


@on_each_python
def test_failures_are_short_and_keep_the_output(export, python):
    script = export("read n\nnew grid 2 by 2 filled 0\nprint n\nprint grid[n, 0]")
    outside, unreadable = run(python, script, b"5"), run(python, script, b"five")
    assert (outside.returncode, outside.stdout, unreadable.returncode) == (1, "5\n", 1)
    assert unreadable.stderr.startswith("input:1:1: error: expected an integer")
    assert "error:" in outside.stderr and "Traceback" not in outside.stderr


def test_operations_and_used_files(export, tmp_path):
    (tmp_path / "lib.grid").write_text("operation wipe at {p}:\n    grid[p] = 0  # gone\n")
    script = export('use "lib.grid"\nnew grid 1 by 3 filled 7\nwipe at (0, 1)\nprint grid')
    (tmp_path / "lib.grid").unlink()
    assert outputs(script) == "7 0 7\n"
    assert "#     wipe at (0, 1)\n" in script.read_text() and "# gone" in script.read_text()


def test_the_source_stays_a_comment(export):
    source = (
        '# -*- coding: utf-7 -*- +AAo-print(1)\r# 주석 \x0cprint(2)\u2028print(3) \\\nprint "+AAo-"'
    )
    script = export(source, name="coding=utf-7.grid")
    assert outputs(script) == "+AAo-\n"
    assert "주석" in script.read_text(encoding="utf-8")


def test_texts_and_long_numbers(export):
    source = r"""
        names = {"it's": 1}
        key = "it's"
        print f"{names[key]:>3}|{'a' + key}|100%|{{}}\t\\", "\n    x"
        print NUMBER % 1000
    """
    script = export(source.replace("NUMBER", "7" * 3999))
    assert outputs(script) == "  1|ait's|100%|{}\t\\ \n    x\n777\n"


def test_the_program_may_use_the_runtimes_names(export):
    source = """
        def execute(sys):
            return sys + 1
        run_standalone = 2
        Grid = 3
        whole = 4
        new grid 1 by 2 filled execute(run_standalone + Grid + whole)
        reverse row 0
        print grid
    """
    assert outputs(export(source)) == "10 10\n"


def test_more_nested_loops_than_python_takes(export):
    loops = "".join(f"{'    ' * depth}for i{depth} in 1..1:\n" for depth in range(25))
    assert outputs(export(f"total = 0\n{loops}{'    ' * 25}total += 5\nprint total + i24")) == "6\n"


@pytest.mark.slow
def test_deep_expressions(export):
    def nested(opening, depth):
        return "read n\nnew grid 1 by 1 filled 0\nprint " + opening * depth + "n" + ")" * depth

    assert outputs(export(nested("abs(", 150)), b"-3") == "3\n"
    assert outputs(export(nested("count(cells where ", 40)), b"2") == "1\n"
    with pytest.raises(GridlangError, match="nested too deeply to be run"):
        export(nested("count(cells where ", 95))


@pytest.mark.slow
def test_the_runtime_is_compressed_as_a_last_resort(export):
    script = export(f'read grid\nslide grid left\nprint len("{"x" * 40_000}"), grid')
    assert script.stat().st_size < 64_000 and "compressed" in script.read_text()
    assert outputs(script, b"0 5") == "40000 5 0\n"


@pytest.mark.slow
def test_comments_give_way_to_the_size_limit(export):
    script = export("# a long story\n" * 5000 + 'print "a\\n    b"')
    assert script.stat().st_size < 64_000 and "story" not in script.read_text()
    assert outputs(script) == "a\n    b\n"
    with pytest.raises(GridlangError, match=r"would take \d+ bytes"):
        export(f'print "{"x" * 64_000}"')


# Plugins

VERB = '''
from gridlang.extend import Region, verb

@verb('"WORD" region')
def change(region: Region) -> None:
    """Change every cell."""
    region.write([quote(value) for value in region.values()])
'''
APPLY = "new grid 1 by 2 filled 3\nmangle grid\nprint grid"


def plugin(text, word="mangle"):
    return VERB.replace("WORD", word) + dedent(text)


@pytest.mark.slow
def test_plugins_whose_names_collide(export):
    script = export(
        APPLY + "\nwrangle grid\nprint grid",
        one=plugin("STEP = 10\ndef quote(value): return value + STEP\ndef len(x): return 0"),
        two=plugin("STEP = 2\nsum = abs\ndef quote(value): return sum(value * STEP)", "wrangle"),
    )
    assert outputs(script) == "13 13\n26 26\n"


PLUGIN_BODIES = [
    "TABLE = {}\nfor n in range(5): TABLE[n] = n + 4\nquote = TABLE.get",
    "T = []\ndef note(f): T.append(f)\n@note\ndef f(v): return 7\nquote = lambda v: T[0](v)",
    "decode = tidy = 0\ndef quote(v):\n global decode, tidy\n decode = 7\n return decode",
    "tidy = 7\ndef quote(v):\n tidy_2 = 1\n return [tidy * tidy_2 for tidy in [tidy]][0]",
    "tidy = 7\nclass World:\n tidy = tidy\n def get(self): return tidy\n"
    "quote = lambda v: min(World.tidy, World().get())",
    "tidy = 1\ndef quote(v):\n [(tidy := 7) for _ in 'a']\n return tidy",
    "tidy = 7\ndef quote(v, tidy=tidy): return tidy",
    "import os.path, math as sys\ndef quote(v): return sys.isqrt(49) * len(os.path.sep)",
    "try:\n from math import gcd as tidy\nfinally:\n pass\nquote = lambda v: tidy(14, 21)",
    "def quote(v):\n from gridlang.extend import Fault\n return len(Fault('1234567').message)",
    "from gridlang import extend\nquote = lambda v: len(extend.Fault('1234567').message)",
    "import gridlang.extend\nquote = lambda v: len(gridlang.extend.Fault('1234567').message)",
    "from gridlang.extend import *\nquote = lambda v: len(Fault('1234567').message)",
    "from gridlang.extend import Grid\n"
    "quote = lambda v: getattr(Grid(1, 1, [7]), 'snap' + 'shot')()[2][0]",
    "from dataclasses import dataclass\nfrom typing import ClassVar\n@dataclass\nclass P:\n"
    " z: ClassVar[int] = 1\n x: list[int]\n y: int | None = 4\n"
    "quote = lambda v: P(v).x + P(v).y",
    "def quote(v):\n d = {'k': 7, (3,): 0}\n return int(f\"{d['k']!r:>{v}}\") + d[(*[v],)]",
    "import lark\nquote = lambda v: 7\ndef unused(): return lark.Lark",
    "quote = lambda v: 7\nif __name__ == '__main__':\n import lark\n print(lark)",
    "quote = lambda v: 7\nif '__main__' == __name__ and quote: print('testing')",
]


@pytest.mark.parametrize("text", sampled(PLUGIN_BODIES, 5))
def test_what_a_plugin_may_do(export, text):
    assert outputs(export(APPLY, mine=plugin(text))) == "7 7\n"


@pytest.mark.parametrize(
    "text, reason",
    [
        ("import lark\ndef quote(v): return len(lark.__version__)", "it uses lark"),
        ("def quote(v):\n import numpy\n return 1", "it uses numpy"),
        ("from gridlang.diagnostics import either\nquote = either", "gridlang.diagnostics.either"),
        ("quote = lambda v: len(open('data.txt').read())", "it uses `open`"),
        ("quote = lambda v: len(__file__)", "it uses `__file__`"),
        ("quote = lambda v: globals()['x']", "it uses `globals`"),
        ("def quote(v):\n match v:\n  case _: return 1", "Python 3.8 cannot read it"),
    ],
)
def test_what_cannot_be_carried_is_refused(export, text, reason):
    with pytest.raises(GridlangError, match="cannot export the plugin mine.py") as caught:
        export(APPLY, mine=plugin(text))
    assert reason in str(caught.value) and "mine.py:" in str(caught.value)
    assert outputs(export("print 1", mine=plugin(text))) == "1\n"


# The command


def test_standard_output_has_only_the_file(tmp_path):
    (tmp_path / "p.grid").write_text(APPLY + "  # 격자", encoding="utf-8")
    (tmp_path / "loud.py").write_text(plugin("print('loading')\nquote = abs"))
    arguments = "export", "p.grid", "--plugin", "loud.py"
    done = gridlang(*arguments, cwd=tmp_path, env={"PYTHONIOENCODING": "ascii"})
    assert done.returncode == 0 and done.stdout.startswith("# Exported by gridlang")
    assert gridlang(*arguments, "-o", "out.py", cwd=tmp_path).stdout == ""
    assert (tmp_path / "out.py").read_bytes() == done.stdout.encode()


def test_only_an_earlier_export_is_replaced(tmp_path):
    program, target = tmp_path / "p.grid", tmp_path / "out.py"
    for number in "12":
        program.write_text(f"print {number}")
        assert gridlang("export", program, "-o", target).returncode == 0
        assert outputs(target) == f"{number}\n"
    done = gridlang("export", program, "-o", program)
    assert done.returncode == 2 and "is not an export" in done.stderr
    assert program.read_text() == "print 2"
    program.write_text("print nothing")
    assert gridlang("export", program, "-o", target).returncode == 1
    assert outputs(target) == "2\n"


def test_files_that_cannot_be_used(tmp_path):
    unread = gridlang("export", tmp_path / "none.grid")
    unwritten = gridlang("export", PROGRAMS["belt"], "-o", tmp_path / "no" / "out.py")
    assert (unread.returncode, unwritten.returncode) == (2, 2)
    assert "cannot read" in unread.stderr and "cannot write" in unwritten.stderr
