"""Telling the checker's own errors from those that only follow from a syntax error.

The parser cuts a broken line short, so the checker may miss a name that the line was to define, or
give it the wrong type. Such a name is *in doubt*. So is each line that mentions one, and in turn
each name that this line defines. An error is believed only if none of its places is in doubt.
"""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Iterator

from gridlang.diagnostics import NO_GRID_CODE, Diagnostic
from gridlang.syntax.lexer import Token
from gridlang.syntax.lines import Line
from gridlang.syntax.loader import Parsed, start_of
from gridlang.syntax.strings import HOLE
from gridlang.syntax.vocabulary import Vocabulary

NAME_KINDS = ("NAME", "KIND", "OWN_HEAD")
FUNCTION_STARTS = ("def", "operation")
PLAIN_BLOCK_STARTS = ("if", "elif", "else", "for", "while", "repeat", "search", "trial", "at")
# These are right only within some block, which a broken line may have been meant to open.
NEEDS_A_BLOCK = re.compile(r"(break|continue|return|go|global)\b")


class Doubts:
    """What the checker cannot be believed about. A line is known by its index in `parsed.lines`."""

    def __init__(
        self, vocabulary: Vocabulary, parsed: Parsed, tokens: list[tuple[Token, str]]
    ) -> None:
        self.parsed = parsed
        self.broken = broken_lines(parsed)
        predefined = vocabulary.variables | vocabulary.functions
        self.names = {token.text for token, _ in tokens if token.kind in NAME_KINDS}
        self.names -= predefined - parsed.bindings.variables - parsed.bindings.functions
        self.written = [*map(words_in, parsed.lines)]
        self.mentions: dict[str, set[int]] = defaultdict(set)
        for token, rule in tokens:  # these have the names in f-strings too
            number = parsed.line_at(token.start)
            self.mentions[token.text].add(number)
            if rule.startswith("@") or token.text in vocabulary.variables:
                self.mentions["grid"].add(number)  # the current grid is seldom named
        self.tops = list(self.top_lines())
        self.lines = self.spread()

    def cover(self, error: Diagnostic) -> bool:
        """Whether mending the syntax might mend this error too."""
        spans = [error.span, *(span for _, span in error.notes)]
        own = [span for span in spans if span and span.source is self.parsed.source]
        lines = {self.parsed.line_at(span.start) for span in own}
        is_astray = error.span is not None and NEEDS_A_BLOCK.match(error.span.text) is not None
        return error.code == NO_GRID_CODE or is_astray or not lines.isdisjoint(self.lines)

    def top_lines(self) -> Iterator[int]:
        """For each line, the unindented one at or above it."""
        top = 0
        for number, line in enumerate(self.parsed.lines):
            top = top if line.depth else number
            yield top

    def first_word(self, number: int) -> str:
        return self.parsed.lines[number].tokens[0].text

    def spread(self) -> set[int]:
        """The broken lines, the bodies of broken functions, and all that depend on them."""
        headers = {top for top in self.broken if self.first_word(top) not in PLAIN_BLOCK_STARTS}
        found = self.broken | {number for number, top in enumerate(self.tops) if top in headers}
        defined, waiting = list(self.definitions()), list(found)
        while waiting:
            for name in defined[waiting.pop()]:
                more = self.mentions.pop(name, set()) - found
                found |= more
                waiting += more
        return found

    def definitions(self) -> Iterator[set[str]]:
        """For each line, the names that may take their meaning or their type from it."""
        shared: set[str] = set()
        local: set[str] = set()
        for number, (top, words) in enumerate(zip(self.tops, self.written, strict=True)):
            is_in_function = self.first_word(top) in FUNCTION_STARTS
            local = set() if number == top else local
            fresh = (words & self.names) - shared - local
            (local if is_in_function else shared).update(fresh)
            if is_in_function and number == top and number not in self.broken:
                fresh = set()  # its parameters take their types from the calls
            if is_in_function and (number == top or "return" in words):
                fresh |= {self.parsed.lines[top].tokens[1].text} & self.names
            yield fresh | self.assigned(number)

    def assigned(self, number: int) -> set[str]:
        """The names before a line's `=`, or the grid if the line may make it."""
        words = [token.text for token in self.parsed.lines[number].tokens]
        if words[0] in ("read", "new") and "grid" in words:
            return {"grid"}
        is_assignment = "=" in words and words[0] not in PLAIN_BLOCK_STARTS
        targets = words[: words.index("=")] if is_assignment else []
        is_plain = number in self.broken and not {"[", ".", ":"}.intersection(targets)
        return self.names.intersection(targets) if is_plain else set()


def broken_lines(parsed: Parsed) -> set[int]:
    """Those with an error, and any that opens no block although such a line is indented below."""
    found, lines = {parsed.line_at(start_of(error)) for error in parsed.errors}, parsed.lines
    deeper = (n for n in found if n > 0 and lines[n].depth > lines[n - 1].depth)
    return found | {n - 1 for n in deeper if lines[n - 1].tokens[-2].text != ":"}


def words_in(line: Line) -> set[str]:
    """Its tokens, and the names in the holes of a template such as `"rect {w}x{h}"`."""
    texts = [token.text for token in line.tokens]
    return {*texts, *(hole[1] for text in texts for hole in HOLE.finditer(text))}
