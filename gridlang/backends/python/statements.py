"""Python for statements, and for the whole program.

The program becomes one function, `main`, so that its variables are Python's quick local ones. Its
own functions are nested in `main` and reach the global variables as closures do.
"""

from __future__ import annotations

from gridlang.backends.python.expressions import bare
from gridlang.backends.python.folds import FoldWriter, assigned_in
from gridlang.backends.python.listing import Line, Listing
from gridlang.ir import nodes as ir
from gridlang.ir.effects import Analysis
from gridlang.ir.types import CONTAINERS, Type


def write_program(program: ir.Program) -> Listing:
    writer = StatementWriter(Analysis(program), program.grid)
    writer.program(program)
    return writer.out


class StatementWriter(FoldWriter):
    def __init__(self, analysis: Analysis, grid: ir.Variable) -> None:
        super().__init__(analysis)
        self.grid = grid

    def program(self, program: ir.Program) -> None:
        out = self.out
        nodes = [node for body in program.bodies() for node in ir.walk(*body)]
        named = [
            v
            for node in nodes
            for v in ([node.variable] if isinstance(node, ir.Read) else node.binds())
        ]
        for variable in sorted(named, key=lambda variable: variable.temporary):
            out.name(variable)  # the program's own names get the first choice
        with out.block("def main(world)"):
            own = set(assigned_in(*program.body))
            shared = [v for v in named if v.is_global and (v.volatile or v not in own)]
            self.declare([program.grid, *shared])
            out.add(f"world.current_grid = lambda: {out.name(program.grid)}")
            if program.takes_grid:
                out.add(f"{out.name(program.grid)} = world.given_grid()")
            for function in program.functions:
                self.function(function)
            self.body(program.body)

    def declare(self, variables: list[ir.Variable]) -> None:
        """Make these local to the function being written, for inner functions to assign."""
        for variable in dict.fromkeys(variables):
            self.out.add(f"{self.out.name(variable)}: object")

    def function(self, function: ir.Function) -> None:
        out = self.out
        assigned = assigned_in(*function.body)
        with out.block(
            f"def {out.name(function)}({', '.join(map(out.name, function.parameters))})"
        ):
            self.share([variable for variable in assigned if variable.is_global])
            self.declare(
                [
                    v
                    for v in assigned
                    if v.volatile and not v.is_global and v not in function.parameters
                ]
            )
            self.body(function.body)

    def body(self, statements: ir.Body) -> None:
        outer = self.out.span
        for statement in statements:
            self.out.span = statement.span
            self.statement(statement)
        self.out.span = outer

    def statement(self, node: ir.Statement) -> None:
        out = self.out
        match node:
            case ir.Assign(target=target, value=value):
                out.add(f"{self.pattern(node, target)} = {self.value(value)}")
            case ir.Do(value=ir.Let(body=body, result=result)):
                self.body([*body, ir.Do(node.span, result)])
            case ir.Do(value=ir.Prim(name="none")):
                pass
            case ir.Do(value=value):
                out.add(
                    self.primitive(value)
                    if isinstance(value, ir.Prim) and value.name != "interpolate"
                    else self.value(value)
                )
            case ir.Group(body=body):
                self.body(body)
            case ir.If():
                self.if_(node)
            case ir.Jump(word=word):
                out.add(word)
            case ir.Return(value=value):
                out.add(f"return {self.value(value)}" if value else "return")
            case ir.Yield(value=value):
                self.yield_(value)
            case ir.While():
                self.while_(node)
            case ir.For(target=target, source=source, body=body):
                self.loop(
                    f"for {self.pattern(node, target)} in {self.value(source, once=True)}", body
                )
            case ir.Go(state=state, cost=cost):
                codes = self.operands([state, cost or ir.const(node.span, 1)])
                out.add(f"world.searches[-1].go({', '.join(codes + ['True'] * node.has_total)})")
            case ir.AtOnce(body=body):
                with out.block(out.link("with $batch.Batch(world)")):
                    self.body(body)
            case ir.Trial():
                self.trial(node)
            case ir.UntilStable(counter=counter, watched=watched):
                passes = out.fresh("passes")
                with out.block(
                    out.link(f"with $journal.Stability(world{self.getters(watched)}) as {passes}")
                ):
                    self.loop(f"for {self.counter(counter)} in {passes}", node.body)
            case ir.SkipCycles(count=count, state=state):
                skipping = out.link("$cycles.passes_skipping_cycles")
                passes = (
                    f"{skipping}({self.value(count)}, {bool(node.counter)}{self.getters(state)})"
                )
                self.loop(f"for {self.counter(node.counter)} in {passes}", node.body)
            case ir.Search(starts=starts, target=target, counter=counter):
                visits = out.fresh("visits")
                zero = ", 0.0" if node.counts_in_floats else ""
                search = f"{out.link('$search.Search')}(world, {self.value(starts)}{zero})"
                with out.block(f"with {search} as {visits}"):
                    self.loop(
                        f"for {self.pattern(node, target)}, {self.counter(counter)} in {visits}",
                        node.body,
                    )
            case _:
                raise NotImplementedError(type(node))

    def pattern(self, node: ir.Statement, target: ir.Pattern) -> str:
        if isinstance(target, ir.Variable):
            return self.out.name(target)
        code = "(" + "".join(self.pattern(node, part) + ", " for part in target) + ")"
        return self.out.mark(code, node.span, "unpack")

    def counter(self, variable: ir.Variable | None) -> str:
        return self.out.name(variable) if variable else self.out.fresh("_")

    def getters(self, variables: tuple[ir.Variable, ...]) -> str:
        return "".join(f", lambda: {self.out.name(variable)}" for variable in variables)

    def if_(self, node: ir.If) -> None:
        first = bare(node.branches[0].condition)
        is_conjunction = (
            isinstance(first, ir.Logic) and first.operator == "and" and len(first.operands) <= 4
        )
        if (
            isinstance(first, ir.Logic)
            and is_conjunction
            and len(node.branches) == 1
            and not node.otherwise
        ):
            self.all_of([self.apart(operand) for operand in first.operands], node.branches[0].body)
            return
        arms = [
            (*self.apart(bare(branch.condition)), self.lines_of(branch.body))
            for branch in node.branches
        ]
        self.branches(arms, self.lines_of(node.otherwise))

    def all_of(self, tests: list[tuple[list[Line], str]], body: ir.Body) -> None:
        """`if a and b:`, where a test that needs lines of its own opens another `if`."""
        self.out.insert(tests[0][0])
        together = next(
            (number for number, (lines, _) in enumerate(tests) if number and lines), len(tests)
        )
        with self.out.block("if " + " and ".join(code for _, code in tests[:together])):
            if tests[together:]:
                self.all_of(tests[together:], body)
            else:
                self.body(body)

    def while_(self, node: ir.While) -> None:
        lines, condition = self.apart(bare(node.condition))
        with self.out.block("while True" if lines else f"while {condition}"):
            if lines:
                self.out.insert(lines)
                with self.out.block(f"if not {condition}"):
                    self.out.add("break")
            self.body(node.body)

    def trial(self, node: ir.Trial) -> None:
        # old = xs; kept = keep_contents(xs, 1); attempt = Trial(world)
        # try: with attempt: BODY
        # finally: if attempt.undone: put_back(kept); xs = old
        out, undo = self.out, []
        for variable in node.restoring:
            name = out.name(variable)
            if variable is self.grid:  # which the block may be the first to make
                old = out.keep(out.link(f"$journal.current(lambda: {name})"), "old")
                undo.append(f"if {old} is not None: {name} = {old}")
                continue
            undo.append(f"{name} = {out.keep(self.value(ir.read(node.span, variable)), 'old')}")
            if depth := container_depth(variable.type):
                kept = out.keep(out.link(f"$copying.keep_contents({name}, {depth})"), "kept")
                undo.append(out.link(f"$copying.put_back({kept})"))
        attempt = out.link("$journal.Trial(world)")
        attempt = out.keep(attempt, "attempt") if undo else attempt
        with out.aside() as lines, out.block(f"with {attempt}"):
            self.body(node.body)
        if not undo:
            out.insert(lines)
            return
        with out.block("try"):
            out.insert(lines)
        with out.block("finally"), out.block(f"if {attempt}.undone"):
            for line in undo:
                out.add(line)


def container_depth(type: Type) -> int:
    """How many levels down a value of this type can have containers."""
    inner = max(map(container_depth, type.parts), default=0)
    return inner + 1 if inner or type.name in CONTAINERS else 0
