"""Lines to a tree, whatever is wrong with them.

A line that does not parse is reported, and then cut short at its fault and closed with the fewest
tokens that will do: `def f(a, b` stands as `def f(a, b):`, and `x = 1 +` gets a stand-in for
its operand. So the lines after it, and the block below it, are read as they would have been.
"""

from __future__ import annotations

from gridlang.diagnostics import MAX_ERRORS, Diagnostic, Source
from gridlang.syntax.automaton import Stack, Tree, empty_stack, force, imply
from gridlang.syntax.bindings import Bindings, Locals
from gridlang.syntax.disambiguate import LineReader, Mismatch
from gridlang.syntax.lexer import Token, span_of
from gridlang.syntax.lines import Line
from gridlang.syntax.parse_errors import Complaint
from gridlang.syntax.vocabulary import Vocabulary

# What may be put in to close a line, best first, and how many before the line is given up.
ENDINGS = ("_NL", '")', '"]', '"}', '":', "NAME", '"else', '"in', '"(')
MAX_ENDINGS = 20


class Parser:
    """Parses the lines of one source, once."""

    def __init__(self, vocabulary: Vocabulary, source: Source, bindings: Bindings) -> None:
        self.vocabulary, self.tables = vocabulary, vocabulary.tables
        self.source, self.bindings = source, bindings
        self.reader = LineReader(vocabulary, source, bindings)
        self.stack = empty_stack(self.tables)
        self.errors: list[Diagnostic] = []
        self.broken: list[Line] = []
        self.indents: list[bool] = []  # for each level of indentation, whether it is a block's
        self.troubled: set[int] = set()  # the depths at which the latest line was broken
        self.suspects: set[str] = set()  # the words that broken lines might have bound

    def parse(self, lines: list[Line], scopes: list[Locals]) -> Tree:
        for line, scope in zip(lines, scopes, strict=True):
            if len(self.errors) >= MAX_ERRORS:
                self.troubled.add(len(self.indents))
                break
            self.indent(line)
            self.read(line, scope)
        self.indent(Line())
        tree = force(self.tables, self.stack, "$END").value
        assert isinstance(tree, Tree)
        return tree

    def indent(self, line: Line) -> None:
        """Open or close blocks to reach the line's depth."""
        opens = "_INDENT" in self.tables.actions[self.stack.state]
        is_deeper = line.depth > len(self.indents)
        if opens != is_deeper and not line.fault and len(self.indents) not in self.troubled:
            self.errors.append(self.empty_block() if opens else self.stray_indent(line))
        if opens:
            symbols = ["_INDENT"] if is_deeper else ["_INDENT", '"pass', "_NL", "_DEDENT"]
            self.stack = force(self.tables, self.stack, *symbols)
        if is_deeper:
            self.indents.append(opens)
        while len(self.indents) > line.depth:
            self.troubled.discard(len(self.indents))
            if self.indents.pop():
                self.stack = force(self.tables, self.stack, "_DEDENT")

    def empty_block(self) -> Diagnostic:
        colon = self.stack.below and self.stack.below.value
        assert isinstance(colon, Token)
        hint = "indent the lines that belong to it; `pass` is a line that does nothing"
        return Diagnostic("this block has no lines", span_of(self.source, colon), hint)

    def stray_indent(self, line: Line) -> Diagnostic:
        message = "this line is indented, but the line above does not open a block"
        hint = "remove the indentation, or end the line above with `:`"
        return Diagnostic(message, span_of(self.source, line.tokens[0]), hint)

    def read(self, line: Line, scope: Locals) -> None:
        result = self.reader.read(self.stack, line, scope)
        if isinstance(result, Mismatch) and self.suspects:
            excused = self.reader.read(self.stack, line, (*scope, self.suspects))
            result = result if isinstance(excused, Mismatch) else excused
        if line.fault:
            self.errors.append(line.fault)
        elif isinstance(result, Mismatch) and not self.follows_from_earlier(line, result):
            bound = self.bindings.within(scope)
            self.errors.append(Complaint(result, self.vocabulary, self.source, bound).diagnostic())
        self.troubled.discard(line.depth)
        self.stack = self.recover(line, result) if isinstance(result, Mismatch) else result

    def follows_from_earlier(self, line: Line, failure: Mismatch) -> bool:
        """Whether this is the `else` of a statement that could not be read."""
        is_branch = line.tokens[0].text in ("elif", "else")
        return is_branch and failure.number == 0 and line.depth in self.troubled

    def recover(self, line: Line, failure: Mismatch) -> Stack:
        self.broken.append(line)
        self.troubled.add(line.depth)
        self.suspects.update(token.text for token in failure.tokens[failure.number :])
        last = failure.stacks[0].value
        if isinstance(last, Token) and last.kind == "NAME":  # `row` in `def f(row: int)`
            self.suspects.add(last.text)
        is_worth_keeping = failure.number > 0 and not failure.shapes[0]
        closed = self.closed(failure.stacks[0]) if is_worth_keeping else None
        return closed or force(self.tables, self.stack, '"pass', "_NL")

    def closed(self, stack: Stack | None) -> Stack | None:
        """The stack after whatever ends the line, if little does."""
        for _ in range(MAX_ENDINGS):
            stack = next(filter(None, [imply(self.tables, stack, end) for end in ENDINGS]), None)
            if stack and isinstance(stack.value, Token) and stack.value.kind == "_NL":
                return stack
        return None
