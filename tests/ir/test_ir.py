"""The verifier notices each kind of fault, and the printer shows each kind of node."""

from dataclasses import fields
from typing import get_args, get_type_hints

import pytest
from support import PROGRAMS, cases_in, gridlang

from gridlang import compile
from gridlang.diagnostics import Source
from gridlang.driver.compiler import Compilation
from gridlang.ir import nodes as ir
from gridlang.ir.primitives import idioms
from gridlang.ir.printer import program_text
from gridlang.ir.types import INT, TEXT
from gridlang.ir.verify import MalformedProgram, verify
from gridlang.optimize.pass_manager import Unit, run_passes
from gridlang.optimize.pipeline import optimize
from gridlang.optimize.rewriting import everything

pytestmark = pytest.mark.usefixtures("verified")

SOURCE = """\
def half(n): return n // 2
for n in [3, 4]:
    if n > 3: break
    print half(n) + first(x for x in 1..n)
"""


def checked(source=SOURCE, **options):
    return Compilation(Source("test", source)).checked(**options)


def first(program, kind, name=None):
    nodes = (node for node in everything(program) if isinstance(node, kind))
    return next(node for node in nodes if name is None or node.name == name)


def text_as_operand(program):
    addition = first(program, ir.Prim, "int.+")
    addition.arguments[0] = ir.const(addition.span, "1")


def break_in_a_fold(program):
    first(program, ir.Fold).body.append(first(program, ir.Jump))


def stranger(program):
    first(program, ir.Read).variable = ir.temporary("x", INT)


FAULTS = {
    "does not fit `int.+": text_as_operand,
    "does not fit `int.//": lambda p: first(p, ir.Prim, "int.//").arguments.pop(),
    "does not fit `default": lambda p: setattr(first(p, ir.Fold), "type", INT),
    "no such primitive": lambda p: setattr(first(p, ir.Prim), "name", "int.plus"),
    "types in this Const": lambda p: setattr(first(p, ir.Const), "value", "3"),
    "types in this Call": lambda p: first(p, ir.Call).arguments.clear(),
    "types in this For": lambda p: setattr(first(p, ir.For), "target", ir.temporary("n", TEXT)),
    "`break` has no loop": break_in_a_fold,
    "`return` has no function": lambda p: p.body.append(first(p, ir.Return)),
    "no fold takes": lambda p: p.body.append(first(p, ir.Yield)),
    "never assigned": stranger,
    "function is missing": lambda p: p.functions.clear(),
    "a Python object": lambda p: setattr(first(p, ir.Call), "shortcut", len),
}


@pytest.mark.parametrize("message", FAULTS)
def test_a_fault_is_found(message):
    program = checked()
    verify(program)
    FAULTS[message](program)
    with pytest.raises(MalformedProgram) as found:
        verify(program)
    assert message in str(found.value)


def test_the_pass_at_fault_is_named():
    def spoiling_pass(unit):
        text_as_operand(unit.program)

    with pytest.raises(MalformedProgram, match=f"after {__name__}, at test:4"):
        run_passes(Unit(checked()), [spoiling_pass])


def mentions_nodes(annotation):
    is_node = isinstance(annotation, type) and issubclass(annotation, ir.Node)
    return is_node or any(map(mentions_nodes, get_args(annotation)))


def test_each_node_declares_the_fields_that_hold_its_children():
    kinds = [kind for kind in vars(ir).values() if isinstance(kind, type) and mentions_nodes(kind)]
    assert ir.If in kinds
    for kind in kinds:
        hints = get_type_hints(kind)
        holders = [field.name for field in fields(kind) if mentions_nodes(hints[field.name])]
        assert list(kind.child_fields) == holders, kind


def test_the_printed_form():
    assert program_text(checked()) == (
        "def half(n: int) -> int:\n"
        "    return int.//(n, 2)\n"
        "for n#2: int in list(3, 4):\n"
        "    if (n#2 > 3):\n"
        "        break\n"
        "    write(interpolate(int.+(half(n#2), default(fold first {\n"
        "        for x: int in int...(1, n#2):\n"
        "            yield x\n"
        "    }, none(), 'first')), '\\n'))\n"
    )


@pytest.mark.parametrize("name", ["lab", "tilt", "wall-break"])
def test_the_general_passes_leave_nothing_of_python(name):
    program = checked(PROGRAMS[name].read_text(encoding="utf-8"), bodies=True)
    optimize(program)
    used = {node.name for node in everything(program) if isinstance(node, ir.Prim)}
    assert "grid.slot" in used and used.isdisjoint(record.name for record in idioms.RECORDS)


@pytest.mark.parametrize("name", ["lab", "puyo", "fireballs", "cave"])
def test_inlined_phrases_give_the_same_answers(name, monkeypatch):
    """What native code is given, run on Python."""
    plainly = Compilation.checked

    def generally(self, cell=None, optimized=False):
        optimize(program := plainly(self, cell, bodies=True))
        return program

    monkeypatch.setattr(Compilation, "checked", generally)
    program = compile(PROGRAMS[name].read_bytes())
    for given, answer in cases_in(PROGRAMS[name].parent / "cases" / name):
        assert program.run(given.read_bytes(), backend="python").output == answer.read_text()


def test_the_command_prints_each_stage():
    stages = ["checked", "general", "python"]
    texts = [gridlang("check", "--ir", stage, PROGRAMS["life"]).stdout for stage in stages]
    marks = ["phrase around(", "grid.near(", "grid.tally("]
    assert [[mark in text for mark in marks] for text in texts] == [
        [True, False, False],
        [False, True, False],
        [False, False, True],
    ]
