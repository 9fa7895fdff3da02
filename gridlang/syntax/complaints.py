"""Saying why a line could not be parsed, in the words of the person who wrote it."""

from __future__ import annotations

from dataclasses import dataclass, field, replace

from gridlang.diagnostics import Diagnostic, Source, either, nearest
from gridlang.syntax.automaton import Stack, acceptable
from gridlang.syntax.bindings import Bindings, statements
from gridlang.syntax.lexer import Token, span_of
from gridlang.syntax.vocabulary import RESERVED, Vocabulary

# Once a value has been read these can always follow, so naming them would tell nothing.
CONTINUATIONS = {
    *[
        ".",
        "(",
        "[",
        "+",
        "-",
        "*",
        "//",
        "%",
        "**",
        "<<",
        ">>",
        "&",
        "|",
        "^",
        "<",
        ">",
        "==",
        "!=",
        "<=",
        ">=",
        "..",
        "..<",
        ",",
        "=",
    ],
    *["and", "or", "not", "in", "if", "like", "where", "of", "except", "fits", "for"],
}

FOREIGN_WORDS = {
    "None": "gridlang has no `None`; look-ups take a default, as in `ages.get(name, 0)`",
    "is": "compare with `==` or `!=`",
    "lambda": "write the key in terms of `it`, as in `sorted(balls, key=it.mass)`",
    "import": 'the library is always there; bring in another program with `use "lib.grid"`',
    "from": 'the library is always there; bring in another program with `use "lib.grid"`',
    "class": "group values with a record: `record Ball(at, mass)`",
    "del": "use `xs.pop(i)` or `m.pop(key)`, or `delete row i` for a grid",
    "try": "errors cannot be caught; test first, as in `if p in grid:`",
    "raise": 'end with `stop`, or fail with `assert False, "why"`',
    "nonlocal": "functions are not nested; use `global`",
    "yield": "build a list and return it",
}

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
    "use": ['use "FILE.grid"'],
    "operation": ["operation WORD {HOLE} WORD {HOLE}:"],
}


@dataclass
class Failure:
    """How far the best readings of a line got, and the parser's stack in each of them."""

    tokens: list[Token]
    number: int = 0
    stacks: list[Stack] = field(default_factory=list)

    def record(self, number: int, stack: Stack) -> None:
        if number > self.number:
            self.number, self.stacks = number, []
        if number == self.number:
            self.stacks.append(stack)


def complain(
    failure: Failure, vocabulary: Vocabulary, source: Source, bound: Bindings
) -> Diagnostic:
    complaint = Complaint(failure, vocabulary, source, bound)
    return (
        complaint.misused_operation()
        or complaint.foreign_word()
        or complaint.misspelt_word()
        or complaint.unexpected()
    )


