"""Whether a function can reach its end, which one that returns a value must not.

This goes by the program's text. A condition counts as fixed only if it is a literal, as in
`while True` and `assert False`, and any other loop may make no pass at all.
"""

from __future__ import annotations

from gridlang.check.scopes import Definition, File
from gridlang.syntax import nodes

Exits = set[str]  # the ways out of a block: "end", "break", "continue" and "return"


def may_reach_its_end(definition: Definition) -> bool:
    return "end" in Flow().of_function(definition)


class Flow:
    def __init__(self) -> None:
        self.functions: dict[Definition, Exits] = {}

    def of_function(self, definition: Definition) -> Exits:
        if definition not in self.functions:
            self.functions[definition] = {"return"}  # what a recursive call is taken to do
            self.functions[definition] = self.of_block(definition.node.body, definition.file)
        return self.functions[definition]

    def of_block(self, block: nodes.Block, file: File) -> Exits:
        exits = {"end"}
        for statement in block:
            if "end" in exits:
                exits = exits - {"end"} | self.of_statement(statement, file)
        return exits

    def of_statement(self, node: nodes.Statement, file: File) -> Exits:
        match node:
            case nodes.Return():
                return {"return"}
            case nodes.Jump(word=word) if word != "pass":
                return {word} - {"stop"}
            case nodes.Assert(condition=condition) if truth_of(condition) is False:
                return set()
            case nodes.If():
                return self.of_choice(node, file)
            case nodes.AtOnce(body=body) | nodes.Trial(body=body):
                return self.of_block(body, file)
            case nodes.Compound(body=body):  # which may be a loop, or may hand a jump on
                inside = self.of_block(body, file)
                return inside | ({"end"} if inside - {"return"} else set())
            case nodes.Evaluate(
                value=nodes.Call(callee=nodes.Name(name="fail" | "refuse" as name))
            ) if file.is_library and not file.find(name):
                return set()
            case (
                nodes.While() | nodes.RepeatUntil() | nodes.For() | nodes.Repeat() | nodes.Search()
            ):
                inside = self.of_block(node.body, file)
                ends = "break" in inside or not is_endless(node)
                return inside & {"return"} | ({"end"} if ends else set())
            case nodes.Evaluate(value=value) if callee := callee_of(value, file):
                return {"end"} if self.of_function(callee) else set()
        return {"end"}

    def of_choice(self, node: nodes.If, file: File) -> Exits:
        exits = Exits()
        for condition, body in node.branches:
            if truth_of(condition) is not False:
                exits |= self.of_block(body, file)
            if truth_of(condition):
                return exits
        return exits | self.of_block(node.otherwise, file)


def truth_of(condition: nodes.Expression | None) -> bool | None:
    return bool(condition.value) if isinstance(condition, nodes.Literal) else None


def is_endless(loop: nodes.Statement) -> bool:
    if isinstance(loop, nodes.RepeatUntil):
        return truth_of(loop.condition) is False
    return isinstance(loop, nodes.While) and truth_of(loop.condition) is True


def callee_of(value: nodes.Expression, file: File) -> Definition | None:
    match value:
        case nodes.Call(callee=nodes.Name(name=name)):
            meaning = file.find(name)
        case nodes.Invoke(shape=shape):
            meaning = file.find(shape)
        case _:
            return None
    return meaning if isinstance(meaning, Definition) else None
