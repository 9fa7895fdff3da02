"""The language server, through a real client."""

import re
import shutil
import subprocess
import sys

import pytest
from lsprotocol import types
from pygls.exceptions import JsonRpcException
from support import ROOT, environment
from support.judging import write
from support.lsp_client import Editor

LIBRARY = """\
record Ball(at, mass)
# Make a ball heavier.
def grown(ball, by=1): return Ball(ball.at, ball.mass + by)
# Clear a cell.
operation bomb at {p} radius {k}: grid[p] = k
"""
TWICE = "def twice(n):\n    own = 2 * n\n    return own\n"
PLUGIN = """\
from gridlang.extend import IntRegion, verb
print("this must not reach the client")
@verb('"double" region "gently"')
def double(region: IntRegion) -> None:
    '''Twice each cell.

    Example:
        double row 0 gently
    '''
    region.write([2 * value for value in region.values()])
"""


@pytest.fixture(scope="module")
def editor(tmp_path_factory):
    folder = tmp_path_factory.mktemp("폴더 with a space")
    (folder / "lib.grid").write_text(LIBRARY)
    (folder / "other.grid").write_text('use "lib.grid"\nprint grown(Ball(0, mass=1)).mass\n')
    (folder / "doubling.py").write_text(PLUGIN)
    with Editor(folder) as connected:
        yield connected
        assert connected.messages == []


def places(found):
    return [(x.range.start.line, x.range.start.character, x.range.end.character) for x in found]


def offered(editor, text):
    return [item.label for item in editor.at_cursor("completion", types.CompletionParams, text)]


def hovered(editor, text):
    found = editor.at_cursor("hover", types.HoverParams, text)
    return found and found.contents.value


def renamed(editor, text, new_name, name="main.grid"):
    changes = editor.at_cursor("rename", types.RenameParams, text, name, new_name=new_name).changes
    return {uri.rpartition("/")[2]: editor.edited(uri, edits) for uri, edits in changes.items()}


def test_several_errors_come_at_once_and_go_when_mended(editor):
    found = editor.type("read grid\nrotat ring\nif 1 >\n    print max(1,\nprint 2")
    assert places(found) == [(1, 0, 5), (2, 6, 6), (3, 13, 14)]
    assert found[0].message == "no statement starts with `rotat`\nhint: did you mean `rotate`?"
    assert places(editor.type('print a\nprint 1 + "b"')) == [(0, 6, 7), (1, 6, 13)]
    assert places(editor.type('print 1 +* 2\nprint 1 + "b"')) == [(0, 9, 10), (1, 6, 13)]
    assert editor.type("while True: print 1 // 0") == []


def test_columns_count_the_clients_units(editor, tmp_path):
    text = '\ufeff# \u2028 \f\r\n높이 = "😀😀" +\u200b 없음\r\n'
    assert places(editor.type(text)) == [(1, 15, 17)]
    assert "text" in hovered(editor, '높이 = "😀"\nprint "😀😀😀😀", 높|이')
    with Editor(tmp_path, encodings=["utf-8"]) as other:
        assert places(other.type(text)) == [(1, 25, 31)]


@pytest.mark.parametrize(
    ("text", "first"),
    [
        ("read grid\nshift row 0 left |", ["by", "carrying", "filling"]),
        ("read grid\nflip grid l|", ["left-right"]),
        ("read grid\nfor p in cells a|", ["at once"]),
        ("read grid 2 by 2 of ch|\nprint grid", ["chars"]),
        ("read grid\nrota|", ["rotate"]),
        ("if 1:\n    pass\nel|", ["elif", "else"]),
        ("def f(높이):\n    print max(1, 높|", ["높이"]),
        ("def f(alpha):\n    pass\n    |\nbeta = 1", None),
        ('total = 1\nprint f"😀 {to|', ["total"]),
        ('use "lib.grid"\nbo|', ["bomb"]),
        ('use "lib.grid"\nbomb at (1, 2) |', ["radius"]),
        ('use "lib.grid"\nprint grown(Ball(0, 1)).|', ["at", "mass"]),
        ("xs = [1]\nxs.app|", ["append"]),
        ("read grid\nprint cells where here.r|", ["row", "right"]),
    ],
)
def test_completion_starts_with_what_fits_best(editor, text, first):
    found = offered(editor, text)
    assert found[: len(first)] == first if first else {"alpha", "beta", "shift"} <= set(found)


