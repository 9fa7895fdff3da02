"""Checking a use of a phrase against what its function's annotations ask for."""

from __future__ import annotations

from gridlang.check.coercion import (
    as_box,
    as_int,
    as_list,
    as_region,
    exactly,
    fit,
    names_cells,
    prim,
    require_immutable,
    require_ordered,
)
from gridlang.check.context import Context, checks
from gridlang.check.names import DIRECTIONS
from gridlang.check.regions import area_for, formula, joined
from gridlang.ir import nodes as ir
from gridlang.ir.types import INT, NOTHING, PAIR, Type, hole, parse_type, region_type, unify
from gridlang.registry import FORMULAS, SUPPLIED, Parameter, Phrase
from gridlang.runtime.faults import Fault
from gridlang.syntax import nodes


@checks(nodes.Phrase)
def check_phrase(cx: Context, node: nodes.Phrase) -> ir.Expression:
    phrase = cx.registry.phrases[node.name]
    written = [p for p in phrase.parameters if p.role not in SUPPLIED]
    plain = [o for p, o in zip(written, node.operands, strict=True) if o and p.role not in FORMULAS]
    values = dict(zip(plain, cx.values(plain), strict=True))
    if phrase.for_lists and plain:
        first = cx.settled(values[plain[0]])
        if (
            first.type.name == "list"
            and cx.settled(first, first.type.parts[0])
            and not first.type.is_plural
        ):
            phrase = phrase.for_lists
    return Application(cx, node, phrase, values).check()


