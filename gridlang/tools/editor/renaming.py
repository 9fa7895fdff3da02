"""Giving a symbol another name, in every file that has it.

Words are not reserved, so a new name can change how other words are read, or hide another name.
The files are therefore analysed again as they would be, and any difference refuses the change.
"""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass, replace
from itertools import groupby

from gridlang.diagnostics import Source, Span, error
from gridlang.syntax import nodes
from gridlang.syntax.files import Reader
from gridlang.syntax.vocabulary import RESERVED
from gridlang.tools.editor.analysis import Analysis
from gridlang.tools.editor.symbols import Symbol, word_of


@dataclass
class Edited:
    """A reader that shows some files as they would be."""

    reader: Reader
    texts: dict[str, str]

    def resolve(self, path: str) -> str:
        return self.reader.resolve(path)

    def read(self, path: str, most: int) -> bytes | None:
        text = self.texts.get(self.resolve(path))
        return self.reader.read(path, most) if text is None else text.encode()[:most]


def rename(analysis: Analysis, symbol: Symbol, name: str, others: Iterable[Analysis]) -> list[Span]:
    """The places that must become `name`. `others` are programs that might use the symbol."""
    words = name.split("-") if symbol.kind == "operation" else [name]
    if name in RESERVED or not all(word.isidentifier() for word in words):
        raise error(f"`{name}` is {'a reserved word' if name in RESERVED else 'not a name'}")
    reader = analysis.loader.reader
    places, programs = uses_of(analysis, symbol, others)
    files = groupby(places, lambda span: file_of(reader, span.source))
    texts = {file: with_name(list(spans), name) for file, spans in files}
    for program in programs:
        check_unchanged(program, Edited(reader, texts), name)
    return places


def uses_of(
    analysis: Analysis, symbol: Symbol, others: Iterable[Analysis]
) -> tuple[list[Span], list[Analysis]]:
    """Every place that names a symbol, in order, and the programs in which it was found."""
    reader = analysis.loader.reader
    wanted = identity(reader, symbol.defined.span)
    places: dict[tuple[str, int], Span] = {}
    programs = []
    for program in dict.fromkeys([analysis, *others]):
        for twin in dict.fromkeys(program.symbols.meanings.values()):
            if twin.name == symbol.name and identity(reader, twin.defined.span) == wanted:
                programs.append(program)
                places |= {identity(reader, span): span for span in map(word_of, twin.uses)}
    return [places[key] for key in sorted(places)], programs


def is_shared(analysis: Analysis, symbol: Symbol) -> bool:
    """Whether a file that uses the symbol's file could name it."""
    tops = (top for scope in analysis.symbols.files.values() for top in scope.maps[0].values())
    return any(symbol is top or symbol in top.members.values() for top in tops)


def is_library(file: Analysis, others: Iterable[Analysis]) -> bool:
    """Whether one of `others` uses the file, or it has nothing but definitions."""
    definitions = nodes.Def, nodes.Record, nodes.Use, nodes.Assign
    real = file_of(file.loader.reader, file.source)
    return any(real in other.loader.loaded for other in others) or all(
        isinstance(node, definitions) for node in file.parsed.module.body
    )


def file_of(reader: Reader, source: Source) -> str:
    return reader.resolve(source.path) if source.path else source.name


def identity(reader: Reader, span: Span) -> tuple[str, int]:
    """The same for one place in a file, whichever program it was loaded for."""
    return file_of(reader, span.source), span.start


def with_name(places: list[Span], name: str) -> str:
    text = places[0].source.text
    starts = [0, *(span.end for span in places)]
    ends = [*(span.start for span in places), len(text)]
    return name.join(text[start:end] for start, end in zip(starts, ends, strict=True))


def check_unchanged(before: Analysis, edited: Edited, name: str) -> None:
    source = before.source
    if before.parsed.errors:
        place = before.parsed.errors[0].span or source.name
        raise error(f"first mend the error at {place}; the name may be used past it")
    text = edited.texts.get(file_of(edited, source), source.text)
    after = Analysis(before.language, replace(source, text=text), edited)
    if after.parsed.errors or readings(after) != readings(before):
        raise error(f"a name `{name}` would change how {source.name} is read")
    if references(after) != references(before) or len(after.errors) > len(before.errors):
        raise error(f"`{name}` already has a meaning in {source.name}")


def readings(analysis: Analysis) -> list[tuple[str, str]]:
    trees = [
        tree for file in (analysis.parsed, *analysis.loader.loaded.values()) for tree in file.trees
    ]
    return [(token.kind, rule) for tree in trees for token, rule in tree.tokens()]


def references(analysis: Analysis) -> list[int]:
    """For each use of a symbol, the number of that symbol."""
    numbers: dict[Symbol, int] = {}
    return [
        numbers.setdefault(symbol, len(numbers)) for symbol in analysis.symbols.meanings.values()
    ]
