"""A maker with a choice of words."""

from gridlang.extend import Cell, Fault, Grid, maker


@maker('''"stripes" operand "by" operand [way] "from" value
          !way: "across" | "upright"''')
def stripes(h: int, w: int, way: str | None, colors: list[Cell]) -> Grid:
    """A grid whose rows, or whose columns if `upright`, take the colors in turn."""
    if not colors:
        raise Fault("stripes need a color", "give a list with at least one")
    lines = [[c if way == "upright" else r for c in range(w)] for r in range(h)]
    return Grid.from_rows([[colors[n % len(colors)] for n in line] for line in lines])
