"""A compiled program, and running it. Nothing here needs the compiler."""

from __future__ import annotations

from gridlang.runtime.faults import InputFault
from gridlang.runtime.start import execute

TYPE_CHECKING = False
if TYPE_CHECKING:
    from types import CodeType
    from typing import Any

    from gridlang.runtime.io.reader import Reader
    from gridlang.runtime.world import World


class Compiled:
    """All that a run needs, in values that `marshal` can store.

    `sources` has the name, text and path of each file. `sites` is the marshalled table from places
    in the code to spans of those, which is unpacked only after a failure. `plugins` names the
    plugins that the code imports.
    """

    def __init__(
        self,
        code: CodeType,
        frames_per_call: int,
        sources: list[tuple[str, str, str | None]],
        sites: bytes,
        plugins: list[str],
    ) -> None:
        self.code = code
        self.frames_per_call = frames_per_call
        self.sources = sources
        self.sites = sites
        self.plugins = plugins

    def run(self, world: World, input_name: str = "<stdin>", **supplied: object) -> None:
        """Run to the end, or raise `GridlangError`. `supplied` become globals of the code."""
        namespace: dict[str, Any] = dict(supplied)
        exec(self.code, namespace)
        try:
            execute(namespace["main"], world, self.frames_per_call)
        except OSError:
            raise  # output failed, as when a pipe is closed; that is for the caller
        except Exception as problem:
            from gridlang.backends.python.failures import explained

            failure = explained(problem, self.sources, self.sites, world, input_name)
        else:
            return
        raise failure


def check_unread_input(reader: Reader, input_name: str) -> None:
    """After a whole run, raise `GridlangError` if what is unread shows that a grid was misread."""
    try:
        reader.refuse_unread_rows()
    except InputFault as fault:
        from gridlang.backends.python.failures import input_diagnostic
        from gridlang.diagnostics import GridlangError

        raise GridlangError(input_diagnostic(fault, reader, input_name)) from None
