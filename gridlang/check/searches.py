"""`search` and `go`.

What a search keeps `into` a name is written in the prelude, in ops/library/searches.grid. To a back
end such a search is like any other::

    found = search_result(starts, 0)
    search from starts as state counting cost:
        found.costs[state] = cost
        ... search_offer(found, state, NEXT, cost + STEP); go NEXT costing STEP ...
"""

from __future__ import annotations

from contextlib import suppress
from copy import copy

from gridlang.check.access import item_of
from gridlang.check.blocks import counter_for, header, loop_body
from gridlang.check.coercion import (
    as_float,
    as_int,
    as_list,
    each,
    exactly,
    prim,
    require_immutable,
)
from gridlang.check.context import Context, GiveUp, OpenSearch, checks, nothing
from gridlang.check.regions import formula
from gridlang.check.targets import assign, assume_assigned, bind_pattern
from gridlang.ir import nodes as ir
from gridlang.ir.types import FLOAT, INT, Type, unify
from gridlang.lower.frozen import as_key, as_keys, shows_frozen_grids, with_grids
from gridlang.syntax import nodes


@checks(nodes.Search)
def check_search(cx: Context, node: nodes.Search) -> ir.Body:
    span, search, before, thawing = header(node), None, ir.Body(), ir.Body()
    cost_type = cx.widened.get((node, cx.frame.scope.made_for), INT)
    opened = OpenSearch(node, counter_for(cx, node.counter, cost_type), cost_type)
    with suppress(GiveUp):
        given = starting_states(cx, node.start)
        if given.type.contains("grid"):  # a copy, since the first is the model for every state
            given = ir.bind_temporary(ir.Prim(span, given.type, "as.list", [given]), before)
        starts = as_keys(cx, given, given.type.parts[0], False)
        require_immutable(cx, starts.type.parts[0], given.span, "a state")
        target = bound_state(cx, node.target, starts, given, thawing)
        if node.into:
            starts = ir.bind_temporary(starts, before, "starts")
            zero = ir.const(span, 0.0 if cost_type is FLOAT else 0)
            result = cx.built_in(span, "search_result", copy(starts), zero)
            found = ir.bind_temporary(result, before, "found")
            before += assign(cx, node.into, copy(found))
            opened.found, opened.state = found, ir.temporary("state", starts.type.parts[0])
        search = ir.Search(span, starts, target, opened.counter, [])
    assume_assigned(cx, node.target, node.into)
    cx.frame.searches.append(opened)
    body = loop_body(cx, node.body)
    cx.frame.searches.pop()
    if search is None:
        raise GiveUp
    search.body = [*opening(search, opened), *thawing, *body]
    if node.into:
        cx.round.recording.append((search, opened.offers))
    return [*before, search]


def starting_states(cx: Context, node: nodes.Expression) -> ir.Expression:
    starts = cx.known(node)
    if starts.type.name not in ("list", "set", "queue", "region", "grid"):
        starts = ir.Prim(starts.span, Type("list", starts.type), "list", [starts])
    return as_list(cx, starts)


def bound_state(
    cx: Context, names: nodes.Expression, starts: ir.Expression, given: ir.Expression, body: ir.Body
) -> ir.Pattern:
    """What the search assigns each state to. One with grids is thawed in `body`, for the names."""
    span, state = starts.span, starts.type.parts[0]
    if not shows_frozen_grids(state):
        return bind_pattern(cx, names, state, span)
    frozen = ir.temporary("state", state)
    first = ir.Prim(span, given.type.parts[0], "item", [copy(given), ir.const(span, 0)])
    thawed = with_grids(cx, ir.read(span, frozen), ir.bind_temporary(first, body, "model"))
    body.append(ir.Assign(span, bind_pattern(cx, names, thawed.type, span), thawed))
    return frozen


def opening(search: ir.Search, opened: OpenSearch) -> ir.Body:
    """Keep the state and its cost under names that the body cannot assign."""
    span, body = search.span, ir.Body()
    if opened.found and opened.state:
        state, cost = ir.read(span, opened.state), ir.read(span, opened.cost())
        body.append(ir.Assign(span, search.target, copy(state)))
        body.append(nothing(span, "lookup=", cost, ir.field_of(span, copy(opened.found), 0), state))
        search.target = opened.state
    if opened.own_counter:
        if search.counter:
            body.append(ir.Assign(span, search.counter, ir.read(span, opened.own_counter)))
        search.counter = opened.own_counter
    return body


