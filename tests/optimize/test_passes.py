"""Each pass applies where it should, and the runtime's bulk forms agree with the plain ones.

That the passes change nothing else is shown by test_language.py and test_differential.py.
"""

import ast
import random

import pytest
from support import PROGRAMS

import gridlang
from gridlang.backends.cpp.build import translate
from gridlang.backends.python.build import generate
from gridlang.diagnostics import Source
from gridlang.driver.compiler import Compilation
from gridlang.ir import nodes as ir
from gridlang.optimize.rewriting import everything

pytestmark = pytest.mark.usefixtures("verified")


def features(source, optimized):
    program = Compilation(Source("test", source)).checked(optimized=optimized)
    found = set()
    for node in everything(program):
        found |= {node.name if isinstance(node, ir.Prim) else type(node).__name__}
        found |= set(getattr(node, "traits", ()))
    return found


@pytest.mark.parametrize(
    "name, gained, lost",
    [
        ("life", {"grid.tally", "grid.step"}, {"AtOnce", "region.count"}),
        ("firestorm", {"grid.replay", "grid.step"}, {"AtOnce"}),
        ("dust", {"grid.steps", "grid.land", "table.[]-="}, {"AtOnce"}),
        ("wall-break", {"marks.planes"}, {"region.where"}),
        ("migration", {"symmetric"}, set()),
        ("tomato", {"grid.aligned", "grid.where"}, {"region.positions"}),
        ("snake", {"storage.[]", "storage.[]="}, {"pair.+", "grid.[]="}),
        ("cleaner", {"Fold", "grid.contents"}, {"region.count"}),
        ("range-sums", {"read.records"}, {"region.total"}),
        ("stickers", {"staged"}, set()),
        ("tilt", {"index.row"}, {"int.**", "Call"}),
    ],
)
def test_the_passes_apply(name, gained, lost):
    source = PROGRAMS[name].read_text(encoding="utf-8")
    before, after = features(source, False), features(source, True)
    assert gained <= after - before
    assert lost <= before - after


@pytest.mark.parametrize(
    "verb, is_known",
    [
        ("shift grid down", True),
        ("shift row 0 left", True),
        ("paste (new grid 1 by 1 filled 0) at (0, 0)", True),
        ("swap (0, 0) with (0, 1)", True),
        ("shift (row 0 if read int else cells where it) left", False),
    ],
)
def test_a_verb_leaves_out_its_ways_for_other_kinds_of_region(verb, is_known):
    program = Compilation(Source("test", f"read grid\nrepeat 3: {verb}")).checked(bodies=True)
    assert (".kind" not in translate(program).text) == is_known


LIFE = "read grid of chars\n{}\nfor p in cells at once:\n    {}\n    grid[p] = '#.'[n % 2 == 0]"
SPELLINGS = {
    "in place": ("", "n = count(around p, '#')"),
    "a function": ("def live(p): return count(around p, '#')", "n = live(p)"),
    "a comprehension": ("", "n = sum(grid[q] == '#' for q in around p)"),
    "a list": ("", "n = len([q for q in around p if grid[q] == '#'])"),
    "a filter": ("LIVE = '#'", "n = count(around p where it == LIVE)"),
    "a name": ("", "near = around p\n    n = count(near, '#')"),
    "a loop": ("", "n = 0\n    for q in around p:\n        if grid[q] == '#': n += 1"),
}


@pytest.mark.parametrize("spelling", SPELLINGS)
def test_each_spelling_of_a_count_becomes_one_tally(spelling):
    after = features(LIFE.format(*SPELLINGS[spelling]), True)
    assert "grid.tally" in after and after.isdisjoint({"grid.steps", "Call", "AtOnce"})


