"""Passes over the IR that make a program faster and change nothing else, not even its errors."""

from __future__ import annotations

from gridlang.ir import nodes as ir


def optimize(program: ir.Program) -> None:
    pass
