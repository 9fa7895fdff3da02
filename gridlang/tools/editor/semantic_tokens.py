"""What each word is, by how the parser read it. Unlike `rules`, this does not guess."""

from __future__ import annotations

from gridlang.diagnostics import Span
from gridlang.syntax.lexer import Token, span_of
from gridlang.syntax.vocabulary import RESERVED
from gridlang.tools.editor.analysis import Analysis
from gridlang.tools.editor.hover import rule_of

REGION_SLOTS = ("place", "selection")


def colours(analysis: Analysis) -> list[tuple[Span, str]]:
    """The words of a file in order, each with a kind of `rules` or the kind of its symbol."""
    found = {
        span.start: (span, symbol.kind) for span, symbol in analysis.symbols.within(analysis.source)
    }
    tokens = analysis.tokens
    for number, (token, rule) in enumerate(tokens):
        is_called = any(
            after.text == "(" and owner == "call"
            for after, owner in tokens[number + 1 : number + 2]
        )
        if kind := kind_of(analysis, token, rule, is_called):
            found.setdefault(token.start, (span_of(analysis.source, token), kind))
    return [found[start] for start in sorted(found)]


def kind_of(analysis: Analysis, token: Token, rule: str, is_called: bool) -> str:
    word = token.text
    if token.kind in ("OWN_HEAD", "OWN_WORD") or (token.kind, rule) == ("NAME", "operation"):
        return "operation"
    if token.kind == "NAME":
        if is_called:
            return "function"
        if token.start in analysis.members:
            return "field"
        return "constant" if word in analysis.language.vocabulary.variables else "variable"
    if not (token.kind.startswith('"') and word.isidentifier()):
        return ""
    phrase = rule_of(analysis, token, rule)
    if phrase is None or word in RESERVED or phrase.usage.split()[0] != word:
        return "constant" if rule == "truth" else "keyword"
    return "region" if phrase.slot in REGION_SLOTS else "verb"
