"""A first look at the tokens: which words the program uses as its own, before it is parsed."""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import pairwise

from gridlang.syntax.lexer import CLOSERS, Line, Token

Shape = tuple[str | None, ...]

# `read line` on its own skips a line; it does not read an integer into a variable called `line`.
KEYWORDS_AFTER_READ = ("grid", "line", "word")

HOLE = re.compile(r"\{\{|\}\}|\{([^\W\d]\w*)(?::(\w*))?\}|[{}]")


@dataclass
class Bindings:
    """The names that can be seen somewhere in a program."""

    variables: set[str] = field(default_factory=set)
    functions: set[str] = field(default_factory=set)
    operations: dict[Shape, str] = field(default_factory=dict)  # each with its header

    def include(self, other: Bindings) -> None:
        self.variables |= other.variables
        self.functions |= other.functions
        self.operations |= other.operations


def scan(lines: list[Line]) -> tuple[Bindings, list[tuple[set[str], set[str]]]]:
    """What the file binds at its top level, and for each line what its function and it bind."""
    top = Bindings()
    scopes = []
    scope = top.variables
    for line in lines:
        words = [token.text for token in line.tokens]
        if line.depth == 0:
            scope = top.variables
        if words[0] in ("def", "record") and words[2:3] == ["("]:
            top.functions.add(words[1])
            if words[0] == "def":
                scope = {word for before, word in pairwise(words) if before in ("(", ",")}
        elif is_operation(line):
            shape, header = read_header(line)
            top.operations[shape] = header
            scope = {word for before, word in pairwise(words) if before == "{"}
        in_line: set[str] = set()
        for statement in statements(line.tokens[:-1]):
            scope.update(bound_by(statement))
            in_line.update(loop_targets(statement))
            if statement[0].text == "global":
                top.variables.update(token.text for token in statement[1::2])
        scopes.append((scope, in_line))
    return top, scopes


def is_operation(line: Line) -> bool:
    first, second = line.tokens[:2]
    has_colon = any(token.text == ":" for token in line.tokens)
    return first.text == "operation" and (second.kind == "NAME" or second.text == "{") and has_colon


def read_header(line: Line) -> tuple[Shape, str]:
    """An operation's shape and its header. Words such as `by-count` become one token."""
    colon = next(number for number, token in enumerate(line.tokens) if token.text == ":")
    line.tokens[:colon] = header = join_hyphens(line.tokens[:colon], None)
    pieces = [
        f"{{{token.text}}}" if before.text == "{" else token.text
        for before, token in pairwise(header)
        if token.kind == "NAME"
    ]
    return tuple(None if piece[0] == "{" else piece for piece in pieces), " ".join(pieces)


def header_words(line: Line) -> set[int]:
    """Where the later words of an operation's header start. They may be reserved ones."""
    header = next(statements(line.tokens)) if is_operation(line) else []
    return {token.start for before, token in pairwise(header[1:]) if before.text != "{"}


def join_hyphens(tokens: list[Token], words: set[str] | None) -> list[Token]:
    """Make one token of each hyphenated word, or only of those in `words`."""
    joined: list[Token] = []
    number = 0
    while number < len(tokens):
        longest = tokens[number], number
        for token, last in hyphenations(tokens, number):
            if words is None or token.text in words:
                longest = token, last
            elif not any(word.startswith(token.text) for word in words):
                break
        joined.append(longest[0])
        number = longest[1] + 1
    return joined


def hyphenations(tokens: list[Token], number: int) -> Iterator[tuple[Token, int]]:
    """`a-b`, then `a-b-c` and so on from this token, each with the number of its last token."""
    whole = tokens[number]
    while whole.kind == "NAME" and number + 2 < len(tokens):
        dash, word = tokens[number + 1 : number + 3]
        if dash.text != "-" or word.kind != "NAME" or word.start != whole.end + 1:
            return
        whole = Token("NAME", f"{whole.text}-{word.text}", whole.start, word.end)
        number += 2
        yield whole, number


def statements(tokens: list[Token]) -> Iterator[list[Token]]:
    """A line's header, and the statement after its colon."""
    depth = start = 0
    for number, token in enumerate(tokens):
        depth += (token.text in CLOSERS) - (token.text in CLOSERS.values())
        if token.text == ":" and depth == 0:
            if number > start:
                yield tokens[start:number]
            start = number + 1
    if start < len(tokens):
        yield tokens[start:]


def bound_by(tokens: list[Token]) -> Iterator[str]:
    """The names to which a statement gives a value."""
    words = [token.text for token in tokens]
    depth = start = 0
    for number, token in enumerate(tokens):
        depth += (token.text in CLOSERS) - (token.text in CLOSERS.values())
        if depth == 0 and (token.text == "=" or token.kind == "AUGMENTED"):
            yield from plain_targets(tokens[start:number])
            start = number + 1
        elif token.kind == "STRING" and words[number - 1] == "like":
            yield from (hole[1] for hole in HOLE.finditer(token.text) if hole[1])
    counts = words[0] in ("repeat", "search") and words[-2:-1] == ["counting"]
    if counts:
        yield words[-1]
    if words[0] == "read" and words[1:] and (words[1] not in KEYWORDS_AFTER_READ or "[" in words):
        yield from plain_targets(tokens[1:])
    elif words[0] == "for" and "in" in words:
        yield from plain_targets(tokens[1 : words.index("in")])
    elif words[0] == "search" and "as" in words:
        yield from plain_targets(tokens[words.index("as") + 1 : -2 if counts else None])


def loop_targets(tokens: list[Token]) -> Iterator[str]:
    """The names between each `for` and its `in`, also in comprehensions."""
    inside = False
    for token in tokens:
        inside = token.text == "for" or (inside and token.text != "in")
        if inside and token.kind == "NAME":
            yield token.text


def plain_targets(tokens: list[Token]) -> Iterator[str]:
    """The names that stand alone in a list of targets: `a` and `b` in `a, (b, xs[i])`."""
    words = ["(", *(token.text for token in tokens), ")"]
    depth = 0
    for before, token, after in zip(words, tokens, words[2:], strict=False):
        depth += (token.text == "[") - (token.text == "]")
        if token.kind == "NAME" and depth == 0 and before in "(," and after in ",)":
            yield token.text
