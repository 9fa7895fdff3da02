"""Putting probes into a program's IR, so that it tells a recorder what it does.

A probe is a use of the phrase `probe`, which calls a Python function that was set aside for that
place. So the back end needs to know nothing of tracing. `rotate ring by t` becomes::

    region = ring
    probe(before_verb, region, t)
    rotate region by t
    probe(end_statement)
"""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from itertools import groupby
from typing import Any, cast

from gridlang.diagnostics import Span, error
from gridlang.ir import nodes as ir
from gridlang.ir.effects import Analysis, reach
from gridlang.ir.phrases import Parameter, PhraseFacts
from gridlang.ir.types import NOTHING, Type
from gridlang.optimize.rewriting import replace_statements
from gridlang.runtime.values import Value
from gridlang.runtime.world import World
from gridlang.tools.trace import searches
from gridlang.tools.trace.answers import Answers
from gridlang.tools.trace.moves import VerbUse
from gridlang.tools.trace.pieces import is_event
from gridlang.tools.trace.probe_parts import bound_operands, is_write, opening_length, reader
from gridlang.tools.trace.recorder import Recorder, grids_among
from gridlang.tools.trace.sites import Sites
from gridlang.tools.trace.snapshots import Snapshots
from gridlang.tools.trace.steps import Site
from gridlang.tools.trace.verbs import may_rehearse, opaque_functions, rehearsal_of

BLOCKS = (ir.AtOnce, ir.Trial, ir.Search)


def probe(world: World, number: int, values: Value) -> Value:
    return world.probes[number](*values)  # type: ignore[attr-defined]


PROBE = PhraseFacts(
    "probe", __name__, tuple(Parameter(name, "any") for name in ("world", "number", "values"))
)


def add_probes(program: ir.Program, sites: Sites, recorder: Recorder) -> list[Callable[..., Value]]:
    """Change the program in place. The result is the `probes` of the world that it must run in."""
    prober = Prober(program, sites, recorder)
    prober.answers.add_probes(program, sites, prober.through)
    prober.watch_pieces(program)
    assigned = [v for body in program.bodies() for node in ir.walk(*body) for v in node.binds()]
    shared = [program.grid, *(variable for variable in assigned if variable.is_global)]
    for function in program.functions:
        if function in prober.opaque:
            continue
        own = [v for node in ir.walk(*function.body) for v in node.binds() if not v.is_global]
        function.body = prober.scope(function.name, [*function.parameters, *own], function.body)
    program.body = prober.scope("", shared, program.body)
    for function in program.functions:  # last, since `may_rehearse` looks for what this replaces
        if function in prober.opaque:
            function.body = list(map(prober.with_matches, function.body))
    if (line := recorder.selection.at_line) and not prober.has_snapshots:
        hint = "give --line the number of a line that has a statement, or that begins a loop"
        raise error(f"line {line} of {sites.main.name} is never run", None, hint)
    return prober.probes


