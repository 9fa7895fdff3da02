"""Test-case reduction: shrinking a failing input, guided by how the program reads it.

`read_log` runs the program and notes which part of the text each `read` takes. From that `shape`
finds what could be shorter (rows, columns, records) and what could be lower, and `sizes` finds out
which number says how long each is. `edits` writes the smaller inputs, and `shrinker` keeps those
that still fail.
"""
