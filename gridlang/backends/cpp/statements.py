"""C++ for statements and folds."""

from __future__ import annotations

import re
from abc import abstractmethod
from collections.abc import Iterator
from contextlib import contextmanager
from copy import deepcopy
from dataclasses import dataclass

from gridlang.backends.cpp.expressions import Arm, bare, is_fixed
from gridlang.backends.cpp.facts import Facts
from gridlang.backends.cpp.listing import AGAIN, NAME, Line
from gridlang.backends.cpp.primitives import PrimitiveWriter
from gridlang.backends.cpp.sources import reach_of
from gridlang.backends.cpp.spelling import type_name
from gridlang.ir import nodes as ir
from gridlang.ir.types import INT, NOTHING, PAIR, TEXT, Type

# For each kind of fold: what it starts as, and what a `Yield` does.
FOLDS = {
    "list": ("", "{result}.push({value});"),
    "set": ("fresh<{type}>()", "set_add({result}, {value});"),
    "map": ("fresh<{type}>()", "set_entry({value}, {result}, {key});"),
    "sum": ("0", "{result} = add({result}, {value});"),
    "any": ("false", "if ({value}) {{ {result} = true; goto {end}; }}"),
    "all": ("true", "if (!{value}) {{ {result} = false; goto {end}; }}"),
    "first": ("{type}()", "{{ {result} = {type}({value}); goto {end}; }}"),
}
# No run lasts long enough to count past 64 bits.
COUNTING = "{result} += {value};"
MAX_UNROLLED_LINES = 16
LEAVING = re.compile(r"\b(break|goto|return|fail|stop)\b|:;$")
# Going through one of these fails if the loop has changed it.
FRAGILE = ("set", "map", "queue")


@dataclass
class OpenFold:
    kind: str
    type: str
    result: str
    end: str
    only_counts: bool
    is_left_early: bool = False


