"""A word of a phrase stays free for a program to use as a name of its own."""

from textwrap import dedent

import pytest
from support import sampled

import gridlang

WORDS = """
    matching rewrite seed random randomly shuffle window layer layers bounds within distance
    endless float sqrt round route facing text bits memo union hexagonal depth background below
    everywhere ignoring mirrored most stacking reaching picture path frozen
""".split()  # noqa: SIM905

# For each use of a name: a program, and what it prints whatever word stands for WORD.
USES = {
    "variable": (
        """
        new grid from [[1, 2, 3], [4, 5, 6]]
        WORD = 2
        WORD += 1
        print WORD, WORD - 1, WORD -1, -WORD, WORD * WORD, (WORD, 1), [WORD], f"{WORD}"
        print WORD if WORD in [3] else 0, sum(1..WORD), count(cells where it > WORD)
        shift row 0 left by WORD - 1
        fill cells where it == WORD with WORD + 4
        repeat WORD: rotate ring by WORD
        for WORD in 0..1: print row WORD
        read WORD
        print grid, WORD
        """,
        "3 2 2 -3 9 3 1 3 3\n3 6 3\n6 5 4\n2 1 7\n6 5 4\n2 1 7 5\n",
    ),
    "container": (
        """
        new grid from [[1, 2, 3], [4, 5, 6]]
        WORD = [3, 1, 2]
        WORD[0] = 5
        WORD.append(4)
        sort WORD descending
        print WORD[0], WORD [1], WORD[1:], len(WORD), WORD where it > 2, [x for x in WORD if x]
        pour WORD into grid filling 0
        trial restoring WORD: WORD.clear()
        print grid, WORD
        """,
        "5 4 4 2 1 4 5 4 5 4 2 1\n5 4 2\n1 0 0 5 4 2 1\n",
    ),
    "grid and region": (
        """
        new grid from [[1, 2], [3, 4]]
        def of_a_region(WORD):
            reverse WORD
            fill WORD where it > 1 with 0
            return sum(WORD) + count(WORD except (0, 0))
        WORD = copy(grid)
        WORD[0, 1] = 9
        turn WORD clockwise
        print of_a_region(row 0), row 0 of WORD, WORD.height, WORD fits at (0, 0)
        paste WORD at (0, 0)
        print grid
        """,
        "2 3 1 2 False\n3 1\n4 9\n",
    ),
    "function": (
        """
        new grid from [[1, 2], [3, 4]]
        record Pair(WORD, other)
        def WORD(a, b=10):
            grid[0, 0] += 1
            return a * b + 1
        WORD(1)
        WORD (2, 3)
        print WORD(2), WORD(2, b=3), WORD (4) + 1, Pair(WORD=1, other=2).WORD
        fill row 1 with WORD(it, here.col)
        print grid
        """,
        "21 7 42 1\n8 2\n1 5\n",
    ),
    "operation": (
        """
        new grid from [[1, 2], [3, 4]]
        operation WORD {x}:
            print "one", x
        operation WORD {x} to {y}:
            print "two", x, y
        operation tell {x} WORD {y}:
            print "three", x, y
        WORD 7
        WORD grid
        WORD row 0
        WORD "ab" to "ba"
        tell 1 WORD 2
        tell row 1 WORD "a"
        """,
        "one 7\none 1 2\n3 4\none 1 2\ntwo ab ba\nthree 1 2\nthree 3 4 a\n",
    ),
    "block names": (
        """
        new grid from ["*.."]
        repeat until stable counting WORD:
            fill cells where it == "." and count(neighbors here, "*") with "*"
        print WORD
        search from 0 as WORD:
            if WORD < 2: go WORD + 1
            print WORD
        """,
        "2\n0\n1\n2\n",
    ),
}


@pytest.mark.parametrize("word", sampled(WORDS, 3))
def test_a_word_as_a_name(word):
    for source, output in USES.values():
        source = dedent(source).replace("WORD", word)
        result = gridlang.compile(source, optimize=False).run("5" * ("read " in source))
        assert result.output == output, source
