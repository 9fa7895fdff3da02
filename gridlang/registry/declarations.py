"""The phrases that a Python plugin declares with the decorators of `gridlang.extend`.

A mistaken declaration is refused when the plugin is loaded. What a function then does is watched
by `runtime.plugin_guard`.
"""

from __future__ import annotations

import ast
import inspect
import os
import re
import sys
from collections.abc import Callable
from dataclasses import dataclass
from types import ModuleType
from typing import Any

from gridlang.diagnostics import GridlangError, Source, Span, error
from gridlang.extend import DECLARATIONS, Declaration
from gridlang.ir.phrases import Parameter
from gridlang.registry.annotations import (
    ANNOTATIONS_HINT,
    ROLES,
    definition_of,
    read_annotation,
    written_annotations,
)
from gridlang.registry.phrases import Phrase, count_problem, misfit
from gridlang.syntax.loader import source_from
from gridlang.syntax.rule_reader import lines_of, read_rules
from gridlang.syntax.rules import AREAS, Rule, shown

Function = Callable[..., Any]

EFFECTS = ("reads", "writes", "may-reshape", "reshapes", "mutates", "input", "output")
SLOTS_OF = {
    "verb": ("verb",),
    "region": ("place", "selection"),
    "maker": ("maker", "relation", "primary"),
}


@dataclass(eq=False, kw_only=True)
class PluginPhrase(Phrase):
    """`result` is the role of what it returns. A body in gridlang, if any, is its meaning."""

    plugin: Plugin
    function: Function
    result: str

    @property
    def origin(self) -> str:
        return f"the plugin {self.plugin.name}"

    @property
    def effects(self) -> frozenset[str]:
        """What its Python function may do, in the words of `ir.effects`."""
        said = declaration_of(self.function)
        usual = "writes may-reshape" * (self.rule.slot == "verb")
        effects = {"reads", *(usual if said.effects is None else said.effects).split()}
        if effects & {"reshapes", "may-reshape"}:
            effects.add("writes")
        if said.effects is None and not said.moves:
            effects |= {"remembers", "mutates"}  # it may keep state, or be random
        if any("list" in found.role or "map" in found.role for found in self.parameters):
            effects.add("mutates")
        return frozenset(effects)

    @property
    def is_stub(self) -> bool:
        """Whether the function has nothing but its docstring, and so only declares the phrase."""
        try:
            return all(map(does_nothing, definition_of(self.function).body))
        except (OSError, SyntaxError):
            return False


