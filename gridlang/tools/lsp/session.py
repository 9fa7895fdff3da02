"""One connection to an editor: its settings, and keeping it told of errors."""

from __future__ import annotations

import asyncio
import gc
import os
from collections.abc import Iterable

from lsprotocol import types
from pygls.lsp.server import LanguageServer

from gridlang import __version__
from gridlang.diagnostics import GridlangError
from gridlang.driver.language import Language, language_with, plain_language
from gridlang.tools.editor.analysis import Analysis
from gridlang.tools.lsp.documents import Documents, path_of
from gridlang.tools.lsp.problems import problems_in

# Edits that were typed during one check arrive within this many seconds, and share the next.
SETTLING_TIME = 0.003


class Session(LanguageServer):
    documents: Documents

    def __init__(self, plugins: Iterable[str]) -> None:
        super().__init__("gridlang", __version__, types.TextDocumentSyncKind.Full)
        self.plugins = list(plugins)
        self.timer: asyncio.TimerHandle | None = None
        self.outdated: dict[str, None] = {}

    def begin(self, options: object) -> None:
        """Plugins in the editor's settings are named from the folder that it has open."""
        named = options.get("plugins") if isinstance(options, dict) else None
        root = path_of(self.workspace.root_uri or "") or ""
        for plugin in map(str, named if isinstance(named, list) else []):
            self.plugins.append(os.path.join(root, plugin) if plugin.endswith(".py") else plugin)
        self.documents = Documents(self.workspace, self.load_language())
        gc.freeze()  # or the collector would go over the parser's tables at most edits

    def load_language(self) -> Language:
        try:
            language = language_with(self.plugins)
            _ = language.vocabulary  # a phrase with a conflict is refused here
        except GridlangError as problem:
            self.window_show_message(types.ShowMessageParams(types.MessageType.Error, str(problem)))
            return plain_language()
        return language

    def changed(self, uri: str) -> None:
        self.outdated |= dict.fromkeys(self.documents.forget(uri))
        if self.timer:
            self.timer.cancel()
        self.timer = asyncio.get_running_loop().call_later(SETTLING_TIME, self.publish_outdated)

    def publish_outdated(self) -> None:
        outdated, self.outdated = self.outdated, {}
        for uri in filter(self.documents.open.__contains__, outdated):
            version = self.workspace.get_text_document(uri).version
            self.publish(uri, problems_in(self.documents, uri), version)

    def publish(self, uri: str, found: list[types.Diagnostic], version: int | None = None) -> None:
        self.text_document_publish_diagnostics(types.PublishDiagnosticsParams(uri, found, version))

    def cursor(self, uri: str, position: types.Position) -> tuple[Analysis, int]:
        analysis = self.documents.analysis(uri)
        offset = self.documents.positions(uri).offset(position)
        return analysis, min(offset, len(analysis.source.text))
