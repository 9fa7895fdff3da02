"""A function for each message that the server answers."""

from __future__ import annotations

import os
from collections.abc import Callable, Iterable
from typing import Any, BinaryIO

from lsprotocol import types
from pygls.exceptions import JsonRpcException

from gridlang.diagnostics import GridlangError, Span, either, error
from gridlang.syntax import nodes
from gridlang.tools.editor.analysis import Analysis
from gridlang.tools.editor.completion import completions
from gridlang.tools.editor.hover import definition_at, hover, rule_of, symbol_at
from gridlang.tools.editor.renaming import is_library, is_shared, rename, uses_of
from gridlang.tools.editor.semantic_tokens import colours
from gridlang.tools.editor.symbols import Symbol, word_of
from gridlang.tools.formatter import formatted
from gridlang.tools.lsp.problems import FILE_START
from gridlang.tools.lsp.session import Session

Handler = Callable[[Session, Any], object]
FEATURES: list[tuple[str, object, Handler]] = []

# Each kind of word, as a colour and as a completion.
Item = types.CompletionItemKind
KINDS = {
    "keyword": ("keyword", Item.Keyword),
    "verb": ("macro", Item.Keyword),
    "region": ("type", Item.Keyword),
    "constant": ("enumMember", Item.Constant),
    "variable": ("variable", Item.Variable),
    "parameter": ("parameter", Item.Variable),
    "field": ("property", Item.Field),
    "function": ("function", Item.Function),
    "method": ("function", Item.Method),
    "operation": ("function", Item.Function),
    "record": ("struct", Item.Struct),
}
LEGEND = list(dict.fromkeys(colour for colour, _ in KINDS.values()))


def serve(plugins: Iterable[str], requests: BinaryIO, answers: BinaryIO) -> None:
    session = Session(plugins)
    for method, options, handler in FEATURES:
        session.feature(method, options)(answering(session, handler))
    session.start_io(requests, answers)


def answering(session: Session, handler: Handler) -> Callable[[Any], object]:
    """The handler, with a refusal turned into a message that the editor shows."""

    def answer(params: Any) -> object:
        try:
            return handler(session, params)
        except GridlangError as problem:
            code = types.LSPErrorCodes.RequestFailed
            raise JsonRpcException(problem.diagnostic.message, code) from None

    return answer


def feature(method: str, options: object = None) -> Callable[[Handler], Handler]:
    def register(handler: Handler) -> Handler:
        FEATURES.append((method, options, handler))
        return handler

    return register


@feature(types.INITIALIZE)
def initialize(session: Session, params: types.InitializeParams) -> None:
    session.begin(params.initialization_options)


@feature(types.TEXT_DOCUMENT_DID_OPEN)
@feature(types.TEXT_DOCUMENT_DID_CHANGE)
def did_change(session: Session, params: types.DidChangeTextDocumentParams) -> None:
    session.changed(params.text_document.uri)


@feature(types.TEXT_DOCUMENT_DID_CLOSE)
def did_close(session: Session, params: types.DidCloseTextDocumentParams) -> None:
    session.publish(params.text_document.uri, [])
    session.changed(params.text_document.uri)


@feature(types.WORKSPACE_DID_CHANGE_WATCHED_FILES)
def did_change_on_disk(session: Session, params: types.DidChangeWatchedFilesParams) -> None:
    for change in params.changes:
        session.changed(change.uri)


@feature(types.TEXT_DOCUMENT_COMPLETION, types.CompletionOptions(trigger_characters=["."]))
def complete(session: Session, params: types.CompletionParams) -> list[types.CompletionItem]:
    analysis, offset = session.cursor(params.text_document.uri, params.position)
    positions = session.documents.positions(params.text_document.uri)
    return [
        types.CompletionItem(
            found.text,
            kind=KINDS[found.kind][1],
            detail=found.detail or None,
            sort_text=f"{rank:05}",
            text_edit=types.TextEdit(
                positions.range(Span(analysis.source, found.start, offset)), found.text
            ),
        )
        for rank, found in enumerate(completions(analysis, offset))
    ]


@feature(types.TEXT_DOCUMENT_HOVER)
def explain(session: Session, params: types.HoverParams) -> types.Hover | None:
    found = hover(*session.cursor(params.text_document.uri, params.position))
    if found is None:
        return None
    contents = types.MarkupContent(types.MarkupKind.Markdown, found[1])
    return types.Hover(contents, session.documents.location(found[0]).range)


