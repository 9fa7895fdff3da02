"""Parsing one line, by deciding for each word whether it is a keyword or a name.

Few words are reserved, so `row` may be a keyword or a variable, even within one line. Each word
has a list of readings, best first. The parser takes the first that fits, and comes back for the
next if the line then fails to parse.

- A word that the program does not bind is a keyword if that fits.
- A word that it binds is a name first. So a line that parses today parses the same way after any
  phrase is added, and `shift row 0 left` still works beside a variable `row`, since `row 0` is
  not an expression.
- The keyword goes first all the same in two places: `grid`, `line` and `word` after `read`; and a
  variable before `(`, as it cannot be called.
- A phrase of one word that the program does not bind may also stand as if it were in brackets,
  although a phrase binds more loosely than a sign: `rows + cols`, `rows[0]`.
- So may a selection before an `and` or an `or` that it cannot take itself:
  `grid matching "a" or done`. The grammar cannot say that, as some selections end in a condition.
- The name of a kind of piece asks who stands somewhere if `at` follows, but not `at once`.
- The words of the program's own operations come before everything else.
"""

from __future__ import annotations

from dataclasses import dataclass, field
from itertools import islice

from gridlang.diagnostics import Source, Span, error
from gridlang.syntax.automaton import Stack, Tree, advance, as_if_bracketed, imply
from gridlang.syntax.bindings import Bindings, Locals, Shape
from gridlang.syntax.lexer import Token
from gridlang.syntax.limits import MAX_EXPRESSION_DEPTH
from gridlang.syntax.lines import Line
from gridlang.syntax.operations import header_words, join_hyphens
from gridlang.syntax.vocabulary import RESERVED, Vocabulary

# How much of a line may be read again, as a multiple of its length. A wrong reading fails within a
# few tokens, so only a line that has no right one gets near this.
MAX_REREADS = 40
# Two attempts are compared only if their stacks are lower than this, to keep the comparison quick.
MAX_COMPARED = 200

# `read line` on its own skips a line; it does not read an integer into a variable called `line`.
KEYWORDS_AFTER_READ = ("grid", "line", "word")
OWN_SYMBOLS = ("OWN_HEAD", "OWN_WORD")
BRACKETED = "bracketed"  # the reading of `rows` as `(rows)`


@dataclass
class Mismatch:
    """How far the best readings of a line got, and the parser's state in each of them."""

    tokens: list[Token]
    number: int = 0
    stacks: list[Stack] = field(default_factory=list)
    shapes: list[Shape] = field(default_factory=list)  # of the operation that is being called

    def record(self, number: int, stack: Stack, shape: Shape) -> None:
        if number > self.number:
            self.number, self.stacks, self.shapes = number, [], []
        if number == self.number:
            self.stacks.append(stack)
            self.shapes.append(shape)


