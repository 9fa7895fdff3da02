"""The environment of every test, and which tests a run leaves out."""

import gc
import os

import pytest
from support import THOROUGH

from gridlang.driver.compiler import Compilation
from gridlang.ir.verify import verify

# These are described in pyproject.toml.
NOT_QUICK = {"slow", "compiler", "browser", "installs"}


def pytest_collection_modifyitems(config, items):
    """Only the quick tests are run, unless GRIDLANG_THOROUGH or `-m` asks for others."""
    if not THOROUGH and not config.option.markexpr:
        quick, others = [], []
        for item in items:
            is_quick = NOT_QUICK.isdisjoint(mark.name for mark in item.iter_markers())
            (quick if is_quick else others).append(item)
        config.hook.pytest_deselected(items=others)
        items[:] = quick


@pytest.fixture(scope="session", autouse=True)
def private_cache(tmp_path_factory):
    """Tests never touch the user's cache. Parallel workers share one, to build the tables once."""
    base = tmp_path_factory.getbasetemp()
    shared = base.parent if os.environ.get("PYTEST_XDIST_WORKER") else base
    os.environ["GRIDLANG_CACHE"] = str(shared / "cache")
    os.environ["GRIDLANG_BACKEND"] = "python"  # only the tests of native code start a compiler
    # Without bytecode, each of the many commands that the tests start compiles the whole package.
    if os.environ.pop("PYTHONDONTWRITEBYTECODE", None):
        os.environ["PYTHONPYCACHEPREFIX"] = str(shared / "bytecode")


@pytest.fixture(scope="session", autouse=True)
def rare_garbage_collection():
    """The compiler makes many objects, and each full collection would walk all of pytest's too."""
    gc.freeze()
    gc.set_threshold(50_000)


@pytest.fixture
def verified(monkeypatch):
    """Has the IR verified after every pass, which more than doubles the cost of compiling."""
    monkeypatch.setenv("GRIDLANG_VERIFY", "1")


@pytest.fixture
def verified_once(monkeypatch):
    """Has the IR verified after the last pass. GRIDLANG_VERIFY=1 then finds the guilty one."""
    built = Compilation.built

    def verified_and_built(compilation, program):
        with compilation.room_to_recurse():
            verify(program, "all passes")
        return built(compilation, program)

    monkeypatch.setattr(Compilation, "built", verified_and_built)
