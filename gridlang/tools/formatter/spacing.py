"""Whether two tokens have a space between them. It goes by the rule that each was read in."""

from __future__ import annotations

from gridlang.syntax.lexer import CLOSERS, Token

Read = tuple[Token, str]  # a token and its rule

NONE_BEFORE = {",", ":", *CLOSERS.values()}
NONE_AROUND = {".", "..", "..<", "**"}
SIGNS = {"-", "+", "~", "*"}
# Their brackets follow a name at once.
SUFFIX_RULES = {"call", "index", "slice", "def_", "record", "piece"}
NAMING_RULES = {"keyword", "parameter", "field"}  # `key=it`


def is_spaced(left: Read, right: Read) -> bool:
    (first, first_rule), (second, second_rule) = left, right
    if first.kind == '"print' and second.text == "(":
        return first.end < second.start  # `print(a)` and `print (a + b) * 2` are both natural
    if first.text[0].isdigit() and second.text == ".":
        return True
    if first.text in CLOSERS or second.text in NONE_BEFORE:
        return False
    if second.text in CLOSERS and second_rule in SUFFIX_RULES:
        return False
    if first_rule in ("unary", "starred") and first.text in SIGNS:
        return False
    if (first.text, first_rule) == (":", "slice"):
        return False
    return not (joins(*left) or joins(*right))


def joins(token: Token, rule: str) -> bool:
    """Whether a sign touches what is on both its sides."""
    if token.text == "-":
        return rule not in ("unary", "binary")  # `left-right`
    return token.text in NONE_AROUND or (token.text == "=" and rule in NAMING_RULES)
