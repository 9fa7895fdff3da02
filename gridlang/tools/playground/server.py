"""Serving the site to this machine alone. It comes from memory, so no other file can be reached."""

from __future__ import annotations

from contextlib import suppress
from http import HTTPStatus
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import PurePosixPath

from gridlang.tools.playground.site import Site

LOOPBACK = "127.0.0.1"
# `mimetypes` asks the system, and some Windows machines say that a script is plain text.
TYPES = {
    ".html": "text/html; charset=utf-8",
    ".css": "text/css; charset=utf-8",
    ".js": "text/javascript; charset=utf-8",
    ".txt": "text/plain; charset=utf-8",
    ".svg": "image/svg+xml",
}


def server_for(site: Site, port: int) -> ThreadingHTTPServer:
    class Handler(BaseHTTPRequestHandler):
        def do_GET(self) -> None:
            name = self.path.partition("?")[0].removeprefix("/") or "index.html"
            if name not in site:
                return self.send_error(HTTPStatus.NOT_FOUND)
            kind = TYPES.get(PurePosixPath(name).suffix, "application/octet-stream")
            self.send_response(HTTPStatus.OK)
            self.send_header("Content-Type", kind)
            self.send_header("Content-Length", str(len(site[name])))
            self.end_headers()
            if self.command == "GET":
                self.wfile.write(site[name])
            return None

        do_HEAD = do_GET

        def handle(self) -> None:
            with suppress(ConnectionError):  # the page was closed while it loaded
                super().handle()

        def log_message(self, format: str, *args: object) -> None:
            pass

    return ThreadingHTTPServer((LOOPBACK, port), Handler)
