"""Python for expressions.

An expression becomes a piece of code and, sometimes, lines that must run before it: the loop of a
`sum(...)`, say. The care here is all about keeping the order of evaluation when that happens.
"""

from __future__ import annotations

import re
from abc import ABC, abstractmethod
from collections.abc import Sequence
from typing import cast

from gridlang.backends.python.listing import Line, Listing
from gridlang.ir import nodes as ir
from gridlang.ir.effects import Analysis
from gridlang.ir.primitives import PRIMITIVES
from gridlang.ir.types import INT, Type

PLACEHOLDER = re.compile(r"\{(\d+)(\*?)\}|\{\.\.\.\}")
# Python's parser takes 200 nested brackets, and a template may add several for each level.
INLINE_DEPTH = 16
# To Python each `elif` is nested in the one before, and its compiler recurses over them.
LONGEST_ELIF = 50


def is_fixed(value: ir.Expression) -> bool:
    """Whether the value is the same whenever within a statement it is worked out."""
    if isinstance(value, ir.Read):
        return value.is_steady
    return isinstance(value, ir.Const) or ir.is_prim(value, "none", "world")


def template_for(node: ir.Prim, once: bool) -> str:
    """An argument that appears twice in it, or out of order, is first put into a variable."""
    record = PRIMITIVES[node.name]
    is_two = len(node.arguments) == 2
    return once and record.python_once or is_two and record.python_for_two or record.python


