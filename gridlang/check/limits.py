"""The limits that keep checking quick. docs/limits.md lists them for users."""

# A function that calls itself with ever new types, like `f([x])` in `f(x)`, never runs out of them.
MAX_INSTANCES = 64

# Different functions of which each calls the next. The checker follows a call by recursing.
MAX_CALL_CHAIN = 1000

# A type written out in full. Each `a = (b, b)` doubles one, and later stages walk through them.
MAX_TYPE_PARTS = 10_000
MAX_TYPE_DEPTH = 200

# A block is written out wherever its phrase's function runs it, and blocks within it multiply that.
MAX_BLOCK_COPIES = 64
