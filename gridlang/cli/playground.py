"""`gridlang playground`."""

from __future__ import annotations

from argparse import ArgumentParser, ArgumentTypeError, Namespace
from pathlib import Path

from gridlang.cli.run import report
from gridlang.cli.saving import add_force
from gridlang.cli.usage import UsageError
from gridlang.diagnostics import printable
from gridlang.tools.playground import packages, site
from gridlang.tools.playground.server import LOOPBACK, server_for

# A browser keeps saved work under the address, so the port is the same each time.
USUAL_PORT = 4743


def configure(parser: ArgumentParser) -> None:
    where = parser.add_mutually_exclusive_group()
    where.add_argument(
        "--out", metavar="DIR", type=Path, help="write the site for a static host, and do not serve"
    )
    where.add_argument(
        "--port",
        metavar="N",
        type=port_number,
        default=USUAL_PORT,
        help="the port to serve on, or 0 for any free one (default: %(default)s)",
    )
    parser.add_argument(
        "--packages",
        metavar="DIR",
        type=Path,
        help="take the archives of Pyodide and CodeMirror from this folder, not through npm",
    )
    add_force(parser)


def port_number(text: str) -> int:
    if not text.isdecimal() or int(text) > 65535:
        raise ArgumentTypeError(f"expected a port from 0 to 65535, not {text!r}")
    return int(text)


def execute(options: Namespace) -> int:
    if options.out is not None and not options.force:
        site.check_free(options.out)
    files = site.build(packages.obtain(packages.pins(), options.packages, report))
    if options.out is None:
        serve(files, options.port)
    else:
        site.write(files, options.out, options.force)
        print(printable(f"Wrote the playground to {options.out}. Any static host can serve it."))
    return 0


def serve(files: site.Site, port: int) -> None:
    try:
        server = server_for(files, port)
    except OSError as problem:
        message = f"cannot serve on port {port}: {problem.strerror}; choose another with --port"
        raise UsageError(message) from None
    with server:
        address = f"http://{LOOPBACK}:{server.server_port}/"
        print(f"The playground is at {address} until you press Ctrl-C.", flush=True)
        server.serve_forever()
