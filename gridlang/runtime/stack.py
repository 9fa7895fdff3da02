"""Allows deep recursion on the Pythons whose calls use the C stack.

Those are PyPy, and CPython before 3.11. A thread can be given a large stack, and untouched pages
cost no memory. They do count against a cap on address space, which judges set. Under a cap the main
stack is used instead if it may grow, since it takes only what it needs.
"""

from __future__ import annotations

import sys

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

# With 32 bits, the largest would leave too few addresses for the rest.
STACK_SIZES = (1024 << 20, 256 << 20, 32 << 20)[sys.maxsize < 1 << 32 :]
IS_PYPY = sys.implementation.name == "pypy"
# Bytes of stack for each unit of the recursion limit. CPython's frames take 370 to 580, and PyPy
# lets itself have 768, which is enough for 1.7 calls.
STACK_PER_FRAME = 800 if IS_PYPY else 700
# For each unit and each thread, PyPy also reserves this many bytes at once, for its collector.
ROOTS_PER_FRAME = 1311 if IS_PYPY else 0
# How much of a capped address space recursion may have. Of 512 MB, that is over 100,000 calls.
SHARE = 0.42
M_ARENA_MAX = -8  # from <malloc.h>
ONLY_RESERVED = 0x10000  # STACK_SIZE_PARAM_IS_A_RESERVATION, from <winbase.h>


def run_deep(work: Callable[[int], None]) -> None:
    """Call `work` with the recursion limit that is safe where it runs."""
    room = int(address_space() * SHARE)
    frames = room // (STACK_PER_FRAME + ROOTS_PER_FRAME)
    if room and let_stack_grow(frames * STACK_PER_FRAME):
        return work(frames)
    if room:
        share_one_heap()
    frames = room // (STACK_PER_FRAME + 2 * ROOTS_PER_FRAME)
    for size in STACK_SIZES:
        size = min(size, frames * STACK_PER_FRAME >> 20 << 20) if room else size
        if on_a_thread(work, size):
            return None
    return work(sys.getrecursionlimit())


def address_space() -> int:
    """The cap in bytes, or 0 if there is none."""
    if sys.platform != "linux":
        return 0
    import resource

    caps = [resource.getrlimit(kind)[0] for kind in (resource.RLIMIT_AS, resource.RLIMIT_DATA)]
    return min((cap for cap in caps if cap != resource.RLIM_INFINITY), default=0)


def let_stack_grow(size: int) -> bool:
    """Whether the main stack may now grow to this size."""
    import resource

    soft, hard = resource.getrlimit(resource.RLIMIT_STACK)
    try:
        if soft != resource.RLIM_INFINITY and soft < size:
            resource.setrlimit(resource.RLIMIT_STACK, (size, hard))
    except (OSError, ValueError):
        return False
    return True


def share_one_heap() -> None:
    """glibc would reserve heaps of 64 MB for a new thread alone."""
    try:
        from ctypes import CDLL

        CDLL(None).mallopt(M_ARENA_MAX, 1)
    except (ImportError, OSError, AttributeError):
        pass


def on_a_thread(work: Callable[[int], None], size: int) -> bool:
    """Whether the machine granted a stack of this size, and `work` was called."""
    import threading

    errors: list[BaseException] = []

    def guarded() -> None:
        try:
            work(size // STACK_PER_FRAME)
        except BaseException as error:
            errors.append(error)

    try:
        if sys.platform == "win32":
            on_a_windows_thread(guarded, size)
        else:
            threading.stack_size(size)
            thread = threading.Thread(target=guarded, daemon=True)
            thread.start()
            thread.join()
    except (RuntimeError, ValueError, MemoryError):
        return False
    if errors:
        raise errors[0]
    return True


def on_a_windows_thread(work: Callable[[], None], size: int) -> None:
    """There `threading` refuses a stack of 256 MB, and commits all of a smaller one."""
    from ctypes import WINFUNCTYPE, c_size_t, c_void_p, windll  # type: ignore[attr-defined]

    start = WINFUNCTYPE(None, c_void_p)(lambda _: work())
    thread = windll.kernel32.CreateThread(None, c_size_t(size), start, None, ONLY_RESERVED, None)
    if not thread:
        raise MemoryError
    windll.kernel32.WaitForSingleObject(thread, -1)
