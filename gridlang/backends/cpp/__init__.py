"""The native back end: typed IR to one C++17 file.

`build.translate` and `linker` make the file; `protocol` says how to compile and run it. This and
`protocol` import nothing, since a warm start needs them.
"""
