"""What the installed `gridlang` script and `python -m gridlang` call."""

from __future__ import annotations

import gc
import os
import sys

from gridlang import cli


def main() -> int:
    if sys.argv[1:2] != ["run"]:
        return cli.main()
    gc.set_threshold(100_000)  # importing makes much that lasts, and next to no garbage
    from gridlang.driver import forking
    from gridlang.registry import plugins

    forking.owns_the_process = True
    status = cli.main()
    # Python's own shutdown frees every object one by one, which is a fifth of a short run. A plain
    # run leaves nothing that needs it, but a plugin might have files to close.
    if not plugins.any_loaded and sys.stderr is not None:
        sys.stderr.flush()
        os._exit(status)
    return status
