"""C++ for the primitives: templates filled in, and the few that need more than a template."""

from __future__ import annotations

import re
from typing import Any

from gridlang.backends.cpp.expressions import INLINE_DEPTH, Way, alike
from gridlang.backends.cpp.messages import gist
from gridlang.backends.cpp.sources import CURSORS, STEADY_CURSORS, SourceWriter
from gridlang.backends.cpp.spelling import string, type_name
from gridlang.backends.cpp.templates import template_of
from gridlang.backends.cpp.unsupported import Unsupported
from gridlang.backends.cpp.wide import WIDE
from gridlang.ir import nodes as ir
from gridlang.ir.primitives import PRIMITIVES
from gridlang.ir.types import BOOL, INT, TEXT, Type
from gridlang.optimize.rewriting import form_of

PLACEHOLDER = re.compile(r"\{(\d+|\.\.\.)([*#~]?)\}")
FORMAT = re.compile(r"(?:(.)?([<>^]))?([-+ ])?(0)?(\d*)(?:\.(\d+))?([dbxXofe])?", re.DOTALL)
BASES = {"b": 2, "o": 8, "x": 16, "X": 16}
LOOKING_THROUGH = ("any", "all", "least", "greatest", "first", "contains", "as.set", "text.join")


class PrimitiveWriter(SourceWriter):
    def primitive(self, node: ir.Prim) -> str:
        code = self.special(node) or self.applied(node)
        if node.name in CURSORS:
            return f"{CURSORS[node.name]}({code})"
        return f"as_{node.type.name}({code})" if node.name in STEADY_CURSORS else code

    def applied(self, node: ir.Prim, is_live: bool = False) -> str:
        record = PRIMITIVES[node.name]
        template = template_of(record, len(node.arguments))
        template = template.replace("{P}", self.facts.policy(node))
        template = template.replace("{T}", type_name(node.type))
        if node.name == "walk.checked":
            template = template.replace("PART", fixed(node.arguments[1]).upper())
        marks = dict(PLACEHOLDER.findall(template))
        used = [n for n in range(len(node.arguments)) if str(n) in marks or "..." in marks]
        ways = [self.way(node, n, marks.get(str(n), marks.get("...")), is_live) for n in used]
        codes = dict(zip(used, self.operands([node.arguments[n] for n in used], ways), strict=True))
        return PLACEHOLDER.sub(
            lambda match: ", ".join(codes.values()) if match[1] == "..." else codes[int(match[1])],
            template,
        )

    def way(self, node: ir.Prim, number: int, mark: str | None, is_live: bool) -> Way:
        record = PRIMITIVES[node.name]
        if mark == "*" and ir.is_prim(node.arguments[number], "call.values"):
            others = [a for n, a in enumerate(node.arguments) if n != number]
            is_at_once = node.name in LOOKING_THROUGH and not any(map(self.facts.acts, others))
            return self.cell_values if is_at_once else self.value
        if mark == "*":
            # Python's code says which lists are not built first, and so have no limit on size.
            python = record.python_once if is_live else record.python
            return self.live_source if f"{{{number}*}}" in python else self.source
        if mark == "#":
            return self.items
        if mark == "~" and self.may_view(node, number):
            return self.view
        return self.integer if record.parameters[number : number + 1] == ["int"] else self.value

    def may_view(self, node: ir.Prim, number: int) -> bool:
        """Whether nothing need be put in a variable between the view's making and its use."""
        others = [a for n, a in enumerate(node.arguments) if n != number]
        is_simple = (ir.Const, ir.Read, ir.Prim)
        if any(
            not isinstance(part, is_simple) or self.is_elsewhere(part) for part in ir.walk(*others)
        ):
            return False
        if sum(1 for _ in ir.walk(*others)) > 8 or any(map(self.facts.acts, others)):
            return False
        steady = all(isinstance(other, ir.Const) for other in others)
        return steady or not self.facts.acts(node.arguments[number])

    def special(self, node: ir.Prim) -> str | None:
        """The code of a primitive that depends on more than its arguments' code."""
        type, arguments = node.type, node.arguments
        match node.name:
            case "none":
                return "{}"
            case "field":
                return f"field<{int(fixed(arguments[1]))}>({self.value(arguments[0])})"
            case "list" | "set" | "map" if not arguments:
                return f"fresh<{type_name(type)}>()"
            case "list" | "set":
                return f"as_{node.name}({self.display(arguments)})"
            case "map":
                return f"map_of<{type_name(type)}>({self.display(arguments)})"
            case "as.list" | "as.seq" | "as.set" | "as.map" | "as.queue" | "as.heap":
                return f"fresh<{type_name(type)}>()" if is_empty_list(arguments[0]) else None
            case "map.setdefault" if is_empty_list(arguments[2]):
                return f"map_list({', '.join(self.operands(arguments[:2]))})"
            case "len" if arguments[0].type.name in ("tuple", "record"):
                self.out.add(f"(void){self.value(arguments[0])};")
                return f"{len(arguments[0].type.parts)}LL"
            case "slice" if arguments[0].type.name == "tuple":
                whole = ir.Prim(node.span, type, "as.seq", arguments[:1])
                return self.applied(ir.Prim(node.span, type, "slice", [whole, *arguments[1:]]))
            case "formula.call":
                formula, *given = self.operands(arguments)
                return f"{formula}({', '.join(given)})"
            case "not":
                return f"!{self.test(arguments[0])}"
            case "min" | "max":
                return self.extreme(node)
            case "contains":
                return self.contains(node)
            case "sealed":
                return self.wide(node)
            case "refill":
                return self.refill(*arguments)
            case "copy":
                return self.copy(node)
            case "region.where" if self.is_filter(node):
                return f"built({self.view(node)})"
        return self.textual(node)

    def textual(self, node: ir.Prim) -> str | None:
        arguments = node.arguments
        match node.name:
            case "interpolate":
                return f"interpolate({self.parts(arguments)})"
            case "write":
                [whole] = arguments
                if isinstance(whole, ir.Prim) and whole.name == "interpolate":
                    arguments = whole.arguments
                return f"write_parts({self.parts(arguments)})"
            case "print":
                return self.print(self.value(arguments[0]), arguments[1:])
            case "format":
                return self.format(arguments[0], fixed(arguments[1]))
            case "match":
                holes = ", ".join(map(type_name, node.type.parts[0].parts))
                pieces = self.table(fixed(arguments[1]), TEXT)
                return f"match<{holes}>({self.value(arguments[0])}, {pieces})"
            case "read":
                return f"read_tuple<{type_name(node.type)}, {len(node.type.parts)}>()"
            case "fail" | "core.fail/2" | "core.fail/3":
                if self.facts.acts(arguments[0]):
                    self.out.add(f"(void){self.value(arguments[0])};")
                return f"fail({string(gist(arguments[0]))})"
        return None

    def print(self, aligned: str, values: list[ir.Expression]) -> str:
        """The simplest function that will do, since a file has only the core that it names."""
        codes, kinds = self.operands(values), [value.type.name for value in values]
        if kinds in (["grid"], ["region"]):
            region = f"grid_whole({codes[0]})" if kinds == ["grid"] else codes[0]
            return f"print_cells<{aligned}>({region})"
        if kinds and set(kinds) <= {"int", "bool", "float", "text"}:
            return "write_parts(" + ', " ", '.join(codes) + ', "\\n")'
        return f"print<{aligned}>({', '.join(codes)})"

    def parts(self, parts: list[ir.Expression]) -> str:
        def part(node: ir.Expression) -> str:
            is_literal = isinstance(node, ir.Const) and node.type.name == "text"
            return (
                string(fixed(node)) if is_literal and "\0" not in fixed(node) else self.value(node)
            )

        return ", ".join(self.operands(parts, [part] * len(parts)))

    def format(self, value: ir.Expression, spec: str) -> str:
        match = FORMAT.fullmatch(spec)
        if match is None:
            raise Unsupported(f"the native back end has no format `:{spec}`", value.span)
        filler, align, sign, zero, width, decimals, base = match.groups("")
        code, sign = self.integer(value), string(sign.strip("-"))
        if value.type.name == "float":
            code = f"digits_of({code}, {sign}, {int(decimals or 6)}, {repr(base) if base else 0})"
        elif value.type.name != "text":
            capitals = str(base == "X").lower()
            code = f"digits_of({code}, {sign}, {BASES.get(base, 10)}, {capitals})"
        align = align or ("<" if value.type.name == "text" else "=" if zero else ">")
        return f"padded({code}, '{align}', {int(width or 0)}, {self.text(filler or zero or ' ')})"

    def extreme(self, node: ir.Prim) -> str:
        functions = ("smaller", "larger") if node.type.name == "int" else ("lesser", "greater")
        function = functions[node.name == "max"]
        if len(node.arguments) > 4:
            return f"extreme<{str(node.name == 'max').lower()}>({self.display(node.arguments)})"
        code, *others = self.operands(node.arguments)
        for other in others:
            code = f"{function}<{type_name(node.type)}>({code}, {other})"
        return code

    def contains(self, node: ir.Prim) -> str | None:
        item, items = node.arguments
        kept = TEXT if items.type.name == "text" else items.type.parts[0]
        if type_name(item.type) == type_name(kept):
            is_display = ir.is_prim(items, "list", "tuple") or isinstance(items, ir.Const)
            if is_display or items.type.name != "range":
                return None
            return f"contains({', '.join(self.operands(node.arguments))})"
        if kept.name == "seq" or kept.name == "int":
            item = alike(item, kept) if kept.name == "seq" else as_integer(item)
            return self.primitive(ir.Prim(node.span, BOOL, "contains", [item, items]))
        return self.value(one_by_one(node, kept))

    def wide(self, node: ir.Prim) -> str:
        """A division or a comparison whose sums and products have 128 bits; see wide.py."""
        operator, *form = fixed(node.arguments[0]).split()
        words, codes = iter(form), iter(self.operands(node.arguments[1 : 1 + form.count("_")]))

        def term(depth: int) -> str:
            if (word := next(words)) == "_":
                return next(codes)
            code = f"{WIDE[word]}({term(depth + 1)}, {term(depth + 1)})"
            return code if depth % INLINE_DEPTH else self.keep(code, "Wide")

        sides = f"{term(1)}, {term(1)}"
        if node.type.name == "bool":
            return f"(wide_compare({sides}) {operator} 0)"
        return f"wide_modulo({sides})" if operator == "int.%" else f"wide_divide({sides})"

    def refill(self, old: ir.Expression, new: ir.Expression) -> str | None:
        match new:
            case ir.Prim(name="set.^" | "set.-", arguments=[same, others]):
                if form_of(same) == form_of(old) and not any(map(self.facts.acts, (old, others))):
                    sets = ", ".join(self.operands([old, others]))
                    return f"toggle_keys({sets}, {str(new.name == 'set.^').lower()})"
        return None

    def copy(self, node: ir.Prim) -> str | None:
        [value] = node.arguments
        if value.type.is_immutable:
            return self.value(value)
        if value.type.name == "grid":
            return f"copy_of_grid({self.value(value)})"
        if all(part.is_immutable for part in value.type.parts):
            return f"shallow_copy({self.value(value)})"
        return None


def fixed(node: ir.Expression) -> Any:
    assert isinstance(node, ir.Const)
    return node.value


def as_integer(value: ir.Expression) -> ir.Expression:
    return ir.Prim(value.span, INT, "as.int", [value])


def one_by_one(node: ir.Prim, kept: Type) -> ir.Expression:
    """`x in xs` as `any(x == y for y in xs)`, for an item whose type is not quite theirs."""
    span, body = node.span, ir.Body()
    item, one = ir.bind_temporary(node.arguments[0], body), ir.temporary("item", kept)
    test = ir.Compare(span, BOOL, ["=="], [item, ir.read(span, one)])
    loop = ir.For(span, one, node.arguments[1], [ir.Yield(span, test)])
    return ir.after(body, ir.Fold(span, BOOL, "any", [loop]))


def is_empty_list(node: ir.Expression) -> bool:
    return ir.is_prim(node, "list") and not node.children()