class StatementWriter(PrimitiveWriter):
    def __init__(self, facts: Facts, grid: ir.Variable) -> None:
        super().__init__(facts)
        self.grid = grid
        self.folds: list[OpenFold] = []
        self.searches: list[str] = []
        self.trials = 0
        self.is_optimized = True
        self.size_hints: set[str] = set()  # the statics that only say how much room to start with

    def body(self, statements: ir.Body) -> None:
        nesting, self.nesting = self.nesting, 0
        for statement in statements:
            with self.placed(statement):
                self.statement(statement)
        self.nesting = nesting

    def lines_of(self, statements: ir.Body) -> list[Line]:
        with self.out.aside() as lines:
            self.body(statements)
        return lines

    def statement(self, node: ir.Statement) -> None:
        out = self.out
        match node:
            case ir.Assign():
                self.assign(node)
            case ir.Do(value=value):
                self.do(value)
            case ir.Group(body=body):
                self.body(body)
            case ir.If():
                self.if_(node)
            case ir.Jump(word=word):
                out.add(f"{word};")
            case ir.Return(value=value) if value and value.type is not NOTHING:
                code = self.value(value)  # a copy, since a trial may yet assign the variable
                out.add(f"return {f'{type_name(value.type)}({code})' if self.trials else code};")
            case ir.Return(value=value):
                self.body([ir.Do(node.span, value)] if value else [])
                out.add("return;")
            case ir.Yield(value=value):
                self.yield_(value)
            case ir.While():
                self.while_(node)
            case ir.For():
                self.for_(node)
            case ir.Go():
                self.go(node)
            case _:
                with out.block():
                    self.block(node)

    @abstractmethod
    def block(self, node: ir.Statement) -> None: ...

    @abstractmethod
    def go(self, node: ir.Go) -> None: ...

    def do(self, value: ir.Expression) -> None:
        if isinstance(value, ir.Let):
            self.body(value.body)
            self.do(value.result)
        elif not (is_fixed(value)):
            with self.placed(value):
                self.out.add(f"{'(void)' * (value.type is not NOTHING)}{self.value(value)};")

    def assign(self, node: ir.Assign) -> None:
        target, value = node.target, node.value
        match value:
            case ir.Read(variable=variable) if variable is target:
                self.do(value)
            case ir.Prim(name="text.+", arguments=[ir.Read(is_steady=True) as old, more]) if (
                old.variable is target
            ):
                self.out.add(f"extend_text({self.variable(old.variable)}, {self.value(more)});")
            case ir.Prim(name="tuple", arguments=parts) if isinstance(target, tuple):
                codes = self.operands(parts)
                kept = [
                    self.keep(code, type_name(p.type)) for code, p in zip(codes, parts, strict=True)
                ]
                for pattern, code, part in zip(target, kept, parts, strict=True):
                    self.bind(pattern, f"moved({code})", part.type)
            case _:
                self.bind(target, self.value(value), value.type)

    def bind(self, target: ir.Pattern, code: str, type: Type) -> None:
        if isinstance(target, ir.Variable):
            self.out.add(f"{self.variable(target)} = {bare(code)};")
            self.mark_set(target)
        elif type.name in ("tuple", "record"):
            is_safe = NAME.fullmatch(code) and code not in map(
                self.variable, ir.variables_in(target)
            )
            whole = code if is_safe else self.keep(code, type_name(type))
            for number, (part, part_type) in enumerate(zip(target, type.parts, strict=True)):
                self.bind(part, f"field<{number}>({whole})", part_type)
        else:
            parts = self.keep(f"unpacked<{len(target)}>({code})", "auto")
            for number, part in enumerate(target):
                self.bind(part, f"{parts}.data[{number}]", item_type(type))

    def if_(self, node: ir.If) -> None:
        arms = []
        for branch in node.branches:
            with self.placed(branch):
                test = self.apart(branch.condition, self.test)
                arms.append(Arm(*test, self.out.site, self.lines_of(branch.body)))
        self.chain(arms, self.lines_of(node.otherwise))

    def while_(self, node: ir.While) -> None:
        lines, test = self.apart(node.condition, self.test)
        is_endless = bool(lines) or test == "true"
        with self.out.block("for (;;)" if is_endless else f"while ({AGAIN}{bare(test)})", "loop"):
            if lines:
                self.out.insert(lines)
                self.out.add(f"if (!{test}) break;")
            self.body(node.body)

    @contextmanager
    def taking(self, target: ir.Pattern, type: Type, header: str) -> Iterator[None]:
        """A loop whose header puts each item in the variable that is named in place of ITEM."""
        is_direct = isinstance(target, ir.Variable)
        item = (
            self.variable(target)
            if isinstance(target, ir.Variable)
            else self.temporary(type_name(type), "item")
        )
        start, _, end = header.rpartition("ITEM")
        with self.out.block(start + item + end, "loop"):
            if is_direct:
                self.mark_set(ir.variables_in(target)[0])
            else:
                self.bind(target, item, type)
            yield

    def for_(self, node: ir.For) -> None:
        if self.near_loop(node):
            return
        source, items = self.live_source(node.source), self.names.fresh("items")
        parts = [part for part in ir.walk(node.source) if isinstance(part, ir.Expression)]
        again = AGAIN * any(part.type.name in FRAGILE for part in parts)
        header = f"for (auto {items} = cursor({source}); {again}{items}.next(ITEM);)"
        with self.taking(node.target, item_type(node.source.type), header):
            self.body(node.body)

    def near_loop(self, node: ir.For) -> bool:
        """A loop over the indices at fixed offsets from one, which tests for the edge once.

        Near near(*grid, index, 1);
        if (near.is_inner) for (Pair offset : table) { other = near.inner(offset); BODY }
        else for (Pair offset : table) { if (!near.reaches(offset, other)) continue; BODY }
        """
        match node.source:
            case ir.Prim(name="grid.near", arguments=[grid, index, ir.Const(value=offsets)]):
                table, reach = self.table(offsets, PAIR), reach_of(offsets)
            case _:
                return False
        out, near, offset = self.out, self.names.fresh("near"), self.names.fresh("offset")
        other, header = self.temporary("Int", "other"), f"for (Pair {offset} : {table})"
        with out.aside() as body:
            self.bind(node.target, other, INT)
            self.body(node.body)
        edge = [Line(f"if (!{near}.reaches({offset}, {other})) continue;"), *body]
        with out.block():
            held, code = self.operands([grid, index])
            held = held if isinstance(grid, ir.Read) else self.keep(held, "auto")
            out.add(f"Near {near}(*{held}, {code}, {reach});")
            if not can_repeat(body):
                out.insert([Line(header, 0, edge, "loop")])
                return True
            inner = [Line(f"{other} = {near}.inner({offset});"), *deepcopy(body)]
            out.insert(
                [
                    Line(
                        f"if (USUALLY({near}.is_inner))",
                        0,
                        [Line(f"UNROLLED {header}", 0, inner, "loop")],
                    )
                ]
            )
            out.insert([Line("else", 0, [Line(header, 0, edge, "loop")], "else")])
        return True

    def fold(self, node: ir.Fold) -> str:
        if node.kind == "list":
            return self.listed(node)
        type = type_name(node.type)
        result = self.keep(FOLDS[node.kind][0].format(type=type), type, node.kind)
        fold = OpenFold(node.kind, type, result, self.names.fresh("end"), only_counts(node))
        self.folds.append(fold)
        lines = self.lines_of(node.body)
        self.folds.pop()
        if fold.is_left_early:
            lines = [Line("", 0, lines), Line(f"{fold.end}:;")]
        self.out.insert(lines)
        return result

    def listed(self, node: ir.Fold) -> str:
        type = type_name(node.type)
        if not self.is_optimized:  # this is slower, and much shorter
            made = self.keep(f"fresh<{type}>()", type, "list")
            self.yield_into(f"(*{made})", node)
            return made
        size, growing = self.names.fresh("size"), self.names.fresh("growing")
        self.statics[size] = f"static Size {size};"
        self.size_hints.add(size)
        self.out.add(f"Growing<{type_name(node.type.parts[0])}> {growing}({size});")
        self.yield_into(growing, node)
        return f"moved({self.keep(f'{growing}.finish({size})', type, 'list')})"

    def yield_into(self, items: str, node: ir.Fold) -> None:
        self.folds.append(OpenFold("list", "", items, "", only_counts=False))
        self.body(node.body)
        self.folds.pop()

    def yield_(self, value: ir.Expression) -> None:
        fold, key = self.folds[-1], ""
        if fold.kind != "map":
            code = self.test(value) if fold.kind in ("any", "all") else self.value(value)
        elif isinstance(value, ir.Prim) and value.name == "tuple":
            key, code = self.operands(value.arguments)
        else:
            entry = self.keep(self.value(value), type_name(value.type))
            key, code = f"field<0>({entry})", f"field<1>({entry})"
        template = COUNTING if fold.only_counts else FOLDS[fold.kind][1]
        fold.is_left_early |= "goto" in template
        code = bare(code) if fold.kind == "any" else code
        self.out.add(template.format(**vars(fold), key=key, value=code))


def only_counts(fold: ir.Fold) -> bool:
    values = [node.value for node in ir.walk(fold) if isinstance(node, ir.Yield)]
    return fold.kind == "sum" and all(
        value.type.name == "bool" or (isinstance(value, ir.Const) and value.value == 1)
        for value in values
    )


def item_type(type: Type) -> Type:
    return TEXT if type.name == "text" else type.parts[0]


def can_repeat(body: list[Line]) -> bool:
    """Whether this is short enough to write twice and unroll, and has no label or way out."""
    lines = [inner for line in body for inner in line.within()]
    is_simple = all(line.kind in ("", "else") and not LEAVING.search(line.text) for line in lines)
    return is_simple and len(lines) <= MAX_UNROLLED_LINES
