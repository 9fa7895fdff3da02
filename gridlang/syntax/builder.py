"""The parse tree to typed nodes. Each method is named after the rule in core.lark that it builds.

This is the only place that knows the rules' names and the order of their children.

What is missing from a broken line, or cannot be built, becomes the name `nodes.MISSING`.
"""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

from gridlang.diagnostics import Diagnostic, GridlangError, Source, Span, error
from gridlang.syntax import nodes, strings
from gridlang.syntax.automaton import Tree
from gridlang.syntax.lexer import Token
from gridlang.syntax.limits import MAX_CLAUSES, MAX_LITERAL_DIGITS
from gridlang.syntax.nodes import Block, Expression, Name, Node, Words
from gridlang.syntax.rules import Rule, is_binder

# Rules whose children are simply the fields of a node.
PLAIN: dict[str, Callable[..., Node]] = {
    "evaluate": nodes.Evaluate,
    "return_": nodes.Return,
    "assert_": nodes.Assert,
    "global_": nodes.Global,
    "del_": nodes.Del,
    "starred": nodes.Starred,
    "named": nodes.Named,
    "record": nodes.Record,
    "while_": nodes.While,
    "repeat_until": nodes.RepeatUntil,
    "search": nodes.Search,
    "trial": nodes.Trial,
    "conditional": nodes.Conditional,
    "filtered": nodes.Where,
    "except_": nodes.Except,
    "of": nodes.Of,
    "standing": nodes.Standing,
    "index": nodes.Index,
    "attribute": nodes.Attribute,
    "each": nodes.Each,
}
BLOCKS = {"start", "block"}
LISTS = {"names", "parameters", "arguments", "items"}
PAIRS = {"branch", "parameter", "annotated", "keyword", "field"}
MARKS = {"binder", "assigned", "received", "template", "defined"}
TOO_LARGE = 10**MAX_LITERAL_DIGITS


