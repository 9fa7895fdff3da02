"""What to say of the word under the cursor, in Markdown, and where it is defined.

A phrase is shown with the result of its own example. No part of the user's program is run for
that, so the example of its own phrase is shown as it is written.
"""

from __future__ import annotations

import re
from functools import lru_cache

from gridlang.diagnostics import Span, either
from gridlang.driver.language import Language
from gridlang.reference.entries import (
    Entry,
    core_entries,
    documented,
    phrase_entry,
    words_in,
)
from gridlang.reference.examples import demonstration
from gridlang.registry.phrases import comment_above, functions_in
from gridlang.syntax import nodes
from gridlang.syntax.lexer import Token, span_of
from gridlang.syntax.rules import Rule
from gridlang.syntax.vocabulary import Vocabulary
from gridlang.tools.editor.analysis import Analysis
from gridlang.tools.editor.symbols import Symbol

LONGEST_PHRASE = 40  # tokens; no further back is the start of a phrase looked for


def hover(analysis: Analysis, offset: int) -> tuple[Span, str] | None:
    if found := symbol_at(analysis, offset):
        return found[0], about_symbol(analysis, found[1])
    read = analysis.token_at(offset)
    if read is None:
        return None
    token, rule = read
    parts = []
    is_member = token.start in analysis.members
    around = [node for node in analysis.nodes_at(token.start) if not isinstance(node, nodes.Words)]
    node = around[is_member] if around[is_member:] else None  # for a member, all of `p.row`
    if isinstance(node, nodes.Expression) and (types := type_names(analysis, node)):
        parts.append(f"{code(' '.join(node.span.text.split()))}\n{types}")
    if phrase_rule := rule_of(analysis, token, rule):
        parts.append(about_phrase(analysis, phrase_rule))
    elif not is_member and (entry := core_entry(token.text)):
        parts.append(about_entry(analysis.language, entry))
    return (span_of(analysis.source, token), "\n\n---\n\n".join(parts)) if parts else None


def symbol_at(analysis: Analysis, offset: int) -> tuple[Span, Symbol] | None:
    """The symbol that is named here. Any word of an operation leads to it."""
    read = analysis.token_at(offset)
    if read and read[0].kind == "OWN_WORD":
        call = next(
            node for node in analysis.nodes_at(read[0].start) if isinstance(node, nodes.Invoke)
        )
        found = analysis.symbols.at(analysis.source, call.span.start)
        return found and (span_of(analysis.source, read[0]), found[1])
    return analysis.symbols.at(analysis.source, offset)


def definition_at(analysis: Analysis, offset: int) -> nodes.Name | None:
    """The name in the definition of what is here. A word of a phrase leads to its function."""
    if found := symbol_at(analysis, offset):
        return found[1].defined
    rule = (read := analysis.token_at(offset)) and rule_of(analysis, *read)
    function = rule and function_of(analysis, rule)
    return function.name if function else None


def rule_of(analysis: Analysis, token: Token, rule: str) -> Rule | None:
    """The rule of the phrase that a token is a keyword of."""
    is_keyword = token.kind.startswith('"') and rule.startswith("@")
    return analysis.parsed.vocabulary.rules.get(rule[1:]) if is_keyword else None


def function_of(analysis: Analysis, rule: Rule) -> nodes.Def | None:
    """The `def` of a phrase that one of the program's files has."""
    modules = (file.module for file in (analysis.parsed, *analysis.loader.loaded.values()))
    return next((functions_in(m).get(rule.name) for m in modules if rule in m.rules), None)


def about_phrase(analysis: Analysis, rule: Rule) -> str:
    if rule not in analysis.parsed.rules:
        return about_entry(analysis.language, phrase_entry(analysis.language.registry.phrase(rule)))
    function = function_of(analysis, rule)
    entry = documented("", "", (), comment_above(function.span) if function else "")
    return "\n\n".join(
        filter(None, [code(rule.usage), entry.text, entry.example and code(entry.example)])
    )


def code(text: str, language: str = "gridlang") -> str:
    fence = "`" * max([3, *(len(run) + 1 for run in re.findall("`+", text))])
    return f"{fence}{language}\n{text}\n{fence}"


def type_names(analysis: Analysis, node: nodes.Node) -> str:
    types = [str(type) for type in analysis.types_of(node) if type.name != "nothing"]
    return either(types) if types else ""


def heading(analysis: Analysis, symbol: Symbol) -> str:
    """One line: how a definition is called, or the type of a value."""
    if symbol.kind == "operation":
        return "operation " + " ".join(symbol.defined.span.text.split())
    if symbol.definition:
        word = "def" if symbol.kind == "function" else "record"
        word = "piece" if isinstance(symbol.definition, nodes.Piece) else word
        return f"{word} {symbol.name}({', '.join(symbol.members)})"
    return type_names(analysis, symbol.defined)


def about_symbol(analysis: Analysis, symbol: Symbol) -> str:
    if symbol.definition is None:
        return f"{code(symbol.name)}\n{heading(analysis, symbol) or f'a {symbol.kind}'}"
    place = symbol.defined.span
    entry = documented("", "", (), comment_above(place))
    parts = [code(heading(analysis, symbol))]
    known = {name: heading(analysis, member) for name, member in symbol.members.items()}
    parts.append("\n".join(f"- `{name}` is {types}" for name, types in known.items() if types))
    parts += [entry.text, entry.example and code(entry.example)]
    return "\n\n".join(filter(None, parts))


@lru_cache(maxsize=256)
def about_entry(language: Language, entry: Entry) -> str:
    picture = entry.example and code(demonstration(entry, list(language.plugins)), "text")
    return "\n\n".join(filter(None, [code(entry.usage), entry.text, picture]))


def core_entry(word: str) -> Entry | None:
    return next(
        (entry for entry in core_entries() if any(word in name.split() for name in entry.names)),
        None,
    )


def phrase_headings(vocabulary: Vocabulary, word: str, before: list[Token]) -> str:
    """How the phrase is written that a word starts, or carries on after these tokens."""
    usages = [usage for usage in vocabulary.usages() if word in words_in(usage)]
    for first in *(token.text for token in reversed(before[-LONGEST_PHRASE:])), word:
        for usage in usages:
            if usage.split()[0] == first:
                return usage
    return ""
