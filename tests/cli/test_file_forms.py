"""However a program, an input or an answer was saved, the result is the same."""

import subprocess
import sys

import pytest
import support

import gridlang


def with_line_ends(end):
    return lambda text: text.replace("\n", end).encode()


FORMS = {
    "plain": str.encode,
    "CRLF": with_line_ends("\r\n"),
    "CR": with_line_ends("\r"),
    "CRLF converted twice": with_line_ends("\r\r\n"),
    "UTF-8 with a mark": lambda text: text.encode("utf-8-sig"),
    "PowerShell's UTF-16": lambda text: ("\ufeff" + text.replace("\n", "\r\n")).encode("utf-16-le"),
    "big-endian UTF-16": lambda text: ("\ufeff" + text).encode("utf-16-be"),
    "tabs": lambda text: text.replace("    ", "\t").replace(" ", "\t").encode(),
    "non-breaking spaces": lambda text: text.replace(" ", "\xa0").encode(),
    "ideographic spaces": lambda text: text.replace(" ", "\u3000").encode(),
    "trailing spaces": with_line_ends("  \n"),
    "trailing tabs": with_line_ends("\t\n"),
    "trailing non-breaking spaces": with_line_ends("\xa0\n"),
    "zero-width spaces": with_line_ends("\u200b\n"),
    "blank lines around": lambda text: f"\n \n{text}\n\n".encode(),
    "no final newline": lambda text: text.rstrip("\n").encode(),
    "a console's end mark": lambda text: (text + "\x1a").encode(),
}
INPUT_FORMS = {
    **FORMS,
    "indented": lambda text: "".join("  " + line for line in text.splitlines(True)).encode(),
    "a Unicode minus": lambda text: text.replace("-", "\u2212").encode(),
}

PROGRAM = """\
# 모든 종류의 입력을 읽는다
이름 = read line
read 높이, 너비
수 = read grid 높이 by 너비
글자 = read grid 높이 by 너비 of chars
숫자 = read grid 높이 by 너비 of digits
for 번 in 1..2:
    if read line like "move {k}":
        print 이름, k
print read word, read 2 ints
read grid of words
print 수
print 글자
print 숫자
print grid
"""
INPUT = "철수\n2 3\n1 -2 3\n4 5 6\n#.가\n..#\n012\n345\nmove -1\nmove 2\ngo 7 8\nab c\nd ef\n"
OUTPUT = "철수 -1\n철수 2\ngo 7 8\n1 -2 3\n4 5 6\n#.가\n..#\n0 1 2\n3 4 5\nab c\nd ef\n"


@pytest.mark.parametrize("form", FORMS)
def test_program(form):
    assert gridlang.compile(FORMS[form](PROGRAM)).run(INPUT).output == OUTPUT


@pytest.mark.parametrize("form", INPUT_FORMS)
def test_input(form):
    result = gridlang.compile(PROGRAM).run(INPUT_FORMS[form](INPUT))
    assert (result.output, result.warnings) == (OUTPUT, ())


@pytest.mark.parametrize("form", INPUT_FORMS)
@pytest.mark.parametrize(
    "cells, text", [("", "1 -2\n3 4\n"), ("of chars", "#..\n.#.\n"), ("of digits", "1\n2\n")]
)
def test_a_grid_without_a_size(cells, text, form):
    result = gridlang.compile(f"read grid {cells}\nprint grid").run(INPUT_FORMS[form](text))
    assert (result.output, result.warnings) == (text, ())


def test_the_command_with_files_and_pipes(tmp_path):
    save = FORMS["PowerShell's UTF-16"]
    (tmp_path / "격자.grid").write_bytes(save(PROGRAM))
    (tmp_path / "입력.txt").write_bytes(save(INPUT))
    legacy_console = {"PYTHONIOENCODING": "cp1252"}
    from_file = support.gridlang("run", "격자.grid", "입력.txt", cwd=tmp_path, env=legacy_console)
    from_pipe = support.gridlang("run", "격자.grid", input=save(INPUT), cwd=tmp_path)
    assert (from_file.stdout, from_file.stderr) == (from_pipe.stdout, from_pipe.stderr)
    assert (from_file.stdout, from_file.stderr) == (OUTPUT, "")


@pytest.mark.parametrize("mode", ["default", pytest.param("tokens", marks=pytest.mark.slow)])
def test_answers(mode, tmp_path):
    """A blank first line is part of an answer, unless only its tokens are compared."""
    (tmp_path / "program.grid").write_text(PROGRAM, encoding="utf-8")
    (tmp_path / "cases").mkdir()
    for number, save in enumerate(FORMS.values()):
        answer = save(OUTPUT)
        (tmp_path / "cases" / f"{number}.in").write_bytes(save(INPUT))
        (tmp_path / "cases" / f"{number}.out").write_bytes(
            answer if mode == "tokens" else answer.removeprefix(b"\n \n")
        )
    options = ["--compare", mode] if mode == "tokens" else []
    done = support.gridlang("test", "program.grid", "cases", *options, cwd=tmp_path)
    assert done.returncode == 0, done.stdout + done.stderr
    assert f"{len(FORMS)} " in done.stdout.splitlines()[-1]


@pytest.mark.slow
def test_an_exported_program(tmp_path):
    (tmp_path / "program.grid").write_text(PROGRAM, encoding="utf-8")
    exported = support.gridlang("export", "program.grid", cwd=tmp_path)
    (tmp_path / "main.py").write_text(exported.stdout, encoding="utf-8")
    for form, save in INPUT_FORMS.items():
        command = [sys.executable, "-I", tmp_path / "main.py"]
        done = subprocess.run(command, input=save(INPUT), capture_output=True)
        assert (done.stdout.decode(), done.stderr) == (OUTPUT, b""), form


def test_a_korean_name_is_the_same_composed_or_not():
    assert gridlang.compile("\uac00 = 1\nprint \u1100\u1161").run().output == "1\n"


@pytest.mark.parametrize(
    "size, text, rows",
    [
        ("", "# #\n###\n", ["# #", "###"]),
        ("", " #\n##\n", [" #", "##"]),
        ("", "  ##\n  .#\n", ["##", ".#"]),
        ("2 by 3", "# #\n. .\n", ["# #", ". ."]),
        ("2 by 3", " # \n#  \n", [" # ", "#  "]),
    ],
)
def test_spaces_as_cells(size, text, rows):
    assert gridlang.compile(f"read grid {size} of chars").run(text).grid == list(map(list, rows))


@pytest.mark.parametrize("text", ["1 2 3 4 5 6", "1\n2\n3\n4\n5\n6", "1 2\n3\n4\n5 6"])
def test_lists_laid_out_freely_get_no_warning(text):
    result = gridlang.compile("print read 3 ints + read 3 ints").run(text)
    assert (result.output, result.warnings) == ("1 2 3 4 5 6\n", ())


@pytest.mark.parametrize("word", ["1_000", "0x10", "1e3", "--1", "+", "\u00b2"])
@pytest.mark.parametrize("source", ["read a, b", "print read int, read int", "read grid 1 by 2"])
def test_only_plain_integers_are_read(source, word):
    with pytest.raises(gridlang.GridlangError, match="<input>:1:3: error: expected an integer"):
        gridlang.compile(source).run(f"1 {word}")
