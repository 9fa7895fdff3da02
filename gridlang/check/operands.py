"""Fitting the operands of a phrase to what its parameters ask for."""

from __future__ import annotations

from gridlang.check.coercion import (
    as_box,
    as_int,
    as_list,
    as_region,
    current_grid,
    exactly,
    fit,
    mismatch,
    names_cells,
    prim,
    require_immutable,
    require_ordered,
    within,
)
from gridlang.check.context import Context, stand_in
from gridlang.check.everywhere import everywhere
from gridlang.check.keys import key_over_items
from gridlang.check.names import DIRECTIONS
from gridlang.check.regions import area_for, formula
from gridlang.check.scopes import WHOLE_GRID, Definition
from gridlang.check.space_dispatch import SpaceDispatch, is_whole_grid
from gridlang.ir import nodes as ir
from gridlang.ir.phrases import Parameter
from gridlang.ir.types import (
    ABSENT,
    BLOCK,
    INT,
    PAIR,
    Type,
    hole,
    parse_type,
    position_type,
    region_type,
    unify,
)
from gridlang.lower.spaces import is_place, part_of
from gridlang.registry.annotations import FORMULAS
from gridlang.registry.phrases import Phrase
from gridlang.syntax import nodes
from gridlang.syntax.rules import AREAS, Choice

ANY_REGION = "region[Any]"


