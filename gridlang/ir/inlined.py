"""Source spans for inlined code, which remember the calls that it came from."""

from __future__ import annotations

from dataclasses import dataclass

from gridlang.diagnostics import Span


@dataclass(frozen=True)
class InlinedSpan(Span):
    """A place in `function`, in the copy that stands for the call at `call`.

    The place travels with the node, so later passes may move inlined code as freely as any other,
    and an error in it can still say "in this call of".
    """

    function: str
    call: Span


def inlined(span: Span, function: str, call: Span) -> InlinedSpan:
    """The place in a new copy. It may have been inlined into `function` before."""
    if isinstance(span, InlinedSpan):
        function, call = span.function, inlined(span.call, function, call)
    return InlinedSpan(span.source, span.start, span.end, function, call)


def calls_around(span: Span) -> list[tuple[str, Span]]:
    """The inlined calls in which a place lies, innermost first."""
    calls = []
    while isinstance(span, InlinedSpan):
        calls.append((span.function, span.call))
        span = span.call
    return calls
