"""Text to logical lines of tokens. Words are taken whole; the parser decides what each means."""

from __future__ import annotations

import re
import unicodedata
from dataclasses import dataclass, field

from gridlang.diagnostics import Diagnostic, GridlangError, Source, Span, error
from gridlang.syntax.grammar import Tables
from gridlang.syntax.limits import MAX_BLOCK_DEPTH, MAX_BRACKET_DEPTH

CLOSERS = {"(": ")", "[": "]", "{": "}"}

STRAY_HINTS = {
    "/": "gridlang has only whole numbers: divide with `//`",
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
    kind: str  # a terminal of the grammar; every word is a NAME at this stage
    text: str
    start: int
    end: int


@dataclass(slots=True)
class Line:
    """A logical line, which brackets may spread over several. Its last token is the line end."""

    depth: int
    tokens: list[Token] = field(default_factory=list)


class Lexer:
    def __init__(self, tables: Tables) -> None:
        signs = sorted((text for text in tables.literals if not text.isidentifier()), key=len)
        kinds = ("FSTRING", "STRING", "INTEGER", "NAME", "AUGMENTED")
        self.pattern = re.compile(
            r"(?P<blank>[ \t\f]+|\\[ \t]*\n|#[^\n]*)|(?P<_NL>\n)|"
            + "".join(f"(?P<{kind}>{tables.patterns[kind]})|" for kind in kinds)
            + f"(?P<sign>{'|'.join(map(re.escape, reversed(signs)))})"
        )

    def lines(self, span: Span) -> list[Line]:
        """The lines in `span`, which is a whole source or one hole of an f-string."""
        source = span.source
        lines: list[Line] = []
        indents: list[str] = []
        brackets: list[Token] = []
        current: Line | None = None
        for token in self.tokens(span):
            if token.kind == "_NL":
                if current and not brackets:
                    end = current.tokens[-1].end
                    current.tokens.append(Token("_NL", "", end, end))
                    current = None
                continue
            if current is None:
                current = Line(indentation_depth(source, token, indents) if not span.start else 0)
                lines.append(current)
            match_brackets(source, token, brackets)
            current.tokens.append(token)
        if brackets:
            opener = brackets[-1]
            hint = f"add a `{CLOSERS[opener.text]}` where it should end"
            raise error(f"this `{opener.text}` is never closed", span_of(source, opener), hint)
        return lines

    def tokens(self, span: Span) -> list[Token]:
        text, position, tokens = span.source.text, span.start, []
        while position < span.end:
            match = self.pattern.match(text, position, span.end)
            if match is None:
                raise stray_character(Span(span.source, position, position + 1))
            kind, word, end = match.lastgroup or "", match.group(), match.end()
            if kind == "INTEGER":
                check_number(span.source, position, end)
            elif kind == "NAME":
                word = unicodedata.normalize("NFC", word)  # Korean letters, composed or not
            elif kind == "STRING" and text.startswith(word[0] * 3, position):
                hint = "start each line of a comment with `#`; in text, a line break is `\\n`"
                place = Span(span.source, position, position + 3)
                raise error("gridlang has no triple quotes", place, hint)
            if kind != "blank":
                tokens.append(Token('"' + word if kind == "sign" else kind, word, position, end))
            position = end
        return [*tokens, Token("_NL", "", position, position)]


def span_of(source: Source, token: Token) -> Span:
    return Span(source, token.start, token.end)


def indentation_depth(source: Source, first: Token, indents: list[str]) -> int:
    """How many blocks a line is in. `indents` holds the indentation of each open block."""
    line_start = source.text.rfind("\n", 0, first.start) + 1
    indent = source.text[line_start : first.start]
    place = Span(source, line_start, first.start) if indent else span_of(source, first)
    if indent in indents:
        del indents[indents.index(indent) + 1 :]
    elif not indents or indent.startswith(indents[-1]):
        indents.append(indent)
    elif indents[-1].startswith(indent):
        hint = "line it up with the start of the block that it belongs to"
        if len(indent) < len(indents[0]):
            hint = "the program's first line is indented more than this one; line them up"
        raise error("this line's indentation matches no line above it", place, hint)
    else:
        hint = "indent the whole program with spaces or with tabs"
        raise error("this line mixes tabs and spaces differently from the lines above", place, hint)
    if len(indents) - 1 > MAX_BLOCK_DEPTH:
        message = f"blocks are nested more than {MAX_BLOCK_DEPTH} deep here"
        raise error(message, span_of(source, first), "move the inner part into a function")
    return len(indents) - 1


def match_brackets(source: Source, token: Token, brackets: list[Token]) -> None:
    if token.text in CLOSERS:
        brackets.append(token)
        if len(brackets) > MAX_BRACKET_DEPTH:
            message = f"brackets are nested more than {MAX_BRACKET_DEPTH} deep here"
            raise error(message, span_of(source, token), "give the inner parts names")
    elif token.text in (")", "]", "}"):
        place = span_of(source, token)
        if not brackets:
            raise error(f"this `{token.text}` closes nothing", place, "remove it, or open it")
        opener = brackets.pop()
        if CLOSERS[opener.text] != token.text:
            message = f"expected `{CLOSERS[opener.text]}`, but found `{token.text}`"
            note = (f"this `{opener.text}` is still open", span_of(source, opener))
            raise GridlangError(Diagnostic(message, place, notes=(note,)))


def check_number(source: Source, start: int, end: int) -> None:
    """Refuse an integer that runs on into a fraction or a word."""
    tail = re.compile(r"\.\d\w*|\w+").match(source.text, end)
    if tail is None:
        return
    place = Span(source, start, tail.end())
    shown = place.text[:40]
    if re.fullmatch(r"[eE]\d+", tail[0]):
        raise error(f"`{shown}` is not an integer", place, "a power of ten is written `10**9`")
    if tail[0].startswith("."):
        hint = "gridlang has only whole numbers; `a / b < c / d` can be tested as `a * d < c * b`"
        raise error(f"`{shown}` is not an integer", place, hint)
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
