"""gridlang: a language for operations on grids.

>>> import gridlang
>>> gridlang.compile("read grid\\nshift row 0 right\\nprint grid").run("1 2 3").output
'3 1 2\\n'
"""

__version__ = "0.2.0"
__all__ = ["Diagnostic", "GridlangError", "Program", "Result", "compile"]

TYPE_CHECKING = False
if TYPE_CHECKING:
    from gridlang.api import Program, Result, compile
    from gridlang.diagnostics import Diagnostic, GridlangError
else:

    def __getattr__(name: str) -> object:
        """The compiler is imported on first use, since running a cached program does without it."""
        if name not in __all__:
            raise AttributeError(f"module 'gridlang' has no attribute {name!r}")
        from gridlang import api

        return getattr(api, name)
