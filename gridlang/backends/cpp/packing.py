"""Minifies C++: makes a file shorter without changing what it means."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Container, Iterator
from itertools import count, product
from string import ascii_letters, digits
from typing import NamedTuple

from gridlang.backends.cpp.macros import abbreviated
from gridlang.backends.cpp.tokens import TEXT, joined, tokens_of

COMMENT = re.compile(rf"({TEXT})|^ *//.*\n| *//.*", re.MULTILINE)
WORD = re.compile(rf"{TEXT}|^#(?:include|pragma).*|^#\w+|\d[\w.]*|\w+", re.MULTILINE)
NAMESPACE = "namespace gridlang"
NO_LAYOUT = '#pragma GCC diagnostic ignored "-Wmisleading-indentation"\n'
FAILING = ("fail", "require", "unusual")
HINTS = {"USUALLY": "1", "RARELY": "0"}

# The words of C++ and of its library that the core and the emitter use.
FIXED = """
    and auto bool break case char class const constexpr continue decltype default delete do double
    else enum explicit false for goto if inline int long namespace new noexcept not nullptr operator
    or override return signed sizeof static static_assert static_cast struct template this true
    typename unsigned using virtual void volatile while xor mutable float short switch friend union
    define defined endif ifdef ifndef always_inline cold hot maybe_unused no_unique_address noinline
    noreturn optimize optnone pure begin end main gridlang SANITIZED
    INT64_MAX INT64_MIN int64_t size_t uint32_t uint8_t atoi calloc exit fprintf free malloc memchr
    memcmp memcpy memmem memmove read realloc snprintf stderr strchr strlen strtod write
    POLLIN SEEK_CUR lseek poll pollfd mmap MAP_ANON MAP_PRIVATE PROT_READ PROT_WRITE extern
    ConvertThreadToFiber CreateFiberEx SwitchToFiber
"""
FIXED_NAMES = frozenset(FIXED.split())


def without_comments(code: str) -> str:
    """It is indented with tabs, too."""
    code = COMMENT.sub(lambda match: match[1] or "", code)
    return re.sub(r"(?m)^(?:    )+", lambda match: "\t" * (len(match[0]) // 4), code)


def without_messages(code: str) -> str:
    """Every failure has one message, and still its own line."""
    tokens, callers = tokens_of(code), [""]
    for place, token in enumerate(tokens):
        if token == "(":
            callers.append(tokens[place - 1])
        elif token == ")" and callers.pop() in FAILING and tokens[place - 1][0] == '"':
            tokens[place - 1] = '"`gridlang run` says why"'
    return joined(tokens)


def packed(code: str, rest: str = "") -> str:
    """The code with short names, and macros for what it repeats. `rest` follows it as it is."""
    prologue, _, body = without_comments(code).partition(NAMESPACE)
    kept = set(WORD.findall(rest)) | FIXED_NAMES
    tokens = with_hints_expanded(tokens_of(body)[1:])
    tokens = with_locals_numbered(tokens, kept | set(WORD.findall(prologue)))
    macros, tokens = abbreviated(tokens, lambda token: 2 if is_own(token, kept) else len(token))
    lines = [f"#define {name} {joined(run, may_wrap=False)}\n" for name, run in macros.items()]
    text = "".join([prologue, NO_LAYOUT, *lines, NAMESPACE, "{", joined(tokens)])
    return f"{with_short_names(text, kept)}\n{rest}"


def is_own(name: str, kept: Container[str]) -> bool:
    return name.isidentifier() and name[0] != "_" and name not in kept


def with_hints_expanded(tokens: list[str]) -> list[str]:
    """A macro's arguments are found before they are expanded, so no macro may be in `RARELY(x)`."""
    result: list[str] = []
    endings: list[list[str]] = []
    for before, token in zip(["", *tokens], tokens, strict=False):
        if token == "(":
            endings.append([")", ",", HINTS[before], ")"] if before in HINTS else [")"])
        if token in HINTS:
            result += ["__builtin_expect", "(", "!", "!"]
        else:
            result += endings.pop() if token == ")" else [token]
    return result


