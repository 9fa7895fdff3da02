"""Cases where other tools keep them, and `gridlang new`."""

import json
from http.client import HTTPConnection

import pytest
from support.judging import pairs, posix_only, start, verdicts_of, write

DOUBLE = {"p.grid": "print 2 * read int"}
TESTS = [{"input": "1\n", "output": "2\n"}, {"input": "2\n", "output": "5\n"}]
HASH = "0123456789abcdef" * 2


def test_the_folder_of_oj_counts_until_a_program_has_cases_of_its_own(here):
    here.write({**DOUBLE, **pairs("test", ".out", **{"sample-1": ("1", "2")})})
    assert verdicts_of(here.report("p.grid")) == {"sample-1": "AC"}
    here.write(pairs("cases/p", ".out", **{"stress-1": ("1", "3")}))
    assert verdicts_of(here.report(".")) == {"cases/p/stress-1": "WA", "test/sample-1": "AC"}
    here.write({"library.grid": "x = 1", **pairs("cases/p", mine=("2", "4"))})
    report = here.report(".")
    assert list(verdicts_of(report)) == ["mine", "stress-1"]
    assert report["without_cases"] == ["library.grid"]


@pytest.mark.parametrize("dot", ["", "."])
def test_the_files_of_cph(here, dot):
    problem = {"tests": [*TESTS, {"input": "3", "output": ""}], "timeLimit": 3000}
    file = f".cph/{dot}p.cpp_{HASH}.prob"
    here.write({**DOUBLE, file: json.dumps(problem), f".cph/q.cpp_{HASH}.prob": "{"})
    for place in [], [file]:
        report = here.report("p.grid", *place)
        assert verdicts_of(report) == {"p.cpp/1": "AC", "p.cpp/2": "WA"}
        assert report["programs"][0]["unanswered"] == [f"{file} (p.cpp/3)"]
    done = here("test", "p.grid", ".cph")
    assert done.returncode == 1 and f"q.cpp_{HASH}.prob is not a problem as cph" in done.stderr


def test_any_letter_case_and_an_answer_alone(here):
    here.write({**DOUBLE, "t/Test01/BAI.INP": "1", "t/Test01/bai.Out": "2", "t/lost.ans": "2"})
    here.write({"t/b.inp": "2", "t/b.OUT": "4", "t/problem.yaml": ""})
    assert verdicts_of(here.report("p.grid", "t")) == {"Test01/BAI": "AC", "b": "AC"}
    assert verdicts_of(here.report("p.grid", "t/b.OUT")) == {"t/b": "AC"}
    shown = here("test", "p.grid", "t").stdout
    assert "lost.ans has no input" in shown and "problem.yaml is not honoured" in shown


POLYGON = """<?xml version="1.0" encoding="utf-8" standalone="no"?>
<problem><judging input-file="" output-file=""><testset name="tests">
<time-limit>250</time-limit><memory-limit>268435456</memory-limit>
</testset></judging><assets><checker name="std::wcmp.cpp"/></assets></problem>
"""


@pytest.mark.parametrize(
    "given, answer, name, metadata",
    [
        ("tests/sample-1.in", "tests/sample-1.out", "sample-1", {}),
        ("in_1.txt", "out_1.txt", "in_1", {"metadata.json": '{"timeout_ms": 250}'}),
        ("tests/01", "tests/01.a", "01", {"problem.xml": POLYGON}),
    ],
    ids=["atcoder-cli", "atcoder-tools", "Polygon"],
)
def test_the_layouts_of_other_tools(here, given, answer, name, metadata):
    here.write({**DOUBLE, given: "1", answer: "2", "tests/libm.a": "", "tests/Makefile": ""})
    [program] = here.report("p.grid")["programs"]
    assert program["passed"] and program["unanswered"] == program["without_input"] == []
    assert [case["name"].removeprefix("tests/") for case in program["cases"]] == [name]
    assert here.report("p.grid", answer)["passed"] and here.report("p.grid", ".")["passed"]
    for file, text in metadata.items():
        here.write({"p.grid": "while True: n = 1", file: text})
        shown = here("test", "p.grid").stdout
        assert "(--time-limit 0.25)" in shown
        assert ("checker is not run" in shown) == ("checker" in text)
        here.write({file: text[:-4]})
        assert f"cannot read the problem's limits from {file}" in here("test", "p.grid").stderr


def test_new(here, tmp_path):
    assert here("new", "round/a").returncode == 0 and (tmp_path / "round/cases/a").is_dir()
    assert here("check", "round/a.grid").returncode == 0
    here.write({"round/a.grid": "mine"})
    assert here("new", "round/a.grid").returncode == 1
    assert (tmp_path / "round/a.grid").read_text() == "mine"
    assert here("new").returncode == here("new", "..").returncode == 2


