"""Problem packages in the Kattis format."""

import importlib.util
import os
import random
import shutil
import subprocess
from pathlib import Path

import pytest
from support.judging import cases_of, pairs, posix_only, verdicts_of

from gridlang.tools.judge.comparison import compare
from gridlang.tools.judge.validators import with_flags
from gridlang.tools.judge.verdicts import Rules

ECHO = {"p.grid": "print read line"}
NEW = "problem_format_version: 2025-09\n"

# Any divisor of the input will do, if it is at least the validator's one argument.
DIVISORS = pairs("k/data/secret", right=("2", "12"), wrong=("5", "12"), small=("1", "12"))
IN_PYTHON = """
    import sys
    _, given, answer, feedback, least = sys.argv
    divisor = int(input())
    assert open(given).read() == str(divisor)
    if int(open(answer).read()) % divisor or divisor < int(least):
        print(divisor, "will not do", file=open(feedback + "judgemessage.txt", "w"), flush=True)
        sys.exit(43)
    sys.exit(42)
"""
BUILD = "(echo '#!/usr/bin/env python3'; cat check.txt) >run && chmod +x run"
IN_CPP = """
    #include <cstdio>
    #include <cstdlib>
    #include "codes.h"
    static_assert(__cplusplus > 202002, "C++23");
    int main(int, char** argv) {
        int divisor, number;
        if (!scanf("%d", &divisor) || !fscanf(fopen(argv[2], "r"), "%d", &number)) return 1;
        if (number % divisor == 0 && divisor >= atoi(argv[4])) return ACCEPT;
        fprintf(stderr, "%d will not do", divisor);
        return ACCEPT + 1;
    }
"""


def notes_of(report):
    return report["programs"][0]["notes"]


# For each case: what the program prints, and the answer.
OUTPUTS = {
    "same": ("a 1", "a 1\n"),
    "case": ("Yes", "yES\n"),
    "greek": ("Σ", "σ\n"),
    "spaces": ("a  b", "a\nb\n"),
    "near": ("0.05", "0.01\n"),
    "close": ("1050", "1e3\n"),
    "far": ("2", "1\n"),
}


@pytest.mark.parametrize(
    "flags, accepted",
    [
        ("", "case same spaces"),
        ("case_sensitive", "same spaces"),
        ("space_change_sensitive", "case same"),
        ("float_absolute_tolerance 0.1", "case near same spaces"),
        ("float_relative_tolerance 1e-1", "case close same spaces"),
        ("float_tolerance .1 case_sensitive", "close near same spaces"),
    ],
)
def test_each_flag_of_the_default_validator(here, flags, accepted):
    here.write({**ECHO, **pairs("k/data/secret", **OUTPUTS)})
    here.write({"k/problem.yaml": f"validator_flags: {flags}"})
    found = verdicts_of(here.report("p.grid", "k"))
    assert [Path(name).name for name in found if found[name] == "AC"] == accepted.split()


def test_the_nearest_flags_count_and_options_come_before_all(here):
    near, data = ("1.05", "1"), "k/data"
    here.write({**ECHO, "k/problem.yaml": NEW + "constants: {eps: {value: 1e-1, tex: '0.1'}}"})
    here.write(pairs(f"{data}/sample", a=near) | pairs(f"{data}/secret/g/deep", b=near, c=near))
    here.write(
        {f"{data}/secret/test_group.yaml": "output_validator_args: [float_tolerance, {{eps}}]"}
    )
    here.write({f"{data}/secret/g/deep/c.yaml": "output_validator_args: []"})
    assert list(verdicts_of(here.report("p.grid", "k")).values()) == ["WA", "AC", "WA"]
    assert here.report("p.grid", f"{data}/secret/g/deep/b.in")["passed"]
    report = here.report("p.grid", "k", "--tolerance", "0.1")
    assert report["passed"] and "take the place of its validator" in notes_of(report)[-1]