class Builder:
    def __init__(
        self, source: Source, rules: dict[str, Rule], parse_hole: Callable[[Span], Expression]
    ) -> None:
        self.source = source
        self.rules = rules
        self.parse_hole = parse_hole
        self.errors: list[Diagnostic] = []

    def build(self, tree: Tree | Token | None) -> Any:
        if tree is None:
            return None
        span = Span(self.source, tree.start, tree.end)
        try:
            return self.token(span, tree) if isinstance(tree, Token) else self.rule(span, tree)
        except GridlangError as problem:
            self.errors += problem.diagnostics
            return Name(span, nodes.MISSING)

    def rule(self, span: Span, tree: Tree) -> Any:
        if tree.name == "!":
            return Words(span, " ".join(words_in(tree)).replace(" - ", "-"))
        children = [self.build(child) for child in tree.children()]
        if tree.name.startswith("@"):
            return phrase(span, self.rules[tree.name[1:]], children)
        if tree.name in BLOCKS:
            return [self.statement(child) for child in children]
        if tree.name in MARKS:
            return children[0]
        if tree.name in LISTS:
            return children
        if tree.name in PAIRS:
            return tuple(children)
        if tree.name in PLAIN:
            return PLAIN[tree.name](span, *children)
        return getattr(self, "build_" + tree.name.rstrip("_"))(span, *children)

    def token(self, span: Span, token: Token) -> Expression:
        if token.kind == "INTEGER":
            return nodes.Literal(span, integer_at(span))
        if token.kind == "FLOAT":
            return nodes.Literal(span, float_at(span))
        if token.kind == "STRING":
            return nodes.Literal(span, strings.unescape(strings.inside_quotes(span)))
        if token.kind == "FSTRING":
            return self.fstring(span)
        return (Name if token.kind in ("NAME", "KIND") else Words)(
            span, token.text or nodes.MISSING
        )

    def fstring(self, span: Span) -> nodes.FString:
        parts: list[tuple[Expression, str]] = []
        for part in strings.fstring_parts(strings.inside_quotes(span)):
            if isinstance(part, tuple):
                parts.append((self.parse_hole(part[0]), part[1]))
            elif part:
                parts.append((nodes.Literal(span, part), ""))
        return nodes.FString(span, parts)

    def statement(self, built: nodes.Statement | Expression) -> nodes.Statement:
        return nodes.Evaluate(built.span, built) if isinstance(built, Expression) else built

    # Statements

    def build_assign(self, span: Span, *sides: Expression) -> nodes.Assign:
        return nodes.Assign(span, list(sides[:-1]), sides[-1])

    def build_augment(self, span: Span, target: Expression, sign: Words, value: Expression) -> Node:
        return nodes.Augment(span, target, sign.text[:-1], value)

    def build_read(self, span: Span, *targets: Expression) -> nodes.Read:
        return nodes.Read(span, list(targets))

    def build_print(
        self, span: Span, value: Expression | None = None, aligned: Words | None = None
    ) -> Node:
        if isinstance(value, nodes.Display) and value.kind == "tuple":
            return nodes.Print(span, value.items, aligned is not None)
        return nodes.Print(span, [value] if value else [], aligned is not None)

    def build_go(self, span: Span, state: Expression, word: Words | None, cost: Any) -> nodes.Go:
        return nodes.Go(span, state, cost, word is not None and word.text == "crossing")

    def build_use(self, span: Span, path: Expression) -> Node:
        return nodes.Use(span, str(path.value)) if isinstance(path, nodes.Literal) else path

    def build_piece(self, span: Span, name: Name, *fields: Any) -> nodes.Piece:
        pairs = [field for field in fields if isinstance(field, tuple)]  # but for a broken line
        return nodes.Piece(span, name, [pair[0] for pair in pairs], [pair[-1] for pair in pairs])

    def build_carrying(self, span: Span, verb: Expression, pieces: Expression) -> nodes.Carrying:
        if isinstance(pieces, nodes.Display) and pieces.kind == "tuple":
            return nodes.Carrying(span, verb, pieces.items)
        return nodes.Carrying(span, verb, [pieces])

    def build_targets(self, span: Span, *targets: Expression) -> Expression:
        return self.build_tuple(span, *targets) if len(targets) > 1 else targets[0]

    def build_jump(self, span: Span, word: Words) -> nodes.Jump:
        return nodes.Jump(span, word.text)

    def build_invoke(self, span: Span, *pieces: Expression | None) -> nodes.Invoke:
        given = [piece for piece in pieces if piece is not None]
        shape = tuple(piece.text if isinstance(piece, Words) else None for piece in given)
        return nodes.Invoke(span, shape, [piece for piece in given if not isinstance(piece, Words)])

    def build_if(self, span: Span, *parts: Any) -> nodes.If:
        return nodes.If(span, list(parts[:-1]), parts[-1] or [])

    def build_for(
        self, span: Span, target: Expression, source: Expression, once: Words | None, body: Block
    ) -> nodes.Statement:
        loop = nodes.For(span, target, source, body)
        return nodes.AtOnce(once.span, [loop]) if once else loop

    def build_repeat(self, span: Span, count: Expression, skips: Words | None, body: Block) -> Node:
        return nodes.Repeat(span, count, skips is not None, body)

    def build_repeat_until_stable(self, span: Span, counter: Name | None, body: Block) -> Node:
        return nodes.RepeatUntil(span, None, counter, body)

    def build_at_once(self, span: Span, once: Words, body: Block) -> nodes.AtOnce:
        return nodes.AtOnce(once.span, body)

    def build_def(self, span: Span, name: Name, parameters: Any, cached: Any, body: Block) -> Node:
        named = [(parameter, default) for parameter, *_, default in parameters or []]
        annotations = {found[0].name: found[1].span for found in parameters or [] if len(found) > 2}
        return nodes.Def(span, name, named, body, None, cached is not None, annotations)

    def build_hole(self, span: Span, name: Name) -> nodes.Display:
        return nodes.Display(span, "hole", [name])

    def build_operation(self, span: Span, *parts: Any) -> nodes.Def:
        *header, body = parts
        shape = tuple(piece.name if isinstance(piece, Name) else None for piece in header)
        for number, piece in enumerate(header):
            if shape[number] is None and (number == 0 or shape[number - 1] is None):
                hint = "start with a word and part the holes with words: `bomb at {p} radius {k}`"
                raise error("a hole needs a word before it", piece.span, hint)
        whole = Span(self.source, header[0].span.start, header[-1].span.end)
        holes = [(piece.items[0], None) for piece in header if not isinstance(piece, Name)]
        return nodes.Def(span, Name(whole, header[0].name), list(holes), body, shape)

    # Expressions

    def build_or(self, span: Span, left: Expression, right: Expression) -> nodes.Logic:
        return nodes.Logic(span, "or", left, right)

    def build_and(self, span: Span, left: Expression, right: Expression) -> nodes.Logic:
        return nodes.Logic(span, "and", left, right)

    def build_not(self, span: Span, operand: Expression) -> nodes.Unary:
        return nodes.Unary(span, "not", operand)

    def build_unary(self, span: Span, sign: Words, operand: Expression) -> Expression:
        if sign.text == "-" and isinstance(operand, nodes.Literal) and type(operand.value) is int:
            return nodes.Literal(span, -operand.value)
        return nodes.Unary(span, sign.text, operand)

    def build_binary(self, span: Span, left: Expression, sign: Words, right: Expression) -> Node:
        return nodes.Binary(span, sign.text, left, right)

    def build_compare(self, span: Span, *parts: Any) -> nodes.Compare:
        return nodes.Compare(span, [sign.text for sign in parts[1::2]], list(parts[::2]))

    def build_like(self, span: Span, subject: Expression, pattern: Expression) -> Node:
        if not isinstance(pattern, nodes.Literal):
            return pattern
        return nodes.Like(span, subject, *strings.like_pattern(strings.inside_quotes(pattern.span)))

    def build_call(self, span: Span, callee: Expression, arguments: list[Any] | None) -> nodes.Call:
        call = nodes.Call(span, callee, [], [])
        for argument in arguments or []:
            if isinstance(argument, tuple):
                call.keywords.append(argument)
            elif call.keywords:
                raise error("this must come before the named arguments", argument.span)
            else:
                call.arguments.append(argument)
        return call

    def build_slice(self, span: Span, subject: Expression, *bounds: Expression | None) -> Node:
        return nodes.Slice(span, subject, [*bounds, None, None][:3])

    def build_truth(self, span: Span, word: Words) -> nodes.Literal:
        return nodes.Literal(span, word.text == "True")

    def build_tuple(self, span: Span, *items: Expression) -> nodes.Display:
        return nodes.Display(span, "tuple", list(items))

    build_entry = build_tuple

    def build_list(self, span: Span, items: list[Expression] | None) -> nodes.Display:
        return nodes.Display(span, "list", items or [])

    def build_set(self, span: Span, items: list[Expression]) -> nodes.Display:
        return nodes.Display(span, "set", items)

    def build_map(self, span: Span, *entries: Expression) -> nodes.Display:
        return nodes.Display(span, "map", list(entries))

    def build_clauses(self, span: Span, *clauses: Node) -> list[Node]:
        if len(clauses) > MAX_CLAUSES:
            message = f"this comprehension has more than {MAX_CLAUSES} `for`s and `if`s"
            place = clauses[MAX_CLAUSES].span
            self.errors.append(Diagnostic(message, place, "give a part of it a name"))
        return list(clauses[:MAX_CLAUSES])

    def build_generator(self, span: Span, item: Expression, clauses: Any) -> nodes.Comprehension:
        return nodes.Comprehension(span, "list", item, clauses)

    def build_set_comprehension(self, span: Span, inner: nodes.Comprehension) -> Node:
        return nodes.Comprehension(span, "set", inner.item, inner.clauses)

    def build_map_comprehension(self, span: Span, entry: Expression, clauses: Any) -> Node:
        return nodes.Comprehension(span, "map", entry, clauses)


