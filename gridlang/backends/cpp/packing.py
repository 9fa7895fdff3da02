"""Minifies C++: makes a file shorter without changing what it means."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Callable, Container, Iterator
from functools import reduce
from heapq import nlargest
from itertools import count, product
from string import ascii_letters, digits

TEXT = r""""(?:[^"\\\n]|\\.)*"|'(?:[^'\\\n]|\\.)+'"""
COMMENT = re.compile(rf"({TEXT})| *//.*")
# A space matters between two words or two signs, and in a directive.
SPACE = re.compile(rf"({TEXT}|^#.*|(?<=\w) (?=\w)|(?<=[-+*/&|<>=!:]) (?=[-+*/&|<>=:]))| +", re.M)
# Compilers warn of a statement that follows an `if`'s own on one line, so that keeps its line end.
PLAIN_LINE = re.compile(r"(?<=[;{}]\n)((?!#|.*\b(?:if|for|while|else|do)\b).*;)\n(?!#)")
LINE_END = re.compile(r"(^#.*\n)|(?<=[{},])\n(?!#)|\n(?=})", re.MULTILINE)
WORD = re.compile(rf"{TEXT}|^#include.*|^#\w+|\w+", re.MULTILINE)

# The words of C++ and of its library that the core and the emitter use.
FIXED = """
    and auto bool break case char class const constexpr continue decltype default delete do double
    else enum explicit false for goto if inline int long namespace new noexcept not nullptr operator
    or override return signed sizeof static static_assert static_cast struct template this true
    typename unsigned using virtual void volatile while xor mutable float short switch friend union
    define defined endif ifdef ifndef always_inline cold hot maybe_unused no_unique_address noinline
    noreturn optimize optnone pure begin end main gridlang SANITIZED USUALLY RARELY
    INT64_MAX INT64_MIN int64_t size_t uint32_t uint8_t atoi calloc exit fprintf free malloc memchr
    memcmp memcpy memmem memmove read realloc snprintf stderr strchr strlen strtod write
    POLLIN SEEK_CUR lseek poll pollfd
"""
FIXED_NAMES = frozenset(FIXED.split())

# The arguments of a macro are found before they are expanded, so these calls stay as they are.
BRACKETS = reduce(lambda inner, _: rf"\((?:{TEXT}|[^()\"']|{inner})*\)", range(8), "(?!)")
HINT = rf"(?:USUALLY|RARELY){BRACKETS}"
SIGNS = r"[-+*/%&|^<>=!:.]"
TOKEN = re.compile(rf"^#.*|{TEXT}|{HINT}|\d[\w.]*(?:-\d+)?|\w+|{SIGNS}+|[^ ]", re.MULTILINE)
WOULD_JOIN = re.compile(rf"""(?<=[\w"'])\0(?=[\w"'])|(?<={SIGNS})\0(?={SIGNS})""")
LONGEST_RUN, RUNS_TRIED = 6, 1500
ROUNDS = 5


def without_comments(code: str) -> str:
    return re.sub(r"\n\s*\n", "\n", COMMENT.sub(lambda match: match[1] or "", code))


def without_spaces(code: str) -> str:
    """The code has no comments."""
    code = PLAIN_LINE.sub(r"\1", SPACE.sub(lambda match: match[1] or "", code))
    return LINE_END.sub(lambda match: match[1] or "", code)


def with_short_names(code: str) -> str:
    """The commonest names get the shortest new ones, and common runs of tokens become macros.

    The code has no comments.
    """
    prologue, start, rest = code.partition("namespace gridlang")
    counts = Counter(WORD.findall(code))
    unused = spare_names(counts)
    own = [name for name, _ in counts.most_common() if is_own(name)]
    short = dict(zip(own, unused, strict=False))

    def renamed(text: str) -> str:
        return WORD.sub(lambda match: short.get(match[0], match[0]), text)

    macros, rest = abbreviated(TOKEN.findall(renamed(rest)), unused)
    return renamed(prologue) + macros + start + rest


def squeezed(code: str) -> str:
    """Shorter than `with_short_names`, and slower: macros are made of macros, and named last."""
    prologue, start, rest = code.partition("namespace gridlang")
    names, macros = (f"macro{number}_" for number in count()), ""
    for _ in range(ROUNDS):
        more, rest = abbreviated(TOKEN.findall(rest), names, size_of=packed_size)
        macros += more
    return with_names_by_frequency(prologue + macros + start + rest)


def packed_size(token: str) -> int:
    """About how long a token will be when the names are short."""
    return 2 if is_own(token) else len(token)


def with_names_by_frequency(code: str) -> str:
    counts = Counter(WORD.findall(code))
    own = [name for name, _ in counts.most_common() if is_own(name)]
    short = dict(zip(own, spare_names(counts), strict=False))
    return WORD.sub(lambda match: short.get(match[0], match[0]), code)


def spare_names(taken: Container[str]) -> Iterator[str]:
    for size in 1, 2, 3:
        for letters in product(ascii_letters, *[ascii_letters + digits] * (size - 1)):
            if (name := "".join(letters)) not in taken and name not in FIXED_NAMES:
                yield name


def abbreviated(
    tokens: list[str], names: Iterator[str], size_of: Callable[[str], int] = len
) -> tuple[str, str]:
    """Definitions of macros, and the code that uses them."""
    runs = Counter(
        run
        for size in range(1, LONGEST_RUN + 1)
        for run in zip(*(tokens[skipped:] for skipped in range(size)), strict=False)
    )

    def saving(run: tuple[str, ...], count: int) -> int:
        size = sum(map(size_of, run))  # a macro's name takes two letters, and often a space or two
        return (size - 3) * count - size - len("#define ab \n")

    code, macros = "".join(f"\1{token}\0" for token in tokens), ""
    repeated = (
        run for run, count in runs.items() if count > 1 and not {"\n", "#"} & {*"".join(run)}
    )
    for run in nlargest(RUNS_TRIED, repeated, key=lambda run: saving(run, runs[run])):
        marked = "".join(f"\1{token}\0" for token in run)
        if saving(run, code.count(marked)) > 0:
            name = next(names)
            code, macros = (
                code.replace(marked, f"\1{name}\0"),
                f"{macros}#define {name} {spaced(marked)}\n",
            )
    return macros, spaced(code)


def spaced(marked: str) -> str:
    """Tokens that each start with a byte 1 and end with a byte 0, with the spaces they need."""
    return WOULD_JOIN.sub(" ", marked.replace("\1", "")).replace("\0", "")


def is_own(name: str) -> bool:
    return len(name) > 2 and name.isidentifier() and name[0] != "_" and name not in FIXED_NAMES
