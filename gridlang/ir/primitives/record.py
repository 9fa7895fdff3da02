"""The record that declares a primitive: its signature, code, effects and error message."""

from __future__ import annotations

import re
from typing import NamedTuple


class ErrorMessage(NamedTuple):
    """What the user is told when the primitive refuses. `{0}` quotes its first argument."""

    message: str
    hint: str = ""


class Primitive(NamedTuple):
    """One operation of the IR.

    `list.append` is the method `append` of lists, `int.+` an operator, `call.abs` a library
    function, and `core.write` a function that only the prelude may call. A name with several forms
    has the number of its arguments after a slash.

    In a signature a capital letter is one type throughout, `any` is any type, `each[T]` is anything
    that a `for` can go through, and `T...` is any number of arguments.

    `does` lists the effects, in the words of `ir.effects`. Reading a grid or a container is left
    out, as it follows from the types of the arguments.

    In code, `{0}` is the first argument and `{...}` all of them. In Python, `{0*}` is an argument
    that is only gone through once, and `$module.name` is imported from the runtime or, failing
    that, the standard library. Without `cpp`, the C++ calls the core's function of the same name.
    `failure` is for code that does not raise a `Fault` in its own words.
    """

    name: str
    signature: str
    python: str
    does: str = ""
    cpp: str = ""
    failure: ErrorMessage | None = None
    python_once: str = ""  # an iterator, for a list that is only gone through once
    python_for_two: str = ""  # where two arguments need other code than any other number

    @property
    def parameters(self) -> list[str]:
        listed = self.signature.partition("->")[0]
        return re.findall(r"\w+(?:\[(?:[^][]|\[[^]]*\])*\])?(?:\.\.\.)?", listed)

    @property
    def result(self) -> str:
        return self.signature.partition("-> ")[2]

    @property
    def effects(self) -> list[str]:
        return self.does.split()


BAD_INDEX = ErrorMessage("index {index} is outside the {noun} ({bounds})")
BAD_PADDING = ErrorMessage("text is padded with a single character")
BY_ZERO = ErrorMessage("cannot divide {0} by 0")
NEGATIVE_CHOICE = ErrorMessage("cannot choose a negative number of items")
NO_STEP = ErrorMessage("a step cannot be 0")


def empty(noun: str) -> ErrorMessage:
    return ErrorMessage(f"the {noun} is empty", "test it first, as in `if items:`")


def not_in(noun: str) -> ErrorMessage:
    return ErrorMessage(f"{{1}} is not in the {noun}", "test with `in` first")
