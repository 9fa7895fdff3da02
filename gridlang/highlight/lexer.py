"""The Pygments lexer. pyproject.toml registers it, so Pygments finds it by name or by file."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Any

from pygments.lexer import Lexer
from pygments.token import Comment, Keyword, Name, Number, Operator, Punctuation, String, Whitespace

TOKENS = {
    "comment": Comment.Single,
    "string": String,
    "number": Number.Integer,
    "keyword": Keyword,
    "verb": Name.Function.Magic,
    "region": Keyword.Type,
    "constant": Name.Builtin.Pseudo,
    "function": Name.Builtin,
    "definition": Name.Function,
    "name": Name,
    "operator": Operator,
}


class GridlangLexer(Lexer):
    """For gridlang, with the phrases of any installed plugins."""

    name = "gridlang"
    aliases = ["gridlang", "grid"]
    filenames = ["*.grid"]
    mimetypes = ["text/x-gridlang"]

    def get_tokens_unprocessed(self, text: str) -> Iterator[tuple[int, Any, str]]:
        # Pygments imports every installed lexer to look for one, so the language is loaded late.
        from gridlang.driver.language import language_with
        from gridlang.highlight.rules import Highlighter

        for start, kind, piece in Highlighter(language_with()).tokens(text):
            yield start, TOKENS.get(kind, Whitespace if piece.isspace() else Punctuation), piece
