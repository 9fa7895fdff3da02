"""What the parser gives to tools, and what a fragment can add to it."""

import random
import re

import pytest
from support import PROGRAMS

from gridlang.diagnostics import GridlangError, Source
from gridlang.driver.language import plain_language
from gridlang.syntax import nodes
from gridlang.syntax.loader import Loader

RULES = """\
%extend compound: "for" "each" targets "of" operand ["counting" binder] block -> for_each
%extend compound: "twice" block -> twice
%extend relation: value "alike" value -> alike
"""


def parsed(text):
    return Loader(plain_language()).parse(Source("test", text))


def kinds(block):
    return [type(node).__name__ for node in nodes.walk(*block) if isinstance(node, nodes.Statement)]


def test_a_rule_adds_a_block_statement_that_binds_names():
    found = parsed(RULES + "for each a, (ring, b) of xs counting n:\n    twice: print ring - 1\n")
    [loop] = found.module.body
    assert (loop.phrase.rule.name, [t.span.text for t in loop.targets]) == (
        "for_each",
        ["a, (ring, b)", "n"],
    )
    assert found.bindings.variables == {"a", "ring", "b", "n"}
    [inner] = loop.body
    assert (inner.phrase.rule.name, inner.targets) == ("twice", [])
    assert isinstance(inner.body[0].values[0], nodes.Binary)
    names = [node.name for node in nodes.walk(loop) if isinstance(node, nodes.Name)]
    assert names == ["xs", "a", "ring", "b", "n", "ring"]


def test_a_new_word_is_a_name_first():
    [_, loop] = parsed(RULES + "alike = 1\nfor each in xs: show ring alike - 1").module.body
    ring = loop.body[0].value
    assert (loop.target.name, ring.operands[0].rule.name) == ("each", "ring")
    assert ring.operands[0].operands[0].span.text == "alike - 1"


def test_comments_and_readings_are_kept():
    found = parsed('# top\nrow = -1  # "one"\nshift row row left  # 끝\nprint "#"')
    assert [comment.text for comment in found.comments] == ["# top", '# "one"', "# 끝"]
    assert [(token.kind, rule) for token, rule in found.trees[0].tokens()][:8] == [
        ("NAME", "assigned"),
        ('"=', "assign"),
        ('"-', "unary"),
        ("INTEGER", "unary"),
        ('"shift', "@shift"),
        ('"row', "@one_row"),
        ("NAME", "@one_row"),
        ('"left', "@shift"),
    ]


@pytest.mark.parametrize(
    ("text", "lines", "statements"),
    [
        ("x = 1 +\nprint x", [1], "Assign Print"),
        ("def f(a, b\n    return a\nprint f(1, 2)", [1], "Def Jump Print"),
        ("def f(a, b:\n    return a\nprint f(1, 2)", [1], "Def Return Print"),
        ("def f(row int):\n    return row\nprint 1 1", [1, 3], "Def Return Print"),
        ("for p in cells\n    print p +\nprint 1", [1, 2], "For Print Print"),
        ("iff x:\n    a = 1\nelse:\n    a = 2", [1], "Evaluate Assign Jump Assign"),
        ("if 1:\nprint 1\n    print 2\n    print 3", [1, 3], "If Jump Print Print Print"),
        ("if 1:\n    a = 1\n  b = 2\n  c = 3\n    d = 4", [3], "If" + " Assign" * 4),
        ('a = [1,\n    2\nb = "open (\nc = $\nprint a', [1, 3, 4], "Assign Assign Assign Print"),
        ('"""A\ntext (\n"""\nprint 1', [1], "Jump Print"),
    ],
)
def test_a_broken_program_has_a_tree_and_one_error_for_each_fault(text, lines, statements):
    found = parsed(text)
    assert [error.span.line for error in found.errors] == lines
    assert kinds(found.module.body) == statements.split()


@pytest.mark.slow
def test_no_message_lists_more_than_a_few_tokens():
    rng, messages = random.Random(1), []
    words = sorted(plain_language().vocabulary.tables.literals)
    for path in PROGRAMS.values():
        text = path.read_text(encoding="utf-8")
        for _ in range(4):
            broken = re.sub(
                r"(?<=\w) ", lambda _: rng.choice([f" {rng.choice(words)} ", " "]), text
            )
            messages += [error.message for error in parsed(broken).errors]
    assert len(messages) > 500
    assert max(message.count("`") // 2 for message in messages) <= 5


def test_a_line_with_many_doubtful_words_is_still_read():
    text = "repeat until " + " + ".join(["len(rows)"] * 40) + " > 0 counting ring: print ring - 1"
    found = parsed(text)
    assert (found.errors, found.bindings.variables) == ([], {"ring"})


class Memory(dict):
    def resolve(self, path):
        return path

    def read(self, path, most):
        return self.get(path)


def test_the_loader_takes_files_from_its_reader(tmp_path):
    reader = Memory({str(tmp_path / "lib.grid"): b"ring = 2"})
    (tmp_path / "other.grid").write_text("pass")
    load = Loader(plain_language(), reader).load
    assert kinds(
        load(Source("a", 'use "lib.grid"', str(tmp_path / "a.grid")))[0].uses["lib.grid"].body
    ) == ["Assign"]
    with pytest.raises(GridlangError, match="there is no file other.grid"):
        load(Source("b", 'use "other.grid"', str(tmp_path / "b.grid")))