def with_locals_numbered(tokens: list[str], kept: set[str]) -> list[str]:
    """Names that are never in scope together become one, so that more of the code repeats."""
    shared = kept | shared_names(tokens)
    result: list[str] = []
    start = depth = 0
    for end, token in enumerate(tokens, 1):
        depth += (token in ("(", "{")) - (token in (")", "}"))
        if (depth <= 0 and token in (";", "}")) or end == len(tokens):
            numbers = local_numbers(tokens[start:end], shared)
            result += [f"local{numbers[t]}__" if t in numbers else t for t in tokens[start:end]]
            start, depth = end, 0
    return result


def shared_names(tokens: list[str]) -> set[str]:
    """Members, labels, and all that is named outside the bodies and parameters of functions."""
    found: set[str] = set()
    hides, is_type = [False], False
    for before, token in zip(["", *tokens], tokens, strict=False):
        if token[0] == "#":
            found.update(WORD.findall(token))
        elif not hides[-1] or before in (".", "->", "::", "goto", "*" * (len(hides) == 2)):
            found.add(token)
        if token in ("(", "{"):
            hides.append(hides[-1] or not (is_type and token == "{"))
        elif token in (")", "}") and len(hides) > 1:
            hides.pop()
        is_type = token in ("struct", "enum") or (is_type and token not in ("{", ";"))
    return found


def local_numbers(tokens: list[str], shared: set[str]) -> dict[str, int]:
    """A number for each local name of a definition: the lowest that no name in its scope has."""
    places: dict[str, list[int]] = {}
    for place, token in enumerate(tokens):
        if is_own(token, shared):
            places.setdefault(token, []).append(place)
    spans = sorted(scopes_in(tokens), key=lambda scope: scope.end - scope.start)
    scopes = {
        name: next(one for one in spans if one.start <= found[0] and found[-1] <= one.end)
        for name, found in places.items()
    }
    rivals = {name: set[str]() for name in places}
    for name, scope in scopes.items():
        for other in rivals.keys() & tokens[scope.head : scope.end]:
            rivals[name].add(other)
            rivals[other].add(name)
    numbers: dict[str, int] = {}
    for name in sorted(places, key=lambda name: scopes[name].end - scopes[name].start):
        taken = {numbers.get(other) for other in rivals[name]}
        numbers[name] = next(number for number in count() if number not in taken)
    return numbers


class Scope(NamedTuple):
    head: int  # where its statement starts, whose own names the block may not declare again
    start: int
    end: int


def scopes_in(tokens: list[str]) -> Iterator[Scope]:
    """The whole, each block, and each `for` that has a block."""
    yield Scope(0, 0, len(tokens))
    opened: list[tuple[int, int]] = []  # each open bracket, and where its statement starts
    head, loop = 0, {}
    for place, token in enumerate(tokens):
        if token in ("(", "{"):
            opened.append((place, head))
            head = place + 1 if token == "{" else head
        elif token in (")", "}") and opened:
            start, head = opened.pop()
            if token == ")" and tokens[start - 1] == "for":
                loop[place + 1] = start
            elif token == "}":
                yield Scope(head, start, place)
                if start in loop:
                    yield Scope(head, loop[start], place)
                    head = place + 1
        is_in_block = not opened or tokens[opened[-1][0]] == "{"
        if token == ";" and is_in_block and tokens[place + 1 : place + 2] != ["else"]:
            head = place + 1


def with_short_names(code: str, kept: set[str]) -> str:
    """The commonest names get the shortest new ones."""
    own = [name for name, _ in Counter(WORD.findall(code)).most_common() if is_own(name, kept)]
    short = dict(zip(own, spare_names(kept), strict=False))
    return WORD.sub(lambda match: short.get(match[0], match[0]), code)


def spare_names(taken: Container[str]) -> Iterator[str]:
    for size in 1, 2, 3:
        for letters in product(ascii_letters, *[ascii_letters + digits] * (size - 1)):
            if (name := "".join(letters)) not in taken:
                yield name
