"""Text to tokens. Words are taken whole; the parser decides what each means."""

from __future__ import annotations

import re
import unicodedata
from dataclasses import dataclass, field

from gridlang.diagnostics import Diagnostic, GridlangError, Source, Span, error
from gridlang.syntax.grammar import Tables

# The rule of a phrase or a choice of words, which the parser passes over as it does a comment.
RULE_LINE = r"(?<![^\n])(?:%extend[ \t]+\w+[ \t]*:|![ \t]*\w+[ \t]*:)[^\n]*"

CLOSERS = {"(": ")", "[": "]", "{": "}"}

# A text with this many is not a program, and the rest of it is not read.
MAX_FAULTS = 1000

STRAY_HINTS = {
    ";": "put each statement on a line of its own",
    "!": "write `not` for negation and `!=` for inequality",
    "?": "write `A if CONDITION else B`",
    "\\": "a `\\` continues a line only as its very last character",
    **dict.fromkeys("\u201c\u201d\u2018\u2019`", 'write text between straight quotes: "like this"'),
    **dict.fromkeys("\u2212\u2013\u2014", "it looks like a minus sign; type the plain `-`"),
    "\u00d7": "write `*` to multiply, and `h by w` for a size",
    "\u2026": "write a range with two full stops: `1..n`",
    "\u2264": "write `<=`",
    "\u2265": "write `>=`",
    "\u2260": "write `!=`",
}


@dataclass(slots=True)
class Token:
    kind: str  # a terminal of the grammar; every word is a NAME until it is parsed
    text: str
    start: int
    end: int


@dataclass
class Lexed:
    """The tokens of a text. What cannot be one is a token of the kind `$BAD`, and has a fault."""

    span: Span
    tokens: list[Token] = field(default_factory=list)
    comments: list[Token] = field(default_factory=list)  # rule lines too
    faults: dict[int, Diagnostic] = field(default_factory=dict)  # by where the token starts


class Lexer:
    def __init__(self, tables: Tables) -> None:
        signs = sorted((text for text in tables.literals if not text.isidentifier()), key=len)
        kinds = ("FSTRING", "STRING", "FLOAT", "INTEGER", "NAME", "AUGMENTED")
        self.pattern = re.compile(
            f"(?P<rule>{RULE_LINE})|"
            + r"(?P<blank>[ \t\f]+|\\[ \t]*\n)|(?P<comment>#[^\n]*)|(?P<_NL>\n)|"
            + "".join(f"(?P<{kind}>{tables.patterns[kind]})|" for kind in kinds)
            + f"(?P<sign>{'|'.join(map(re.escape, reversed(signs)))})"
        )

    def lex(self, span: Span) -> Lexed:
        """The tokens in `span`, which is a whole source or one hole of an f-string."""
        lexed, position = Lexed(span), span.start
        while position < span.end and len(lexed.faults) < MAX_FAULTS:
            try:
                token = self.token_at(span, position)
            except GridlangError as problem:
                token = Token("$BAD", "", position, end_of_fault(span, problem.diagnostic))
                lexed.faults[position] = problem.diagnostic
            if token.kind != "blank":
                (lexed.comments if token.kind in ("comment", "rule") else lexed.tokens).append(
                    token
                )
            position = token.end
        lexed.tokens.append(Token("_NL", "", position, position))
        return lexed

    def token_at(self, span: Span, position: int) -> Token:
        text = span.source.text
        match = self.pattern.match(text, position, span.end)
        if match is None:
            raise stray_character(Span(span.source, position, position + 1))
        kind, word, end = match.lastgroup or "", match.group(), match.end()
        if kind in ("INTEGER", "FLOAT"):
            check_number(span.source, position, end)
        elif kind == "NAME":
            word = unicodedata.normalize("NFC", word)  # Korean letters, composed or not
        elif kind == "STRING" and text.startswith(word[0] * 3, position):
            hint = "start each line of a comment with `#`; in text, a line break is `\\n`"
            place = Span(span.source, position, position + 3)
            raise error("gridlang has no triple quotes", place, hint)
        return Token('"' + word if kind == "sign" else kind, word, position, end)


def end_of_fault(within: Span, fault: Diagnostic) -> int:
    """Where to go on after a fault: past the whole text, if it is about an opening quote."""
    assert fault.span is not None
    text, culprit, end = within.source.text, fault.span.text, fault.span.end
    if culprit[0] not in "\"'":
        return end
    if len(culprit) == 3 and (closing := text.find(culprit, end, within.end)) >= 0:
        return closing + 3
    line_end = text.find("\n", end, within.end)
    return within.end if line_end < 0 else line_end


def span_of(source: Source, token: Token) -> Span:
    return Span(source, token.start, token.end)


def check_number(source: Source, start: int, end: int) -> None:
    """Refuse a number that runs on into a word."""
    tail = re.compile(r"\.\d\w*|\w+").match(source.text, end)
    if tail is None:
        return
    place = Span(source, start, tail.end())
    shown = place.text[:40]
    hint = "write `2 * n` to multiply and `3 by 4` for a size; a name cannot start with a digit"
    raise error(f"`{shown}` is neither a number nor a name", place, hint)


def stray_character(place: Span) -> GridlangError:
    character = place.text
    if character in "\"'":
        return error("this text is never closed", place, f"end it with {character} on this line")
    if character.isascii() and character.isprintable():
        hint = STRAY_HINTS.get(character, "")
        return error(f"`{character}` is not part of gridlang", place, hint)
    name = unicodedata.name(character, "a control character").lower()
    plain = unicodedata.normalize("NFKC", character)
    hint = STRAY_HINTS.get(character, f"type the plain `{plain}`" if plain.isascii() else "")
    message = f"the character U+{ord(character):04X} ({name}) is not part of gridlang"
    return error(message, place, hint if character.isprintable() else "delete it")
