"""Rewrites reductions such as `count`, `sum` and accumulating loops as `Fold` nodes.

A question about a list or region that is made only to be asked about becomes a fold over it, and so
does a loop that only adds to a variable. Later passes then have one shape to know::

    count(neighbors p, "#")         sum(1 for it in values(neighbors p) if it == "#")
    if cells where it > 0:          if any(True for _ in cells where it > 0):
    n = 0; for x in xs: n += f(x)   n = sum(f(x) for x in xs)
"""

from __future__ import annotations

from typing import Any

from gridlang.ir import nodes as ir
from gridlang.ir.types import BOOL, INT, PAIR, Type
from gridlang.optimize.cells import Opener
from gridlang.optimize.pass_manager import Unit
from gridlang.optimize.passes.regions import ITEMS
from gridlang.optimize.rewriting import (
    blocks_of,
    cell_type,
    compare,
    prim,
    reads_of,
    replace_statements,
    rewrite,
    statements_in,
    variable_of,
)
from gridlang.optimize.usage import Usage

# For each question: the fold that answers it, and what an item gives to that, if not itself.
QUESTIONS: dict[str, tuple[str, int | None]] = {
    **{name: (name, None) for name in ("sum", "any", "all", "first")},
    **dict.fromkeys(["len", "list.count", "region.size", "region.count"], ("sum", 1)),
    "region.total": ("sum", None),
    "as.list": ("list", None),
    "as.set": ("set", None),
    "truth": ("any", True),
}
ASK_OF_VALUES = ("region.total", "region.count")


def run(unit: Unit) -> None:
    rewrite(unit.program, Folder(unit).change)
    usage = Usage(unit)
    for body in unit.program.bodies():
        body[:] = gathering(body, usage)


class Folder:
    def __init__(self, unit: Unit) -> None:
        self.analysis = unit.analysis
        self.regions = Opener(self.analysis)

    def change(self, node: Any) -> Any:
        match node:
            case ir.Prim(name=name, arguments=[subject, *wanted]) if name in QUESTIONS:
                return self.answer(node, name, subject, wanted) or node
            case ir.Branch() | ir.Choice() | ir.While():
                node.condition = self.tested(node.condition)
            case ir.Prim(name="not", arguments=[operand]):
                node.arguments = [self.tested(operand)]
        return node

    def tested(self, condition: ir.Expression) -> ir.Expression:
        question = prim(condition.span, BOOL, "truth")
        return self.answer(question, "truth", condition, []) or condition

    def answer(
        self, node: ir.Prim, question: str, subject: ir.Expression, wanted: list[ir.Expression]
    ) -> ir.Expression | None:
        span, (kind, gives) = node.span, QUESTIONS[question]
        items = self.items_of(subject, node, question in ASK_OF_VALUES)
        if items is None or not self.analysis.of(*wanted).is_harmless:
            return None
        if wanted and not self.analysis.of(subject).changes_nothing:
            return None
        item, before = ir.temporary("item", items.type.parts[0]), ir.Body()
        step: ir.Statement = ir.Yield(
            span, ir.read(span, item) if gives is None else ir.const(span, gives)
        )
        if wanted:
            step = ir.when(compare(span, "==", item, ir.bind_temporary(wanted[0], before)), [step])
        return ir.after(before, ir.Fold(span, node.type, kind, [ir.For(span, item, items, [step])]))

    def items_of(
        self, subject: ir.Expression, asker: ir.Prim, values: bool
    ) -> ir.Expression | None:
        """What to loop over, if that can be done without building the subject."""
        if subject.type.name == "region" and self.regions.is_picked(subject):
            item, name = (cell_type(subject), "call.values") if values else (PAIR, ITEMS[0])
            return prim(asker.span, Type("list", item), name, subject)
        if isinstance(subject, ir.Prim) and subject.name in ITEMS:
            return subject if self.regions.is_picked(subject.arguments[0]) else None
        return subject if isinstance(subject, ir.Fold) and subject.kind == "list" else None


def gathering(body: ir.Body, usage: Usage) -> ir.Body:
    """The body with a fold for each loop that adds to the variable which was started before it."""
    done: ir.Body = []
    for statement in body:
        start = done[-1] if done else None
        if isinstance(statement, ir.For) and isinstance(start, ir.Assign):
            if fold := as_fold(start, statement, usage):
                start.value = fold
                continue
        for block in blocks_of(statement):
            block[:] = gathering(block, usage)
        done.append(statement)
    return done


def as_fold(start: ir.Assign, loop: ir.For, usage: Usage) -> ir.Fold | None:
    total = start.target
    match start.value:
        case ir.Const(value=0) if start.value.type.name == "int":
            kind = "sum"
        case ir.Prim(name="list", arguments=[]):
            kind = "list"
        case _:
            return None
    if (
        not isinstance(total, ir.Variable)
        or total.volatile
        or total.is_global
        and total in usage.pinned
    ):
        return None
    statements = list(statements_in([loop]))
    steps = {step: added for step in statements if (added := added_by(step, total))}
    others = [statement for statement in statements if statement not in steps]
    if not steps or len(reads_of(total, loop)) != len(steps):
        return None
    if not all(isinstance(s, ir.For | ir.If | ir.Assign | ir.Jump | ir.Do) for s in others):
        return None
    own = usage.own_variables(loop, but=total)
    if own is None or any(total in statement.binds() for statement in others):
        return None
    for variable in own:
        variable.temporary = True
    body = replace_statements(
        [loop], lambda s: [ir.Yield(s.span, steps[s])] if s in steps else None
    )
    return ir.Fold(loop.span, INT if kind == "sum" else total.type, kind, body)


def added_by(statement: ir.Statement, total: ir.Variable) -> ir.Expression | None:
    match statement:
        case ir.Assign(target=target, value=ir.Prim(name="int.+", arguments=[old, added])):
            return added if target is total and variable_of(old) is total else None
        case ir.Do(value=ir.Prim(name="list.append", arguments=[items, added])):
            return added if variable_of(items) is total else None
    return None