class Application:
    """One use of a phrase. `Cell` and `Item` each stand for one type throughout it."""

    def __init__(
        self,
        cx: Context,
        node: nodes.Phrase,
        phrase: Phrase,
        values: dict[nodes.Expression, ir.Expression],
    ):
        self.cx, self.node, self.phrase, self.values = cx, node, phrase, values
        self.holes = {"Cell": hole(), "Item": hole()}
        self.regions: list[ir.Expression] = []
        self.plural: tuple[ir.Variable, ir.Expression] | None = None
        written = iter(node.operands)
        self.operands = {
            p: None if p.role in SUPPLIED else next(written) for p in phrase.parameters
        }

    def check(self) -> ir.Expression:
        # Regions say what `Cell` is, so they go first; formulas need to know it, so they go last.
        def rank(parameter: Parameter) -> int:
            is_place = parameter.role.startswith(("region", "box", "grid", *SUPPLIED))
            return 0 if is_place else 2 if parameter.role in FORMULAS else 1

        found = {p: self.argument(p) for p in sorted(self.operands, key=rank)}
        arguments = [found[parameter] for parameter in self.operands]
        applied = ir.Apply(self.node.span, self.result(), self.phrase, arguments)
        return self.for_each(applied, *self.plural) if self.plural else applied

    def argument(self, parameter: Parameter) -> ir.Expression | None:
        cx, role, operand = self.cx, parameter.role, self.operands[parameter]
        if role == "World":
            return ir.Prim(self.node.span, NOTHING, "world", [])
        if role in SUPPLIED:
            area = area_for(cx, self.node, role)
            unify(area.type.parts[0], self.holes["Cell"])
            self.regions.append(area)
            return area if role == "CurrentGrid" else as_box(cx, area)
        if operand is None:
            if role == "Key" and not self.regions:
                require_ordered(cx, self.holes["Item"], self.node.span)
            return (
                ir.const(self.node.span, False)
                if role == "bool" and not parameter.has_default
                else None
            )
        if role in FORMULAS:
            it = self.regions[-1].type.parts[0] if self.regions else self.holes["Item"]
            return formula(cx, operand, role, it, has_place=bool(self.regions))
        value = self.values[operand]
        if role == "Direction":
            if isinstance(operand, nodes.Words):
                return ir.const(value.span, DIRECTIONS.get(operand.text, operand.text))
            return exactly(cx, value, PAIR)
        if role == "Size":
            if not cx.settled(value).type.is_number:
                return exactly(cx, value, PAIR)
            return prim(cx, value.span, "pair.*", ir.const(value.span, (1, 1)), value)
        if role == "bool" and isinstance(operand, nodes.Words):
            return ir.const(value.span, True)
        return self.convert(value, parse_type(role, self.holes))

    def convert(self, value: ir.Expression, wanted: Type) -> ir.Expression:
        cx = self.cx
        if wanted.name == "region":
            return self.region(value, wanted)
        if wanted.is_plural:
            if not cx.settled(value).type.is_plural:
                one = self.region(value, wanted.parts[0])
                return ir.Prim(value.span, Type("list", one.type), "list", [one])
            self.guard(value.type.parts[0], value)
            unify(value.type.parts[0].parts[0], wanted.parts[0].parts[0])
            return value
        if wanted.name == "list":
            return self.listed(value, wanted)
        if wanted.root is INT and self.holes["Cell"] is not wanted:
            return as_int(cx, value)
        made = cx.grid.span if self.regions and ir.home_of(self.regions[0]) is cx.grid else None
        return exactly(
            cx,
            value,
            wanted,
            ("the grid is made here", made if wanted is self.holes["Cell"] else None),
        )

    def listed(self, value: ir.Expression, wanted: Type) -> ir.Expression:
        """Anything with items serves as a list. Where cells are wanted, a region gives its own."""
        cx, item = self.cx, wanted.parts[0]
        if cx.settled(value).type.name in ("grid", "region"):
            if item.name == "list":
                value = prim(cx, value.span, "region.rows", value)
            elif item is self.holes["Cell"]:
                value = prim(cx, value.span, "call.values", value)
        value = as_list(cx, value)
        found = value.type.parts[0]
        if item.name == "list" and cx.settled(value, found) and found.name != "list":
            row = ir.temporary("row", found)
            inner = self.listed(ir.read(value.span, row), item)
            loop = ir.For(value.span, row, value, [ir.Yield(value.span, inner)])
            value = ir.Fold(value.span, Type("list", inner.type), "list", [loop])
        return exactly(cx, value, wanted)

    def region(self, value: ir.Expression, wanted: Type) -> ir.Expression:
        cx = self.cx
        if (
            cx.settled(value).type.is_plural
            and not self.plural
            and self.phrase.slot in ("verb", "selection")
        ):
            self.plural = ir.temporary("each", value.type.parts[0]), value
            value = ir.read(value.span, self.plural[0])
        if names_cells(value.type):  # positions lie in the same grid as the phrase's other regions
            homes = [
                ir.home_of(other)
                for other in self.values.values()
                if other.type.name in ("grid", "region")
            ]
            grid = ir.read(value.span, homes[0]) if homes and homes[0] else None
            value = as_region(cx, value, grid)
            value.type = region_type(value.type.parts[0], "cells")
        value = as_region(cx, value)
        self.guard(value.type, value)
        self.regions.append(value)
        return fit(cx, value, wanted)

    def guard(self, region: Type, value: ir.Expression) -> None:
        guard = self.phrase.declaration.guard
        if guard is None or region.kind is None:
            return
        words = [
            o
            for p, o in self.operands.items()
            if p.role == "Direction" and isinstance(o, nodes.Words)
        ]
        try:
            guard(region.kind, DIRECTIONS.get(words[0].text, words[0].text) if words else None)
        except Fault as fault:
            raise self.cx.refuse(fault.message, self.node.span, fault.hint) from None

    def result(self) -> Type:
        result = parse_type(self.phrase.result, self.holes)
        kind = self.phrase.declaration.kind
        if result.name == "region":
            return region_type(result.parts[0], kind or result.kind)
        if result.is_plural:
            return Type("list", region_type(result.parts[0].parts[0], kind or result.parts[0].kind))
        if result.name == "grid":
            require_immutable(self.cx, result.parts[0], self.node.span, "a cell")
        return result

    def for_each(self, applied: ir.Apply, one: ir.Variable, plural: ir.Expression) -> ir.Expression:
        """A phrase on a plural applies to each in turn. Its other operands are worked out once."""
        span = self.node.span
        body: ir.Body = []
        applied.arguments = [
            argument
            if argument is None or isinstance(argument, ir.Formula) or mentions(argument, one)
            else ir.settle(argument, body)
            for argument in applied.arguments
        ]
        if self.phrase.slot != "verb":
            return ir.after(body, joined(one, plural, applied))
        body.append(ir.For(span, one, plural, [ir.Do(span, applied)]))
        return ir.Let(span, NOTHING, body, ir.Prim(span, NOTHING, "none", []))


def mentions(value: ir.Expression, variable: ir.Variable) -> bool:
    return any(isinstance(node, ir.Read) and node.variable is variable for node in ir.walk(value))
