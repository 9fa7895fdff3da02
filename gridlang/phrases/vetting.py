"""Refusing a plugin whose declarations are mistaken, before any program is read with it.

A rule may use only the part of Lark's notation whose meaning for the function is certain: words,
operands and optional parts. What the function then does is watched by `runtime.plugin_guard`.
"""

from __future__ import annotations

import inspect
import re
import sys
from collections.abc import Callable, Iterator

from gridlang.diagnostics import error, nearest
from gridlang.extend import DECLARATIONS, Fault
from gridlang.ir.phrases import Parameter
from gridlang.phrases.families import (
    CHOICE_LINE,
    CORE_CHOICES,
    PART,
    RULE_LINE,
    Family,
    Phrase,
)
from gridlang.phrases.signatures import ROLES, read_annotation

EFFECTS = ("reads", "writes", "may-reshape", "reshapes", "mutates", "input", "output")
OPERANDS = ("region", "subject", "value", "condition", "operand", "direction", "located", "range")
SLOTS_OF = {
    "verb": ("verb",),
    "region": ("place", "selection"),
    "maker": ("maker", "relation", "reading"),
}

WORDS = r'"[^\W\d]\w*(?:[- ][^\W\d]\w*)*"'
CHOICE = re.compile(rf"{WORDS}(\s*(\|\s*)?{WORDS})*")
CHOICE_HINT = 'a choice of words has a line of its own, as in `!side: "near" | "far"`'


def vet(family: Family) -> None:
    check_functions(family)
    check_lines(family)
    for phrase in family.phrases:
        check_rule(phrase)
        for variant in filter(None, [phrase, phrase.for_lists]):
            check_declaration(variant)
            check_operands(variant)
            check_result(variant)
        if phrase.declaration.guard is not None:
            phrase.declaration.guard = watched(phrase.declaration.guard, phrase)


def watched(guard: Callable[..., None], phrase: Phrase) -> Callable[..., None]:
    """The guard, with its own failures reported as the plugin's."""

    def call(*arguments: object) -> None:
        try:
            guard(*arguments)
        except Fault:
            raise
        except Exception as problem:
            raise phrase.refusal(f"the guard failed: {type(problem).__name__}: {problem}") from None

    return call


def check_functions(family: Family) -> None:
    """Compiled code imports a phrase's function by name, so that name must lead to it."""
    homes = {family.module.__name__, *(function.__module__ for function in family.declared())}
    for home in filter(None, map(sys.modules.get, sorted(homes))):
        for function, said in vars(home).get(DECLARATIONS, ()):
            found = getattr(vars(home).get(function.__name__), "declaration", None)
            if found is not said and function.__module__ == home.__name__:
                hint = (
                    "each phrase needs a top-level function with a name of its own, "
                    "and one `@verb`, `@region` or `@maker`"
                )
                lost = Phrase("", said.sort, said.rule, function, said, family)
                raise lost.refusal("the phrase would be lost", hint)
    if not family.phrases:
        hint = "put `@verb(RULE)`, `@region(RULE)` or `@maker(RULE)` above each function"
        raise error(f"the plugin {family.name} declares no phrases", None, hint)


def check_lines(family: Family) -> None:
    seen: dict[tuple[bool, str], str] = {}
    for line in map(str.rstrip, family.written.split("\n")):
        if not line or line.lstrip().startswith("//"):
            continue
        rule, choice = RULE_LINE.fullmatch(line), CHOICE_LINE.fullmatch(line)
        if rule:
            name, meaning = rule[3], rule[2]
        elif choice and CHOICE.fullmatch(choice[2]):
            name, meaning = choice[1], choice[2]
        else:
            hint = f'a rule is `%extend verb: "word" region -> function`, and {CHOICE_HINT}'
            raise error(f"the plugin {family.name} has a line that is no rule: {line}", None, hint)
        if seen.setdefault((rule is None, name), meaning) != meaning:
            hint = "each function and each choice of words has one rule"
            raise error(f"the plugin {family.name} has two rules for `{name}`", None, hint)


def check_rule(phrase: Phrase) -> None:
    rule, sort = phrase.rule, phrase.declaration.sort
    if phrase.slot not in SLOTS_OF[sort]:
        hint = f"write `%extend {SLOTS_OF[sort][0]}:`"
        raise phrase.refusal(f"the rule of a {sort} cannot extend `{phrase.slot}`", hint)
    if not rule.startswith('"') and phrase.slot != "relation":
        hint = """as in @verb('"double" region')"""
        raise phrase.refusal("the rule must start with a word in double quotes", hint)
    for part in PART.finditer(rule):
        if part[2]:
            check_operand_name(phrase, part[2])
        elif part[1] != "," and not re.fullmatch(WORDS, part[0]):
            # A new sign could change how an existing program is split into tokens.
            raise phrase.refusal(f"{part[0]} is neither a word nor a comma")
    if signs := re.findall(r"[^\s\[\]]", PART.sub("", rule)):
        hint = f"an optional part is written `[...]`, and {CHOICE_HINT}"
        raise phrase.refusal(f"a rule cannot have `{signs[0]}` there", hint)


