"""Arithmetic with 128 bits: the sums and products under a `%`, a `//` or a comparison.

A variable or a constant has 64. A pass that gave `a * b` a name, or folded it, could make
`(a * b + c) % m` overflow. So the passes and the emitter see one primitive::

    sealed("int.% int.+ int.* _ _ _ _", a, b, c, m)

It may fail unless its last argument is a positive constant, as a division may.
"""

from __future__ import annotations

from collections.abc import Iterator
from typing import Any

from gridlang.ir import nodes as ir
from gridlang.ir.types import BOOL, INT
from gridlang.optimize.constants import folded
from gridlang.optimize.rewriting import cloned, rewrite

WIDE = {"int.+": "wide_add", "int.-": "wide_subtract", "int.*": "wide_multiply"}


def terms(value: ir.Expression) -> Iterator[ir.Expression]:
    """The sums, differences and products that make up a value, and their other operands."""
    yield value
    if isinstance(value, ir.Prim) and value.name in WIDE:
        for argument in value.arguments:
            yield from terms(argument)


def wide_operands(node: ir.Node) -> list[ir.Expression]:
    """Those of a node's operands that have 128 bits, if it has any use for them.

    Comparisons are too common to pay for that without a product. The standard library divides and
    compares only what fits.
    """
    match node:
        case ir.Prim(name="int.%", arguments=[left, _]) if ir.is_prim(left, *WIDE):
            return [left]
        case ir.Prim(name="int.//", arguments=sides) if not node.span.source.is_built_in:
            return sides if any(ir.is_prim(side, *WIDE) for side in sides) else []
        case ir.Compare(operands=sides) if not node.span.source.is_built_in:
            has_product = any(ir.is_prim(term, "int.*") for side in sides for term in terms(side))
            return sides if has_product and all(side.type.name == "int" for side in sides) else []
    return []


def unchained(node: ir.Compare) -> ir.Logic:
    """`a < b < c` as `a < b and b < c`, with each operand worked out once."""
    span, tests, is_wide = node.span, list[ir.Expression](), bool(wide_operands(node))

    def bound(value: ir.Expression, body: ir.Body) -> ir.Expression:
        if is_wide and isinstance(value, ir.Prim) and value.name in WIDE:
            return ir.Prim(value.span, INT, value.name, [bound(a, body) for a in value.arguments])
        return ir.bind_temporary(value, body)

    body: ir.Body = []
    left = bound(node.operands[0], body)
    for operator, operand in zip(node.operators, node.operands[1:], strict=True):
        right = operand if len(tests) + 2 == len(node.operands) else bound(operand, body)
        tests.append(ir.after(body, ir.Compare(span, node.type, [operator], [cloned(left), right])))
        left, body = right, []
    return ir.Logic(span, node.type, "and", tests)


def seal(program: ir.Program) -> None:
    rewrite(program, lambda node: unchained(node) if is_wide_chain(node) else node)
    rewrite(program, sealed)


def fold_constants(program: ir.Program) -> None:
    """The passes may have made every leaf a constant."""

    def change(node: Any) -> Any:
        if ir.is_prim(node, "sealed") and all(isinstance(a, ir.Const) for a in node.arguments):
            whole = all_folded(opened(node))
            return whole if isinstance(whole, ir.Const) else node
        return node

    rewrite(program, change)


def is_wide_chain(node: ir.Node) -> bool:
    return isinstance(node, ir.Compare) and len(node.operands) > 2 and bool(wide_operands(node))


def sealed(node: Any) -> Any:
    sides = wide_operands(node)
    if not sides:
        return node
    is_test = isinstance(node, ir.Compare)
    words, leaves = [node.operators[0] if is_test else node.name], []
    for term in (term for side in sides for term in terms(side)):
        if isinstance(term, ir.Prim) and term.name in WIDE:
            words.append(term.name)
        else:
            words.append("_")
            leaves.append(term)
    if len(sides) == 1:
        words.append("_")
        leaves.append(node.arguments[1])
    elif is_test or ir.is_prim(sides[1], *WIDE):
        leaves.append(ir.const(node.span, int(is_test)))  # only to say whether it may fail
    return ir.Prim(node.span, node.type, "sealed", [ir.const(node.span, " ".join(words)), *leaves])


def opened(node: ir.Prim) -> Any:
    """The division or the comparison that was sealed."""
    form, *leaves = node.arguments
    assert isinstance(form, ir.Const)
    words = iter(form.value.split())

    def term() -> Any:
        word = next(words)
        if word == "_":
            return leaves.pop(0)
        if word.startswith("int."):
            return ir.Prim(node.span, INT, word, [term(), term()])
        return ir.Compare(node.span, BOOL, [word], [term(), term()])

    return term()


def all_folded(node: Any) -> Any:
    node.map_children(all_folded)
    return folded(node)
