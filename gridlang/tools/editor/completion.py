"""What may be typed next: the words that the parser would accept, and the names in scope."""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import dataclass

from gridlang.check.access import attributes, item_fields, methods
from gridlang.diagnostics import Source, Span
from gridlang.driver.language import Language
from gridlang.syntax import nodes
from gridlang.syntax.automaton import Stack, only_way_on, successors
from gridlang.syntax.bindings import Locals, Shape
from gridlang.syntax.disambiguate import LineReader, Mismatch
from gridlang.syntax.files import Reader
from gridlang.syntax.lexer import CLOSERS, Token
from gridlang.syntax.lines import Line, indent_of
from gridlang.syntax.prebind import any_line_start
from gridlang.syntax.vocabulary import RESERVED
from gridlang.tools.editor.analysis import Analysis
from gridlang.tools.editor.hover import heading, phrase_headings

BRANCHES = {"elif", "else"}
BEFORE_VARIABLES = ("global", "restoring")  # elsewhere a bare name is a new one
OPEN_HOLE = re.compile(r"""f["'](?:[^{]|\{\{|\{[^{}]*\})*\{([^{}]*)""")  # of an f-string


@dataclass(frozen=True)
class Completion:
    text: str
    start: int  # it replaces what lies between here and the cursor
    kind: str  # "keyword", or the kind of a symbol
    detail: str = ""


def complete(
    language: Language,
    text: str,
    offset: int,
    path: str | None = None,
    reader: Reader | None = None,
) -> list[Completion]:
    """The completions at an offset of a program, the likeliest first."""
    return completions(Analysis(language, Source("<source>", text, path), reader), offset)


def completions(analysis: Analysis, offset: int) -> list[Completion]:
    text, start = analysis.source.text, offset
    while start and (text[start - 1].isalnum() or text[start - 1] == "_"):
        start -= 1
    before = tokens_before(analysis, start)
    if before is None:
        return []
    found: dict[str, Completion] = {}
    for completion in Cursor(analysis, start, before).offers():
        if completion.text.startswith(text[start:offset]):
            found.setdefault(completion.text, completion)
    return list(found.values())


def tokens_before(analysis: Analysis, start: int) -> list[Token] | None:
    """The statement up to a place, or None if that is in a comment or a text."""
    parsed, text = analysis.parsed, analysis.source.text
    if any(comment.start < start <= comment.end for comment in parsed.comments):
        return None
    number = parsed.line_at(start - 1)
    if number < 0:
        return []
    line = parsed.lines[number].tokens
    tokens = [token for token in line[:-1] if token.start < start]
    last = tokens[-1]
    if start < last.end or (start == last.end and last.kind == "$BAD"):
        hole = OPEN_HOLE.fullmatch(text, last.start - (last.kind == "$BAD"), start)
        if hole is None:
            return None
        inside = analysis.language.vocabulary.lexer.lex(Span(analysis.source, *hole.span(1)))
        return [Token('"(', "(", last.start, last.start), *inside.tokens[:-1]]
    depth = sum((token.text in CLOSERS) - (token.text in CLOSERS.values()) for token in tokens)
    goes_on = "\n" not in text[last.end : start] or start <= line[-1].end or depth > 0
    return tokens if goes_on else []


