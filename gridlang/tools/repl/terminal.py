"""Entries from a terminal, with colours, history and completion. Only this needs prompt_toolkit."""

from __future__ import annotations

import os
import sys
from collections.abc import Callable, Iterator
from contextlib import suppress

from prompt_toolkit import PromptSession
from prompt_toolkit.completion import CompleteEvent, Completer, Completion
from prompt_toolkit.document import Document
from prompt_toolkit.filters import Condition, has_focus, has_selection
from prompt_toolkit.formatted_text import StyleAndTextTuples
from prompt_toolkit.history import FileHistory, History, InMemoryHistory
from prompt_toolkit.key_binding import KeyBindings, KeyPressEvent
from prompt_toolkit.lexers import Lexer
from rich.console import Console
from rich.text import Text

from gridlang.driver import cache
from gridlang.driver.language import Language
from gridlang.highlight.rules import Highlighter
from gridlang.tools.editor.completion import complete
from gridlang.tools.repl.entry import is_finished, statements_of
from gridlang.tools.trace.terminal import Piece

INDENT = "    "
COMMANDS = (":doc", ":help", ":quit", ":save", ":type", ":undo")
# The terminal's own colours, so that they suit a dark one and a light one.
STYLES = {
    "comment": "ansibrightblack",
    "string": "ansigreen",
    "number": "ansiyellow",
    "constant": "ansiyellow",
    "keyword": "ansimagenta",
    "verb": "ansiblue bold",
    "function": "ansiblue",
    "region": "ansicyan",
}


class Terminal(Completer, Lexer):
    def __init__(self, language: Language) -> None:
        self.language, self.program = language, ""
        self.highlighter = Highlighter(language)
        self.screen = Console(soft_wrap=True, highlight=False)
        self.inputs = PromptSession[str]("input> ")
        self.entries = PromptSession[str](
            multiline=True,
            history=history(),
            lexer=self,
            completer=self,
            complete_while_typing=False,
            key_bindings=self.keys(),
        )

    def entry(self, program: str) -> str | None:
        """The prompt is the number of the line, which is what an error names."""
        self.program, first = program, program.count("\n") + 1
        sys.stdout.flush()
        while True:
            try:
                return self.entries.prompt(
                    [("bold", f"{first:>3}> ")],
                    prompt_continuation=lambda width, line, wraps: (
                        " " * width if wraps else f"{first + line:>3}. "
                    ),
                )
            except KeyboardInterrupt:
                continue
            except EOFError:
                return None

    def input_line(self) -> str:
        try:
            return self.inputs.prompt() + "\n"
        except EOFError:
            return ""

    def draw(self, pieces: list[Piece]) -> None:
        self.screen.print(Text.assemble(*pieces), end="")

    def lex_document(self, document: Document) -> Callable[[int], StyleAndTextTuples]:
        return lambda number: [
            (STYLES.get(kind, ""), piece)
            for _, kind, piece in self.highlighter.tokens(document.lines[number])
        ]

    def get_completions(self, document: Document, _: CompleteEvent) -> Iterator[Completion]:
        before = document.text_before_cursor
        if before.startswith(":") and " " not in before:
            yield from (
                Completion(name, -len(before)) for name in COMMANDS if name.startswith(before)
            )
        elif not before.startswith(":save"):
            before = before.partition(" ")[2] if before.startswith(":") else before
            text, offset = self.program + before, len(self.program + before)
            for found in complete(self.language, text + document.text_after_cursor, offset):
                yield Completion(found.text, found.start - offset, display_meta=found.detail)

    def keys(self) -> KeyBindings:
        keys = KeyBindings()
        is_typing = has_focus("DEFAULT_BUFFER") & ~has_selection
        keys.add("enter", filter=is_typing)(self.enter)
        keys.add("escape", "enter", filter=is_typing)(self.new_line)
        in_margin = is_typing & Condition(self.is_in_margin)
        keys.add("tab", filter=in_margin)(lambda event: event.current_buffer.insert_text(INDENT))
        keys.add("backspace", filter=in_margin)(dedent)
        return keys

    def is_in_margin(self) -> bool:
        document = self.entries.default_buffer.document
        return document.cursor_position_row > 0 and not document.current_line_before_cursor.strip()

    def enter(self, event: KeyPressEvent) -> None:
        buffer = event.current_buffer
        if buffer.complete_state and buffer.complete_state.current_completion:
            buffer.complete_state = None  # the chosen word is in the text already
        elif buffer.document.on_last_line and is_finished(self.language, buffer.text):
            buffer.text = buffer.text.rstrip()
            buffer.validate_and_handle()
        else:
            self.new_line(event)

    def new_line(self, event: KeyPressEvent) -> None:
        buffer = event.current_buffer
        if buffer.document.line_count == 1:
            buffer.cursor_position = len(buffer.text)
        last = statements_of(self.language, buffer.document.current_line_before_cursor)
        buffer.newline(copy_margin=True)
        if last and last[-1][-1].text == ":":
            buffer.insert_text(INDENT)


def dedent(event: KeyPressEvent) -> None:
    column = event.current_buffer.document.cursor_position_col
    event.current_buffer.delete_before_cursor((column - 1) % len(INDENT) + 1 if column else 1)


def history() -> History:
    """It lasts from one session to the next, if its file can be written."""
    path = os.path.join(cache.folder(), "repl-history")
    with suppress(OSError):
        os.makedirs(cache.folder(), mode=0o700, exist_ok=True)
        os.close(os.open(path, os.O_CREAT | os.O_RDWR, 0o600))
        return FileHistory(path)
    return InMemoryHistory()
