"""Hints for syntax errors that come from the habits of other languages."""

from __future__ import annotations

import re

from gridlang.syntax.lexer import Token

FOREIGN_WORDS = {
    "None": "look-ups take a default, as in `ages.get(name, 0)`; elsewhere use a value such as -1",
    "is": "compare with `==` or `!=`",
    "lambda": "write the key in terms of `it`, as in `sorted(balls, key=it.mass)`",
    "import": 'the library is always there; bring in another program with `use "lib.grid"`',
    "from": 'the library is always there; bring in another program with `use "lib.grid"`',
    "class": "group values with a record: `record Ball(at, mass)`; a `piece` can change",
    "try": "errors cannot be caught; test first, as in `if p in grid:`",
    "raise": 'end with `stop`, or fail with `assert False, "why"`',
    "nonlocal": "functions are not nested; use `global`",
    "yield": "build a list and return it",
}

# Words that are spelled too differently from ours for a spelling check to find them.
SYNONYMS = {
    "column": "col",
    "columns": "cols",
    "border": "ring",
    "layer": "ring",
    "mirror": "flip",
    "move": "shift",
    "roll": "shift",
    "tilt": "slide",
    "exchange": "swap",
    "cw": "clockwise",
    "ccw": "counterclockwise",
    "anticlockwise": "counterclockwise",
    "loop": "repeat",
    "function": "def",
    "elseif": "elif",
}

TYPES = "types are never written; a variable takes the type of its value, as in `n = 0`"
OPENER = "(if|elif|else|while|for|repeat|def|trial|search)"

# Each pattern is matched against `sketch` of a broken statement. The first to fit gives the hint.
SLIPS = (
    (r"\( .*@ aligned", "`aligned` goes last, outside any brackets: `print grid aligned`"),
    (r"^print .*(end|sep) @ =", '`print` takes no options; build the text, as in `"".join(parts)`'),
    (r"^def .*@ \*", "a function has a fixed number of parameters; pass it a list"),
    (r"[(,] @ \*\*", 'name each argument, as in `f(a=m["a"])`; to join maps, use `update`'),
    (r"\bfor [^:]*@ \*", "take each item whole, and then unpack it: `a, *rest = item`"),
    (
        r"\[ [^\]]*(: [^\]]*@ ,|, [^\]]*@ :)",
        "a part of a grid is `box (r1, c1) to (r2, c2)`, both corners included",
    ),
    (r"@ := ", "`:=` follows a name, and needs brackets here: `(n := len(xs)) > 3`"),
    (rf"^{OPENER} .*@ (print|then|do|return)\b", "put a `:` between this and what it should do"),
    (rf"^@ {OPENER} ", "a block starts on a line of its own"),
    (r". @ print", "`print` is a statement: put it at the start of a line, or after a `:`"),
    (r"@ = >", "write `>=`"),
    (r"@ = <", "write `<=`"),
    (r"< @ >", "write `!=`"),
    (r"\.\. @ [.=]", "a range has two full stops: `1..n` includes n, and `0..<n` leaves it out"),
    (r"(^|\s)(if|elif|while|until|assert|where) .*@ = ", "compare with `==`"),
    (r"& @ &", "write `and`"),
    (r"\| @ \|", "write `or`"),
    (r"\+ \+ @ $", "write `+= 1`"),
    (r"- - @ $", "write `-= 1`"),
    (r"^@ //|// @ \w+ \w+", "a comment starts with `#`"),
    (r"^else @ if", "write `elif`"),
    (rf"^{OPENER} .*@ \{{", "a block has no braces: end this line with `:`, and indent its lines"),
    (r"neighbors .*@ (toward|along) ", "choose the directions with `neighbors p facing DIRS`"),
    (r"^for .*@ to ", "count with a range: `for i in 1..n:`"),
    (r"^repeat .*@ times", "leave out `times`: `repeat 3:`"),
    (r"^(int|long|bool|str|string|char|var|let|const|auto) @ \w+", TYPES),
    (r"^def .*@ (: \w+ [,)[=]|- >)|^\w+ @ : \w+.* =", TYPES),
    (r"(read|new) grid \w+ @ (,|x) ", "a size is written `h by w`, the height first"),
    (r"^read int @ \w+", "`read n` reads an integer, as `n = read int` does"),
    (r"^read (?!grid|word|line|position)\w+ @ \w+ ($|\w)", "put commas between names: `read a, b`"),
    (r"\bread (\( |\w+ )?@ (\)|$)", "say what to read: `read int`, `read n ints`, `read word`"),
    (r'"" @ \w+ ""', 'inside a text, write the other kind of quote: "it\'s", f"{m[\'a\']}"'),
    (r"@ for ", "a comprehension needs brackets of its own here: `[x for x in xs]`"),
)
SLIP_WINDOW = 60  # tokens on each side of the fault, so that a huge line is matched quickly


def sketch(before: list[Token], rest: list[Token]) -> str:
    """The tokens with a space between each two, texts emptied, and `@` before the faulty one."""
    sides = before[-SLIP_WINDOW:], rest[:SLIP_WINDOW]
    left, right = (['""' if "STRING" in t.kind else t.text[:40] for t in side] for side in sides)
    return " ".join([*left, "@", *right])


def slip_in(before: list[Token], rest: list[Token]) -> str:
    """The hint for a statement that parses as far as `before`, if its fault is a common one."""
    text = sketch(before, rest)
    return next((hint for pattern, hint in SLIPS if re.search(pattern, text)), "")
