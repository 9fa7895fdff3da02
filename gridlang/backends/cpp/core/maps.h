// Sets and maps as the program sees them: references to tables.

template <class K, class V> struct Map : Ref<Table<K, V>> {};

template <class K> using Set = Map<K, Unit>;

enum Part { KEYS, VALUES, ITEMS };

template <class K, class V, Part PART> struct AlongTable {
    static INLINE auto part_of(const typename Table<K, V>::Entry& entry) {
        if constexpr (PART == KEYS) return entry.key;
        else if constexpr (PART == VALUES) return entry.value;
        else return TupleOf<K, V>{entry.key, entry.value};
    }
    using Item = decltype(part_of(some<typename Table<K, V>::Entry>()));
    Map<K, V> source;
    Size at, step, count, changes;

    INLINE AlongTable(const Map<K, V>& map, bool is_backward = false)
        : source(map), at(is_backward ? map->entries.count - 1 : map->first),
          step(is_backward ? -1 : 1), count(map->count), changes(map->changes) {}
    INLINE bool next(Item& item) {
        if (RARELY(changes != source->changes)) {
            require(count == source->count, "what this loop goes through was changed");
            unusual("what this loop goes through was changed");
        }
        for (; Word(at) < Word(source->entries.count); at += step)
            if (!source->is_gap(at)) return item = part_of(source->entries[at]), at += step, true;
        return false;
    }
};

template <class K, class V> INLINE AlongTable<K, V, KEYS> cursor(const Map<K, V>& map) {
    return map;
}

template <class K, class V> AlongTable<K, V, KEYS> backward(const Map<K, V>& map) {
    return {map, true};
}

template <class K, class V> INLINE AlongTable<K, V, KEYS> map_keys(const Map<K, V>& map) {
    return map;
}

template <class K, class V> INLINE AlongTable<K, V, VALUES> map_values(const Map<K, V>& map) {
    return map;
}

template <class K, class V> INLINE AlongTable<K, V, ITEMS> map_items(const Map<K, V>& map) {
    return map;
}

// A loop whose body may take keys out, and has to leave the same ones after each pass.
template <class K, class V, Part PART> struct CheckedWalk {
    using Item = typename AlongTable<K, V, PART>::Item;
    Map<K, V> source;
    List<K> keys;
    Size at = 0;

    bool next(Item& item) {
        auto value_of = [&](const K& key) {
            V* found = keys.size() == source->count ? source->find(key) : nullptr;
            require(found, "what this loop goes through was changed");
            return *found;
        };
        if (at == keys.size()) {
            for (const K& key : *keys) value_of(key);
            return false;
        }
        const K& key = keys[at++];
        return item = AlongTable<K, V, PART>::part_of({key, value_of(key)}), true;
    }
};

template <Part PART, class K, class V>
CheckedWalk<K, V, PART> walk_checked(const Map<K, V>& map, bool is_backward) {
    return {map, as_list(AlongTable<K, V, KEYS>(map, is_backward))};
}

template <class K, class V> INLINE Int len(const Map<K, V>& map) { return map->count; }

template <class K, class V> INLINE bool truth(const Map<K, V>& map) { return map->count; }

template <class K, class V> INLINE bool contains(const Given<K>& key, const Map<K, V>& map) {
    return map->number_of(key);
}

template <class K, class V> bool is_within(const Map<K, V>& a, const Map<K, V>& b) {
    return !any_item(AlongTable<K, V, KEYS>(a), [&](const K& key) {
        V* found = b->find(key);
        if constexpr (is_same<V, Unit>) return !found;
        else return !found || !equal(*a->find(key), *found);
    });
}

template <class K, class V> bool equal(const Map<K, V>& a, const Map<K, V>& b) {
    return a->count == b->count && is_within(a, b);
}

template <class K> bool subset(const Set<K>& a, const Set<K>& b, bool is_first_smaller) {
    const Set<K>&part = is_first_smaller ? a : b, &whole = is_first_smaller ? b : a;
    return part->count <= whole->count && is_within(part, whole);
}

template <class K, class V> INLINE const V& lookup(const Map<K, V>& map, const Given<K>& key) {
    V* found = map->find(key);
    require(found, "the map has no such key");
    return *found;
}