def check_operand_name(phrase: Phrase, name: str) -> None:
    known = [*OPERANDS, *phrase.family.choices]
    if name not in known:
        meant = nearest(name, known)
        hint = f"did you mean `{meant}`?" if meant else f'a word is written in quotes: "{name}"'
        hint += f"\nthe operands are {', '.join([*OPERANDS[:6], *CORE_CHOICES])}"
        raise phrase.refusal(f"the rule has `{name}`, which is no operand", hint)


def operands_in(phrase: Phrase) -> Iterator[tuple[str, bool]]:
    """The name of each operand in the rule, and whether it may be left out."""
    filled: list[bool] = []  # for each open bracket, whether an operand has come in it
    for piece in re.findall(r'"[^"]*"|\w+|[][]', phrase.rule):
        if piece == "[":
            filled.append(False)
        elif piece == "]" and not filled:
            raise phrase.refusal("the rule has a `]` without its `[`")
        elif piece == "]" and not filled.pop():
            hint = 'name it: `[twice]` and a line `!twice: "twice"` give a `bool` parameter'
            raise phrase.refusal("the function is not told of an optional word", hint)
        elif piece[0] not in '"]':
            filled = [True] * len(filled)
            yield piece, bool(filled)
    if filled:
        raise phrase.refusal("the rule has a `[` without its `]`")


def check_declaration(phrase: Phrase) -> None:
    if not inspect.getdoc(phrase.function):
        raise phrase.refusal("there is no docstring", "say what it does; `gridlang doc` shows that")
    if unknown := set((phrase.declaration.effects or "").split()) - set(EFFECTS):
        hint = f"the effects are {', '.join(EFFECTS)}, with spaces between them"
        raise phrase.refusal(f"`{min(unknown)}` is no effect", hint)


def check_operands(phrase: Phrase) -> None:
    written = list(operands_in(phrase))
    if len(written) != len(phrase.operands):
        names = ", ".join(name for name, _ in written) or "nothing"
        taken = ", ".join(parameter.name for parameter in phrase.operands) or "nothing"
        hint = "each operand goes to one parameter, in order; an `Area` parameter takes none"
        raise phrase.refusal(f"the rule gives {names}, but the function takes {taken}", hint)
    for (name, is_optional), parameter in zip(written, phrase.operands, strict=True):
        if fitting := misfit(phrase, name, is_optional, parameter):
            annotation = phrase.annotations[parameter.name]
            message = f"the operand `{name}` cannot go to `{parameter.name}: {annotation}`"
            raise phrase.refusal(message, f"the parameter needs {fitting}")


def misfit(phrase: Phrase, name: str, is_optional: bool, parameter: Parameter) -> str | None:
    """What the parameter would need in order to take this operand, or None if it can."""
    role, choice = parameter.role, phrase.family.choices.get(name)
    if choice is not None:
        is_flag = is_optional and "/" not in choice
        if role != "text" and not (is_flag and role == "bool"):
            return "the annotation `bool` or `str`" if is_flag else "the annotation `str`"
    elif name == "direction" and role != "Direction":
        return "the annotation `Direction`"
    elif name in ("region", "subject") and not role.startswith(("region", "box", "grid", "list")):
        return "the annotation `Region` or `Box`"
    elif role == "nothing":
        return "the annotation of a value"
    if is_optional and not (parameter.has_default or parameter.allows_none or role == "bool"):
        return "a default, since the operand may be left out"
    return None


def check_result(phrase: Phrase) -> None:
    sort, result = phrase.declaration.sort, phrase.result
    if sort == "verb" and result != "nothing":
        hint = "a verb changes its region with `write`; a phrase that gives a value is a `@maker`"
        raise phrase.refusal("a verb must return None", hint)
    if sort == "region" and not re.match(r"(list\[)?(region|box)\[", result):
        hint = "`area.region(positions)` makes one"
        raise phrase.refusal("a region must return `Region`, `Box` or a list of them", hint)
    may_be_none = read_annotation(phrase.annotations.get("return", ""))[1]
    if sort != "verb" and (result in ("nothing", *ROLES) or may_be_none):
        raise phrase.refusal(f"a {sort} cannot return `{phrase.annotations['return']}`")
    given = " ".join(parameter.role for parameter in phrase.parameters)
    for unknown, sources in ("Cell", "Cell|Area|IntArea|CurrentGrid"), ("Item", "Item"):
        if unknown in result and not re.search(rf"\b({sources})\b", given):
            hint = (
                "a region needs an `Area` or `Region` parameter to lie in; for cells of a fixed "
                "type, return `IntRegion`, `IntGrid` or `TextGrid`"
            )
            raise phrase.refusal("no parameter says what type of cells the result has", hint)
