"""The C++ of a primitive, before its arguments are filled in.

`{0}` is the first argument and `{...}` all of them. After the number or the dots, `*` asks for a
source, `#` for something that can be indexed, and `~` for a view (see `sources`). `{T}` is the type
of the result, and `{P}` the policy of a write.
"""

from __future__ import annotations

from gridlang.backends.cpp.linker import core_names
from gridlang.backends.cpp.unsupported import Unsupported
from gridlang.ir.primitives.record import Primitive

# The primitives of `batches` and of the prelude that are the core's own means by another name.
INTERNALS = {
    "grid.copy_cells": "copy_cells({0})",
    "grid.land": "replace_cells<{P}>({0}, moved(*{1}))",
    "table.[]=": "{1}[{2}] = {0}",
    "table.[]+=": "increase({0}[{1}], {2})",
    "table.[]-=": "increase({0}[{1}], negate({2}))",
    "core.is_pure": "{0}.is_pure",
    "core.is_constant": "{0}.is_constant",
    "core.quote": "Text()",  # only for messages, which the core does not make
    "core.report": "report({0}.bytes())",
    "core.index": "grid_index({0}, {1})",
    "core.position": "{0}->position({1})",
    "core.get": "{0}->cells[{1}]",
    "core.put": "set_slot<{P}>({2}, {0}, {1})",
    "core.check_size": "check_size({0}, {1})",
    "core.check_fresh": "{0}.check_fresh()",
    "core.reshape": "reshape<{P}>({0}, {1}, {2}, moved(*{3}))",
    "core.empty": "core_empty({0})",
    "core.same": "((void*){0}.held == {1}.held)",
    "core.region": "region_of({0}, moved(*{1}))",
    "core.axes": "{0}->space->axes",
    "core.old_axes": "{0}.space->axes",
    "core.numbering": "{0}->space->numbering",
    "core.is_fresh": "{0}.is_fresh()",
    "core.has_outside": "{0}->outside.is_there",
    "core.outside": "{0}->outside.value",
    "core.reframe": "core_reframe<{P}>({0}, {1})",
    "core.grid": "{0}.grid",
    "core.kind": "name_of({0}.kind)",
    "core.is_clockwise": "!{0}.winds_back",
    "core.repeats": "{0}.repeats",
    "core.corner": "Int({0}.start)",
    "core.indices": "region_indices({0})",
    "core.holds": "has_index({0}, {1})",
    "core.write": "region_write<{P}>({0}, {1})",
    "core.fill": "region_fill<{P}>({0}, {1})",
}


def template_of(record: Primitive, count: int) -> str:
    """Without `cpp`, a primitive is a call of the core's function with its name."""
    if found := record.cpp or INTERNALS.get(record.name):
        return found
    name = record.name.partition("/")[0].replace(".", "_")
    if name not in core_names():
        raise Unsupported(f"the native back end has no `{record.name}`")
    parameters = record.parameters
    marks = ["*" * (n < len(parameters) and parameters[n].startswith("each")) for n in range(count)]
    arguments = ", ".join(f"{{{number}{mark}}}" for number, mark in enumerate(marks))
    return f"{name}{'<{P}>' * ('writes' in record.effects)}({arguments})"
