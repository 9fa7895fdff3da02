"""Probes that make a step of each question put to a search: `found.route(end)` and the like.

These methods are written in the prelude, in ops/library/searches.grid. Each starts by calling
`search_ends`, for the cheapest of the states that were asked about. So there are three probes:
on the call that makes a result, on `search_ends`, and on the program's call of a method.
"""

from __future__ import annotations

from collections.abc import Callable
from copy import copy
from functools import partial
from typing import Any

from gridlang.ir import nodes as ir
from gridlang.runtime.values import Value, counted
from gridlang.tools.pictures.picture import label
from gridlang.tools.trace.recorder import Recorder
from gridlang.tools.trace.search_history import NOBODY, Spread
from gridlang.tools.trace.sites import Sites
from gridlang.tools.trace.steps import Site

METHODS = {f"search_result__{name}": name for name in ("cost", "route", "routes", "on_routes")}
# A history is as large as its search, so only those of the latest results are kept.
KEPT_SEARCHES = 64

Through = Callable[..., ir.Expression]  # makes a probe that gives the last of its values


class Answers:
    """Keeps the history of each search that has a result, and draws what is asked of it."""

    def __init__(self, recorder: Recorder) -> None:
        self.recorder = recorder
        self.unclaimed: Value = None  # the `costs` of the result that was made last
        self.histories: dict[int, tuple[Value, Spread]] = {}  # by the identity of their `costs`
        self.question: tuple[Value, list[Value]] = None, []  # a result's `costs`, and the ends

    def add_probes(self, program: ir.Program, sites: Sites, through: Through) -> None:
        """Before any other probes are added."""

        def probed(node: Any, has_steps: bool) -> Any:
            # A formula runs for each cell, and its statement is one step.
            node.map_children(
                partial(probed, has_steps=has_steps and not isinstance(node, ir.Formula))
            )
            if not (isinstance(node, ir.Call) and node.function.is_built_in):
                return node
            if node.function.name == "search_result":
                return through(self.made, node)
            if node.function.name == "search_ends":
                return through(self.chose, copy(node.arguments[0]), node)
            if has_steps and (method := METHODS.get(node.function.name)):
                return through(partial(self.answered, sites.at(node.span), method), node)
            return node

        program.body = [probed(statement, True) for statement in program.body]
        for function in program.functions:
            function.body = [probed(part, not function.is_built_in) for part in function.body]

    def made(self, found: Value) -> Value:
        self.unclaimed = found[0]
        return found

    def claim(self, spread: Spread | None) -> None:
        """At the first visit of a search, which its result, if it has one, has just recorded."""
        costs, self.unclaimed = self.unclaimed, None
        if costs and spread:
            self.histories[id(costs)] = costs, spread
            if len(self.histories) > KEPT_SEARCHES:
                del self.histories[next(iter(self.histories))]

    def chose(self, found: Value, ends: list[Value]) -> list[Value]:
        self.question = found[0], list(ends)
        return ends

    def answered(self, site: Site, method: str, answer: Value) -> Value:
        recorder, (costs, ends) = self.recorder, self.question
        if id(costs) in self.histories:
            recorder.catch_up()
            _, spread = self.histories[id(costs)]
            note = "" if recorder.display.is_full else mark_answer(spread, method, ends, answer)
            recorder.search_step(spread, site, recorder.lines_at(site), lambda: note)
        return answer


def mark_answer(spread: Spread, method: str, ends: list[Value], answer: Value) -> str:
    """Set the route and the states on best routes, and say in words what they are."""
    goal = spread.numbers.get(ends[0], NOBODY) if ends else NOBODY
    if goal != spread.goal:
        spread.goal, spread.on_routes = goal, ()
    if goal == NOBODY:
        return "no route: the search did not get there"
    if method in ("cost", "route"):
        return spread.outcome()
    states = answer if method == "on_routes" else {state for route in answer for state in route}
    spread.on_routes = tuple(sorted(spread.numbers[s] for s in states if s in spread.numbers))
    cells, cost = counted(len(spread.cells_on_routes()), "cell"), label(spread.best[goal].cost)
    if method == "routes":
        return f"{counted(len(answer), 'best route')} through {cells}, at cost {cost}"
    return f"on the best routes: {counted(len(states), 'state')} in {cells}, at cost {cost}"
