"""What the parser gives to tools, and what a fragment can add to it."""

import random
import re

import pytest
from support import PROGRAMS

from gridlang.diagnostics import GridlangError, Source
from gridlang.driver.language import plain_language
from gridlang.syntax import nodes
from gridlang.syntax.grammar import compose
from gridlang.syntax.loader import Loader
from gridlang.syntax.tables import build_tables
from gridlang.syntax.vocabulary import Vocabulary

VOCABULARY = plain_language().vocabulary
FRAGMENT = """
%extend compound: "for" "each" targets "of" value ["counting" binder] block -> for_each
%extend compound: "twice" block -> twice
%extend place: "ring" [operand] -> ring
%extend verb: "show" region -> show
%extend maker: "make" operand -> make
%extend selection: difference "alike" operand -> alike
%extend relation: range "fits" range -> fits
%extend reading: "read" "int" -> read_int
"""


def parsed(text, vocabulary=VOCABULARY):
    return Loader(vocabulary).parse(Source("test", text))


def kinds(block):
    return [type(node).__name__ for node in nodes.walk(*block) if isinstance(node, nodes.Statement)]


@pytest.fixture(scope="module")
def extended():
    return Vocabulary(build_tables(compose([FRAGMENT])), frozenset(), frozenset(), list)


def test_a_fragment_adds_a_block_statement_that_binds_names(extended):
    text = "for each a, (ring, b) of xs counting n:\n    twice: print ring - 1\n"
    module, bindings = Loader(extended).load(Source("test", text))
    [loop] = module.body
    assert (loop.name, [name.name for name in loop.binds]) == ("for_each", ["a", "ring", "b", "n"])
    assert bindings.variables == {"a", "ring", "b", "n"}
    [inner] = loop.parts[-1]
    assert (inner.name, inner.binds) == ("twice", [])
    assert isinstance(inner.parts[0][0].values[0], nodes.Binary)
    names = [node.name for node in nodes.walk(loop) if isinstance(node, nodes.Name)]
    assert names == ["a", "ring", "b", "xs", "n", "ring"]


def test_a_new_word_is_a_name_first(extended):
    [_, loop] = parsed("alike = 1\nfor each in xs: show ring alike - 1", extended).module.body
    ring = loop.body[0].value
    assert (loop.target.name, ring.operands[0].name) == ("each", "ring")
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
        ("def f(row: int):\n    return row\nprint 1 1", [1, 3], "Def Return Print"),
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


def test_no_message_lists_more_than_a_few_tokens():
    rng, messages = random.Random(1), []
    words = sorted(VOCABULARY.tables.literals)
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
    load = Loader(VOCABULARY, reader).load
    assert load(Source("a", 'use "lib.grid"', str(tmp_path / "a.grid")))[1].variables == {"ring"}
    with pytest.raises(GridlangError, match="there is no file other.grid"):
        load(Source("b", 'use "other.grid"', str(tmp_path / "b.grid")))
