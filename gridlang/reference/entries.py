"""What there is to explain: the phrases, a file's operations, and the words of the core.

All three are documented alike: a summary, more prose, then optional `Input:` and `Example:` blocks.
A phrase or an operation has that in the comment above it, a plugin's phrase in its docstring, and
the core in core.txt. A line `Variant of: WORDS` names a near-equal phrase by its keywords. The page
of phrases lists this one under that one's picture.
"""

from __future__ import annotations

import re
import textwrap
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from pathlib import Path

from gridlang.diagnostics import Source
from gridlang.driver.language import Language, standard_library
from gridlang.registry.phrases import Phrase, comment_above, phrases_in
from gridlang.syntax import nodes

SECTIONS = {
    "verb": "Verbs",
    **dict.fromkeys(["place", "selection"], "Regions"),
    **dict.fromkeys(["maker", "relation", "primary"], "Makers and values"),
    "compound": "Blocks",
}
OPERATIONS, CORE = "Operations", "The core"
BLOCK = re.compile(r"^(Input|Example|Variant of):(.*(?:\n(?:[ \t].*|$))*)", re.MULTILINE)


@dataclass(frozen=True)
class Entry:
    section: str
    usage: str  # a line for each way in which it is written
    names: tuple[str, ...]  # what a reader would look it up by
    text: str
    input: str = ""
    example: str = ""
    variant_of: str = ""  # the name of a near-equal entry
    origin: str = ""  # the plugin or file that it comes from
    home: Source | None = None  # a file that the example needs to `use`

    @property
    def summary(self) -> str:
        """The first sentence."""
        return re.split(r"(?<=[\w`]\.) (?=[A-Z\d`])", " ".join(self.text.split("\n\n")[0].split()))[
            0
        ]

    @property
    def words(self) -> list[str]:
        """The keywords in its usage."""
        return [word for word in words_in(self.usage) if not word.isupper()]


def words_in(text: str) -> list[str]:
    return re.findall(r"\w+", text)


def documented(section: str, usage: str, names: tuple[str, ...], text: str) -> Entry:
    blocks = {title: textwrap.dedent(body).strip("\n") for title, body in BLOCK.findall(text)}
    prose = BLOCK.sub("", text).strip()
    input, example, other = (blocks.get(title, "") for title in ("Input", "Example", "Variant of"))
    return Entry(section, usage, names, prose, input, example, other)


def phrase_entries(language: Language) -> list[Entry]:
    """Those of the standard library and the plugins."""
    return in_sections(
        phrase_entry(language.registry.phrase(rule)) for rule in language.vocabulary.rules.values()
    )


def in_sections(entries: Iterable[Entry]) -> list[Entry]:
    order = [*SECTIONS.values(), OPERATIONS, CORE]
    return sorted(entries, key=lambda entry: order.index(entry.section))


def phrase_entry(phrase: Phrase) -> Entry:
    entry = documented(SECTIONS[phrase.rule.slot], phrase.rule.usage, (), phrase.doc)
    return replace(entry, names=(" ".join(entry.words),), origin=phrase.origin)


def library_entries(module: nodes.Module) -> Iterator[Entry]:
    """The phrases and operations of a file, and of those that it uses."""
    for used in module.uses.values():
        yield from library_entries(used)
    for phrase in phrases_in(module):
        yield replace(phrase_entry(phrase), home=module.body[0].span.source)
    for node in module.body:
        if isinstance(node, nodes.Def) and node.shape:
            header = node.name.span
            name = " ".join(words_in(" ".join(filter(None, node.shape))))
            text = comment_above(node.span)
            entry = documented(OPERATIONS, " ".join(header.text.split()), (name,), text)
            yield replace(entry, origin=header.source.name, home=header.source)


def core_entries() -> list[Entry]:
    """In core.txt an entry is `== NAME, NAME`, then its usage, a blank line, and its text."""
    text = Path(__file__).with_name("core.txt").read_text(encoding="utf-8")
    entries = []
    for chunk in re.split(r"(?m)^== ", text)[1:]:
        names, rest = chunk.split("\n", 1)
        usage, prose = rest.split("\n\n", 1)
        entries.append(documented(CORE, usage, tuple(names.split(", ")), prose))
    standard = standard_library()
    return [
        *entries,
        *(function_entry(standard.definition(name)) for name in sorted(standard.public)),
    ]


def function_entry(function: nodes.Def) -> Entry:
    """A library function that is written in gridlang is explained by the comment above it."""
    usage = function.span.text.removeprefix("def ").partition(":\n")[0]
    return documented(CORE, usage, (function.name.name,), comment_above(function.span))


def look_up(query: str, entries: list[Entry]) -> list[Entry]:
    """The entries whose name starts with these words; else those that have or mention them."""
    wanted = words_in(query.lower())
    named = [
        entry
        for entry in entries
        if any(words_in(name.lower())[: len(wanted)] == wanted for name in entry.names)
    ]
    having = [entry for entry in entries if set(wanted) <= set(entry.words)]
    mentioning = [entry for entry in entries if f"`{query}`" in entry.text]
    return (named or having or mentioning) if wanted else []