class Prober:
    def __init__(self, program: ir.Program, sites: Sites, recorder: Recorder) -> None:
        self.grid = program.grid
        self.recorder = recorder
        self.analysis = Analysis(program)
        self.opaque = opaque_functions(program)
        self.sites = sites
        self.probes: list[Callable[..., Value]] = []
        self.snapshots = Snapshots(recorder)
        self.answers = Answers(recorder)
        self.snapshot_line = recorder.selection.at_line
        self.has_snapshots = False
        self.is_in_a_loop = False  # within one statement, as a verb on a plural is

    def call(
        self, span: Span, function: Callable[..., Value], *values: ir.Expression
    ) -> ir.Expression:
        self.probes.append(function)
        world, number = ir.Prim(span, NOTHING, "world", []), ir.const(span, len(self.probes) - 1)
        packed = ir.Prim(span, Type("list", NOTHING), "list", list(values))
        return ir.Apply(span, NOTHING, PROBE, [world, number, packed])

    def tell(self, span: Span, function: Callable[..., None], *values: ir.Expression) -> ir.Do:
        return ir.Do(span, self.call(span, function, *values))

    def through(self, function: Callable[..., Value], *values: ir.Expression) -> ir.Expression:
        """A probe that gives the last of its values."""
        result = self.call(values[-1].span, function, *values)
        result.type = values[-1].type
        return result

    # Pieces

    def watch_pieces(self, program: ir.Program) -> None:
        for call in [node for body in program.bodies() for node in ir.walk(*body)]:
            if isinstance(call, ir.Call) and is_event(call):
                touch = partial(self.recorder.pieces.touch, str(call.arguments[0].type.kind))
                call.arguments[0] = self.through(touch, call.arguments[0])

    def moves_pieces(self, *roots: ir.Node) -> bool:
        return bool(self.recorder.pieces.kinds) and any(map(is_event, reach(*roots)))

    # Statements

    def scope(self, name: str, variables: list[ir.Variable], body: ir.Body) -> ir.Body:
        if not body:
            return body
        span = body[0].span
        named = [v for v in dict.fromkeys(variables) if not v.temporary and v.name != "_"]
        enter = partial(self.recorder.enter_scope, name, named)
        return [self.tell(span, enter, *(reader(span, v) for v in named)), *self.body(body)]

    def body(self, statements: ir.Body) -> ir.Body:
        result: ir.Body = []
        for _, parts in groupby(
            statements, lambda node: self.sites.simple_statement_at(node.span) or node
        ):
            group = list(parts)
            site, is_simple = (
                self.sites.at(group[0].span),
                bool(self.sites.simple_statement_at(group[0].span)),
            )
            line = self.snapshot_line
            is_own = is_simple or isinstance(group[0], (ir.If, ir.Loop, *BLOCKS))
            if is_wanted := is_own and line in site.main_lines:
                self.snapshot_line = None  # what else is on that line is a part of this
            probed = self.simple(group, site) if is_simple else self.compound(group[0], site)
            result += self.with_snapshots(probed, group[-1], site) if is_wanted else probed
            self.snapshot_line = line
        return result

    def with_snapshots(self, probed: ir.Body, node: ir.Statement, site: Site) -> ir.Body:
        """A loop's first line is reached before each pass, and once more when the loop is over."""
        self.has_snapshots = True
        take = partial(self.tell, node.span, partial(self.snapshots.take, site))
        if isinstance(node, ir.Jump | ir.Return) or node.span.text == "stop":
            return [take(), *probed]
        if isinstance(node, ir.Loop) and not self.sites.simple_statement_at(node.span):
            node.body.insert(opening_length(node), take())
        return [*probed, take()]

    def simple(self, group: ir.Body, site: Site) -> ir.Body:
        span, recorder = group[0].span, self.recorder
        writes, moves = self.writes_in(*group), self.moves_pieces(*group)
        assignments = [part for part in group if isinstance(part, ir.Assign)]
        grids = grids_among([variable for part in assignments for variable in part.binds()])
        result: ir.Body = []
        self.is_in_a_loop = any(isinstance(part, ir.Loop) for part in ir.walk(*group))
        if grids:
            result.append(self.tell(span, partial(recorder.before_assignment, grids)))
        for statement in group:
            statement.map_children(self.rewritten)
        result += replace_statements(group, lambda n: self.go(n) if isinstance(n, ir.Go) else None)
        if writes:
            result.append(self.tell(span, partial(recorder.end_statement, site)))
        if grids:
            result.append(self.tell(span, partial(recorder.after_assignment, site, grids)))
        if moves:
            result.append(self.tell(span, partial(recorder.after_pieces, site)))
        return result

    def compound(self, node: ir.Statement, site: Site) -> ir.Body:
        has_block = any(isinstance(part, BLOCKS) for part in ir.walk(node))
        grid = self.searched_grid(node) if isinstance(node, ir.Search) else None
        self.descend(node)
        catch_up = partial(self.tell, node.span, self.recorder.catch_up)
        if isinstance(node, ir.Search) and grid:
            self.add_visits(node, site, grid)
        elif isinstance(node, ir.Loop) and has_block:
            node.body.insert(0, catch_up())  # after a `continue`
        elif isinstance(node, ir.Trial):
            enter = partial(self.recorder.enter_trial, site, node.restoring)
            node.body.insert(0, self.tell(node.span, enter))
        elif isinstance(node, ir.AtOnce):
            node.body.insert(0, self.tell(node.span, partial(self.recorder.enter_at_once, site)))
        return [node, catch_up()] if has_block else [node]

    def descend(self, node: ir.Node) -> None:
        """Put probes into the blocks of a statement, and into its first line."""
        for name, part in list(vars(node).items()):
            if name in ("body", "otherwise"):
                setattr(node, name, self.body(part))
            elif name == "branches":
                for branch in part:
                    self.descend(branch)
            elif isinstance(part, ir.Expression):
                setattr(node, name, self.heading(part))

    def heading(self, value: ir.Expression) -> ir.Expression:
        site, recorder = self.sites.at(value.span), self.recorder
        ends = [recorder.end_statement] * self.writes_in(value)
        ends += [recorder.after_pieces] * self.moves_pieces(value)
        value = cast(ir.Expression, self.rewritten(value))
        if not ends:
            return value
        body: ir.Body = []
        value = ir.bind_temporary(value, body)
        body += [self.tell(value.span, partial(end, site)) for end in ends]
        return ir.after(body, value)

    # Searches

    def searched_grid(self, node: ir.Search) -> ir.Variable | None:
        """`grid`, unless the body reads only others. None if a state can hold no position."""
        if not node.starts.type.parts[0].parts:
            return None
        read = grids_among([n.variable for n in ir.walk(*node.body) if isinstance(n, ir.Read)])
        return read[0] if read and self.grid not in read else self.grid

    def add_visits(self, node: ir.Search, site: Site, grid: ir.Variable) -> None:
        span, target = node.span, node.target
        state = node.target = ir.temporary("state", node.starts.type.parts[0])
        visit = partial(searches.visit, self.answers, site, state.type)
        node.body.insert(0, ir.Assign(span, target, ir.read(span, state)))
        told = self.tell(span, visit, ir.read(span, state), reader(span, grid))
        node.body.insert(opening_length(node), told)

    def go(self, node: ir.Go) -> ir.Body:
        body: ir.Body = []
        node.state = ir.bind_temporary(node.state, body)
        offered = partial(searches.offered, self.recorder)
        return [*body, node, self.tell(node.span, offered, node.state)]

    def with_matches(self, node: Any) -> Any:
        """A part of a phrase's function, which has no steps, but tells the matches of a rewrite."""
        node.map_children(self.with_matches)
        if ir.is_prim(node, "core.taken"):
            return self.call(node.span, self.recorder.take_match, *node.arguments)
        if ir.is_prim(node, "core.quick_rewrite"):  # which does not tell
            is_unseen = self.call(node.span, self.recorder.is_unseen)
            is_unseen.type = node.type
            return ir.Logic(node.span, node.type, "and", [is_unseen, node])
        return node

    # Expressions

    def rewritten(self, node: ir.Node) -> ir.Node:
        """An expression, or a part of one, with probes round its calls and its phrases."""
        is_verb = isinstance(node, ir.Apply | ir.Call) and self.is_verb(node)
        is_harmless = is_verb and may_rehearse(node, self.analysis, self.opaque)
        node.map_children(self.rewritten)
        if is_verb and isinstance(node, ir.Apply | ir.Call):
            return self.verb(node, is_harmless)
        recorder = self.recorder
        if isinstance(node, ir.Call) and node.function not in self.opaque:
            begin = self.call(node.span, partial(recorder.begin_call, self.sites.at(node.span)))
            return self.through(recorder.end_call, begin, node)
        if isinstance(node, ir.Call) and node.type.contains("grid"):
            return self.unwatched(node)
        if not isinstance(node, ir.Apply):
            return node
        if node.phrase.name == "distances" and not node.phrase.is_plugin:
            return self.distances(node)
        may_fill_grids = node.function or node.phrase.is_plugin or node.type.contains("grid")
        return self.unwatched(node) if may_fill_grids else node

    def unwatched(self, node: ir.Expression) -> ir.Expression:
        begin = self.call(node.span, self.recorder.begin_phrase)
        return self.through(self.recorder.end_phrase, begin, node)

    def is_verb(self, node: ir.Apply | ir.Call) -> bool:
        if isinstance(node, ir.Apply):
            return is_write(node)
        return bool(node.function.phrase) and self.analysis.own(node).has("writes")

    def verb(self, node: ir.Apply | ir.Call, is_harmless: bool) -> ir.Expression:
        body: ir.Body = []
        operands = bound_operands(node, body)
        moves = isinstance(node, ir.Apply) and node.phrase.moves
        use = VerbUse(list(operands), None, moves and is_harmless and not self.is_in_a_loop)
        compiled, connect = rehearsal_of(node, use, is_harmless)
        site = self.sites.at(node.span)

        def before(function: Value, *values: Value) -> None:
            connect(function)
            self.recorder.before_verb(site, use, *values)

        body.append(self.tell(node.span, before, compiled, *operands.values()))
        return ir.after(body, node)

    def distances(self, node: ir.Apply) -> ir.Expression:
        body: ir.Body = []
        operands = bound_operands(node, body)
        measured = partial(searches.measured, self.recorder, self.sites.at(node.span))
        given = [operands[name] for name in ("sources", "region", "value")]
        given.append(operands.get("by_corners") or ir.const(node.span, False))
        return ir.after(body, self.through(measured, *given, self.unwatched(node)))

    def writes_in(self, *roots: ir.Node) -> bool:
        """Other than in a function of the program, which speaks for itself."""
        return any(
            self.analysis.of(node).has("writes")
            if isinstance(node, ir.Call) and node.function in self.opaque
            else is_write(node)
            for node in ir.walk(*roots)
        )
