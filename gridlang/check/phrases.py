"""Checking a use of a phrase against what its function's annotations ask for."""

from __future__ import annotations

import inspect

from gridlang.check.coercion import (
    as_box,
    as_int,
    as_list,
    as_region,
    exactly,
    fit,
    mismatch,
    names_cells,
    prim,
    require_immutable,
    require_ordered,
    within,
)
from gridlang.check.context import Context, checks, stand_in
from gridlang.check.everywhere import everywhere
from gridlang.check.functions import call, without_kinds
from gridlang.check.keys import key_over_items
from gridlang.check.names import DIRECTIONS
from gridlang.check.placing import Placing
from gridlang.check.regions import area_for, formula, joined
from gridlang.check.scopes import Definition
from gridlang.check.spaces import part_of
from gridlang.ir import nodes as ir
from gridlang.ir.phrases import Parameter
from gridlang.ir.types import (
    ABSENT,
    INT,
    NOTHING,
    PAIR,
    PLAIN,
    Type,
    hole,
    parse_type,
    position_type,
    region_type,
    unify,
)
from gridlang.phrases.families import Phrase
from gridlang.phrases.signatures import FORMULAS, SUPPLIED
from gridlang.runtime.faults import Fault
from gridlang.syntax import nodes

Values = dict[nodes.Expression, ir.Expression]  # the operands that are not formulas, checked


@checks(nodes.Phrase)
def check_phrase(cx: Context, node: nodes.Phrase) -> ir.Expression:
    phrase = cx.registry.phrases[node.name]
    written = [p for p in phrase.parameters if p.role not in SUPPLIED]
    plain = [o for p, o in zip(written, node.operands, strict=True) if o and p.role not in FORMULAS]
    values = dict(zip(plain, cx.values(plain), strict=True))
    if phrase.for_lists and plain:
        first = cx.settled(values[plain[0]])
        if first.type.name == "list" and not cx.settled(first, first.type.parts[0]).type.is_plural:
            phrase = phrase.for_lists
    return Application(cx, node, phrase, values).check()


