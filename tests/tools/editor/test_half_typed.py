"""Every answer of the editor's tools, on programs that are cut short or have a piece missing."""

import random

import pytest
from support import PROGRAMS, sampled

from gridlang.diagnostics import Source
from gridlang.driver.language import plain_language
from gridlang.tools.editor.analysis import Analysis
from gridlang.tools.editor.completion import completions
from gridlang.tools.editor.hover import hover
from gridlang.tools.editor.semantic_tokens import colours


def ask_everything(text, offset):
    analysis = Analysis(plain_language(), Source("typed", text))
    assert all(error.span.end <= len(text) + 1 for error in analysis.errors)
    spans = [span for span, _ in colours(analysis)]
    assert all(one.start < one.end <= two.start for one, two in zip(spans, spans[1:], strict=False))
    assert (found := hover(analysis, offset)) is None or found[0].start <= offset <= found[0].end
    return analysis, [completion.text for completion in completions(analysis, offset)]


@pytest.mark.parametrize("name", sampled(list(PROGRAMS)[::2], 6))
def test_each_keyword_is_offered_as_it_is_typed(name):
    text, rng = PROGRAMS[name].read_text(encoding="utf-8"), random.Random(name)
    whole, _ = ask_everything(text, 0)
    words = [token for token, _ in whole.tokens if token.kind[0] == '"' and token.text.isalpha()]
    for word in rng.sample(words, 2):
        cursor = word.start + 1
        _, offered = ask_everything(text[:cursor] + text[text.index("\n", cursor) :], cursor)
        assert any(completion.startswith(word.text) for completion in offered), word
    cursor = rng.randrange(len(text))
    ask_everything(text[:cursor] + text[cursor + rng.randrange(12) :], cursor)


def test_a_kind_of_piece_and_its_fields_are_known():
    text = "piece Ant(at, food=0)\nant = Ant((0, 0))\nprint (Ant at ant.at).food\n"
    analysis, offered = ask_everything(text, text.rindex("food"))
    assert {"at", "food", "append"} <= set(offered)
    assert "piece Ant(at, food)" in hover(analysis, text.rindex("Ant"))[1]
    kinds = [kind for span, kind in colours(analysis) if span.text in ("Ant", "at", "food")]
    assert kinds == ["record", "field", "field", "record", "record", "keyword", "field", "field"]
