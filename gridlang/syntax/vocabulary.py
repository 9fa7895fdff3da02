"""What the parser knows of the language before it sees a program."""

from __future__ import annotations

import keyword
from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property

from gridlang.syntax.grammar import Tables
from gridlang.syntax.lexer import Lexer

RESERVED = frozenset([*keyword.kwlist, "read", "print", "stop"])


@dataclass
class Vocabulary:
    tables: Tables
    variables: frozenset[str]  # predefined, like `grid`
    functions: frozenset[str]  # predefined, like `len`
    usages: Callable[[], list[str]]  # how each phrase is written, for messages
    guests: frozenset[str]  # the keywords that only plugins use

    @cached_property
    def lexer(self) -> Lexer:
        return Lexer(self.tables)

    @cached_property
    def keywords(self) -> frozenset[str]:
        return frozenset(text for text in self.tables.literals if text.isidentifier())

    def usages_of(self, word: str) -> list[str]:
        """How the phrases that start with this word are written."""
        return [usage for usage in self.usages() if usage.split()[0] == word]
