"""The LALR(1) machine: shift a token, after whatever reductions it calls for.

The stack is a linked list that is never changed, so that trying a reading and going back is free.
"""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import dataclass

from gridlang.syntax.grammar import CLOSE, Tables
from gridlang.syntax.lexer import CLOSERS, Token

ARITHMETIC = frozenset(
    '"' + sign for sign in ["+", "-", "*", "/", "//", "%", "**", "&", "|", "^", "<<", ">>"]
)


@dataclass(slots=True)
class Tree:
    """What one rule matched. It keeps every token, each with the terminal that it was read as."""

    name: str
    parts: list[Tree | Token]
    kept: tuple[int | None, ...]  # the parts that are not punctuation, with None for one left out
    start: int
    end: int
    depth: int

    def kept_parts(self) -> list[Tree | Token | None]:
        return [None if number is None else self.parts[number] for number in self.kept]

    def children(self) -> Iterator[Tree | Token | None]:
        """The kept parts, with those of repetitions and other helper rules in their place."""
        waiting = self.kept_parts()[::-1]
        while waiting:
            part = waiting.pop()
            if isinstance(part, Tree) and part.name == "_":
                waiting += reversed(part.kept_parts())
            else:
                yield part

    def tokens(self) -> Iterator[tuple[Token, str]]:
        """Each token that was written, in order, with the name of the rule that it is a part of."""
        waiting: list[tuple[Tree | Token, str]] = [(self, self.name)]
        while waiting:
            part, rule = waiting.pop()
            if isinstance(part, Tree):
                rule = part.rule_within(rule)
                waiting += [(inner, rule) for inner in reversed(part.parts)]
            elif part.end > part.start:
                yield part, rule

    def rule_within(self, outer: str) -> str:
        """Helper rules and choices of words count as the rule that has them; brackets do not."""
        if self.name not in ("_", "!"):
            return self.name
        first = self.parts[0] if self.parts else None
        return "brackets" if isinstance(first, Token) and first.text in CLOSERS else outer


@dataclass(slots=True)
class Stack:
    state: int
    value: Tree | Token
    below: Stack | None

    def entries(self) -> Iterator[Stack]:
        """This entry and those below it."""
        stack: Stack | None = self
        while stack is not None:
            yield stack
            stack = stack.below


def empty_stack(tables: Tables) -> Stack:
    return Stack(tables.start, Token("", "", 0, 0), None)


def advance(tables: Tables, stack: Stack, token: Token) -> Stack | None:
    """The stack after `token` is read as the terminal `token.kind`, or None if it does not fit.

    The last operand of a `primary` is closed when the token cannot carry it on, and before
    arithmetic if it is whole: `perimeter of R + 1` adds to the perimeter.
    """
    after = shifted(tables, stack, token)
    while CLOSE in tables.actions[stack.state] and (after is None or token.kind in ARITHMETIC):
        end = stack.value.end
        closed = shifted(tables, stack, Token(CLOSE, "", end, end))
        if not (closed and closed.below) or (after and not is_whole(closed.below.value)):
            break
        stack, after = closed, shifted(tables, closed, token)
    return after


def is_whole(operand: Tree | Token) -> bool:
    """False if it ends in a condition or in a phrase's own operand, as `row 0` does."""
    while isinstance(operand, Tree) and operand.name in ("of", "except_"):
        operand = operand.parts[-1]
    if isinstance(operand, Tree) and operand.name.startswith("@"):
        last = operand.parts[-1]
        return last.name == "!" if isinstance(last, Tree) else last.kind[0] in '"_'
    return isinstance(operand, Token) or operand.name not in ("filtered", "binary")


def shifted(tables: Tables, stack: Stack, token: Token) -> Stack | None:
    actions, symbol = tables.actions, token.kind
    while (action := actions[stack.state].get(symbol)) is not None:
        if action >= 0:
            return Stack(action, token, stack)
        stack = reduce(tables, stack, ~action)
        if symbol == "$END" and stack.state == tables.end:
            return stack
    return None


def imply(tables: Tables, stack: Stack | None, *symbols: str) -> Stack | None:
    """The stack after terminals that nobody wrote, or None if they do not fit."""
    for symbol in symbols:
        if stack is not None:
            text, end = symbol[1:] if symbol[0] == '"' else "", stack.value.end
            stack = advance(tables, stack, Token(symbol, text, end, end))
    return stack


def force(tables: Tables, stack: Stack, *symbols: str) -> Stack:
    """`imply`, for terminals that are known to fit."""
    after = imply(tables, stack, *symbols)
    assert after is not None
    return after


def reduce(tables: Tables, stack: Stack, production: int) -> Stack:
    origin, size, name, kept, collapses = tables.productions[production]
    if collapses and size == len(kept) == 1:  # by far the most common: a name is a sum, and so on
        assert stack.below is not None
        return Stack(tables.actions[stack.below.state][origin], stack.value, stack.below)
    parts, end = [], stack.value.end
    for _ in range(size):
        parts.append(stack.value)
        assert stack.below is not None
        stack = stack.below
    parts.reverse()
    name = "_" if collapses and len(kept) == 1 else name
    depth = max([part.depth for part in parts if isinstance(part, Tree)], default=0)
    tree = Tree(name, parts, kept, parts[0].start if parts else end, end, depth + (name != "_"))
    return Stack(tables.actions[stack.state][origin], tree, stack)


def as_if_bracketed(tables: Tables, stack: Stack, origin: str) -> Stack | None:
    """The stack with the `origin` that ends here taken for an atom, or None if none ends here."""
    while (action := tables.actions[stack.state].get('")', 0)) < 0:
        stack = reduce(tables, stack, ~action)
        if tables.productions[~action][0] == origin:
            assert stack.below is not None
            return Stack(tables.actions[stack.below.state]["atom"], stack.value, stack.below)
    return None


def successors(tables: Tables, stack: Stack) -> dict[str, Stack]:
    """The stack after each terminal that could come next. A state's own row over-reports."""
    row = tables.actions[stack.state]
    terminals = [symbol for symbol in row if not symbol.lstrip("_")[0].islower()]
    found = {symbol: after for symbol in terminals if (after := imply(tables, stack, symbol))}
    closed = found.pop(CLOSE, None)
    return successors(tables, closed) | found if closed else found


def only_way_on(tables: Tables, stack: Stack) -> str:
    """The words that must come next, if any: ` once` after `at`, and `-right` after `left`."""
    text = ""
    while len(following := successors(tables, stack)) == 1:
        [(symbol, stack)] = following.items()
        if not re.fullmatch(r'"(\w+|-)', symbol):
            break
        text += " " + symbol[1:]
    return text.replace(" - ", "-")
