"""Generated programs on the same cells in several spaces, whose output must be the plain grid's.

    python tests/support/same_cells.py COUNT [FIRST_SEED]

A seed gives one program, which is spelled for each space. It keeps to where the manual says that
they agree: no cell ever holds 0, the endless background, so the bounds are the plain grid's edges,
and a neighbourhood is taken only of a cell that has all of it. In an endless grid some operands
also look at a place far away, which makes it grow in the middle of a statement.

Checking the prelude takes most of the time, so many programs are run as one. Only the public API
is used, so any version of gridlang can be tried.
"""

import gc
import random
import sys
from typing import NamedTuple

import gridlang

BATCH = 200
# So many of each batch are also run in a mixed space, and with the speed-up passes.
MIXED_SHARE, OPTIMIZED_SHARE = 40, 4
END = "===="


class Space(NamedTuple):
    first: int = 0
    is_endless: bool = False
    is_layer: bool = False

    def __str__(self):
        words = ["endless"] * self.is_endless + ["layer"] * self.is_layer
        return " ".join([*words, f"numbered from {self.first}"])


PLAIN = Space()
SPACES = [Space(is_endless=True), Space(is_layer=True), Space(first=1)]
MIXED = [Space(1, True, True), Space(1, True, False), Space(1, False, True)]


class Writer:
    """Spells a seed's program for a space. No random choice depends on the space."""

    def __init__(self, seed, space):
        self.random, self.space = random.Random(seed), space
        self.height, self.width = self.between(3, 5), self.between(3, 5)
        self.layer = space.first + 1  # the middle one of three
        self.whole = f"(layer {self.layer})" if space.is_layer else "grid"
        self.distance = 4

    def between(self, low, high):
        return self.random.randint(low, high)

    def pick(self, *options):
        """One of some texts, or of some functions that give one."""
        option = self.random.choice(options)
        return option() if callable(option) else option

    def program(self):
        rows = [[self.between(1, 4) for _ in range(self.width)] for _ in range(self.height)]
        maker = f"new grid from {rows} numbered from {self.space.first}"
        lines = []
        if self.space.is_layer:
            other = f"new grid {self.height} by {self.width} filled 9"
            lines += [f"A = {other} numbered from {self.space.first}", f"B = {maker}"]
            maker = "new grid stacking [A, B, A]"
        lines.append(maker + " endless 0" * self.space.is_endless)
        lines += [self.pick(self.verb, self.question) for _ in range(2)]
        return "\n".join([*lines, self.ending(), f'print "{END}"', ""])

    # Numbers and positions

    def at(self, row, col):
        numbers = [row + self.space.first, col + self.space.first]
        return str(tuple([self.layer] * self.space.is_layer + numbers))

    def position(self, margin=0):
        rows, cols = self.height - 1 - margin, self.width - 1 - margin
        return self.at(self.between(margin, rows), self.between(margin, cols))

    def number(self, value):
        """The value, at times by way of a look that makes an endless grid grow."""
        if self.between(0, 3):
            return str(value)
        self.distance += 4
        far = self.at(*[self.pick(1, -1) * self.distance * self.space.is_endless for _ in "rc"])
        return f"({value} + 0 * len(neighbors {far}))"

    def line_number(self, size):
        return self.number(self.between(0, size - 1) + self.space.first)

    def condition(self):
        near = f"0 * len(neighbors here + {self.step(5, -5)})" if self.space.is_endless else "0"
        return self.pick(
            f"it > {self.between(1, 3)}",
            f"(here.row + here.col + it) % 2 == {self.number(0)}",
            f"it + {near} != 2",
        )

    def step(self, down, across):
        return str((0, down, across) if self.space.is_layer else (down, across))

    # Regions

    def box(self, is_square=False):
        tall, wide = self.between(1, self.height), self.between(1, self.width)
        if is_square:
            tall = wide = min(tall, wide)
        top, left = self.between(0, self.height - tall), self.between(0, self.width - wide)
        corners = self.at(top, left), self.at(top + tall - 1, left + wide - 1)
        return "(box {} to {})".format(*corners), tall, wide

    def rectangle(self):
        return self.pick(self.box, (self.whole, self.height, self.width))

    def line(self):
        area, tall, wide = self.rectangle()
        word, size = self.pick(("row", tall), ("col", wide))
        return f"({word} {self.line_number(size)} of {area})"

    def tour(self):
        return f"({self.pick('ring', 'spiral inward', 'zigzag')} of {self.rectangle()[0]})"

    def plural(self):
        return self.pick(
            lambda: f"({self.pick('rows', 'cols', 'rings', 'blocks 1')} of {self.rectangle()[0]})",
            lambda: f"(runs of {self.line()})",
            lambda: f"(components of ({self.rectangle()[0]} where {self.condition()}))",
            lambda: f"(components of {self.box()[0]} joined if it == that + {self.number(0)})",
            lambda: f"({self.box()[0]} matching [{self.between(1, 4)}, {self.between(1, 4)}])",
        )

    def region(self):
        return self.pick(
            self.line,
            self.line,
            self.tour,
            lambda: self.box()[0],
            lambda: f"({self.pick('diagonal', 'antidiagonal')} of {self.rectangle()[0]})",
            lambda: f"(ray {self.position()} toward {self.step(self.between(-1, 1), 1)})",
            lambda: f"({self.region()} {self.pick('where', 'until')} {self.condition()})",
            lambda: f"({self.region()} except {self.pick(self.line, self.position)})",
            lambda: f"{self.region()}[{self.number(1)}:]",
            lambda: f"(bounds of {self.line()})",
            lambda: f"(flood from {self.position()} through {self.box()[0]})[:1]",
            self.neighborhood,
        )

    def neighborhood(self):
        """Those that are in reading order in every space."""
        near = f"({self.pick('window', 'within 1 of')} {self.position(margin=1)})"
        return f"({near} where here.layer == {self.layer})" if self.space.is_layer else near

    # Statements

    def verb(self):
        side = self.pick("left", "right", "up", "down")
        return self.pick(
            lambda: f"shift {self.rectangle()[0]} {side} by {self.number(self.between(1, 3))}",
            lambda: f"rotate {self.tour()} by {self.number(2)}",
            lambda: f"{self.pick('reverse', 'sort')} {self.pick(self.region, self.plural)}",
            lambda: f"sort {self.region()} by {self.number(0)} - it",
            lambda: f"turn {self.box(is_square=True)[0]} clockwise {self.number(3)} times",
            lambda: f"flip {self.rectangle()[0]} {self.pick('left-right', 'top-bottom')}",
            lambda: f"slide {self.rectangle()[0]} {side} through {self.number(1)}",
            lambda: f"fill {self.region()} with {self.pick('it + ', '')}{self.number(1)}",
            lambda: f"pour [5, 6, 7] into {self.region()} filling {self.number(8)}",
            lambda: f"swap {self.position()} with {self.position()}",
            lambda: f"grid[{self.position()}] += {self.number(3)}",
            lambda: f"for p in {self.region()} at once: grid[p] += {self.number(1)}",
            lambda: f"trial: fill {self.region()} with {self.number(7)}",
            lambda: f"rewrite {self.box()[0]} from [1, 2] to [2, 1]",
        )

    def question(self):
        first = self.space.first
        return "print " + self.pick(
            lambda: f"{self.region()}, {self.region()}",
            lambda: f"{self.plural()}, {self.number(0)}",
            lambda: f"[(p.row - {first}, p.col - {first}) for p in {self.region()}]",
            lambda: f"count({self.region()}, {self.number(2)}), sum({self.region()})",
            lambda: f"text({self.region()}), {self.position()} in {self.region()}",
            lambda: f"max({self.line()}, key=it + {self.number(0)}).col - {first}",
            lambda: f"copy({self.rectangle()[0]})[{first}, {first}]",
            lambda: f"count(new grid like {self.box()[0]} filled 1)",
            lambda: (
                f"(distances from {self.position()} through {self.whole}"
                f" costing it + {self.number(0)} unreached -1)[{self.position()}]"
            ),
        )

    def ending(self):
        """A layer cannot change shape, so its copy does."""
        verb = self.pick("turn G clockwise", "transpose G", "pass", "pass", "pass")
        taken = f"copy{self.whole}" if self.space.is_layer else "grid"
        return f"G = {taken}\n{verb}\nprint G"


