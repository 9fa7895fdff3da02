"""The files that the server knows: those that are open in the editor, and behind them the disk."""

from __future__ import annotations

import os
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from lsprotocol import types
from pygls.uris import from_fs_path, to_fs_path, uri_scheme
from pygls.workspace import Workspace

from gridlang.diagnostics import GridlangError, Source, Span
from gridlang.driver.language import Language
from gridlang.runtime.io.decoding import roughly_decode
from gridlang.syntax.files import Disk
from gridlang.syntax.loader import MAX_SOURCE_BYTES, source_from
from gridlang.tools.editor.analysis import Analysis
from gridlang.tools.lsp.positions import LINE_END, Positions


def path_of(uri: str) -> str | None:
    return to_fs_path(uri) if uri_scheme(uri) == "file" else None


class Documents(Disk):
    """A `Reader` for the loader. It keeps an analysis until one of its files changes."""

    def __init__(self, workspace: Workspace, language: Language) -> None:
        self.workspace, self.language = workspace, language
        self.analyses: dict[str, Analysis] = {}
        self.tables: dict[str, Positions] = {}

    @property
    def open(self) -> list[str]:
        return [document.uri for document in self.workspace.text_documents.values()]

    def open_uri(self, path: str) -> str | None:
        paths = ((uri, path_of(uri)) for uri in self.open)
        real = self.resolve(path)
        return next((uri for uri, known in paths if known and self.resolve(known) == real), None)

    def uri_of(self, source: Source) -> str:
        """A text that is in no file is named by its URI."""
        return self.uri_at(source.path) if source.path else source.name

    def uri_at(self, path: str) -> str:
        return self.open_uri(path) or from_fs_path(path) or path

    def read(self, path: str, most: int) -> bytes | None:
        uri = self.open_uri(path)
        return (
            self.written(uri).encode(errors="replace")[:most] if uri else super().read(path, most)
        )

    def written(self, uri: str) -> str:
        if uri in self.open:
            return LINE_END.sub("\n", self.workspace.get_text_document(uri).source)
        with suppress(OSError):
            data = super().read(path_of(uri) or "", MAX_SOURCE_BYTES) or b""
            return roughly_decode(data).removeprefix("\ufeff")  # an editor does not count the mark
        return ""

    def source(self, uri: str) -> Source:
        path = path_of(uri)
        return source_from(self.written(uri), os.path.basename(path) if path else uri, path)

    def analysis(self, uri: str) -> Analysis:
        if uri not in self.analyses or uri not in self.open:
            self.analyses[uri] = Analysis(self.language, self.source(uri), self)
        return self.analyses[uri]

    def positions(self, uri: str) -> Positions:
        if uri not in self.tables or uri not in self.open:
            self.tables[uri] = Positions(self.written(uri), self.workspace.position_codec)
        return self.tables[uri]

    def location(self, span: Span) -> types.Location:
        uri = self.uri_of(span.source)
        return types.Location(uri, self.positions(uri).range(span))

    def forget(self, changed: str) -> list[str]:
        """Drop what a change to one file has outdated, and give the open files that it touches."""
        self.tables.pop(changed, None)
        self.analyses.pop(changed, None)
        for uri, analysis in list(self.analyses.items()):
            has_gap = analysis.parsed.errors and analysis.parsed.module.uses  # a missing file, say
            if has_gap or changed in map(self.uri_at, analysis.loader.files):
                del self.analyses[uri]
        return [uri for uri in self.open if uri not in self.analyses]

    @property
    def roots(self) -> list[str]:
        """The folders that the editor has open. There may be none."""
        uris = self.workspace.root_uri, *(folder.uri for folder in self.workspace.folders.values())
        return sorted({path for uri in uris if uri and (path := path_of(uri))})

    def is_within_roots(self, path: str) -> bool:
        return any(
            Path(self.resolve(path)).is_relative_to(self.resolve(root)) for root in self.roots
        )

    def users_of(self, source: Source) -> Iterator[Analysis]:
        """The programs, open or in the editor's folders or beside it, that might use a file."""
        if source.path is None:
            return
        paths = {path for folder in self.roots for path in Path(folder).rglob("*.grid")}
        paths.update(Path(source.path).parent.glob("*.grid"))
        for uri in sorted({*self.open, *(self.uri_at(str(path)) for path in paths)}):
            if ".grid" in self.written(uri):
                with suppress(GridlangError):  # it is too large to be a program
                    yield self.analysis(uri)
