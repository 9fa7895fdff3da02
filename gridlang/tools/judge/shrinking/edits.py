"""Generating smaller candidates for an input, the largest reductions first."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from itertools import islice, product

from gridlang.tools.judge.shrinking.reads import Span
from gridlang.tools.judge.shrinking.shape import INTEGER, Extent, Number, Shape

Edit = tuple[Span, str]
Law = Callable[[int], int]

# In a quick round each amount is cut at no more places than this.
QUICK_PLACES = 3
# Up to this size, each row of a square is tried with each column.
SMALL_SQUARE = 6


@dataclass(frozen=True)
class Part:
    """The sequences that one `read` takes, and the formula that gives their length.

    For a grid of 2n rows, `extents` has the rows and `law` maps n to 2n.
    """

    law: Law
    extents: list[Extent]


@dataclass(frozen=True)
class Dimension:
    """Sequences that must be shortened together, and the number in the input that sizes them.

    A square grid's rows and columns are one dimension. `number` is None if the input states no
    size.
    """

    number: Number | None
    parts: tuple[Part, ...]

    @property
    def size(self) -> int:
        return self.number.value if self.number else self.parts[0].extents[0].size

    @property
    def is_records(self) -> bool:
        return all(part.extents[0].key[1] in ("records", "headed records") for part in self.parts)


@dataclass(frozen=True)
class Value:
    """An integer that may be lowered as far as `floor`."""

    span: Span
    value: int
    floor: int


def applied(text: str, edits: Iterable[Edit]) -> str:
    """An edit that lies within a deletion is lost with it."""
    pieces, done = [], 0
    for (start, end), new in sorted(edits, key=lambda edit: (edit[0][0], -edit[0][1])):
        if start >= done:
            pieces += [text[done:start], new]
        done = max(done, end)
    return "".join(pieces) + text[done:]


def removal(run: list[Span], at: int, count: int) -> Edit:
    """The items go with the gap after them, or at the end of the run with the gap before."""
    if at + count < len(run):
        return (run[at][0], run[at + count][0]), ""
    return (run[at - 1][1], run[-1][1]), ""


def amounts(size: int) -> list[int]:
    """Powers of two keep an even size even."""
    powers = (1 << power for power in range(size.bit_length()))
    return sorted({n for n in (size - 1, size - 2, size // 2, *powers) if 0 < n < size})[::-1]


def places(size: int, count: int) -> list[int]:
    """Where `count` of `size` items may be cut: the end, the start, the middle, then all over."""
    room = size - count
    spots = room, 0, room // 2, *range(0, room, count), 1, room - 1
    return [spot for spot in dict.fromkeys(spots) if 0 <= spot <= room]


def shorter(
    shape: Shape, dimension: Dimension, points: list[Number], shortest_side: int, full: bool
) -> Iterator[str]:
    sides = [part.law for part in dimension.parts if part.extents[0].is_side]
    for amount in amounts(dimension.size):
        if all(law(dimension.size - amount) >= shortest_side for law in sides):
            yield from cuts(shape, dimension, amount, full, points)


def cuts(
    shape: Shape, dimension: Dimension, amount: int, full: bool, points: Iterable[Number] = ()
) -> Iterator[str]:
    """The texts in which the size is less by `amount`. `points` may be coordinates within it."""
    size, parts = dimension.size, dimension.parts
    counts = [part.law(size) - part.law(size - amount) for part in parts]
    if any(part.law(size - amount) < 1 for part in parts):
        return
    choices = [places(part.law(size), count) for part, count in zip(parts, counts, strict=True)]
    together: Iterable[tuple[int, ...]] = zip(*choices, strict=False)
    if not full:
        together = islice(together, QUICK_PLACES)
    elif len(parts) == 2:
        together = [*together, *product(*(c if size <= SMALL_SQUARE else c[:2] for c in choices))]
    for chosen in together:
        edits = [(dimension.number.span, str(size - amount))] if dimension.number else []
        moves: list[Edit] = []
        for part, at, count in zip(parts, chosen, counts, strict=True):
            edits += [removal(run, at, count) for extent in part.extents for run in extent.runs]
            moves += renumbered(points, part.extents[0], at, count)
        yield applied(shape.text, edits)
        if moves:
            yield applied(shape.text, edits + moves)


def renumbered(points: Iterable[Number], extent: Extent, at: int, count: int) -> Iterator[Edit]:
    """Coordinates follow the cells that they name. A record has a row first and a column next."""
    parity = {"rows": 0, "columns": 1}.get(str(extent.key[1]))
    for point in points:
        if point.index % 2 == parity and max(at, 1) < point.value <= extent.size:
            yield point.span, str(max(point.value - count, at, 1))


def lower(text: str, values: list[Value], full: bool) -> Iterator[str]:
    """The values of one field or one grid, lowered together."""
    high = [value for value in values if value.value != value.floor]
    if len(values) == 1:
        yield from (applied(text, [(v.span, str(step))]) for v in high for step in steps(v))
        return
    floors = [(value.span, str(value.floor)) for value in high]
    if floors:
        yield applied(text, floors)
    positive = sorted({value.value for value in values if value.value > 0})
    ranks = {value: rank for rank, value in enumerate(positive, 1)}
    yield applied(text, [(v.span, str(max(ranks[v.value], v.floor))) for v in high if v.value > 0])
    if full:
        yield from in_chunks(text, floors)


def steps(value: Value) -> list[int]:
    """The nearer values between it and its floor, that one first."""
    floor, gap = value.floor, abs(value.value - value.floor)
    sign = 1 if value.value > floor else -1
    distances = {0, 1, 2, 3, gap // 100, gap // 10, gap // 2, gap * 3 // 4}
    distances |= {gap - 2, gap - 1} if gap < 20 else set()
    return [floor + sign * distance for distance in sorted(distances) if 0 <= distance < gap]


def plainer(text: str, cells: list[Span]) -> Iterator[str]:
    """Cells of text become the background: a dot if there is one, or else the commonest."""
    tally = Counter(text[start:end] for start, end in cells)
    background = "." if "." in tally else tally.most_common(1)[0][0]
    others = [cell for cell in cells if text[slice(*cell)] != background]
    # What there is only one of is likely the start or the goal, and must stay.
    return in_chunks(text, [(c, background) for c in others if tally[text[slice(*c)]] > 1])


def in_chunks(text: str, edits: list[Edit]) -> Iterator[str]:
    for count in amounts(len(edits) + 1):
        for at in places(len(edits), count):
            yield applied(text, edits[at : at + count])


def values_in(text: str, cells: list[Span]) -> list[Value]:
    """Those of a grid or a list; none unless all its cells are integers."""
    if not all(INTEGER.fullmatch(text, *cell) for cell in cells):
        return []
    values = [int(text[start:end]) for start, end in cells]
    has_zero = 0 in values
    return [Value(c, v, floor_of(v, has_zero)) for c, v in zip(cells, values, strict=True)]


def fields_of(numbers: list[Number]) -> list[list[Value]]:
    """The numbers by their place in the program.

    None may sink below a smaller one before it in its record, as that may be the start of a range.
    """
    zeros = {number.key for number in numbers if number.value == 0}
    fields: dict[object, list[Value]] = {}
    for at, number in enumerate(numbers):
        before = (n for n in numbers[max(at - number.index, 0) : at] if n.read is number.read)
        bounds = [n.value for n in before if 0 < n.value <= number.value]
        floor = max([floor_of(number.value, number.key in zeros), *bounds])
        fields.setdefault(number.key, []).append(Value(number.span, number.value, floor))
    return list(fields.values())


def floor_of(value: int, has_zero: bool) -> int:
    """Where there is no 0, the constraints may well allow none."""
    return 0 if has_zero else 1 if value > 0 else -1