@pytest.mark.parametrize(
    "text", ["# ro|", 'print "ro|', "for |", "pass\neli|", "def f(alpha): pass\nalp|"]
)
def test_nothing_is_offered_where_nothing_fits(editor, text):
    assert set(offered(editor, text)) <= {"each"}


def test_hover(editor):
    assert "a list of positions" in hovered(editor, "|ps = []\nps.append((1, 2))\nprint 1 +")
    assert "an integer or text" in hovered(editor, 'def f(|x): print x\nf(1)\nf("a")')
    picture = hovered(editor, "read grid\nro|tate ring")
    assert "rotate REGION" in picture and "before:" in picture and "after:" in picture
    assert "Make a ball heavier." in hovered(editor, 'use "lib.grid"\ngro|wn(Ball(0, 1))')
    assert "Clear a cell." in hovered(editor, 'use "lib.grid"\nbomb at (0, 0) ra|dius 1')
    assert "a position" in hovered(editor, "read grid\nprint cells where he|re.row > 0")
    assert hovered(editor, "print 1  # ro|tate") is None


def test_definitions_are_found_across_use(editor):
    def defined(text):
        found = editor.at_cursor("definition", types.DefinitionParams, 'use "lib.grid"\n' + text)
        return found.uri.rpartition("/")[2], *places([found])[0]

    assert defined("x = gro|wn(") == ("lib.grid", 2, 4, 9)
    assert defined("print Ball(0, 1).ma|ss") == ("lib.grid", 0, 16, 20)
    assert defined("bomb at (0, 0) ra|dius 1") == ("lib.grid", 4, 10, 14)
    assert defined("x = 1\ndef f(x): return [x for x in |x]") == ("main.grid", 2, 6, 7)
    assert defined("rot|ate ring")[0] == "motion.grid"
    found = editor.at_cursor("definition", types.DefinitionParams, 'use "li|b.grid"')
    assert found.uri == editor.uri("lib.grid")


def test_an_unsaved_library_is_what_its_users_see(editor):
    assert editor.type('use "lib.grid"\nprint grown(Ball(0, 1))') == []
    editor.type(LIBRARY.replace("+ by", "+"), "lib.grid")
    [found] = editor.diagnostics("main.grid")
    assert (places([found]), found.message[:11]) == ([(0, 0, 14)], "lib.grid:3:")
    assert editor.close("lib.grid") == []
    assert editor.diagnostics("main.grid") == []


def test_rename_follows_scopes(editor):
    text = """\
if "1" like "{n}": print "😀", f"{|n}", [n for n in 1..n]
def f(n): return n
def g():
    global n
    n += f(n=n)
"""
    assert renamed(editor, text, "높이")["main.grid"] == (
        """\
if "1" like "{높이}": print "😀", f"{높이}", [n for n in 1..높이]
def f(n): return n
def g():
    global 높이
    높이 += f(n=높이)
"""
    )
    assert renamed(editor, "su|m = 1\nprint sum([sum])", "row") == {
        "main.grid": "row = 1\nprint sum([row])"
    }


def test_rename_reaches_the_files_that_use_a_name(editor):
    assert renamed(editor, 'use "lib.grid"\nprint Ball(0, 1).ma|ss', "kg") == {
        "main.grid": 'use "lib.grid"\nprint Ball(0, 1).kg',
        "lib.grid": LIBRARY.replace("mass", "kg"),
        "other.grid": 'use "lib.grid"\nprint grown(Ball(0, kg=1)).kg\n',
    }
    context = types.ReferenceContext(include_declaration=False)
    found = editor.ask("references", types.ReferenceParams, position=editor.cursor, context=context)
    assert len(found) == 4
    assert f"renamed in the open files and in {editor.folder};" in editor.messages.pop()


def library_with_users(folder):
    user = 'use "../lib/lib.grid"\nprint twice(1)\n'
    write(folder, {"lib/lib.grid": TWICE, "a/a.grid": user, "b/b.grid": user})


@pytest.mark.parametrize("root", [None, "a", "lib"])
def test_a_rename_that_may_miss_files_says_so(tmp_path, root):
    library_with_users(tmp_path)
    with Editor(tmp_path / (root or "a"), has_root=bool(root)) as editor:
        library = (tmp_path / "lib/lib.grid").as_uri()
        assert list(renamed(editor, TWICE.replace("own", "o|wn", 1), "x", library)) == ["lib.grid"]
        assert editor.messages == []
        renamed(editor, TWICE.replace("twice", "tw|ice"), "double", library)
        [message] = editor.messages
    assert f"{tmp_path / 'lib'}; a file elsewhere that uses lib.grid is not changed" in message


