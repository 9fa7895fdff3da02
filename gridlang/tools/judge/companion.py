"""Taking problems from the Competitive Companion extension, which posts them to localhost."""

from __future__ import annotations

import os
from collections import Counter
from collections.abc import Iterator
from http import HTTPStatus
from http.server import BaseHTTPRequestHandler
from queue import Empty, Queue
from socketserver import ThreadingTCPServer
from threading import Thread
from urllib.parse import urlsplit

from gridlang.tools.judge.problems import Problem, problem_from
from gridlang.tools.judge.processes import PATIENCE

LOOPBACK = "127.0.0.1"
# One of the ports that the extension posts to without being told. cph listens on it too.
PORT = 27121
# Samples are small. This leaves room for a site that sends a whole test as one.
LARGEST_PROBLEM = 32 << 20


class Listener(ThreadingTCPServer):
    """An HTTP server on loopback that queues each problem it is sent, or why it was refused."""

    daemon_threads = True
    allow_reuse_address = os.name == "posix"  # on Windows it would share a port that is in use

    def __init__(self, port: int) -> None:
        super().__init__((LOOPBACK, port), Handler)
        self.arrivals: Queue[Problem | str] = Queue()

    def batch(self) -> Iterator[Problem | str]:
        """All that arrives until one problem, or all those of one contest, have."""
        Thread(target=self.serve_forever, args=(PATIENCE,), daemon=True).start()
        counts: Counter[str] = Counter()
        try:
            while True:
                try:
                    yield (arrival := self.arrivals.get(timeout=PATIENCE))
                except Empty:
                    continue
                if isinstance(arrival, Problem):
                    counts[arrival.batch] += 1
                    if counts[arrival.batch] >= arrival.batch_size:
                        return
        finally:
            self.shutdown()

    def handle_error(self, request: object, client_address: object) -> None:
        self.arrivals.put("the connection broke")


class Handler(BaseHTTPRequestHandler):
    """Parses one POST request as a problem."""

    server: Listener
    timeout = 10

    def do_POST(self) -> None:
        arrival: Problem | str
        try:
            arrival, status = problem_from(self.body()), HTTPStatus.OK
        except ValueError as reason:
            arrival, status = str(reason), HTTPStatus.BAD_REQUEST
        try:
            self.send_response(status)
            self.send_header("Content-Length", "0")
            self.end_headers()
        finally:
            self.server.arrivals.put(arrival)

    def body(self) -> bytes:
        """Any web page can post to localhost, but the browser then gives it as the origin."""
        origin = self.headers.get("Origin")
        if origin is not None and not urlsplit(origin).scheme.endswith("-extension"):
            raise ValueError("it comes from a web page, and not from an extension")
        length = self.headers.get("Content-Length", "")
        if not length.isdecimal() or int(length) > LARGEST_PROBLEM:
            raise ValueError(f"it has no length, or one of over {LARGEST_PROBLEM >> 20} MB")
        return self.rfile.read(int(length))

    def log_message(self, format: str, *args: object) -> None:
        pass
