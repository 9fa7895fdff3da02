"""`export --to cpp`: the gallery, and what a judge or a user may do to an export.

test_native_language.py compiles each language case's export, since it has their C++ already.
"""

import random
import resource
import subprocess
from pathlib import Path

import pytest
from support import PROGRAMS, cases_in
from support.native import COMPILERS, FILES, STRICT, Trial, checked, on_python

from gridlang.backends.cpp.build import export
from gridlang.backends.cpp.linker import definitions as core
from gridlang.backends.cpp.linker import linked
from gridlang.backends.cpp.packing import packed
from gridlang.backends.cpp.unsupported import Unsupported
from gridlang.backends.sizes import MAX_BYTES

pytestmark = pytest.mark.compiler

# These are built as a judge builds them, which takes several times as long as Clang's -O0.
OPTIMIZED = list(PROGRAMS)[::10]


def exported(source, path=None, **options):
    compilation, program = checked(Trial("", source, path=path))
    with compilation.room_to_recurse():
        return export(program, [compilation.source], **options)


def compiled(text, folder, *flags, compiler=None):
    """As a judge compiles it, but with any warning an error."""
    (folder / "main.cpp").write_text(text, encoding="utf-8")
    command = [
        compiler or COMPILERS[0],
        "-std=c++17",
        "-Wall",
        "-Werror",
        "-pedantic-errors",
        *flags,
        "main.cpp",
    ]
    done = subprocess.run(command, cwd=folder, capture_output=True, text=True, check=False)
    assert done.returncode == 0, done.stderr[:4000]
    return folder / "a.out"


def run(binary, given=b"", **options):
    done = subprocess.run([binary], input=given, capture_output=True, check=False, **options)
    return done.returncode, done.stdout.decode(), done.stderr.decode()


@pytest.mark.parametrize("name", PROGRAMS)
def test_gallery(name, tmp_path):
    source = PROGRAMS[name].read_text(encoding="utf-8")
    text = exported(source, PROGRAMS[name])
    assert len(text.replace("\n", "\r\n").encode()) < MAX_BYTES
    assert all(line in text for line in source.splitlines())
    if name in OPTIMIZED:
        binary = compiled(text, tmp_path, "-O2")
    else:
        binary = compiled(text, tmp_path, compiler=COMPILERS[-1])
    for given, answer in cases_in(PROGRAMS[name].parent / "cases" / name):
        status, output, _ = run(binary, given.read_bytes())
        assert (status, output.rstrip()) == (0, answer.read_text().rstrip()), given.name


def test_only_what_is_reached_is_there():
    text = exported("read a, b\nprint a + b\n")
    assert "struct Table" not in text
    assert "struct Grid" not in text
    assert "struct Table" in exported("print {1, 2}\n")
    assert "locate_wrapped" not in exported("read grid\nprint grid\n")


def test_the_core_is_packed_before_the_program():
    source = PROGRAMS["belt"].read_text(encoding="utf-8")
    assert "\nstruct Frame {\n" in exported(source)
    short = exported(source, max_bytes=40_000)
    assert "struct Frame {" not in short
    assert "\n    Int n_ = field<0>(t_);\n" in short


def test_a_hundred_lines_with_patterns_searches_and_an_endless_grid(tmp_path):
    path = Path(__file__).parent / "long" / "colony.grid"
    trial = Trial("", path.read_text(encoding="utf-8"), path.with_suffix(".in").read_bytes())
    binary = compiled(exported(trial.source), tmp_path)
    assert run(binary, trial.input) == (0, on_python(trial).output, "")


@pytest.mark.parametrize("kind", ["", " of digits"])
def test_a_type_that_only_a_default_argument_has_is_there(kind, tmp_path):
    binary = compiled(exported(f"read grid{kind}\nprint sum(grid)\n"), tmp_path)
    assert run(binary, b"2\n3\n") == (0, "5\n", "")


def test_a_program_that_is_too_long_is_refused():
    with pytest.raises(Unsupported, match="the limit is 64000"):
        exported(
            "".join(
                f'print "line {number} of a {"very " * 40}long poem"\n' for number in range(300)
            )
        )


def test_the_whole_core_can_be_packed(tmp_path):
    parts = [part for found in core("export") for part in (found, *found.methods)]
    names = " ".join(name.strip(".(") for part in parts for name in part.names)
    text = linked(f"/* {names} */ static void run() {{}}\n", "export", FILES)
    short = packed(text := text.replace(f"/* {names} */", ""))
    for compiler in COMPILERS:
        compiled(short, tmp_path, *STRICT, "-Wno-unused", "-fsyntax-only", compiler=compiler)
    assert len(short) < len(text) * 0.4


AWKWARD = [
    "a */ b /* c // d",
    "??/ ??= ??! %s %n",
    'q" \\ \\n é😀 \u202e',
    '"); abort(); ("',
    "ITEM {0} {T} x_",
]


@pytest.mark.parametrize("compiler", COMPILERS)
def test_text_stays_text(compiler, tmp_path):
    literals = [text.replace("\\", "\\\\").replace('"', '\\"') for text in AWKWARD]
    source = "# ends in a backslash \\\n# or in a trigraph ??/\n# */\nint, 줄, stdin = 1, 2, 3\n"
    source += "".join(f'print "{text}"\n' for text in literals)
    source += "".join(f'for t in ["{text}"]: print t\n' for text in literals)
    source += f'assert int + 줄 != stdin, "{literals[1]}"\n'
    status, output, errors = run(compiled(exported(source), tmp_path, compiler=compiler))
    assert (status, output) == (1, "".join(text + "\n" for text in AWKWARD) * 2)
    assert errors == f"program.grid:15: error: {AWKWARD[1]}\n"