template <class K, class V>
INLINE void set_entry(Given<V> value, const Map<K, V>& map, Given<K> key) {
    map->obtain(key, V()) = moved(value);
}

template <class K, class V>
INLINE V map_get(const Map<K, V>& map, const Given<K>& key, Given<V> other) {
    V* found = map->find(key);
    return found ? *found : other;
}

template <class K, class V>
INLINE V map_setdefault(const Map<K, V>& map, Given<K> key, Given<V> value) {
    return map->obtain(key, moved(value));
}

// `setdefault(key, [])`. The list is made only for a new key, with room for what will be appended.
template <class K, class T> INLINE List<T> map_list(const Map<K, List<T>>& map, Given<K> key) {
    List<T>& found = map->obtain(key, {});
    if (!found.held) found.make(), found->data = (T*)allocate((found->capacity = 4) * sizeof(T));
    return found;
}

template <class K, class V>
V map_pop(const Map<K, V>& map, Given<K> key, Given<Maybe<V>> other = {}) {
    Maybe<V> found = map->remove(key);
    require(found.is_there || other.is_there, "there is no such key");
    return found.otherwise(other.value);
}

template <class K, class V> void map_update(const Map<K, V>& map, const Map<K, V>& more) {
    if (map.held == more.held) return;
    more->each([&](auto& entry) { set_entry(entry.value, map, entry.key); });
}

template <class K, class V> void map_clear(const Map<K, V>& map) {
    Size changes = map->changes + truth(map);
    *map = {};
    map->changes = changes;
}

template <class K, class V> Map<K, V> map_copy(const Map<K, V>& map) {
    auto made = fresh<Map<K, V>>();
    *made = *map;
    return made;
}

// With the same keys in the same order, a loop over the map may go on.
template <class K, class V> void refill(const Map<K, V>& map, const Map<K, V>& contents) {
    if (!equal(as_list(map), as_list(contents))) map_clear(map);
    map_update(map, contents);
}

template <class M, class S> M map_of(const S& entries) {
    auto made = fresh<M>();
    each_item(entries,
              [&](const auto& entry) { set_entry(field<1>(entry), made, field<0>(entry)); });
    return made;
}

template <class K> INLINE void set_add(const Set<K>& set, const Given<K>& key) {
    set->obtain(key, {});
}

template <class K> void set_remove(const Set<K>& set, Given<K> key) { map_pop(set, key); }

template <class K> void set_discard(const Set<K>& set, Given<K> key) { set->remove(key); }

template <class K, class S> void set_update(const Set<K>& set, const S& more) {
    each_item(more, [&](const K& key) {
        if (!set->find(key))
            set_add(set, key);  // the two may be one set, which must not be rebuilt
    });
}

template <class S> Set<ItemOf<S>> as_set(const S& source) {
    auto made = fresh<Set<ItemOf<S>>>();
    each_item(source, [&](const auto& key) { set_add(made, key); });
    return made;
}

template <class K> K set_pop(const Set<K>& set) {
    require(set->count, "the set is empty");
    K last = set->entries[set->entries.count - 1].key;
    set->remove(last);
    return last;
}

template <class K> Set<K> set_union(const Set<K>& a, const Set<K>& b) {
    Set<K> made = map_copy(a);
    map_update(made, b);
    return made;
}

// The keys of `a` that are in `b`, or those that are not.
template <class K> Set<K> set_filter(const Set<K>& a, const Set<K>& b, bool shared) {
    auto made = fresh<Set<K>>();
    each_item(a, [&](const K& key) {
        if (contains(key, b) == shared) set_add(made, key);
    });
    return made;
}

// `set ^= others` and `set -= others`, at a cost that depends on the others alone.
template <class K> void toggle_keys(const Set<K>& set, const Set<K>& others, bool adds) {
    if (set.held == others.held) return map_clear(set);
    others->each([&](auto& entry) {
        if (!set->remove(entry.key).is_there && adds) set_add(set, entry.key);
    });
}

template <class K> Set<K> set_either(const Set<K>& a, const Set<K>& b) {
    Set<K> made = map_copy(a);
    return toggle_keys(made, b, true), made;
}
