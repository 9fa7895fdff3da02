"""`--backend` in `test` and `stress`."""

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


@pytest.mark.compiler
def test_stress_and_an_interactor(here):
    host = "print('work 1', flush=True); exit(input() != '3 1')"
    here.write({"p.grid": PROGRAM, "g.grid": "print read int", "i.py": host})
    tools = "--generator", "g.grid", "--interactor", "i.py", "--count", 2
    done = here("stress", "p.grid", *tools, "--backend", "native")
    assert done.returncode == 0 and "timed on the native back end" in done.stderr
