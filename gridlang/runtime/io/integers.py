"""How integers are written in an input, alone or with commas or semicolons between them."""

from __future__ import annotations

from gridlang.runtime.limits import MAX_INPUT_DIGITS

# The minus sign, the en dash and the full-width hyphen, which web pages and input methods leave.
ODD_MINUSES = ("\u2212", "\u2013", "\uff0d")
SIGNS = ("-", "+", *ODD_MINUSES)
SEPARATORS = ",;"


def parse_integer(word: str) -> int | None:
    """The integer that `word` spells, also with a typographer's minus sign; else None."""
    if word[:1] in ODD_MINUSES:
        word = "-" + word[1:]
    digits = word[1:] if word[:1] in ("-", "+") else word
    return int(word) if digits.isdecimal() and len(digits) <= MAX_INPUT_DIGITS else None


def has_separator(text: str) -> bool:
    return "," in text or ";" in text


def fields_of(text: str) -> list[str]:
    """`1, 2, 3` or `1;2;3`, cut apart. Empty fields at the end are a spreadsheet's padding.

    Beside a semicolon a comma is a decimal point, so it stays in its field.
    """
    separator = ";" if ";" in text else ","
    fields = list(map(str.strip, text.rstrip(separator + " \t").split(separator)))
    return list(map(unquoted, fields)) if '"' in text else fields


def unquoted(field: str) -> str:
    return field[1:-1] if field[:1] == field[1:][-1:] == '"' else field


def may_be_one_number(text: str) -> bool:
    """Whether the commas stand where they would in `12,345`."""
    first, *groups = (text[1:] if text[:1] in SIGNS else text).split(",")
    leads = first.isdecimal() and len(first) <= 3 and first[0] != "0"
    return leads and bool(groups) and all(len(g) == 3 and g.isdecimal() for g in groups)


def has_thousands(text: str) -> bool:
    """Whether a comma is followed by three digits that no number starts with, as in `1,000`."""
    pieces = text.split(",") if ",0" in text and ";" not in text else []
    is_padded = len({len(piece.strip()) for piece in pieces}) == 1 and text.lstrip()[0] == "0"
    wholes = (piece.rstrip().partition(".")[0] for piece in pieces[1:])
    return not is_padded and any(len(whole) == 3 and whole[0] == "0" for whole in wholes)
