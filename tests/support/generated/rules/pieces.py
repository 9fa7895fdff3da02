"""Pieces. They are changed only outside functions and `at once`, where that is never refused."""

from support.generated.table import declaration, rules, variable

declaration("Ant", "piece Ant(at, food=1, heading=right)")
variable(
    "ants",
    "remove Ant\n"
    "ants = [Ant((<@row>, <@col>)), Ant((<@row>, <@col>), <small>), Ant((<@row>, <@col>))]",
    shown="print ants, Ant.food",
)

rules("ant", "ants[<0|1|2>]", ends=True)
rules("int", "<ant>.food", "len(Ant at <pos>)", weight=0.1, theme="pieces")
rules("int", "sum((Ant at <region>).food)", weight=0.05, bars="crowded", theme="pieces")
rules("test", "(<ant> in Ant)", weight=0.1, theme="pieces")
rules(
    "simple",
    "<ant>.at = <pos>",
    "<ant>.food = <int> % 50",
    "<ant>.at = wrap(<ant>.at + <direction>)",
    "<ant>.at = wrap(<ant>.ahead)",
    "remove Ant at <pos>",
    "for $a in Ant: remove (Ant at $a.at) except $a",
    "shift grid <left|down> carrying ants",
    "flip grid left-right carrying Ant, <ant>",
    weight=0.1,
    bars="def once pure crowded",
    theme="pieces",
)