class ExpressionWriter(ABC):
    def __init__(self, analysis: Analysis) -> None:
        self.analysis = analysis
        self.out = Listing()
        self.nesting = 0

    @abstractmethod
    def body(self, statements: ir.Body) -> None: ...

    @abstractmethod
    def fold(self, node: ir.Fold) -> str: ...

    @abstractmethod
    def formula(self, node: ir.Formula) -> str: ...

    def value(self, node: ir.Expression, once: bool = False) -> str:
        """Code for the node that can stand anywhere. `once` allows an iterator for a list."""
        self.nesting += 1
        code = self.code(node, once)
        self.nesting -= 1
        too_deep = self.nesting and self.nesting % INLINE_DEPTH == 0 and not is_fixed(node)
        return self.out.keep(code) if too_deep else code

    def code(self, node: ir.Expression, once: bool) -> str:
        out = self.out
        match node:
            case ir.Const(value=value):
                return f"({value!a})" if isinstance(value, int) else ascii(value)
            case ir.Read(variable=variable) if variable.temporary:
                return out.name(variable)
            case ir.Read(variable=variable):
                return out.mark(out.name(variable), node.span, "variable", ascii(variable.name))
            case ir.Prim(name="interpolate"):
                return self.interpolate(node)
            case ir.Prim():
                return f"({self.primitive(node, once)})"
            case ir.Call(function=function, arguments=arguments):
                code = f"{out.name(function)}({', '.join(self.operands(arguments))})"
                return out.mark(code, node.span, "call", ascii(function.phrase or function.name))
            case ir.Apply():
                return self.apply(node)
            case ir.Logic(operator=operator, operands=operands):
                return self.logic(operator, operands)
            case ir.Compare():
                return self.compare(node)
            case ir.Choice():
                return self.choice(node)
            case ir.Let(body=body, result=result):
                self.body(body)
                return self.value(result, once)
            case ir.Fold():
                return self.fold(node)
            case ir.Formula():
                return self.formula(node)
        raise NotImplementedError(type(node))

    def test(self, node: ir.Expression) -> str:
        """Code of which only the truth matters."""
        return self.value(bare(node))

    def apart(self, node: ir.Expression, once: bool = False) -> tuple[list[Line], str]:
        with self.out.aside() as lines:
            code = self.value(node, once)
        return lines, code

    def operands(
        self, nodes: Sequence[ir.Expression], named: Sequence[int] = (), once: Sequence[int] = ()
    ) -> list[str]:
        """Code for values that are evaluated in order. Those in `named` can be used freely."""
        parts = [self.apart(node, number in once) for number, node in enumerate(nodes)]
        needs_lines = [
            n
            for n, (lines, _) in enumerate(parts)
            if lines or (n in named and not is_fixed(nodes[n]))
        ]
        last, codes = max(needs_lines, default=-1), []
        for number, (lines, code) in enumerate(parts):
            self.out.insert(lines)
            is_evaluated = is_fixed(nodes[number]) or code.isidentifier()
            codes.append(
                self.out.keep(code)
                if (number < last or number in named) and not is_evaluated
                else code
            )
        return codes

    def primitive(self, node: ir.Prim, once: bool = False) -> str:
        if node.name == "grid.[]+=":  # the cell is found before any of the amount's lines run
            grid, position, amount = node.arguments
            held = ir.temporary("grid", grid.type)
            self.out.add(f"{self.out.name(held)} = {self.value(grid)}")
            index = ir.Prim(node.span, INT, "grid.index", [ir.read(grid.span, held), position])
            node = ir.Prim(
                node.span, node.type, "grid.slot+=", [ir.read(grid.span, held), index, amount]
            )
        arguments = node.arguments
        template = template_for(node, once)
        target, _, source = template.rpartition(" = ")
        found = [match for match in PLACEHOLDER.finditer(source + target) if match[1]]
        order = [int(match[1]) for match in found]
        named = {number for number in order if order.count(number) > 1}
        if (varying := [n for n in dict.fromkeys(order) if not is_fixed(arguments[n])]) != sorted(
            varying
        ):
            named.update(order)
        elif named and any(n > min(named) for n in varying) and " if " in template:
            named.update(order)  # a part of the template may be skipped, but no argument may
        failure = PRIMITIVES[node.name].failure
        if quoted := failure and "{" in failure.message:
            named.update(
                n
                for n, a in enumerate(arguments)
                if not is_fixed(a) and not self.analysis.of(a).changes_nothing
            )
        codes = self.operands(
            arguments, sorted(named), [int(match[1]) for match in found if match[2]]
        )
        code = PLACEHOLDER.sub(
            lambda match: codes[int(match[1])] if match[1] else ", ".join(codes),
            self.out.link(template),
        )
        if "fails" not in PRIMITIVES[node.name].effects and not any(
            a.type.name == "region" for a in arguments
        ):
            return code
        return self.out.mark(code, node.span, node.name, *(codes if quoted else ()))

    def interpolate(self, node: ir.Prim) -> str:
        pattern = "".join(
            str(p.value).replace("%", "%%") if isinstance(p, ir.Const) else "%s"
            for p in node.arguments
        )
        codes = self.operands([part for part in node.arguments if not isinstance(part, ir.Const)])
        return f"({pattern!a} % ({''.join(code + ', ' for code in codes)}))"

    def apply(self, node: ir.Apply) -> str:
        if node.function and not node.phrase.has_python:
            code = f"{self.out.name(node.function)}({', '.join(self.operands(node.given))})"
            return self.out.mark(code, node.span, "phrase")
        codes = iter(self.operands([argument for argument in node.arguments if argument]))
        passed, by_name = [], False
        for parameter, argument in zip(node.phrase.parameters, node.arguments, strict=True):
            if argument is None and parameter.has_default:
                by_name = True
            else:
                passed.append(
                    f"{parameter.name}=" * by_name + (next(codes) if argument else "None")
                )
        callee = self.out.imported(node.phrase.module, node.phrase.name)
        if not node.phrase.is_plugin:  # built-in phrases are trusted to do what they say
            return self.out.mark(f"{callee}({', '.join(passed)})", node.span, "phrase")
        shapes = tuple(shape_of(argument.type) for argument in node.arguments if argument)
        may_write = self.analysis.of(node).has("writes")
        declared = f"{callee}, {shapes!a}, {shape_of(node.type)!a}, {may_write}"
        code = f"{self.out.link('$plugin_guard.GuardedCall')}({declared})({', '.join(passed)})"
        return self.out.mark(code, node.span, "plugin")

    def logic(self, operator: str, operands: Sequence[ir.Expression]) -> str:
        parts = [self.apart(operand) for operand in operands]
        self.out.insert(parts[0][0])
        if not any(lines for lines, _ in parts[1:]):
            return "(" + f" {operator} ".join(code for _, code in parts) + ")"
        result = self.out.keep(parts[0][1])
        for lines, code in parts[1:]:
            with self.out.block(f"if {'not ' * (operator == 'or')}{result}"):
                self.out.insert(lines)
                self.out.add(f"{result} = {code}")
        return result

    def compare(self, node: ir.Compare) -> str:
        out = self.out
        rest = [self.apart(operand) for operand in node.operands[2:]]
        if not any(lines for lines, _ in rest):
            codes = self.operands(node.operands[:2]) + [code for _, code in rest]
            signs = [f" {operator} " for operator in node.operators]
            return "(" + "".join(a + b for a, b in zip(codes, [*signs, ""], strict=True)) + ")"
        first, left = self.operands(node.operands[:2], named=[1])
        result = out.keep(f"{first} {node.operators[0]} {left}")
        for operator, (lines, code) in zip(node.operators[1:], rest, strict=True):
            with out.block(f"if {result}"):
                out.insert(lines)
                right = out.keep(code)
                out.add(f"{result} = {left} {operator} {right}")
            left = right
        return result

    def choice(self, node: ir.Choice) -> str:
        arms, last = [], cast(ir.Expression, node)
        while isinstance(last, ir.Choice):  # a long chain must not nest, in brackets or in blocks
            arms.append((self.apart(bare(last.condition)), self.apart(last.then)))
            last = last.otherwise
        otherwise = self.apart(last)
        self.out.insert(arms[0][0][0])
        arms[0][0][0].clear()
        if len(arms) <= INLINE_DEPTH and not (
            otherwise[0] or any(test[0] or then[0] for test, then in arms)
        ):
            return (
                "("
                + "".join(f"{then[1]} if {test[1]} else " for test, then in arms)
                + otherwise[1]
                + ")"
            )
        result = self.out.fresh("t")

        def assigning(lines: list[Line], code: str) -> list[Line]:
            return [*lines, Line(0, f"{result} = {code}", self.out.span)]

        self.branches([(*test, assigning(*then)) for test, then in arms], assigning(*otherwise))
        return result

    def branches(
        self, arms: list[tuple[list[Line], str, list[Line]]], otherwise: list[Line]
    ) -> None:
        """An `if` chain. An arm is the lines before its condition, the condition, and its body."""
        out = self.out
        if len(arms) <= LONGEST_ELIF and not any(lines for lines, _, _ in arms[1:]):
            out.insert(arms[0][0])
            for number, (_, condition, body) in enumerate(arms):
                with out.block(f"{'elif' if number else 'if'} {condition}"):
                    out.insert(body)
            undecided = "else"
        else:
            flag = out.keep("True", "undecided")
            undecided = f"if {flag}"
            for lines, condition, body in arms:
                with out.block(undecided):
                    out.insert(lines)
                    with out.block(f"if {condition}"):
                        out.add(f"{flag} = False")
                        out.insert(body)
        if otherwise:
            with out.block(undecided):
                out.insert(otherwise)


def shape_of(type: Type) -> tuple[object, ...]:
    is_box = type.name == "region" and type.kind == "rectangle"
    return "box" if is_box else type.name, *map(shape_of, type.parts)


def bare(node: ir.Expression) -> ir.Expression:
    """A condition without the conversions to a truth value, which a test makes anyway."""
    if isinstance(node, ir.Prim) and node.name == "truth":
        return bare(node.arguments[0])
    if isinstance(node, ir.Logic):
        return ir.Logic(node.span, node.type, node.operator, [bare(part) for part in node.operands])
    return node