class Complaint:
    def __init__(self, failure: Failure, vocabulary: Vocabulary, source: Source, bound: Bindings):
        self.vocabulary, self.source, self.bound = vocabulary, source, bound
        self.token = failure.tokens[failure.number]
        self.before = failure.tokens[: failure.number]
        self.after = failure.tokens[failure.number + 1 :]
        parts = list(statements(failure.tokens[: failure.number + 1]))
        self.first = parts[-1][0] if parts else self.token  # of the statement that went wrong
        self.fitting: set[str] = set()
        for stack in failure.stacks[:4]:
            self.fitting |= acceptable(vocabulary.tables, stack, self.token)

    def at(self, token: Token, message: str, hint: str = "") -> Diagnostic:
        return Diagnostic(message, span_of(self.source, token), hint)

    def is_unknown(self, token: Token) -> bool:
        known = (self.bound.variables, self.bound.functions, RESERVED)
        predefined = (self.vocabulary.variables, self.vocabulary.functions)
        return token.kind == "NAME" and not any(token.text in names for names in known + predefined)

    def usages(self, word: str) -> list[str]:
        return BLOCK_USAGES.get(word) or self.vocabulary.usages_of(word)

    def misused_operation(self) -> Diagnostic | None:
        word = self.first.text
        headers = [
            header for shape, header in self.bound.operations.items() if shape[:1] == (word,)
        ]
        if not headers or not self.before or word in self.bound.variables:
            return None
        message = f"this does not fit the operation `{word}`: found {describe(self.token)}"
        return self.at(self.token, message, written_as(headers + self.usages(word)))

    def foreign_word(self) -> Diagnostic | None:
        word = self.token.text
        if word in RESERVED and self.after and self.after[0].text == "=":
            return self.at(self.token, f"`{word}` is a reserved word", "choose another name")
        if word == "=" and self.before and self.before[-1].text in RESERVED:
            reserved = self.before[-1]
            return self.at(reserved, f"`{reserved.text}` is a reserved word", "choose another name")
        if word in FOREIGN_WORDS and not (word == "from" and self.before):
            return self.at(self.token, f"`{word}` is not part of gridlang", FOREIGN_WORDS[word])
        if word in ("elif", "else") and not self.before:
            hint = "line it up with its `if`; loops take no `else`"
            return self.at(self.token, f"this `{word}` belongs to no `if`", hint)
        return None

    def misspelt_word(self) -> Diagnostic | None:
        """`rotat ring` parses as far as `ring`, but the fault is in the word before it."""
        keywords = {symbol[1:] for symbol in self.fitting if symbol[1:].isidentifier()}
        if self.is_unknown(self.token) and (meant := nearest(self.token.text, keywords)):
            return replace(self.unexpected(), hint=f"did you mean `{meant}`?")
        starts = {usage.split()[0] for usage in self.vocabulary.usages()} | set(BLOCK_USAGES)
        starts |= {shape[0] for shape in self.bound.operations if shape and shape[0]}
        for token in [self.first, *self.before[:-3:-1]]:
            if token is self.token or not self.is_unknown(token):
                continue
            if token.text in self.vocabulary.keywords:
                continue
            leads = token is self.first
            others = {"print", "read", "return", "while", "elif", "else", "assert", "if"}
            meant = nearest(token.text, starts | others if leads else self.vocabulary.keywords)
            if meant or (leads and self.before[-1] is token and self.token.kind != "_NL"):
                what = "statement starts with" if leads else "phrase has the word"
                hint = f"did you mean `{meant}`?" if meant else "`gridlang doc` lists the phrases"
                return self.at(token, f"no {what} `{token.text}`", hint)
        return None

    def unexpected(self) -> Diagnostic:
        message = f"expected {self.expected()}, but found {describe(self.token)}"
        return self.at(self.token, message, self.slip() or self.usage())

    def expected(self) -> str:
        fitting = self.fitting
        if not self.before:
            return "a statement"
        literals = {symbol[1:] for symbol in fitting if symbol.startswith('"')}
        choices = []
        if "INTEGER" in fitting:
            choices.append("a value")
            literals &= {")", "]", "}", ":"} if self.before[-1].text in "([{" else set()
        elif "NAME" in fitting:
            choices.append("a name")
        elif "STRING" in fitting:
            choices.append("text in quotes")
        if "." in literals:
            literals -= CONTINUATIONS - ({","} if literals & {")", "]", "}"} else set())
        choices += [f"`{text}`" for text in sorted(literals)]
        if "_NL" in fitting and "INTEGER" not in fitting:
            choices.append("the end of the line")
        return either(choices or ["the rest of the expression"])

    def slip(self) -> str:
        """Advice for habits from other languages."""
        word = self.token.text
        before = self.before[-1].text if self.before else ""
        if self.token.kind == "_NL" and '":' in self.fitting:
            return "a line that opens a block ends with `:`"
        if word == "=" and '"==' in self.fitting:
            if self.first.text == "print":
                return '`print` takes no options; build the text, as in `"".join(parts)`'
            return "compare with `==`"
        if word == "*" and before in ("(", ",", "print"):
            return "there is no `*` before a list; `print xs` already prints its items with spaces"
        if word == before and word in ("&", "|"):
            return "write `and` and `or`"
        if self.token.kind == "_NL" and [token.text for token in self.before[-2:]] in (
            ["+"] * 2,
            ["-"] * 2,
        ):
            return f"write `{before}= 1`"
        if word == "if" and before == "else":
            return "write `elif`"
        if word == "//" and not self.before:
            return "a comment starts with `#`"
        if word == "." and before == "..":
            return "a range has two full stops: `1..n` includes n, and `0..<n` leaves it out"
        if word == "print" and self.before:
            return "`print` is a statement: put it at the start of a line, or after a `:`"
        if word in ("where", "components", "runs", "flood", "new", "distances", "for"):
            return "this part needs brackets around it here"
        return ""

    def usage(self) -> str:
        for token in reversed([self.first, *self.before[-1:]]):
            is_open = token is self.first or self.is_unknown(token)
            if is_open and (usages := self.usages(token.text)):
                return written_as(usages)
        for token in reversed(self.before):
            if self.is_unknown(token) and (usages := self.usages(token.text)):
                return written_as(usages)
        return "is a comma or an operator missing?" if '"+' in self.fitting else ""


def written_as(usages: list[str]) -> str:
    return "it is written " + "\nor ".join(f"`{usage}`" for usage in usages)


def describe(token: Token) -> str:
    return "the end of the line" if token.kind == "_NL" else f"`{token.text[:40]}`"
