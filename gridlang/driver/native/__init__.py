"""Making, keeping and running the binaries of the native back end.

`toolchain` finds a C++ compiler, `compiling` runs it, `building` takes a program through it, and
`binaries` keeps what it made. `background` starts a `builder` beside a run, and `session` runs a
binary. A warm start uses `toolchain`, `binaries`, `background` and `session`, so those import
nothing slow.
"""
