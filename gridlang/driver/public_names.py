"""Names source files in exports and trace pages without revealing private paths.

A file is named from the program's folder, however its path was typed. No name shows where that
folder is, or the home folder.
"""

from __future__ import annotations

import os
import re
from dataclasses import replace
from pathlib import Path

from gridlang.diagnostics import Diagnostic, Source, Span
from gridlang.driver.cache import PACKAGE
from gridlang.syntax import strings

USE = re.compile(r"""^use[ \t]*(?P<text>(["'])(?:\\.|(?!\2)[^\\\n])*\2)""", re.MULTILINE)
PLACE_IN_A_PLUGIN = re.compile(r"(?<=it happened at ).+(?=:\d+$)", re.MULTILINE)


class PublicNames:
    def __init__(self, program: Source) -> None:
        self.folder = Path(os.path.abspath(program.path or program.name)).parent

    def name(self, typed: str) -> str:
        """`lib/a.grid` or `../a.grid`; `.../a.grid` if the way leads through the root or home."""
        if typed.startswith("<") and typed.endswith(">"):  # as `<stdin>`, which is no file
            return typed
        path, folder = Path(os.path.abspath(typed)), self.folder
        if not path.is_relative_to(folder):  # perhaps only because of a link
            path, folder = real(path.parent) / path.name, real(folder)
            if path.is_relative_to(real(PACKAGE)) and not path.is_relative_to(folder):
                return path.relative_to(real(PACKAGE).parent).as_posix()
        if path.parent != folder and is_far(path, folder):
            return f".../{path.name}"
        return Path(os.path.relpath(path, folder)).as_posix()

    def source(self, source: Source) -> Source:
        """With its public name, and with such names in its `use` lines."""
        text = source.text
        for span, public in reversed(self.private_uses(source)):
            text = text[: span.start] + public + text[span.end :]
        return Source(self.name(source.name), text)

    def private_uses(self, source: Source) -> list[tuple[Span, str]]:
        """Each path after `use` that tells too much, and what is shown in its place."""
        found = []
        for use in USE.finditer(source.text):
            inside = Span(source, use.start("text") + 1, use.end("text") - 1)
            written = strings.unescape(inside)
            path = os.path.join(os.path.dirname(source.path or source.name), written)
            public = PublicNames(source).name(path)
            if Path(os.path.normpath(written)).as_posix() != public:
                found.append((inside, public))
        return found

    def diagnostic(self, fault: Diagnostic) -> Diagnostic:
        def renamed(span: Span) -> Span:
            return replace(span, source=replace(span.source, name=self.name(span.source.name)))

        return replace(
            fault,
            message=self.without_folders(fault.message),
            span=fault.span and renamed(fault.span),
            notes=tuple((label, renamed(span)) for label, span in fault.notes),
            hint=PLACE_IN_A_PLUGIN.sub(lambda path: self.name(path[0]), fault.hint),
        )

    def without_folders(self, message: str) -> str:
        """A plugin's own error may have a path, as that of a file which it could not open."""
        for folder, short in (self.folder, ""), (Path(os.path.expanduser("~")), f"~{os.sep}"):
            if folder != folder.parent:
                message = message.replace(f"{folder}{os.sep}", short)
        return message


def is_far(path: Path, folder: Path) -> bool:
    """Whether the way from the folder to the file passes the root, or enters the home folder."""
    shared = next((above for above in path.parents if folder.is_relative_to(above)), None)
    if shared is None or shared == shared.parent:
        return True
    home = real(os.path.expanduser("~"))
    return real(path.parent).is_relative_to(home) and not real(shared).is_relative_to(home)


def real(path: str | Path) -> Path:
    return Path(os.path.realpath(path))
