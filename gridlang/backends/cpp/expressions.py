"""C++ for expressions, apart from the primitives.

An expression becomes a piece of code and, sometimes, lines that must run before it. C++ leaves the
order of operands open, so those for which it matters are first put in variables.
"""

from __future__ import annotations

import re
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from itertools import accumulate
from typing import NamedTuple, cast

from gridlang.backends.cpp.facts import may_fail
from gridlang.backends.cpp.listing import AGAIN, LITERAL, NAME, Line
from gridlang.backends.cpp.spelling import is_plain, type_name
from gridlang.backends.cpp.unsupported import Unsupported
from gridlang.backends.cpp.values import ValueWriter, is_short_text
from gridlang.backends.cpp.wide import unchained
from gridlang.ir import nodes as ir
from gridlang.ir.types import NOTHING, Type

# Clang takes 256 nested brackets, and a primitive may add several for each level.
INLINE_DEPTH = 16
BY_FUNCTIONS = {
    "==": "equal({0}, {1})",
    "!=": "!equal({0}, {1})",
    "<": "less({0}, {1})",
    ">": "less({1}, {0})",
    "<=": "!less({1}, {0})",
    ">=": "!less({0}, {1})",
}

Way = Callable[[ir.Expression], str]  # one way to write an operand


class Arm(NamedTuple):
    """One test of an `if` chain: the lines before its condition, that, and its body."""

    lines: list[Line]
    condition: str
    site: int
    body: list[Line]


def is_fixed(value: ir.Expression) -> bool:
    """Whether the value is the same whenever within a statement it is worked out."""
    if isinstance(value, ir.Read):
        return value.is_steady
    return isinstance(value, ir.Const | ir.Formula) or ir.is_prim(value, "none", "world")