@posix_only
@pytest.mark.slow
def test_groups_are_summed_and_shared_cases_run_once(here, tmp_path):
    counter = '''
        from gridlang.extend import verb

        @verb('"tick"')
        def tick() -> None:
            """Count this run."""
            with open("runs", "a") as file:
                file.write("x")
    '''
    here.write({"p.grid": "tick\nprint read line", "tick.py": counter, "k/problem.yaml": ""})
    here.write(pairs("k/data/secret/g1", a=("1", "1")) | pairs("k/data/secret/g2", b=("1", "2")))
    for folder in "data/invalid_input", "data/invalid_output", "data/valid_output", "attachments":
        here.write(pairs(f"k/{folder}", x=("1", "2")))
    for suffix in ".in", ".ans":
        (tmp_path / f"k/data/secret/g2/a{suffix}").symlink_to(f"../g1/a{suffix}")
    (tmp_path / "k/data/secret/g3").symlink_to("g1")
    assert here.report("p.grid", "k", "--plugin", "tick.py")["programs"][0]["groups"] == [
        {"name": "secret/g1", "verdict": "AC", "verdicts": {"AC": 1}},
        {"name": "secret/g2", "verdict": "WA", "verdicts": {"AC": 1, "WA": 1}},
        {"name": "secret/g3", "verdict": "AC", "verdicts": {"AC": 1}},
    ]
    assert (tmp_path / "runs").read_text() == "xx"
    assert "secret/g2  WA       1 of 2" in here("test", "p.grid", "k", "--plugin", "tick.py").stdout


@pytest.mark.parametrize(
    "files",
    [
        {"k/problem.yaml": NEW + "limits: {time_limit: 0.3}"},
        {"k/problem.yaml": "", "k/.timelimit": "0.3\n"},
        {"k/problem.yaml": "", "k/domjudge-problem.ini": "name='x'\ntimelimit='0.3'\n"},
    ],
)
def test_the_time_limit(here, files):
    here.write({"p.grid": "while True:\n    n = 1", **files, **pairs("k/data/secret", a=("", ""))})
    assert "time limit exceeded (--time-limit 0.3)" in here("test", "p.grid", "k").stdout


def test_limits_on_memory_and_output_and_an_option_that_lifts_one(here):
    here.write({"p.grid": 'print "x" * 2000000', **pairs("k/data/secret", a=("", ""))})
    here.write({"k/problem.yaml": "limits:\n  memory: 1\n  output: 1"})
    assert "MLE" in here("test", "p.grid", "k").stdout
    assert "the package allows 1 MB" in here("test", "p.grid", "k", "--memory-limit", 500).stdout


@pytest.mark.parametrize(
    "files",
    [
        {
            "k/problem.yaml": "validation: custom\nvalidator_flags: 2",
            "k/output_validators/divisor/check.py": IN_PYTHON,
        },
        pytest.param(
            {
                "k/problem.yaml": NEW + "constants: {accept: 42, least: {value: 9, low: '2'}}",
                "k/data/secret/test_group.yaml": "output_validator_args: [{{least.low}}]",
                "k/output_validator/check.cpp": IN_CPP,
                "k/output_validator/codes.h": "const int ACCEPT = {{accept.value}};",
            },
            marks=pytest.mark.compiler,
        ),
        {
            "k/problem.yaml": NEW,
            "k/data/secret/test_group.yaml": "output_validator_args: [2]",
            "k/output_validator/__init__.py": "",
            "k/output_validator/__main__.py": "import plain\nfrom . import main",
            "k/output_validator/plain.py": "",
            "k/output_validator/main.py": IN_PYTHON,
            "k/output_validator/-old/check.cpp": "nonsense",
            **pairs("k/data/secret/-old", a=("", "")),
            **pairs("k/data/secret", **{"-b": ("", "")}),
        },
        pytest.param(
            {
                "k/problem.yaml": "validation: custom",
                "k/data/testdata.yaml": "output_validator_flags: {name: v, flags: 2}",
                "k/output_validators/v/check.txt": IN_PYTHON,
                "k/output_validators/v/build": BUILD,
                "k/output_validators/unused.py": "",
            },
            marks=posix_only,
        ),
    ],
    ids=["python", "c++", "python module", "scripts"],
)
def test_a_custom_validator(here, tmp_path, files):
    here.write({**ECHO, **DIVISORS, **files})
    before = set(tmp_path.rglob("*"))
    report = here.report("p.grid", "k", "--jobs", 2)
    assert list(verdicts_of(report).values()) == ["AC", "WA", "WA"]
    assert "5 will not do" in cases_of(report)["data/secret/wrong"]["message"]
    assert set(tmp_path.rglob("*")) == before


def test_a_validator_that_is_broken(here):
    here.write({**ECHO, **DIVISORS, "k/problem.yaml": NEW, "k/output_validator/v.py": "pass"})
    assert "exited with status 0, where 42 accepts" in here("test", "p.grid", "k").stdout


@pytest.mark.compiler
def test_a_validator_that_does_not_compile(here):
    here.write({**ECHO, **DIVISORS, "k/problem.yaml": NEW, "k/output_validator/v.c": "nonsense"})
    done = here("test", "p.grid", "k")
    assert done.returncode == 2 and "cannot be built" in done.stderr and "v.c:1" in done.stderr


