"""Messages in the page's terms. It has no files, no standard input and no command line."""

from __future__ import annotations

import re
from dataclasses import replace

from gridlang.diagnostics import Diagnostic

# A hint that has one of these patterns gives way to the text beside the first that it has.
HINTS = {
    r"standard input": "type or paste it under Input",
    r"`gridlang doc": "Help has a list of the phrases",
    r"--to python": "choose Python above",
    r"--max-cells": "the playground cannot raise this limit",
    r"--[a-z]{2,}|`gridlang [a-z]+": "",
}
NO_USE = "`use` has nothing to load in the playground", "paste the definitions into this program"


def reworded(found: Diagnostic) -> Diagnostic:
    span = found.span
    if span and span.source.text[span.start - span.column + 1 : span.start].split() == ["use"]:
        if span.text.startswith(('"', "'")):
            return replace(found, message=NO_USE[0], hint=NO_USE[1])
    hints = (hint for pattern, hint in HINTS.items() if re.search(pattern, found.hint))
    return replace(found, hint=next(hints, found.hint))
