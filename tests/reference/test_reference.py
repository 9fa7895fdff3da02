"""`gridlang doc`, `gridlang grammar` and docs/phrases.md."""

import re

import pytest
from lark import Lark
from support import ROOT
from support import gridlang as command
from support.extending import PAGE, REBUILT, documented_file, install, write

from gridlang import extend
from gridlang.check import names
from gridlang.cli import main
from gridlang.driver.language import plain_language
from gridlang.reference.entries import core_entries, look_up, phrase_entries
from gridlang.reference.examples import panels
from gridlang.reference.page import page

PHRASES = phrase_entries(plain_language())
ENTRIES = [*PHRASES, *core_entries()]


@pytest.fixture
def doc(capsys):
    def run(*arguments, status=0):
        assert main(["doc", *map(str, arguments)]) == status
        return "".join(capsys.readouterr())

    return run


@pytest.mark.slow
def test_the_page_is_up_to_date():
    advice = "run: python -m gridlang.reference.page > docs/phrases.md"
    assert (ROOT / "docs" / "phrases.md").read_text(encoding="utf-8") == page(), advice


@pytest.mark.parametrize(
    "entry", [e for e in ENTRIES if e.names != ("use",)], ids=lambda entry: entry.names[0]
)
@pytest.mark.slow
def test_each_example_runs_and_shows_something(entry):
    found = panels(entry, ())
    assert found["after"] or found["output"] or found["shown"]


def test_every_word_of_the_language_is_explained():
    words = {
        *plain_language().vocabulary.keywords,
        *names.VARIABLES,
        *plain_language().vocabulary.functions,
    }
    assert sorted(word for word in words if not look_up(word, ENTRIES)) == []


def test_the_manual_has_every_public_name():
    assert [name for name in extend.__all__ if not re.search(rf"`(@|raise )?{name}\b", PAGE)] == []


def test_the_list_has_every_phrase(doc):
    listed = doc()
    assert [entry.usage for entry in PHRASES if entry.usage not in listed] == []
    assert "at once" in listed


def test_one_phrase(doc):
    assert doc("transpose").splitlines()[-7:] == [
        "    transpose grid",
        "",
        "    before:        after:",
        "     1  2  3  4     1  5  9",
        "     5  6  7  8     2  6 10",
        "     9 10 11 12     3  7 11",
        "                    4  8 12",
    ]


@pytest.mark.parametrize(
    ("query", "usages"),
    [
        ("where", ["REGION where CONDITION"]),
        ("of", ["REGION of AREA"]),
        ("at once", ["at once:", "for NAME in VALUES at once:"]),
        ("spiral window", ["spiral window P to Q", "spiral window"]),
        ("rowsort by-frequency", ["rowsort by-frequency"]),
        ("Row", ["row I"]),
        ("fits", ["STAMP fits at P"]),
        ("times", ["turn REGION clockwise/counterclockwise [K times]"]),
    ],
)
def test_looking_up(query, usages, doc):
    assert [line for line in doc(*query.split()).splitlines() if line[:1].strip()] == usages


def test_an_unknown_word(doc):
    assert "did you mean `rotate`?" in doc("rotat", status=2)
    assert "`gridlang doc` lists" in doc("?", status=2)
    assert "cannot read absent.grid" in doc("absent.grid", status=2)


@pytest.mark.slow
def test_plugins_are_included(tmp_path):
    plugin = install(tmp_path, "extras", documented_file("extras.py"))
    for options, env in ([], {"PYTHONPATH": str(tmp_path)}), (["--plugin", plugin], {}):
        assert "(from the plugin extras)" in " ".join(
            command("doc", *options, env=env).stdout.split()
        )
        assert "101 103 106 110" in command("doc", "accumulate", *options, env=env).stdout
        assert '%extend place: "knights" operand' in command("grammar", *options, env=env).stdout


@pytest.mark.parametrize(
    ("example", "ending"),
    [
        ("", "It comes from the plugin extras.\n"),
        ("Example: accumulate nothing", "This example fails: nothing is called `nothing`\n"),
    ],
)
def test_a_plugin_without_a_working_example(example, ending, doc, tmp_path):
    text = documented_file("extras.py").replace(
        "Example:\n        accumulate rows from 100", example
    )
    assert doc("accumulate", "--plugin", write(tmp_path / "extras.py", text)).endswith(ending)


def test_the_operations_of_a_file_are_shown_without_running_it(doc, tmp_path):
    write(tmp_path / "rebuilt.grid", REBUILT.read_text())
    program = write(tmp_path / "a.grid", 'use "rebuilt.grid"\noperation nap {n}: pass\nassert 0\n')
    assert all(
        usage in doc(program) for usage in ("nap {n}", "coil from {p} to {q}", "recount rows")
    )
    assert doc(program, "nap") == f"nap {{n}}\n  It comes from {program}.\n"
    assert "1 1 1 1    1 4 0 0" in doc(program, "recount")


def test_the_printed_grammar_is_one_that_lark_reads():
    parser = Lark(command("grammar").stdout, parser="earley", lexer="basic")
    assert {"shift", "all_rows", "search"} <= {rule.alias for rule in parser.rules}


def test_a_method_is_found_where_it_is_mentioned():
    assert "heap(VALUES)" in command("doc", "push").stdout