class Plugin:
    """One module's phrases. Making one refuses any that is mistaken."""

    def __init__(self, module: ModuleType) -> None:
        self.module = module
        stem = os.path.splitext(getattr(module, "__file__", None) or module.__name__)[0]
        folder, name = os.path.split(stem)
        self.name = os.path.basename(folder) if name == "__init__" else name
        self.rules_path, self.bodies_path = f"{stem}.lark", f"{stem}.grid"
        self.functions = declared_in(module)
        self.check_functions()
        rules = {rule.name: rule for rule in read_rules(self.rule_lines())}
        self.phrases = [self.phrase(f, rules.pop(f.__name__, None)) for f in self.functions]
        for rule in rules.values():
            message = f"there is a rule for `{rule.name}`, but its module declares no such phrase"
            raise error(message, rule.span)

    def files(self) -> set[str]:
        """Those that say what its phrases are."""
        own = {self.module.__file__ or "", self.rules_path, self.bodies_path}
        return own | {place_of(function)[0] for function in self.functions}

    def source(self, path: str) -> Source | None:
        if not os.path.isfile(path):
            return None
        try:
            with open(path, "rb") as file:
                return source_from(file.read(), path)
        except OSError as problem:
            raise error(f"cannot read {path}: {problem.strerror}") from None

    def given_bodies(self) -> dict[str, Source]:
        """The text of each `body=`, by the name of its function."""
        bodies = {f.__name__: declaration_of(f).body for f in self.functions}
        return {
            name: Source(f"<the body of {name}>", inspect.cleandoc(body) + "\n")
            for name, body in bodies.items()
            if body
        }

    def rule_lines(self) -> list[Span]:
        """Those of the `.lark` file beside the module, and those given to decorators."""
        texts = [inline_rule(f) for f in self.functions if declaration_of(f).rule.strip()]
        sources = [self.source(self.rules_path), Source(f"<plugin {self.name}>", "\n".join(texts))]
        return [line for source in sources if source for line in lines_of(source)]

    def check_functions(self) -> None:
        """Compiled code imports a phrase's function by name, so that name must lead to it."""
        homes = {self.module.__name__, *(function.__module__ for function in self.functions)}
        for home in filter(None, map(sys.modules.get, sorted(homes))):
            for function, said in vars(home).get(DECLARATIONS, ()):
                found = getattr(vars(home).get(function.__name__), "declaration", None)
                if found is not said and function.__module__ == home.__name__:
                    hint = (
                        "each phrase needs a top-level function with a name of its own, "
                        "and one `@verb`, `@region` or `@maker`"
                    )
                    raise refusal(function, "the phrase would be lost", hint)
        if not self.functions:
            hint = "put `@verb(RULE)`, `@region(RULE)` or `@maker(RULE)` above each function"
            raise error(f"the plugin {self.name} declares no phrases", None, hint)

    def phrase(self, function: Function, rule: Rule | None) -> PluginPhrase:
        if rule is None:
            hint = f"give one to the decorator, or put it in {os.path.basename(self.rules_path)}"
            raise refusal(function, "there is no rule", hint)
        doc, annotations = checked_doc(function, rule), annotations_of(function)
        parameters = tuple(parameters_of(function, annotations))
        result = role_of(
            function, "its result", annotations.get("return", "None" * (rule.slot == "verb"))
        )[0]
        phrase = PluginPhrase(rule, parameters, doc, plugin=self, function=function, result=result)
        rule.labels = [parameter.name for parameter in phrase.operands]
        check_operands(phrase, annotations)
        check_result(phrase, annotations)
        return phrase


def declaration_of(function: Function) -> Declaration:
    said: Declaration = vars(function)["declaration"]
    return said


def declared_in(module: ModuleType) -> list[Function]:
    """The functions of a module's phrases, which it may have imported."""
    values = vars(module).values()
    found = [
        v for v in values if isinstance(inspect.getattr_static(v, "declaration", 0), Declaration)
    ]
    return list(dict.fromkeys(found))


def place_of(function: Function) -> tuple[str, int]:
    """The same for a function that is loaded twice, as when an installed plugin is named again."""
    code = inspect.unwrap(function).__code__
    return os.path.realpath(code.co_filename), code.co_firstlineno


def refusal(function: Function, problem: str, hint: str = "") -> GridlangError:
    file, line = place_of(function)
    return error(f"in `{function.__name__}` ({file}:{line}), {problem}", None, hint)


def does_nothing(statement: ast.stmt) -> bool:
    is_constant = isinstance(statement, ast.Expr) and isinstance(statement.value, ast.Constant)
    return is_constant or isinstance(statement, ast.Pass)


def inline_rule(function: Function) -> str:
    """The lines for a rule given to a decorator. Choices of words may follow it, one a line."""
    said = declaration_of(function)
    rule, *choices = [" ".join(part.split()) for part in re.split(r"\n\s*(?=!)", said.rule.strip())]
    takes_region = re.search(r"\b(region|subject)\b", re.sub(r'"[^"]*"', "", rule))
    slot = {"region": "selection" if takes_region else "place"}.get(said.sort, said.sort)
    return "\n".join([f"%extend {slot}: {rule} -> {function.__name__}", *choices])


