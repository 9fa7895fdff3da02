"""Static types, and their unification.

A type that is not known yet, such as the item of `[]`, is a hole. Unifying a hole with a type links
the two for good, so every place that shares the hole learns the type at once.
"""

from __future__ import annotations

import re
from collections.abc import Iterator


class Type:
    """A static type. `name` is a key of `NOUNS`, "tuple", "record", "piece", or "?" (a hole).

    A `flavor` tells apart types that are the same to a back end: the space of a grid or a region,
    and a frozen set from a tuple. It is unified like a part, and made `PLAIN` after checking.
    """

    def __init__(
        self,
        name: str,
        *parts: Type,
        record: tuple[str, tuple[str, ...]] | None = None,
        flavor: Type | None = None,
    ):
        self._flavor = flavor
        self._name = name
        self._parts = parts
        self._record = record  # a record's name and the names of its fields
        self._kind: str | None = None
        self._link: Type | None = None

    @property
    def root(self) -> Type:
        found = self
        while found._link is not None:
            found = found._link
        return found

    @property
    def name(self) -> str:
        return (self if self._link is None else self.root)._name  # the checker's hottest line

    @property
    def parts(self) -> tuple[Type, ...]:
        return (self if self._link is None else self.root)._parts

    @property
    def record(self) -> tuple[str, tuple[str, ...]] | None:
        return self.root._record

    @property
    def flavor(self) -> Type:
        return (self.root._flavor or PLAIN).root

    @property
    def traits(self) -> tuple[str, ...]:
        """The words of its flavor, such as "frozen" or "endless"."""
        record = self.flavor.record
        return record[1] if record else ()

    def flavored(self, flavor: Type | None) -> Type:
        other = Type(self.name, *self.parts, flavor=flavor)
        other._kind = self.root._kind
        return other

    def make_plain(self) -> None:
        """Let go of this flavor, in every type that has it."""
        self._link = PLAIN

    def make_number(self) -> None:
        """Turn the type of a piece into the integer that it is to a back end. `kind` names it."""
        assert self._record is not None
        self._name, self._kind, self._record = "int", self._record[0], None

    @property
    def rank(self) -> int:
        """How many axes a grid, a region or a position has; 0 for any other type."""
        if self.name in ("grid", "region"):
            return next((int(trait[0]) for trait in self.traits if trait.endswith("-D")), 2)
        is_position = self.name == "tuple" and all(part.name == "int" for part in self.parts)
        return len(self.parts) if is_position and len(self.parts) > 1 else 0

    @property
    def kind(self) -> str | None:
        """The kind of a region, if it is always the same. It serves only to find errors early."""
        if self.name == "grid":
            return "rectangle" if self.rank == 2 else "cells"
        return self.root._kind

    def within(self) -> Iterator[Type]:
        """This type and each different one inside it."""
        waiting, seen = [self.root], {self.root}
        while waiting:
            yield (found := waiting.pop())
            fresh = [part.root for part in found.parts if part.root not in seen]
            seen.update(fresh)
            waiting += fresh

    def contains(self, *names: str) -> bool:
        return any(part.name in names for part in self.within())

    @property
    def is_number(self) -> bool:
        return self.name in ("int", "bool")

    @property
    def is_pair(self) -> bool:
        return self.name == "tuple" and self.rank == 2

    @property
    def is_plural(self) -> bool:
        return self.name == "list" and self.parts[0].name == "region"

    @property
    def is_immutable(self) -> bool:
        return not self.contains(*CONTAINERS, "grid", "region")

    def __str__(self) -> str:
        return describe(self)


CONTAINERS = ("list", "set", "map", "queue", "heap")
INT, BOOL, TEXT, NOTHING = Type("int"), Type("bool"), Type("text"), Type("nothing")
FLOAT, PLAIN = Type("float"), Type("flavor")
PAIR = Type("tuple", INT, INT)
ABSENT, BLOCK = Type("absent"), Type("block")
RANGE = Type("range", INT)


def hole() -> Type:
    return Type("?")


def position_type(rank: int) -> Type:
    return PAIR if rank == 2 else Type("tuple", *[INT] * rank)


def region_type(cell: Type, kind: str | None = None, space: Type | None = None) -> Type:
    made = Type("region", cell, flavor=space)
    made._kind = kind
    return made