class Cursor:
    """The place where a word starts, with the tokens of its line that come before it."""

    def __init__(self, analysis: Analysis, start: int, before: list[Token]) -> None:
        self.analysis, self.parsed = analysis, analysis.parsed
        self.vocabulary = analysis.parsed.vocabulary
        self.start, self.before = start, before
        self.reader = LineReader(self.vocabulary, analysis.source, self.parsed.bindings)
        self.line = self.parsed.line_at(start)
        self.indent = indent_of(analysis.source, Token("", "", start, start))

    def offers(self) -> Iterator[Completion]:
        last = self.before[-1].text if self.before else ""
        if last == ".":
            yield from self.members()
            return
        fitting: dict[str, Stack] = {}
        states = self.states()
        for stack, shape in states:
            after = successors(self.vocabulary.tables, stack)
            yield from self.own_words(after, shape)
            if not shape or shape[-1] is None or (*shape, None) in self.reader.beginnings:
                fitting |= after
        takes_value = "INTEGER" in fitting
        general = self.vocabulary.value_starts if takes_value else self.vocabulary.continuations
        words = self.keywords_in(fitting)
        yield from (self.keyword(word, fitting) for word in words if word not in general)
        if takes_value or last in BEFORE_VARIABLES or not states:
            yield from self.names()
        yield from (self.keyword(word, fitting) for word in words if word in general)
        if takes_value:
            yield from self.predefined()

    def keywords_in(self, fitting: dict[str, Stack]) -> list[str]:
        """The words among these terminals, with those of phrases before the reserved ones."""
        words = self.vocabulary.keywords & {symbol[1:] for symbol in fitting if symbol[0] == '"'}
        if not self.before and not self.follows_if():
            words -= BRANCHES
        return sorted(words, key=lambda word: (word in RESERVED, word))

    def states(self) -> list[tuple[Stack, Shape]]:
        """The parser's state at the cursor in each reading that gets there."""
        ends = [Token(kind, "", self.start, self.start) for kind in ("$CURSOR", "_NL")]
        scope: Locals = self.parsed.scopes[self.line] if self.line >= 0 else ()
        line = Line([*self.before, *ends])
        failure = self.reader.read(any_line_start(self.vocabulary), line, scope)
        if not isinstance(failure, Mismatch) or failure.tokens[failure.number] is not ends[0]:
            return []
        return list(zip(failure.stacks, failure.shapes, strict=True))

    def follows_if(self) -> bool:
        for line in reversed(self.parsed.lines[: self.line + 1]):
            first = line.tokens[0]
            indent = indent_of(self.analysis.source, first)
            if first.start < self.start and len(indent) <= len(self.indent):
                return first.text in ("if", "elif")
        return False

    def keyword(self, word: str, fitting: dict[str, Stack]) -> Completion:
        rest = only_way_on(self.vocabulary.tables, fitting['"' + word])
        detail = phrase_headings(self.vocabulary, word, self.before)
        return Completion(word + rest, self.start, "keyword", detail)

    def own_words(self, fitting: dict[str, Stack], shape: Shape) -> Iterator[Completion]:
        """The next word of each operation that could be meant."""
        if ("OWN_WORD" if shape else "OWN_HEAD") in fitting:
            for whole, header in self.parsed.bindings.operations.items():
                if whole[: len(shape)] == shape and (word := (*whole, None)[len(shape)]):
                    yield Completion(word, self.start, "operation", header)

    def names(self) -> Iterator[Completion]:
        source = self.analysis.source
        for symbol in self.analysis.symbols.visible_at(source, self.anchor()):
            elsewhere = (
                use
                for use in symbol.uses
                if use.span.start != self.start or use.span.source is not source
            )
            if symbol.kind != "operation" and any(elsewhere):
                yield Completion(
                    symbol.name, self.start, symbol.kind, heading(self.analysis, symbol)
                )

    def anchor(self) -> int:
        """A place in the same scope that the tree covers, as it does not the cursor's blanks."""
        if self.before:
            return min(self.start, self.before[-1].end)
        has_word = self.line >= 0 and self.parsed.lines[self.line].tokens[0].start == self.start
        if self.line >= 0 and self.indent and not has_word:
            return self.parsed.lines[self.line].tokens[0].start
        return self.start

    def predefined(self) -> Iterator[Completion]:
        for kind, names in (
            ("variable", self.vocabulary.variables),
            ("function", self.vocabulary.functions),
        ):
            yield from (Completion(name, self.start, kind) for name in sorted(names))
        for word in sorted(self.vocabulary.lone_phrases):
            yield Completion(
                word, self.start, "keyword", phrase_headings(self.vocabulary, word, [])
            )

    def members(self) -> Iterator[Completion]:
        dot = self.before[-1]
        for node in nodes.walk(*self.parsed.module.body):
            if isinstance(node, nodes.Attribute) and dot.end <= node.name.span.start <= self.start:
                for type in self.analysis.types_of(node.subject):
                    known = methods(self.analysis.language.registry.standard, type)
                    fields = item_fields(type) or attributes(type)
                    for kind, names in ("field", fields), ("method", known):
                        yield from (
                            Completion(name, self.start, kind) for name in names if is_public(name)
                        )


def is_public(member: str) -> bool:
    return member.isidentifier() and not member.startswith("_")
