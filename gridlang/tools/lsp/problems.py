"""Diagnostics as the protocol has them."""

from __future__ import annotations

import os

from lsprotocol import types

from gridlang.diagnostics import Diagnostic, GridlangError, Span
from gridlang.syntax import nodes
from gridlang.tools.editor.analysis import Analysis
from gridlang.tools.lsp.documents import Documents

FILE_START = types.Range(types.Position(0, 0), types.Position(0, 0))
SEVERITIES = {"error": types.DiagnosticSeverity.Error, "warning": types.DiagnosticSeverity.Warning}


def problems_in(documents: Documents, uri: str) -> list[types.Diagnostic]:
    try:
        analysis = documents.analysis(uri)
    except GridlangError as problem:
        return [translated(documents, found, FILE_START) for found in problem.diagnostics]
    return [placed(documents, analysis, found) for found in analysis.errors]


def placed(documents: Documents, analysis: Analysis, found: Diagnostic) -> types.Diagnostic:
    """An error in a used file is shown at the call that led to it, or else at the `use`."""
    span, source = found.span, analysis.source
    if span and span.source is not source:
        own = [place for _, place in found.notes if place.source is source]
        notes = (("it is here", span), *found.notes)
        found = Diagnostic(f"{span}: {found.message}", span, found.hint, notes)
        span = own[0] if own else use_of(analysis, span)
    return translated(documents, found, documents.location(span).range if span else FILE_START)


def use_of(analysis: Analysis, span: Span) -> Span | None:
    """The `use` of the file that has this place, or the first if it is used by way of another."""
    uses = [node for node in analysis.parsed.module.body if isinstance(node, nodes.Use)]
    direct = [node for node in uses if os.path.normpath(node.path) == span.source.name]
    return (direct or uses)[0].span if uses else None


def translated(documents: Documents, found: Diagnostic, place: types.Range) -> types.Diagnostic:
    notes = [
        types.DiagnosticRelatedInformation(documents.location(span), label)
        for label, span in found.notes
    ]
    message = f"{found.message}\nhint: {found.hint}" if found.hint else found.message
    severity = SEVERITIES[found.severity]
    return types.Diagnostic(place, message, severity, source="gridlang", related_information=notes)
