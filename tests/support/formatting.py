"""What must hold of the formatter for any program, and a long run of fuzzed ones.

python tests/support/formatting.py 10000 [SEED]
"""

import random
import sys
from pathlib import Path

sys.path.extend(map(str, Path(__file__).resolve().parents[1:3]))

from gridlang.diagnostics import GridlangError
from gridlang.driver.language import plain_language
from gridlang.syntax import nodes
from gridlang.syntax.loader import Loader, source_from
from gridlang.syntax.rules import Rule
from gridlang.tools.formatter import formatted
from gridlang.tools.formatter.layout import Layout
from support import noise
from support.generated import well_typed_program

COMMENTS = ["# why", "#", "#.#  ", '# "(', "# 끝: 😀"]


def source_of(text, path):
    return source_from(text, "program.grid", path and str(path))


def laid_out(text, path=None):
    return formatted(plain_language(), source_of(text, path))


def parsed(text, path=None):
    return Loader(plain_language()).parse(source_of(text, path))


def shape(value):
    """A syntax tree without its places."""
    if isinstance(value, Rule):
        return value.name, value.parts
    if isinstance(value, dict):  # a function's annotations
        return {name: "".join(place.text.split()) for name, place in value.items()}
    if isinstance(value, nodes.Node):
        return type(value), [shape(part) for name, part in vars(value).items() if name != "span"]
    return list(map(shape, value)) if isinstance(value, list | tuple) else value


def try_formatting(text, path=None):
    """Whether the text parses. If it does, formatting must keep it and then leave it alone."""
    try:
        before = parsed(text, path)
    except GridlangError:
        return False
    if before.errors:
        return False
    once = laid_out(text, path)
    if once == text:
        return True
    after = parsed(once, path)
    assert Layout(after).text() == once, text
    assert shape(after.module.body) == shape(before.module.body), text
    assert [c.text for c in after.comments] == [c.text.rstrip() for c in before.comments], text
    return True


def scrambled(text, rng):
    """The text with other indentation, spaces, line breaks and comments between its tokens."""
    unit, pieces = rng.choice([" ", "  ", "\t", "      "]), []
    for line in parsed(text).lines:
        pieces += rng.choices(
            ["\n", " " * rng.randrange(12) + rng.choice(COMMENTS) + "\n", ""], [1, 1, 6], k=2
        )
        pieces.append(unit * line.depth)
        depth = 0
        for token, after in zip(line.tokens, line.tokens[1:], strict=False):
            depth += (token.text in ("(", "[", "{")) - (token.text in (")", "]", "}"))
            margin = rng.choice(" \t") * rng.randrange(14)
            ending = rng.choice(["", " " + rng.choice(COMMENTS)]) if depth else " \\"
            gaps = [" " * (after.start > token.end), "  ", f"{ending}\n{margin}"]
            pieces += [text[token.start : token.end], *rng.choices(gaps, [30, 6, 1])]
        pieces += [rng.choice(["", "", " " * rng.randrange(4) + rng.choice(COMMENTS)]), "\n"]
    return "".join(pieces)


MAKERS = [
    lambda rng: noise.derived_program(rng).source,
    lambda rng: noise.mutated_program(rng).source,
    lambda rng: well_typed_program(rng.random()),
]


def fuzz(count, seed):
    """Format this many fuzzed programs that parse, and say how many attempts that took."""
    rng, attempts = random.Random(seed), 0
    while count:
        attempts += 1
        text = rng.choices(MAKERS, [5, 4, 1])[0](rng)
        try:
            text = scrambled(source_of(text, None).text, rng)
        except GridlangError:
            continue
        count -= try_formatting(text)
    return attempts


if __name__ == "__main__":
    print(
        f"{sys.argv[1]} programs were kept, in {fuzz(int(sys.argv[1]), str(sys.argv[2:]))} attempts"
    )