def checked_doc(function: Function, rule: Rule) -> str:
    """The function's docstring, once its decorator is found to be in order."""
    said, doc = declaration_of(function), inspect.getdoc(function)
    if rule.slot not in SLOTS_OF[said.sort]:
        hint = f"write `%extend {SLOTS_OF[said.sort][0]}:`"
        raise refusal(function, f"the rule of a {said.sort} cannot extend `{rule.slot}`", hint)
    if unknown := set((said.effects or "").split()) - set(EFFECTS):
        hint = f"the effects are {', '.join(EFFECTS)}, with spaces between them"
        raise refusal(function, f"`{min(unknown)}` is no effect", hint)
    if not doc:
        hint = "say what it does; `gridlang doc` shows that"
        raise refusal(function, "there is no docstring", hint)
    return doc


def annotations_of(function: Function) -> dict[str, str]:
    try:
        return written_annotations(function)
    except (OSError, SyntaxError):
        hint = "start its module with `from __future__ import annotations`"
        raise refusal(function, "the annotations cannot be read", hint) from None


def parameters_of(function: Function, annotations: dict[str, str]) -> list[Parameter]:
    found = []
    for name, parameter in inspect.signature(function).parameters.items():
        if parameter.kind is not parameter.POSITIONAL_OR_KEYWORD:
            hint = "give it one plain parameter for each operand, with no `*` or `/`"
            raise refusal(function, f"the parameter `{name}` is not a plain one", hint)
        role, allows_none = role_of(function, f"`{name}`", annotations.get(name, ""))
        found.append(Parameter(name, role, parameter.default is not parameter.empty, allows_none))
    return found


def role_of(function: Function, what: str, annotation: str) -> tuple[str, bool]:
    role, allows_none = read_annotation(annotation)
    if role is None:
        unknown = f"is annotated `{annotation}`, which gridlang has no type for"
        problem = f"{what} {unknown if annotation else 'needs an annotation'}"
        raise refusal(function, problem, ANNOTATIONS_HINT)
    return role, allows_none


def check_operands(phrase: PluginPhrase, annotations: dict[str, str]) -> None:
    if problem := count_problem(phrase.rule, list(phrase.rule.labels)):
        raise refusal(phrase.function, *problem)
    for (operand, is_optional), found in zip(phrase.rule.arguments, phrase.operands, strict=True):
        need = misfit(operand, is_optional, found.role)
        if is_optional and not (found.has_default or found.allows_none or found.role == "bool"):
            need = need or "a default, since the operand may be left out"
        if need:
            parameter = f"`{found.name}: {annotations[found.name]}`"
            problem_with_it = f"the operand `{shown(operand).lower()}` cannot go to {parameter}"
            raise refusal(phrase.function, problem_with_it, f"the parameter needs {need}")


def check_result(phrase: PluginPhrase, annotations: dict[str, str]) -> None:
    function, result = phrase.function, phrase.result
    sort = declaration_of(function).sort
    if sort == "verb" and result != "nothing":
        hint = "a verb changes its region with `write`; a phrase that gives a value is a `@maker`"
        raise refusal(function, "a verb must return None", hint)
    if sort == "region" and not re.match(r"(list\[)?(region|box)\[", result):
        hint = "`area.region(positions)` makes one"
        raise refusal(function, "a region must return `Region`, `Box` or a list of them", hint)
    may_be_none = read_annotation(annotations.get("return", ""))[1]
    if sort != "verb" and (result in ("nothing", *ROLES) or may_be_none):
        raise refusal(function, f"a {sort} cannot return `{annotations['return']}`")
    given = " ".join(parameter.role for parameter in phrase.parameters)
    for unknown, sources in ("Cell", "|".join(["Cell", *AREAS])), ("Item", "Item"):
        if unknown in result and not re.search(rf"\b({sources})\b", given):
            hint = (
                "a region needs an `Area` or `Region` parameter to lie in; for cells of a fixed "
                "type, return `IntRegion`, `IntGrid` or `TextGrid`"
            )
            raise refusal(function, "no parameter says what type of cells the result has", hint)
