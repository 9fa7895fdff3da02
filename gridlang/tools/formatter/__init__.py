"""The one style: indentation, the spaces between tokens, blank lines and the place of comments.

Line breaks, texts, comments and what lies inside brackets that span lines are kept as written.
"""

from __future__ import annotations

from gridlang.diagnostics import GridlangError, Source, error
from gridlang.driver.compiler import room_to_recurse
from gridlang.driver.language import Language
from gridlang.syntax.files import Reader
from gridlang.syntax.loader import Loader, Parsed
from gridlang.tools.formatter.layout import Layout


def formatted(language: Language, source: Source, reader: Reader | None = None) -> str:
    """The source's text in the one style, or a `GridlangError` if it does not parse."""
    loader = Loader(language, reader)
    with room_to_recurse(source):
        before = loader.parse(source)
        if before.errors:
            raise GridlangError(*before.errors)
        text = Layout(before).text()
        if text != source.text:
            after = loader.parse(Source(source.name, text, source.path))
            if after.errors or substance(after) != substance(before):
                hint = "this is a bug in gridlang; the file is left as it is"
                raise error(f"laying out {source.name} would change how it is read", None, hint)
    return text


def substance(parsed: Parsed) -> list[object]:
    """All that the layout must leave alone."""
    return [
        [(token.kind, token.text, rule) for token, rule in parsed.trees[0].tokens()],
        [(line.depth, len(line.tokens)) for line in parsed.lines],
        [comment.text.rstrip() for comment in parsed.comments],
    ]
