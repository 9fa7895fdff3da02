"""A first reading of a file, to find the names that it binds.

How a word is read depends on whether the program binds it, perhaps further down. So each line is
first read as if every word were bound. A statement that binds a word parses that way, and the
word then lies under one of the rules that core.lark keeps for the purpose. No statement is named
here, except those that say which scope a name is in.
"""

from __future__ import annotations

from collections.abc import Container, Iterator

from gridlang.diagnostics import Source
from gridlang.syntax.automaton import Stack, Tree, empty_stack, force
from gridlang.syntax.bindings import Bindings, Locals
from gridlang.syntax.disambiguate import LineReader, Mismatch
from gridlang.syntax.lexer import Token
from gridlang.syntax.lines import Line
from gridlang.syntax.operations import is_operation, read_header
from gridlang.syntax.strings import HOLE
from gridlang.syntax.vocabulary import Vocabulary

BINDING_RULES = ("binder", "targets", "assigned", "received")
GROUPS = (
    "targets",
    "tuple",
    "list",
    "items",
    "names",
    "starred",
)  # a name in one is still a target
FUNCTION_STARTS = ('"def', '"operation')


class FirstReader(LineReader):
    def is_bound(self, word: str) -> bool:
        return True


def prebind(
    vocabulary: Vocabulary,
    source: Source,
    lines: list[Line],
    top: Bindings,
    of_phrases: Container[str] = (),
) -> list[Locals]:
    """Add to `top` what the file binds, and give for each line what its function and it bind.

    The names `of_phrases` are not bound by their `def`s, since their words must stay keywords.
    """
    top.operations.update(read_header(line) for line in lines if is_operation(line))
    top.kinds.update(line.tokens[1].text for line in lines if declares_a_kind(line))
    reader, start = FirstReader(vocabulary, source, top), any_line_start(vocabulary)
    scopes: list[Locals] = []
    scope = top.variables
    for line in lines:
        parts = parts_of(line, reader.read(start, line))
        if parts and isinstance(parts[0], Token) and parts[0].kind in FUNCTION_STARTS:
            scope = set()
        elif line.depth == 0:
            scope = top.variables
        in_line: set[str] = set()
        homes = {"defined": top.functions, "global_": top.variables, "each": in_line}
        for rule, name in bound_in(parts):
            if rule != "defined" or name not in of_phrases:
                homes.get(rule, scope).add(name)
        scopes.append((scope, in_line))
    return scopes


def declares_a_kind(line: Line) -> bool:
    words = [token.text for token in line.tokens[:3]]
    return words[::2] == ["piece", "("] and line.tokens[1].kind == "NAME"


def any_line_start(vocabulary: Vocabulary) -> Stack:
    """A stack on which any line fits, even an `else`."""
    tables = vocabulary.tables
    return force(tables, empty_stack(tables), '"if', "INTEGER", '":', '"pass', "_NL")


def parts_of(line: Line, result: Stack | Mismatch) -> list[Tree | Token]:
    """What was made of a line, or of as much of it as could be read."""
    stack = result.stacks[0] if isinstance(result, Mismatch) else result
    parts = [entry.value for entry in stack.entries()]
    return [part for part in reversed(parts) if part.end > line.tokens[0].start]


def bound_in(parts: list[Tree | Token]) -> Iterator[tuple[str, str]]:
    """Each name that is bound in these parts, after the rule that says where it belongs."""
    waiting = [(part, "") for part in parts if isinstance(part, Tree)]
    while waiting:
        tree, parent = waiting.pop()
        if tree.name == "template":
            [(text, _)] = tree.tokens()
            yield from ((parent, hole[1]) for hole in HOLE.finditer(text.text) if hole[1])
        elif tree.name in ("defined", "global_"):
            yield from ((tree.name, name) for name in plain_names(tree))
        elif tree.name in BINDING_RULES:
            yield from ((parent, name) for name in plain_names(tree))
        if tree.name != "targets":
            waiting += [(part, tree.name) for part in tree.parts if isinstance(part, Tree)]


def plain_names(tree: Tree) -> Iterator[str]:
    """The names that stand alone in a target: `a` and `b` in `a, (b, xs[i])`."""
    for child in tree.children():
        if isinstance(child, Token) and child.kind == "NAME":
            yield child.text
        elif isinstance(child, Tree) and child.name in GROUPS:
            yield from plain_names(child)
