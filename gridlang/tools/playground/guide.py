"""The site's help, made from the manual and from what `gridlang doc` knows.

The tutorial's first paragraph says what gridlang is, and the programs of its first section are the
tour. The cheat sheet is taken whole.
"""

from __future__ import annotations

import re
from collections.abc import Iterator
from html import escape
from pathlib import Path
from typing import Any

from markdown_it import MarkdownIt
from markdown_it.token import Token

from gridlang.diagnostics import Source
from gridlang.driver.language import plain_language
from gridlang.reference.entries import Entry, core_entries, phrase_entries
from gridlang.reference.examples import USUAL_GRID
from gridlang.tools.editor.analysis import Analysis

HERE = Path(__file__).parent
# The wheel has the pages here, and a checkout has them at its root.
MANUAL = HERE / "manual" if (HERE / "manual").is_dir() else HERE.parents[2] / "docs"
LABEL = re.compile(r"[A-Z]{2,} +")  # with which a paragraph of the cheat sheet's table starts

MARKDOWN = MarkdownIt("commonmark", {"html": False}).enable("table")
for link in "link_open", "link_close":  # the site has none of the pages that they lead to
    MARKDOWN.add_render_rule(link, lambda *_: "")


def page(name: str) -> list[Token]:
    """A page of the manual, without its title."""
    return MARKDOWN.parse((MANUAL / name).read_text(encoding="utf-8").partition("\n")[2])


def html_of(tokens: list[Token]) -> str:
    html: str = MARKDOWN.renderer.render(tokens, MARKDOWN.options, {})
    return html


def introduction() -> str:
    return html_of([next(token for token in page("tutorial.md") if token.type == "inline")])


def tour() -> list[dict[str, str]]:
    """Each step has a program, the prose before it, and the `input` and `output` after it."""
    steps: list[dict[str, str]] = []
    prose: list[Token] = []
    for token in page("tutorial.md"):
        if token.type == "heading_open" and steps:
            break
        if token.type == "heading_close":
            prose = []
        elif token.info == "grid":
            number = len(steps) + 1
            names = {"name": f"tour:{number}", "title": f"Tour, step {number}"}
            steps.append(names | {"html": html_of(prose), "program": token.content, "input": ""})
            prose = []
        elif token.info in ("input", "output"):
            steps[-1][token.info] = token.content
        else:
            prose.append(token)
    return steps


def cheat_sheet() -> str:
    """Its table of forms is far wider than the guide, so each form becomes a piece that wraps."""
    tokens = page("cheatsheet.md")
    for token in tokens:
        if token.type == "fence" and LABEL.match(token.content):
            token.type, token.content = "html_block", "".join(forms_in(token.content))
    return html_of(tokens)


def forms_in(table: str) -> Iterator[str]:
    for line in table.splitlines():
        if label := LABEL.match(line):
            yield f"<h3>{label[0].strip().capitalize()}</h3>"
        forms = re.split(r" {2,}", line[label.end() if label else 0 :].strip())
        yield from (f'<code class="form">{escape(form)}</code>' for form in forms if form)


def phrases() -> list[dict[str, Any]]:
    entries = [*phrase_entries(plain_language()), *core_entries()]
    return [
        {
            "name": f"phrase:{entry.usage}",
            "title": f"Example of {entry.names[0]}",
            "section": entry.section,
            "usage": entry.usage,
            "names": entry.names,
            "html": MARKDOWN.render(entry.text),
            "example": entry.example,
            "program": entry.example and whole_program(entry),
            "input": entry.input,
        }
        for entry in entries
    ]


def whole_program(entry: Entry) -> str:
    """The example, with a line that makes its grid and one that prints it, if it lacks them."""
    lines = [entry.example]
    if Analysis(plain_language(), Source("example", entry.example)).errors:  # for want of a grid
        lines.insert(0, f"new grid from {USUAL_GRID}")
    if not re.search(r"\b(print|show)\b", entry.example):
        lines.append("print grid aligned")
    return "\n".join(lines) + "\n"
