"""The operators and the geometry of regions, changed copies of grids, and grids as keys."""

from support.generated.table import rules

RARELY = {"weight": 0.08, "bars": "crowded", "theme": "algebra"}

rules("region", "(<region> & <region>)", "(<region> | <region>)", "union(<plural>)", **RARELY)
rules("region", "(<pos> | <region>)", "([<pos>, <pos>] & <place>)", **RARELY)
rules("region", "((<place> & <pos>) | <pos>)", "(box <pos> sized 1)", **RARELY)
rules("region", "((<region> & <line>) <+|-> <direction>)", needs="daring", **RARELY)
rules("region", "((<region> & <line>) of <grid>)", needs="daring", **RARELY)
rules("plural", "(boxes sized <1|2|(1,2)>)", "sections(<box>, <constant>)", **RARELY)
rules("pos", "(<region> | <pos>).<top_left|top_right|bottom_left|bottom_right>", **RARELY)
rules("verb", "paste <region> at <pos> clipped", **RARELY)

rules("copied", "turned(<box>, <int>)", "flipped(<region>, <right|down>)", "transposed(<grid>)")
rules("copied", "shape(<region>)", "scaled(<line>, (2, 1))", "tiled(rows of <grid>, 1)")
rules(
    "int",
    "<region>.<height|width>",
    "len(symmetries(<box>))",
    "count(row 0 of tiled([scaled(<line>, 1)]), <constant>)",
    "len({<copied>, <copied>, <copied>})",
    **RARELY,
)
rules("simple", "print <copied>", **RARELY)
rules(
    "compound",
    "search from [copy(<box>)] as $g counting $n:\n    print $n, $g\n    go turned($g)",
    weight=0.03,
    bars="each large pure",
    theme="algebra",
)
