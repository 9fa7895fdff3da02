"""What the passes share: ways to build, copy, search and change a tree."""

from __future__ import annotations

from collections.abc import Callable, Hashable, Iterator, Mapping
from dataclasses import replace
from typing import Any, TypeVar

from gridlang.diagnostics import Span
from gridlang.ir import nodes as ir
from gridlang.ir.effects import reach
from gridlang.ir.types import BOOL, INT, NOTHING, Type

Node = TypeVar("Node", bound=ir.Node)
Change = Callable[[Any], Any]
Operand = ir.Expression | ir.Variable | int

INTEGERS = Type("list", INT)
INDICES = Type("seq", INT)
BLOCK_FIELDS = ("body", "otherwise")

# Building


def operand(span: Span, value: Operand) -> ir.Expression:
    if isinstance(value, ir.Variable):
        return ir.read(span, value)
    return (
        ir.const(span, value)
        if isinstance(value, int)
        else cloned(value)
        if is_atom(value)
        else value
    )


def prim(span: Span, type: Type, name: str, *arguments: Operand) -> ir.Prim:
    return ir.Prim(span, type, name, [operand(span, argument) for argument in arguments])


def do(span: Span, name: str, *arguments: Operand) -> ir.Do:
    return ir.Do(span, prim(span, NOTHING, name, *arguments))


def compare(span: Span, operators: str, *operands: Operand) -> ir.Compare:
    return ir.Compare(span, BOOL, operators.split(), [operand(span, side) for side in operands])


def negation(condition: ir.Expression) -> ir.Prim:
    return prim(condition.span, BOOL, "not", condition)


def field(whole: ir.Expression, number: int) -> ir.Prim:
    return prim(whole.span, whole.type.parts[number], "field", whole, number)


def named(value: ir.Expression, body: ir.Body, name: str) -> ir.Variable:
    """A new variable, which a statement added to `body` gives this value."""
    variable = ir.temporary(name, value.type)
    body.append(ir.Assign(value.span, variable, value))
    return variable


# Asking


def is_atom(node: ir.Node) -> bool:
    return isinstance(node, ir.Const) or (isinstance(node, ir.Read) and not node.doubtful)


def variable_of(node: ir.Node | None) -> ir.Variable | None:
    return node.variable if isinstance(node, ir.Read) else None


def reads_of(variable: ir.Variable, *roots: ir.Node) -> list[ir.Node]:
    return [node for node in ir.walk(*roots) if variable_of(node) is variable]


def is_cell(node: ir.Node, name: str, grid: ir.Variable, index: ir.Pattern) -> bool:
    """Whether the node is this primitive, on this index of this grid."""
    operands = node.children()[name == "grid.slot=" :][:2] if ir.is_prim(node, name) else []
    return [variable_of(operand) for operand in operands] == [grid, index]


def form_of(node: ir.Node) -> Hashable:
    """Equal for expressions of primitives that are written alike."""
    match node:
        case ir.Const(value=value):
            return (repr(value),)  # which tells 1 from 1.0
        case ir.Read(variable=variable):
            return variable
        case ir.Prim(name=name, arguments=arguments):
            return name, *map(form_of, arguments)
    return node


def cell_type(grid: ir.Variable | ir.Expression) -> Type:
    return grid.type.parts[0]


def size_of(*roots: ir.Node) -> int:
    return sum(1 for _ in ir.walk(*roots))


def height_of(*roots: ir.Node) -> int:
    height, level = 0, list(roots)
    while level:
        height, level = height + 1, [child for node in level for child in node.children()]
    return height


def everything(program: ir.Program) -> Iterator[ir.Node]:
    return ir.walk(*(statement for body in program.bodies() for statement in body))


def under(program: ir.Program, *blocks: type[ir.Statement]) -> set[ir.Node]:
    """The nodes that may run inside a block of one of these kinds, in called functions too."""
    found = [node for node in everything(program) if isinstance(node, blocks)]
    return set(reach(*(child for block in found for child in block.children())))


