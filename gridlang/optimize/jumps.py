"""Rewrites early exits from a block as structured code, with `if` and plain `break`.

A `return` in inlined code, or a `break` whose loop has become several, has to skip the rest of a
block. Mostly the rest can move into an `else`. Out of a loop it takes a flag::

    for x in xs:                    left = False
        if x: EXIT                  for x in xs:
    REST                                if x: left = True; break
                                    if not left: REST

The flag is always set, and `dead_code` drops it where nothing came to read it.
"""

from __future__ import annotations

from collections.abc import Collection

from gridlang.ir import nodes as ir
from gridlang.ir.types import BOOL
from gridlang.optimize.rewriting import blocks_of, negation, statements_in


def jumps_in(body: ir.Body, word: str) -> list[ir.Statement]:
    """The `break`s or the `continue`s that belong to the loop whose body this is."""
    own = statements_in(body, into_loops=False)
    return [node for node in own if isinstance(node, ir.Jump) and node.word == word]


def may_leave(body: ir.Body) -> bool:
    """Whether a loop with this body might be left by a `break` or a `return`."""
    returns = any(isinstance(node, ir.Return) for node in statements_in(body))
    return returns or bool(jumps_in(body, "break"))


def with_exits(body: ir.Body, exits: Collection[ir.Statement]) -> ir.Body:
    """The body, changed so that it ends on coming to one of these statements, which are dropped."""
    if not exits:
        return body
    leaving = Leaving(set(exits))
    start = ir.Assign(body[0].span, leaving.flag, ir.const(body[0].span, False))
    return [start, *leaving.block(body, False)]


class Leaving:
    def __init__(self, exits: set[ir.Statement]) -> None:
        self.exits = exits
        self.flag = ir.temporary("left", BOOL)

    def block(self, body: ir.Body, in_loop: bool) -> ir.Body:
        done: ir.Body = []
        for number, statement in enumerate(body):
            span = statement.span
            if statement in self.exits:
                done.append(ir.Assign(span, self.flag, ir.const(span, True)))
                return done + [ir.Jump(span, "break")] * in_loop
            if self.exits.isdisjoint(statements_in([statement])):
                done.append(statement)
            elif in_loop:
                done.append(self.compound(statement, True))
                if isinstance(statement, ir.Loop):
                    done.append(ir.when(ir.read(span, self.flag), [ir.Jump(span, "break")]))
            else:
                return done + self.followed_by(statement, body[number + 1 :])
        return done

    def followed_by(self, statement: ir.Statement, rest: ir.Body) -> ir.Body:
        if isinstance(statement, ir.If):
            open_ways = [way for way in blocks_of(statement) if not self.always_exits(way)]
            if len(open_ways) == 1:
                open_ways[0].extend(rest)
            if len(open_ways) <= 1:
                rest = []
        first = self.compound(statement, False)
        if not rest:
            return [first]
        return [first, ir.when(negation(ir.read(first.span, self.flag)), self.block(rest, False))]

    def compound(self, statement: ir.Statement, in_loop: bool) -> ir.Statement:
        for block in blocks_of(statement):
            block[:] = self.block(block, in_loop or isinstance(statement, ir.Loop))
        match statement:
            case ir.If(otherwise=[ir.If() as following]):  # a chain of tests must not nest
                statement.branches += following.branches
                statement.otherwise = following.otherwise
        return statement

    def always_exits(self, body: ir.Body) -> bool:
        if body and isinstance(body[-1], ir.If):
            return all(map(self.always_exits, blocks_of(body[-1])))
        return bool(body) and body[-1] in self.exits