def phrase(span: Span, rule: Rule, children: list[Any]) -> Node:
    if rule.slot == "primary":
        check_end(span, children)
    if rule.slot != "compound":
        return nodes.Phrase(span, rule, children)
    *written, (_, body) = zip(rule.operands, children, strict=True)
    operands = [child for (operand, _), child in written if not is_binder(operand)]
    targets = [child for (operand, _), child in written if is_binder(operand)]
    header = Span(span.source, span.start, header_end(span, [*filter(None, children[:-1])]))
    return nodes.Compound(span, nodes.Phrase(header, rule, operands), targets, body)


def header_end(span: Span, operands: list[Node]) -> int:
    """Where the colon of a block is."""
    colon = span.source.text.find(":", operands[-1].span.end if operands else span.start, span.end)
    return span.end if colon < 0 else colon


def check_end(span: Span, operands: list[Any]) -> None:
    """Refuse `perimeter of row n - 1`, whose arithmetic could belong to either phrase."""
    last = next(filter(None, reversed(operands)), None)
    while isinstance(last, nodes.Phrase | nodes.Of | nodes.Except):
        last = [None, *last.children()][-1]
    if isinstance(last, nodes.Binary) and last.span.end == span.end:
        text, start, middle = (
            span.text,
            last.span.start - span.start,
            last.left.span.end - span.start,
        )
        middle = len(text[: text.index(last.operator, middle)].rstrip())
        hint = f"write `({text[:middle]}){text[middle:]}` or `{text[:start]}({text[start:]})`"
        raise error(f"this `{last.operator}` could be inside the phrase or after it", span, hint)


def integer_at(span: Span) -> int:
    text = span.text
    if len(text) <= MAX_LITERAL_DIGITS:
        value = int(text, 0 if text[1:2].isalpha() else 10)
        if value < TOO_LARGE:  # which a shorter hexadecimal number may not be
            return value
    message = f"this number has more than {MAX_LITERAL_DIGITS} digits"
    raise error(message, span, "compute it, or read it from the input")


def float_at(span: Span) -> float:
    if float(span.text) == float("inf"):
        raise error("this number is too large for a float", span, "the largest is about 1.8e308")
    return float(span.text)


def words_in(tree: Tree) -> list[str]:
    words: list[str] = []
    for child in tree.children():
        if child is not None:
            words += words_in(child) if isinstance(child, Tree) else [child.text]
    return words
