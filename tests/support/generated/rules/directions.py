"""A statement's own order of directions, and `go` to a whole region."""

from support.generated.table import rules

rules(
    "place",
    '(neighbors <pos> facing directions("URDL"))',
    twin="(neighbors <1>)",
    weight=0.3,
)
rules("place", "(neighbors <pos> facing [d, <heading>, (1, -2)])", weight=0.3)
rules(
    "pos",
    "wrap(sign(<pos> - q))",
    twin="wrap([(sign($e.row), sign($e.col)) for $e in [<1> - q]][0])",
    weight=0.2,
)
rules(
    "int",
    "sum($e.row for $e in read 2 positions)",
    twin="sum($e.row for $e in [read position, read position])",
    needs="input",
    bars="pure crowded",
    weight=0.1,
)
rules(
    "compound",
    "if <test>:\n    go <region>",
    twin="if <1>:\n    for $e in <2>: go $e",
    needs="search",
    bars="crowded",
    theme="searches",
)
SEARCH = "search from wrap(<pos>) as $s counting $steps:\n    print $s, $steps\n    "
rules(
    "compound",
    SEARCH + "go neighbors $s facing compass costing here.row % 2 + len(str(it))",
    twin=SEARCH.replace("<pos>", "<1>")
    + "for $e in around $s: go $e costing $e.row % 2 + len(str(grid[$e]))",
    bars="each large",
    weight=0.1,
    theme="searches",
)