class LineReader:
    """Reads the lines of one source, given the names that it binds."""

    def __init__(self, vocabulary: Vocabulary, source: Source, bindings: Bindings) -> None:
        self.vocabulary = vocabulary
        self.tables = vocabulary.tables
        self.source = source
        self.bindings = bindings
        shapes = bindings.operations
        self.beginnings = {shape[: size + 1] for shape in shapes for size in range(len(shape))}
        self.hyphenated = {word for shape in shapes for word in shape if word and "-" in word}
        self.scope: Locals = ()
        self.header_words: set[int] = set()  # where they start, if the line is an `operation`

    def read(self, stack: Stack, line: Line, scope: Locals = ()) -> Stack | Mismatch:
        """The stack after one line, found by going back over words that have another reading."""
        self.scope, self.header_words = scope, header_words(line)
        tokens = join_hyphens(line.tokens, self.hyphenated) if self.hyphenated else line.tokens
        untried: list[tuple[int, Stack, Shape, str]] = []
        tried: set[object] = set()
        failure = Mismatch(tokens)
        number = 0
        after: Stack | None = stack
        shape: Shape = ()
        for _ in range(MAX_REREADS * len(tokens)):
            if after is not None:
                symbols = self.readings(after, shape, tokens, number)
                if len(symbols) == 1 or is_new(tried, number, after, shape):
                    untried += [(number, after, shape, symbol) for symbol in reversed(symbols)]
            if not untried:
                break
            number, stack, shape, symbol = untried.pop()
            after = self.shift(stack, shape, symbol, tokens[number])
            if after is None:
                failure.record(number, stack, shape)
                continue
            self.check_depth(after)
            if symbol == "_NL":
                return after
            number, shape = number + 1, extended(shape, symbol, tokens[number].text)
        return failure

    def shift(self, stack: Stack, shape: Shape, symbol: str, token: Token) -> Stack | None:
        """The grammar takes any words for an operation, so its shape is held to here."""
        if symbol == "_NL" and shape and shape not in self.bindings.operations:
            return None
        if symbol == BRACKETED:
            opened = advance(self.tables, stack, Token('"(', "(", token.start, token.start))
            inside = opened and self.shift(opened, shape, '"' + token.text, token)
            return imply(self.tables, inside, '")')
        if symbol != token.kind:
            token = Token(symbol, token.text, token.start, token.end)
        after = advance(self.tables, stack, token)
        if after is None and symbol in ('"and', '"or'):
            closed = as_if_bracketed(self.tables, stack, "open_region")
            return closed and advance(self.tables, closed, token)
        return after

    def check_depth(self, stack: Stack) -> None:
        tree = stack.below and stack.below.value
        if isinstance(tree, Tree) and tree.depth > MAX_EXPRESSION_DEPTH:
            message = f"this is nested more than {MAX_EXPRESSION_DEPTH} deep"
            place = Span(self.source, tree.start, tree.end)
            raise error(message, place, "split it into several statements")

    def readings(self, stack: Stack, shape: Shape, tokens: list[Token], number: int) -> list[str]:
        """The terminals that this token may be, best first."""
        token = tokens[number]
        if token.kind != "NAME" or token.start in self.header_words:
            return [token.kind]
        word, before, after = token.text, tokens[number - 1].text, tokens[number + 1]
        plain = self.plain_readings(stack, token, before, after)
        if word in self.bindings.kinds and after.text == "at" and tokens[number + 2].text != "once":
            plain = ["KIND", *plain]
        if (word,) in self.beginnings and (number == 0 or before == ":"):
            if not self.is_bound(word) and word not in self.vocabulary.keywords:
                return ["OWN_HEAD"]
            is_call = after.text == "(" and word in self.bindings.functions
            return [*plain, "OWN_HEAD"] if is_call else ["OWN_HEAD", *plain]
        return ["OWN_WORD", *plain] if shape and (*shape, word) in self.beginnings else plain

    def plain_readings(self, stack: Stack, token: Token, before: str, after: Token) -> list[str]:
        """A word's readings as a name and as a keyword."""
        word, keyword = token.text, '"' + token.text
        if word in RESERVED:
            return [keyword]
        if after.text in ("=", ":=") or word not in self.vocabulary.keywords:
            return ["NAME"]
        if self.is_bound(word):
            is_first = self.keyword_first(word, before, after.text)
            return [keyword, "NAME"] if is_first else ["NAME", keyword]
        as_keyword = [keyword] if imply(self.tables, stack, keyword) else []
        if word in self.vocabulary.lone_phrases and imply(self.tables, stack, "INTEGER"):
            is_indexed = after.text == "[" and after.start == token.end  # unlike `ring [0][0]`
            return [BRACKETED] if is_indexed else [*as_keyword, BRACKETED]
        return as_keyword or ["NAME"]

    def is_function(self, word: str) -> bool:
        return word in self.bindings.functions or word in self.vocabulary.functions

    def is_bound(self, word: str) -> bool:
        scopes = (*self.scope, self.bindings.variables, self.vocabulary.variables)
        return self.is_function(word) or any(word in scope for scope in scopes)

    def keyword_first(self, word: str, before: str, after: str) -> bool:
        is_read = before == "read" and word in KEYWORDS_AFTER_READ
        return is_read or (after == "(" and not self.is_function(word))


def is_new(tried: set[object], number: int, stack: Stack, shape: Shape) -> bool:
    """Whether no attempt has got to this token in the same state, and so to the same end."""
    states = tuple(entry.state for entry in islice(stack.entries(), MAX_COMPARED))
    known = len(tried)
    tried.add((number, states, shape))
    return len(tried) > known or len(states) == MAX_COMPARED


def extended(shape: Shape, symbol: str, word: str) -> Shape:
    """The words and holes of the operation that a line calls, after one more token."""
    if symbol in OWN_SYMBOLS:
        return (*shape, word)
    return (*shape, None) if shape and shape[-1] else shape
