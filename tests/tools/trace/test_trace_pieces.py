"""The steps and the drawing of pieces."""

from support.tracing import Traced

from gridlang.tools.trace.animation import sketch_of
from gridlang.tools.trace.terminal import drawing, piece_signs

ANTS = """\
new grid from ["...", "..#"]
piece Ant(at, heading)
piece Crate(at)
def walk(ant): ant.at += ant.heading
a, b = Ant((0, 0), right), Ant((1, 1), up)
Crate(row 1)
a.heading = right
walk(a)
trial: remove Ant
walk(b)
flip grid top-bottom carrying a
"""


def test_a_step_for_each_statement_that_moves_makes_or_removes():
    assert [(step.site.lines[0], step.note) for step in Traced(ANTS).steps] == [
        (1, ""),
        (5, "Ant 0 appears at (0, 0), Ant 1 appears at (1, 1)"),
        (6, "Crate 0 appears at (1, 0)"),
        (4, "Ant 0 moves to (0, 1)"),
        (9, "Ant 0 leaves, Ant 1 leaves"),
        (9, "Ant 0 appears at (0, 1), Ant 1 appears at (1, 1)"),
        (4, "Ant 1 moves to (0, 1)"),
        (11, ""),
        (11, "Ant 0 moves to (1, 1)"),
    ]


def test_pieces_are_drawn_with_their_kind_and_heading():
    step = Traced(ANTS).steps[3]
    moment, picture = step.after, step.picture
    signs = piece_signs(moment.markers, "grid")
    assert signs == {(0, 1): "A>", (1, 1): "A^+", (1, 0): "C", (1, 2): "C"}
    drawn = drawing(picture, set(), {picture.locate(place): s for place, s in signs.items()})
    assert "".join(text for text, _ in drawn).split()[-3:] == ["C.", "A^+.", "C#"]
    sketch = sketch_of(moment.subject, moment)
    assert sketch.initials == {(0, 1): "A", (1, 1): "A", (1, 0): "C", (1, 2): "C"}
    assert sketch.arrows == [((0, 1), (0, 1)), ((1, 1), (-1, 0))]
    assert moment.variables == {
        "a": "Ant 0",
        "b": "Ant 1",
        "ant": "Ant 0",
        "Ant.heading": "[(0, 1), (-1, 0)]",
    }
