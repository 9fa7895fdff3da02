"""The limits that hold while a program runs. docs/limits.md lists them for users."""

# Six times the largest judge's grid that we know of (2000 by 2000); 200 MB of references.
MAX_CELLS = 25_000_000

# Twice what a depth-first search of half a million cells needs.
MAX_CALL_DEPTH = 1_000_000

# About 1.2 million digits. A power of this size takes under a second; cost grows faster than size.
MAX_INTEGER_BITS = 4_000_000

# Python turns digits into a number in quadratic time; this many take a tenth of a second.
MAX_INPUT_DIGITS = 100_000

# In a list of permutations or the like, a longer tuple counts as an item for each so many parts.
SHORT_TUPLE = 16
