"""What the parser knows of the language before it reads a file: its tables, words and rules."""

from __future__ import annotations

import keyword
from dataclasses import dataclass
from functools import cached_property

from gridlang.syntax.automaton import empty_stack, force, imply, successors
from gridlang.syntax.grammar import Grammar, Tables
from gridlang.syntax.lexer import Lexer
from gridlang.syntax.rules import Rule

RESERVED = frozenset([*keyword.kwlist, "read", "print", "stop"])


@dataclass
class Vocabulary:
    tables: Tables
    variables: frozenset[str]  # predefined, like `grid`
    functions: frozenset[str]  # predefined, like `len`
    grammar: Grammar
    hidden: frozenset[str]  # the aliases of the built-in rules that users' rules conflict with

    @cached_property
    def rules(self) -> dict[str, Rule]:
        """The rule of each phrase that can be written, by its alias in the grammar."""
        return {name: rule for name, rule in self.grammar.rules.items() if name not in self.hidden}

    def usages(self) -> list[str]:
        return [rule.usage for rule in self.rules.values()]

    @cached_property
    def lexer(self) -> Lexer:
        return Lexer(self.tables)

    @cached_property
    def keywords(self) -> frozenset[str]:
        return frozenset(text for text in self.tables.literals if text.isidentifier())

    @cached_property
    def lone_phrases(self) -> frozenset[str]:
        """The keywords that are a value all by themselves, like `rows`."""
        opened = force(self.tables, empty_stack(self.tables), '"(')
        words = self.keywords - RESERVED
        return frozenset(word for word in words if imply(self.tables, opened, '"' + word, '")'))

    @cached_property
    def value_starts(self) -> frozenset[str]:
        """The signs and words with which a value may start, like `-` and `row`."""
        return self.literals_after('"(') - {"*"}

    @cached_property
    def continuations(self) -> frozenset[str]:
        """The signs and words that may follow any value, like `+` and `where`."""
        return self.literals_after('"(', "NAME") - {")"} | {"="}

    def literals_after(self, *symbols: str) -> frozenset[str]:
        after = successors(self.tables, force(self.tables, empty_stack(self.tables), *symbols))
        return frozenset(symbol[1:] for symbol in after if symbol[0] == '"')

    def usages_after(self, word: str) -> list[str]:
        """How the phrases are written that start with an operand and then this word."""
        pairs = ((usage.split(), usage) for usage in self.usages())
        return [usage for parts, usage in pairs if parts[0].isupper() and parts[1:2] == [word]]

    def usages_of(self, word: str) -> list[str]:
        """How the phrases that start with this word are written."""
        return [usage for usage in self.usages() if usage.split()[0] == word]
