"""A phrase: its rule, and what the parameters of its function ask of the operands."""

from __future__ import annotations

import re
import textwrap
from collections.abc import Iterator
from dataclasses import dataclass

from gridlang.diagnostics import GridlangError, Span, error, nearest
from gridlang.ir.phrases import Parameter
from gridlang.registry.annotations import ANNOTATIONS_HINT, read_annotation
from gridlang.syntax import nodes
from gridlang.syntax.lexer import RULE_LINE
from gridlang.syntax.rules import AREAS, REGIONS, Choice, Operand, Rule, shown

# What an operand is taken as, when its parameter has no annotation. Any other is taken as it is.
USUAL_ROLES = {
    **dict.fromkeys(REGIONS, "region[Any]"),
    "condition": "Condition",
    "formula": "Formula",
    "direction": "Direction",
    "block": "Block",
}


@dataclass(eq=False)
class Phrase:
    """`promises` are the words that its `def` gives to `core.promise`."""

    rule: Rule
    parameters: tuple[Parameter, ...]
    doc: str
    promises: frozenset[str] = frozenset()

    @property
    def operands(self) -> list[Parameter]:
        """The parameters that the program gives."""
        return [parameter for parameter in self.parameters if parameter.role not in AREAS]

    @property
    def origin(self) -> str:
        """Where it comes from, if it is not built in."""
        source = self.rule.span.source
        return "" if source.is_built_in else re.sub(r"\.lark$", ".grid", source.name)


def phrase_of(rule: Rule, definition: nodes.Def) -> Phrase:
    """The phrase whose meaning is a `def`. It refuses one whose parameters do not suit the rule."""
    names = [name for name, _ in definition.parameters]
    roles = {name: role_of(span) for name, span in definition.annotations.items()}
    taking = [name for name in names if roles.get(name.name) not in AREAS]
    if problem := count_problem(rule, [name.name for name in taking]):
        raise error(problem[0], definition.name.span, problem[1])
    for name, (operand, is_optional) in zip(taking, rule.arguments, strict=True):
        role = roles.setdefault(name.name, usual_role(operand, is_optional))
        if need := misfit(operand, is_optional, role):
            raise error(f"`{name.name}` cannot take its operand", name.span, f"it needs {need}")
    parameters = tuple(
        Parameter(name.name, roles[name.name], default is not None)
        for name, default in definition.parameters
    )
    return Phrase(rule, parameters, comment_above(definition.span), promises_of(definition))


def phrases_in(module: nodes.Module) -> Iterator[Phrase]:
    """A file's own phrases."""
    functions = functions_in(module)
    for rule in module.rules:
        if rule.name not in functions:
            raise no_function(rule, module)
        yield phrase_of(rule, functions[rule.name])


def functions_in(module: nodes.Module) -> dict[str, nodes.Def]:
    return {d.name.name: d for d in module.body if isinstance(d, nodes.Def) and not d.shape}


def no_function(rule: Rule, module: nodes.Module) -> GridlangError:
    others = functions_in(module).keys() - {other.name for other in module.rules}
    home = re.sub(r"\.lark$", ".grid", rule.span.source.name)
    hint = f"write `def {rule.name}(...):` at the top level of {home}"
    if meant := nearest(rule.name, others):
        hint = f"is it `{meant}`? The name after `->` and that of the `def` must be the same"
    return error(f"this rule has no function `{rule.name}`", rule.span, hint)


def role_of(annotation: Span) -> str:
    role, allows_none = read_annotation(annotation.text)
    if role in (None, "nothing") or allows_none:
        raise error(f"`{annotation.text}` is no annotation", annotation, ANNOTATIONS_HINT)
    return role


def usual_role(operand: Operand | Choice, is_optional: bool) -> str:
    if isinstance(operand, Choice):
        return "bool" if is_optional and len(operand.spellings) == 1 else "text"
    return USUAL_ROLES.get(operand.kind, "any")


def count_problem(rule: Rule, names: list[str]) -> tuple[str, str] | None:
    """A message and a hint, unless these parameters are as many as the rule's operands."""
    if len(names) == len(rule.arguments):
        return None
    given = ", ".join(shown(operand).lower() for operand, _ in rule.arguments) or "nothing"
    hint = "each operand goes to one parameter, in order"
    return f"the rule gives {given}, but the function takes {', '.join(names) or 'nothing'}", hint


def misfit(operand: Operand | Choice, is_optional: bool, role: str) -> str | None:
    """What a parameter of this role would need in order to take the operand, or None if it can."""
    if isinstance(operand, Choice):
        is_flag = usual_role(operand, is_optional) == "bool"
        if role != "text" and not (is_flag and role == "bool"):
            return "the annotation `bool` or `str`" if is_flag else "the annotation `str`"
    elif operand.kind == "direction" and role != "Direction":
        return "the annotation `Direction`"
    elif operand.kind == "block" and role != "Block":
        return "no annotation, since it is the block"
    elif operand.kind in REGIONS and not role.startswith(
        ("region", "box", "grid", "list", "Region")
    ):
        return "the annotation `Region` or `Box`"
    return "the annotation of a value" if role == "nothing" else None


def promises_of(definition: nodes.Def) -> frozenset[str]:
    match definition.body[0]:
        case nodes.Evaluate(value=nodes.Call(callee=callee, arguments=words)) if (
            callee.span.text == "core.promise"
        ):
            return frozenset(str(word.value) for word in words if isinstance(word, nodes.Literal))
    return frozenset()


def comment_above(place: Span) -> str:
    """The comment just above a definition. The lines of its rule may stand among it."""
    above, comment = place.source.text[: place.start].split("\n")[:-1], list[str]()
    while above and (above[-1].startswith("#") or re.match(RULE_LINE, above[-1])):
        if (line := above.pop()).startswith("#"):
            comment.insert(0, line[1:])
    return textwrap.dedent("\n".join(comment))
