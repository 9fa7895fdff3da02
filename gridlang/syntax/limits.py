"""The limits on a program's text. docs/limits.md lists them for users."""

# Some 25,000 lines; the longest program in the gallery has under 50.
MAX_SOURCE_CHARACTERS = 1_000_000

# A block may become three levels of Python, whose own limit is 100.
MAX_BLOCK_DEPTH = 30

# The same as Python's.
MAX_BRACKET_DEPTH = 200

# How deep an expression may be; a sum of n terms is n deep. Later stages recurse over the tree.
MAX_EXPRESSION_DEPTH = 1000

# The loops and tests of one comprehension. Each becomes a level of Python, as a block does.
MAX_CLAUSES = 50

# Longer decimals are slow to convert, and Python refuses them past 4300 digits.
MAX_LITERAL_DIGITS = 4000

# How long a chain of files that `use` each other may be.
MAX_USE_DEPTH = 100
