"""Infers which tuples of a program are positions, in which grids, and which are directions.

All of them have one type, and so has a size or a pair of scores. Only their use tells them apart.
The analysis works by unification, as Steensgaard's does for pointers. Each variable and expression
has a *slot*, and two slots are merged when a value flows from one to the other. A collection shares
the slot of its items, and a tuple, record or map has one for each part. Uses then mark the slots:

- what indexes a grid, or comes out of one of its regions, is a position in that grid;
- what is turned, is written as `left` or the like, or is added to a position, is a direction.

A slot with no mark is not drawn, and a direction is never drawn as a position.
"""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from itertools import permutations

from gridlang.ir import nodes as ir
from gridlang.ir.types import Type

COLLECTIONS = ("list", "seq", "queue", "set", "heap")
DIRECTIONS = {"up": (-1, 0), "right": (0, 1), "down": (1, 0), "left": (0, -1)}
DIRECTION_WORDS = {*DIRECTIONS, "sides", "compass"}
DIRECTION_PARAMETERS = {"d", "direction", "heading"}  # of phrases
TURNS = ("pair.turn_left", "pair.turn_right")
KEY, VALUE = 0, 1  # the parts of a map, as of each of its items; a grid has only a VALUE
GRID = -1  # a part of a region, which shares the slot of its positions


class Slot:
    """A set of values that may flow into each other: a node of a union-find forest."""

    def __init__(self) -> None:
        self.parent = self
        self.parts: dict[int, Slot] = {}
        self.grids: set[Slot] = set()  # in which its values are positions
        self.indexes: set[tuple[Slot, int]] = set()  # of integers: along which axes of which grids
        self.is_direction = False

    @property
    def root(self) -> Slot:
        slot = self
        while slot.parent is not slot:
            slot.parent = slot.parent.parent
            slot = slot.parent
        return slot

    def part(self, number: int) -> Slot:
        return self.root.parts.setdefault(number, Slot()).root

    def merge(self, other: Slot) -> None:
        kept, gone = self.root, other.root
        if kept is not gone:
            gone.parent = kept
            for number, part in list(gone.parts.items()):
                kept.root.parts.setdefault(number, part).merge(part)


Typed = tuple[Type, Slot]


