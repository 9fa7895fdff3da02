"""Lists, tuples of any length, sets, maps, queues and heaps."""

from gridlang.ir.primitives.record import BAD_INDEX, NO_STEP, ErrorMessage, Primitive, empty, not_in

RECORDS = [
    Primitive("list.+", "list[T], list[T] -> list[T]", "{0} + {1}", cpp="joined({0}, {1})"),
    Primitive(
        "list.*",
        "list[T], int -> list[T]",
        "$library.repeated({0}, {1})",
        "fails",
        cpp="repeated({0}, {1})",
    ),
    Primitive("list.append", "list[T], T -> nothing", "{0}.append({1})", "mutates"),
    Primitive("list.extend", "list[T], each[T] -> nothing", "{0}.extend({1})", "mutates"),
    Primitive("list.insert", "list[T], int, T -> nothing", "{0}.insert({1}, {2})", "mutates"),
    Primitive("list.pop/1", "list[T] -> T", "{0}.pop()", "mutates fails", failure=empty("list")),
    Primitive(
        "list.pop/2", "list[T], int -> T", "{0}.pop({1})", "mutates fails", failure=BAD_INDEX
    ),
    Primitive(
        "list.remove",
        "list[T], T -> nothing",
        "{0}.remove({1})",
        "mutates fails",
        failure=not_in("list"),
    ),
    Primitive(
        "list.index",
        "list[T], T -> int",
        "{0}.index({1})",
        "fails",
        cpp="index_in({0}, {1})",
        failure=not_in("list"),
    ),
    Primitive("list.count", "list[T], T -> int", "{0}.count({1})", cpp="count_in({0}, {1})"),
    Primitive("list.reverse", "list[T] -> nothing", "{0}.reverse()", "mutates"),
    Primitive("list.clear", "list[T] -> nothing", "{0}.clear()", "mutates"),
    Primitive("list.copy", "list[T] -> list[T]", "{0}.copy()", cpp="shallow_copy({0})"),
    Primitive("seq.+", "seq[T], seq[T] -> seq[T]", "{0} + {1}", cpp="joined({0}, {1})"),
    Primitive(
        "seq.index",
        "seq[T], T -> int",
        "{0}.index({1})",
        "fails",
        cpp="index_in({0}, {1})",
        failure=not_in("tuple"),
    ),
    Primitive("seq.count", "seq[T], T -> int", "{0}.count({1})", cpp="count_in({0}, {1})"),
    Primitive("set.|", "set[T], set[T] -> set[T]", "{**{0}, **{1}}", cpp="set_union({0}, {1})"),
    Primitive(
        "set.&",
        "set[T], set[T] -> set[T]",
        "$library.filtered({0}, {1}, True)",
        cpp="set_filter({0}, {1}, true)",
    ),
    Primitive(
        "set.-",
        "set[T], set[T] -> set[T]",
        "$library.filtered({0}, {1}, False)",
        cpp="set_filter({0}, {1}, false)",
    ),
    Primitive(
        "set.^",
        "set[T], set[T] -> set[T]",
        "{**$library.filtered({0}, {1}, False), **$library.filtered({1}, {0}, False)}",
        cpp="set_either({0}, {1})",
    ),
    Primitive("set.add", "set[T], T -> nothing", "{0}.setdefault({1})", "mutates"),
    Primitive(
        "set.update", "set[T], each[T] -> nothing", "{0}.update(dict.fromkeys({1*}))", "mutates"
    ),
    Primitive(
        "set.remove", "set[T], T -> nothing", "{0}.pop({1})", "mutates fails", failure=not_in("set")
    ),
    Primitive("set.discard", "set[T], T -> nothing", "{0}.pop({1}, None)", "mutates"),
    Primitive("set.pop", "set[T] -> T", "{0}.popitem()[0]", "mutates fails", failure=empty("set")),
    Primitive("set.clear", "set[T] -> nothing", "{0}.clear()", "mutates", cpp="map_clear({0})"),
    Primitive("set.copy", "set[T] -> set[T]", "{0}.copy()", cpp="map_copy({0})"),
    Primitive("map.get", "map[K, V], K, V -> V", "{0}.get({1}, {2})"),
    Primitive("map.setdefault", "map[K, V], K, V -> V", "{0}.setdefault({1}, {2})", "mutates"),
    Primitive(
        "map.pop/2",
        "map[K, V], K -> V",
        "{0}.pop({1})",
        "mutates fails",
        failure=ErrorMessage(
            "the map has no key {1}", "test with `in`, or give a default: `.pop(key, 0)`"
        ),
    ),
    Primitive("map.pop/3", "map[K, V], K, V -> V", "{0}.pop({1}, {2})", "mutates"),
    Primitive("map.update", "map[K, V], map[K, V] -> nothing", "{0}.update({1})", "mutates"),
    Primitive("map.keys", "map[K, V] -> list[K]", "list({0})", python_once="{0}"),
    Primitive(
        "map.values", "map[K, V] -> list[V]", "list({0}.values())", python_once="{0}.values()"
    ),
    Primitive(
        "map.items",
        "map[K, V] -> list[tuple[K, V]]",
        "list({0}.items())",
        python_once="{0}.items()",
    ),
    Primitive("map.clear", "map[K, V] -> nothing", "{0}.clear()", "mutates"),
    Primitive("map.copy", "map[K, V] -> map[K, V]", "{0}.copy()"),
    Primitive("queue.append", "queue[T], T -> nothing", "{0}.append({1})", "mutates"),
    Primitive("queue.appendleft", "queue[T], T -> nothing", "{0}.appendleft({1})", "mutates"),
    Primitive("queue.extend", "queue[T], each[T] -> nothing", "{0}.extend({1})", "mutates"),
    Primitive("queue.pop", "queue[T] -> T", "{0}.pop()", "mutates fails", failure=empty("queue")),
    Primitive(
        "queue.popleft", "queue[T] -> T", "{0}.popleft()", "mutates fails", failure=empty("queue")
    ),
    Primitive(
        "queue.remove",
        "queue[T], T -> nothing",
        "{0}.remove({1})",
        "mutates fails",
        failure=not_in("queue"),
    ),
    Primitive("queue.rotate", "queue[T], int -> nothing", "{0}.rotate({1})", "mutates"),
    Primitive("queue.reverse", "queue[T] -> nothing", "{0}.reverse()", "mutates"),
    Primitive(
        "queue.index",
        "queue[T], T -> int",
        "{0}.index({1})",
        "fails",
        cpp="index_in({0}, {1})",
        failure=not_in("queue"),
    ),
    Primitive("queue.count", "queue[T], T -> int", "{0}.count({1})", cpp="count_in({0}, {1})"),
    Primitive("queue.clear", "queue[T] -> nothing", "{0}.clear()", "mutates"),
    Primitive("heap.push", "heap[T], T -> nothing", "$heapq.heappush({0}, {1})", "mutates"),
    Primitive(
        "heap.pop", "heap[T] -> T", "$heapq.heappop({0})", "mutates fails", failure=empty("heap")
    ),
    Primitive("heap.peek", "heap[T] -> T", "{0}[0]", "fails", failure=empty("heap")),
    Primitive("list", "T... -> list[T]", "[{...}]"),
    Primitive("set", "T... -> set[T]", "dict.fromkeys([{...}])"),
    Primitive("map", "tuple[K, V]... -> map[K, V]", "dict([{...}])"),
    Primitive(
        "item",
        "each[T], int -> T",
        "{0}[{1}]",
        "fails",
        cpp="item_at({0#}, {1})",
        failure=BAD_INDEX,
    ),
    Primitive(
        "item=",
        "T, each[T], int -> nothing",
        "{1}[{2}] = {0}",
        "mutates fails",
        cpp="set_item({0}, {1}, {2})",
        failure=BAD_INDEX,
    ),
    Primitive(
        "lookup",
        "map[K, V], K -> V",
        "{0}[{1}]",
        "fails",
        failure=ErrorMessage(
            "the map has no key {1}", "test with `in`, or give a default: `.get(key, 0)`"
        ),
    ),
    Primitive(
        "piece.field",
        "map[K, V], K -> V",
        "{0}[{1}]",
        "fails",
        cpp="lookup({0}, {1})",
        failure=ErrorMessage(
            "this piece was made in a `trial`, which has taken it back",
            "keep the values of its fields instead",
        ),
    ),
    Primitive(
        "lookup=",
        "V, map[K, V], K -> nothing",
        "{1}[{2}] = {0}",
        "mutates",
        cpp="set_entry({0}, {1}, {2})",
    ),
    Primitive(
        "slice",
        "each[T], int, int, int -> each[T]",
        "{0}[{1}:{2}:{3}]",
        "fails",
        cpp="slice({0}, {1}, {2}, {3})",
        failure=NO_STEP,
    ),
    Primitive(
        "slice=",
        "list[T], list[T], int, int, int -> nothing",
        "{1}[{2}:{3}:{4}] = {0}",
        "mutates fails",
        cpp="set_slice({0}, {1}, {2}, {3}, {4})",
        failure=ErrorMessage(
            "a slice with a step takes as many items as it has, and its step cannot be 0"
        ),
    ),
    Primitive(
        "subset",
        "set[T], set[T], bool -> bool",
        "{0}.keys() <= {1}.keys() if {2} else {0}.keys() >= {1}.keys()",
    ),
    Primitive("as.list", "each[T] -> list[T]", "list({0*})"),
    Primitive("as.seq", "each[T] -> seq[T]", "tuple({0*})"),
    Primitive("as.set", "each[T] -> set[T]", "dict.fromkeys({0*})"),
    Primitive(
        "as.map", "each[tuple[K, V]] -> map[K, V]", "dict(iter({0*}))", cpp="map_of<{T}>({0*})"
    ),
    Primitive("as.queue", "each[T] -> queue[T]", "$collections.deque({0*})"),
    Primitive("as.heap", "each[T] -> heap[T]", "sorted({0*})"),
    Primitive("refill", "T, T -> nothing", "$copying.put_back([({0}, {1})])", "mutates"),
]
