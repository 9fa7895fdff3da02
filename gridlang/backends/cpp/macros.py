"""Shortens C++ by making a macro of each run of tokens that it repeats often enough.

This is grammar-based compression, which the preprocessor undoes. The run that saves most is taken
first, and later runs may hold earlier macros. Meanwhile each token is written as one character, so
that `str` does the searching.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Iterator
from heapq import heapify, heappop, heappush
from itertools import pairwise

from gridlang.backends.cpp.tokens import is_wordlike

NAME_SIZE = 2
MACRO_SIZE = len("#define ab \r\n")
# Each round counts the runs anew, and takes those that save so many bytes.
ROUNDS = (400, 100, 30, 10, 1, 1)
LONGEST_RUN = 40
END = "\0"  # of the code, and of each macro's body


def abbreviated(
    tokens: list[str], size_of: Callable[[str], int]
) -> tuple[dict[str, list[str]], list[str]]:
    """The macros by name, and the code that uses them. `size_of` gives a token's final length."""
    packer = Packer(tokens, size_of)
    for least in ROUNDS:
        packer.take_runs(least)
    code, *bodies = ([packer.tokens[c] for c in part] for part in packer.text.split(END)[1:-1])
    return dict(zip(packer.macros, bodies, strict=True)), code


class Packer:
    def __init__(self, tokens: list[str], size_of: Callable[[str], int]) -> None:
        letters = {token: chr(code) for code, token in enumerate(dict.fromkeys(tokens), 1)}
        self.tokens = {letter: token for token, letter in letters.items()}
        self.sizes = {letter: size_of(token) for token, letter in letters.items()}
        self.words = {letter for token, letter in letters.items() if is_wordlike(token)}
        self.barriers = {END, *(letter for token, letter in letters.items() if token[0] == "#")}
        self.text = END + "".join(map(letters.__getitem__, tokens)) + END
        self.macros: list[str] = []

    def repeated_runs(self) -> Iterator[tuple[str, int]]:
        text, starts = self.text, list(range(len(self.text)))
        for size in range(1, LONGEST_RUN + 1):
            starts = [at for at in starts if text[at + size - 1] not in self.barriers]
            counts = Counter(runs := [text[at : at + size] for at in starts])
            starts = [at for at, run in zip(starts, runs, strict=True) if counts[run] > 1]
            yield from ((run, count) for run, count in counts.items() if count > 1)

    def size(self, run: str) -> int:
        spaces = sum(a in self.words and b in self.words for a, b in pairwise(run))
        return sum(map(self.sizes.__getitem__, run)) + spaces

    def saving(self, run: str) -> int:
        """A macro needs a space beside a word, where the run's own first or last sign did not."""
        between, size = self.text.split(run), self.size(run)
        saved = (size - NAME_SIZE) * (len(between) - 1) - size - MACRO_SIZE
        if run[0] not in self.words:
            saved -= sum(part[-1:] in self.words for part in between)
        if run[-1] not in self.words:
            saved -= sum(part[:1] in self.words for part in between)
        return saved

    def take_runs(self, least: int) -> None:
        """A saving only falls as others are taken, so just the best is worked out again."""
        queue = []
        for run, count in self.repeated_runs():
            size = self.size(run)
            if (at_most := (size - NAME_SIZE) * count - size - MACRO_SIZE) >= least:
                queue.append((-at_most, run))
        heapify(queue)
        while queue:
            _, run = heappop(queue)
            if (saved := self.saving(run)) < least:
                continue
            if queue and saved < -queue[0][0]:
                heappush(queue, (-saved, run))
            else:
                self.define(run)

    def define(self, run: str) -> None:
        letter, name = chr(len(self.tokens) + 1), f"macro{len(self.macros)}__"
        self.tokens[letter], self.sizes[letter] = name, NAME_SIZE
        self.words.add(letter)
        self.macros.append(name)
        self.text = self.text.replace(run, letter) + run + END