class Roles:
    """The slots of one program. Uses are gathered first, and applied when all slots are merged."""

    def __init__(self, program: ir.Program) -> None:
        self.slots: dict[object, Slot] = {}  # of variables, and of the results of functions
        self.uses: list[tuple[Slot, Slot]] = []  # a position, and its grid
        self.directions: list[Slot] = []
        self.sums: list[tuple[Slot, Slot, Slot, bool]] = []  # a + b, a, b; or else a - b
        self.tuples: list[tuple[Slot, int]] = []  # of integers, with their lengths
        self.anchors: dict[ir.Variable, ir.Variable] = {}  # the other operand of a sum
        self.coordinates: dict[tuple[ir.Variable, ...], Slot] = {}  # as in `grid[r, c]`
        self.bodies(program)
        self.mark()

    def of(self, owner: ir.Variable | ir.Function) -> Slot:
        if owner not in self.slots:
            self.slots[owner] = Slot()
        return self.slots[owner].root

    def grids_held_by(self, variable: ir.Variable) -> set[Slot]:
        parts = components(variable.type, self.of(variable))
        return {slot for type, slot in parts if type.name == "grid"}

    # Merging

    def bodies(self, program: ir.Program) -> None:
        for function in [None, *(f for f in program.functions if not f.is_built_in)]:
            result = self.of(function) if function else Slot()
            for statement in (function or program).body:
                self.statement(statement, result, Slot())

    def statement(self, node: ir.Node, result: Slot, outer: Slot) -> None:
        """`result` is the function's slot; `outer` the enclosing search's or comprehension's."""
        given = [
            self.value(c, result, outer) for c in node.children() if isinstance(c, ir.Expression)
        ]
        if isinstance(node, ir.Assign):
            self.bind(node.target, given[0])
        elif isinstance(node, ir.For):
            for item in items_of(node.source.type, given[0]):
                self.bind(node.target, item)
        elif isinstance(node, ir.Search):
            self.bind(node.target, outer := given[0])
        elif isinstance(node, ir.Go | ir.Yield):
            outer.merge(given[0])
        elif isinstance(node, ir.Return) and given:
            result.merge(given[0])
        for child in node.children():
            if not isinstance(child, ir.Expression):
                self.statement(child, result, outer)

    def bind(self, target: ir.Pattern, slot: Slot) -> None:
        if isinstance(target, ir.Variable):
            self.of(target).merge(slot)
        else:
            for number, part in enumerate(target):
                self.bind(part, slot.part(number))

    def value(self, node: ir.Expression, result: Slot, outer: Slot) -> Slot:
        slot = self.of(node.variable) if isinstance(node, ir.Read) else Slot()
        operands: dict[int, Typed] = {}
        for child in node.children():
            if isinstance(child, ir.Expression):
                operands[id(child)] = child.type, self.value(child, result, outer)
            else:
                self.statement(child, result, slot if isinstance(node, ir.Fold) else outer)
        if node.type.name == "tuple" and node.type.rank:
            self.tuples.append((slot, node.type.rank))
        if node.type.name == "region":
            self.uses.append((slot, slot.part(GRID)))
        if isinstance(node, ir.Const):
            self.literal(node, slot)
        if isinstance(node, ir.Apply):
            for parameter, argument in zip(node.phrase.parameters, node.arguments, strict=False):
                if argument and parameter.name in DIRECTION_PARAMETERS:
                    self.directions.append(operands.pop(id(argument))[1])
        given = [operands[id(child)] for child in node.children() if id(child) in operands]
        if isinstance(node, ir.Call) and not node.function.is_built_in:
            self.of(node.function).merge(slot)
            for variable, (_, passed) in zip(node.function.parameters, given, strict=False):
                self.of(variable).merge(passed)
        elif isinstance(node, ir.Let | ir.Formula | ir.Choice):
            for _, branch in given[isinstance(node, ir.Choice) :]:
                slot.merge(branch)
        elif name_of(node) in ("zip", "product"):
            for number, (_, items) in enumerate(given):
                slot.part(number).merge(items)
        elif only_looks(node):
            pass
        elif not (isinstance(node, ir.Prim) and self.primitive(node, slot, [s for _, s in given])):
            self.operation((node.type, slot), given, name_of(node).startswith("grid."))
        return slot

    def literal(self, node: ir.Const, slot: Slot) -> None:
        """A constant has the span of the words that it was folded from: `up`, or `(0, 0), up`."""
        words = DIRECTION_WORDS.intersection(re.findall(r"\w+", node.span.text))
        if words and node.type.name == "tuple" and node.type.rank:
            self.directions.append(slot)
        elif isinstance(node.value, tuple):
            numbers = {part: number for number, part in enumerate(node.value)}
            named = [DIRECTIONS[word] for word in words if DIRECTIONS.get(word) in numbers]
            self.directions += [slot.part(numbers[direction]) for direction in named]

    def primitive(self, node: ir.Prim, slot: Slot, given: list[Slot]) -> bool:
        """Apply the rule of a primitive that has one of its own, and say whether it had."""
        arguments = node.arguments
        if node.name == "tuple":
            for number, part in enumerate(given):
                slot.part(number).merge(part)
        elif node.name == "field" and isinstance(arguments[1], ir.Const):
            slot.merge(given[0].part(arguments[1].value))
        elif node.name in ("pair.+", "pair.-"):
            self.sums.append((slot, given[0], given[1], node.name == "pair.+"))
            for one, other in (arguments, arguments[::-1]):
                steps = [n.variable for n in ir.walk(one) if isinstance(n, ir.Read)]
                if steps and isinstance(other, ir.Read):
                    self.anchors.setdefault(steps[0], other.variable)
        elif node.name in ("pair.*", "pair.negate", *TURNS, "call.direction"):
            slot.merge(given[0])
            if node.name in (*TURNS, "call.direction"):
                self.directions.append(slot)
        elif node.name in ("map", "map.items"):
            for items in given:
                slot.merge(items)
        else:
            for argument, part in zip(arguments, given, strict=True):
                if node.name.startswith("grid.") and ir.is_prim(argument, "tuple"):
                    variables = [c.variable for c in argument.children() if isinstance(c, ir.Read)]
                    if len(set(variables)) == len(argument.children()):
                        self.coordinates.setdefault(tuple(variables), part).merge(part)
            return False
        return True

    def operation(self, result: Typed, operands: Sequence[Typed], is_indexed: bool) -> None:
        """The rule for any other built-in operation, which goes by the types alone.

        The positions that it takes and gives lie in its first grid or region. A grid that it makes
        differs from the one that it is made from. In a grid of tuples only a subscript is sure to
        be a position: if the grid `is_indexed`, that is the last operand.
        """
        boards = [(type, slot) for type, slot in operands if type.name in ("grid", "region")]
        holders = [t for t, _ in [*operands, result] if t.name != "grid" and t.contains("grid")]
        if not boards or holders:
            merge_alike(result, operands)
            return
        kind, board = boards[0]
        grid = board.part(GRID) if kind.name == "region" else board
        if result[0].name == "region":
            result[1].part(GRID).merge(grid)
        for type, slot in [*operands, result]:
            if is_same(type, kind.parts[0]) and not (is_indexed and slot is operands[-1][1]):
                slot.merge(grid.part(VALUE))  # a cell that is read or written
            else:
                parts = components(type, slot)
                self.uses += [(s, grid) for t, s in parts if t.name == "tuple" and t.rank]

    # Marking

    def mark(self) -> None:
        for slot in self.directions:
            slot.root.is_direction = True
        for slot, grid in self.uses:
            add_grids(slot, {grid.root})
        while self.spread_marks():
            pass
        for _, one, other, is_sum in self.sums:
            for start, step in [(one, other), (other, one)][: 1 + is_sum]:
                if start.root.grids and not step.root.grids:
                    step.root.is_direction = True
        self.coordinates = {parts: slot.root for parts, slot in self.coordinates.items()}

    def spread_marks(self) -> bool:
        """Pass grids on through sums and through coordinates, and say whether any slot gained."""
        gained = False
        for total, one, other, is_sum in self.sums:
            total, one, other = total.root, one.root, other.root
            if is_sum and (one.is_direction or (other.grids and not one.grids)):
                one, other = other, one
            if is_sum or not other.grids:  # the difference of two positions is none
                gained |= not total.grids and add_grids(total, one.grids)
                gained |= not one.grids and add_grids(one, total.grids)
        for slot, rank in self.tuples:
            axes = [slot.part(axis) for axis in range(rank)]
            for axis, part in enumerate(axes):
                known = len(part.indexes)
                part.indexes |= {(grid, axis) for grid in slot.root.grids}
                gained |= len(part.indexes) > known
            grids = [{g for g, n in part.indexes if n == axis} for axis, part in enumerate(axes)]
            gained |= add_grids(slot, set.intersection(*grids))
        return gained


