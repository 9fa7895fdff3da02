"""Running a program and an interactor, each of which reads what the other prints.

All that they say passes through the judge. So it can be counted and shown, neither side is killed
by a broken pipe when the other ends, and it is known for certain which side fell silent first.
"""

from __future__ import annotations

import os
import time
from collections import deque
from contextlib import ExitStack, suppress
from dataclasses import dataclass, field
from subprocess import PIPE
from threading import Thread

from gridlang.tools.judge.processes import Child, Command, Outcome, Supervisor

CHUNK = 1 << 16
KEPT_CHUNKS, KEPT_BYTES, KEPT_LINES = 200, 2000, 12
# Seconds to wait for the last words of a side that has ended, whose pipe may be held by another.
LAST_WORDS = 1.0


@dataclass
class Dialogue:
    """`transcript` has the last lines: the program's after `>`, the interactor's after `<`."""

    program: Outcome
    interactor: Outcome
    interactor_was_first: bool
    transcript: str


@dataclass
class Wire:
    """What the two directions share: the last things said, and who has stopped speaking."""

    said: deque[tuple[str, bytes]] = field(default_factory=lambda: deque(maxlen=KEPT_CHUNKS))
    silent: list[Child] = field(default_factory=list)

    def connect(self, speaker: Child, listener: Child, sign: str) -> Thread:
        thread = Thread(target=self.relay, args=(speaker, listener, sign), daemon=True)
        thread.start()
        return thread

    def relay(self, speaker: Child, listener: Child, sign: str) -> None:
        source, sink = speaker.process.stdout, listener.process.stdin
        assert source and sink
        with suppress(OSError), source, sink:
            while chunk := os.read(source.fileno(), CHUNK):
                speaker.piped += len(chunk)
                self.said.append((sign, chunk[-KEPT_BYTES:]))
                with suppress(OSError):  # the listener has ended
                    sink.write(chunk)
                    sink.flush()
            self.silent.append(speaker)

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


def converse(
    supervisor: Supervisor, program: Command, interactor: Command, accept: int
) -> Dialogue:
    """Until both have ended, or the interactor has ended first with a status other than `accept`.

    The interactor's clock starts when the program has ended: until then it may well be waiting.
    """
    wire = Wire()
    with ExitStack() as stack:
        host = stack.enter_context(Child(interactor, PIPE, PIPE))
        guest = stack.enter_context(Child(program, PIPE, PIPE))
        relays = [wire.connect(guest, host, ">"), wire.connect(host, guest, "<")]
        while not (guest.is_over and host.is_over):
            supervisor.pause()
            if not guest.is_over:
                host.started = time.monotonic()
            guest.look()
            host.look()
            has_refused = host.is_over and host.outcome.status != accept
            if guest.outcome.exceeded or host.outcome.exceeded:
                break
            if has_refused and wire.silent[:1] == [host]:
                break
        ended_itself = host.is_over
    for relay in relays:
        relay.join(LAST_WORDS)
    first = ended_itself and (wire.silent[:1] == [host] or bool(host.outcome.exceeded))
    return Dialogue(guest.outcome, host.outcome, first, wire.transcript())
