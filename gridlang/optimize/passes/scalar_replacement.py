"""Scalar replacement: keeps a position or another tuple as one variable for each part.

::

    q = p + d                       q_row = p_row + d_row
    if grid[q] == 0: ...            q_col = p_col + d_col
                                    if grid[q_row, q_col] == 0: ...

First, arithmetic on positions is done part by part. Then each variable whose parts are read is
*split*. The whole is kept as well only where it would otherwise be built more often than before.
"""

from __future__ import annotations

from collections import Counter, defaultdict
from dataclasses import replace
from typing import Any

from gridlang.diagnostics import Span
from gridlang.ir import nodes as ir
from gridlang.ir.types import BOOL, INT
from gridlang.optimize.constants import items_of
from gridlang.optimize.pass_manager import Unit
from gridlang.optimize.rewriting import (
    compare,
    field,
    head_of,
    prim,
)
from gridlang.optimize.usage import Usage

ARITHMETIC = ("pair.+", "pair.-", "pair.*", "pair.negate", "pair.turn_left", "pair.turn_right")
# Each level adds a bracket to the code, and a long sum of pairs gains nothing.
DEEPEST = 8
# The parts of a state are positions, and theirs are numbers.
ROUNDS = 2


def run(unit: Unit) -> None:
    for body in unit.program.bodies():
        body[:] = map(by_parts, body)
    for _ in range(ROUNDS):
        splitter = Splitter(unit)
        splitter.run()
        if not any(is_tuple(part) for parts in splitter.parts.values() for part in parts):
            break


# Arithmetic


def by_parts(node: Any) -> Any:
    """Outermost first, so that a pair is taken apart by whatever is going to use it."""
    before: ir.Body = []
    result: ir.Expression
    match node:
        case ir.Prim(name="field", arguments=[pair, ir.Const(value=number)]) if is_made(pair):
            result = parts_of(pair, before)[number]
        case ir.Prim(name=name) if name in ARITHMETIC:
            result = prim(node.span, node.type, "tuple", *parts_of(node, before))
        case ir.Compare(operators=["==" | "!=" as sign], operands=[left, right]) if (
            left.type.is_pair and right.type.is_pair and (is_made(left) or is_made(right))
        ):
            sides = zip(parts_of(left, before), parts_of(right, before), strict=True)
            tests: list[ir.Expression] = [compare(node.span, sign, *side) for side in sides]
            result = ir.Logic(node.span, BOOL, "and" if sign == "==" else "or", tests)
        case _:
            node.map_children(by_parts)
            return node
    return ir.after(before, result)


def is_made(pair: ir.Expression) -> bool:
    """Whether the pair would be built here only to be taken apart."""
    return pair.type.is_pair and ir.is_prim(pair, "grid.position", "tuple", *ARITHMETIC)


def parts_of(pair: ir.Expression, before: ir.Body, depth: int = 0) -> list[ir.Expression]:
    """A pair's row and column, which have no effects. Whatever has goes into `before`, in order."""
    span = pair.span

    def evaluated(value: ir.Expression) -> ir.Expression:
        return ir.bind_temporary(by_parts(value), before)

    match pair:
        case ir.Prim(name="grid.position", arguments=arguments):
            place = [evaluated(argument) for argument in arguments]
            return [prim(span, INT, name, *place) for name in ("grid.row", "grid.col")]
        case ir.Prim(name=name, arguments=[first, *rest]) if name in ARITHMETIC and depth < DEEPEST:
            own = parts_of(first, before, depth + 1)
            if not rest:
                return turned(name, *own)
            others = (
                [evaluated(rest[0])] * 2
                if name == "pair.*"
                else parts_of(rest[0], before, depth + 1)
            )
            sides = zip(own, others, strict=True)
            return [prim(span, INT, name.replace("pair", "int"), a, b) for a, b in sides]
    if items := items_of(pair):
        return [evaluated(item) for item in items]
    whole = ir.bind_temporary(pair if depth == DEEPEST else by_parts(pair), before)
    return [field(whole, 0), field(whole, 1)]


def turned(name: str, row: ir.Expression, col: ir.Expression) -> list[ir.Expression]:
    first, second = (row, col) if name == "pair.negate" else (col, row)
    return [
        first if name == "pair.turn_right" else prim(row.span, INT, "int.negate", first),
        second if name == "pair.turn_left" else prim(row.span, INT, "int.negate", second),
    ]


# Variables


