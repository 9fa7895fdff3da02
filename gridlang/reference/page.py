"""The page docs/phrases.md. `python -m gridlang.reference.page > docs/phrases.md` renews it."""

from __future__ import annotations

from itertools import groupby

from gridlang.driver.language import plain_language
from gridlang.reference.entries import Entry, phrase_entries
from gridlang.reference.examples import demonstration
from gridlang.runtime.start import standard_output

INTRODUCTION = """\
# Phrases

<!-- Made from the comments in ops/ by: python -m gridlang.reference.page > docs/phrases.md -->

Every built-in verb, region and maker, with an example and what running it gives.
`gridlang doc WORD` shows the same in the terminal, and also knows plugins and the words of the
[core language](language.md). To add a phrase, see [Extending](extending.md).

Capitals stand for operands, `[...]` is optional, and `a/b` is a choice. An example that makes no
grid starts with the one drawn below it. `show` numbers a region's cells in their order. A phrase's
close relatives are listed under its picture.
"""


def page() -> str:
    sections = [
        (title, list(entries))
        for title, entries in groupby(phrase_entries(plain_language()), lambda e: e.section)
    ]
    parts = [INTRODUCTION, "| Section | Words |\n|---|---|"]
    for title, entries in sections:
        words = " ".join(f"`{word}`" for word in sorted({entry.words[0] for entry in entries}))
        parts.append(f"| [{title}](#{title.lower().replace(' ', '-')}) | {words} |")
    for title, entries in sections:
        parts += [f"\n## {title}", *map(described, with_variants(entries))]
    return "\n".join(parts) + "\n"


def with_variants(entries: list[Entry]) -> list[list[Entry]]:
    """Each entry that stands alone, followed by its variants."""
    groups = [[entry] for entry in entries if not entry.variant_of]
    named = {group[0].names[0]: group for group in groups}
    for entry in entries:
        if entry.variant_of:
            named[entry.variant_of].append(entry)
    return groups


def described(group: list[Entry]) -> str:
    entry, *variants = group
    parts = [f"\n### `{entry.usage}`", entry.text, f"```text\n{demonstration(entry)}\n```"]
    items = "\n".join(f"- `{one.usage}`: {' '.join(one.text.split())}" for one in variants)
    return "\n\n".join(filter(None, [*parts, items]))


if __name__ == "__main__":
    standard_output()(page())
