"""No primitive is left without C++."""

import pytest

from gridlang.backends.cpp.templates import template_of
from gridlang.backends.cpp.unsupported import Unsupported
from gridlang.ir.primitives import PRIMITIVES, idioms
from gridlang.ir.primitives.record import Primitive

# The emitter writes these itself, or a pass turns them into others. `world` is never passed on.
SPECIAL = {
    "none", "field", "list", "set", "map", "not", "min", "max", "write", "format", "read",
    "formula.call", "core.fail/2", "core.fail/3", "grid.[]=", "grid.[]+=", "world",
}  # fmt: skip


def test_every_primitive_has_code():
    only_for_python = {record.name for record in idioms.RECORDS}
    for name in PRIMITIVES.keys() - only_for_python - SPECIAL:
        assert template_of(PRIMITIVES[name], 1)


def test_one_without_code_is_named():
    with pytest.raises(Unsupported, match=r"`list\.shred`"):
        template_of(Primitive("list.shred", "list[T] -> nothing", "{0}.shred()"), 1)
