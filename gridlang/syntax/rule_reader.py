"""Reading the rules of phrases, from a `.lark` file or from the rule lines of a program.

The notation is the part of Lark's whose meaning for a function is certain::

    %extend verb: "blur" region ["by" value] ["gently"] [side] -> blur
    !side: "near" | "far"

A line that starts with `|` gives the line above another alternative.
"""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator

from gridlang.diagnostics import GridlangError, Source, Span, either, error, nearest
from gridlang.syntax.rules import (
    CORE_CHOICES,
    OPERANDS,
    REGIONS,
    SLOTS,
    Choice,
    Operand,
    Optional,
    Part,
    Parts,
    Rule,
    Words,
    flattened,
    is_binder,
)

PIECE = re.compile(r'//[^\n]*|#[^\n]*|("[^"\n]*"|%?\w+|->|\S)')
WORDS = re.compile(r'"([^\W\d]\w*(?:[- ][^\W\d]\w*)*|,)"')
# Each optional part doubles the number of ways to write a rule, and the tables hold them all.
MAX_WAYS = 256
# A rule has a few dozen pieces. Brackets are read by recursion.
MAX_PIECES = 200

FORM = 'a rule is `%extend verb: "word" region -> function`, and a choice `!side: "near" | "far"`'
OTHER_NAMES_FOR_SLOTS = {
    "block": "compound",
    "statement": "verb",
    "region": "place",
    "value": "primary",
    "expression": "maker",
    "condition": "relation",
}


def lines_of(source: Source) -> list[Span]:
    return [Span(source, *line.span()) for line in re.finditer(r"[^\n]+", source.text)]


def read_rules(lines: Iterable[Span]) -> list[Rule]:
    """The rules in these lines, which share their named choices."""
    entries = list(entries_in(lines))
    choices = dict(CORE_CHOICES)
    for pieces in (entry for entry in entries if entry[0].text == "!"):
        name, choice = RuleReader(pieces, choices).choice_line()
        if name.text in OPERANDS or choices.setdefault(name.text, choice) != choice:
            raise error(
                f"there are two rules for `{name.text}`", name, "give this choice another name"
            )
    rules: dict[str, Rule] = {}
    for pieces in (entry for entry in entries if entry[0].text != "!"):
        for rule in RuleReader(pieces, choices).rule_line():
            if rules.setdefault(rule.name, rule) is not rule:
                hint = "each function has one rule; an optional part is written `[...]`"
                raise error(f"there are two rules for `{rule.name}`", rule.span, hint)
    return list(rules.values())


def entries_in(lines: Iterable[Span]) -> Iterator[list[Span]]:
    """The pieces of each rule or choice, without comments."""
    entry: list[Span] = []
    for line in lines:
        found = PIECE.finditer(line.source.text, line.start, line.end)
        pieces = [Span(line.source, *piece.span()) for piece in found if piece[1]]
        if entry and pieces and pieces[0].text != "|":
            yield entry
            entry = []
        entry += pieces
    if entry:
        yield entry


