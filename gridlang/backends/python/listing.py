"""The Python text as it is being written: its lines, its names, and where each piece came from.

A piece of code that can fail is wrapped in marks, which travel with it as templates are filled in.
When the text is finished they are taken out and turned into a table of *sites*: for each stretch of
columns, the span of source that it stands for. Generated code is plain ASCII, with a program's own
text only inside escaped literals, so nothing that a user writes can look like a mark, or like code.
"""

from __future__ import annotations

import builtins
import keyword
import os
import re
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass

from gridlang import runtime
from gridlang.diagnostics import Span
from gridlang.ir import nodes as ir
from gridlang.ir.primitives import PRIMITIVES

MARK = re.compile("\x01(\\d+)\x02|\x03")
RUNTIME = runtime.__path__[0]
RUNTIME_MODULES = {
    file[:-3]: f"{runtime.__name__}{folder[len(RUNTIME) :].replace(os.sep, '.')}.{file[:-3]}"
    for folder, _, files in os.walk(RUNTIME)
    for file in files
    if file.endswith(".py")
}


@dataclass
class Site:
    span: Span
    kind: str  # a primitive's name, or "statement", "variable", "unpack", "call" or "phrase"
    operands: tuple[str, ...] = ()  # code that gives their values, for the message; or a name


@dataclass
class Line:
    depth: int
    text: str
    span: Span | None


class Listing:
    def __init__(self) -> None:
        self.lines: list[Line] = []
        self.depth = 0
        self.span: Span | None = None  # of the statement being written
        self.sites: list[Site] = []
        self.imports: dict[tuple[str, str], str] = {}
        self.variables: dict[ir.Variable | ir.Function, str] = {}
        self.taken = {*keyword.kwlist, *dir(builtins), "main", "world"}
        self.uses: dict[str, int] = {}

    # Names

    def fresh(self, wish: str) -> str:
        """A name that nothing else in the program has, as near to `wish` as may be."""
        stem = re.sub(r"[^A-Za-z0-9]+", "_", wish[:40]).strip("_") or ("_" if wish == "_" else "v")
        stem = name = "v" * stem[0].isdigit() + stem
        while name in self.taken:
            self.uses[stem] = self.uses.get(stem, 1) + 1
            name = f"{stem.strip('_')}_{self.uses[stem]}"
        self.taken.add(name)
        return name

    def name(self, owner: ir.Variable | ir.Function) -> str:
        if owner not in self.variables:
            self.variables[owner] = self.fresh(owner.name)
        return self.variables[owner]

    def imported(self, module: str, name: str) -> str:
        if (module, name) not in self.imports:
            self.imports[module, name] = self.fresh(name)
        return self.imports[module, name]

    def link(self, template: str) -> str:
        """Replace each `$module.name` by the name under which it is imported."""

        def replace(match: re.Match[str]) -> str:
            return self.imported(RUNTIME_MODULES.get(match[1], match[1]), match[2])

        return re.sub(r"\$(\w+)\.(\w+)", replace, template) if "$" in template else template

    # Lines

    def add(self, text: str) -> None:
        self.lines.append(Line(self.depth, text, self.span))

    def keep(self, code: str, wish: str = "t") -> str:
        """Work out `code` now, and give the variable that holds it."""
        name = self.fresh(wish)
        self.add(f"{name} = {code}")
        return name

    @contextmanager
    def block(self, header: str) -> Iterator[None]:
        self.add(header + ":")
        self.depth += 1
        before = len(self.lines)
        yield
        if len(self.lines) == before:
            self.add("pass")
        self.depth -= 1

    @contextmanager
    def aside(self) -> Iterator[list[Line]]:
        """Collect lines apart, to be put in later with `insert`, or to find that there are none."""
        outer, self.lines, depth, self.depth = self.lines, [], self.depth, 0
        yield self.lines
        self.lines, self.depth = outer, depth

    def insert(self, lines: list[Line]) -> None:
        self.lines += [Line(self.depth + line.depth, line.text, line.span) for line in lines]

    def mark(self, code: str, span: Span, kind: str, *operands: str) -> str:
        self.sites.append(Site(span, kind, tuple(MARK.sub("", operand) for operand in operands)))
        return f"\x01{len(self.sites) - 1}\x02{code}\x03"

    def quotes_values(self, lines: list[Line]) -> bool:
        """Whether a failure in these lines would look up its operands in the frame."""
        marks = (match[1] for line in lines for match in MARK.finditer(line.text))
        sites = (self.sites[int(number)] for number in marks if number)
        return any(site.operands and site.kind in PRIMITIVES for site in sites)

    def finish(self) -> tuple[str, list[tuple[int, int, int, Site]]]:
        """The module's text, and the line, first column and end column of each site in it."""
        texts = [
            f"from {module} import {name}" + f" as {alias}" * (alias != name)
            for (module, name), alias in sorted(self.imports.items())
        ]
        table = []
        for line in self.lines:
            text, start, opened = "    " * line.depth, 0, []
            for match in MARK.finditer(line.text):
                text += line.text[start : match.start()]
                start = match.end()
                if match[1] is not None:
                    opened.append((len(text), self.sites[int(match[1])]))
                else:
                    column, site = opened.pop()
                    table.append((len(texts) + 1, column, len(text), site))
            texts.append(text + line.text[start:])
            if line.span is not None:
                table.append((len(texts), -1, 1 << 30, Site(line.span, "statement")))
        return "\n".join(texts) + "\n", table
