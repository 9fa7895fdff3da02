"""What can be known of a text without running it, however unfinished it is."""

from __future__ import annotations

from functools import cached_property
from itertools import pairwise

from gridlang.check.checker import examine
from gridlang.diagnostics import MAX_ERRORS, Diagnostic, GridlangError, Source, Span
from gridlang.driver.compiler import room_to_recurse
from gridlang.driver.language import Language
from gridlang.ir.types import Type
from gridlang.syntax import nodes
from gridlang.syntax.files import Reader
from gridlang.syntax.lexer import Token
from gridlang.syntax.loader import Loader, Parsed, start_of
from gridlang.tools.editor.cascades import Doubts
from gridlang.tools.editor.symbols import Symbols

Types = dict[Span, list[Type]]  # within a function, one for each way that it is called


class Analysis:
    """Making one parses the source. The rest is worked out when it is first asked for."""

    def __init__(self, language: Language, source: Source, reader: Reader | None = None) -> None:
        self.language, self.source = language, source
        self.loader = Loader(language, reader)
        try:
            with room_to_recurse(source):
                self.parsed = self.loader.parse(source)
        except GridlangError as problem:
            self.parsed = Parsed(
                source, language.vocabulary, [], [], errors=list(problem.diagnostics)
            )

    @cached_property
    def checked(self) -> tuple[list[Diagnostic], Types]:
        try:
            with room_to_recurse(self.source):
                errors, found = examine(self.parsed.module, self.language.registry)
        except GridlangError as problem:
            return list(problem.diagnostics), {}
        types: Types = {}
        for span, type in found:
            if type.name != "?":
                types.setdefault(span, []).append(type)
        return errors, types

    @cached_property
    def errors(self) -> list[Diagnostic]:
        """The syntax errors, and each of the checker's that cannot follow from them."""
        syntax, parsed = self.parsed.errors, self.parsed
        if not syntax:
            return self.checked[0]
        is_own = all(error.span and error.span.source is self.source for error in syntax)
        has_its_files = all(module.body for module in parsed.module.uses.values())
        if not (parsed.lines and is_own and has_its_files and len(syntax) < MAX_ERRORS):
            return syntax
        doubts = Doubts(self.language.vocabulary, parsed, self.tokens)
        others = [error for error in self.checked[0] if not doubts.cover(error)]
        return sorted(syntax + others, key=start_of)

    def types_of(self, node: nodes.Node) -> list[Type]:
        """Each different type that the checker found for an expression or a name."""
        spans = [node.span]
        if isinstance(node, nodes.Name) and (symbol := self.symbols.of(node)):
            spans += [self.symbols.wholes.get(use, use).span for use in symbol.uses]
        types = (type for span in spans for type in self.checked[1].get(span, []))
        return list({str(type): type for type in types}.values())

    @cached_property
    def symbols(self) -> Symbols:
        with room_to_recurse(self.source):
            return Symbols(self.parsed.module, lambda node: self.checked[1].get(node.span, []))

    @cached_property
    def tokens(self) -> list[tuple[Token, str]]:
        """Each token that was parsed, with its rule. An f-string comes before those in it."""
        found = [read for tree in self.parsed.trees for read in tree.tokens()]
        return sorted(found, key=lambda read: read[0].start)

    @cached_property
    def members(self) -> set[int]:
        """Where the tokens start that follow a dot."""
        return {name.start for (dot, _), (name, _) in pairwise(self.tokens) if dot.text == "."}

    def token_at(self, offset: int) -> tuple[Token, str] | None:
        """The token under a cursor. One just after a word counts as on the word."""
        touched = [read for read in self.tokens if read[0].start <= offset <= read[0].end]
        words = [read for read in touched if read[0].kind == "NAME" or read[0].text.isidentifier()]
        return (words or touched)[-1] if touched else None

    def nodes_at(self, offset: int) -> list[nodes.Node]:
        """The nodes that lie round a place, the innermost first."""
        every = nodes.walk(*self.parsed.module.body)
        return [node for node in every if node.span.start <= offset < node.span.end][::-1]