def blocks_of(node: ir.Node) -> list[ir.Body]:
    """The lists of statements that are the node's own, those of an `if`'s branches among them."""
    own = [block for name in BLOCK_FIELDS if type(block := vars(node).get(name)) is list]
    return [branch.body for branch in node.branches] + own if isinstance(node, ir.If) else own


def statements_in(body: ir.Body, into_loops: bool = True) -> Iterator[ir.Statement]:
    """The statements of a body and of its blocks, but not those inside its expressions."""
    for statement in body:
        yield statement
        if into_loops or not isinstance(statement, ir.Loop):
            for block in blocks_of(statement):
                yield from statements_in(block, into_loops)


def head_of(loop: ir.Node) -> list[ir.Expression]:
    """What a loop works out once, before its first pass."""
    return [vars(loop)[name] for name in ("source", "count", "starts") if name in vars(loop)]


# Changing


def cloned(node: Node) -> Node:
    copy = object.__new__(type(node))
    copy.__dict__.update(node.__dict__)
    copy.map_children(cloned)
    return copy


def bottom_up(node: Node, change: Change) -> Node:
    """The node after `change` has been applied to everything in it, innermost first."""
    if node.child_fields:
        node.map_children(lambda child: bottom_up(child, change))
    changed: Node = change(node)
    return changed


def rewrite(program: ir.Program, change: Change) -> None:
    for body in program.bodies():
        body[:] = [bottom_up(statement, change) for statement in body]


def replace_statements(body: ir.Body, change: Callable[[Any], ir.Body | None]) -> ir.Body:
    """The body with what `change` gives, if anything, for each of its `statements_in`."""
    changed: ir.Body = []
    for statement in body:
        replacement = change(statement)
        if replacement is None:
            for block in blocks_of(statement):
                block[:] = replace_statements(block, change)
        changed += [statement] if replacement is None else replacement
    return changed


def ungrouped(body: ir.Body) -> ir.Body:
    return replace_statements(
        body, lambda node: ungrouped(node.body) if isinstance(node, ir.Group) else None
    )


def substituted(node: Node, values: Mapping[ir.Variable, ir.Expression]) -> Node:
    """The node with these expressions in place of the variables."""

    def change(part: ir.Node) -> ir.Node:
        if isinstance(part, ir.Read) and part.variable in values:
            return cloned(values[part.variable])
        return part

    return bottom_up(node, change)


def applied(formula: ir.Formula, values: list[ir.Expression], span: Span) -> ir.Expression:
    """The formula for these values. It has variables of its own, since two may be under way.

    Those that `:=` and `like` assign belong to the code round it.
    """
    formula = cloned(formula)
    bound = [variable for node in ir.walk(formula) for variable in node.binds()]
    fresh = {v: replace(v) for v in bound if not (v.is_global or v.volatile)}
    for node in ir.walk(formula):
        rename(node, fresh)
    pronouns = zip(formula.target, values, strict=True)
    return ir.after([ir.Assign(span, *pair) for pair in pronouns], formula.result)


def variables_named(node: ir.Node) -> list[ir.Variable]:
    """The variables in the node's own fields, whatever it does with them."""
    patterns = (v for v in vars(node).values() if isinstance(v, ir.Variable | tuple))
    return [] if isinstance(node, ir.Const) else [v for p in patterns for v in within(p)]


def within(value: object) -> list[ir.Variable]:
    if isinstance(value, tuple):
        return [variable for part in value for variable in within(part)]
    return [value] if isinstance(value, ir.Variable) else []


def rename(node: ir.Node, replacements: Mapping[ir.Variable, ir.Variable]) -> None:
    """Put other variables into the node's own fields."""

    def renamed(value: Any) -> Any:
        if isinstance(value, ir.Variable):
            return replacements.get(value, value)
        return tuple(map(renamed, value)) if type(value) is tuple else value

    if not isinstance(node, ir.Const):
        vars(node).update({name: renamed(value) for name, value in vars(node).items()})
