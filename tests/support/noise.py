"""Hypothesis strategies for programs and inputs that are mostly wrong. Each gives a `Trial`."""

import random
import re
from functools import cache
from itertools import pairwise

from hypothesis import strategies as st
from lark import Lark

from gridlang.check.names import FUNCTIONS, VARIABLES
from gridlang.driver.language import language_with
from gridlang.ir.primitives import members
from gridlang.syntax.rules import SLOTS
from support import PROGRAMS
from support.generated import Trial, well_typed_trial

seeds = st.integers(0, 2**48).map(random.Random)

# Mutated programs and inputs

PIECE = re.compile(r'\w+|"[^"\n]*"|\n *| +|\.\.<?|[-+*/<>=!]=|\S')
ODDITIES = [
    *"()[]{}:,.=-*\"'\\#\t\n;/\u201c\u2212\u00b2\uac00\u0663\x00\x0c\u2028",
    *["0", "-1", "10**18", "10**30", "[]", "{}", '""', "True", "(0, 0)", "_", "\n    ", 'f"{'],
]
INPUT_ODDITIES = [
    *[b"0", b"-1", b"1", b"2", b"7", b"99999999999", b"9" * 5000, b"1.5", b"1,2", b"1_0"],
    *[b"", b"", b" ", b"\n", b"\n\n", b"\r", b"\t", b"\0", b"\xff", b"\xff\xfe", b"\x1c"],
    *map(str.encode, "x#.\u2212\u00b2\uac00"),
]


@cache
def gallery():
    """Each program without its comments, and the shortest of its inputs."""
    found = []
    for name, path in PROGRAMS.items():
        source = re.sub(r"(?m)(^| +)# .*", "", path.read_text(encoding="utf-8"))
        inputs = [case.read_bytes() for case in sorted(path.parent.glob(f"cases/{name}/*.in"))]
        found.append(Trial(source, min(inputs, key=len)))
    return found


@cache
def gallery_words():
    return sorted({word for trial in gallery() for word in re.findall(r"\w+", trial.source)})


def kind_of(piece):
    if piece in ("+", "-", "*", "//", "%", "<", ">", "<=", ">=", "==", "!="):
        return "operator"
    return "number" if piece.isdigit() else "word" if piece.isidentifier() else piece[0]


def mutate_pieces(source, rng):
    pieces = PIECE.findall(source) or [""]
    filled = [n for n, piece in enumerate(pieces) if piece.strip()] or [0]
    here, there = rng.choice(filled), rng.choice(filled)
    alike = [piece for piece in pieces if piece and kind_of(piece) == kind_of(pieces[here] or " ")]
    pieces[here] = rng.choice(
        [
            "",
            pieces[there],
            rng.choice(ODDITIES),
            pieces[here] + " " + rng.choice(ODDITIES),
            rng.choice(gallery_words()),
            *[rng.choice(alike or [""])] * 4,
        ]
    )
    return "".join(pieces)


def mutate_lines(source, rng):
    lines = source.split("\n")
    here = rng.randrange(len(lines))
    indent = re.match(" *", lines[here])[0]
    borrowed = rng.choice(rng.choice([lines, rng.choice(gallery()).source.split("\n")]))
    lines[here : here + rng.randint(0, 1)] = rng.choice([[], [indent + borrowed.strip()]])
    return "\n".join(lines)


def mutate_number(source, rng):
    """A change that keeps the program well typed."""
    numbers = list(re.finditer(r"\b\d+\b", source))
    if not numbers:
        return source
    number = rng.choice(numbers)
    other = rng.choice([0, 1, 2, 3, -1, int(number[0]) + 1])
    return f"{source[: number.start()]}{other}{source[number.end() :]}"


def mutated_program(rng):
    source, given = rng.choice(gallery())
    for _ in range(rng.choice([1, 1, 1, 2, 3])):
        source = rng.choice([mutate_pieces, mutate_pieces, mutate_lines, mutate_number])(
            source, rng
        )
    return Trial(source, given)


def mutated_input(rng):
    source, given = rng.choice(gallery())
    pieces = re.findall(rb"\s|\d+|.", given)
    for _ in range(rng.randint(1, 3)):
        pieces[rng.randrange(len(pieces))] = rng.choice([*INPUT_ODDITIES, *pieces[:20]])
    return Trial(source, b"".join(pieces))


# Programs from the grammar

DEFINITIONS = {
    "n": "n = 2",
    "p": "p = (1, 1)",
    "s": 's = "a b"',
    "ok": "ok = True",
    "xs": "xs = [3, 1, 2]",
    "ps": "ps = [(0, 0), (1, 2)]",
    "ts": "ts = tuple([1, 2])",
    "table": "table = [[1, 2], [3, 4]]",
    "empty": "empty = []",
    "seen": "seen = {1, 2}",
    "ages": 'ages = {"a": 1}',
    "waiting": "waiting = queue([1, 2])",
    "pile": "pile = heap([2, 1])",
    "other": 'other = new grid from ["ab", "cd"]',
    "area": "area = box (0, 0) to (1, 1)",
    "ball": "record Ball(at, mass)\nball = Ball((0, 1), 5)",
    "f": "def f(x): return x",
    "g": "def g(): print 1",
}
METHODS = [
    name for owner in ("text", "list", "set", "map", "queue", "heap") for name in members(owner)
]
FIELDS = ["row", "col", "left", "height", "mass", "sort"]
TOKENS = {
    "NAME": [*DEFINITIONS, *["n", "p", "xs", "grid", "cells", "it", "x"] * 4, *sorted(VARIABLES)],
    "INTEGER": ["0", "1", "1", "2", "2", "3", "100", "1" + "0" * 20],
    "STRING": ['"a"', '""', '"#"', '"{x} {y:word}"', '"12"'],
    "FSTRING": ['f"{n:3}"', 'f"{xs} {p}"', 'f"{grid}"'],
    "AUGMENTED": ["+=", "-=", "*=", "//=", "|=", "**="],
    "KIND": ["Ant"],
    "OWN_HEAD": ["bomb"],
    "OWN_WORD": ["at"],
}

