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
grid starts with the one drawn below it. `show` numbers a region's cells in their order.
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
        parts += [f"\n## {title}", *map(described, entries)]
    return "\n".join(parts) + "\n"


def described(entry: Entry) -> str:
    return f"\n### `{entry.usage}`\n\n{entry.text}\n\n```text\n{demonstration(entry)}\n```"


if __name__ == "__main__":
    standard_output()(page())