class Application:
    """One use of a phrase. `Cell` and `Item` each stand for one type throughout it."""

    def __init__(self, cx: Context, node: nodes.Phrase, phrase: Phrase, values: Values) -> None:
        self.cx, self.node, self.phrase, self.values = cx, node, phrase, values
        self.holes = {"Cell": hole(), "Item": hole()}
        self.regions: list[ir.Expression] = []
        self.found: dict[Parameter, ir.Expression | None] = {}
        self.placing = Placing(cx, node, phrase)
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

        for parameter in sorted(self.operands, key=rank):
            self.holes["Space"] = hole()
            self.found[parameter] = self.argument(parameter)
        arguments = [self.found[parameter] for parameter in self.operands]
        applied = ir.Apply(self.node.span, self.result(), self.placing.facts(), arguments)
        if self.cx.all_bodies or not applied.phrase.has_python:
            self.add_body(applied)
        unify(self.holes["Space"], PLAIN)
        if self.plural:
            return self.for_each(applied, *self.plural)
        return self.placing.finished(applied)

    def add_body(self, applied: ir.Apply) -> None:
        """Check the phrase's body in gridlang, if it has one, for these operands."""
        cx, phrase, span = self.cx, self.phrase, self.node.span
        body = cx.preludes.get(phrase.family, cx.prelude).find(applied.phrase.name)
        if phrase.facts.name not in phrase.family.bodies or not isinstance(body, Definition):
            return
        values: list[ir.Expression] = []
        for number, parameter in enumerate(inspect.signature(phrase.function).parameters.values()):
            if not applied.arguments[number] and parameter.default not in (None, parameter.empty):
                applied.arguments[number] = ir.const(span, parameter.default)
            if phrase.parameters[number].role != "World":
                values.append(applied.arguments[number] or ir.Prim(span, ABSENT, "absent", []))
        if len(body.node.parameters) != len(values):
            message = (
                f"this takes other parameters than the function that declares `{phrase.usage}`"
            )
            raise cx.refuse(message, body.node.name.span)
        called = call(cx, self.node, body, values)
        if not unify(without_kinds(called.type), without_kinds(applied.type)):
            message = f"`{phrase.usage}` gives {applied.type}, but its body gives {called.type}"
            raise cx.refuse(message, span, "", ("the body is here", body.node.name.span))
        applied.function = called.function

    def argument(self, parameter: Parameter) -> ir.Expression | None:
        role, operand = parameter.role, self.operands[parameter]
        if role in SUPPLIED:
            return self.supplied(role)
        if operand is None:
            return self.left_out(parameter)
        if role in FORMULAS:
            return self.formula(operand, role)
        return self.written(operand, role)

    def supplied(self, role: str) -> ir.Expression:
        if role == "World":
            return ir.Prim(self.node.span, NOTHING, "world", [])
        area = area_for(self.cx, self.node, role)
        unify(area.type.parts[0], self.holes["Cell"])
        self.regions.append(area := self.placing.admitted(area))
        return area if role == "CurrentGrid" else as_box(self.cx, area)

    def left_out(self, parameter: Parameter) -> ir.Expression | None:
        if parameter.role == "Key" and not self.regions:
            require_ordered(self.cx, self.holes["Item"], self.node.span)
        if parameter.role == "bool" and not parameter.has_default:
            return ir.const(self.node.span, False)
        return None

    def formula(self, operand: nodes.Expression, role: str) -> ir.Expression:
        if role == "LocalFormula":  # how far it reaches is the phrase's last operand
            reach = self.found[self.phrase.parameters[-1]] or ir.const(operand.span, 1)
            self.found[self.phrase.parameters[-1]] = ir.const(operand.span, 0)
            return everywhere(self.cx, operand, self.regions[0], reach)
        if self.placing.layer:  # its positions would be those of the flat grid
            cell = self.regions[-1].type.parts[0]
            return formula(self.cx, operand, role, cell, self.regions[-1], has_here=False)
        if self.regions:
            return formula(self.cx, operand, role, self.regions[-1].type.parts[0], self.regions[-1])
        items = stand_in(operand.span, Type("list", self.holes["Item"]))
        source = next(iter(self.values.values()), items)
        return key_over_items(self.cx, operand, role, items, source)

    def written(self, operand: nodes.Expression, role: str) -> ir.Expression:
        cx, value = self.cx, self.values[operand]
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
        self.holes["pair"] = position_type(self.placing.rank)
        return self.convert(value, parse_type(role, self.holes))

    def convert(self, value: ir.Expression, wanted: Type) -> ir.Expression:
        cx = self.cx
        if wanted.name == "region":
            return self.region(value, wanted)
        if wanted.is_plural:
            if not cx.settled(value).type.is_plural:
                one = self.region(value, wanted.parts[0])
                return ir.Prim(value.span, Type("list", one.type), "list", [one])
            self.placing.admitted(stand_in(value.span, value.type.parts[0]))
            self.guard(value.type.parts[0], value)
            unify(value.type.parts[0].parts[0], wanted.parts[0].parts[0])
            return value
        if wanted.name == "grid":
            return self.placing.admitted(exactly(cx, value, wanted))
        if wanted.name == "list":
            return self.listed(value, wanted)
        if wanted.root is INT and self.holes["Cell"] is not wanted:
            if not cx.settled(value).type.is_number:
                hint = f"it is taken as a part of `{self.phrase.usage}`"
                raise mismatch(cx, value, INT, hint=hint)
            return as_int(cx, value)
        if self.regions and wanted is self.holes["Cell"]:
            return within(cx, value, wanted, self.regions[0])
        return exactly(cx, value, wanted)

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
            if found.name in ("text", "range", "seq", "set", "queue"):
                value = cx.built_in(value.span, "bounded_rows", value)
            row = ir.temporary("row", found)
            inner = self.listed(ir.read(value.span, row), item)
            loop = ir.For(value.span, row, value, [ir.Yield(value.span, inner)])
            value = ir.Fold(value.span, Type("list", inner.type), "list", [loop])
        return exactly(cx, value, wanted)

    def region(self, value: ir.Expression, wanted: Type) -> ir.Expression:
        cx = self.cx
        takes_plural = self.phrase.slot in ("verb", "selection") and not self.plural
        if cx.settled(value).type.is_plural and takes_plural:
            self.plural = ir.temporary("each", value.type.parts[0]), value
            value = ir.read(value.span, self.plural[0])
        home = self.home_of_positions(value)
        if names_cells(value.type, (home or cx.grid).type.rank or 2):
            value = as_region(cx, value, home)
            value.type = part_of(value)
        value = self.placing.admitted(as_region(cx, value))
        self.guard(value.type, value)
        self.regions.append(value)
        if self.placing.takes_any_shape:
            wanted = region_type(wanted.parts[0])
        return fit(cx, value, wanted)

    def home_of_positions(self, positions: ir.Expression) -> ir.Expression | None:
        """`flood from p through R` starts in the grid of R. A verb's positions are in `grid`."""
        places = [value for value in self.values.values() if value.type.name in ("grid", "region")]
        home = ir.home_of(places[0]) if places and self.phrase.slot != "verb" else None
        return ir.read(positions.span, home) if home else None

    def guard(self, region: Type, value: ir.Expression) -> None:
        guard = self.phrase.declaration.guard
        if guard is None or region.kind is None:
            return
        headings = [o for p, o in self.operands.items() if p.role == "Direction"]
        words = [heading for heading in headings if isinstance(heading, nodes.Words)]
        try:
            guard(region.kind, DIRECTIONS.get(words[0].text, words[0].text) if words else None)
        except Fault as fault:
            raise self.cx.refuse(fault.message, self.node.span, fault.hint) from None

    def result(self) -> Type:
        self.holes["Space"] = hole()  # the body says which, if there is one
        result = parse_type(self.phrase.result, self.holes)
        one = result.parts[0] if result.is_plural else result
        if one.name == "region":
            kind = self.phrase.declaration.kind or one.kind
            is_unsure = self.placing.rank > 2 and kind == "rectangle"
            one = region_type(one.parts[0], None if is_unsure else kind, one.flavor)
            return Type("list", one) if result.is_plural else one
        if result.name == "grid":
            require_immutable(self.cx, result.parts[0], self.node.span, "a cell")
        return result

    def for_each(self, applied: ir.Apply, one: ir.Variable, plural: ir.Expression) -> ir.Expression:
        """A phrase on a plural applies to each in turn. Its other operands are worked out once."""
        span = self.node.span
        body: ir.Body = []
        for number, argument in enumerate(applied.arguments):
            if argument and mentions(argument, one):
                later = applied.arguments[number + 1 :]
                if any(a and not isinstance(a, ir.Formula) and not is_plain(a) for a in later):
                    plural = ir.settle(plural, body, "plural")
            elif argument and not isinstance(argument, ir.Formula):
                applied.arguments[number] = ir.settle(argument, body)
        each = self.placing.finished(applied)
        if self.phrase.slot != "verb":
            return ir.after(body, joined(one, plural, each))
        body.append(ir.For(span, one, plural, [ir.Do(span, each)]))
        return ir.Let(span, NOTHING, body, ir.Prim(span, NOTHING, "none", []))


def is_plain(value: ir.Expression) -> bool:
    return isinstance(value, ir.Const) or (isinstance(value, ir.Read) and value.is_steady)


def mentions(value: ir.Expression, variable: ir.Variable) -> bool:
    return any(isinstance(node, ir.Read) and node.variable is variable for node in ir.walk(value))