@feature(types.TEXT_DOCUMENT_DEFINITION)
def definition(session: Session, params: types.DefinitionParams) -> types.Location | None:
    """Where a name is defined, the file of a `use`, or the function of a phrase."""
    analysis, offset = session.cursor(params.text_document.uri, params.position)
    documents = session.documents
    if name := definition_at(analysis, offset):
        return documents.location(word_of(name))
    for node in analysis.nodes_at(offset):
        if isinstance(node, nodes.Use):
            module = analysis.parsed.module.uses.get(node.path)
            for file in analysis.loader.loaded.values():
                if file.module is module:
                    return types.Location(documents.uri_of(file.source), FILE_START)
    read = analysis.token_at(offset)
    if (rule := read and rule_of(analysis, *read)) and rule not in analysis.parsed.rules:
        path, line = analysis.language.registry.place_of(rule)
        start = types.Position(line - 1, 0)
        return types.Location(documents.uri_at(path), types.Range(start, start))
    return None


@feature(types.TEXT_DOCUMENT_REFERENCES)
def references(session: Session, params: types.ReferenceParams) -> list[types.Location] | None:
    analysis, offset = session.cursor(params.text_document.uri, params.position)
    found = symbol_at(analysis, offset)
    if found is None:
        return None
    symbol = found[1]
    places, _ = uses_of(analysis, symbol, session.documents.users_of(symbol.defined.span.source))
    locations = [session.documents.location(span) for span in places]
    declaration = session.documents.location(word_of(symbol.defined))
    return [
        place for place in locations if params.context.include_declaration or place != declaration
    ]


@feature(types.TEXT_DOCUMENT_PREPARE_RENAME)
def prepare_rename(session: Session, params: types.PrepareRenameParams) -> types.Range | None:
    analysis, offset = session.cursor(params.text_document.uri, params.position)
    found = analysis.symbols.at(analysis.source, offset)
    return session.documents.location(found[0]).range if found else None


@feature(types.TEXT_DOCUMENT_RENAME)
def rename_symbol(session: Session, params: types.RenameParams) -> types.WorkspaceEdit:
    analysis, offset = session.cursor(params.text_document.uri, params.position)
    found = analysis.symbols.at(analysis.source, offset)
    if found is None:
        raise error("only a name that the program defines can be renamed")
    others = list(session.documents.users_of(found[1].defined.span.source))
    changes: dict[str, list[types.TextEdit]] = {}
    for span in rename(analysis, found[1], params.new_name, others):
        place = session.documents.location(span)
        changes.setdefault(place.uri, []).append(types.TextEdit(place.range, params.new_name))
    tell_extent_of_rename(session, analysis, found[1], others)
    return types.WorkspaceEdit(changes)


def tell_extent_of_rename(
    session: Session, analysis: Analysis, symbol: Symbol, others: list[Analysis]
) -> None:
    """Say which folders were searched, if a file elsewhere may use the name and is now broken."""
    documents, path = session.documents, symbol.defined.span.source.path
    if path is None or not is_shared(analysis, symbol):
        return
    is_within = documents.is_within_roots(path)
    if is_within and not is_library(documents.analysis(documents.uri_at(path)), others):
        return
    folders = either(documents.roots + [os.path.dirname(path)] * (not is_within), "and")
    message = (
        f"`{symbol.name}` is renamed in the open files and in {folders}; "
        f"a file elsewhere that uses {os.path.basename(path)} is not changed"
    )
    kind = types.MessageType.Info if is_within else types.MessageType.Warning
    session.window_show_message(types.ShowMessageParams(kind, message))


@feature(types.TEXT_DOCUMENT_FORMATTING)
def lay_out(session: Session, params: types.DocumentFormattingParams) -> list[types.TextEdit]:
    """A file that does not parse is left alone. Its errors are on show already."""
    documents, uri = session.documents, params.text_document.uri
    analysis = documents.analysis(uri)
    if analysis.parsed.errors:
        return []
    text = formatted(documents.language, analysis.source, documents)
    return (
        []
        if text == analysis.source.text
        else [types.TextEdit(documents.positions(uri).whole(), text)]
    )


@feature(types.TEXT_DOCUMENT_SEMANTIC_TOKENS_FULL, types.SemanticTokensLegend(LEGEND, []))
def colour(session: Session, params: types.SemanticTokensParams) -> types.SemanticTokens:
    """Five numbers for each word; its line and column are counted from the word before."""
    positions = session.documents.positions(params.text_document.uri)
    data: list[int] = []
    last = types.Position(0, 0)
    for span, kind in colours(session.documents.analysis(params.text_document.uri)):
        start, end = positions.position(span.start), positions.position(span.end)
        column = start.character - (last.character if start.line == last.line else 0)
        length = end.character - start.character
        data += [start.line - last.line, column, length, LEGEND.index(KINDS[kind][0]), 0]
        last = start
    return types.SemanticTokens(data)
