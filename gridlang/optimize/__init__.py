"""Passes over the IR that make a program faster and change nothing else, not even its errors.

They hold for any back end, which may run more of its own between them. Each is a module of
`passes/` with a `run(unit)`; `pipeline` has their order, and the other modules are their helpers.

`gridlang run --no-optimize` leaves them all out. They know phrases only by what those declare.
A pass that cannot prove its rewrite safe does nothing.
"""