@pytest.mark.parametrize(
    "items",
    [
        "cells where it > 0",
        "ray p toward right until it > 0",
        "(around p except neighbors p) where it > 0",
        "(ray p toward right where it > 0)[1:]",
        "[p + d for d in sides] where it > 0",
        "enumerate(neighbors p)",
        "zip(neighbors p, around p)",
    ],
)
def test_a_loop_builds_no_region(items):
    source = f"read grid\nfor p in cells:\n    for q in {items}: print q"
    built = {"region.where", "region.except", "region.slice", "grid.cells", "grid.pick", "Formula"}
    assert features(source, True).isdisjoint({*built, "core.region"})


def both_ways(source):
    programs = [gridlang.compile(source, optimize=optimize) for optimize in (False, True)]

    def outcome(program, given):
        try:
            result = program.run(given)
        except gridlang.GridlangError as problem:
            return problem.output, str(problem)
        return result.output, list(map(str, result.warnings))

    def check(given):
        plain, fast = (outcome(program, given) for program in programs)
        assert plain == fast, given[:200]
        return plain

    return check


AUTOMATA = {
    "life": ("", "0 1", "n = sum(around p)\n grid[p] = int(n == 3 or n + grid[p] == 3)"),
    "heavy": ("", "0 40 200", "grid[p] = sum(around p) // 8"),
    "signed": ("", "-2 0 3 999", "if count(neighbors p where it > 0) < 2: grid[p] -= 1"),
    "leaves a byte": ("", "0 254", "grid[p] += count(neighbors p, 0)"),
    "two counts": ("", "0 1 2", "grid[p] = (count(around p, 1) - count(neighbors p, 2)) % 3"),
    "letters": ("of words", "a b ÿ", 'if count(around p, "a") > 2: grid[p] = "ÿ"'),
    "wide": ("of words", "a 가", 'if count(around p, "a") > 4: grid[p] = "가"'),
    "words": ("of words", "a bc", 'grid[p] = "" if count(neighbors p, "a") == 2 else grid[p]'),
    "spreads": ("", "0 5 9", "for q in around p where it < 9: grid[q] += grid[p] // 4"),
}


@pytest.mark.parametrize("edge", ["", "wrapping", "numbered from 1 wrapping left-right"])
@pytest.mark.parametrize("name", AUTOMATA)
def test_automata_on_grids_large_enough_for_bytes(name, edge):
    kind, cells, body = AUTOMATA[name]
    body = "\n".join("        " + line.strip() for line in body.split("\n"))
    check = both_ways(
        f"read h, w\nread grid h by w {kind} {edge}\n"
        f"repeat 3:\n    for p in cells at once:\n{body}\n    print grid"
    )
    rng = random.Random(name)
    for h, w in (1, 1), (2, 3), (1, 120), (120, 1), (2, 60), (11, 13), (25, 24):
        rows = [" ".join(rng.choices(cells.split(), k=w)) for _ in range(h)]
        assert check(f"{h} {w}\n" + "\n".join(rows))[1] == []


@pytest.mark.parametrize(
    "odd_line", ["1 2", " 1  2 ", "1\n2", "1 2 3\n4", "", "+1 007", "1 x", "1 2.5", "1 -", "1_0 2"]
)
def test_reading_in_bulk(odd_line):
    check = both_ways("total = 0\nrepeat read int:\n read a, b\n total += a * b\nprint total")
    lines = [f"{number} -{number % 7}" for number in range(30_000)]
    lines[12_345] = odd_line
    assert any(check("30000\n" + "\n".join(lines)))