# Left to chance, every level of precedence would add an operator. These are the usual ways down.
LEVELS = (
    "expressions expression value test condition conjunction negation comparison range difference "
    "located placed operand xor mask shifted sum term signed power postfix atom"
)
USUAL = {
    **{level: (lower, 0.96) for level, lower in pairwise(LEVELS.split())},
    "placed": ("operand", 0.8),
    "postfix": ("atom", 0.85),
    "atom": ("NAME NAME NAME NAME INTEGER INTEGER STRING", 0.8),
    "region": ("difference place place", 0.85),
    "simple": ("verb", 0.4),
}


class Deriver:
    """Derives text from the composed grammar, so that a new phrase is fuzzed without more ado."""

    def __init__(self):
        lark = Lark(language_with().vocabulary.grammar.text(), parser="earley", lexer="basic")
        self.literals = {t.name: t.pattern.value for t in lark.terminals if t.pattern.type == "str"}
        self.rules = {}
        for rule in lark.rules:
            expansion = [symbol.name for symbol in rule.expansion]
            self.rules.setdefault(rule.origin.name, []).append(expansion)
        self.sizes = dict.fromkeys(self.rules, 1000)
        for _ in self.rules:
            self.sizes = {name: min(map(self.size, self.rules[name])) for name in self.rules}

    def size(self, expansion):
        """How long the shortest derivation is."""
        return 1 + sum(self.sizes.get(symbol, 1) for symbol in expansion)

    def derive(self, symbol, rng, depth):
        if symbol not in self.rules:
            return [rng.choice(TOKENS.get(symbol) or [self.literals.get(symbol, symbol)])]
        if symbol == "postfix" and depth > 0 and rng.random() < 0.25:
            return self.call(rng, depth - 1)
        expansion = self.choose(symbol, rng, depth)
        depth -= len(expansion) > 1
        return [word for part in expansion for word in self.derive(part, rng, depth)]

    def choose(self, symbol, rng, depth):
        options = self.rules[symbol]
        if symbol in USUAL and (depth <= 0 or rng.random() < USUAL[symbol][1]):
            return [rng.choice(USUAL[symbol][0].split())]
        if depth <= 0 and symbol not in SLOTS:
            return min(options, key=self.size)
        lead = rng.choice(sorted({tuple(option[:1]) for option in options}))
        return rng.choice([option for option in options if tuple(option[:1]) == lead])

    def call(self, rng, depth):
        """Left to chance, a call would hardly ever name something that can be called."""
        owner = [*self.derive("atom", rng, depth), "."]
        if rng.random() < 0.1:
            return [*owner, rng.choice(FIELDS)]
        words = rng.choice(
            [[rng.choice([*sorted(FUNCTIONS), "f", "g"])]] * 2 + [[*owner, rng.choice(METHODS)]]
        )
        arguments = [
            self.derive("value", rng, depth) for _ in range(rng.choice([0, 1, 1, 1, 2, 2, 3]))
        ]
        if arguments and rng.random() < 0.15:
            arguments[-1][:0] = [rng.choice(["key", "default", "reverse", "repeat"]), "="]
        return [*words, "(", *[word for words in arguments for word in [",", *words]][1:], ")"]


def laid_out(words):
    text, depth = "", 0
    for word in words:
        depth += (word == "_INDENT") - (word == "_DEDENT")
        if word == "_NL":
            text += "\n"
        elif word not in ("_INDENT", "_DEDENT"):
            text += ("    " * depth if text[-1:] in ("", "\n") else " ") + word
    return text


deriver = cache(Deriver)


def derived_program(rng):
    start = rng.choice([["statement"], ["print", "expression", "_NL"], ["print", "call", "_NL"]])
    words = []
    for symbol in start:
        is_call = symbol == "call"
        words += (
            deriver().call(rng, 1) if is_call else deriver().derive(symbol, rng, rng.randint(2, 4))
        )
    text = laid_out(words)
    used = [line for name, line in DEFINITIONS.items() if re.search(rf"\b{name}\b", text)]
    lines = ["new grid from [[1, 0, 2], [0, 3, 0], [4, 0, 5]]", *used, text]
    return Trial("\n".join(lines), b"2 3\n1 2 3\n4 5 6\n")


def mutated_well_typed_program(rng):
    source, given = well_typed_trial(rng.random())
    return Trial(mutate_pieces(source, rng), given)


mutated_programs = seeds.map(mutated_program)
mutated_inputs = seeds.map(mutated_input)
derived_programs = seeds.map(derived_program)
well_typed_programs = seeds.map(lambda rng: well_typed_trial(rng.random()))
nearly_well_typed_programs = seeds.map(mutated_well_typed_program)
arbitrary_texts = st.builds(Trial, st.text(max_size=30), st.binary(max_size=10))
