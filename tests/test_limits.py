"""Both sides of every limit in docs/limits.md, each in a process with capped memory and time."""

import cProfile
import pstats
import resource
import subprocess

import pytest
from support import COMMAND, ROOT, environment, sampled

import gridlang
from gridlang.check import limits as checking
from gridlang.driver.compiler import Compilation
from gridlang.runtime import limits as running
from gridlang.syntax import limits as syntax
from gridlang.syntax.loader import source_from

# A refusal must come before the memory is taken, so it gets too little for the work itself.
MEMORY_TO_RUN, MEMORY_TO_REFUSE = 2 << 30, 160 << 20
PROCESSOR_SECONDS = 60


@pytest.fixture(scope="module", autouse=True)
def parser_tables():
    gridlang.compile("pass")


@pytest.fixture
def run(tmp_path):
    def run(source, *options, input="", memory=MEMORY_TO_RUN):
        def cap():
            resource.setrlimit(resource.RLIMIT_AS, (memory, memory))
            resource.setrlimit(resource.RLIMIT_CPU, (PROCESSOR_SECONDS, PROCESSOR_SECONDS))

        (tmp_path / "program.grid").write_text(source, encoding="utf-8")
        command = [*COMMAND, "run", "program.grid", *options]
        settings = {"cwd": tmp_path, "env": environment(), "preexec_fn": cap}
        return subprocess.run(command, input=input, capture_output=True, text=True, **settings)

    return run


def assert_prints(done, output):
    assert (done.returncode, done.stderr[:2000], done.stdout) == (0, "", f"{output}\n")


def assert_refused(done, reason):
    assert (done.returncode, done.stdout) == (1, ""), done.stderr[:2000]
    assert reason in done.stderr.partition("\n")[0]
    assert len(done.stderr) < 20_000


def nested(depth, header):
    return "".join("    " * n + header.format(n) + "\n" for n in range(depth)) + "    " * depth


def lines(count, line):
    return "".join(line.format(n, n + 1) + "\n" for n in range(count))


ONE_CELL = "new grid 1 by 1 filled 0\n"

# For each limit: its value, a program of size n that prints 1, and what is said past the limit.
LIMITS = {
    "source": (
        syntax.MAX_SOURCE_CHARACTERS,
        lambda n: "print 1 #".ljust(n, "\uac00"),
        "more than 1000000 characters",
    ),
    "loops": (
        syntax.MAX_BLOCK_DEPTH,
        lambda n: nested(n, "for i{} in 1..1:") + "print 1",
        "blocks are nested more than 30 deep",
    ),
    "trials": (
        syntax.MAX_BLOCK_DEPTH,
        lambda n: ONE_CELL + "x = 1\n" + nested(n, "trial restoring x:") + "print x",
        "blocks are nested more than 30 deep",
    ),
    "searches": (
        syntax.MAX_BLOCK_DEPTH,
        lambda n: nested(n, "search from 0 as s{}:") + "print 1",
        "blocks are nested more than 30 deep",
    ),
    "brackets": (
        syntax.MAX_BRACKET_DEPTH,
        lambda n: "x = 1\nprint " + "abs(" * n + "x" + ")" * n,
        "brackets are nested more than 200 deep",
    ),
    "clauses": (
        syntax.MAX_CLAUSES,
        lambda n: "print sum(1 " + lines(n, "for i{} in 1..1") + ")",
        "more than 50 `for`s and `if`s",
    ),
    "digits of a literal": (
        syntax.MAX_LITERAL_DIGITS,
        lambda n: f"print {'1' * n} % 10",
        "more than 4000 digits",
    ),
    "chain of functions": (
        checking.MAX_CALL_CHAIN,
        lambda n: "def f0(): print 1\n" + lines(n - 1, "def f{1}(): f{0}()") + f"f{n - 1}()",
        "more than 1000 different functions",
    ),
    "types of one function": (
        checking.MAX_INSTANCES,
        lambda n: "def f(x): pass\na0 = 0\n" + lines(n, "f(a{0})\na{1} = [a{0}]") + "print 1",
        "more than 64 different types",
    ),
    "parts of a type": (
        checking.MAX_TYPE_PARTS,
        lambda n: f"items = {'1, ' * n}\nprint items[0]",
        "more than 10000 parts",
    ),
    "depth of a type": (
        checking.MAX_TYPE_DEPTH,
        lambda n: "a0 = 1\n" + lines(n, "a{1} = [a{0}]") + f"print a{n}",
        "nested more than 200 deep",
    ),
    "cells": (
        running.MAX_CELLS,
        lambda n: f"new grid 1 by {n} filled 1\nprint grid[0, width - 1]",
        "the limit is 25000000",
    ),
    "items": (
        running.MAX_CELLS,
        lambda n: f"print ([1] * {n})[-1]",
        "the limit is 25000000",
    ),
    "bits of a power": (
        running.MAX_INTEGER_BITS,
        lambda n: f"print sign(2 ** {n - 1})",
        "the limit is 4000000 bits",
    ),
    "bits of a shift": (
        running.MAX_INTEGER_BITS,
        lambda n: f"print sign(1 << {n - 1})",
        "the limit is 4000000 bits",
    ),
}


