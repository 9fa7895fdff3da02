"""Talking to a running program, as the judge of an interactive problem does."""

import threading
import time


def converse(process, questions):
    """A line of answer to each question. A process that keeps us waiting is ended."""
    impatience = threading.Timer(60, process.kill)
    impatience.start()
    try:
        return [answer(process, question) for question in questions]
    finally:
        impatience.cancel()


def answer(process, question):
    process.stdin.write(question)
    process.stdin.flush()
    return process.stdout.readline()


def wait_until(condition):
    deadline = time.monotonic() + 120
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.02)
