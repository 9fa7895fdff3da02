"""Handing a phrase its grids and regions when they lie in a space that is not plain.

A phrase's function is checked in the space where it is used, so most need nothing from here. What
is left concerns a plugin's Python, which knows only plain grids, and a function that uses the core,
which sees a grid as it is stored.
"""

from __future__ import annotations

from gridlang.check.coercion import as_box
from gridlang.check.context import Context
from gridlang.check.scopes import Definition
from gridlang.ir import nodes as ir
from gridlang.ir.types import Type
from gridlang.lower.spaces import all_current, cast, may_outgrow, no_meaning, traits_of
from gridlang.registry.phrases import Phrase
from gridlang.syntax import nodes


def is_whole_grid(place: ir.Expression) -> bool:
    """Whether this is all of an endless or a layered grid, which is more than a rectangle."""
    return isinstance(place, ir.Call) and place.function.name.startswith("grid_whole__")


class SpaceDispatch:
    """For one use of a phrase. `space` is the type of its first grid or region that is not plain.

    A phrase that promises to work on a "layer" gets a rectangle of a layered grid as one of the
    flat grid in which that is stored. `layer` is then the rectangle's own type.
    """

    def __init__(
        self, cx: Context, node: nodes.Phrase, phrase: Phrase, definition: Definition | None
    ) -> None:
        self.cx, self.node, self.phrase, self.definition = cx, node, phrase, definition
        self.space: Type | None = None
        self.layer: Type | None = None

    @property
    def rank(self) -> int:
        return self.space.rank if self.space else 2

    def admitted(self, place: ir.Expression) -> ir.Expression:
        """A grid or region as the phrase is to get it."""
        cx, word, traits = self.cx, self.node.rule.words[0], traits_of(place.type)
        if not traits:
            return place
        if self.definition is None:
            hint = "a plugin's Python is for plain grids; a body in gridlang works in any space"
            raise no_meaning(cx, word, place.type, self.node.span, hint)
        if "layered" in traits and "layer" in self.phrase.promises:
            if place.type.kind not in (None, "rectangle", "row", "col"):
                hint = "it works on one layer, as in `ring of layer 0`"
                raise no_meaning(cx, word, place.type, self.node.span, hint)
            self.layer = place.type
            return as_box(cx, cast(place, None))
        self.space = self.space or place.type
        return place

    def finished(self, use: ir.Apply | ir.Call) -> ir.Expression:
        """Working out an operand may make an endless grid grow under a region before it."""
        body: ir.Body = []
        operands = [self.in_layer(operand) for operand in filter(None, use.arguments)]
        if self.definition and self.definition.file.uses_core and may_outgrow(operands):
            current = iter(map(self.on_flat_grid, all_current(self.cx, operands, body)))
            use.arguments[:] = [argument and next(current) for argument in use.arguments]  # type: ignore[misc]
        return ir.after(body, self.in_layer(use))

    def in_layer(self, value: ir.Expression) -> ir.Expression:
        """A region of the flat grid as a program sees it, if the phrase is on a layer."""
        is_flat = value.type.name == "region" or value.type.is_plural
        return cast(value, self.layer.flavor) if self.layer and is_flat else value

    def on_flat_grid(self, value: ir.Expression) -> ir.Expression:
        return cast(value, None) if self.layer and value.type.name == "region" else value
