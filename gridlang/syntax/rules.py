"""The rule of a phrase, as a value: its words, its operands and its optional parts.

`rule_reader` makes these from Lark's notation, and `grammar` composes them with the core.
"""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property

from gridlang.diagnostics import Span

# Where a phrase may stand; core.lark explains each.
SLOTS = ("compound", "verb", "maker", "selection", "relation", "place", "primary")

REGIONS = ("region", "subject")
BINDERS = ("binder", "targets")  # names that a block binds; they go to no parameter
OPERANDS = (
    *REGIONS, "value", "condition", "formula", "operand", "direction", "located", "range",
    "changes", "block", *BINDERS,
)  # fmt: skip
# A parameter with one of these annotations takes no operand, but the grid that the phrase lies in.
AREAS = ("Area", "IntArea", "CurrentGrid")


@dataclass(frozen=True)
class Words:
    """What one pair of quotes holds: a word, several, or a comma."""

    text: str


@dataclass(frozen=True)
class Operand:
    kind: str  # one of `OPERANDS`


@dataclass(frozen=True)
class Choice:
    """An operand that is one of several fixed spellings. Its value is the one that was written."""

    alternatives: tuple[Parts, ...]

    @property
    def spellings(self) -> list[str]:
        return [text for parts in self.alternatives for text in spelled(parts)]


@dataclass(frozen=True)
class Optional:
    parts: Parts


Part = Words | Operand | Choice | Optional
Parts = tuple[Part, ...]


def choice_of(*spellings: str) -> Choice:
    return Choice(tuple((Words(text),) for text in spellings))


CORE_CHOICES = {
    "turning": choice_of("clockwise", "counterclockwise"),
    "axis": choice_of("left-right", "top-bottom"),
}


@dataclass(eq=False)
class Rule:
    """`%extend SLOT: PARTS -> NAME`. The function of that name is the phrase's meaning."""

    slot: str
    parts: Parts
    name: str
    span: Span
    labels: Sequence[str] = ()  # the names of the parameters that take its operands, once known

    @cached_property
    def operands(self) -> list[tuple[Operand | Choice, bool]]:
        """Each in order, with whether it may be left out."""
        return [(part, may) for part, may in flattened(self.parts) if not isinstance(part, Words)]

    @cached_property
    def arguments(self) -> list[tuple[Operand | Choice, bool]]:
        """The operands that go to parameters."""
        return [found for found in self.operands if not is_binder(found[0])]

    @cached_property
    def words(self) -> list[str]:
        """Its keywords, in order."""
        texts = [shown(part) for part, _ in flattened(self.parts) if not isinstance(part, Operand)]
        return re.findall(r"\w+", " ".join(texts))

    @property
    def usage(self) -> str:
        """How it is written: `shift REGION DIRECTION [by K] [filling VALUE]`."""
        labels = list(self.labels) if len(self.labels) == len(self.arguments) else []

        def show(part: Part) -> str:
            if isinstance(part, Optional):
                return f"[{' '.join(map(show, part.parts))}]"
            label = (
                labels.pop(0) if labels and not (isinstance(part, Words) or is_binder(part)) else ""
            )
            if isinstance(part, Operand) and part.kind in ("block", *BINDERS):
                return {"block": ":", "binder": "NAME", "targets": "NAMES"}[part.kind]
            return shown(part, label)

        return re.sub(r" ([,:])", r"\1", " ".join(map(show, self.parts)))


def is_binder(part: Part) -> bool:
    return isinstance(part, Operand) and part.kind in BINDERS


def flattened(
    parts: Parts, is_optional: bool = False
) -> Iterator[tuple[Words | Operand | Choice, bool]]:
    """The parts without their brackets, each with whether it is within some."""
    for part in parts:
        if isinstance(part, Optional):
            yield from flattened(part.parts, True)
        else:
            yield part, is_optional


def shown(part: Part, label: str = "") -> str:
    match part:
        case Words(text=text):
            return text
        case Operand(kind=kind):
            return (label or kind).upper().replace("_", "-")
        case Optional(parts=parts):
            return f"[{' '.join(map(shown, parts))}]"
    return "/".join(" ".join(map(shown, parts)) for parts in part.alternatives)


def spelled(parts: Parts, operands: dict[str, str] | None = None) -> list[str]:
    """Every way to write these parts. An operand is its kind, or what `operands` has for that."""
    ways = [""]
    for part in parts:
        match part:
            case Words(text=text):
                own = [text]
            case Operand(kind=kind):
                own = [operands[kind] if operands else kind.upper()]
            case Choice():
                own = part.spellings
            case Optional(parts=inner):
                own = ["", *spelled(inner, operands)]
        ways = [f"{start} {end}".strip() for start in ways for end in own]
    return list(dict.fromkeys(ways))