def items_of(type: Type, slot: Slot) -> list[Slot]:
    """What a loop over a value takes."""
    if type.name == "tuple":
        return [slot.part(number) for number in range(len(type.parts))]
    return [slot.part(KEY) if type.name == "map" else slot]


def name_of(node: ir.Expression) -> str:
    return node.name if isinstance(node, ir.Prim) else ""


def only_looks(node: ir.Expression) -> bool:
    """Whether an operation may be given values that have nothing to do with each other."""
    if isinstance(node, ir.Compare):
        return not {"==", "!="} & set(node.operators)
    return name_of(node) in ("print", "interpolate")


def is_same(one: Type, other: Type) -> bool:
    is_alike = one.name == other.name and len(one.parts) == len(other.parts)
    return is_alike and all(map(is_same, one.parts, other.parts))


def add_grids(slot: Slot, grids: set[Slot]) -> bool:
    """Mark a slot as positions in these grids, and say whether that is news."""
    slot = slot.root
    if slot.is_direction or grids <= slot.grids:
        return False
    slot.grids |= grids
    return True


def components(type: Type, slot: Slot) -> Iterator[Typed]:
    """A value and all that it holds, but for integers and the like. A collection is its items."""
    if type.name in COLLECTIONS:
        yield from components(type.parts[0], slot)
    elif type.parts:
        yield type, slot.root
        if type.name in ("tuple", "record", "map"):
            for number, part in enumerate(type.parts):
                yield from components(part, slot.part(number))


def merge_alike(result: Typed, operands: Sequence[Typed]) -> None:
    """Merge what has one type, as in `items.append(p)`, `max(items)` or `p == q`."""
    values = [*operands, result]
    maps = [n for n, (type, _) in enumerate(operands) if type.name == "map"]
    if maps and maps[0] + 1 < len(operands) and len(maps) == 1:
        # As in `came[p] = d`: what follows a map is a key, and the others are values.
        (_, table), key = values[maps[0]], values.pop(maps[0] + 1)
        table.part(KEY).merge(key[1])
        values[maps[0]] = values[maps[0]][0].parts[1], table.part(VALUE)
    parts = [found for value in values if (found := list(components(*value)))]
    for (whole, *_), others in permutations(parts, 2):
        if alike := [slot for type, slot in others if is_same(type, whole[0])]:
            whole[1].merge(alike[0])