@pytest.fixture
def listen(tmp_path):
    """Starts `new --listen` on a free port, and gives the process and a way to post to it."""
    started = []

    def begin(*arguments):
        (tmp_path / "work").mkdir(exist_ok=True)
        started.append(start("new", "--listen", "--port", "0", *arguments, cwd=tmp_path / "work"))
        host, port = started[-1].stdout.readline().split()[2].rstrip(";").split(":")
        assert host == "127.0.0.1"

        def post(problem, **headers):
            connection = HTTPConnection(host, int(port), timeout=30)
            body = problem if isinstance(problem, str) else json.dumps(problem)
            connection.request("POST", "/", body, {"Content-Type": "application/json", **headers})
            return connection.getresponse().status

        return started[-1], post

    yield begin
    for process in started:
        process.kill()
        process.communicate()


def files_in(folder):
    return {p.relative_to(folder).as_posix() for p in folder.rglob("*") if p.is_file()}


def test_a_contest_from_the_browser(here, tmp_path, listen):
    write(tmp_path, {"work/a-격자.grid": "mine"})
    process, post = listen()
    contest = {"tests": TESTS[:1], "batch": {"id": "x", "size": 3}, "timeLimit": 1500}
    assert post({**contest, "name": "page"}, Origin="https://example.com") == 400
    assert post({**contest, "name": "frame"}, Origin="null") == 400
    assert post("{") == post("[]") == post({"tests": [{"input": 1}]}) == 400
    assert post("", **{"Content-Length": "9" * 12}) == 400
    for name in "A. 격자", "../../up\nprint nothing", "?":
        assert post({**contest, "name": name}, Origin="chrome-extension://abc") == 200
    assert process.wait(30) == 0 and process.stderr.read().count("refused a request") == 6
    stems = "a-격자-2", "up-print-nothing", "problem"
    made = {f"work/cases/{stem}/sample-1.{end}" for stem in stems for end in ("in", "out")}
    made |= {f"work/cases/{stem}/companion.json" for stem in stems}
    assert files_in(tmp_path) == made | {f"work/{stem}.grid" for stem in (*stems, "a-격자")}
    assert (tmp_path / "work/a-격자.grid").read_text() == "mine"
    assert (tmp_path / "work/a-격자-2.grid").read_text().startswith("# A. 격자\n# 1.5 s\n")
    assert here("check", "work/up-print-nothing.grid").returncode == 0


@pytest.mark.slow
def test_the_limits_and_files_of_a_problem_from_the_browser(here, tmp_path, listen):
    process, post = listen()
    files = {"input": {"type": "file", "fileName": "cows.in"}, "output": {"type": "stdout"}}
    limits = {"timeLimit": 250, "memoryLimit": 64}
    assert post({"name": "ক. বাংলা র\u200d্যাব ☀\ufe0f", "tests": TESTS[:1], **limits, **files}) == 200
    assert "the problem uses files (cows.in)" in process.communicate(timeout=30)[0]
    program = "work/ক-বাংলা-র্যাব.grid"
    here.write({program: "while True: n = 1", "g.grid": "print 1", **pairs(".", far=("1", "2"))})
    for places in [], ["far.in"]:
        shown = here("test", program, *places).stdout
        assert "(--time-limit 0.25)" in shown and "uses files (cows.in)" in shown
    assert "(--time-limit 0.3)" in here("test", program, "--time-limit", 0.3).stdout
    tools = "--generator", "g.grid", "--reference", "g.grid", "--count", 1, "--no-shrink"
    assert "(--time-limit 0.25)" in here("stress", program, *tools).stdout
    here.write({program: "new grid 4000 by 4000 filled read int"})
    assert "(--memory-limit 64)" in here("test", program, "far.in", "--time-limit", 9).stdout


def test_samples_are_added_to_a_named_program(tmp_path, listen):
    mine = {"p.grid": "mine", "cases/p/sample-1.in": "mine too"}
    write(tmp_path / "work", mine)
    process, post = listen("p")
    assert post({"name": "B", "tests": TESTS}) == 200 and process.wait(30) == 0
    assert all((tmp_path / "work" / name).read_text() == text for name, text in mine.items())
    assert (tmp_path / "work/cases/p/sample-1-2.out").read_text() == "2\n"


@posix_only
def test_nothing_is_saved_through_a_link_that_leads_out(tmp_path, listen):
    process, post = listen()
    (tmp_path / "work/cases").symlink_to(tmp_path)
    post({"name": "B", "tests": TESTS})
    assert process.wait(30) == 1 and "leads out of this folder" in process.stderr.read()
    assert not (tmp_path / "b").exists()
