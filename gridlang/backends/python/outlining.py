"""Outlines deep statements into functions, since Python allows only 20 nested blocks.

A statement that lies too deep is moved into a function of its own, on the spot::

    def nested():
        nonlocal x
        STATEMENT        # with `break` as `return "break"`, and `return v` as `return (v,)`
    signal = nested()
    if signal == "break": break

The moved nodes keep their lines and columns, so errors are still traced to their sites.
"""

from __future__ import annotations

import ast
from collections.abc import Iterator

# A `try` with `finally` counts twice towards Python's limit, and a comprehension may count too.
DEEPEST = 8
NESTING = (ast.For, ast.While, ast.With, ast.Try)
SCOPES = (ast.FunctionDef, ast.Lambda, ast.ListComp)


def outline(function: ast.FunctionDef) -> None:
    """Rewrite the function, and those in it, so that none nests more than `DEEPEST` blocks."""
    shared: set[str] = set()
    function.body = rewritten(function.body, 0, shared)
    shared -= {argument.arg for argument in function.args.args}
    shared -= {
        name for node in function.body if isinstance(node, ast.Nonlocal) for name in node.names
    }
    function.body += [parsed(f"{name}: object", function)[0] for name in sorted(shared)]


def rewritten(body: list[ast.stmt], depth: int, shared: set[str]) -> list[ast.stmt]:
    result: list[ast.stmt] = []
    for statement in body:
        if isinstance(statement, NESTING) and depth == DEEPEST:
            result += moved_out(statement, shared)
            continue
        if isinstance(statement, ast.FunctionDef):
            outline(statement)
        else:
            for field in ("body", "orelse", "finalbody"):
                if inner := getattr(statement, field, None):
                    setattr(
                        statement,
                        field,
                        rewritten(inner, depth + isinstance(statement, NESTING), shared),
                    )
        result.append(statement)
    return result


def moved_out(statement: ast.stmt, shared: set[str]) -> list[ast.stmt]:
    names = {
        node.id
        for node in own_nodes(statement)
        if isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store)
    }
    shared |= names
    signals = Signals()
    [function] = parsed("def __nested(): pass", statement)
    assert isinstance(function, ast.FunctionDef)
    function.body = parsed(f"nonlocal {', '.join(sorted(names))}", statement) if names else []
    function.body.append(signals.visit(statement))
    outline(function)
    lines = ["__signal = __nested()"]
    lines += [f"if __signal == {word!r}: {word}" for word in sorted(signals.jumps)]
    lines += ["if __signal: return __signal[0]"] * signals.returns
    return [function, *parsed("\n".join(lines), statement)]


def own_nodes(node: ast.AST) -> Iterator[ast.AST]:
    yield node
    for child in ast.iter_child_nodes(node):
        if not isinstance(child, SCOPES):
            yield from own_nodes(child)


def parsed(code: str, place: ast.stmt) -> list[ast.stmt]:
    body = ast.parse(code).body
    for node in (node for statement in body for node in ast.walk(statement)):
        ast.copy_location(node, place)
    return body


class Signals(ast.NodeTransformer):
    """Turns the jumps that leave a statement into returns."""

    def __init__(self) -> None:
        self.loops = 0
        self.jumps: set[str] = set()
        self.returns = False

    def visit(self, node: ast.AST) -> ast.stmt:
        if isinstance(node, ast.Break | ast.Continue) and not self.loops:
            self.jumps.add(word := type(node).__name__.lower())
            return parsed(f"return {word!r}", node)[0]
        if isinstance(node, ast.Return):
            self.returns = True
            value = node.value or ast.copy_location(ast.Constant(None), node)
            node.value = ast.copy_location(ast.Tuple([value], ast.Load()), node)
        elif isinstance(node, ast.stmt) and not isinstance(node, ast.FunctionDef):
            is_loop = isinstance(node, ast.For | ast.While)
            self.loops += is_loop
            self.generic_visit(node)
            self.loops -= is_loop
        return node  # type: ignore[return-value]