class ExpressionWriter(ValueWriter, ABC):
    nesting = 0

    @abstractmethod
    def body(self, statements: ir.Body) -> None: ...

    @abstractmethod
    def fold(self, node: ir.Fold) -> str: ...

    @abstractmethod
    def primitive(self, node: ir.Prim) -> str: ...

    @abstractmethod
    def function_name(self, function: ir.Function) -> str: ...

    @contextmanager
    def placed(self, node: ir.Node) -> Iterator[None]:
        """Failures in the prelude are told at the place that came to it."""
        outer = self.out.site
        self.out.site = self.facts.site(node.span) or outer
        yield
        self.out.site = outer

    def value(self, node: ir.Expression) -> str:
        """Code for the node. One that may fail on another line than this gets a line of its own."""
        self.nesting += 1
        is_apart = self.is_elsewhere(node) or (
            self.nesting % INLINE_DEPTH == 0 and not is_fixed(node)
        )
        if is_apart and node.type is not NOTHING:
            with self.placed(node):
                code = self.keep(self.code(node), type_name(node.type))
        else:
            code = self.code(node)
        self.nesting -= 1
        return code

    def is_elsewhere(self, node: ir.Node) -> bool:
        return may_fail(node) and self.facts.site(node.span) not in (0, self.out.site)

    def code(self, node: ir.Expression) -> str:
        match node:
            case ir.Const(value=value):
                return self.constant(value, node.type)
            case ir.Read(variable=variable, doubtful=True):
                return f"assigned({self.is_set(variable)}, {self.variable(variable)})"
            case ir.Read(variable=variable):
                return self.variable(variable)
            case ir.Prim():
                return self.primitive(node)
            case ir.Call(function=function, arguments=arguments):
                return self.call(function, arguments)
            case ir.Apply():
                return self.apply(node)
            case ir.Logic():
                return self.logic(node)
            case ir.Compare():
                return self.compare(node)
            case ir.Choice():
                return self.choice(node)
            case ir.Let(body=body, result=result):
                self.body(body)
                return self.value(result)
            case ir.Fold():
                return self.fold(node)
            case ir.Formula():
                return self.formula(node)
        raise Unsupported(f"the native back end has no {type(node).__name__}", node.span)

    def test(self, node: ir.Expression) -> str:
        code = self.value(node)
        return code if node.type.name == "bool" else f"truth({code})"

    def integer(self, node: ir.Expression) -> str:
        code = self.value(node)
        return f"Int({code})" if node.type.name == "bool" else code

    def apart(self, node: ir.Expression, way: Way | None = None) -> tuple[list[Line], str]:
        with self.out.aside() as lines:
            code = (way or self.value)(node)
        return lines, code

    def operands(self, nodes: Sequence[ir.Expression], ways: Sequence[Way] = ()) -> list[str]:
        """Code for values that are evaluated in order, each written in its way."""
        ways = ways or [self.value] * len(nodes)
        parts = [self.apart(node, way) for node, way in zip(nodes, ways, strict=True)]
        loose = [number for number, node in enumerate(nodes) if not is_fixed(node)]
        acting = [number for number in loose if self.facts.acts(nodes[number])]
        last = max([n for n in loose if parts[n][0]] + [n + (n < loose[-1]) for n in acting] + [0])
        codes = []
        for number, (lines, code) in enumerate(parts):
            self.out.insert(lines)
            is_evaluated = is_fixed(nodes[number]) or self.is_result(nodes[number], code)
            codes.append(code if is_evaluated or number >= last else self.keep(code, "auto"))
        return codes

    def is_result(self, node: ir.Expression, code: str) -> bool:
        """Whether the code is just the variable in which the node's own lines left its value."""
        is_chosen = isinstance(node, ir.Choice | ir.Logic) and bool(NAME.fullmatch(code))
        return is_chosen or isinstance(node, ir.Fold)

    def call(self, function: ir.Function, arguments: list[ir.Expression]) -> str:
        ways = [self.operand if isinstance(a, ir.Formula) else self.value for a in arguments]
        return f"{self.function_name(function)}({', '.join(self.operands(arguments, ways))})"

    def apply(self, node: ir.Apply) -> str:
        if node.function is None:
            origin = f"the plugin {node.phrase.plugin}"
            raise Unsupported(
                f"`{node.phrase.usage}`, from {origin}, is written only in Python", node.span
            )
        return self.call(node.function, node.given)

    def operand(self, node: ir.Expression) -> str:
        """A formula, for a phrase's body, which may ask what it is like."""
        assert isinstance(node, ir.Formula)
        effects = self.facts.analysis.of(node.result)
        is_constant = effects.changes_nothing and effects.used.keys().isdisjoint(node.target)
        traits = ", ".join(str(trait).lower() for trait in (effects.changes_nothing, is_constant))
        return f"formula<{traits}>({self.formula(node)})"

    def formula(self, node: ir.Formula) -> str:
        """A lambda. One that changes nothing may look at a cell where it lies."""
        may_borrow = not self.facts.acts(node.result)
        parameters = []
        for pronoun in node.target:
            type, name = type_name(pronoun.type), self.names.of(pronoun, pronoun.name)
            borrows = may_borrow and not is_plain(pronoun.type)
            parameters.append(f"const {type}& {name}" if borrows else f"{type} {name}")
        own = {self.names.of(pronoun, pronoun.name) for pronoun in node.target} - self.locals.keys()
        lines, code = self.apart(node.result)
        for name in own:
            self.locals.pop(name, None)
        has_loop = any(inner.kind == "loop" for line in lines for inner in line.within())
        header = (
            f"[&]({', '.join(parameters)}){' QUICK' * (not has_loop)} -> {type_name(node.type)}"
        )
        if not lines:
            return f"{header} {{ return {code}; }}"
        name = self.names.fresh("formula")
        with self.out.block(f"auto {name} = {header}", "lambda"):
            self.out.insert(lines)
            self.out.add(f"return {code};")
        return name

    def logic(self, node: ir.Logic) -> str:
        parts = [self.apart(operand) for operand in node.operands]
        self.out.insert(parts[0][0])
        is_bool = node.type.name == "bool"
        if is_bool and not any(lines for lines, _ in parts[1:]):
            sign = " && " if node.operator == "and" else " || "
            return f"({sign.join(code for _, code in parts)})"
        result = self.keep(parts[0][1], type_name(node.type))
        test = "!" * (node.operator == "or") + (result if is_bool else f"truth({result})")
        for lines, code in parts[1:]:
            with self.out.block(f"if ({test})"):
                self.out.insert(lines)
                self.out.add(f"{result} = {code};")
        return result

    def compare(self, node: ir.Compare) -> str:
        if len(node.operands) > 2:
            return self.logic(unchained(node))
        [operator], (left, right) = node.operators, node.operands
        left, right = alike(left, right.type), alike(right, left.type)
        codes = self.operands([left, right])
        # Compilers warn of `x == x`, of `flag == 2` and of `(x & 1) == 2`.
        is_bare = codes[0] != codes[1] and not any(code.startswith("(") for code in codes)
        types = {left.type.name, right.type.name}
        if "float" in types:
            return f"({codes[0]}.value {operator} {codes[1]}.value)"
        if types == {"int"} and is_bare:
            return f"({codes[0]} {operator} {codes[1]})"
        return BY_FUNCTIONS[operator].format(*codes)

    def choice(self, node: ir.Choice) -> str:
        if is_short_text(node.then) and is_short_text(node.otherwise):
            texts = f"{self.value(node.then)}, {self.value(node.otherwise)}"
            return f"either({self.test(node.condition)}, {texts})"
        arms, last = [], cast(ir.Expression, node)
        while isinstance(last, ir.Choice):  # a long chain must not nest
            arms.append((self.apart(last.condition, self.test), self.apart(last.then)))
            last = last.otherwise
        otherwise = self.apart(last)
        self.out.insert(arms[0][0][0])
        arms[0][0][0].clear()
        has_lines = otherwise[0] or any(test[0] or then[0] for test, then in arms)
        if len(arms) <= INLINE_DEPTH and not has_lines:
            return f"({''.join(f'{test[1]} ? {then[1]} : ' for test, then in arms)}{otherwise[1]})"
        result, site = self.temporary(type_name(node.type)), self.out.site

        def assigning(lines: list[Line], code: str) -> list[Line]:
            return [*lines, Line(f"{result} = {code};", site)]

        self.chain(
            [Arm(*test, site, assigning(*then)) for test, then in arms], assigning(*otherwise)
        )
        return result

    def chain(self, arms: list[Arm], otherwise: list[Line]) -> None:
        """An `if` chain, which is flat however long it is."""
        out = self.out
        if len(arms) <= INLINE_DEPTH and not any(arm.lines for arm in arms[1:]):
            first, *others = arms
            out.insert(
                [*first.lines, Line(f"if ({bare(first.condition)})", first.site, first.body)]
            )
            for arm in others:
                header = f"else if ({AGAIN}{bare(arm.condition)})"
                out.insert([Line(header, arm.site, arm.body, "else")])
            out.insert([Line("else", 0, otherwise, "else")] if otherwise else [])
            return
        end = self.names.fresh("end")
        with out.block():
            for arm in arms:
                body = [*arm.body, Line(f"goto {end};")]
                out.insert([*arm.lines, Line(f"if ({bare(arm.condition)})", arm.site, body)])
            out.insert(otherwise)
        out.add(f"{end}:;")


def bare(code: str) -> str:
    """The code without any brackets that are round all of it."""
    brackets = re.findall("[()]", LITERAL.sub("", code))
    depths = list(accumulate(1 if bracket == "(" else -1 for bracket in brackets))
    return code[1:-1] if code[0] == "(" and code[-1] == ")" and all(depths[:-1]) else code


def alike(value: ir.Expression, other: Type) -> ir.Expression:
    """A tuple as one of any length, if that is what it is compared with."""
    if value.type.name == "tuple" and other.name == "seq":
        if isinstance(value, ir.Const):
            return ir.Const(value.span, other, value.value)
        return ir.Prim(value.span, other, "as.seq", [value])
    return value