@pytest.mark.skipif(not shutil.which("nvim"), reason="Neovim is not installed")
def test_rename_with_the_neovim_lines_of_the_manual(tmp_path):
    library_with_users(tmp_path)
    settings = re.search(r"```lua\n(.*?)```", (ROOT / "docs/editors.md").read_text(), re.S)[1]
    renaming = """
        vim.cmd("filetype on | edit lib/lib.grid")
        assert(vim.wait(60000, function() return #vim.lsp.get_clients({ bufnr = 0 }) > 0 end))
        vim.api.nvim_win_set_cursor(0, { 1, 5 })
        vim.lsp.buf.rename("double")
        assert(vim.wait(60000, function() return vim.bo.modified end))
        vim.cmd("wall")
    """
    write(tmp_path, {"rename.lua": settings + renaming})
    command = "nvim", "--clean", "-n", "-l", "rename.lua"
    env = environment(XDG_STATE_HOME=str(tmp_path))
    subprocess.run(command, cwd=tmp_path, env=env, check=True, timeout=150)
    assert all("double(" in path.read_text() for path in tmp_path.rglob("*.grid"))


@pytest.mark.parametrize(
    ("text", "name", "reason"),
    [
        ("read grid\n|k = 1\nprint row -1, k", "row", "would change how main.grid is read"),
        ("|a = 1\ndef f(b): return a + b", "b", "already has a meaning"),
        ("read grid\n|a = 1\nprint height", "height", "already has a meaning"),
        ("|a = 1", "stop", "reserved"),
        ("|a = 1", "a b", "not a name"),
        ("|a = 1\nprint 1 1 + a", "b", "first mend the error at main.grid:2:9"),
        ("read grid\nrot|ate ring", "b", "only a name that the program defines"),
    ],
)
def test_a_rename_that_would_change_the_program_is_refused(editor, text, name, reason):
    with pytest.raises(JsonRpcException, match=reason):
        renamed(editor, text, name)


def test_formatting(editor):
    def edits(text):
        editor.type(text, "untitled:1")
        options = types.FormattingOptions(8, False)
        return editor.ask("formatting", types.DocumentFormattingParams, options=options)

    changes = edits('if 1:\n\tx="😀"')
    assert editor.edited("untitled:1", changes) == 'if 1:\n    x = "😀"\n'
    assert not edits("x=(")


def test_colours_tell_a_variable_from_a_phrase(editor):
    editor.type('row = len("😀")\nshift row row left\nprint row +')
    data = editor.ask("semantic_tokens_full", types.SemanticTokensParams).data
    legend = editor.capabilities.semantic_tokens_provider.legend.token_types
    assert [(*data[n : n + 3], legend[data[n + 3]]) for n in range(0, len(data), 5)] == [
        (0, 0, 3, "variable"),
        (0, 6, 3, "function"),
        (1, 0, 5, "macro"),
        (0, 6, 3, "type"),
        (0, 4, 3, "variable"),
        (0, 4, 4, "keyword"),
        (1, 0, 5, "keyword"),
        (0, 6, 3, "variable"),
    ]


@pytest.mark.slow
def test_only_configured_plugins_are_loaded(editor):
    text = "read grid\ndouble ring gently"
    assert len(editor.type(text)) == 1
    with Editor(editor.folder, options={"plugins": ["doubling.py"]}) as other:
        assert other.type(text) == []
        assert offered(other, "read grid\ndouble ring ge|") == ["gently"]
        assert "2  4  6  8" in hovered(other, "read grid\ndou|ble ring gently")
    with Editor(editor.folder, "--plugin", "missing.py") as other:
        assert other.type("print 1") == []
        assert "cannot load the plugin" in other.messages[0]


def test_the_command_names_the_missing_extra():
    script = "import sys; sys.modules['pygls'] = None; import gridlang.__main__"
    done = subprocess.run(
        [sys.executable, "-c", script, "lsp"], capture_output=True, text=True, env=environment()
    )
    assert (done.returncode, ".[lsp]" in done.stderr) == (2, True)
