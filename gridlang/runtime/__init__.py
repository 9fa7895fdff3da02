"""What a compiled program runs on: the grid model, regions, reading and printing.

Everything here is loaded on every run and may be copied into an exported program. So it imports
only the standard library, and little of that (no `typing`, `re` or `collections` at run time),
and it runs on Python 3.8.
"""