class Splitter:
    def __init__(self, unit: Unit) -> None:
        self.program = unit.program
        self.partial: Counter[ir.Variable] = Counter()  # reads of a part
        self.whole: dict[ir.Variable, list[int]] = defaultdict(list)  # in how many loops, each
        self.sources: dict[ir.Variable, list[tuple[ir.Node | None, int]]] = defaultdict(list)
        for function in unit.program.functions:
            self.sources.update({parameter: [(None, 0)] for parameter in function.parameters})
        for body in unit.program.bodies():
            for statement in body:
                self.count_uses(statement, 0)
        pinned = Usage(unit).pinned if self.partial else set()
        chosen = [v for v in self.partial if v not in pinned and self.is_worth_splitting(v)]
        self.parts = {variable: parts_for(variable) for variable in chosen}
        self.kept = {variable for variable in chosen if self.is_worth_keeping(variable)}

    def count_uses(self, node: ir.Node, loops: int) -> None:
        match node:
            case ir.Prim(name="field", arguments=[ir.Read(variable=variable), _]):
                self.partial[variable] += 1
                return
            case ir.Assign(target=tuple(), value=ir.Read(variable=variable)) if is_tuple(variable):
                self.partial[variable] += 2
            case ir.Read(variable=variable):
                self.whole[variable].append(loops)
            case _:
                head = head_of(node)
                loops += isinstance(node, ir.Loop | ir.Formula)
                for child in node.children():
                    self.count_uses(child, loops - (child in head))
        for variable in node.binds():
            self.sources[variable].append((node, loops))

    def is_worth_splitting(self, variable: ir.Variable) -> bool:
        """Taking all the parts of a long record costs more than reading one or two."""
        is_made = all(is_written_out(node) for node, _ in self.sources[variable])
        return is_made or self.partial[variable] >= len(variable.type.parts)

    def is_worth_keeping(self, variable: ir.Variable) -> bool:
        reads, sources = self.whole[variable], self.sources[variable]
        if any(node is None or isinstance(node, ir.Formula) for node, _ in sources):
            return True
        is_made = all(is_written_out(node) for node, _ in sources)
        deepest = max((loops for _, loops in sources), default=0)
        return bool(reads) and not (is_made and len(reads) <= 2 and max(reads) <= deepest)

    def run(self) -> None:
        for body in self.program.bodies() if self.parts else ():
            body[:] = map(self.visit, body)
        for function in self.program.functions:
            if function.body:
                function.body[:0] = self.unpacking(function.parameters, function.body[0].span)

    def visit(self, node: Any) -> Any:
        match node:
            case ir.Prim(name="field", arguments=[ir.Read(variable=v), ir.Const(value=number)]):
                return ir.read(node.span, self.parts[v][number]) if v in self.parts else node
            case ir.Assign(target=tuple(), value=ir.Read(variable=v)) if v in self.parts:
                node.value = prim(node.span, v.type, "tuple", *self.parts[v])
            case ir.Read(variable=v) if v in self.parts and v not in self.kept:
                return prim(node.span, v.type, "tuple", *self.parts[v])
            case _:
                node.map_children(self.visit)
        bound = node.binds()
        return self.rebound(node, bound) if not self.parts.keys().isdisjoint(bound) else node

    def rebound(self, node: Any, bound: list[ir.Variable]) -> Any:
        """A node that gives a value to a split variable, made to give values to its parts."""
        span, whole = node.span, node.target
        if isinstance(node, ir.Assign) and whole in self.parts and is_written_out(node):
            node.target, node.value = self.parts[whole], written_out(node.value)
            built = ir.Assign(span, whole, prim(span, whole.type, "tuple", *self.parts[whole]))
            return ir.Group(span, [node, built]) if whole in self.kept else node
        node.target, following = self.pattern(whole), self.unpacking(bound, span)
        if isinstance(node, ir.Formula):
            node.result = ir.after(following, node.result)
        elif isinstance(node, ir.Loop):
            node.body[:0] = following
        else:
            return ir.Group(span, [node, *following])
        return node

    def pattern(self, target: ir.Pattern) -> ir.Pattern:
        if isinstance(target, tuple):
            return tuple(map(self.pattern, target))
        return self.parts[target] if target in self.parts and target not in self.kept else target

    def unpacking(self, variables: list[ir.Variable], span: Span) -> ir.Body:
        return [
            ir.Assign(span, self.parts[v], ir.read(span, v)) for v in variables if v in self.kept
        ]


def is_tuple(variable: ir.Variable) -> bool:
    return variable.type.name in ("tuple", "record")


def parts_for(variable: ir.Variable) -> tuple[ir.Variable, ...]:
    type = variable.type
    names = type.record[1] if type.record else ("row", "col") if type.is_pair else ()
    return tuple(
        replace(variable, name=f"{variable.name}_{names[number] if names else number}", type=part)
        for number, part in enumerate(type.parts)
    )


def is_written_out(node: ir.Node | None) -> bool:
    """Whether this assigns a tuple whose parts can be had without building it."""
    if not isinstance(node, ir.Assign) or not isinstance(node.target, ir.Variable):
        return False
    value = node.value.result if isinstance(node.value, ir.Let) else node.value
    return isinstance(value, ir.Const) or ir.is_prim(value, "tuple", "grid.position")


def written_out(value: ir.Expression) -> ir.Expression:
    if not ir.is_prim(value, "grid.position"):
        return value
    before: ir.Body = []
    return ir.after(before, prim(value.span, value.type, "tuple", *parts_of(value, before)))