@pytest.mark.parametrize("name", sampled(LIMITS, 5))
def test_at_the_limit(name, run):
    limit, program, _ = LIMITS[name]
    assert_prints(run(program(limit)), 1)


@pytest.mark.parametrize("name", sampled(LIMITS, 2))
def test_past_the_limit(name, run):
    limit, program, reason = LIMITS[name]
    assert_refused(run(program(limit + 1), memory=MEMORY_TO_REFUSE), reason)


def test_the_manual_states_each_limit():
    manual = (ROOT / "docs" / "limits.md").read_text(encoding="utf-8")
    for module in syntax, checking, running:
        for name in (name for name in vars(module) if name.startswith("MAX_")):
            assert f"| {getattr(module, name):,} " in manual, name


CHAINS = {
    "sum": lambda n: "x" + " + x - x" * (n // 2),
    "and": lambda n: "x" + " and x" * n,
    "or": lambda n: "int(False" + " or any(y == x for y in 0..1)" * n + ")",
    "choice": lambda n: "0 if x == 0 else " * n + "x",
    "sign": lambda n: "--" * (n // 2) + "x",
    "method": lambda n: 'int("1"' + ".strip()" * (n // 2) + ")",
}


@pytest.mark.parametrize("name", sampled(CHAINS, 6))
def test_expression_depth(name, run):
    limit, chain = syntax.MAX_EXPRESSION_DEPTH, CHAINS[name]
    assert_prints(run("x = 1\nprint " + chain(limit - 10)), 1)
    refused = run("x = 1\nprint " + chain(limit + 10), memory=MEMORY_TO_REFUSE)
    assert_refused(refused, "nested more than 1000 deep")


@pytest.mark.slow
def test_an_elif_chain_has_no_limit(run):
    branches = lines(3000, "elif x == {1}: print {1}")
    assert_prints(run("read x\nif x == 0: print 0\n" + branches, input="3000"), 3000)


@pytest.mark.parametrize(
    "source, reason",
    [
        ("print 10**10**10", "would be too large"),
        ("print 1 << 10**100", "would be too large"),
        ("print (2**3000000)**3000000", "would be too large"),
        ("print 0x" + "f" * 3990, "more than 4000 digits"),
        ("new grid 10**9 by 10**9 filled 0", "the limit is 25000000"),
        ("read grid 10**9 by 10**9", "the limit is 25000000"),
        ("spiral window (0, 0) to (10**9, 10**9)", "the limit is 25000000"),
        (ONE_CELL + "pad by 10**9", "the limit is 25000000"),
        ("print list(1..10**12)", "the limit is 25000000"),
        ('print "ab" * 10**12', "the limit is 25000000"),
        ("print permutations(1..20)", "the limit is 25000000"),
        ("a0 = [1]\n" + lines(60, "a{1} = (a{0}, a{0})"), "more than 10000 parts"),
        ("def f(x): f([x])\nf(1)", "more than 64 different types"),
        ('text = "a"\nrepeat 100: text += text', "ran out of memory"),
        ("xs = read 10**18 ints", "the input is empty"),
    ],
    ids=lambda value: value[:30],
)
def test_far_past_a_limit(source, reason, run):
    assert_refused(run(source, memory=MEMORY_TO_REFUSE), reason)


def test_a_huge_power_that_is_never_reached_costs_nothing(run):
    source = "read n\nif n: print 10**10**10\nprint 1"
    assert_prints(run(source, input="0", memory=MEMORY_TO_REFUSE), 1)


def test_the_flag_moves_the_limit_on_cells(run):
    source = f"new grid 1 by {running.MAX_CELLS + 1} filled 1\nprint height"
    assert_prints(run(source, "--max-cells", str(running.MAX_CELLS + 1)), 1)
    assert_prints(run("read grid\nprint width", "--max-cells=3", input="1 2 3"), 3)
    assert_refused(run("read grid\nprint width", "--max-cells=2", input="1 2 3"), "the limit is 2")


@pytest.mark.parametrize("reading", ["read int", "int(read word)", "ints(read line)[0]"])
@pytest.mark.slow
def test_digits_in_the_input(reading, run):
    digits = "7" * running.MAX_INPUT_DIGITS
    assert_prints(run(f"print {reading}", input=digits), digits)
    refused = run(f"print {reading}", input=digits + "7", memory=MEMORY_TO_REFUSE)
    assert refused.returncode == 1 and "at most 100000 digits" in refused.stderr


@pytest.mark.slow
def test_a_large_input(run):
    rows = ("1 " * 2000 + "\n") * 2000
    assert_prints(run("read grid\nprint sum(grid)", input=rows), 4_000_000)
    assert_prints(run("print sum(read 10**6 ints)", input="1\n" * 10**6), 10**6)
    assert_refused(run("read 10**6 ints\nread n", input="1 " * 10**6 + "x"), 'has "x"')


def test_a_chain_of_used_files(run, tmp_path):
    limit = syntax.MAX_USE_DEPTH
    for number in range(limit):
        (tmp_path / f"{number}.grid").write_text(f'use "{number + 1}.grid"')
    (tmp_path / f"{limit}.grid").write_text("print 1")
    assert_prints(run('use "1.grid"'), 1)
    assert_refused(run('use "0.grid"', memory=MEMORY_TO_REFUSE), "more than 100 deep")


RECURSIONS = {
    "a call": "def f(n): return 1 if n == 0 else f(n - 1)",
    "a comprehension": "def f(n): return 1 if n == 0 else [f(m) for m in [n - 1]][0]",
    "any": "def f(n): return int(n == 0 or any(f(m) for m in [n - 1]))",
    "a key": "def f(n): return 1 if n == 0 else max([1], key=f(n - it))",
    "where": ONE_CELL + "def f(n): return 1 if n == 0 else count(cells where f(n - 1))",
    "fill": ONE_CELL + "def f(n):\n    if n: fill grid with f(n - 1)\n    return 1",
}


@pytest.mark.parametrize("through", sampled(RECURSIONS, 6))
def test_deep_recursion(through, run):
    assert_prints(run(RECURSIONS[through] + "\nprint f(500_000)"), 1)


@pytest.mark.slow
def test_call_depth(run):
    source = RECURSIONS["a call"] + "\nprint f(read int)"
    assert_prints(run(source, input=str(running.MAX_CALL_DEPTH - 1)), 1)
    assert_refused(run(source, input=str(running.MAX_CALL_DEPTH + 1000)), "nested too deeply")


@pytest.mark.slow
def test_endless_recursion_through_a_phrase(run):
    assert_refused(run(RECURSIONS["fill"] + "\nprint f(-1)"), "nested too deeply")


def calls_to_check(source):
    """A measure of work that a busy machine does not change."""
    with cProfile.Profile() as profile:
        try:
            Compilation(source_from(source, "program.grid")).checked()
        except gridlang.GridlangError as problem:
            assert len(problem.diagnostics) == gridlang.diagnostics.MAX_ERRORS
    return pstats.Stats(profile).total_calls


@pytest.mark.parametrize(
    "first, line",
    [
        ("v0 = 0", "v{1} = v{0} + 1"),
        ("x = 0", 'print f"{{x}}"'),
        ("", "def f{0}(x): return x\nprint f{0}(1)"),
        ("", "def f{0}(x): return x"),
        ("def f0(): pass\nf0()", "def f{1}(): f{0}()\nf{1}()"),
        ("", "operation w{0} by-size {{x}}: print x\nw{0} by-size 1"),
        ("", "xs{0} = []\nxs{0}.append(1)"),
        ("", "print unknown{0}"),
        ("", "print {0} +"),
    ],
)
@pytest.mark.slow
def test_checking_grows_with_the_size(first, line):
    small, large = (calls_to_check(f"{first}\n{lines(count, line)}") for count in (100, 400))
    assert large < 4.4 * small
