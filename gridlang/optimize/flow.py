"""Forward data-flow analysis: a walk in evaluation order that carries facts along.

A *fact* is learnt at one point, such as `q` being a copy of `p`, and rests on some variables and
some kinds of state. The walk keeps a clock, and notes when each of those last changed; a fact holds
while it is younger than all that it rests on. What a loop changes anywhere counts as changed at its
start. A fact is forgotten at the end of the block or branch in which it was learnt.
"""

from __future__ import annotations

from collections.abc import Hashable, Iterable, Iterator
from contextlib import contextmanager
from typing import Any, Generic, TypeVar

from gridlang.ir import nodes as ir
from gridlang.ir.effects import Effects
from gridlang.optimize.pass_manager import Unit
from gridlang.optimize.rewriting import head_of, ungrouped

Fact = TypeVar("Fact")
JUMPS = "jumps"  # counts as an effect here: what follows might not be reached


class Flow(Generic[Fact]):
    """The base class of a data-flow pass, which overrides `change` and perhaps `assume`."""

    def __init__(self, unit: Unit) -> None:
        self.program = unit.program
        self.analysis = unit.analysis
        self.clock = 0
        self.changed: dict[Hashable, int] = {}
        self.facts: dict[Hashable, tuple[Fact, int, list[Hashable]]] = {}
        self.learnt: list[Hashable] = []
        self.branch = object()  # is the same at two points if the one is sure to follow the other
        self.loop = object()  # and this, if they are in the same pass of the same loop

    def run(self, bodies: list[ir.Body] | None = None) -> None:
        for body in bodies or self.program.bodies():
            with self.scope(repeats=True):
                body[:] = self.block(body)

    def change(self, node: Any) -> Any:
        """What to put in place of a node, after all that is in it has been visited."""
        return node

    def assigned(self, assignment: ir.Assign) -> None:
        """Learn from an assignment that has just run."""

    def assume(self, condition: ir.Expression, truth: bool) -> None:
        """Learn from a condition that has just been found true or false."""

    # Facts

    def learn(self, key: Hashable, fact: Fact, grounds: Iterable[Hashable]) -> None:
        self.facts[key] = fact, self.clock, list(grounds)
        self.learnt.append(key)

    def recall(self, key: Hashable) -> Fact | None:
        if key not in self.facts:
            return None
        fact, time, grounds = self.facts[key]
        return fact if all(self.changed.get(ground, 0) <= time for ground in grounds) else None

    def note(self, changed: Iterable[Hashable]) -> None:
        self.clock += 1
        for what in changed:
            self.changed[what] = self.clock

    def note_effects(self, effects: Effects) -> None:
        self.note([*effects.places, *effects.assigned])

    @contextmanager
    def scope(self, repeats: bool = False, is_sure: bool = False) -> Iterator[None]:
        outer, known = (self.branch, self.loop), len(self.learnt)
        self.branch = self.branch if is_sure else object()
        self.loop = object() if repeats else self.loop
        yield
        self.branch, self.loop = outer
        while len(self.learnt) > known:
            self.facts.pop(self.learnt.pop(), None)

    # The walk

    def block(self, body: ir.Body) -> ir.Body:
        return [self.visit(statement) for statement in body]

    def visit(self, node: Any) -> Any:
        match node:
            case ir.Read() | ir.Const():
                changed = self.change(node)
                if isinstance(changed, ir.Read) and (changed.doubtful or changed.type.parts):
                    self.note(self.analysis.own(changed).places)
                return changed
            case ir.Prim() | ir.Apply() | ir.Call():
                self.visit_operands(node)
            case ir.If():
                self.visit_if(node)
            case ir.Logic(operator=operator):
                node.operands = self.in_turn(node.operands, 1, operator == "and")
            case ir.Compare():
                node.operands = self.in_turn(node.operands, 2, None)
            case ir.Choice():
                self.visit_choice(node)
            case ir.Loop():
                self.visit_loop(node)
            case ir.Group() | ir.Assign() | ir.Do() | ir.Return() | ir.Yield():
                node.map_children(self.visit)
            case _:
                with self.scope(is_sure=isinstance(node, ir.Let | ir.Fold | ir.Go)):
                    node.map_children(self.visit)
        node = self.change(node)
        self.note_effects(self.analysis.own(node))
        if isinstance(node, ir.Assign):
            self.assigned(node)
        elif isinstance(node, ir.Jump | ir.Return | ir.Yield):
            self.note([JUMPS])
        return node

    def visit_if(self, node: ir.If) -> None:
        first = node.branches[0]
        first.condition = self.visit(first.condition)
        with self.scope():
            for branch in node.branches:
                if branch is not first:
                    branch.condition = self.visit(branch.condition)
                with self.scope():
                    self.assume(branch.condition, True)
                    branch.body = self.block(branch.body)
                self.assume(branch.condition, False)
            node.otherwise = self.block(node.otherwise)
        ending = ungrouped(first.body[-1:])[-1:] if len(node.branches) == 1 else []
        if not node.otherwise and any(isinstance(last, ir.Jump | ir.Return) for last in ending):
            self.assume(first.condition, False)

    def visit_choice(self, node: ir.Choice) -> None:
        node.condition = self.visit(node.condition)
        with self.scope():
            self.assume(node.condition, True)
            node.then = self.visit(node.then)
        with self.scope():
            self.assume(node.condition, False)
            node.otherwise = self.visit(node.otherwise)

    def in_turn(
        self, operands: list[ir.Expression], sure: int, truth: bool | None
    ) -> list[ir.Expression]:
        """Operands of which the first few are sure to run, and the others if those have `truth`."""
        visited = [self.visit(operand) for operand in operands[:sure]]
        with self.scope():
            for operand in operands[sure:]:
                if truth is not None:
                    self.assume(visited[-1], truth)
                visited.append(self.visit(operand))
        return visited

    def visit_loop(self, loop: ir.Loop) -> None:
        head = head_of(loop)
        loop.map_children(lambda child: self.visit(child) if child in head else child)
        head = head_of(loop)
        self.note([JUMPS])
        self.note_effects(self.analysis.of(loop))
        with self.scope(repeats=True):
            if isinstance(loop, ir.While):
                loop.condition = self.visit(loop.condition)
                self.assume(loop.condition, True)
                loop.body = self.block(loop.body)
            else:
                loop.map_children(lambda child: child if child in head else self.visit(child))

    def visit_operands(self, node: Any) -> None:
        """A formula runs after the other operands, any number of times, amid the phrase."""
        formulas = [operand for operand in node.arguments if isinstance(operand, ir.Formula)]
        node.arguments = [a if not a or a in formulas else self.visit(a) for a in node.arguments]
        if formulas:
            self.note_effects(self.analysis.of(node))
        for formula in formulas:
            with self.scope(repeats=True):
                formula.result = self.visit(formula.result)
