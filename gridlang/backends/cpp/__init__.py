"""The native back end: typed IR to one C++17 file.

`build.translate` and `linker` make the file; `protocol` says how to compile and run it. This and
`protocol` import nothing, since a warm start needs them.

The steps are:

1. `passes` runs the general passes, then `messages`, `wide` and `plurals` for machine code. They
   keep 128-bit arithmetic whole, and never work out any that the program would not come to.
2. After `facts`, the emitter writes the program and the bodies of its phrases: `values`,
   `expressions`, `sources`, `primitives`, `statements`, `blocks` and `program`.
3. `listing` declares the variables and keeps the core's `line` right, and `merging` drops functions
   that are alike.
4. `linker` and `unicode` take from core/ just the definitions that are reached. `shared_core`
   splits off the functions that are the same in every program, which `run` compiles once.
5. For an export, `build` adds the source, and `packing`, `macros` and `tokens` make the file fit.

No phrase is written in C++, apart from those that read input. The headers of core/ hold what the
prelude is built on:

- An integer has 64 bits, and each sum, difference and product is checked.
- A text is UTF-8; up to seven bytes lie in the value's own word.
- A tuple, a record or a position is a plain value.
- A container or a grid is a counted reference. No value can contain itself, so counts free all.
- A set or a map keeps its entries in order of insertion. It finds them through a flat window if the
  keys are integers that lie close, and else through a hash table.
- A region is a few integers for a rectangle, a line, a ring or a wrapping ray, and else a list of
  indices.
- `search` has pages of 8 by 8 positions, with a bit for each; with costs, of 4 by 4 distances.
- `at once` has an array of pending values for each grid that it writes.
- `trial` and `repeat until stable` keep a log of old values, or a copy once that is cheaper.
- A recursive export moves to a stack of its own, which on Windows is a fiber's.

To add a primitive, write a function in the header for its topic, named after it: `list.append` is
`list_append`. One that writes cells takes a policy as its first template argument, and writes
through that. For any other code, give the record a `cpp`; `templates` lists its placeholders. Leave
a blank line round each definition, for the linker. A function of the C library goes in
`packing.FIXED`. `clang-format -i core/*.h` lays the headers out.
"""
