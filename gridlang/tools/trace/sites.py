"""Finds the statement of the source that a piece of IR came from."""

from __future__ import annotations

from bisect import bisect_right
from collections.abc import Sequence

from gridlang.diagnostics import Source, Span
from gridlang.ir.inlined import calls_around
from gridlang.syntax import nodes
from gridlang.tools.trace.steps import Site


class Sites:
    """An index of a program's statements by their spans."""

    def __init__(self, module: nodes.Module, main: Source) -> None:
        self.main = main
        self.simple: dict[Source, list[Span]] = {}  # for each file, the statements with no block
        for used in modules_in(module):
            for node in nodes.walk(*used.body):
                if isinstance(node, nodes.Statement) and not has_block(node):
                    self.simple.setdefault(node.span.source, []).append(node.span)
        for spans in self.simple.values():
            spans.sort(key=lambda span: span.start)

    def simple_statement_at(self, span: Span) -> Span | None:
        """The source's statement, of which the checker may have made several."""
        spans = self.simple.get(span.source, [])
        after = bisect_right(spans, span.start, key=lambda statement: statement.start)
        return spans[after - 1] if after and span.end <= spans[after - 1].end else None

    def at(self, span: Span) -> Site:
        if calls := calls_around(span):  # it is in the function of a block, which has no steps
            return Site.line_of(calls[-1][1], self.main)
        statement = self.simple_statement_at(span)
        return Site.of(statement, self.main) if statement else Site.line_of(span, self.main)


def has_block(statement: nodes.Statement) -> bool:
    inside = (node for node in nodes.walk(statement) if node is not statement)
    return any(isinstance(node, nodes.Statement) for node in inside)


def modules_in(main: nodes.Module) -> Sequence[nodes.Module]:
    found = [main]
    for module in found:
        found += [used for used in dict.fromkeys(module.uses.values()) if used not in found]
    return found