def source_of(seed, space):
    return Writer(seed, space).program()


def outputs_of(seeds, space, optimize):
    """What each seed's program prints. An error ends its output, and the rest are run anew."""
    source = "".join(source_of(seed, space) for seed in seeds)
    try:
        output = gridlang.compile(source, optimize=optimize, backend="python").run().output
        return output.split(END + "\n")[:-1]
    except gridlang.GridlangError as problem:
        if len(seeds) == 1:
            return [f"{problem.output}error: {problem.diagnostic.message}\n"]
        half = len(seeds) // 2
        return outputs_of(seeds[:half], space, optimize) + outputs_of(seeds[half:], space, optimize)


def differences(seeds, space, wanted, optimize=False):
    """A report on each program that fails in the space, or does not print what is wanted."""
    title = f"{space}{', optimized' * optimize}"
    for seed, plain, output in zip(seeds, wanted, outputs_of(seeds, space, optimize), strict=False):
        if output != plain or "error: " in output:
            yield f"seed {seed}, {title}:\n{source_of(seed, space)}gives\n{output}and not\n{plain}"


def differences_in_batch(seeds, mixed):
    wanted = outputs_of(seeds, PLAIN, optimize=False)
    for space in SPACES:
        yield from differences(seeds, space, wanted)
    yield from differences(seeds[:MIXED_SHARE], mixed, wanted)
    yield from differences(seeds[:OPTIMIZED_SHARE], mixed, wanted, optimize=True)


def main(count, first=0):
    gc.set_threshold(200_000)  # the checker makes many objects and little garbage
    found = 0
    for start in range(first, first + count, BATCH):
        seeds = range(start, min(start + BATCH, first + count))
        for report in differences_in_batch(seeds, MIXED[start // BATCH % len(MIXED)]):
            found += 1
            print(report, flush=True)
        print(f"{seeds.stop - first} programs, {found} differences", flush=True)
    return int(found > 0)


if __name__ == "__main__":
    sys.exit(main(*map(int, sys.argv[1:])))
