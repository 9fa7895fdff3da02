"""Reading a program, and the files that it brings in with `use`."""

from __future__ import annotations

import os
import re
from bisect import bisect_right
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Protocol

from gridlang.diagnostics import MAX_ERRORS, Diagnostic, GridlangError, Source, Span, error, span_at
from gridlang.runtime.faults import InputFault
from gridlang.runtime.io.decoding import decode, roughly_decode, tidy
from gridlang.syntax import nodes, strings
from gridlang.syntax.automaton import Tree
from gridlang.syntax.bindings import Bindings, Locals
from gridlang.syntax.builder import Builder
from gridlang.syntax.files import Disk, Reader
from gridlang.syntax.lexer import Token, span_of
from gridlang.syntax.limits import MAX_SOURCE_CHARACTERS, MAX_USE_DEPTH
from gridlang.syntax.lines import Line, logical_lines
from gridlang.syntax.parser import Parser
from gridlang.syntax.prebind import prebind
from gridlang.syntax.rule_reader import lines_of, read_rules
from gridlang.syntax.rules import AREAS, Rule
from gridlang.syntax.vocabulary import Vocabulary

CORE = "core"  # the name by which a file asks for the primitives
LIBRARY_NAME = re.compile(r"\w[\w-]*")

MAX_SOURCE_BYTES = 4 * MAX_SOURCE_CHARACTERS + 4  # enough for the longest source in any encoding


def source_from(data: bytes | str, name: str, path: str | None = None) -> Source:
    """A source from a file's bytes or from text, with its line ends and spaces made plain."""
    try:
        fits = len(data) <= MAX_SOURCE_BYTES
        text = tidy(data if isinstance(data, str) else decode(data)) if fits else ""
    except InputFault as fault:
        assert isinstance(data, bytes)
        shown = Source(name, tidy(roughly_decode(data)))
        raise error(fault.message, span_at(shown, fault.line, fault.column), fault.hint) from None
    if not fits or len(text) > MAX_SOURCE_CHARACTERS:
        message = f"{name} has more than {MAX_SOURCE_CHARACTERS} characters"
        raise error(message, None, "is it the program? Large data belongs in the input")
    return Source(name, text, path)


@dataclass(eq=False)
class Parsed:
    """All that is known of one file's text. With `errors`, its trees have what could be read."""

    source: Source
    vocabulary: Vocabulary  # with the rules of this file and of those that it uses
    lines: list[Line]
    comments: list[Token]
    bindings: Bindings = field(default_factory=Bindings)  # also what it offers to its users
    rules: list[Rule] = field(default_factory=list)  # likewise
    scopes: list[Locals] = field(default_factory=list)  # one for each line
    trees: list[Tree] = field(default_factory=list)  # the file's, then those of f-strings' holes
    module: nodes.Module = field(default_factory=lambda: nodes.Module([], {}))
    errors: list[Diagnostic] = field(default_factory=list)

    def line_at(self, offset: int) -> int:
        """The number of the last logical line that starts no later than this; -1 if none does."""
        return bisect_right(self.lines, offset, key=lambda line: line.tokens[0].start) - 1


class Dialects(Protocol):
    """What the loader asks of the language."""

    def vocabulary_with(self, rules: Sequence[Rule]) -> Vocabulary:
        """The vocabulary that also has these rules. It refuses one that has a conflict."""

    def rules_beside(self, path: str) -> str | None:
        """The path of the `.lark` file that would belong to a `.grid` file."""

    def library(self, name: str, place: Span) -> str | None:
        """The path of an installed library; None for a loaded plugin. Any other is refused."""