@pytest.mark.parametrize("kind", ["validation: custom interactive", NEW + "type: [interactive]"])
def test_an_interactive_problem(here, kind):
    interactor = """
        import sys
        for word in open(sys.argv[1]).read().split():
            print(word, flush=True)
            if input() != str(2 * int(word)):
                sys.exit(43)
        print(0, flush=True)
        sys.exit(42)
    """
    here.write({"p.grid": "read n\nwhile n:\n    print min(2 * n, 10)\n    read n"})
    here.write({"k/problem.yaml": kind, "k/output_validators/v.py": interactor})
    here.write(pairs("k/data/secret", a=("1 2 3", ""), b=("1 6 3", "")))
    report = here.report("p.grid", "k", "--time-limit", 2)
    assert list(verdicts_of(report).values()) == ["AC", "WA"]
    assert cases_of(report)["data/secret/b"]["message"].endswith("< 1\n> 2\n< 6\n> 10")


def test_the_side_that_exits_first_is_blamed(here):
    """The interactor closes its output long before it exits."""
    interactor = """
        import os, sys, time
        mood = open(sys.argv[1]).read()
        print(mood, flush=True)
        os.close(1)
        if mood == "listen":
            input()
            time.sleep(0.2)
        else:
            sys.stdin.read()
        os._exit(1 if mood == "break" else 43)
    """
    program = """
        mood = read word
        print 1
        while mood == "spin": n = 1
        if mood == "listen": read n
        assert mood == "end"
    """
    wanted = {"break": "JE", "crash": "RE", "end": "WA", "listen": "WA", "spin": "TLE"}
    here.write({"p.grid": program, "k/output_validator/v.py": interactor})
    here.write({"k/problem.yaml": NEW + "type: interactive\nlimits: {time_limit: 0.5}"})
    here.write(pairs("k/data/secret", **{mood: (mood, "") for mood in wanted}))
    assert list(verdicts_of(here.report("p.grid", "k")).values()) == list(wanted.values())


@pytest.mark.parametrize("name", ["nextpass.in", "score.txt"])
def test_a_validator_that_rejects_may_not_leave_what_goes_with_accepting(here, name):
    validator = f"import sys; open(sys.argv[3] + '{name}', 'w'); exit(43)"
    here.write(
        {**ECHO, "k/output_validator/v.py": validator, **pairs("k/data/secret", a=("1", ""))}
    )
    here.write({"k/problem.yaml": NEW + "type: multi-pass"})
    [case] = cases_of(here.report("p.grid", "k")).values()
    assert case["verdict"] == "JE" and f"also wrote {name}" in case["message"]


def test_several_passes(here):
    validator = """
        import sys
        if (left := int(input())) > 0:
            with open(sys.argv[3] + "nextpass.in", "w") as file:
                print(left, file=file)
        sys.exit(43 if left < 0 else 42)
    """
    here.write({"p.grid": "print read int - 2", "k/output_validator/v.py": validator})
    here.write({"k/problem.yaml": NEW + "type: multi-pass"})
    here.write(pairs("k/data/secret", a=("4", ""), b=("3", ""), c=("6", "")))
    assert list(verdicts_of(here.report("p.grid", "k")).values()) == ["AC", "WA", "JE"]


def test_what_is_not_honoured_is_noted(here):
    here.write({**ECHO, **pairs("k/data/secret", a=("1", "1")), "k/include/default/x": ""})
    here.write({"k/problem.yaml": "type: scoring\nlimits:\n  code: 1\nvalidator_flag: x\n"})
    here.write({"k/data/testdata.yaml": "on_reject: break", "k/output_validators/v.py": ""})
    notes = "\n".join(notes_of(here.report("p.grid", "k"))).replace(os.sep, "/")
    for note in [
        "k: not used, and no case's verdict depends on it: scores, `code`, `on_reject`\n",
        "k/problem.yaml:4: `validator_flag` is not honoured",
        "k/output_validators/v.py is not run",
        "k/include: its files are not added",
        "k states no time limit",
    ]:
        assert note in notes
    assert len(notes.split("\n")) == 5 and notes.endswith("see --time-limit")


