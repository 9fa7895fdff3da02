"""From the IR to a `Compiled` program."""

from __future__ import annotations

import ast
import marshal

from gridlang.diagnostics import Source, error
from gridlang.engine.compiled import FILE_NAME, Compiled
from gridlang.engine.listing import Site
from gridlang.engine.outlining import outline
from gridlang.engine.statements import write_program
from gridlang.ir import nodes as ir
from gridlang.ir.effects import reach

# Python's limit is 20; below this depth of indentation no function can be near it.
SAFE_INDENT = " " * 4 * 11


def generate(program: ir.Program) -> tuple[str | ast.Module, list[tuple[int, int, int, Site]]]:
    """A Python module that defines `main(world)`, as text unless it was outlined, and its sites."""
    text, sites = write_program(program).finish()
    if "\n" + SAFE_INDENT not in text:
        return text, sites
    try:
        module = ast.parse(text)
    except (SyntaxError, RecursionError, MemoryError) as problem:
        line = getattr(problem, "lineno", None) or sites[-1][0]
        span = min(sites, key=lambda site: abs(site[0] - line))[3].span
        raise error(
            "this is nested too deeply to be run", span, "move the inner part into a function"
        ) from None
    main = module.body[-1]
    assert isinstance(main, ast.FunctionDef)
    outline(main)
    return module, sites


def is_recursive(program: ir.Program) -> bool:
    return any(
        isinstance(node, ir.Call) and node.function is function
        for function in program.functions
        for node in reach(*function.body)
    )


def build(program: ir.Program, plugins: list[str]) -> Compiled:
    module, sites = generate(program)
    sources: dict[Source, int] = {}
    table = [
        (
            line,
            start,
            end,
            sources.setdefault(site.span.source, len(sources)),
            site.span.start,
            site.span.end,
            site.kind,
            site.operands,
        )
        for line, start, end, site in sites
    ]
    code = compile(module, FILE_NAME, "exec", dont_inherit=True)
    described = [(source.name, source.text, source.path) for source in sources]
    return Compiled(code, is_recursive(program), described, marshal.dumps(table), plugins)
