"""The Pygments lexer and the TextMate grammar."""

import json
import re
import subprocess
import sys

import pytest
from pygments.lexers import get_lexer_by_name, get_lexer_for_filename
from pygments.token import Comment, Error, Keyword, Name, Number, String
from support import PROGRAMS, ROOT, environment

from gridlang.driver.language import language_with, plain_language
from gridlang.highlight.lexer import GridlangLexer
from gridlang.highlight.rules import Highlighter
from gridlang.highlight.textmate import textmate_grammar

EXTENSION = ROOT / "editors" / "vscode"
PLUGIN = str(ROOT / "tests/registry/plugins/extras.py")
BUILT_IN = plain_language()


def kinds(text, language=BUILT_IN):
    tokens = Highlighter(language).tokens(text)
    return " ".join(kind for _, kind, _ in tokens if kind not in ("", "operator"))


def test_pygments_finds_the_lexer():
    assert isinstance(get_lexer_by_name("gridlang"), GridlangLexer)
    assert isinstance(get_lexer_by_name("grid"), GridlangLexer)
    assert isinstance(get_lexer_for_filename("belt.grid"), GridlangLexer)


def test_pygments_tokens():
    tokens = GridlangLexer().get_tokens('shift row 0 toward 방향 filling "#"  # 끝')
    assert [token for token in tokens if token[1].strip()] == [
        (Name.Function.Magic, "shift"),
        (Keyword.Type, "row"),
        (Number.Integer, "0"),
        (Keyword, "toward"),
        (Name, "방향"),
        (Keyword, "filling"),
        (String, '"#"'),
        (Comment.Single, "# 끝"),
    ]


def test_the_lexer_loses_nothing_even_of_a_broken_program():
    for text in [
        *(path.read_text(encoding="utf-8") for path in PROGRAMS.values()),
        '"open $ \\ (\n',
    ]:
        tokens = list(GridlangLexer().get_tokens(text))
        assert "".join(piece for _, piece in tokens) == text
        assert Error not in dict(tokens)


@pytest.mark.parametrize(
    ("line", "expected"),
    [
        ("flip grid left-right", "verb constant keyword"),
        ("rowsort by-frequency", "verb keyword"),
        ("turn = turn_count", "name name"),
        ("row += p.row", "name name name"),
        ("for row in rows:", "keyword name keyword region"),
        ("if height == count(ring):", "keyword constant function region"),
        ("1..height", "number constant"),
        ("grid[p] = top", "constant name name"),
        ("def flood(p):", "keyword definition name"),
    ],
)
def test_keywords_are_told_from_variables(line, expected):
    assert kinds(line) == expected


def test_every_word_of_the_grammar_is_highlighted():
    joined = {word for word in BUILT_IN.vocabulary.keywords if kinds(word) == "name"}
    assert joined == {"top", "bottom", "frequency"}  # these come only with a hyphen


def test_a_plugin_s_words_are_highlighted():
    assert kinds("accumulate knights p") == "name name name"
    assert kinds("accumulate knights p", language_with([PLUGIN])) == "verb region name"


def test_the_textmate_grammar_is_up_to_date():
    stored = (EXTENSION / "gridlang.tmLanguage.json").read_text(encoding="utf-8")
    how = "python -m gridlang.highlight.textmate > editors/vscode/gridlang.tmLanguage.json"
    assert stored == textmate_grammar(BUILT_IN) + "\n", f"regenerate it: {how}"


def test_the_textmate_grammar_can_have_a_plugin_s_words():
    command = [sys.executable, "-m", "gridlang.highlight.textmate", PLUGIN]
    grammar = json.loads(subprocess.check_output(command, env=environment()))
    assert grammar["scopeName"] == "source.gridlang" and "knights" in json.dumps(grammar)


def test_the_editor_extension_holds_together():
    read = lambda name: json.loads((EXTENSION / name).read_text(encoding="utf-8"))  # noqa: E731
    offered = read("package.json")["contributes"]
    [language], [entry] = offered["languages"], offered["grammars"]
    grammar = read(entry["path"])
    assert (entry["language"], entry["scopeName"]) == (language["id"], grammar["scopeName"])
    assert read(language["configuration"])["comments"]["lineComment"] == "#"
    scopes = [rule["name"] for rule in grammar["patterns"] if re.match(rule["match"], "rotate")]
    assert scopes[0] == "support.function.verb.gridlang"


@pytest.mark.parametrize(
    ("line", "indents"),
    [
        ("repeat 3:", True),
        ('if it == "#":  # a wall', True),
        ("# Input:", False),
        ("x = 1  # as follows:", False),
        ('print "a: #"', False),
    ],
)
def test_the_extension_indents_only_after_a_block_s_colon(line, indents):
    settings = json.loads((EXTENSION / "language-configuration.json").read_text(encoding="utf-8"))
    [rule] = settings["onEnterRules"]
    assert bool(re.search(rule["beforeText"], line)) == indents