def unify(left: Type, right: Type) -> bool:
    """Make the two types equal if they can be. If they cannot, nothing changes."""
    linked: list[tuple[Type, Type, str | None]] = []
    waiting, done = [(left, right)], set()
    while waiting:
        a, b = (side.root for side in waiting.pop())
        if a is b or (a, b) in done:
            continue
        done.add((a, b))
        if b.name == "?":
            a, b = b, a
        if a.name == "?":
            agree = a not in b.within()
        else:
            agree = (a.name, a.record, len(a.parts)) == (b.name, b.record, len(b.parts))
            waiting += zip(a.parts, b.parts, strict=False)
            if a._flavor or b._flavor:
                waiting.append((a.flavor, b.flavor))
        if not agree:
            for source, target, kind in reversed(linked):
                source._link, target._kind = None, kind
            return False
        if a.name in (
            "?",
            "region",
        ):  # regions are linked too, so that they share what kind is known
            linked.append((a, b, b._kind))
            if a.name == "region" and a._kind != b._kind:
                b._kind = None
            a._link = b
    return True


def outline(type: Type) -> tuple[object, ...]:
    """A value that is equal for equal types, and changes when more is learnt about one."""
    numbers: dict[object, int] = {}
    known: dict[Type, int] = {}

    def number(part: Type) -> int:
        part = part.root
        if part not in known:
            name = part if part.name == "?" else part.name
            key = (name, part.kind, part.record, part.traits, *map(number, part.parts))
            known[part] = numbers.setdefault(key, len(numbers))
        return known[part]

    number(type)
    return tuple(numbers)


def parse_type(text: str, holes: dict[str, Type]) -> Type:
    """Read `map[K, list[int]]`. A capitalised name is the hole of that name in `holes`.

    Its grids and regions lie in one space, which is the hole "Space", and `holes` may say
    that a "pair" is a position of more axes.
    """
    tokens = re.findall(r"\w+|\S", text)[::-1]
    simple = {
        "int": INT,
        "bool": BOOL,
        "text": TEXT,
        "float": FLOAT,
        "nothing": NOTHING,
        "pair": holes.get("pair", PAIR),
        "range": RANGE,
    }

    def parse() -> Type:
        name, parts = tokens.pop(), list[Type]()
        while tokens and tokens[-1] == ("," if parts else "["):
            tokens.pop()
            parts.append(parse())
        if parts:
            tokens.pop()
            space = holes.setdefault("Space", hole()) if name in ("grid", "region", "box") else None
            if name == "box":
                return region_type(parts[0], "rectangle", space)
            return Type(name, *parts, flavor=space)
        return holes.setdefault(name, hole()) if name[0].isupper() else simple[name]

    return parse()


NOUNS = {
    "int": ("an integer", "integers"),
    "bool": ("a truth value", "truth values"),
    "float": ("a float", "floats"),
    "text": ("text", "texts"),
    "nothing": ("nothing", "nothing"),
    "range": ("a range", "ranges"),
    "list": ("a list", "lists"),
    "seq": ("a tuple", "tuples"),  # of any length, with items of one type
    "set": ("a set", "sets"),
    "map": ("a map", "maps"),
    "queue": ("a queue", "queues"),
    "heap": ("a heap", "heaps"),
    "grid": ("a grid", "grids"),
    "region": ("a region", "regions"),
    "formula": ("an expression in `it`", "expressions in `it`"),  # as a phrase's body gets it
    "absent": ("left out", "left out"),  # an optional operand, likewise
    "block": ("a block", "blocks"),  # that of a phrase, likewise
    "each": ("a list", "lists"),  # in a signature: anything that a `for` can go through
    "?": ("a value", "values"),
}


def describe(type: Type, many: bool = False, depth: int = 3) -> str:
    """The type in a user's words: `a list of positions`."""
    if type.record and type.record[0] == "frozen grid":
        return describe(Type("grid", *type.parts[2].parts), many, depth)
    if type.record and not type.record[0].isidentifier():  # the prelude's own
        return f"{type.record[0]}s" if many else f"a {type.record[0]}"
    if type.record:
        return f"{type.record[0]} {type.name}s" if many else f"a {type.name} {type.record[0]}"
    if type.is_pair:
        return "positions" if many else "a position"
    if type.name == "tuple":
        shown = [describe(part, False, depth - 1) for part in type.parts[: 6 * bool(depth)]]
        shown += ["..."] * (len(shown) < len(type.parts))
        return f"{'tuples' if many else 'a tuple'} ({', '.join(shown)})"
    noun = NOUNS["set" if "frozen" in type.traits else type.name][many]
    if traits := " ".join(type.traits):
        article = "" if many else "an " if traits[0] == "e" else "a "
        noun = f"{article}{traits} {noun.removeprefix('a ')}"
    if type.name == "range" or not depth or all(part.name == "?" for part in type.parts):
        return noun
    parts = [describe(part, True, depth - 1) for part in type.parts]
    if type.name == "map":
        return f"{noun} from {parts[0]} to {parts[1]}"
    return f"{noun} of {'any number of ' * (type.name == 'seq' and not traits)}{parts[0]}"