class Operands:
    """Those of one use of a phrase. `Cell` and `Item` each stand for one type throughout it.

    Making one checks them. `found` then has each parameter's argument, or None if it is left out.
    """

    def __init__(
        self, cx: Context, node: nodes.Phrase, phrase: Phrase, definition: Definition | None
    ) -> None:
        self.cx, self.node, self.phrase, self.definition = cx, node, phrase, definition
        self.holes = {"Cell": hole(), "Item": hole()}
        self.regions: list[ir.Expression] = []
        self.space = SpaceDispatch(cx, node, phrase, definition)
        self.plural: tuple[ir.Variable, ir.Expression] | None = None  # one of it, and all of it
        self.is_on_a_list = False  # whether a `RegionOrList` is the latter
        self.known: dict[str, object] = {}  # what the function may ask while it is checked
        self.written = dict(zip(phrase.operands, node.operands, strict=False))
        plain = [o for p, o in self.written.items() if o and p.role not in FORMULAS]
        self.values = dict(zip(plain, cx.values(plain), strict=True))
        self.found: dict[Parameter, ir.Expression | None] = dict.fromkeys(phrase.parameters)
        for parameter in sorted(phrase.parameters, key=turn_of):
            self.holes["Space"], self.holes["Any"] = hole(), hole()
            self.found[parameter] = self.argument(parameter)

    def for_definition(self) -> list[ir.Expression]:
        """An argument for each parameter of the `def`. One that is left out takes its default."""
        assert self.definition is not None
        if len(self.definition.node.parameters) != len(self.found):
            message = f"this takes other parameters than the Python of `{self.node.rule.usage}`"
            raise self.cx.refuse(message, self.definition.node.name.span)
        defaults = [default for _, default in self.definition.node.parameters]
        for (parameter, value), default in zip(self.found.items(), defaults, strict=True):
            if value is None and default is not None:
                self.found[parameter] = self.fixed(self.cx.value(default))
        for parameter, (operand, _) in zip(
            self.phrase.operands, self.node.rule.arguments, strict=True
        ):
            if isinstance(operand, Choice) and isinstance(words := self.found[parameter], ir.Const):
                self.known[parameter.name] = words.value
        for name in self.definition.targets:  # it holds something else from then on
            if self.known.get(name.name) is not WHOLE_GRID:
                self.known.pop(name.name, None)
        return [
            value or ir.Prim(self.node.span, ABSENT, "absent", []) for value in self.found.values()
        ]

    def fixed(self, default: ir.Expression) -> ir.Expression:
        for part in ir.walk(default):
            part.span = self.node.span
        return default

    def argument(self, parameter: Parameter) -> ir.Expression | None:
        role, operand = parameter.role, self.written.get(parameter)
        if role == "Block":
            return ir.Prim(self.node.span, BLOCK, "absent", [])
        if role in AREAS:
            return self.area(parameter)
        if operand is None:
            return self.left_out(parameter)
        if role in FORMULAS:
            return self.formula(operand, role)
        return self.given(parameter, operand)

    def area(self, parameter: Parameter) -> ir.Expression:
        area = area_for(self.cx, self.node, parameter.role)
        unify(area.type.parts[0], self.holes["Cell"])
        area = self.admitted(parameter, area)
        return (
            area
            if parameter.role == "CurrentGrid" or is_whole_grid(area)
            else as_box(self.cx, area)
        )

    def admitted(self, parameter: Parameter, place: ir.Expression) -> ir.Expression:
        if is_whole_grid(place):
            self.known[parameter.name] = WHOLE_GRID
        self.regions.append(self.space.admitted(place))
        return self.regions[-1]

    def left_out(self, parameter: Parameter) -> ir.Expression | None:
        if parameter.role == "Key" and not self.regions:
            require_ordered(self.cx, self.holes["Item"], self.node.span)
        if parameter.has_default or parameter.allows_none:
            return None
        operand, _ = self.node.rule.arguments[self.phrase.operands.index(parameter)]
        if isinstance(operand, Choice) or parameter.role == "bool":
            return ir.const(self.node.span, False if parameter.role == "bool" else "")
        return None

    def formula(self, operand: nodes.Expression, role: str) -> ir.Expression:
        """`it` is a cell of the last region, else an item of the list, else a cell of `grid`."""
        cx = self.cx
        if role == "LocalFormula":  # how far it reaches is the phrase's last operand
            reach = self.found[self.phrase.parameters[-1]] or ir.const(operand.span, 1)
            self.found[self.phrase.parameters[-1]] = ir.const(operand.span, 0)
            return everywhere(cx, operand, self.regions[0], reach)
        given = [value for value in self.found.values() if value]
        lists = [value for value in given if value.type.name == "list"]
        places = self.regions or [value for value in given if is_place(value.type)]
        if lists and not places:
            items = stand_in(operand.span, lists[0].type)
            return key_over_items(cx, operand, role, items, next(iter(self.values.values())))
        holder = places[-1] if places else current_grid(cx, operand.span)
        has_here = not self.space.layer  # its positions would be those of the flat grid
        return formula(cx, operand, role, holder.type.parts[0], holder, has_here)

    def given(self, parameter: Parameter, operand: nodes.Expression) -> ir.Expression:
        cx, role, value = self.cx, parameter.role, self.values[operand]
        if role == "any":
            return value
        if role == "Direction":
            return self.direction(operand, value)
        if role == "Size":
            if not cx.require_known(value).type.is_number:
                return exactly(cx, value, PAIR)
            return prim(cx, value.span, "pair.*", ir.const(value.span, (1, 1)), value)
        if role == "bool" and isinstance(operand, nodes.Words):
            return ir.const(value.span, True)
        if role == "RegionOrList":
            is_list = cx.require_known(value).type.name == "list"
            self.is_on_a_list = (
                is_list and not cx.require_known(value, value.type.parts[0]).type.is_plural
            )
            role = "list[Item]" if self.is_on_a_list else "region[Cell]"
        if role in ("Cell", "Item"):
            require_immutable(cx, value.type, self.node.span, "a cell")
        self.holes["pair"] = position_type(self.space.rank)
        return self.converted(parameter, value, parse_type(role, self.holes))

    def direction(self, operand: nodes.Expression, value: ir.Expression) -> ir.Expression:
        """A position, "forward" or "backward", which a phrase may hand on with `toward`."""
        if isinstance(operand, nodes.Words):
            return ir.const(value.span, DIRECTIONS.get(operand.text, operand.text))
        if isinstance(value, ir.Read) and value.variable in self.cx.directions:
            return value
        return exactly(self.cx, value, PAIR)

    def converted(self, parameter: Parameter, value: ir.Expression, wanted: Type) -> ir.Expression:
        cx = self.cx
        if wanted.name == "region":
            return self.region(parameter, value, wanted)
        if wanted.is_plural:
            if not cx.require_known(value).type.is_plural:
                one = self.region(parameter, value, wanted.parts[0])
                return ir.Prim(value.span, Type("list", one.type), "list", [one])
            self.space.admitted(stand_in(value.span, value.type.parts[0]))
            unify(value.type.parts[0].parts[0], wanted.parts[0].parts[0])
            return value
        if wanted.name == "grid":
            return self.space.admitted(exactly(cx, value, wanted))
        if wanted.name == "list":
            return self.listed(value, wanted)
        if wanted.root is INT and self.holes["Cell"] is not wanted:
            if not cx.require_known(value).type.is_number:
                hint = f"it is taken as a part of `{self.node.rule.usage}`"
                raise mismatch(cx, value, INT, hint=hint)
            return as_int(cx, value)
        if self.regions and wanted is self.holes["Cell"]:
            return within(cx, value, wanted, self.regions[0])
        return exactly(cx, value, wanted)

    def listed(self, value: ir.Expression, wanted: Type) -> ir.Expression:
        """Anything with items serves as a list. Where cells are wanted, a region gives its own."""
        cx, item = self.cx, wanted.parts[0]
        if is_place(cx.require_known(value).type):
            if item.name == "list":
                value = prim(cx, value.span, "region.rows", value)
            elif item is self.holes["Cell"]:
                value = prim(cx, value.span, "call.values", value)
        value = as_list(cx, value)
        found = value.type.parts[0]
        if item.name == "list" and cx.require_known(value, found) and found.name != "list":
            if found.name in ("text", "range", "seq", "set", "queue"):
                value = cx.built_in(value.span, "bounded_rows", value)
            row = ir.temporary("row", found)
            inner = self.listed(ir.read(value.span, row), item)
            loop = ir.For(value.span, row, value, [ir.Yield(value.span, inner)])
            value = ir.Fold(value.span, Type("list", inner.type), "list", [loop])
        return exactly(cx, value, wanted)

    def region(self, parameter: Parameter, value: ir.Expression, wanted: Type) -> ir.Expression:
        cx = self.cx
        takes_plural = self.node.rule.slot != "compound" and not self.plural
        if cx.require_known(value).type.is_plural and takes_plural:
            self.plural = ir.temporary("each", value.type.parts[0]), value
            value = ir.read(value.span, self.plural[0])
        home = self.home_of_positions(value)
        if names_cells(value.type, (home or cx.grid).type.rank or 2):
            value = as_region(cx, value, home)
            value.type = part_of(value)
        value = self.admitted(parameter, as_region(cx, value))
        if parameter.role == ANY_REGION and len(self.regions) == 1:
            unify(value.type.parts[0], self.holes["Cell"])
        return fit(cx, value, region_type(wanted.parts[0]) if is_whole_grid(value) else wanted)

    def home_of_positions(self, positions: ir.Expression) -> ir.Expression | None:
        """`flood from p through R` starts in the grid of R. A verb's positions are in `grid`."""
        places = [value for value in self.values.values() if is_place(value.type)]
        home = ir.home_of(places[0]) if places and self.node.rule.slot != "verb" else None
        return ir.read(positions.span, home) if home else None


def turn_of(parameter: Parameter) -> int:
    """Regions say what `Cell` is, so they go first; formulas need to know it, so they go last."""
    if parameter.role.startswith(("region", "box", "grid", "Region", *AREAS)):
        return 0
    return 2 if parameter.role in FORMULAS else 1
