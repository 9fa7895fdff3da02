"""What is typed at one prompt: when it is finished, and what it adds to the program."""

from __future__ import annotations

import re

from gridlang.backends.python.compiled import Compiled
from gridlang.check.checker import examine
from gridlang.diagnostics import GridlangError, Source, Span, error
from gridlang.driver.compiler import Compilation
from gridlang.driver.language import Language
from gridlang.ir.effects import Analysis as EffectAnalysis
from gridlang.syntax import nodes
from gridlang.syntax.lexer import CLOSERS, RULE_LINE, Token
from gridlang.syntax.lines import logical_lines

# The effects that no later entry could notice.
PASSING = {"reads", "measures", "holds", "inspects", "output", "fails", "converges"}


def statements_of(language: Language, typed: str) -> list[list[Token]]:
    """The tokens of each logical line, without its end."""
    try:
        lexed = language.vocabulary.lexer.lex(Span(Source("", typed), 0, len(typed)))
        return [line.tokens[:-1] for line in logical_lines(lexed)]
    except GridlangError:  # it is past a limit, which entering it will say
        return []


def is_finished(language: Language, typed: str) -> bool:
    """A blank line ends any entry. A block, an open bracket and an `if` wait for one."""
    if not typed.rpartition("\n")[2].strip() or typed.lstrip().startswith(":"):
        return True
    if re.match(RULE_LINE, typed.rpartition("\n")[2]):  # it waits for its function
        return False
    for tokens in statements_of(language, typed):
        depth = sum((token.text in CLOSERS) - (token.text in CLOSERS.values()) for token in tokens)
        if depth > 0 or tokens[-1].text == ":" or tokens[0].text == "if":
            return False
    return True


class Entry:
    """The statements of a program from `start` on. Those that are bare values become `print`s."""

    def __init__(self, compilation: Compilation, start: int) -> None:
        self.compilation, self.source = compilation, compilation.source
        self.span = Span(self.source, start, len(self.source.text))
        body = compilation.module.body
        self.earlier = [node for node in body if node.span.start < start]
        for node in nodes.walk(*self.earlier[-1:]):
            if node.span.start >= start:
                hint = "`:undo` takes that block back, so that you can enter it whole"
                raise error("this would carry on the block of an earlier entry", node.span, hint)
        self.own = body[len(self.earlier) :]
        self.shown = self.bare_values()
        self.own = [
            nodes.Print(node.span, [self.shown[node]], False) if node in self.shown else node
            for node in self.own
        ]

    def bare_values(self) -> dict[nodes.Statement, nodes.Expression]:
        """A phrase that gives a grid is none, since on a line of its own it makes that current."""
        values = {node: node.value for node in self.own if isinstance(node, nodes.Evaluate)}
        if not values:
            return {}
        language = self.compilation.language
        with self.compilation.room_to_recurse():
            _, found = examine(self.compilation.module, language.registry)
        types = {span: type.name for span, type in found}
        return {
            node: value
            for node, value in values.items()
            if types.get(value.span, "nothing") != "nothing"
            and not (isinstance(value, nodes.Phrase) and types[value.span] == "grid")
        }

    def compiled(self, mark: str) -> Compiled:
        """The whole program. It prints `mark` before this entry, and again after it."""
        before, after = (
            nodes.Print(self.span, [nodes.Literal(self.span, mark)], False) for _ in range(2)
        )
        self.compilation.module.body = [*self.earlier, before, *self.own, after]
        return self.compilation.built(self.compilation.checked(optimized=True))

    def lasts(self) -> bool:
        """Whether it does more than show values. An entry that is only a comment is kept too."""
        if len(self.shown) < len(self.own) or not self.own:
            return True
        program = self.compilation.checked()
        own = [
            node
            for node in program.body
            if node.span.source is self.source and node.span.start >= self.span.start
        ]
        with self.compilation.room_to_recurse():
            effects = EffectAnalysis(program).of(*own)
        assigns = any(not variable.temporary for variable in effects.assigned)
        return assigns or not PASSING.issuperset(effects.places)

    def kept(self) -> str:
        """The whole program, as a file would have to say it."""
        text = self.source.text
        for node in reversed(self.shown):
            line = text.rfind("\n", 0, node.span.start) + 1
            text = f"{text[:line]}print {text[line:]}"
        return text