def test_products_have_remainders_but_never_wrap(tmp_path):
    binary = compiled(exported("read a, m\nprint a * a % m, pow(a, a, m)\nprint a * a\n"), tmp_path)
    a, m = 10**18 + 3, 2**63 - 25
    assert run(binary, f"{a} {m}".encode()) == (
        1,
        f"{a * a % m} {pow(a, a, m)}\n",
        "program.grid:3: error: an integer needs more than 64 bits\n",
    )


WIDE = """
repeat read int:
    read a, b, c, d
    print (a * b - d) % c, a * b < c * d, a * b == b * a, d <= a * b + c < c * d, a / c
    print (a * b + d) // (b * c), a * c // c, (c + c) // 2, pow(a, d % 99, c), round(a // 2, -3)
read top, bottom
print top * 10**9 // bottom
print top * top // 3
"""


@pytest.mark.parametrize("flags", [[], ["-U__SIZEOF_INT128__"]], ids=["built in", "our own"])
def test_divisions_and_comparisons_have_128_bits(flags, tmp_path):
    draw = random.Random(3)

    def number():
        size = draw.choice([1, 2, 2**32, 2**63 - 1, draw.getrandbits(draw.randint(2, 63)) + 1])
        return draw.choice([-1, 1]) * min(size, 2**63 - 1)

    rows = [[number() for _ in range(4)] for _ in range(400)]
    rows = [(a, b, c, d) for a, b, c, d in rows if abs((a * b + d) // (b * c)) < 2**63]
    lines = [[len(rows)], *rows, [10**17, 3 * 10**17]]
    given = "\n".join(" ".join(map(str, line)) for line in lines).encode()
    *right, _ = on_python(Trial("", WIDE, given)).output.splitlines(keepends=True)
    assert right[-1] == "333333333\n"
    assert run(compiled(exported(WIDE), tmp_path, *flags), given) == (
        1,
        "".join(right),
        "program.grid:8: error: an integer needs more than 64 bits\n",
    )


def test_files_as_people_save_them(tmp_path):
    source = "read h, w\nread grid h by w of chars\nprint grid\nprint read line, read 2 ints\n"
    binary, clean = compiled(exported(source), tmp_path), "2 3\n#é#\n...\nthe end\n-1 2\n"
    forms = [
        clean,
        clean.rstrip(),
        "\ufeff" + clean.replace("\n", "\r\n") + "\x1a",
        clean.replace("\n", "\r"),
        clean.replace("\n", "\r\r\n"),
        "\n\n" + clean.replace("\n", " \t\n") + "\n\n",
        clean.replace(" ", "\xa0").replace("-", "\u2212").replace("2\n", "2\u200b\n"),
        clean.replace("2 3", "2,3"),
    ]
    for form in forms:
        assert run(binary, form.encode()) == (0, "#é#\n...\nthe end -1 2\n", ""), form
    for encoding in "utf-16", "utf-16-le", "latin-1":
        status, output, errors = run(binary, clean.encode(encoding))
        assert (status, output) == (1, "")
        assert "not UTF-8" in errors


def test_it_answers_before_it_waits(tmp_path):
    binary = compiled(exported("while not eof: print read int * 2\n"), tmp_path)
    with subprocess.Popen(
        [binary], stdin=subprocess.PIPE, stdout=subprocess.PIPE, bufsize=0
    ) as child:
        for number in 4, 50:
            child.stdin.write(b"%d\n" % number)
            assert child.stdout.readline() == b"%d\n" % (2 * number)
    assert child.returncode == 0


def test_deep_recursion_works_up_to_the_limit(tmp_path):
    source = (
        "def depth(n):\n    return depth(n - 1) + len([n]) if n else 0\nprint depth(read int)\n"
    )
    binary = compiled(exported(source), tmp_path, "-O1")
    assert run(binary, b"999999") == (0, "999999\n", "")
    assert run(binary, b"1000200") == (
        1,
        "",
        "program.grid:2: error: calls are nested too deeply here\n",
    )


def test_the_stack_takes_only_the_memory_that_it_uses(tmp_path):
    source = "def depth(n):\n    return depth(n - 1) + len([n]) if n else 0\n"
    source += "read n, size\nnew grid size by 1000 filled 1\nprint depth(n), sum(grid)\n"
    binary = compiled(exported(source), tmp_path, "-O1")

    def confine():
        resource.setrlimit(resource.RLIMIT_AS, (160 << 20, 160 << 20))
        resource.setrlimit(resource.RLIMIT_STACK, (8 << 20, 8 << 20))

    assert run(binary, b"9 16000", preexec_fn=confine) == (0, "9 16000000\n", "")
    assert run(binary, b"900000 1", preexec_fn=confine) == (0, "900000 1000\n", "")
    status, _, errors = run(binary, b"900000 18000", preexec_fn=confine)
    assert (status, errors) == (1, "program.grid:2: error: calls are nested too deeply here\n")


def test_memory_is_given_back(tmp_path):
    source = """
new grid 50 by 50 filled "a long text"
repeat 20000:
    kept = {n: [copy(grid)] for n in 1..2}
    trial: grid[0, 0] = f"{len(kept)} long texts" * 1000
print len(kept)
"""

    def confine():
        resource.setrlimit(resource.RLIMIT_AS, (64 << 20, 64 << 20))

    assert run(compiled(exported(source), tmp_path, "-O1"), preexec_fn=confine) == (0, "2\n", "")
