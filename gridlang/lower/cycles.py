"""The rules of `repeat n skipping cycles`: what its state is, and what it does with totals."""

from __future__ import annotations

from collections.abc import Iterator

from gridlang.check.changes import Changes
from gridlang.check.hints import inside
from gridlang.diagnostics import Diagnostic
from gridlang.ir import nodes as ir
from gridlang.ir.effects import Effects, reach, runs_a_formula
from gridlang.ir.types import BOOL, INT

SUMS = ("int.+", "int.-", "pair.+", "pair.-")


def rule_skip_cycles(
    loop: ir.SkipCycles, effects: Effects, changes: Changes, totals: list[ir.Variable]
) -> Iterator[Diagnostic]:
    """Add to `totals` the variables that are left out of the state, for `scale_totals`."""
    # A variable that is only assigned is not state: the last period, which is always run, sets it.
    # To compare a grid that is not written costs only time, so each counts once any is written.
    loop.state = tuple(
        variable
        for variable in effects.used
        if not variable.temporary
        if variable in effects.assigned
        or (effects.has("writes") and variable.type.contains("grid", "region"))
        or changes.containers(variable, loop.body)
    )
    for call in filter(runs_a_formula, ir.walk(*loop.body)):
        message = "a formula may do anything, and a pass that is skipped would not do it"
        yield inside(loop, message, call.span, "make the phrase a block, or use a plain `repeat`")
        return
    for effect, deed in ("input", "read"), ("output", "print"), ("go", "offer its states"):
        if place := effects.places.get(effect):
            message = f"a pass that is skipped would not {deed}"
            yield inside(loop, message, place, "move this out of the loop, or use a plain `repeat`")
    if place := effects.places.get("remembers"):
        message = "this plugin phrase may keep state, which a skipped pass would not change"
        hint = 'if it keeps none, declare its effects, as in `@verb(RULE, effects="reads writes")`'
        yield inside(loop, message, place, hint)
    if place := effects.places.get("draws"):
        message = "a pass that is skipped would not draw its random numbers"
        yield inside(loop, message, place, "use a plain `repeat`")
    for total in list(running_totals(loop)):
        if is_plain_sum(loop, total.variable):
            totals.append(total.variable)
            loop.state = tuple(other for other in loop.state if other is not total.variable)
            continue
        message = f"`{total.variable.name}` keeps growing, so the state would never repeat"
        hint = (
            "a total is an integer or a position that the loop adds to and never reads;\n"
            "keep anything else in a range with `%`, or use a plain `repeat`"
        )
        yield inside(loop, message, total.span, hint)


def running_totals(loop: ir.SkipCycles) -> Iterator[ir.Read]:
    """Variables that are only ever added to, and either never looked at or raised every pass."""
    nodes = list(reach(*loop.body))
    for variable in loop.state:
        reads = [node for node in nodes if isinstance(node, ir.Read) and node.variable is variable]
        tallies = [read for read in reads if read.tally]
        writers = [node for node in nodes if variable in node.binds()]
        steps = [step_of(writer, variable) for writer in writers]
        if not tallies or None in steps:
            continue
        counts_passes = len(steps) == 1 and is_fixed_step(steps[0]) and writers[0] in loop.body
        if len(tallies) == len(reads) or counts_passes:
            yield tallies[0]


def is_fixed_step(step: ir.Expression | None) -> bool:
    return isinstance(step, ir.Const) and step.type.is_number and step.value != 0


def step_of(writer: ir.Node, variable: ir.Variable) -> ir.Expression | None:
    """What an assignment adds to the variable, if adding is all that it does."""
    if isinstance(writer, ir.Assign) and isinstance(value := writer.value, ir.Prim):
        if value.name in (
            "int.+",
            "int.-",
            "float.+",
            "float.-",
            "text.+",
            "pair.+",
            "pair.-",
        ) or is_growth(value):
            left, right = value.arguments
            for own, other in (left, right), (right, left):
                is_own = isinstance(own, ir.Read) and own.variable is variable
                if is_own and (own is left or "-" not in value.name):
                    return other
    return None


def is_growth(value: ir.Prim) -> bool:
    factor = value.arguments[-1] if value.name == "int.*" else None
    return isinstance(factor, ir.Const) and abs(factor.value) > 1


def is_plain_sum(loop: ir.SkipCycles, variable: ir.Variable) -> bool:
    """Whether the loop only adds to this number or position, and never looks at it."""
    nodes = list(reach(*loop.body))
    writers = [node for node in nodes if variable in node.binds()]
    reads = [node for node in nodes if isinstance(node, ir.Read) and node.variable is variable]
    sums = [node for node in writers if ir.is_prim(getattr(node, "value", None), *SUMS)]
    return 0 < len(sums) == len(writers) == len(reads)


def scale_totals(loop: ir.SkipCycles, totals: list[ir.Variable]) -> None:
    """Give the totals what the skipped periods would have added::

    if signal < 0: mark = total
    elif signal > 0: total += (total - mark) * signal
    """
    span, signal = loop.span, ir.temporary("signal", INT)
    marking, scaling = ir.Body(), ir.Body()
    for total in totals:
        mark, type = ir.temporary("mark", total.type), total.type
        family = "pair" if type.is_pair else "int"
        gain = ir.Prim(span, type, f"{family}.-", [ir.read(span, total), ir.read(span, mark)])
        gain = ir.Prim(span, type, f"{family}.*", [gain, ir.read(span, signal)])
        marking.append(ir.Assign(span, mark, ir.read(span, total)))
        scaling.append(
            ir.Assign(span, total, ir.Prim(span, type, f"{family}.+", [ir.read(span, total), gain]))
        )
    branches = [
        ir.Branch(
            span, ir.Compare(span, BOOL, [sign], [ir.read(span, signal), ir.const(span, 0)]), body
        )
        for sign, body in (("<", marking), (">", scaling))
    ]
    loop.counter, loop.body = signal, [ir.If(span, branches, []), *loop.body]
