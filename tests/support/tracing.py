"""A traced run, with all its steps kept."""

from dataclasses import replace

from gridlang.driver.compiler import Compilation
from gridlang.runtime.io.reader import Reader
from gridlang.syntax.loader import source_from
from gridlang.tools.trace.steps import Selection
from gridlang.tools.trace.tracing import trace

MAZE = """\
new grid from ["S..#.", ".#.#.", ".#..E"]
search from find("S") as p counting steps:
    if grid[p] == "E":
        print steps
        break
    for q in neighbors p where it != "#":
        go q
"""
MAZE_ROUTE = [(0, 0), (0, 1), (0, 2), (1, 2), (2, 2), (2, 3), (2, 4)]
# Two best routes, either side of the wall, and a dead end that is on neither.
FORK = """\
new grid from ["S...", ".#.#", "..E#"]
search from find("S") as p into maze:
    for q in neighbors p where it != "#": go q
end = find("E")
"""
FORK_ROUTE = [(0, 0), (0, 1), (0, 2), (1, 2), (2, 2)]
FORK_CELLS = {*FORK_ROUTE, (1, 0), (2, 0), (2, 1)}


class Kept:
    """A step, with copies of what goes on changing."""

    def __init__(self, step):
        vars(self).update(vars(step))
        after, difference = step.after, step.difference
        self.name, self.picture = after.subject.name, after.subject.picture.copy()
        self.grids = {grid.name: list(grid.picture.cells) for grid in after.grids}
        self.before = None
        if difference and difference.earlier:
            self.before = difference.earlier.copy()
        elif difference and difference.version is not None:
            old = dict(zip(difference.changed, difference.old, strict=True))
            cells = [old.get(index, cell) for index, cell in enumerate(self.picture.cells)]
            self.before = replace(self.picture, cells=cells)
        if spread := after.spread:
            self.on_routes = spread.cells_on_routes()
            self.costs, self.frontier, self.route = (
                spread.costs(),
                spread.frontier(),
                spread.route(),
            )


class Traced:
    """A display that keeps what it is given, until it has `room` steps."""

    shows_moves = True

    def __init__(self, source, input="", path=None, plugins=(), room=None, **selection):
        self.steps, self.output, self.room, self.is_full = [], "", room, room == 0
        compilation = Compilation(source_from(source, "<source>", path and str(path)), plugins)
        reader = Reader([b"", input.encode()].pop)
        self.ending = trace(compilation, reader, "<input>", Selection(**selection), self, len)

    def show(self, step):
        self.steps.append(Kept(step))
        self.is_full = len(self.steps) == self.room

    def write(self, text):
        self.output += text

    @property
    def story(self):
        return [(step.site.lines[0], step.picture.cells) for step in self.steps]

    @property
    def counts(self):
        return {line: count for (_, line), count in self.ending.counts.items()}
