"""C++ for a whole program: its constants and shared variables, its functions, and `run`."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager

from gridlang.backends.cpp.blocks import BlockWriter
from gridlang.backends.cpp.facts import Facts
from gridlang.backends.cpp.listing import NAME, Line, declare, depth_of, rendered, with_sites
from gridlang.backends.cpp.merging import merged
from gridlang.backends.cpp.spelling import type_name
from gridlang.backends.cpp.unsupported import Unsupported
from gridlang.ir import nodes as ir

# Clang takes 256 nested brackets, and a line's own need some.
MAX_BLOCK_DEPTH = 150
# A definition of the prelude with at most so many nodes is always put in line.
SMALL_FUNCTION = 60


class ProgramWriter(BlockWriter):
    def __init__(self, program: ir.Program, is_driven: bool, is_optimized: bool) -> None:
        super().__init__(Facts(program), program.grid)
        self.program = program
        self.is_driven, self.is_optimized = is_driven, is_optimized
        self.reached: list[ir.Function] = []
        self.has_recursion = False

    def function_name(self, function: ir.Function) -> str:
        if function not in self.names.given:
            self.reached.append(function)
        return self.names.of(function, function.name)

    def write(self) -> str:
        """Definitions, of which `run` runs the program and never returns."""
        main = self.main()
        written = {
            self.function_name(one): self.function(one) for one in self.reached
        }  # which grows
        texts = {name: "\n".join(rendered([one])) for name, one in {**written, "": main}.items()}
        texts = merged(texts, self.statics.keys() - self.size_hints)
        functions, early = callees_first(texts)
        text = "\n\n".join(functions)
        start = "on_a_deep_stack(program)" if self.has_recursion else "program()"
        parts = [
            "\n".join(self.statics_for(text)),
            "\n".join(function.partition(" {\n")[0] + ";" for function in early),
            text,
            f"static void run() {{ {start}; }}",
        ]
        return "\n\n".join(filter(None, parts)) + "\n"

    def statics_for(self, text: str) -> list[str]:
        wanted, kept = set(NAME.findall(text)), []
        for name, declaration in reversed(self.statics.items()):  # each may need earlier ones
            if name in wanted:
                wanted.update(NAME.findall(declaration))
                kept.append(declaration)
        return kept[::-1]

    @contextmanager
    def defining(self, header: str, parameters: list[ir.Variable]) -> Iterator[Line]:
        function = Line(header)
        with self.out.aside() as lines:
            yield function
        function.body = lines
        if depth_of(function) > MAX_BLOCK_DEPTH:
            raise Unsupported("the program is nested too deeply for a C++ compiler")
        function.body = with_sites(lines, None)
        given = set(map(self.variable, parameters))
        declare(function, {name: local for name, local in self.locals.items() if name not in given})
        self.locals.clear()

    def main(self) -> Line:
        grid = self.program.grid
        # A function that never returns would otherwise be compiled, in part, for size.
        with self.defining("__attribute__((hot)) static void program()", []) as function:
            if self.is_driven and grid.type.name == "grid":
                self.out.add(f"expose({self.variable(grid)});")
            if self.program.takes_grid:
                self.bind(grid, f"given_grid<{type_name(grid.type.parts[0])}>()", grid.type)
            self.body(self.program.body)
            self.out.add("stop();")
        return function

    def function(self, function: ir.Function) -> Line:
        is_recursive = function in self.facts.recursive
        self.has_recursion |= is_recursive
        with self.defining(self.header(function, is_recursive), function.parameters) as written:
            if is_recursive or not function.is_built_in:
                self.out.add("DeepCall call;" if is_recursive else "Call call;")
            for parameter in function.parameters:
                self.mark_set(parameter)
            self.body(function.body)
            if type_name(function.result) != "void" and not ends_for_sure(function.body):
                self.out.add('fail("a function gave no value");')
        return written

    def header(self, function: ir.Function, is_recursive: bool) -> str:
        nodes = list(ir.walk(*function.body))
        formulas = [p for p in function.parameters if p.type.name == "formula"]
        assigned = {variable for node in nodes for variable in node.binds()}
        parameters = []
        for parameter in function.parameters:
            type = (
                f"F{formulas.index(parameter)}"
                if parameter in formulas
                else type_name(parameter.type)
            )
            # Nothing that the prelude does on its own can take a grid or a region from its caller.
            is_safe = function.is_built_in and not formulas and parameter not in assigned
            if parameter in formulas or (is_safe and parameter.type.name in ("grid", "region")):
                type = f"const {type}&"
            parameters.append(f"{type} {self.variable(parameter)}")
        classes = ", ".join(f"class F{number}" for number in range(len(formulas)))
        is_small = function.is_built_in and len(nodes) <= SMALL_FUNCTION and not is_recursive
        is_small &= not any(isinstance(node, ir.Loop) for node in nodes)
        start = f"template <{classes}> " * bool(formulas) + "static "
        start += "SELDOM " if function.is_seldom else "INLINE " * is_small
        name = self.function_name(function)
        return f"{start}{type_name(function.result)} {name}({', '.join(parameters)})"


def callees_first(texts: dict[str, str]) -> tuple[list[str], list[str]]:
    """The functions that the nameless one reaches, and those that recursion calls too early."""
    done: dict[str, str] = {}
    early: dict[str, str] = {}
    path = {"": iter(Line(texts[""]).names())}
    while path:
        name = next(reversed(path))
        callee = next((one for one in path[name] if one in texts and one not in done), None)
        if callee is None:
            done[name] = texts[path.popitem()[0]]
        elif callee not in path:
            path[callee] = iter(Line(texts[callee]).names())
        elif callee != name:
            early[callee] = texts[callee]
    return list(done.values()), list(early.values())


def ends_for_sure(body: ir.Body) -> bool:
    last = body[-1] if body else None
    return isinstance(last, ir.Return) or (
        isinstance(last, ir.Do) and ir.is_prim(last.value, "fail")
    )
