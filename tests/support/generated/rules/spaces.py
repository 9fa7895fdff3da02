"""Endless, hexagonal and layered grids, each with a name of its own. They are slow to compile."""

from support.generated.table import rules

RARELY = {"bars": "each large def once", "weight": 0.04, "theme": "spaces"}
NUMBERS = "new grid from [[<0|1|2>, 1, <0|3>], [0, <1|2>, 2]]"

rules("far", "(<-9|0|1|7>, <-4|0|2|12>)")
rules("solid", "(<0|1>, <0|1>, <0|1|2>)")
rules(
    "compound",
    f"$g = {NUMBERS} endless 0<| hexagonal>\n$kept = cells of $g where it > 0\n"
    "<trial|at once|repeat 2>:\n    $g[<far>] += <int> % 3\n    fill neighbors <far> of $g with 1\n"
    "print sum($kept), first(cells of $g), len(components of cells of $g where it > 0)\nprint $g",
    f"$g = new grid stacking [{NUMBERS}, {NUMBERS}]<| endless 0>\n"
    "<trial|at once|repeat 2>:\n    for $e in <neighbors|around> <solid> of $g:\n"
    "        $g[$e] += 1\n"
    "print distances from <solid> through cells of $g where it > 0 unreached -1\nprint $g",
    **RARELY,
)
rules("simple", "print <window wrap(p)|bounds of [wrap(p), wrap(q)]>", weight=0.05, theme="spaces")
