"""Saying why a line could not be parsed, in the words of the person who wrote it.

The token at which the parser stopped is often not the one at fault: `rotat ring` parses as far as
`ring`. So the likely causes are tried first, and "expected this, but found that" comes last.
"""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import pairwise

from gridlang.diagnostics import Diagnostic, Source, either, nearest
from gridlang.syntax.automaton import Stack, only_way_on, successors
from gridlang.syntax.bindings import Bindings
from gridlang.syntax.disambiguate import Mismatch
from gridlang.syntax.hints import FOREIGN_WORDS, SYNONYMS, slip_in
from gridlang.syntax.lexer import CLOSERS, Token, span_of
from gridlang.syntax.vocabulary import RESERVED, Vocabulary

# A longer list is not read. The hint then says how the phrase is written.
MAX_CHOICES = 4
DIRECTIONS = {"left", "right", "up", "down", "forward", "backward", "toward"}

PLAIN_STARTS = ("print", "read", "return", "assert", "global", "if", "elif", "else", "while")
BLOCK_USAGES = {
    "for": ["for NAME in VALUES [at once]:"],
    "repeat": [
        "repeat COUNT [skipping cycles]:",
        "repeat until CONDITION [counting NAME]:",
        "repeat until stable [counting NAME]:",
    ],
    "trial": ["trial [restoring NAMES]:"],
    "search": ["search from STATE as NAME [counting NAME]:"],
    "go": ["go STATE [costing VALUE]"],
    "def": ["def NAME(PARAMETERS):"],
    "record": ["record NAME(FIELDS)"],
    "piece": ["piece NAME(FIELDS)"],
    "use": ['use "FILE.grid"'],
    "operation": ["operation WORD {HOLE} WORD {HOLE}:"],
}
READINGS_CONSULTED = 4


