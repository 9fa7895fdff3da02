import json
import subprocess

import pytest
from support.judging import write

from gridlang.cli import main


@pytest.fixture
def here(tmp_path, monkeypatch, capsys):
    """Runs a command in this process and in `tmp_path`, which is quicker than starting Python."""

    def run(*arguments):
        status = main(list(map(str, arguments)))
        return subprocess.CompletedProcess(arguments, status, *capsys.readouterr())

    def report(*arguments):
        return json.loads(run("test", "--json", *arguments).stdout)

    monkeypatch.chdir(tmp_path)
    run.report = report
    run.write = lambda files: write(tmp_path, files)
    return run