@pytest.mark.parametrize(
    "text, message",
    [
        ("name: x\nlimits: [1", "2:11: error: this is not valid YAML"),
        ("name: x\n\tuuid: y", "2:1: error: this is not valid YAML"),
        ("name: \x01", "1:7: error: this is not valid YAML"),
        ("[" * 5000, "1:1: error: this is not valid YAML: it is nested too deeply"),
        (b"name: \xe5", "1:7: error: this file is not UTF-8"),
        ("- a\n- b", "1:1: error: `problem.yaml` should be lines of `key: value`"),
        ("limits:\n  memory: 1 GB", "2:11: error: `memory` should be a number above 0"),
        ("limits: {time_limit: -1}", "1:22: error: `time_limit` should be a number above 0"),
        ("validator_flags: float_tolerance", "1:18: error: `float_tolerance` should be followed"),
        ("validator_flags: ignore_case", "1:18: error: the default validator has no flag"),
        ("validator_flags: {a: b}", "1:18: error: `validator_flags` should be a single value"),
        ("constants: {top: {tex: x}}", "1:18: error: `top` should be a single value, or a map"),
        ("validation: custom", "1:13: error: this needs a validator"),
    ],
    ids=lambda value: repr(value)[:30],
)
def test_broken_settings(here, text, message):
    here.write({**ECHO, **pairs("k/data/secret", a=("1", "1")), "k/problem.yaml": text})
    done = here("test", "p.grid", "k")
    assert done.returncode == 1 and f"problem.yaml:{message}" in done.stdout
    assert "1 not judged" in done.stdout


def test_settings_as_windows_saves_them(here):
    text = "name: x\r\nvalidator_flags: float_tolerance 1\r\n".encode("utf-16")
    here.write({**ECHO, **pairs("k/data/secret", a=("1", "2")), "k/problem.yaml": text})
    assert here.report("p.grid", "k")["passed"]


# Against the validator of Kattis's own tools


def official_validator():
    found = importlib.util.find_spec("problemtools")
    folder = found and Path(found.origin).with_name("support")
    return folder and shutil.which("default_validator", path=folder)


WORDS = [
    *(
        "yes",
        "YES",
        "Yes",
        "é",
        "É",
        "\u212a",
        "k",
        "nan",
        "NaN",
        "inf",
        "-inf",
        "1e999",
        "1_0",
        "１",
    ),
    *(
        "0",
        "-0",
        "+0.0",
        "1",
        "01",
        "1.",
        ".5",
        "0.5",
        "0.55",
        "1.1",
        "1.0999",
        "0.9",
        "1e0",
        "1E+1",
    ),
    *(
        "10",
        "11",
        "11.01",
        "-10",
        "-11",
        "1e-400",
        "1,0",
        ".",
        "-",
        "1.0.0",
        "e1",
        "1\xa0",
        "1\x1c",
    ),
    *("9007199254740993", "9007199254740992", "1e", "1e+", "0x1", "0x1p", "0XA", "0x.8p1", "0x"),
]
GAPS = [" ", " ", " ", "\n", "\n", "  ", "\t", "\r\n", "\r", "\v", "\f", " \n"]
FLAGS = [
    ["", "case_sensitive"],
    ["", "", "space_change_sensitive"],
    [
        *("", "float_tolerance 0.1", "float_tolerance 0", "float_absolute_tolerance 1e-1"),
        *("float_relative_tolerance .1", "float_relative_tolerance 0.1 float_absolute_tolerance 1"),
    ],
]


def generated_pair(rng):
    answer = [rng.choice(kind) for _ in range(rng.randrange(4)) for kind in (WORDS, GAPS)]
    output = answer[:]
    for _ in range(rng.choice([1, 1, 2])):
        at = rng.randrange(len(output) + 1)
        if output[at:] and output[at] in WORDS and rng.random() < 0.8:
            near = WORDS.index(output[at]) + rng.randint(-3, 3)
            output[at] = WORDS[near % len(WORDS)]
        else:
            output[at : at + rng.randrange(2)] = rng.choices(GAPS, k=rng.randrange(2))
    return "".join(answer).encode(), "".join(output).encode()


@pytest.mark.slow
@pytest.mark.skipif(not official_validator(), reason="problemtools is not installed")
def test_verdicts_agree_with_problemtools(tmp_path):
    rng, file, tally = random.Random(1), tmp_path / "answer", {42: 0, 43: 0}
    validator = official_validator()
    for _ in range(600):
        answer, output = generated_pair(rng)
        flags = " ".join(map(rng.choice, FLAGS)).split()
        file.write_bytes(answer)
        status = subprocess.run([validator, file, file, tmp_path, *flags], input=output).returncode
        rules = with_flags(Rules(), [(flag, None) for flag in flags], is_legacy=True)
        differs = compare(answer, output, rules.comparison, rules.tolerance)
        assert (43 if differs else 42) == status, (answer, output, flags)
        tally[status] += answer != output
    assert min(tally.values()) > 60
