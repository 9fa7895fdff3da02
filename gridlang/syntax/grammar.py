"""The grammar: the core composed with the rules of phrases, as Lark's text and as tables."""

from __future__ import annotations

import os
import re
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cache
from itertools import groupby

from gridlang.syntax.rules import CORE_CHOICES, Choice, Operand, Optional, Part, Parts, Rule, Words

# Nobody writes this terminal. The parser puts it in where the last operand of a `primary` ends.
CLOSE = "_CLOSE"

# An operand at either end of a rule must bind more tightly than the slot does, or the parser could
# not tell where the phrase ends. So there each kind is narrowed to what the slot allows.
VALUES = ("value", "formula", "condition", "range", "located")
FIRST_OPERANDS = {
    "maker": {"value": "maker"},
    "selection": dict.fromkeys(("region", "subject", "value", "operand"), "difference"),
    "relation": dict.fromkeys(("region", "subject", "value", "operand"), "range"),
}
LAST_OPERANDS = {
    "selection": {"region": "subject", "value": "operand", "formula": "condition"},
    "relation": dict.fromkeys(("region", "subject", *VALUES[:3]), "range"),
    "place": dict.fromkeys(("region", "subject", *VALUES), "operand"),
    "primary": {"value": "operand", "formula": "operand"},
}

# How a production builds its tree: (what it defines, how many symbols it takes, the tree's name,
# which symbols become children with None for one left out, whether a lone child stands for it).
Production = tuple[str, int, str, tuple[int | None, ...], bool]


@dataclass(frozen=True)
class Tables:
    """An LALR(1) automaton in plain values, so that it can be cached and loaded without Lark.

    `actions[state][symbol]` is the state to go to or, if negative, the complement of the number
    of the production to reduce. A keyword or sign is the symbol `"` followed by its text. A tree's
    name is "@alias" for a phrase, "!" for a choice of words, and "_" if it melts into its parent.
    """

    actions: dict[int, dict[str, int]]
    productions: list[Production]
    start: int
    end: int
    patterns: dict[str, str]  # the regular expression of each kind of token
    literals: list[str]


@cache
def core() -> str:
    with open(os.path.join(os.path.dirname(__file__), "core.lark"), encoding="utf-8") as file:
        return file.read()


def core_words() -> set[str]:
    """The keywords of the core's rules."""
    rules = re.sub(r"(?m)(^|\s)//(\s|$).*|^[A-Z]+:.*", "", core())  # no comments or patterns
    return set(re.findall(r"\w+", " ".join(re.findall(r'"([^"\n]*)"', rules))))


class Grammar:
    """The core with some rules. Their names are made unique, as their authors may clash."""

    def __init__(self, rules: Iterable[Rule]) -> None:
        self.taken = set(re.findall(r"(?m)(?:^[?!]?|-> )(\w+)", core()))
        self.choices = {choice: name for name, choice in CORE_CHOICES.items()}
        self.rules = {self.unique(rule.name): rule for rule in rules}  # each by its alias
        self.lines = {alias: self.line(alias, rule) for alias, rule in self.rules.items()}

    def text(self, leaving_out: Iterable[str] = (), titled: bool = False) -> str:
        """In Lark's notation, without the rules of some aliases. Titles name the rules' files."""
        kept = [alias for alias in self.rules if alias not in leaving_out]
        lines, defined = [core()], set()
        lines += ["%extend control: compound"] * any(self.rules[a].slot == "compound" for a in kept)
        for choice, name in self.choices.items():
            if name not in CORE_CHOICES:
                alternatives = (" ".join(map(self.symbol, parts)) for parts in choice.alternatives)
                lines.append(f"!{name}: {' | '.join(alternatives)}")
        for source, aliases in groupby(kept, lambda alias: self.rules[alias].span.source):
            lines += [f"\n// From {source.name!a}"] * titled
            for alias in aliases:
                slot = self.rules[alias].slot
                lines.append("%extend " * (slot in defined) + self.lines[alias])
                defined.add(slot)  # the first phrase in a slot defines it
        return re.sub(r'"\w+(?:[- ]\w+)+"', split_words, "\n".join(lines)) + "\n"

    def line(self, alias: str, rule: Rule) -> str:
        parts = narrowed(rule.parts, LAST_OPERANDS.get(rule.slot, {}))
        if isinstance(first := rule.parts[0], Operand):
            parts = (Operand(FIRST_OPERANDS[rule.slot].get(first.kind, first.kind)), *parts[1:])
        symbols = [*map(self.symbol, parts)]
        if rule.slot == "primary" and isinstance(parts[-1], Operand | Optional):
            symbols.append(CLOSE)
        return f"{rule.slot}: {' '.join(symbols)} -> {alias}"

    def symbol(self, part: Part) -> str:
        match part:
            case Words(text=text):
                return f'"{text}"'
            case Operand(kind=kind):
                return kind
            case Optional(parts=parts):
                return f"[{' '.join(map(self.symbol, parts))}]"
        return self.choice_name(part)

    def choice_name(self, choice: Choice) -> str:
        if choice not in self.choices:
            wish = "_or_".join(spelling.split()[-1] for spelling in choice.spellings[:3])
            self.choices[choice] = self.unique(wish)
            for parts in choice.alternatives:
                list(map(self.symbol, parts))  # which names the choices within it
        return self.choices[choice]

    def unique(self, wish: str) -> str:
        """A name that Lark accepts for a rule, and that is not taken. It is then taken."""
        name = stem = re.sub(r"^[^a-z]+|[^a-z0-9_]", "", wish.lower()) or "phrase"
        number = 1
        while name in self.taken:
            number += 1
            name = f"{stem}_{number}"
        self.taken.add(name)
        return name


def narrowed(parts: Parts, at_the_end: dict[str, str], before_operand: bool = False) -> Parts:
    """The parts, with each operand of a kind whose end the parser can find.

    `at_the_end` has the kinds for one that may come last. One that another follows with no word
    between, as G in `tile G h by w`, is an atom: a name, a literal or something in brackets.
    """
    result: list[Part] = []
    for part in reversed(parts):
        if isinstance(part, Optional):
            result.append(Optional(narrowed(part.parts, at_the_end, before_operand)))
            before_operand = before_operand or is_expression(part.parts[0])
            continue
        if isinstance(part, Operand) and is_expression(part):
            part = Operand("atom" if before_operand else at_the_end.get(part.kind, part.kind))
        result.append(part)
        at_the_end, before_operand = {}, is_expression(part)
    return tuple(reversed(result))


def is_expression(part: Part) -> bool:
    others = ("direction", "block", "binder", "targets")
    return isinstance(part, Operand) and part.kind not in others


def split_words(literal: re.Match[str]) -> str:
    """`"left-right"` is three tokens, since the lexer takes words whole and `-` on its own."""
    return " ".join(f'"{part}"' for part in re.findall(r"\w+|-", literal.group()))
