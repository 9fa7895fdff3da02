"""Making, keeping and running the binaries of the native back end.

`toolchain` finds a C++ compiler, `building` uses it, and `binaries` keeps what it made.
`background` has that done beside a run, and `session` runs a binary.
All but `building` are used by a warm start, so they import nothing slow.
"""
