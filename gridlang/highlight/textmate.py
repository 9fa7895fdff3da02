"""The TextMate grammar, which most editors read.

`python -m gridlang.highlight.textmate [PLUGIN ...]` prints it.
"""

from __future__ import annotations

import json
import sys

from gridlang.diagnostics import GridlangError
from gridlang.driver.language import Language, language_with
from gridlang.highlight.rules import rules_of

SCOPES = {
    "comment": "comment.line.number-sign",
    "string": "string.quoted",
    "number": "constant.numeric.integer",
    "keyword": "keyword.control",
    "verb": "support.function.verb",
    "region": "support.type.region",
    "constant": "constant.language",
    "function": "support.function.builtin",
    "definition": "entity.name.function",
    "name": "variable.other",
    "operator": "keyword.operator",
}


def textmate_grammar(language: Language) -> str:
    patterns = [
        {"name": f"{SCOPES[kind]}.gridlang", "match": pattern}
        for kind, pattern in rules_of(language)
    ]
    grammar = {
        "comment": "Written by `python -m gridlang.highlight.textmate`.",
        "name": "gridlang",
        "scopeName": "source.gridlang",
        "fileTypes": ["grid"],
        "patterns": patterns,
    }
    return json.dumps(grammar, indent=2)


def main() -> None:
    try:
        print(textmate_grammar(language_with(sys.argv[1:])))
    except GridlangError as problem:
        sys.exit(str(problem))


if __name__ == "__main__":
    main()
