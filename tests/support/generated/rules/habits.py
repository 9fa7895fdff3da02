"""What is taken from Python: `*`, `del`, `:=`, and the like; and floats in input and as costs."""

from support.generated.table import declaration, rules

HABIT = {"weight": 0.15, "theme": "habits"}

declaration("digits", "def digits(x, y, z):\n    return x * 100 + y * 10 + z")
declaration("counted_up", "def counted_up(n) cached:\n    return [n + x for x in xs]")

rules("int", "digits(<int>, *<pos>)", "digits(*[<int>, 1], a)", "gcd(*<list>)", **HABIT)
rules("int", "(bool(<?test>) if <test> else <?int>)", **HABIT)
rules("int", "prod(<list>[:3]) % 99", "len(pairwise(<list>))", **HABIT)
rules("int", "bisect_left(sorted(<list>), 3)", twin="sum($e < 3 for $e in <1>)", **HABIT)
rules("int", "(<a|b> := <int>)", bars="pure def", **HABIT)
rules("list", "[*<list>, <int>]", twin="(<1>[:] + [<2>])", **HABIT)
rules("list", "counted_up(<int> % 3)", **HABIT)
rules("simple", "print(<int>, *<list>)", **HABIT)
rules("simple", "del xs[<1|2>:3]", twin="xs[<1>:3] = []", bars="pure", **HABIT)
rules(
    "compound",
    "$head, *$rest = <list>[:] + [0]\nprint $rest, $head",
    twin="$rest = <1>[:] + [0]\n$head = $rest.pop(0)\nprint $rest, $head",
    **HABIT,
)
rules("real", "sum(read 2 floats)", needs="input", bars="pure crowded", weight=0.3)
rules(
    "compound",
    "search from wrap(<pos>) as $s into $found:\n"
    "    go neighbors $s <costing|crossing> here.row % 3 / 10\nprint $found.costs",
    "print (distances from wrap(<pos>) through grid costing here.col % 3 / 10 unreached -1.0)",
    bars="each large",
    weight=0.1,
    theme="floats",
)
