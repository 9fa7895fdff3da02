"""Running an interactive problem: a program and an interactor, each reading the other's output.

The judge relays all that they write, so it can count and show it, and neither side is killed by a
broken pipe. As in problemtools and BAPCtools, a side sees the end of its input only once the other
has exited. So an exit that is caused by the other's exit is always seen to come second.
"""

from __future__ import annotations

import os
import time
from collections import deque
from contextlib import ExitStack, suppress
from dataclasses import dataclass, field
from subprocess import PIPE
from threading import Event, Thread

from gridlang.tools.judge.processes import Child, Command, Outcome, Supervisor

CHUNK = 1 << 16
KEPT_CHUNKS, KEPT_BYTES, KEPT_LINES = 200, 2000, 12
# Seconds to wait for the last words of a side that has ended, whose pipe may be held by another.
LAST_WORDS = 1.0


@dataclass
class Interaction:
    """The outcomes of an interactive run, and its last lines: the program's after `>`.

    `interactor_ended` is false if the interactor was killed because the program broke a limit.
    """

    program: Outcome
    interactor: Outcome
    interactor_ended: bool
    interactor_was_first: bool
    transcript: str


@dataclass
class Pipes:
    """Copies each side's output to the other's input, and keeps the end of it for a transcript."""

    said: deque[tuple[str, bytes]] = field(default_factory=lambda: deque(maxlen=KEPT_CHUNKS))
    closed: list[Child] = field(default_factory=list)  # in the order that their outputs ended

    def connect(self, speaker: Child, listener: Child, sign: str, may_close: Event) -> Thread:
        thread = Thread(target=self.relay, args=(speaker, listener, sign, may_close), daemon=True)
        thread.start()
        return thread

    def relay(self, speaker: Child, listener: Child, sign: str, may_close: Event) -> None:
        source, sink = speaker.process.stdout, listener.process.stdin
        assert source and sink
        with suppress(OSError), source, sink:
            while chunk := os.read(source.fileno(), CHUNK):
                speaker.piped += len(chunk)
                self.said.append((sign, chunk[-KEPT_BYTES:]))
                with suppress(OSError):  # the listener has ended
                    sink.write(chunk)
                    sink.flush()
            self.closed.append(speaker)
            may_close.wait()

    def transcript(self) -> str:
        turns: list[tuple[str, bytes]] = []
        for sign, chunk in self.said.copy():
            earlier = turns.pop()[1] if turns and turns[-1][0] == sign else b""
            turns.append((sign, earlier + chunk))
        lines = [
            f"{sign} {line}"
            for sign, text in turns
            for line in text.decode("utf-8", "replace").splitlines()
        ]
        return "\n".join(lines[-KEPT_LINES:])


def run_together(
    supervisor: Supervisor, program: Command, interactor: Command, accept: int, closes_early: bool
) -> Interaction:
    """Run until both have ended, or the interactor has with a status other than `accept`.

    The interactor's clock starts when the program has ended: until then it may well be waiting.
    With `closes_early`, the program's input ends as soon as the interactor's output does.
    """
    pipes, first = Pipes(), list[Child]()
    with ExitStack() as stack:
        host = stack.enter_context(Child(interactor, PIPE, PIPE))
        guest = stack.enter_context(Child(program, PIPE, PIPE))
        may_close = {host: Event(), guest: Event()}
        for event in may_close.values():
            stack.callback(event.set)
        if closes_early:
            may_close[host].set()
        relays = [
            pipes.connect(guest, host, ">", may_close[guest]),
            pipes.connect(host, guest, "<", may_close[host]),
        ]
        while not (guest.is_over and host.is_over):
            supervisor.pause()
            if not guest.is_over:
                host.started = time.monotonic()
            guest.look()
            host.look()
            ended = [child for child in (guest, host) if child.is_over]
            first = first or ended
            has_refused = host.is_over and host.outcome.status != accept
            if has_refused or guest.outcome.exceeded or host.outcome.exceeded:
                break
            for child in ended:
                may_close[child].set()
        has_ended = host.is_over
    for relay in relays:
        relay.join(LAST_WORDS)
    # If both exited between two looks, the order in which their outputs ended decides.
    was_first = host in first and (guest not in first or pipes.closed[:1] == [host])
    return Interaction(guest.outcome, host.outcome, has_ended, was_first, pipes.transcript())
