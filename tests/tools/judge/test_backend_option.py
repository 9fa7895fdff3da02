"""`--backend` and `--export` in `test` and `stress`."""

import pytest
from support.judging import cases_of, pairs

# One program for all the tests, so that it is compiled once. What it does depends on a word.
PROGRAM = """
    mood = read word
    n, hoard = 1, [[0]]
    repeat read int:
        if mood == "work": n = n * 3 % 1000003
        elif mood == "grow": n *= 2
        elif mood == "hoard": hoard.append([n] * 100000)
        elif mood == "soar": n = n * 3 % 2**62 * 3
    print n, len(hoard)
"""
SHORT, LONG = ("work 1", "3 1"), ("work 20000000", f"{pow(3, 20000000, 1000003)} 1")


def results(report):
    return {name: (case["verdict"], case["backend"]) for name, case in cases_of(report).items()}


@pytest.mark.compiler
def test_native_code_is_held_to_the_same_limits(here):
    cases = {"grow": ("grow 70", f"{2**70} 1"), "hoard": ("hoard 2000", "1 2001")}
    here.write({"p.grid": PROGRAM, **pairs("cases/p", **cases, short=SHORT)})
    here.write(pairs("cases/p", spin=(f"work {10**15}", "")))
    report = here.report("p.grid", "--backend", "native", "--time-limit", 1, "--memory-limit", 99)
    assert results(report) == {
        "grow": ("AC", "python"),
        "hoard": ("MLE", "native"),
        "short": ("AC", "native"),
        "spin": ("TLE", "native"),
    }
    assert cases_of(report)["hoard"]["memory_mb"] < 1000


@pytest.mark.compiler
def test_cases_that_are_handed_back_are_named(here):
    """Also one that Python then takes too long for."""
    cases = {"grow": ("grow 70", f"{2**70} 1"), "soar": (f"soar {10**15}", "")}
    here.write({"p.grid": PROGRAM, **pairs("cases/p", **cases, short=SHORT)})
    options = "p.grid", "--backend", "native", "--time-limit", 0.5
    report = here.report(*options)
    assert report["programs"][0]["cpp_export_would_fail"] == ["grow", "soar"]
    place = {"reason": "overflow", "file": "p.grid", "line": 6}
    assert [case["handed_back"] for case in cases_of(report).values()][:2] == [place, None]
    assert here("test", *options, "cases/p/grow.in").stdout.endswith(
        "1 of 1 case passed\n"
        "native code handed 1 case of p.grid back to Python, which the C++ export would fail:\n"
        "  p.grid:6: an integer passes 64 bits on cases/p/grow\n"
    )
    here.write({"g.grid": 'print "grow", 40 * read int'})
    done = here("stress", *options, "--generator", "g.grid", "--reference", "p.grid", "--count", 2)
    assert "the C++ export would fail; the first is that of seed 2" in done.stderr


@pytest.mark.parametrize(
    "language, grown", [pytest.param("cpp", "RE", marks=pytest.mark.compiler), ("python", "AC")]
)
def test_an_export_is_judged_as_it_is(here, language, grown):
    cases = {"grow": ("grow 70", f"{2**70} 1"), "hoard": ("hoard 2000", "1 2001")}
    cases |= {"short": SHORT, "spin": (f"work {10**15}", ""), "wrong": ("work 1", "4 1")}
    here.write({"p.grid": PROGRAM, **pairs("cases/p", **cases)})
    report = here.report("p.grid", "--export", language, "--time-limit", 1, "--memory-limit", 99)
    verdicts = grown, "MLE", "AC", "TLE", "WA"
    assert list(results(report).values()) == [(v, f"{language} export") for v in verdicts]
    short, spin = cases_of(report)["short"], cases_of(report)["spin"]
    assert 0 < short["memory_mb"] < 40 and 1 < spin["cpu_seconds"] < 2


@pytest.mark.parametrize("language", ["cpp", "python"])
def test_an_export_is_held_to_the_judges_size(here, language):
    here.write({"p.grid": "print 1\n", **pairs("cases/p", one=("", "1"))})
    for command in ("test", "p.grid", "--export"), ("export", "p.grid", "--to"):
        done = here(*command, language, "--max-bytes", 500)
        assert "the limit is 500" in done.stdout + done.stderr


@pytest.mark.compiler
def test_stress_on_an_export(here):
    here.write({"p.grid": PROGRAM, "g.grid": 'print "grow", 40 ** read int'})
    tools = "--generator", "g.grid", "--reference", "p.grid", "--count", 2
    done = here("stress", "p.grid", *tools, "--export", "cpp")
    assert done.returncode == 1 and "timed on the C++ export" in done.stderr
    assert "RE on seed 2" in done.stdout and "p.grid:6: error:" in done.stdout
    assert "it shrinks to:" in done.stdout
    here.write({"p.cpp": ""})
    assert "gridlang stress p.grid --export cpp" in here("stress", "p.cpp", *tools).stderr


@pytest.mark.compiler
def test_auto_compiles_only_for_a_long_case(here):
    here.write({"p.grid": PROGRAM, **pairs("cases/p", a=SHORT, b=LONG, c=SHORT)})
    found = results(here.report("p.grid", "--backend", "auto"))
    assert found["b"] == found["c"] == ("AC", "native") and found["a"][0] == "AC"
    shown = here("test", "p.grid", "cases/p/a.in", "--backend", "python").stdout
    assert "timed on the Python back end\n" in shown


def test_without_a_compiler(here, monkeypatch):
    monkeypatch.setenv("CXX", "nowhere")
    here.write({"p.grid": PROGRAM, **pairs("cases/p", a=SHORT)})
    assert results(here.report("p.grid", "--backend", "auto")) == {"a": ("AC", "python")}
    assert "needs a C++ compiler" in here("test", "p.grid", "--backend", "native").stdout
    assert "needs a C++ compiler" in here("test", "p.grid", "--export", "cpp").stdout


@pytest.mark.compiler
def test_stress_and_an_interactor(here):
    host = "print('work 1', flush=True); exit(input() != '3 1')"
    here.write({"p.grid": PROGRAM, "g.grid": "print read int", "i.py": host})
    tools = "--generator", "g.grid", "--interactor", "i.py", "--count", 2
    done = here("stress", "p.grid", *tools, "--backend", "native")
    assert done.returncode == 0 and "timed on the native back end" in done.stderr
    assert here("stress", "p.grid", *tools, "--export", "cpp").returncode == 0
