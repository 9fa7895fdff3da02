"""Fitting a phrase to the space of its grids, or refusing it where it has no meaning."""

from __future__ import annotations

from gridlang.check.coercion import as_box
from gridlang.check.context import Context
from gridlang.check.spaces import all_current, cast, may_outgrow, stand_in_for, traits_of
from gridlang.ir import nodes as ir
from gridlang.ir.phrases import PhraseFacts
from gridlang.ir.types import Type, hole
from gridlang.phrases.families import Phrase
from gridlang.syntax import nodes


class Placing:
    """One use of a phrase. `space` is the type of its first grid or region that is not plain.

    On a rectangle in one `layer`, it is the plain phrase on the flat grid. Otherwise it is a body
    in gridlang: one for that space if there is one, or else its own.
    """

    def __init__(self, cx: Context, node: nodes.Phrase, phrase: Phrase) -> None:
        self.cx, self.node, self.phrase = cx, node, phrase
        self.space: Type | None = None
        self.layer: Type | None = None
        self.body: str | None = None

    @property
    def rank(self) -> int:
        return self.space.rank if self.space else 2

    @property
    def takes_any_shape(self) -> bool:
        """A body for layered grids asks for a rectangle itself, if it needs one."""
        return self.body is not None and self.rank > 2

    def admitted(self, place: ir.Expression) -> ir.Expression:
        """A grid or region as the phrase is to get it."""
        cx, name, traits = self.cx, self.phrase.facts.name, traits_of(place.type)[:-1]
        if not traits:
            return place
        spaces, body = cx.registry.spaces, stand_in_for(cx, self.node.span, name, place.type)
        is_whole = isinstance(place, ir.Call) and place.function.name.startswith("grid_whole__")
        if is_whole and f"{name}__everywhere" in cx.prelude.sources:
            body = f"{name}__everywhere"  # for the grid itself, which is more than a rectangle
        words = {o.text for o in self.node.operands if isinstance(o, nodes.Words)}
        if "hexagonal" in traits and (odd := words & spaces["not hexagonal"]):
            raise cx.refuse(f"`{min(odd)}` has no meaning on a hexagonal grid", self.node.span)
        if self.phrase.family.is_plugin:
            raise self.meaningless(place, "a plugin's phrases are for plain grids")
        if "layered" in traits and name in spaces["layer"]:
            if place.type.kind not in (None, "rectangle", "row", "col"):
                raise self.meaningless(place, "it works on one layer, as in `ring of layer 0`")
            if name not in spaces["anywhere"]:
                self.layer = place.type
                return as_box(cx, cast(place, None))
        if not (body or name in spaces["anywhere"] or all(name in spaces[t] for t in traits)):
            raise self.meaningless(place, "`copy(R)` makes a plain grid of a rectangle")
        self.space, self.body = self.space or place.type, self.body or body
        return place

    def meaningless(self, place: ir.Expression, hint: str) -> Exception:
        grid = Type("grid", hole(), flavor=place.type.flavor)
        word = self.phrase.usage.split()[0]
        return self.cx.refuse(f"`{word}` has no meaning on {grid}", self.node.span, hint)

    def facts(self) -> PhraseFacts:
        """In another space a phrase keeps none of its promises but its effects."""
        facts = self.phrase.facts
        if self.space is None:
            return facts
        growth = {"reads", "may-reshape"} if "endless" in self.space.traits else set()
        return PhraseFacts(
            self.body or facts.name,
            facts.module,
            facts.parameters,
            facts.effects | growth,
            facts.usage,
            False,
        )

    def finished(self, applied: ir.Apply) -> ir.Expression:
        """Working out an operand may make an endless grid grow under a region before it."""
        body: ir.Body = []
        operands = [self.in_layer(operand) for operand in applied.given]
        if (self.space or self.layer) and may_outgrow(operands):
            current = iter(map(self.on_flat_grid, all_current(self.cx, operands, body)))
            applied.arguments = [argument and next(current) for argument in applied.arguments]
        return ir.after(body, self.in_layer(applied))

    def in_layer(self, value: ir.Expression) -> ir.Expression:
        """A region of the flat grid as a program sees it, if the phrase is on a layer."""
        is_flat = value.type.name == "region" or value.type.is_plural
        return cast(value, self.layer.flavor) if self.layer and is_flat else value

    def on_flat_grid(self, value: ir.Expression) -> ir.Expression:
        return cast(value, None) if self.layer and value.type.name == "region" else value