class Loader:
    """Parses one program. Each file is parsed once, however many others use it."""

    def __init__(self, language: Dialects, reader: Reader | None = None) -> None:
        self.language = language
        self.reader = reader or Disk()
        self.loaded: dict[str, Parsed] = {}
        self.open: list[Source] = []
        self.files: dict[str, bytes | None] = {}  # what each file that it looked for held

    def load(self, source: Source) -> tuple[nodes.Module, Vocabulary]:
        """The tree of a source that has no errors, and the vocabulary that it was read with."""
        parsed = self.parse(source)
        if parsed.errors:
            raise GridlangError(*parsed.errors)
        return parsed.module, parsed.vocabulary

    def parse(self, source: Source) -> Parsed:
        """As much as can be made of a source. Only one that is past a limit raises an error."""
        vocabulary = self.language.vocabulary_with(())
        lexed = vocabulary.lexer.lex(Span(source, 0, len(source.text)))
        parsed = Parsed(source, vocabulary, logical_lines(lexed), lexed.comments)
        self.open.append(source)
        problems = self.bring_in(parsed)
        self.open.pop()
        module, problems = parsed.module, problems or self.add_rules(parsed)
        own = vocabulary.rules.values() if source.is_built_in else module.rules
        of_phrases = {rule.name for rule in own}
        parsed.scopes = prebind(
            parsed.vocabulary, source, parsed.lines, parsed.bindings, of_phrases
        )
        module.body, errors = self.build(parsed, parsed.lines, parsed.scopes)
        label_operands(module.rules, module.body)
        # Without a file that it uses, a program's own lines may only seem to be wrong.
        parsed.errors = (problems or errors)[:MAX_ERRORS]
        return parsed

    def add_rules(self, parsed: Parsed) -> list[Diagnostic]:
        """Extend a file's vocabulary by its own rules, which stand in it or in a file beside it."""
        source = parsed.source
        lines = [span_of(source, line) for line in parsed.comments if line.kind == "rule"]
        try:
            if source.path and (path := self.language.rules_beside(source.path)):
                name = os.path.splitext(source.name)[0] + ".lark"
                if (data := self.read(path, name, None)) is not None:
                    lines = lines_of(source_from(data, name, path)) + lines
            parsed.module.rules = read_rules(lines)
            parsed.rules = list(dict.fromkeys(parsed.rules + parsed.module.rules))
            parsed.vocabulary = self.language.vocabulary_with(parsed.rules)
        except GridlangError as problem:
            return list(problem.diagnostics)
        return []

    def build(
        self, parsed: Parsed, lines: list[Line], scopes: list[Locals]
    ) -> tuple[nodes.Block, list[Diagnostic]]:
        parser = Parser(parsed.vocabulary, parsed.source, parsed.bindings)
        builder = Builder(
            parsed.source, parsed.vocabulary.rules, lambda hole: self.build_hole(parsed, hole)
        )
        parsed.trees.append(tree := parser.parse(lines, scopes))
        body = builder.build(tree)
        broken = {parsed.line_at(line.tokens[0].start) for line in parser.broken}
        more = [found for found in builder.errors if parsed.line_at(start_of(found)) not in broken]
        return body, sorted(parser.errors + more, key=start_of)

    def build_hole(self, parsed: Parsed, hole: Span) -> nodes.Expression:
        lines = logical_lines(parsed.vocabulary.lexer.lex(hole))
        around = parsed.scopes[parsed.line_at(hole.start)]
        scopes = prebind(
            parsed.vocabulary, parsed.source, lines, Bindings(kinds=parsed.bindings.kinds)
        )
        body, errors = self.build(parsed, lines, [(*around, *own) for own in scopes])
        if errors:
            raise GridlangError(*errors)
        if len(body) != 1 or not isinstance(body[0], nodes.Evaluate):
            raise error("expected a value between `{` and `}`", hole)
        return body[0].value

    def bring_in(self, parsed: Parsed) -> list[Diagnostic]:
        """Parse the files that this one uses, and say what is wrong with them."""
        problems: list[Diagnostic] = []
        for line in parsed.lines:
            first, second = line.tokens[:2]
            if line.depth == 0 and first.text == "use" and second.kind == "STRING":
                try:
                    place = span_of(parsed.source, second)
                    path = strings.unescape(strings.inside_quotes(place))
                    parsed.module.uses[path] = nodes.Module([], {})
                    if path == CORE:
                        parsed.module.uses_core = place
                    used = None if path == CORE else self.use(path, place)
                except GridlangError as problem:
                    problems += problem.diagnostics
                    continue
                if used is not None:
                    parsed.module.uses[path] = used.module
                    parsed.rules += used.rules
                    parsed.bindings.include(used.bindings)
                    problems += used.errors
        return list(dict.fromkeys(problems))

    def use(self, written: str, place: Span) -> Parsed | None:
        """A file by its path, or an installed library by its name. A plugin gives None."""
        user = place.source
        if LIBRARY_NAME.fullmatch(written):
            path, name = self.language.library(written, place), f"{written}.grid"
            if path is None:
                return None
        elif "\0" in written or not written.endswith(".grid"):
            hint = "a plugin is loaded with `--plugin`, and is then named without its `.py`"
            raise error("`use` takes a `.grid` file or the name of a library", place, hint)
        else:
            path = os.path.abspath(os.path.join(os.path.dirname(user.path or ""), written))
            folder = os.path.dirname(user.name) if user.path else ""
            name = os.path.normpath(os.path.join(folder, written))
        real = self.reader.resolve(path)
        self.check_chain(real, name, place)
        if (data := self.read(path, name, place)) is None:
            hint = "the path is taken from the folder of the file that has the `use`"
            raise error(f"there is no file {name}", place, hint)
        if real not in self.loaded:
            self.loaded[real] = self.parse(source_from(data, name, path))
        return self.loaded[real]

    def check_chain(self, real: str, name: str, place: Span) -> None:
        """Refuse a file that would close a circle of `use`s, or make their chain too long."""
        chain = [self.reader.resolve(source.path) if source.path else "" for source in self.open]
        if real in chain:
            circle = " uses ".join(source.name for source in self.open[chain.index(real) :])
            hint = "move what they share into a file of its own"
            raise error(f"these files use each other: {circle} uses {name}", place, hint)
        if len(chain) > MAX_USE_DEPTH:
            raise error(f"files use each other more than {MAX_USE_DEPTH} deep", place)

    def read(self, path: str, name: str, place: Span | None) -> bytes | None:
        if os.path.splitext(self.reader.resolve(path))[1] != os.path.splitext(path)[1]:
            raise error(f"{name} is a link to another kind of file", place)
        try:
            self.files[path] = self.reader.read(path, MAX_SOURCE_BYTES + 1)
        except OSError as problem:
            raise error(f"cannot read {name}: {problem.strerror}", place) from None
        return self.files[path]


def label_operands(rules: list[Rule], body: nodes.Block) -> None:
    """Tell each rule the names of its function's parameters, for messages."""
    functions = {node.name.name: node for node in body if isinstance(node, nodes.Def)}
    for rule in rules:
        if function := functions.get(rule.name):
            areas = [name for name, span in function.annotations.items() if span.text in AREAS]
            rule.labels = [name.name for name, _ in function.parameters if name.name not in areas]


def start_of(diagnostic: Diagnostic) -> int:
    return diagnostic.span.start if diagnostic.span else 0
