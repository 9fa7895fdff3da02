"""Runs every example in the README and the manual, as examples.py describes."""

import keyword
import os
import re

import pytest
from support import ROOT
from support.examples import FENCE, Scratch, examples_in

from gridlang.check.names import FUNCTIONS, VARIABLES
from gridlang.driver.language import language_with
from gridlang.ir.primitives import members

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").rglob("*.md"))]
INDEX = ROOT / "programs" / "README.md"

pytestmark = pytest.mark.skipif(os.name != "posix", reason="the examples use a POSIX shell")


def failures(page, base):
    examples = examples_in(page)
    scratch = Scratch(base, examples)
    for example in examples:
        try:
            scratch.run(example)
        except AssertionError as problem:
            yield f"line {example.line}: {problem}"


def marked(page):
    """The page as a parameter, marked if one of its examples runs a C++ compiler."""
    examples = examples_in(page.read_text(encoding="utf-8"))
    code = "".join(one.text for one in examples if one.kind in ("console", "python"))
    compiles = re.search(r'(?m)^\$ (c|g|clang)\+\+ |backend[ =]"?native', code)
    return pytest.param(page, id=page.name, marks=[pytest.mark.compiler] * bool(compiles))


@pytest.mark.parametrize("page", list(map(marked, PAGES)))
def test_examples(page, tmp_path):
    if found := list(failures(page.read_text(encoding="utf-8"), tmp_path)):
        pytest.fail("\n\n".join(found), pytrace=False)


def prose_of(page):
    return FENCE.sub("", page.read_text(encoding="utf-8"))


def anchors_of(page):
    headings = re.findall(r"(?m)^#+ (.*)$", prose_of(page))
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


@pytest.mark.parametrize(
    "page",
    [*PAGES, INDEX, ROOT / "CHANGELOG.md"],
    ids=lambda page: page.relative_to(ROOT).as_posix(),
)
def test_links_lead_somewhere(page):
    prose = re.sub(r"`[^`\n]*`", "", prose_of(page))
    for name, anchor in re.findall(r"\]\(([\w./-]*)(?:#([\w-]+))?\)", prose):
        target = page.parent / name if name else page
        assert target.exists(), name
        assert not anchor or anchor in anchors_of(target), f"{name}#{anchor}"


def words_in(text):
    return set(re.findall(r"\w+", text))


REFERENCE = ["language.md", "phrases.md", "input.md", "pieces.md"]


@pytest.mark.parametrize("names", [REFERENCE, ["cheatsheet.md"]], ids=["reference", "cheatsheet"])
def test_no_word_of_the_language_is_left_out(names):
    keywords = re.findall(r'"([a-z-]+)"', language_with().vocabulary.grammar.text())
    wanted = words_in(" ".join(keywords)) | FUNCTIONS | VARIABLES
    if names == REFERENCE:
        for owner in "int", "text", "list", "set", "map", "queue", "heap":
            wanted |= set(members(owner))
    else:
        wanted -= set(keyword.kwlist)
    text = "".join((ROOT / "docs" / name).read_text(encoding="utf-8") for name in names)
    assert wanted - words_in(text) == set()


def test_the_readme_lists_every_page():
    listed = re.findall(r"\]\(docs/([\w-]+\.md)", prose_of(ROOT / "README.md"))
    assert set(listed) == {page.name for page in (ROOT / "docs").glob("*.md")}


def test_the_index_lists_every_program():
    listed = re.findall(r"(?m)^\| \[[^]]+\]\((\S+\.grid)\) \|", prose_of(INDEX))
    programs = [path.relative_to(INDEX.parent).as_posix() for path in INDEX.parent.rglob("*.grid")]
    assert sorted(listed) == sorted(programs)


def fenced(*blocks):
    return "".join(f"```{block}\n```\n\n" for block in blocks)


def test_right_examples_pass(tmp_path):
    page = fenced(
        "text\n# file: data/in.txt\n20",
        "grid\n# file: double.grid\nprint 2 * read int",
        "console\n$ gridlang run double.grid < data/in.txt\n40\n$ ls programs\n...\nbelt...\n...",
        "grid\nprint read int + 1",
        "input\n4",
        "output\n5",
        "python\n>>> open('data/in.txt').read()\n'20\\n'",
        "console\n$ exit 3\n$ echo $?\n3",
        "sh\nexit 1",
    )
    assert list(failures(page, tmp_path)) == []


@pytest.mark.parametrize(
    "blocks",
    [
        ["grid\nprint 1 // 0"],
        ["grid\nprint 1", "output\n2"],
        ["grid\nprint 1", "error\nsomething"],
        ["grid\n# file: a.grid\nprint nothing"],
        ["python\nraise SystemExit(1)"],
        ["python\n>>> 1 + 1\n3"],
        ["console\n$ echo one\ntwo"],
        ["console\n$ false"],
        ["console\n$ false\n$ true"],
        ["console\n$ false\n$ echo $?\n2"],
        ["console\n$ true\n$ echo $?\n1"],
        ["console\n$ echo one; echo two >&2\none"],
    ],
)
def test_a_wrong_example_fails(blocks, tmp_path):
    assert len(list(failures(fenced(*blocks), tmp_path))) == 1
