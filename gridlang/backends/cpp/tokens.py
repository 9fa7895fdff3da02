"""C++ as a list of tokens, and back to the shortest text that gives them."""

from __future__ import annotations

import re
from functools import lru_cache

TEXT = r""""(?:[^"\\\n]|\\.)*"|'(?:[^'\\\n]|\\.)+'"""
# Clang warns if a macro ends within an attribute or a `::*`.
OPERATOR = r"\[\[\w+\]\]|::\*|\.\.\.|->\*?|\.\*|::|\+\+|--|&&|\|\||<=>|(?:<<|>>|[-+*/%&|^<>=!])=?"
# A directive is one token, with its line end.
TOKEN = re.compile(
    rf"^#.*\n|//.*|{TEXT}|\d[\w.]*(?:(?<=e)[-+]\d+)?|\w+|{OPERATOR}|\S", re.MULTILINE
)
# Comments, digraphs and trigraphs start so.
NEVER_JOINED = ("/*", "<:", ":>", "<%", "%>", "%:", "??")
# Editors and compilers are slow with longer lines.
LONG_LINE = 500


def tokens_of(code: str) -> list[str]:
    return [token for token in TOKEN.findall(code) if not token.startswith("//")]


def is_wordlike(token: str) -> bool:
    """Whether it must be kept apart from a name."""
    return token[0].isalnum() or token[0] in "_\"'"


@lru_cache(maxsize=1 << 14)
def needs_space(left: str, right: str) -> bool:
    if is_wordlike(left) and is_wordlike(right):
        return True
    return left[-1] + right[0] in NEVER_JOINED or TOKEN.findall(left + right) != [left, right]


def joined(tokens: list[str], may_wrap: bool = True) -> str:
    pieces, last, column = [], "\n", 0
    for token in tokens:
        if last[-1] == "\n":
            column = 0
        elif token[0] == "#" or (may_wrap and column > LONG_LINE and last in ";}"):
            pieces.append("\n")
            column = 0
        elif needs_space(last, token):
            pieces.append(" ")
        pieces.append(last := token)
        column += len(token)
    return "".join(pieces)
