"""The search for a smaller input that fails in the same way."""

from __future__ import annotations

import marshal
from collections import Counter
from collections.abc import Callable, Iterator
from functools import partial

from gridlang.tools.judge.processes import ResourceLimits, Supervisor, scratch_folder
from gridlang.tools.judge.shrinking import edits
from gridlang.tools.judge.shrinking.read_log import MISFIT, UNKNOWN, UNREAD
from gridlang.tools.judge.shrinking.shape import Shape
from gridlang.tools.judge.shrinking.sizes import Sizes
from gridlang.tools.judge.verdicts import MB, SPARE_OUTPUT, Rules, Submission

# Values are lowered one at a time only in an input that has no more of them than this.
FEW_VALUES = 200
# An input of more characters than this is first only cut, which gains the most.
LONG_TEXT = 100_000

# One thing to make smaller, as the texts in which it is.
Target = Callable[[], Iterator[str]]


class Shrinker:
    """Tries smaller inputs in turn, and keeps each that still fails.

    `fails` tries a text, and `keep` is called when the text last tried is the best so far.

    `program` is compiled without the passes, which would merge its reads. `is_cautious` is
    for when `fails` does not know the constraints: it keeps what they often ask for, which is a
    wall around a grid, and two rows and columns at least.
    """

    def __init__(
        self,
        supervisor: Supervisor,
        program: Submission,
        rules: Rules,
        fails: Callable[[str], bool],
        keep: Callable[[], object],
        is_cautious: bool,
    ) -> None:
        self.supervisor = supervisor
        self.program = program
        self.rules = rules
        self.fails = fails
        self.keep = keep
        self.is_cautious = is_cautious
        self.tried: set[int] = set()

    def run(self, text: str) -> None:
        """Quick rounds while they help, and then full ones."""
        self.shape = self.logged_shape(text)
        self.misfits = {MISFIT, UNREAD} - {self.shape.ending}
        walls = self.shape.walled() if self.is_cautious else ()
        self.walls = {(site, cell) for site, cell, is_rare in walls if is_rare}
        self.tried.add(hash(text))
        for full in False, True:
            before = None
            while self.shape is not before:
                before = self.shape
                self.round(full)

    def round(self, full: bool) -> None:
        """Each target is made as small as it gets before the next is taken up."""
        sizes = Sizes(lambda text: self.logged_shape(text).ending not in self.misfits)
        targets, index = self.targets(sizes, full), 0
        while index < len(targets):
            if any(map(self.adopt, targets[index]())):
                targets = self.targets(sizes, full)
            else:
                index += 1

    def targets(self, sizes: Sizes, full: bool) -> list[Target]:
        shape, text = self.shape, self.shape.text
        dimensions = sizes.dimensions(shape)
        sized = {dimension.number for dimension in dimensions if dimension.number}
        numbers = [number for number in shape.numbers if number not in sized]
        company = Counter(id(number.read) for number in numbers)
        points = [number for number in numbers if company[id(number.read)] > 1]
        side = 2 if self.is_cautious else 1
        targets: list[Target] = [
            partial(edits.shorter, shape, d, points, side, full) for d in dimensions
        ]
        if len(text) > LONG_TEXT and not full:
            return targets
        fields = edits.fields_of(numbers)
        for cells in shape.cells:
            if values := edits.values_in(text, cells):
                fields.append(values)
            elif full:
                targets.append(partial(edits.plainer, text, cells))
        if full and sum(map(len, fields)) <= FEW_VALUES:
            fields += [[value] for field in fields for value in field]
        return targets + [partial(edits.lower, text, field, full) for field in fields]

    def adopt(self, text: str) -> bool:
        if hash(text) in self.tried:
            return False
        self.tried.add(hash(text))
        if not self.fails(text) or (shape := self.logged_shape(text)).ending in self.misfits:
            return False
        if self.walls and not self.walls <= {(site, cell) for site, cell, _ in shape.walled()}:
            return False
        self.shape = shape
        self.keep()
        return True

    def logged_shape(self, text: str) -> Shape:
        rules = self.rules
        limits = ResourceLimits(rules.clock(self.supervisor), SPARE_OUTPUT, rules.memory_limit * MB)
        with scratch_folder() as folder:
            command = self.program.worker("log-reads", folder, rules, limits)
            self.supervisor.run(command, text.encode())
            try:
                marks, ending = marshal.loads((folder / "log-reads").read_bytes())
            except (OSError, EOFError):  # it was stopped
                marks, ending = [], UNKNOWN
        return Shape(text, marks, ending)
