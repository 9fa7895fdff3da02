"""Setting out the lines of a file that has parsed."""

from __future__ import annotations

from collections import deque
from dataclasses import dataclass

from gridlang.diagnostics import display_width
from gridlang.syntax.lexer import CLOSERS, Token
from gridlang.syntax.lines import Line, indent_of
from gridlang.syntax.loader import Parsed
from gridlang.tools.formatter.spacing import Read, is_spaced

INDENT = "    "
COMMENT_GAP = 2
# Comments after code share a column if they are at most this many lines apart,
NEAR_LINES = 3
# but code that is wider than this would push the others out of sight.
WIDEST_ALIGNED = 64


@dataclass
class Row:
    """A line of the result. A comment on a line of its own counts as code."""

    code: str = ""
    comment: str = ""  # after the code; without code, it carries on the comment above
    is_aligned: bool = True


class Layout:
    def __init__(self, parsed: Parsed) -> None:
        self.parsed, self.written = parsed, parsed.source.text
        self.tokens = deque(parsed.trees[0].tokens())
        self.comments = deque(parsed.comments)
        self.rows: list[Row] = []
        self.position = 0  # how much of the source has been set
        self.indents: list[int] = []  # how far each open block was indented
        self.comment_column = -1  # where the last row's comment was written
        self.opens_block = False  # whether the last row is the header of a block

    def text(self) -> str:
        for line in self.parsed.lines:
            self.add_comments(line.tokens[0].start, line.depth)
            self.add_line(line)
        self.add_comments(len(self.written), 0)
        columns = comment_columns(self.rows)
        return "".join(
            row.code + " " * (column - display_width(row.code)) + row.comment + "\n"
            for row, column in zip(self.rows, columns, strict=True)
        )

    def column(self, token: Token) -> int:
        return width(indent_of(self.parsed.source, token))

    def move_to(self, token: Token) -> None:
        """Keep one of any blank lines before this, except at the start of a file or a block."""
        is_apart = self.written.count("\n", self.position, token.start) > 1
        if is_apart and self.rows and not self.opens_block:
            self.rows.append(Row())
        self.position, self.opens_block = token.end, False

    def add_comments(self, end: int, depth: int) -> None:
        """The comments on lines of their own, up to a statement of this depth."""
        while self.comments and self.comments[0].start < end:
            comment = self.comments.popleft()
            column, text = self.column(comment), comment.text.rstrip()
            self.move_to(comment)
            if column == self.comment_column and self.rows[-1].comment:
                self.rows.append(Row("", text, self.rows[-1].is_aligned))
            else:  # it may belong to a block that has just ended
                reached = sum(indent <= column for indent in self.indents[1:])
                self.rows.append(Row(INDENT * max(depth, reached) + text))

    def add_line(self, line: Line) -> None:
        first, end = line.tokens[0], line.tokens[-1].end
        self.move_to(first)
        self.indents[line.depth :] = [self.column(first)]
        tokens = []
        while self.tokens and self.tokens[0][0].start < end:
            tokens.append(self.tokens.popleft())
        self.rows += map(Row, self.statement(tokens, line.depth).split("\n"))
        self.position, self.opens_block = end, tokens[-1][0].text == ":"
        while self.comments and self.comments[0].start < end:
            self.comments.popleft()  # it lies in brackets, and was copied with them
        if self.comments and "\n" not in self.written[end : self.comments[0].start]:
            comment, row = self.comments.popleft(), self.rows[-1]
            row.comment = comment.text.rstrip()
            row.is_aligned = display_width(row.code) <= WIDEST_ALIGNED
            self.comment_column = self.column(comment)

    def statement(self, tokens: list[Read], depth: int) -> str:
        rows, number = [[INDENT * depth]], 0
        closers = closers_on_later_lines(self.written, [token for token, _ in tokens])
        shift = len(INDENT) * depth - self.indents[depth]
        while number < len(tokens):
            token = tokens[number][0]
            if number and "\n" in self.written[tokens[number - 1][0].end : token.start]:
                rows[-1].append(" \\")
                rows.append([INDENT * (depth + 1)])
                shift = len(INDENT) * (depth + 1) - self.column(token)
            elif number and is_spaced(tokens[number - 1], tokens[number]):
                rows[-1].append(" ")
            last = closers.get(number, number)
            head, *rest = self.written[token.start : tokens[last][0].end].split("\n")
            if rest:
                moved = width("".join(rows[-1])) - self.column(token)
                is_lined_up = is_under(self.column(token), head, rest)
                rest = [shifted(row, moved if is_lined_up else shift) for row in rest]
            rows[-1].append(head.rstrip())
            rows += [[row] for row in rest]
            number = last + 1
        return "\n".join(map("".join, rows))


def width(text: str) -> int:
    return display_width(text.expandtabs(len(INDENT)))


def closers_on_later_lines(text: str, tokens: list[Token]) -> dict[int, int]:
    """The number of each bracket that spans lines, with that of its partner."""
    found, opened = {}, list[tuple[int, int]]()
    breaks = 0
    for number, token in enumerate(tokens):
        breaks += text.count("\n", tokens[max(number - 1, 0)].end, token.start)
        if token.text in CLOSERS:
            opened.append((number, breaks))
        elif token.text in CLOSERS.values():
            opener, breaks_then = opened.pop()
            if breaks > breaks_then:
                found[opener] = number
    return found


def margin(row: str) -> int:
    return width(row[: len(row) - len(row.lstrip())])


def is_under(column: int, head: str, rest: list[str]) -> bool:
    """Whether a bracket's later lines are lined up with what follows it on its own."""
    has_items = head[1:].strip()[:1] not in ("", "#")
    return has_items and margin(next(row for row in rest if row.strip())) > column


def shifted(row: str, distance: int) -> str:
    return (" " * (margin(row) + distance) + row.lstrip()).rstrip()


def comment_columns(rows: list[Row]) -> list[int]:
    """Where each row's comment starts. A blank line ends a group that shares a column."""
    columns = [0] * len(rows)
    groups: list[list[int]] = [[]]
    for number, row in enumerate(rows):
        if row.comment and not row.is_aligned:
            columns[number] = (
                display_width(row.code) + COMMENT_GAP if row.code else columns[number - 1]
            )
        elif row.comment:
            if groups[-1] and number - groups[-1][-1] > NEAR_LINES:
                groups.append([])
            groups[-1].append(number)
        elif not row.code:
            groups.append([])
    for group in filter(None, groups):
        column = max(display_width(rows[number].code) for number in group) + COMMENT_GAP
        for number in group:
            columns[number] = column
    return columns