@pytest.mark.parametrize("cells", ["0 1 7", "1 2 255", "-1 3 256", "1 2"])
def test_picking_from_a_large_grid(cells):
    check = both_ways("read grid\nodd = cells where 12 // it % 2\nprint list(odd)\nprint 0")
    rng = random.Random(cells)
    rows = [[int(cell) for cell in rng.choices(cells.split(), k=70)] for _ in range(70)]
    output, _ = check("\n".join(" ".join(map(str, row)) for row in rows))
    places = [(r, c) for r in range(70) for c in range(70)]
    if "0" in cells.split():
        assert output == ""
    else:
        odd = [f"{r} {c}" for r, c in places if 12 // rows[r][c] % 2]
        assert output == "\n".join(odd) + "\n0\n"


def test_values_that_a_message_quotes_are_not_in_a_comprehension():
    """From Python 3.12 they would be gone by the time that the message is made."""

    def comprehensions(item):
        program = Compilation(Source("test", f"print [{item} for n in 1..3]")).checked()
        nodes = ast.walk(ast.parse(generate(program)[0]))
        return sum(isinstance(node, ast.ListComp) for node in nodes)

    assert (comprehensions("n + 1"), comprehensions("6 // n")) == (1, 0)


@pytest.mark.parametrize("edge", ["", "wrapping", "numbered from 1 wrapping left-right"])
def test_small_work_in_a_large_grid(edge):
    """Each is asked of a grid too large for flags, and answered by a plain search as well."""
    check = both_ways(
        f"read grid 40 by 45 {edge}\n"
        "def reached(start, allowed):\n"
        "    found = []\n"
        "    search from start as p:\n"
        "        found.append(p)\n"
        "        for q in neighbors p where here in allowed: go q\n"
        "    return found\n"
        "low = cells where it < 6\n"
        "for p in diagonal:\n"
        "    same = list(flood from p through cells where it == grid[p])\n"
        "    assert same == reached(p, set(cells where it == grid[p]))\n"
        "    assert list(flood from p through low) == reached(p, set(low))\n"
        "    block = box p to (max(p.row - 2, 1), p.col + 3)\n"
        "    assert list(flood from p through block) == reached(p, set(block))\n"
        "    for part in components of block where it < 6:\n"
        "        assert list(part) == sorted(reached(part[0], set(block where it < 6)))\n"
        "    assert [block[i] for i in 0..<len(block)] == list(block)\n"
        "    assert all((q in ring of block) == (q in list(ring of block)) for q in around p)\n"
        "print 'done'"
    )
    rng = random.Random(edge)
    given = "\n".join(" ".join(rng.choices("0123456789", k=45)) for _ in range(40))
    assert check(given) == ("done\n", [])


@pytest.mark.parametrize("edge", ["", "wrapping", "wrapping left-right", "wrapping top-bottom"])
def test_a_ray_against_single_steps(edge):
    check = both_ways(
        f"new grid 4 by 6 filled 0 numbered from 1 {edge}\n"
        "pour 1..24 into grid\n"
        "for p in cells:\n"
        "    for d in [d for d in product(-5..5, [-7, -1, 0, 2]) if d != (0, 0)]:\n"
        "        walked, q = [], p + d\n"
        "        while q in grid and grid[q] != grid[p]:\n"
        "            walked.append(grid[q])\n"
        "            q += d\n"
        "        assert values(ray p toward d) == walked\n"
        "        for k in range(-1, 4): assert values((ray p toward d)[:k]) == walked[:k]\n"
        "print 'done'"
    )
    assert check("") == ("done\n", [])


@pytest.mark.parametrize("edge", ["", "outside 1", "wrapping", "outside 0 wrapping left-right"])
@pytest.mark.parametrize(
    "step",
    [
        "for p in cells at once: grid[p] = grid[p + up] ^ grid[p - (1, 2)] & grid[p + (0, 40)]",
        "fill cells with [1, 0, 0, 1][sum(grid[here + d] for d in sides)]",
    ],
)
def test_a_rule_on_a_window(step, edge):
    source = f"read h, w\nread grid h by w {edge}\nrepeat 3:\n    {step}\n    print grid"
    assert "grid.window_step" in features(source, True)
    check, rng = both_ways(source), random.Random(edge)
    for h, w in (1, 1), (1, 70), (70, 1), (9, 11):
        assert any(check(f"{h} {w}\n" + " ".join(rng.choices("0001", k=h * w))))
