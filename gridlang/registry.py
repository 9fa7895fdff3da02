"""The phrases that a program may use, gathered from the modules that declare them.

The registry is handed down to the parser, the checker and the engine, none of which names a phrase.
"""

from __future__ import annotations

import ast
import inspect
import re
import textwrap
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from types import ModuleType
from typing import Any

from gridlang.diagnostics import GridlangError, error
from gridlang.extend import Declaration
from gridlang.syntax.grammar import compose

# What each annotation means to the checker: a type, or a role that it treats by rule.
TYPES = {
    "int": "int", "bool": "bool", "str": "text", "None": "nothing", "Position": "pair",
    "Cell": "Cell", "Item": "Item", "list": "list", "tuple": "tuple", "dict": "map",
    "Region": "region[Cell]", "IntRegion": "region[int]", "Box": "box[Cell]",
    "Grid": "grid[Cell]", "IntGrid": "grid[int]", "TextGrid": "grid[text]",
    "IntBox": "box[int]", "ItemGrid": "grid[Item]",
}  # fmt: skip
FORMULAS = ("Condition", "CellFormula", "IntFormula", "Key", "Label", "Link")
SUPPLIED = ("World", "Area", "IntArea", "CurrentGrid")  # these take no operand
EFFECTS = {"reads", "writes", "may-reshape", "reshapes", "mutates", "input", "output"}

RULE_LINE = re.compile(r"^%extend (\w+):\s*(.*?)\s*-> (\w+)\s*(?://.*)?$", re.MULTILINE)
WORDS_LINE = re.compile(r"^!(\w+):\s*(.*?)\s*(?://.*)?$", re.MULTILINE)


@dataclass(frozen=True)
class Parameter:
    name: str
    role: str  # a type in the notation of `ir.types.parse_type`, or a role from above
    has_default: bool


@dataclass(eq=False)
class Phrase:
    name: str  # of its rule in the grammar
    slot: str
    rule: str
    function: Callable[..., Any]
    declaration: Declaration
    family: Family
    for_lists: Phrase | None = None

    @cached_property
    def effects(self) -> frozenset[str]:
        effects = set(self.declaration.effects.split())
        if any(parameter.role == "World" for parameter in self.parameters):
            effects |= set() if effects & {"input", "output"} else {"input", "output"}
        return frozenset(effects | ({"writes"} if effects & {"reshapes", "may-reshape"} else set()))

    @cached_property
    def annotations(self) -> dict[str, str]:
        """As they were written, since several of them are one class to Python."""
        written = self.function.__annotations__
        if all(isinstance(text, str) for text in written.values()):
            return dict(written)
        definition: Any = ast.parse(textwrap.dedent(inspect.getsource(self.function))).body[0]
        found = {argument.arg: argument.annotation for argument in definition.args.args}
        found["return"] = definition.returns
        return {name: ast.unparse(node) for name, node in found.items() if node is not None}

    @cached_property
    def parameters(self) -> list[Parameter]:
        code = self.function.__code__
        names = code.co_varnames[: code.co_argcount]
        first_default = len(names) - len(self.function.__defaults__ or ())
        return [
            Parameter(name, self.role(name), n >= first_default) for n, name in enumerate(names)
        ]

    @cached_property
    def result(self) -> str:
        return self.role("return")

    def role(self, name: str) -> str:
        text = re.sub(r"['\"]|\w+\.", "", self.annotations.get(name, ""))
        text = re.sub(r"\s*\|\s*None$", "", re.sub(r"^Optional\[(.*)\]$", r"\1", text))
        if name != "return" and text in (*FORMULAS, *SUPPLIED, "Direction", "Size"):
            return text
        known = re.fullmatch(r"[\w\[\], ]+", text) and set(re.findall(r"\w+", text)) <= set(TYPES)
        if not known or re.search(r"\b(list|tuple|dict)\b(?!\[)", text):
            what = "its result" if name == "return" else f"`{name}`"
            problem = (
                f"is annotated `{text}`, which gridlang has no type for" if text else "needs a type"
            )
            raise self.refusal(f"{what} {problem}", "docs/extending.md lists the annotations")
        return re.sub(r"\w+", lambda word: TYPES[word.group()], text)

    @cached_property
    def usage(self) -> str:
        """How it is written: `shift REGION DIRECTION [by AMOUNT] [filling VALUE]`."""
        operands = [
            p.name.upper().replace("_", "-") for p in self.parameters if p.role not in SUPPLIED
        ]

        def spell(match: re.Match[str]) -> str:
            if match[1] is not None:
                return match[1]
            name = operands.pop(0) if operands else match[2].upper()
            return self.family.choices.get(match[2], name)

        return re.sub(r'"([^"]*)"|(\w+)', spell, self.rule)

    def refusal(self, problem: str, hint: str = "") -> GridlangError:
        code = self.function.__code__
        place = f"{code.co_filename}:{code.co_firstlineno}"
        return error(f"in the phrase `{self.function.__name__}` ({place}), {problem}", None, hint)


