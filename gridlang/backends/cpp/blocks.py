"""C++ for the control blocks. Each is the scope of an object of the core, which ends it."""

from __future__ import annotations

from gridlang.backends.cpp.spelling import type_name
from gridlang.backends.cpp.statements import StatementWriter
from gridlang.backends.cpp.unsupported import Unsupported
from gridlang.ir import nodes as ir
from gridlang.ir.types import INT, Type


class BlockWriter(StatementWriter):
    def block(self, node: ir.Statement) -> None:
        match node:
            case ir.AtOnce(body=body):
                self.out.add(f"Batch {self.names.fresh('batch')};")
                self.body(body)
            case ir.Trial():
                self.trial(node)
            case ir.UntilStable():
                self.until_stable(node)
            case ir.SkipCycles():
                self.skip_cycles(node)
            case ir.Search():
                self.search(node)
            case _:
                raise Unsupported(f"the native back end has no {type(node).__name__}", node.span)

    def trial(self, node: ir.Trial) -> None:
        for variable in node.restoring:
            if variable is not self.grid:  # which the block may be the first to make
                self.out.add(f"assigned({self.is_set(variable)}, 0);")
            type, name = type_name(variable.type), self.variable(variable)
            self.out.add(f"Restoring<{type}> {self.names.fresh('old')}({name});")
        self.out.add(f"Trial {self.names.fresh('trial')};")
        if node in self.facts.held:
            self.out.add(f"Discarding {self.names.fresh('discarding')};")
        self.trials += 1
        self.body(node.body)
        self.trials -= 1

    def until_stable(self, node: ir.UntilStable) -> None:
        passes, tests = self.names.fresh("passes"), []
        for variable in node.watched:
            watch, name = self.names.fresh("watch"), self.variable(variable)
            type = type_name(variable.type)
            self.out.add(f"Watch<{type}> {watch}({name}, {self.is_set(variable)});")
            tests.append(f"{watch}.is_replaced()")
        self.out.add(f"Stability {passes};")
        with self.out.block(f"while ({passes}.goes_on({' + '.join(tests)}))", "loop"):
            if node.counter:
                self.bind(node.counter, f"{passes}.passes", INT)
            self.body(node.body)

    def skip_cycles(self, node: ir.SkipCycles) -> None:
        cycles, measures = self.names.fresh("cycles"), str(bool(node.counter)).lower()
        self.out.add(f"Cycles {cycles}{{{self.integer(node.count)}, {measures}}};")
        state = ", ".join(map(self.variable, node.state))
        with self.out.block(f"while ({cycles}.goes_on({state}))", "loop"):
            if node.counter:
                self.bind(node.counter, f"{cycles}.signal", INT)
            self.body(node.body)

    def search_class(self, state: Type) -> str:
        name = type_name(state)
        return f"{'NearestFirst' if name in self.facts.weighted else 'BreadthFirst'}<{name}>"

    def search(self, node: ir.Search) -> None:
        state, search = node.starts.type.parts[0], self.names.fresh("search")
        self.out.add(f"{self.search_class(state)} {search}{{{self.source(node.starts)}}};")
        self.searches.append(search)
        with self.taking(node.target, state, f"while ({search}.next(ITEM))"):
            if node.counter:
                rank = f"{search}.distance"
                cost = f"float_of_rank({rank})" if node.counts_in_floats else rank
                self.bind(node.counter, cost, node.counter.type)
            self.body(node.body)
        self.searches.pop()

    def go(self, node: ir.Go) -> None:
        codes = self.operands([node.state, *filter(None, [node.cost])])
        search = f"{self.search_class(node.state.type)}::innermost->"
        call = (
            "reach({}, rank_of({}))".format(*codes) if node.has_total else f"go({', '.join(codes)})"
        )
        self.out.add(f"{self.searches[-1] + '.' if self.searches else search}{call};")
