"""Finding out which number in an input gives the length of which sequence.

Values suggest it: a 50 may be the height of a later grid of 50 rows. But it may also be the width,
both, or a number of steps. So each guess is tried: the number is lowered, the extents are cut to
match, and the program says whether it can still read the input to its end.
"""

from __future__ import annotations

from collections.abc import Callable, Hashable, Iterator
from itertools import combinations

from gridlang.tools.judge.shrinking.edits import Dimension, Law, Part, cuts
from gridlang.tools.judge.shrinking.shape import INTEGER, Extent, Key, Number, Shape

LAWS: tuple[Law, ...] = (
    lambda n: n,
    lambda n: 2 * n,
    lambda n: n * n,
    lambda n: 2 ** min(n, 64),
    lambda n: n - 1,
    lambda n: n + 1,
    lambda n: 2 * n - 1,
    lambda n: 2 * n + 1,
)
# The sets of so many extents are tried for one number.
MOST_PARTS = 5
# A word with no size before it is cut only if it is too long to be a name or a command.
LONGEST_NAME = 10


class Sizes:
    """Matches numbers to the sequences that they size, by trying each guess on the program.

    `fits` says whether the program can read a text. Its answer holds for the same sites.
    """

    def __init__(self, fits: Callable[[str], bool]) -> None:
        self.fits = fits
        self.known: dict[Hashable, bool] = {}

    def dimensions(self, shape: Shape) -> list[Dimension]:
        """All that can be cut, in the order of the text."""
        guesses, taken = suggested(shape), set[Extent]()
        found: dict[Number, Dimension] = {}
        for widening in False, True:  # a square's one size takes what no other number has taken
            for number, parts in guesses.items():
                if (number in found) != widening:
                    continue
                held = found[number].parts if widening else ()
                free = [part for part in parts if taken.isdisjoint(part.extents)]
                free = [part for part in free if part.extents[0].is_side or not widening]
                choices = (Dimension(number, held + more) for more in subsets(free))
                if chosen := next((d for d in choices if self.holds(shape, d)), None):
                    found[number] = chosen
                    taken.update(extent for part in chosen.parts for extent in part.extents)
        unsized = [Dimension(None, (part,)) for part in loose(shape, taken)]
        dimensions = [*found.values(), *(d for d in unsized if self.holds(shape, d))]
        return sorted(dimensions, key=lambda d: (not d.is_records, d.parts[0].extents[0].start))

    def holds(self, shape: Shape, dimension: Dimension) -> bool:
        parts = [(part.extents[0].key, part.law, len(part.extents)) for part in dimension.parts]
        key = (dimension.number and dimension.number.key, *parts)
        if key not in self.known:
            text = next(cuts(shape, dimension, 1, False), None)
            self.known[key] = text is not None and self.fits(text)
        return self.known[key]


def suggested(shape: Shape) -> dict[Number, list[Part]]:
    """For each number, the extents that match it and come before its site is read again."""
    found: dict[Number, dict[tuple[Key, Law], list[Extent]]] = {}
    latest: dict[Key, Number] = {}
    coming = shape.numbers[::-1]
    for extent in shape.extents:
        while coming and coming[-1].span[0] < extent.start:
            latest[coming[-1].key] = coming[-1]
            coming.pop()
        for number in (number for number in latest.values() if number.value > 1):
            if law := next((law for law in LAWS if law(number.value) == extent.size), None):
                found.setdefault(number, {}).setdefault((extent.key, law), []).append(extent)
    guesses = {
        number: sorted((Part(law, alike) for (_, law), alike in kinds.items()), key=oddness)
        for number, kinds in found.items()
    }
    return dict(sorted(guesses.items(), key=lambda guess: (oddness(guess[1][0]), guess[0].span)))


def oddness(part: Part) -> int:
    return LAWS.index(part.law)


def subsets(parts: list[Part]) -> Iterator[tuple[Part, ...]]:
    for count in range(1, MOST_PARTS + 1):
        yield from combinations(parts[:MOST_PARTS], count)


def loose(shape: Shape, taken: set[Extent]) -> Iterator[Part]:
    """The extents that have no size. Those of one site are cut together if all are as long."""
    kinds: dict[Key, list[Extent]] = {}
    for extent in shape.extents:
        if extent not in taken and not is_whole(shape, extent):
            kinds.setdefault(extent.key, []).append(extent)
    for alike in kinds.values():
        groups = [alike] if len({e.size for e in alike}) == 1 else [[extent] for extent in alike]
        yield from (Part(LAWS[0], group) for group in groups)


def is_whole(shape: Shape, extent: Extent) -> bool:
    """Whether it is a word that would be something else with fewer letters."""
    if extent.key[1] != "letters":
        return False
    word = shape.text[extent.start : extent.start + extent.size]
    return len(word) <= LONGEST_NAME or bool(INTEGER.fullmatch(word))
