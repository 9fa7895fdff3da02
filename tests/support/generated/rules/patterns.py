"""Patterns, random numbers, and the small phrases. These are rare, as they are slow to check."""

from support.generated.table import rules

IT = "cell=it pos=here in=each"

rules("pattern", "[<constant>, <constant>]", "[[<constant>], [<constant>]]", '"??"', ends=True)
rules("turns", "", " facing sides", " facing d mirrored", ends=True)
rules("replacement", "[<constant>, <constant>] to [<constant>, <constant>]", '"?" to [<constant>]')
rules("plural", "(<region> matching <pattern><turns>)", weight=0.1, bars="crowded")
rules(
    "verb",
    "rewrite <region> from <replacement><turns>",
    "rewrite grid from <replacement>, <replacement><turns> at most <1|2>",
    weight=0.08,
    bars="crowded",
)
rules(
    "verb",
    "rewrite grid from <replacement><turns> randomly<| at most 1>",
    "shuffle <region>",
    "seed <int>",
    weight=0.08,
    bars="crowded pure",
)
rules("int", "random(<0|-2>..5)", bars="pure", ends=True, weight=0.15, theme="effects")
rules("pos", "random(cells)", bars="pure crowded", weight=0.1)

rules(
    "region",
    "(within <0|1|2><| diagonally> of <pos>)",
    f"(<place> until <test {IT}> inclusive)",
    "((row <@row>) differing from (row <@row>))",
    weight=0.15,
)
rules(
    "int",
    "manhattan(<pos>, <pos>)",
    "chebyshev(<pos>, <pos>)",
    "round(euclidean(<pos>, <pos>))",
    "distance(<pos>, <pos>)",
    "(bits(<line>, <constant>) % 50)",
    "len(tally(<region>))",
    "len(text(<region>))",
    'len(split_into("ab" * (<int> % 4), ["a", "ba", "b"]))',
    "count(box <pos> to <pos> + (2, 2) outside <constant>, <constant>)",
    "count(ray <pos> toward <direction> length 3 outside <constant>, <constant>)",
    weight=0.05,
    bars="crowded",
)
rules("direction", 'reflected(d, <"/"|"\\\\">)', weight=0.1)
