"""Holds a function's C++ as a tree of lines, then adds declarations and line tracking.

A variable is declared where it is first assigned, if all its uses follow in that block; before the
loop that takes it, if all are in that; and else at the top. The core's `line` is set before code
that might fail, unless it is known to be right.
"""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import NamedTuple

NAME = re.compile(r"\b[A-Za-z]\w*_\b")
LITERAL = re.compile(r'"(?:[^"\\]|\\.)*"')
CALLED = re.compile(r"(\w+)(?:<[^()]*>)?\(")
NEVER_FAIL = {
    "Int",
    "USUALLY",
    "inner",
    "reaches",
    "position",
    "moved",
    "len",
    "bool",
    "equal",
    "field",
    "less",
    "greater",
    "lesser",
    "larger",
    "smaller",
    "text",
    "truth",
    "next",
}
# Marks the start of a condition that runs after other lines have, where `line = N,` may go.
AGAIN = "\0"


@dataclass(eq=False)
class Line:
    """A statement, or with a `body` the header of a block. `site` is what `line` should be."""

    text: str
    site: int = 0
    body: list[Line] | None = None
    kind: str = ""  # of a block: "loop", "lambda", "else", or "" for one that runs at most once

    def within(self) -> Iterator[Line]:
        yield self
        for line in self.body or ():
            yield from line.within()

    def names(self) -> list[str]:
        return NAME.findall(LITERAL.sub("", self.text))

    def may_fail(self) -> bool:
        called = CALLED.findall(LITERAL.sub("", self.text))
        return bool(self.site) and (AGAIN in self.text or not NEVER_FAIL.issuperset(called))


class Local(NamedTuple):
    type: str
    is_temporary: bool


@dataclass
class Listing:
    lines: list[Line] = field(default_factory=list)
    site: int = 0

    def add(self, text: str) -> None:
        self.lines.append(Line(text, self.site))

    def insert(self, lines: list[Line]) -> None:
        self.lines += lines

    @contextmanager
    def aside(self) -> Iterator[list[Line]]:
        """Collects lines without placing them."""
        outer, self.lines = self.lines, []
        yield self.lines
        self.lines = outer

    @contextmanager
    def block(self, header: str = "", kind: str = "") -> Iterator[None]:
        site = self.site
        with self.aside() as body:
            yield
        self.lines.append(Line(header, site, body, kind))


def declare(function: Line, variables: dict[str, Local]) -> None:
    """Declare those of the variables that the function uses."""
    paths: dict[str, list[Line]] = {}  # the blocks that hold every use, outermost first
    firsts: dict[str, tuple[Line, Line]] = {}  # the first use, and its block
    read: set[str] = set()
    counts = Counter(name for line in function.within() for name in set(line.names()))

    def visit(path: list[Line]) -> None:
        for line in path[-1].body or ():
            for number, name in enumerate(line.names()):
                firsts.setdefault(name, (line, path[-1]))
                common = zip(paths.get(name, path), path, strict=False)
                paths[name] = [one for one, other in common if one is other]
                if number or not line.text.startswith(name + " = "):
                    read.add(name)
            visit([*path, line])

    visit([function])
    for name in reversed([name for name in paths if name in variables]):
        (line, block), path, local = firsts[name], paths[name], variables[name]
        mark = "[[maybe_unused]] " * (name not in read)
        if block is path[-1] and line.names().count(name) == 1:
            if line.text.startswith(name + " = "):
                is_evident = "<" in local.type and not local.type.startswith("Maybe")
                line.text = f"{mark}{'auto' if is_evident else local.type} {line.text}"
                continue
            uses = sum(name in inner.names() for inner in line.within())
            if f".next({name})" in line.text and uses == counts[name] and block.body:
                block.body.insert(block.body.index(line), Line(f"{local.type} {name}{{}};"))
                continue
        lambdas = [block for block in path if block.kind == "lambda" and local.is_temporary]
        home = (lambdas or [function])[-1]
        home.body = [Line(f"{mark}{local.type} {name}{{}};"), *(home.body or ())]


def sites_in(block: Line) -> set[int]:
    return {line.site for line in block.within() if line.may_fail()}


def with_sites(lines: list[Line], known: int | None) -> list[Line]:
    """The lines with the stores to `line` that they need, given its value on entry."""
    result: list[Line] = []
    before = known  # its value after the last condition, which is what an `else` starts with
    for line in lines:
        sites = sites_in(line)
        if line.kind != "else":
            wanted = line.site if line.may_fail() else min(sites) if len(sites) == 1 else known
            if wanted and wanted != known:
                result.append(Line(f"line = {wanted};"))
            known = before = wanted
        if line.text.endswith(":;"):
            known = None
        elif line.body is not None and not sites <= {before}:
            before = mark_block(line, before)
            known = None
        result.append(line)
    return result


def mark_block(block: Line, known: int | None) -> int | None:
    """Adds the stores to a block that needs some. Gives the value that its condition leaves."""
    if AGAIN in block.text and block.site:
        block.text, known = block.text.replace(AGAIN, f"line = {block.site}, "), block.site
    elif block.kind in ("loop", "lambda"):
        known = None
    block.body = [Line("Call call;")] * (block.kind == "lambda") + with_sites(
        block.body or [], known
    )
    return known


def rendered(lines: list[Line], depth: int = 0) -> list[str]:
    result: list[str] = []
    for line in lines:
        text = line.text.replace(AGAIN, "")
        if line.body is None:
            result.append("    " * depth + text)
            continue
        start = result.pop() + " " if line.kind == "else" else "    " * depth
        result.append(start + f"{text} {{".lstrip())
        result += rendered(line.body, depth + 1)
        result.append("    " * depth + ("};" if line.kind == "lambda" else "}"))
    return result


def depth_of(line: Line) -> int:
    return 1 + max(map(depth_of, line.body or ()), default=0)