class RuleReader:
    """A recursive-descent parser for one entry."""

    def __init__(self, pieces: list[Span], choices: dict[str, Choice]) -> None:
        self.pieces, self.choices, self.number = pieces, choices, 0
        if len(pieces) > MAX_PIECES:
            raise error(f"this rule has more than {MAX_PIECES} parts", pieces[0], "split it")

    @property
    def next(self) -> str:
        return self.pieces[self.number].text if self.number < len(self.pieces) else ""

    def take(self) -> Span:
        self.number += 1
        return self.pieces[self.number - 1]

    def expect(self, pattern: str, what: str) -> Span:
        if re.fullmatch(pattern, self.next):
            return self.take()
        found = f"`{self.next}`" if self.next else "the end of the rule"
        raise self.refusal(f"expected {what}, but found {found}", FORM)

    def refusal(self, message: str, hint: str = "") -> GridlangError:
        return error(message, self.pieces[min(self.number, len(self.pieces) - 1)], hint)

    def choice_line(self) -> tuple[Span, Choice]:
        self.take()
        name = self.expect(r"\w+", "the name of the choice")
        self.expect(":", "`:`")
        choice = self.choice(self.alternatives(), name)
        if self.next:
            raise self.stray(self.next)
        return name, choice

    def rule_line(self) -> Iterator[Rule]:
        start = self.expect("%extend", "`%extend`")
        slot = self.slot()
        self.expect(":", "`:`")
        while True:
            parts = self.sequence()
            self.expect("->", "`->` and the name of the phrase's function")
            name = self.expect(r"[^\W\d]\w*", "the name of the phrase's function")
            yield checked(Rule(slot, parts, name.text, Span(name.source, start.start, name.end)))
            if not self.next:
                return
            start = self.expect(r"\|", "the end of the rule")

    def slot(self) -> str:
        if self.next in SLOTS:
            return self.take().text
        meant = nearest(self.next, SLOTS, OTHER_NAMES_FOR_SLOTS)
        hint = f"did you mean `{meant}`? " * bool(meant) + f"The slots are {either(SLOTS, 'and')}"
        raise self.refusal(f"a phrase cannot extend `{self.next}`", hint)

    def alternatives(self) -> list[Parts]:
        found = [self.sequence()]
        while self.next == "|":
            self.take()
            found.append(self.sequence())
        return found

    def sequence(self) -> Parts:
        parts = [self.part()]
        while self.next not in ("", "|", "]", ")", "->"):
            parts.append(self.part())
        return tuple(parts)

    def part(self) -> Part:
        text = self.next
        if text in ("[", "("):
            return self.group()
        if text.startswith('"'):
            if not WORDS.fullmatch(text):  # a new sign would change how programs split into tokens
                hint = "the rule of a block ends in `block`, which has the colon" * (text == '":"')
                raise self.refusal(f"{text} is neither a word nor a comma", hint)
            return Words(self.take().text[1:-1])
        if text in self.choices:
            return self.choices[self.take().text]
        if text in OPERANDS:
            return Operand(self.take().text)
        raise self.stray(text)

    def group(self) -> Part:
        """`[...]` or `(...)`. Words alone in brackets are a choice, to tell the function of."""
        opener = self.take()
        inside = self.alternatives()
        closer = "]" if opener.text == "[" else ")"
        self.expect(re.escape(closer), f"`{closer}`")
        is_words = all(isinstance(part, Words) for part in inside[0])
        is_choice = len(inside) > 1 or is_words or closer == ")"
        parts = (self.choice(inside, opener),) if is_choice else inside[0]
        return Optional(parts) if closer == "]" else parts[0]

    def choice(self, alternatives: list[Parts], place: Span) -> Choice:
        for parts in alternatives:
            if any(isinstance(part, Operand) for part, _ in flattened(parts)):
                hint = "write a rule and a function for each alternative"
                raise error("a choice is among words, and this has an operand", place, hint)
            if not isinstance(parts[0], Words):
                raise error("each alternative of a choice starts with a word", place)
        return Choice(tuple(alternatives))

    def stray(self, text: str) -> GridlangError:
        if not text.isidentifier():
            problem = f"a rule cannot have `{text}` there" if text else "the rule ends too soon"
            return self.refusal(
                problem, "an optional part is written `[...]`, and a word in quotes"
            )
        meant = nearest(text, [*OPERANDS, *self.choices])
        hint = f"did you mean `{meant}`?" if meant else f'a word is written in quotes: "{text}"'
        hint += "\nthe usual operands are region, value, condition, formula and direction"
        return self.refusal(f"the rule has `{text}`, which is no operand", hint)


def checked(rule: Rule) -> Rule:
    """The rule, if it suits its slot."""
    first, last, place = rule.parts[0], rule.parts[-1], rule.span
    kinds = [part.kind for part, _ in rule.operands if isinstance(part, Operand)]
    if rule.slot == "place" and {first, last} & set(map(Operand, REGIONS)):
        rule.slot = "selection"  # a place binds too tightly to start or end in a region
    may_follow = rule.slot in ("selection", "relation", "maker") and isinstance(first, Operand)
    if isinstance(first, Optional) or not starts_with_a_word(rule.parts[may_follow:]):
        hint = "only a selection, a relation or a maker may have an operand before it"
        raise error("the rule must start with a word in double quotes", place, hint)
    if (rule.slot == "compound") != (last == Operand("block")) or kinds.count("block") > 1:
        hint = 'as in `%extend compound: "twice" block -> twice`'
        raise error(
            "a rule ends in one `block` if it extends `compound`, and else has none", place, hint
        )
    if rule.slot != "compound" and any(is_binder(part) for part, _ in rule.operands):
        raise error("only a block can bind names", place, "it is a rule that extends `compound`")
    if ways_to_write(rule.parts) > MAX_WAYS:
        hint = "give it fewer optional parts"
        raise error(f"this rule can be written in more than {MAX_WAYS} ways", place, hint)
    return rule


def starts_with_a_word(parts: Parts) -> bool:
    return bool(parts) and isinstance(parts[0], Words | Choice) and parts[0] != Words(",")


def ways_to_write(parts: Parts) -> int:
    ways = 1
    for part in parts:
        if isinstance(part, Optional):
            ways *= 1 + ways_to_write(part.parts)
        elif isinstance(part, Choice) and max(map(ways_to_write, part.alternatives)) > MAX_WAYS:
            return MAX_WAYS + 1
    return ways
