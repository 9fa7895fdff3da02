"""Fast paths for CPython, which give the same results as the general code."""
