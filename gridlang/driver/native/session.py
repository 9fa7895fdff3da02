"""Running a binary, and answering it as backends/cpp/protocol.py describes."""

from __future__ import annotations

import _signal  # type: ignore[import-not-found]  # `signal` itself is slow to import
import codecs
import os

from gridlang.backends.cpp import protocol
from gridlang.driver.native.binaries import Binary
from gridlang.driver.relay import Relay
from gridlang.runtime.faults import InputFault
from gridlang.runtime.io.decoding import decode, tidy
from gridlang.runtime.io.reader import Reader
from gridlang.runtime.world import World

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any, BinaryIO

    Rows = list[list[Any]]

LEFT_OUT = "..."


class Ending:
    """How a binary's run ended. `reason` is "done", or why Python must go on."""

    def __init__(self, reason: str, file: str = "", line: int = 0) -> None:
        self.reason = reason
        self.file = file
        self.line = line


class NativeSession:
    """One run of a binary. If it ends well, `reader()` and `rows` say how it left things."""

    def __init__(self, binary: Binary, relay: Relay, given: tuple[list[int], list[Any]]) -> None:
        self.binary = binary
        self.relay = relay
        self.given = given
        self.input = relay.reader()  # only its `fetch` is used while the binary runs
        self.sent: list[bytes] = []
        self.streams = {b"O": decoding(relay.output.side()), b"E": decoding(relay.errors.side())}
        self.remarks: list[list[str]] = []
        self.place = (
            0,
            0,
        )  # the lines of the input that were begun, and the words left of the last
        self.rows: Rows | None = None

    def run(self, world: World, wants_grid: bool) -> Ending:
        command = protocol.command(self.binary.path, world.max_cells, world.seed, wants_grid)
        (its_input, to_it), (from_it, its_output) = os.pipe(), os.pipe()
        with open(from_it, "rb") as frames, open(to_it, "wb", buffering=0) as answers:
            try:
                process = start(command, its_input, its_output)
            except OSError as problem:
                return Ending(f"it could not be started ({problem.strerror})")
            try:
                ending = self.listen(frames, answers)
            except BaseException:
                os.kill(process, _signal.SIGKILL)
                raise
            finally:
                answers.close()
                frames.close()
                status = wait_for(process)
        if status == -_signal.SIGXCPU:  # the limit on its time was meant for the whole run
            os.kill(os.getpid(), _signal.SIGXCPU)
        if ending is None or (ending.reason == "done" and status):
            return Ending(f"it crashed (status {status})")
        return ending

    def listen(self, frames: BinaryIO, answers: BinaryIO) -> Ending | None:
        while len(head := frames.read(5)) == 5:
            tag, payload = head[:1], frames.read(int.from_bytes(head[1:], "little"))
            if protocol.length_of(payload) != head[1:]:
                break
            if tag in self.streams:
                self.streams[tag](payload)
            elif tag in (b"I", b"G"):
                answer = self.answer(tag)
                if answer is None:
                    return Ending("unusual")
                send(answers, answer)
            elif tag == b"W":
                self.remarks.append(payload.decode().split())
            elif tag == b"R":
                self.rows = protocol.unpacked(payload, self.binary.cell)
            elif tag == b"D":
                begun, left = map(int, payload.split())
                self.place = begun, left
                return Ending("done")
            elif tag == b"F":
                file, line, reason = payload.decode().split()
                return Ending(reason, self.binary.files[int(file)], int(line))
        return None

    def answer(self, tag: bytes) -> bytes | None:
        """None if it is not text, or is a number too long to write, which Python must judge."""
        try:
            if tag == b"G":
                return protocol.packed(*self.given)
            self.sent.append(self.next_lines())
            return self.sent[-1]
        except (InputFault, ValueError):
            return None

    def next_lines(self) -> bytes:
        while piece := self.input.fetch():
            if isinstance(piece, bytes) and is_tidy(piece):
                return piece
            if text := tidy(piece if isinstance(piece, str) else decode(piece)):
                return text.encode()
        return b""

    def reader(self) -> Reader:
        """A reader in the state in which Python's would be, and so with the same warnings."""
        reader = self.input
        reader.lines = self.lines()
        for kind, *words in self.remarks:
            if kind == "grid":
                reader.unsized_grid = words[0], int(words[1]), int(words[2])
            else:
                count, first, line, from_end = map(int, words)
                reader.move_to(line, from_end - 1)
                reader.warn_of_folding(count, first)
        reader.move_to(*self.place)
        return reader

    def lines(self) -> list[str]:
        """The lines that were sent. Cutting them all apart could take longer than the run did, so
        those that no warning can look at are left out, between the last remark and the end.
        """
        data, (begun, _) = b"".join(self.sent), self.place
        count = data.count(b"\n") + (data[-1:] not in b"\n")
        # In both kinds of remark this is the last line that it is about.
        head = max((int(remark[3]) for remark in self.remarks), default=0)
        tail = min(count - begun + 1, count)
        if head + tail >= count:
            return data.decode().split("\n")[:count]
        first = data.split(b"\n", head)[:head]
        last = data.rsplit(b"\n", tail + data.endswith(b"\n"))[1 : tail + 1]
        lines = [LEFT_OUT] * count
        lines[:head], lines[-tail:] = map(bytes.decode, first), map(bytes.decode, last)
        return lines


def is_tidy(data: bytes) -> bool:
    return data.isascii() and not any(byte in data for byte in b"\r\0\x1a")


def decoding(write: Callable[[str], object]) -> Callable[[bytes], object]:
    """A frame may end in the middle of a character."""
    decoder = codecs.getincrementaldecoder("utf-8")()
    return lambda data: write(decoder.decode(data))


def start(command: list[str], stdin: int, stdout: int) -> int:
    """The new process's id. It takes over the two descriptors."""
    streams = [(os.POSIX_SPAWN_DUP2, stdin, 0), (os.POSIX_SPAWN_DUP2, stdout, 1)]
    try:
        return os.posix_spawn(
            command[0], command, os.environ, file_actions=streams, setsigdef=[_signal.SIGPIPE]
        )
    finally:
        os.close(stdin)
        os.close(stdout)


def send(answers: BinaryIO, payload: bytes) -> None:
    try:
        for part in memoryview(protocol.length_of(payload)), memoryview(payload):
            while part:
                part = part[answers.write(part) :]
    except BrokenPipeError:
        pass  # it has ended, and its last frame says why


def wait_for(process: int) -> int:
    try:
        return os.waitstatus_to_exitcode(os.waitpid(process, 0)[1])
    except ChildProcessError:  # our host has the system reap its children
        return 0
