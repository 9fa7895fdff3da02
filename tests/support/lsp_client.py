"""pygls's own client, connected to `gridlang lsp` over standard input and output."""

import asyncio
import re

from lsprotocol import types
from pygls.lsp.client import LanguageClient

from support import COMMAND, environment

PATIENCE = 120  # seconds


class Editor:
    """A client whose requests can be waited for one at a time, as the steps of a test are."""

    def __init__(self, folder, *arguments, options=None, encodings=None, has_root=True):
        self.folder, self.loop = folder, asyncio.new_event_loop()
        self.client = LanguageClient("test", "1")
        self.texts, self.published, self.messages, self.version = {}, {}, [], 0
        self.news = asyncio.Event()

        @self.client.feature(types.TEXT_DOCUMENT_PUBLISH_DIAGNOSTICS)
        def note(params):
            self.published[params.uri] = params
            self.news.set()

        @self.client.feature(types.WINDOW_SHOW_MESSAGE)
        def show(params):
            self.messages.append(params.message)

        self.wait(self.client.start_io(*COMMAND, "lsp", *arguments, env=environment()))
        general = types.GeneralClientCapabilities(position_encodings=encodings)
        params = types.InitializeParams(
            types.ClientCapabilities(general=general),
            root_uri=folder.as_uri() if has_root else None,
            initialization_options=options,
        )
        self.capabilities = self.wait(self.client.initialize_async(params)).capabilities
        self.client.initialized(types.InitializedParams())

    def wait(self, step):
        return self.loop.run_until_complete(asyncio.wait_for(step, PATIENCE))

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.wait(self.client.shutdown_async(None))
        self.client.exit(None)
        self.wait(self.client.stop())
        self.loop.close()

    def uri(self, name):
        return name if ":" in name else (self.folder / name).as_uri()

    def type(self, text, name="main.grid"):
        """Open or change a file, and give its diagnostics. `|` marks the cursor."""
        uri, self.version = self.uri(name), self.version + 1
        self.document = types.TextDocumentIdentifier(uri)
        *above, last = re.split(r"\r?\n", text.partition("|")[0])
        self.cursor = types.Position(len(above), len(last.encode("utf-16-le")) // 2)
        is_open, self.texts[uri] = uri in self.texts, text.replace("|", "")
        self.published.clear()
        if is_open:
            document = types.VersionedTextDocumentIdentifier(self.version, uri)
            change = types.TextDocumentContentChangeWholeDocument(self.texts[uri])
            self.client.text_document_did_change(
                types.DidChangeTextDocumentParams(document, [change])
            )
        else:
            item = types.TextDocumentItem(uri, "gridlang", self.version, self.texts[uri])
            self.client.text_document_did_open(types.DidOpenTextDocumentParams(item))
        return self.diagnostics(name)

    def close(self, name):
        del self.texts[self.uri(name)]
        self.published.clear()
        document = types.TextDocumentIdentifier(self.uri(name))
        self.client.text_document_did_close(types.DidCloseTextDocumentParams(document))
        return self.diagnostics(name)

    def diagnostics(self, name):
        """What is published for a file since the last edit."""
        while self.uri(name) not in self.published:
            self.news.clear()
            self.wait(self.news.wait())
        return list(self.published[self.uri(name)].diagnostics)

    def ask(self, method, kind, **more):
        params = kind(text_document=self.document, **more)
        return self.wait(getattr(self.client, f"text_document_{method}_async")(params))

    def at_cursor(self, method, kind, text, name="main.grid", **more):
        self.type(text, name)
        return self.ask(method, kind, position=self.cursor, **more)

    def edited(self, uri, edits):
        """A file's text after edits whose columns count UTF-16 units."""
        text = self.texts.get(uri) or (self.folder / uri.rpartition("/")[2]).read_text("utf-8")
        data, lines = text.encode("utf-16-le"), text.split("\n")

        def byte(position):
            above = "".join(line + "\n" for line in lines[: position.line])
            return len(above.encode("utf-16-le")) + 2 * position.character

        for edit in sorted(edits, key=lambda edit: -byte(edit.range.start)):
            start, end = byte(edit.range.start), byte(edit.range.end)
            data = data[:start] + edit.new_text.encode("utf-16-le") + data[end:]
        return data.decode("utf-16-le")
