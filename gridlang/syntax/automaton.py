"""The LALR(1) machine: shift a token, after whatever reductions it calls for.

The stack is a linked list that is never changed, so that trying a reading and going back is free.
"""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass

from gridlang.syntax.grammar import Tables
from gridlang.syntax.lexer import Token


@dataclass(slots=True)
class Tree:
    name: str
    parts: list[Tree | Token | None]
    start: int
    end: int
    depth: int

    def children(self) -> Iterator[Tree | Token | None]:
        """The parts, with those of repetitions and other helper rules in their place."""
        waiting = self.parts[::-1]
        while waiting:
            part = waiting.pop()
            if isinstance(part, Tree) and part.name == "_":
                waiting += reversed(part.parts)
            else:
                yield part


@dataclass(slots=True)
class Stack:
    state: int
    value: Tree | Token | None
    start: int
    end: int
    below: Stack | None


def advance(tables: Tables, stack: Stack, symbol: str, token: Token) -> Stack | None:
    """The stack after `token` is read as `symbol`, or None if that does not fit here."""
    actions = tables.actions
    while (action := actions[stack.state].get(symbol)) is not None:
        if action >= 0:
            return Stack(action, token, token.start, token.end, stack)
        stack = reduce(tables, stack, ~action)
        if symbol == "$END" and stack.state == tables.end:
            return stack
    return None


def reduce(tables: Tables, stack: Stack, rule: int) -> Stack:
    origin, size, name, kept, collapses = tables.rules[rule]
    start = end = stack.end
    values = []
    for _ in range(size):
        values.append(stack.value)
        start = stack.start
        assert stack.below is not None
        stack = stack.below
    parts = [None if number is None else values[~number] for number in kept]
    if collapses and len(parts) == 1:
        value = parts[0]
    else:
        depth = max([part.depth for part in parts if isinstance(part, Tree)], default=0)
        value = Tree(name, parts, start, end, depth + (name != "_"))
    return Stack(tables.actions[stack.state][origin], value, start, end, stack)


def successors(tables: Tables, stack: Stack) -> dict[str, Stack]:
    """The stack after each terminal that could come next. A state's own row over-reports."""
    token = Token("", "", stack.end, stack.end)
    row = tables.actions[stack.state]
    terminals = [symbol for symbol in row if not symbol.lstrip("_")[0].islower()]
    after = {symbol: advance(tables, stack, symbol, token) for symbol in terminals}
    return {symbol: stack for symbol, stack in after.items() if stack}
