"""The shape that docs/architecture.md describes."""

import ast
import re
import sys
from functools import cache
from graphlib import TopologicalSorter

import pytest
from lark import Lark
from lark.exceptions import GrammarError
from lark.lexer import Lexer
from support import ROOT

from gridlang.driver.cache import BYSTANDERS
from gridlang.driver.language import language_with
from gridlang.ir.primitives import PRIMITIVES, TOPICS
from gridlang.syntax.tables import Conflict, build_tables

PACKAGE = ROOT / "gridlang"

# Each part may import only the parts in the layers above its own, and those in its own.
LAYERS = [
    {"runtime"},
    {"checksums", "diagnostics", "extend"},
    {"ops", "syntax"},
    {"registry", "ir"},
    {"check", "lower", "optimize"},
    {"backends"},
    {"driver", "tools/pictures"},
    {"api"},
    {"__init__", "tools", "reference", "highlight"},
    {"cli", "__main__"},
]
RANK = {part: rank for rank, layer in enumerate(LAYERS) for part in layer}


@cache
def imports_of(path):
    """The dotted name of everything that the file imports, anywhere in it."""
    return list(imports_in(path))


def imports_in(path):
    for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            assert node.level == 0
            yield from (f"{node.module}.{alias.name}" for alias in node.names)


def part_of(names):
    """The part that a module belongs to, given the names that lead to it within the package."""
    return "/".join(names[:2]) if "/".join(names[:2]) in RANK else names[0]


def edges():
    for path in PACKAGE.rglob("*.py"):
        part = part_of(path.relative_to(PACKAGE).with_suffix("").parts)
        for name in imports_of(path):
            yield path.relative_to(PACKAGE).as_posix(), part, name.split(".")


def test_imports_run_one_way():
    inner = [
        (path, part, part_of(name[1:])) for path, part, name in edges() if name[0] == "gridlang"
    ]
    inner = [edge for edge in inner if edge[2] != "__version__"]
    assert len(inner) > 100
    assert [edge for edge in inner if RANK[edge[2]] > RANK[edge[1]]] == []


def test_no_modules_import_each_other():
    """Imports inside functions and for annotations count too."""
    paths = {
        ".".join(path.relative_to(ROOT).with_suffix("").parts).removesuffix(".__init__"): path
        for path in PACKAGE.rglob("*.py")
    }
    del paths["gridlang"]  # the public face, of which the rest takes only the version
    needs = {
        module: {name if name in paths else name.rpartition(".")[0] for name in imports_of(path)}
        for module, path in paths.items()
    }
    order = list(TopologicalSorter(needs).static_order())  # it raises an error with any circle
    assert order.index("gridlang.runtime.grid") < order.index("gridlang.api")


def test_the_folders_that_the_cache_ignores_are_beyond_the_compiler():
    ranks = [RANK[folder] for folder in BYSTANDERS if folder != "__pycache__"]
    assert min(ranks) > RANK["driver"]


def test_nothing_imports_an_operation():
    importers = {part for _, part, name in edges() if name[:2] == ["gridlang", "ops"]}
    assert importers == {"ops"}


def test_operations_need_only_the_runtime():
    used = {name[1] for _, part, name in edges() if part == "ops" and name[0] == "gridlang"}
    assert used == {"ops", "runtime"}


def test_what_is_exported_needs_only_the_standard_library():
    used = {name[0] for _, part, name in edges() if part in ("runtime", "ops", "extend")}
    assert used - sys.stdlib_module_names == {"gridlang"}


def test_only_the_table_builder_imports_lark():
    assert {path for path, _, name in edges() if name[0] == "lark"} == {"syntax/tables.py"}


class NoLexer(Lexer):
    def __init__(self, configuration):
        pass

    def lex(self, text):
        return iter(())


@pytest.mark.slow
def test_the_grammar_has_no_conflict():
    grammar = language_with().vocabulary.grammar.text()
    assert Lark(grammar, parser="lalr", lexer=NoLexer, strict=True).rules
    assert build_tables(grammar).actions


@pytest.mark.slow
def test_a_conflict_would_be_noticed():
    grammar = language_with().vocabulary.grammar.text() + '\n%extend place: "edge" value -> edge\n'
    with pytest.raises(GrammarError):
        Lark(grammar, parser="lalr", lexer=NoLexer, strict=True)
    with pytest.raises(Conflict):
        build_tables(grammar)


def test_each_primitive_has_one_record_whose_code_fits_its_signature():
    records = [record for topic in TOPICS for record in topic.RECORDS]
    assert len(records) == len(PRIMITIVES)
    for record in records:
        code = record.python + record.python_once + record.cpp
        used = map(int, re.findall(r"\{(\d+)\*?\}", code))
        assert "->" in record.signature and max(used, default=-1) < len(record.parameters), record
