"""Python twins: faster versions of some phrases, for plain grids on the Python back end.

A phrase has one only where benchmarks/twins.py shows twice the speed of its `def`, which stays its
meaning. A twin takes the same parameters, with None for an operand that is left out, and gives the
same results and errors. It is copied into exports: standard library, Python 3.8.

Each module is named after its family, and has a table `TWINS` of its twins, each with its
*shortcuts*, which the passes may take in place of building a region:

| shortcut     | takes                       | gives                                               |
|--------------|-----------------------------|-----------------------------------------------------|
| indices      | the operands                | the indices of the region's cells                   |
| values, sum  | the operands                | what they hold; the sum of that                     |
| first values | those and a slice's end     | what the first so many hold                         |
| items        | the operands                | a plural that can only be indexed and measured      |
| each values  | the operands                | what each region of a plural holds, as it comes     |
| staged       | all but the last operand    | a function of the last, good while no grid changes  |
"""
