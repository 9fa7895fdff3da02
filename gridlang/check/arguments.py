"""The arguments of a call of a library function."""

from __future__ import annotations

from gridlang.check.context import Context
from gridlang.diagnostics import either
from gridlang.ir import nodes as ir
from gridlang.runtime.values import counted
from gridlang.syntax import nodes


class Arguments:
    def __init__(self, cx: Context, node: nodes.Call, name: str) -> None:
        self.cx, self.node, self.name, self.span = cx, node, name, node.span
        self.keywords = {keyword.name: value for keyword, value in node.keywords}

    def expect(self, fewest: int, most: int | None, *keywords: str) -> None:
        """Refuse too few or too many arguments, and any named one that is not listed."""
        seen = set()
        for keyword, _ in self.node.keywords:
            if keyword.name in seen:
                raise self.cx.refuse(f"`{keyword.name}=` is given twice", keyword.span)
            if keyword.name not in keywords:
                taken = [f"`{name}=`" for name in keywords]
                hint = f"it takes {either(taken)}" if taken else "leave the name out"
                message = f"`{self.name}` takes no `{keyword.name}=`"
                raise self.cx.refuse(message, keyword.span, hint)
            seen.add(keyword.name)
        given = len(self.node.arguments)
        if given < fewest or (most is not None and given > most):
            start = "at least " if most is None else "" if most == fewest else f"{fewest} to "
            wanted = start + counted(fewest if most is None else most, "argument")
            raise self.cx.refuse(f"`{self.name}` takes {wanted}, but is given {given}", self.span)

    def take(self, fewest: int, most: int | None = -1, *keywords: str) -> list[ir.Expression]:
        """The plain arguments: exactly `fewest` unless `most` is given; None is any number."""
        self.expect(fewest, fewest if most == -1 else most, *keywords)
        return self.cx.values(self.node.arguments)

    def comprehension(self) -> nodes.Comprehension | None:
        """The only argument, if it is a comprehension without brackets: `sum(x for x in xs)`."""
        [only] = self.node.arguments if len(self.node.arguments) == 1 else [None]
        if not isinstance(only, nodes.Comprehension) or only.kind != "list":
            return None
        before = only.span.source.text[self.node.callee.span.end : only.span.start]
        return None if "[" in before else only