@checks(nodes.Go)
def check_go(cx: Context, node: nodes.Go) -> ir.Body:
    """A region, a list or a queue is no state itself, so each of its items is offered."""
    span, given = node.span, cx.known(node.state)
    if given.type.name not in ("region", "list", "queue"):
        return offer(cx, node, given, cx.value(node.cost) if node.cost else None)
    if given.type.name == "region" and node.cost:
        return offer_cells(cx, node, node.cost, given)
    items, type = each(cx, given)
    one = ir.temporary("next", type)
    body = offer(cx, node, ir.read(given.span, one), cx.value(node.cost) if node.cost else None)
    return [ir.For(span, one, items, body)]


def offer_cells(
    cx: Context, node: nodes.Go, cost: nodes.Expression, region: ir.Expression
) -> ir.Body:
    """`go REGION costing EXPR`, in which `it` and `here` are the cell that is entered."""
    span, before, body = region.span, ir.Body(), ir.Body()
    price = formula(cx, cost, "Formula", region.type.parts[0], region)
    it, here = price.target
    if any(isinstance(part, ir.Read) and part.variable is it for part in ir.walk(price)):
        if home := ir.home_of(region):
            grid: ir.Expression = ir.read(span, home)
        else:
            region = ir.bind_temporary(region, before, "region")
            grid = ir.bind_temporary(prim(cx, span, "core.grid", copy(region)), before, "grid")
        body.append(ir.Assign(span, it, item_of(cx, span, grid, ir.read(span, here))))
    body += offer(cx, node, ir.read(span, here), price.result)
    return [*before, ir.For(node.span, here, each(cx, region)[0], body)]


def offer(cx: Context, node: nodes.Go, state: ir.Expression, cost: ir.Expression | None) -> ir.Body:
    span, state, body = node.span, as_key(cx, state), ir.Body()
    require_immutable(cx, state.type, state.span, "a state")
    opened = cx.frame.searches[-1] if cx.frame.searches else None
    step = cost_of_step(cx, node, opened, cost)
    if opened is None or opened.found is None or opened.state is None:
        return [ir.Go(span, state, step)]
    if unify(state.type, opened.state.type):  # if not, the rules of blocks say so
        state = ir.bind_temporary(state, body, "next")
        step = step and ir.bind_temporary(step, body, "step")
        total = copy(step) or ir.const(span, 1)
        if opened.cost_type is INT:
            total = ir.Prim(span, INT, "int.+", [ir.read(span, opened.cost()), total])
        edge = ir.read(span, opened.state), copy(state), total
        body.append(ir.Do(span, cx.built_in(span, "search_offer", copy(opened.found), *edge)))
    opened.offers.append(ir.Go(span, state, step))
    return [*body, opened.offers[-1]]


def cost_of_step(
    cx: Context, node: nodes.Go, opened: OpenSearch | None, cost: ir.Expression | None
) -> ir.Expression | None:
    """What `ir.Go` takes. One cost that is a float makes floats of all those of its search."""
    span, is_float = node.span, cost is not None and cost.type.name == "float"
    if opened is None:
        if node.crossing:
            hint = "in a function, pass it the cost so far: `go STATE costing max(0, h - cost)`"
            raise cx.refuse("`crossing` must be written in the search's own block", span, hint)
        if is_float:
            hint = "let the function return the next states and their costs"
            raise cx.refuse("a float cost must be written in the search's own block", span, hint)
    elif is_float or opened.cost_type is FLOAT:
        cx.widened[opened.node, cx.frame.scope.made_for] = FLOAT
        step = exactly(cx, cx.require_known(cost or ir.const(span, 1)), FLOAT)
        so_far = as_float(ir.read(span, opened.cost()))
        return cx.built_in(span, "search_total", so_far, step, ir.const(span, node.crossing))
    elif node.crossing and cost:
        return cx.built_in(span, "search_rise", ir.read(span, opened.cost()), as_int(cx, cost))
    return cost and as_int(cx, cost)
