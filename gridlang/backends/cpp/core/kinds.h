// Type traits, for the code that walks through values of any type.

enum Sort { SCALAR, FIELDS, FROZEN, RANGE, CONTAINER, KEYED, GRID, REGION };

template <class T> constexpr Sort sort_of = SCALAR;

template <> constexpr inline Sort sort_of<Pair> = FIELDS;

template <class... F> constexpr Sort sort_of<Tuple<F...>> = FIELDS;

template <> constexpr inline Sort sort_of<Range> = RANGE;

template <class T, ArrayKind K> constexpr Sort sort_of<Array<T, K>> = K == SEQ ? FROZEN : CONTAINER;

template <class T> constexpr Sort sort_of<Queue<T>> = CONTAINER;

template <class K, class V> constexpr Sort sort_of<Map<K, V>> = KEYED;

template <class T> constexpr Sort sort_of<Grid<T>> = GRID;

template <class T> constexpr Sort sort_of<Region<T>> = REGION;

template <class T> struct Plain {
    using Type = T;
};
template <class T> struct Plain<T&> : Plain<T> {};
template <class T> struct Plain<const T> : Plain<T> {};

// The sort of an expression's `decltype`.
template <class T> constexpr Sort sort_for = sort_of<typename Plain<T>::Type>;

// Whether there may be a container, a grid or a region in a value.
template <class T> constexpr bool can_change = sort_of<T> >= CONTAINER;

template <class... F> constexpr bool can_change<Tuple<F...>> = (can_change<F> || ...);

template <class T> constexpr bool can_change<Array<T, SEQ>> = can_change<T>;

// Visits the fields of a tuple, the items of a container, or the keys and values of a map.
template <class T, class F> void each_part(const T& value, F&& visit) {
    if constexpr (sort_of<T> == FIELDS) {
        each_field(value, visit);
    } else if constexpr (sort_of<T> == KEYED) {
        value->each([&](const auto& entry) {
            visit(entry.key);
            if constexpr (!is_same<decltype(entry.value), Unit>) visit(entry.value);
        });
    } else if constexpr (sort_of<T> == FROZEN || sort_of<T> == CONTAINER) {
        for (Size i = 0; i < value.size(); i++) visit(value[i]);
    }
}
