"""A program has no way to Python, files or the network, whatever it calls things or writes."""

import builtins
import keyword

import pytest

import gridlang
from gridlang.check.names import FUNCTIONS
from gridlang.driver.compiler import Compilation
from gridlang.syntax.loader import source_from
from gridlang.syntax.vocabulary import RESERVED

# Python's own names, and those that generated code has for itself.
NAMES = sorted(
    {*dir(builtins), *keyword.softkwlist, "world", "main", "sys", "os", "whole", "power", "printed"}
    - RESERVED
)
TEXTS = [
    "'); print('x') #",
    '"""',
    "{0.__class__} {} %s %(a)s %d",
    "$os.system {0} {...}",
    "\\ \x01 7\x02 \x03 \n\r",
    "a = b",
]


def output_of(source, given=""):
    return gridlang.compile(source).run(given).output


def literal(text):
    return '"' + "".join(f"\\x{ord(character):02x}" for character in text) + '"'


def test_pythons_names_mean_nothing():
    for name in set(NAMES) - FUNCTIONS:
        with pytest.raises(gridlang.GridlangError, match=f"nothing is called `{name}`"):
            Compilation(source_from(f"print {name}(1)", "program.grid")).checked()


def test_pythons_names_can_be_a_programs_own():
    source = "".join(f"{name} = 1\n" for name in NAMES)
    source += f"new grid 1 by 2 filled 2\nprint sum([{', '.join(NAMES)}]), len(str(2**5)), grid"
    assert output_of(source) == f"{len(NAMES)} 2 2 2\n"


def test_names_that_python_would_take_for_one_stay_apart():
    assert output_of("\uff58 = 1\nx = 2\n가 = 3\n나 = 4\nprint \uff58, x, 가, 나") == "1 2 3 4\n"


@pytest.mark.parametrize("value", ["(1)", '"a"', "[1]", "{1: 2}", "grid", "cells", "Ball(1)"])
@pytest.mark.parametrize("member", ["__class__", "__dict__", "format()", "world", "cells"])
@pytest.mark.parametrize("form", ["print {}", "print f'{{ {} }}'"])
def test_pythons_attributes_are_not_there(value, member, form):
    source = "new grid 1 by 1 filled 0\nrecord Ball(at)\n" + form.format(f"{value}.{member}")
    with pytest.raises(gridlang.GridlangError, match="has no `"):
        gridlang.compile(source)


def test_a_field_with_a_python_name_is_only_a_field():
    assert output_of("record Ball(__class__)\nprint Ball(7).__class__") == "7\n"


@pytest.mark.parametrize("text", TEXTS)
def test_text_stays_text(text):
    written = literal(text)
    source = f"""
        new grid 1 by 1 filled {written}
        print {written}
        print f{written[:-1]}{{1}}"
        print count(cells where it == {written}), {written} like {written}
    """
    assert output_of(source) == f"{text}\n{text}1\n1 True\n"


@pytest.mark.parametrize("hole", ["{1!r}", "{1:{2}}", "{1:.2%}", "{1=}", "{x := 1}"])
def test_an_fstring_has_only_its_own_formats(hole):
    with pytest.raises(gridlang.GridlangError):
        gridlang.compile(f'print f"{hole}"')


def test_use_shows_nothing_of_other_kinds_of_file(tmp_path):
    (tmp_path / "notes.txt").write_text("private words")
    (tmp_path / "link.grid").symlink_to(tmp_path / "notes.txt")
    for name in "notes.txt", "link.grid", "notes.txt\\x00.grid":
        with pytest.raises(gridlang.GridlangError, match="`.grid` file|kind of file") as refusal:
            gridlang.compile(f'use "{name}"', path=tmp_path / "program.grid")
        assert "private" not in str(refusal.value)


def test_a_message_has_nothing_that_a_terminal_would_obey():
    with pytest.raises(gridlang.GridlangError) as refusal:
        output_of("assert False, read word  # \x1b[2J", "\x1b[31m")
    assert "\x1b" not in str(refusal.value)
