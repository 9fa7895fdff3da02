"""Hides the left side of a `%` from the general passes, to keep its 128-bit arithmetic.

Its sums and products have 128 bits, but a variable or a constant has 64. A pass that gave `a * b` a
name, or folded it, could make `(a * b + c) % m` overflow. So the passes see one primitive::

    sealed.%("int.+ int.* _ _ _", a, b, c, m)
"""

from __future__ import annotations

from collections.abc import Iterator
from typing import Any

from gridlang.backends.cpp.primitives import WIDE, terms
from gridlang.ir import nodes as ir
from gridlang.ir.types import INT
from gridlang.optimize.constants import folded
from gridlang.optimize.rewriting import rewrite


def seal(program: ir.Program) -> None:
    rewrite(program, sealed)


def unseal(program: ir.Program) -> None:
    rewrite(program, unsealed)


def sealed(node: Any) -> Any:
    if not (ir.is_prim(node, "int.%") and ir.is_prim(node.arguments[0], *WIDE)):
        return node
    left, modulus = node.arguments
    words, operands = [], []
    for term in terms(left):
        if isinstance(term, ir.Prim) and term.name in WIDE:
            words.append(term.name)
        else:
            words.append("_")
            operands.append(term)
    form = ir.const(left.span, " ".join(words))
    return ir.Prim(node.span, INT, "sealed.%", [form, *operands, modulus])


def unsealed(node: Any) -> Any:
    if not ir.is_prim(node, "sealed.%"):
        return node
    form, *operands, modulus = node.arguments
    is_constant = all(isinstance(operand, ir.Const) for operand in node.arguments)

    def term(words: Iterator[str]) -> Any:
        word = next(words)
        if word == "_":
            return operands.pop(0)
        return ir.Prim(node.span, INT, word, [term(words), term(words)])

    whole = ir.Prim(node.span, INT, "int.%", [term(iter(form.value.split())), modulus])
    return all_folded(whole) if is_constant else whole


def all_folded(node: Any) -> Any:
    node.map_children(all_folded)
    return folded(node)
