"""The run's one stream of random numbers; see runtime/random.py."""

from gridlang.ir.primitives.record import Primitive

RECORDS = [
    # Start the stream again from a number.
    Primitive("core.seed", "int -> nothing", "world.stream = {0}", "draws", cpp="seed = Word({0})"),
    # The next number from 0 to n - 1, for an n from 1 to 2**63 - 1.
    Primitive("core.below", "int -> int", "$random.below(world, {0})", "draws"),
]