class Complaint:
    """One failure. `token` is where it stopped, and `before` the statement up to there."""

    def __init__(self, failure: Mismatch, vocabulary: Vocabulary, source: Source, bound: Bindings):
        self.vocabulary, self.source, self.bound = vocabulary, source, bound
        self.rest = failure.tokens[failure.number :]
        self.token = self.rest[0]
        stand_in = replace(self.token, text="")  # it must not count as a colon
        *_, (*self.before, _) = statements([*failure.tokens[: failure.number], stand_in])
        self.first = (self.before or self.rest)[0]
        self.fitting: dict[str, Stack] = {}
        for stack in failure.stacks[:READINGS_CONSULTED]:
            self.fitting |= successors(vocabulary.tables, stack)

    def diagnostic(self) -> Diagnostic:
        return (
            self.misused_operation()
            or self.reserved_word()
            or self.open_bracket()
            or self.misspelt_word()
            or self.slip()
            or self.unexpected(self.advice())
        )

    def at(self, token: Token, message: str, hint: str = "") -> Diagnostic:
        return Diagnostic(message, span_of(self.source, token), hint)

    def is_unknown(self, token: Token) -> bool:
        own = self.bound.variables, self.bound.functions
        predefined = self.vocabulary.variables, self.vocabulary.functions, RESERVED
        return token.kind == "NAME" and not any(token.text in names for names in own + predefined)

    # The likely causes

    def misused_operation(self) -> Diagnostic | None:
        if not self.before:
            return None
        if headers := self.headers_of(self.first):
            word = self.first.text
            message = f"this does not fit the operation `{word}`: found {describe(self.token)}"
            return self.at(self.token, message, written_as(headers + self.usages(word)))
        last = self.before[-1]
        if self.headers_of(last) and self.is_unknown(last):
            hint = "put it on a line of its own; for a result, define a function with `def`"
            return self.at(last, f"the operation `{last.text}` gives no value", hint)
        return None

    def headers_of(self, token: Token) -> list[str]:
        operations = () if token.text in self.bound.variables else self.bound.operations.items()
        return [header for shape, header in operations if shape[:1] == (token.text,)]

    def reserved_word(self) -> Diagnostic | None:
        for name, sign in pairwise([*self.before[-1:], *self.rest[:2]]):
            if name.text in RESERVED and sign.text == "=":
                return self.at(name, f"`{name.text}` is a reserved word", "choose another name")
        word = self.token.text
        if word in RESERVED and "NAME" in self.fitting and "INTEGER" not in self.fitting:
            return self.at(self.token, f"`{word}` is a reserved word", "choose another name")
        if word in FOREIGN_WORDS and not (word == "from" and self.before):
            return self.at(self.token, f"`{word}` is not part of gridlang", FOREIGN_WORDS[word])
        if word in ("elif", "else") and not self.before:
            hint = "line it up with its `if`; loops take no `else`"
            return self.at(self.token, f"this `{word}` belongs to no `if`", hint)
        return None

    def open_bracket(self) -> Diagnostic | None:
        """A line that was taken to go on, because the one above it left a bracket open."""
        brackets = []
        for token in self.before:
            if token.text in CLOSERS:
                brackets.append(token)
            elif token.text in CLOSERS.values():
                brackets.pop()
        if not brackets or "\n" not in self.source.text[self.before[-1].end : self.token.start]:
            return None
        opener = brackets[-1]
        hint = f"is a `{CLOSERS[opener.text]}` or a comma missing at the end of the line above?"
        note = f"this `{opener.text}` is still open", span_of(self.source, opener)
        return replace(self.unexpected(hint), notes=(note,))

    def slip(self) -> Diagnostic | None:
        hint = slip_in(self.before, self.rest)
        return self.unexpected(hint) if hint else None

    def misspelt_word(self) -> Diagnostic | None:
        if meant := self.meant_by(self.token, self.fitting_literals()):
            return self.unexpected(f"did you mean `{meant}`?")
        if self.before and (found := self.misspelt_start()):
            return found
        for token in reversed(self.before[1:][-2:]):
            meant = self.meant_by(token, self.vocabulary.keywords)
            if meant and token.text not in self.vocabulary.keywords:
                message = f"no phrase has the word {describe(token)}"
                return self.at(token, message, f"did you mean `{meant}`?")
        return None

    def misspelt_start(self) -> Diagnostic | None:
        first = self.first
        if not self.is_unknown(first) or first.text in self.vocabulary.keywords:
            return None
        starts = [*PLAIN_STARTS, *BLOCK_USAGES]
        starts += [usage.split()[0] for usage in self.vocabulary.usages()]
        starts += [shape[0] for shape in self.bound.operations if shape and shape[0]]
        meant = self.meant_by(first, starts)
        if not meant and (self.before[1:] or self.token.kind == "_NL"):
            return None
        hint = f"did you mean `{meant}`?" if meant else "`gridlang doc` lists the phrases"
        return self.at(first, f"no statement starts with {describe(first)}", hint)

    def meant_by(self, token: Token, words: Iterable[str]) -> str | None:
        return nearest(token.text, words, SYNONYMS) if self.is_unknown(token) else None

    # What would have fitted

    def unexpected(self, hint: str) -> Diagnostic:
        message = f"expected {self.expected()}, but found {describe(self.token)}"
        return self.at(self.token, message, hint)

    def fitting_literals(self) -> set[str]:
        return {symbol[1:] for symbol in self.fitting if symbol.startswith('"')}

    def expected(self) -> str:
        if not self.before:
            return "a statement"
        literals = self.fitting_literals()
        closers = literals & set(CLOSERS.values())
        kinds = {"INTEGER": "a value", "NAME": "a name", "STRING": "text in quotes"}
        choices = [name for kind, name in kinds.items() if kind in self.fitting][:1]
        continuations = self.vocabulary.continuations
        if "INTEGER" in self.fitting:
            literals = closers if self.before[-1].text in CLOSERS else set()
        elif len(literals & continuations) > MAX_CHOICES:  # a value has just ended
            literals -= continuations - ({","} if closers else set())
        elif "_NL" in self.fitting:
            literals -= {",", "="}
        if literals >= DIRECTIONS:
            choices, literals = [*choices, "a direction"], literals - DIRECTIONS
        choices += [f"`{self.in_full(text)}`" for text in sorted(literals)]
        if len(choices) > MAX_CHOICES:
            choices[MAX_CHOICES - 1 :] = ["another word"]
        if "_NL" in self.fitting and "INTEGER" not in self.fitting:
            choices.append("the end of the line")
        return either(choices or ["the rest of the expression"])

    def in_full(self, literal: str) -> str:
        """A keyword with the words that must follow it: `at once`, `left-right`."""
        if not literal.isidentifier():
            return literal
        return literal + only_way_on(self.vocabulary.tables, self.fitting['"' + literal])

    def advice(self) -> str:
        if self.token.kind == "_NL" and '":' in self.fitting:
            return "a line that opens a block ends with `:`"
        if '"else' in self.fitting:
            return "a choice between values is written `A if CONDITION else B`"
        if self.needs_brackets():
            return "this phrase needs brackets around it here"
        is_value = self.token.kind in ("NAME", "INTEGER", "FLOAT", "STRING", "FSTRING")
        is_second_value = is_value and '".' in self.fitting
        if is_second_value and (name := self.before[-1].text) in self.vocabulary.functions:
            if name not in self.bound.variables and name not in self.vocabulary.keywords:
                return f"a function is called with brackets: `{name}(...)`"
        return self.usage() or ("is a comma or an operator missing?" if is_second_value else "")

    def needs_brackets(self) -> bool:
        """Whether a phrase starts here, or one word back, that binds too loosely for its place."""
        word, usages_of = self.token.text, self.vocabulary.usages_of
        if word in ("where", "until", "matching", "differing"):
            return '".' in self.fitting
        if word in self.vocabulary.continuations and '"except' in self.fitting:
            return '".' not in self.fitting and word not in (",", "=", "for")
        if "INTEGER" in self.fitting:
            return bool(usages_of(word))
        begun = usages_of(self.before[-1].text) if self.before[1:] else []
        is_operand = begun and self.before[-2].text in self.vocabulary.continuations - {",", "="}
        if is_operand and self.is_unknown(self.before[-1]):
            return '".' in self.fitting  # it was taken for a name, as no such phrase fits here
        return any(usage.split()[1:2] == [word] for usage in begun)

    def usage(self) -> str:
        """How the phrase that went wrong is written."""
        keywords = [token for token in reversed(self.before[-20:]) if self.is_unknown(token)]
        just_begun = [token for token in keywords if token is self.before[-1]]
        for token in [*just_begun, self.first, *keywords]:
            if usages := self.usages(token.text):
                if token is not self.first and token not in just_begun:  # it may be an operand
                    outer = (self.vocabulary.usages_after(word.text) for word in keywords)
                    usages = next(filter(None, outer), usages)
                return written_as(self.likeliest(usages))
        return ""

    def usages(self, word: str) -> list[str]:
        return BLOCK_USAGES.get(word) or self.vocabulary.usages_of(word)

    def likeliest(self, usages: list[str]) -> list[str]:
        """Of the phrases that start with one word, those that the statement is most like."""
        written = Counter(token.text for token in self.before + self.rest)

        def likeness(usage: str) -> int:
            required = Counter(re.findall(r"\b[a-z]+\b", re.sub(r"\[.*?\]+", "", usage)))
            optional = set(re.findall(r"\b[a-z]+\b", usage)) - required.keys()
            found = sum(2 if written[word] >= times else -1 for word, times in required.items())
            return found + 2 * len(optional & written.keys())

        best = max(map(likeness, usages))
        return [usage for usage in usages if likeness(usage) == best]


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


def written_as(usages: list[str]) -> str:
    return "it is written " + "\nor ".join(f"`{usage}`" for usage in usages)


def describe(token: Token) -> str:
    return "the end of the line" if token.kind == "_NL" else f"`{token.text[:40]}`"
