"""What kind of thing each piece of a program is, by patterns made from the real grammar.

A highlighter sees programs that do not parse, and an editor's cannot run the parser at all. So it
guesses whether a word is a keyword or a variable, from the signs beside it. The patterns keep to
what Python's `re` and the editors' Oniguruma both understand.
"""

from __future__ import annotations

import re
from collections.abc import Container, Iterable, Iterator

from gridlang.driver.language import Language
from gridlang.syntax.lexer import RULE_LINE
from gridlang.syntax.rules import Words
from gridlang.syntax.vocabulary import RESERVED

ASSIGNED = r"[ \t]*(?::?=(?!=)|(?:\*\*|//|<<|>>|[-+*/%&|^])=)"
WORD_KINDS = ("keyword", "verb", "region", "constant", "function")


def any_of(words: Iterable[str]) -> str:
    """The longest first, so that `left-right` is not taken for `left`."""
    return rf"\b(?:{'|'.join(sorted(words, key=lambda word: (-len(word), word)))})\b"


def words_of(language: Language) -> dict[str, set[str]]:
    """Each word of the language under its kind. A few are of two kinds."""
    vocabulary = language.vocabulary
    starts: dict[str, set[str]] = {"verb": set(), "region": set()}
    for rule in vocabulary.rules.values():
        if isinstance(first := rule.parts[0], Words):
            is_region = rule.slot in ("place", "selection")
            starts["region" if is_region else "verb"].add(first.text.split()[0])
    joined = vocabulary.grammar.text().replace(
        '" "-" "', "-"
    )  # the parser takes `left-right` in pieces
    quoted = set(re.findall(r'"([^\W\d][\w-]*)"', joined))
    words = {word for word in quoted if vocabulary.keywords.issuperset(word.split("-"))}
    constants = {"True", "False", *vocabulary.variables}
    return {
        "keyword": words - constants - starts["verb"] - starts["region"]
        | words & RESERVED - constants,
        "verb": starts["verb"] - RESERVED,
        "region": starts["region"],
        "constant": constants,
        "function": set(vocabulary.functions),
    }


def rules_of(language: Language) -> list[tuple[str, str]]:
    """Kinds with their patterns. At each place in the text, the first that matches wins."""
    words, tokens = words_of(language), language.vocabulary.tables.patterns
    name = tokens["NAME"]
    hyphenated = {word for word in words["keyword"] if "-" in word}
    return [
        ("comment", r"#[^\n]*"),
        ("definition", RULE_LINE),
        ("string", f"{tokens['FSTRING']}|{tokens['STRING']}"),
        ("number", tokens["FLOAT"] + "|" + tokens["INTEGER"]),
        ("keyword", any_of(words["keyword"] & RESERVED | hyphenated)),
        ("definition", rf"(?:(?<=\bdef )|(?<=^record )|(?<=^piece )|(?<=^operation )){name}"),
        ("constant", any_of(["grid"])),
        ("name", rf"(?<=[^.]\.){name}|(?<=\bfor ){name}|{name}(?={ASSIGNED}|\[|\.[^.])"),
        ("function", any_of(words["function"]) + r"(?=\()"),
        *[(kind, any_of(words[kind] - RESERVED)) for kind in ("verb", "region")],
        ("constant", any_of(words["constant"])),
        ("keyword", any_of(words["keyword"] - RESERVED - hyphenated)),
        ("name", name),
        ("operator", r"\.\.<?|:=|[-+*/%&|^~<>=!]+"),
    ]


class Highlighter:
    def __init__(self, language: Language) -> None:
        rules = rules_of(language)
        self.kinds = {f"rule{number}": kind for number, (kind, _) in enumerate(rules)}
        groups = [f"(?P<rule{number}>{pattern})" for number, (_, pattern) in enumerate(rules)]
        self.pattern = re.compile("|".join([*groups, r"\s+|\S"]), re.MULTILINE)

    def tokens(self, text: str, names: Container[int] = ()) -> Iterator[tuple[int, str, str]]:
        """The start, kind and text of each piece. `names` has the starts of known variables."""
        for match in self.pattern.finditer(text):
            kind = self.kinds.get(match.lastgroup or "", "")
            is_known = kind in WORD_KINDS and match.start() in names
            yield match.start(), "name" if is_known else kind, match.group()