@dataclass(eq=False)
class Family:
    """The phrases of one module, and their part of the grammar."""

    module: ModuleType
    is_plugin: bool
    fragment: str = ""
    phrases: list[Phrase] = field(default_factory=list)

    @property
    def name(self) -> str:
        return Path(self.module.__file__ or self.module.__name__).stem

    @property
    def fragment_path(self) -> Path:
        return Path(self.module.__file__ or "-").with_suffix(".lark")

    @cached_property
    def choices(self) -> dict[str, str]:
        """How each rule that is a choice of words is written."""
        found = {"turning": "clockwise/counterclockwise", "axis": "left-right/top-bottom"}
        for name, rule in WORDS_LINE.findall(self.fragment):
            spelt = re.sub(r'"([^"]*)"|(\w+)', lambda m: m[1] or found.get(m[2], m[2]), rule)
            found[name] = re.sub(r"\s*\|\s*", "/", spelt)
        return found


class Registry:
    def __init__(self, built_in: Iterable[ModuleType], plugins: Iterable[ModuleType] = ()) -> None:
        self.families: list[Family] = []
        self.phrases: dict[str, Phrase] = {}
        for module in built_in:
            self.add(Family(module, is_plugin=False))
        for module in plugins:
            self.add(Family(module, is_plugin=True))

    def add(self, family: Family) -> None:
        path = family.fragment_path
        beside = path.read_text(encoding="utf-8") if path.is_file() else ""
        declared = [
            (function, vars(function)["declaration"])
            for function in dict.fromkeys(filter(inspect.isfunction, vars(family.module).values()))
            if isinstance(getattr(function, "declaration", None), Declaration)
            and (family.is_plugin or function.__module__ == family.module.__name__)
            and not (family.is_plugin and function.__module__.startswith("gridlang."))
        ]
        inline = [inline_rule(function, said) for function, said in declared if said.rule]
        family.fragment = "\n".join([beside or f"// {family.name}\n", *inline])
        rules = {name: (slot, rule) for slot, rule, name in RULE_LINE.findall(family.fragment)}
        by_function = {}
        for function, said in declared:
            if said.overloads is None:
                slot, rule = rules.get(function.__name__, ("", ""))
                by_function[function] = Phrase(
                    function.__name__, slot, rule, function, said, family
                )
                self.register(by_function[function])
            elif base := by_function.get(said.overloads):
                base.for_lists = Phrase(base.name, base.slot, base.rule, function, said, family)
        if missing := rules.keys() - {function.__name__ for function in by_function}:
            raise error(f"{path} has a rule `{min(missing)}`, but its module has no such phrase")
        self.families.append(family)

    def register(self, phrase: Phrase) -> None:
        family = phrase.family
        if not phrase.rule:
            hint = f"give it to the decorator, or put it in {family.fragment_path.name}"
            raise phrase.refusal("there is no rule", hint)
        if phrase.name in self.phrases:  # two modules may each have a function of this name
            unique = f"{phrase.name}_{len(self.families)}"
            family.fragment = re.sub(rf"-> {phrase.name}\b", f"-> {unique}", family.fragment)
            phrase.name = unique
        if family.is_plugin:
            check_declaration(phrase)
        family.phrases.append(phrase)
        self.phrases[phrase.name] = phrase

    def grammar(self, with_plugins: bool = True) -> str:
        return compose([f.fragment for f in self.families if with_plugins or not f.is_plugin])


def inline_rule(function: Callable[..., Any], said: Declaration) -> str:
    """The fragment for a rule given to a decorator. Lines after the first are helper rules."""
    rule, *helpers = [line.strip() for line in said.rule.strip().splitlines()]
    takes_region = re.search(r"\b(region|subject)\b", re.sub(r'"[^"]*"', "", rule))
    slot = {"region": "selection" if takes_region else "place"}.get(said.sort, said.sort)
    return "\n".join([f"%extend {slot}: {rule} -> {function.__name__}", *helpers])


def check_declaration(phrase: Phrase) -> None:
    if not inspect.getdoc(phrase.function):
        raise phrase.refusal("there is no docstring", "say what it does; `gridlang doc` shows that")
    if unknown := set(phrase.declaration.effects.split()) - EFFECTS:
        raise phrase.refusal(
            f"`{min(unknown)}` is no effect", f"they are {', '.join(sorted(EFFECTS))}"
        )
    if not re.match(r'"[^\W\d]', phrase.rule) and phrase.slot != "relation":
        raise phrase.refusal("the rule must start with a word in double quotes")
    if (phrase.result == "nothing") != (phrase.slot == "verb"):
        raise phrase.refusal("a verb returns None, and any other phrase returns a value")
    wanted = len([p for p in phrase.parameters if p.role not in SUPPLIED])
    operands = re.findall(r"\w+|[|*+?]", re.sub(r'"[^"]*"', "", phrase.rule))
    if not all(operand.isidentifier() for operand in operands):
        hint = 'write `[...]` for an optional part, and a choice as a helper rule: !side: "a" | "b"'
        raise phrase.refusal("the rule has `|`, `?`, `*` or `+`", hint)
    if len(operands) != wanted:
        raise phrase.refusal(
            f"the rule has {len(operands)} operands, but the function takes {wanted}"
        )
