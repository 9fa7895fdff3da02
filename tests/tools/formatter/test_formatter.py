"""`gridlang fmt`."""

import os
import stat

import pytest
from support import ROOT, gridlang
from support.formatting import fuzz, laid_out, try_formatting
from support.scripts import all_cases

FILES = sorted([*(ROOT / "programs").rglob("*.grid"), *(ROOT / "gridlang").rglob("*.grid")])

# Each example is a text, a line of dashes, and the same text in the one style.
EXAMPLES = {
    "signs": """
x=-a+b*  - 2**3 ;y , z=xs [ 1 : -1 ],f ( k = 1 ) . at;m={ 1:2 , };t=( a )( b ) [ :: 2]
----
x = -a + b * -2**3;y, z = xs[1:-1], f(k=1).at;m = {1: 2,};t = (a)(b)[::2]
""".replace(";", "\n"),
    "a word's reading decides": """
flip grid left - right
print left-right,rows [0],ring [0] [0],col(0),not(1 .. 2)
shift row - 1 left by-1
----
flip grid left-right
print left - right, rows[0], ring [0][0], col (0), not (1..2)
shift row -1 left by -1
""",
    "definitions": """
record  P (a,b)
def f (a,b = 1) :return a
operation  bomb-all at{ p }:print(p)
bomb-all  at(1,2)
----
record P(a, b)
def f(a, b=1): return a
operation bomb-all at {p}: print(p)
bomb-all at (1, 2)
""",
    "blank lines and comments": """

#..#
if a:

\t# inside
\tb = "x  #  y"#why



\t# still inside
# outside
else:
# pushed in
  pass

----
#..#
if a:
    # inside
    b = "x  #  y"  #why

    # still inside
# outside
else:
    # pushed in
    pass
""",
    "near comments share a column": """
높이 = 1 # one
         # and more
b = 2
longer = 33      # two

c = 3      # apart
----
높이 = 1     # one
             # and more
b = 2
longer = 33  # two

c = 3  # apart
""",
    "brackets that span lines move as a whole": """
if a:
  shape=["#  #",   # top
         " ## "]
  xs=[
    1,  2,

    10, 20,
  ] +  [3]
  y = 1 +\\
  2
----
if a:
    shape = ["#  #",   # top
             " ## "]
    xs = [
      1,  2,

      10, 20,
    ] + [3]
    y = 1 + \\
        2
""",
}


@pytest.mark.parametrize("name", EXAMPLES)
def test_the_style(name):
    written, wanted = EXAMPLES[name].split("----\n")
    assert laid_out(written) == wanted
    assert laid_out(wanted) == wanted


@pytest.mark.parametrize("path", FILES, ids=lambda path: path.name)
def test_the_projects_programs_are_formatted(path):
    text = path.read_text(encoding="utf-8")
    assert laid_out(text, path) == text, "run `gridlang fmt programs gridlang`"


@pytest.mark.slow
def test_formatting_keeps_the_programs_of_tests_and_benchmarks():
    others = sorted((ROOT / "benchmarks").rglob("*.grid"))
    texts = [(path.read_text(encoding="utf-8"), path) for path in others]
    texts += [(case.source.lstrip("\n"), case.path) for case in list(all_cases())[::2]]
    assert sum(try_formatting(*text) for text in texts) > 0.9 * len(texts)


def test_formatting_keeps_fuzzed_programs():
    assert fuzz(60, seed=1) < 240, "most of the attempts should parse"


def test_the_command_rewrites_only_what_parses(tmp_path):
    texts = {"a.grid": b"x=1\r\ny=2", "b.grid": b"x=(\n", "c.grid": b"\xef\xbb\xbfx = 1\r\n"}
    for name, text in texts.items():
        (tmp_path / name).write_bytes(text)
    (tmp_path / "a.grid").chmod(0o750)
    os.symlink("a.grid", tmp_path / "link")
    done = gridlang("fmt", "--check", ".", cwd=tmp_path)
    assert (done.returncode, done.stdout) == (1, "would change a.grid\n")
    assert {name: (tmp_path / name).read_bytes() for name in texts} == texts

    done = gridlang("fmt", "b.grid", "link", "c.grid", cwd=tmp_path)
    assert (done.returncode, done.stdout) == (1, "changed link\n")
    assert done.stderr.startswith("b.grid:1:3: error: this `(` is never closed")
    texts["a.grid"] = b"x = 1\r\ny = 2\r\n"
    assert {name: (tmp_path / name).read_bytes() for name in texts} == texts
    assert stat.S_IMODE((tmp_path / "a.grid").stat().st_mode) == 0o750
    assert sorted(os.listdir(tmp_path)) == [*texts, "link"]
    assert gridlang("fmt", "--check", "a.grid", "c.grid", cwd=tmp_path).returncode == 0


def test_standard_input_goes_to_standard_output():
    done = gridlang("fmt", "-", input="높이=1#😀")
    assert (done.returncode, done.stdout) == (0, "높이 = 1  #😀\n")
    done = gridlang("fmt", "-", input="x = = 1")
    assert (done.returncode, done.stdout, done.stderr[:18]) == (1, "", "<stdin>:1:5: error")
