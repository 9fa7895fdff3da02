// Sorting, heaps, and the ways of choosing items.

// A stable merge sort. `spare` is raw room for half of the items.
template <class T, class F> void merge_sort(T* items, Size size, T* spare, F& before) {
    if (size <= 12) {
        for (Size i = 1; i < size; i++) {
            T item = moved(items[i]);
            Size j = i;
            for (; j && before(item, items[j - 1]); j--) items[j] = moved(items[j - 1]);
            items[j] = moved(item);
        }
        return;
    }
    Size half = size / 2;
    merge_sort(items, half, spare, before), merge_sort(items + half, size - half, spare, before);
    if (!before(items[half], items[half - 1])) return;
    memcpy((void*)spare, items, half * sizeof(T));
    T *left = spare, *right = items + half, *out = items;
    while (left < spare + half && right < items + size) {
        bool takes_right = before(*right, *left);
        memcpy((void*)out++, takes_right ? right : left, sizeof(T));
        right += takes_right, left += !takes_right;
    }
    memcpy((void*)out, left, (spare + half - left) * sizeof(T));
}

template <class T, class F> void sort_items(Vec<T>& items, F before) {
    Vec<T> spare;
    if (items.count > 12) spare.reserve(items.count / 2);
    merge_sort(items.data, items.count, spare.data, before);
}

template <ArrayKind K, class S> Array<ItemOf<S>, K> sorted_array(const S& source, bool descending) {
    auto made = array_of<K>(source);
    if (descending) list_reverse(made);
    sort_items(*made, [](const auto& a, const auto& b) { return less(a, b); });
    if (descending) list_reverse(made);
    return made;
}

template <class S> List<ItemOf<S>> sorted(const S& source, bool descending) {
    return sorted_array<LIST>(source, descending);
}

template <class T, class K>
List<T> sorted_by(const List<T>& items, const List<K>& keys, bool descending) {
    struct Keyed {
        K key;
        Size place;
    };
    if (keys.size() != items.size()) unusual("a list was changed while it was sorted");
    Size size = items.size();
    Vec<Keyed> order;
    order.reserve(size);
    for (Size i = 0; i < size; i++) {
        Size place = descending ? size - 1 - i : i;
        order.push({keys[place], place});
    }
    sort_items(order, [](const Keyed& a, const Keyed& b) { return less(a.key, b.key); });
    auto made = fresh<List<T>>();
    made->reserve(size);
    for (Size i = 0; i < size; i++) made->push(items[order[descending ? size - 1 - i : i].place]);
    return made;
}

// The first item with the largest or smallest key.
template <class T, class K> Maybe<T> best(const List<T>& items, const List<K>& keys, bool largest) {
    if (!keys.size()) return {};
    Size found = 0;
    for (Size i = 1; i < keys.size(); i++)
        if (largest ? less(keys[found], keys[i]) : less(keys[i], keys[found])) found = i;
    return item_at(items, found);
}

template <class S> Heap<ItemOf<S>> as_heap(const S& source) {
    return sorted_array<HEAP>(source, false);
}

template <class T> INLINE void sift_toward_top(T* items, Size at, T item) {
    for (; at && less(item, items[(at - 1) >> 1]); at = (at - 1) >> 1)
        items[at] = moved(items[(at - 1) >> 1]);
    items[at] = moved(item);
}

template <class T> void heap_push(const Heap<T>& heap, Given<T> item) {
    heap->push(T());
    sift_toward_top(heap->data, heap.size() - 1, moved(item));
}

template <class T> INLINE const T& heap_peek(const Heap<T>& heap) {
    require(heap.size(), "the heap is empty");
    return heap[0];
}

// The gap goes down to a leaf and the last item comes up from there, as in Python's `heapq`.
template <class T> T heap_pop(const Heap<T>& heap) {
    T top = heap_peek(heap), last = heap->pop(), *items = heap->data;
    Size at = 0, size = heap.size();
    for (Size child = 1; child < size; at = child, child = 2 * child + 1) {
        child += child + 1 < size && !less(items[child], items[child + 1]);
        items[at] = moved(items[child]);
    }
    if (size) sift_toward_top(items, at, moved(last));
    return top;
}

enum Choosing { COMBINATIONS, PERMUTATIONS, POWER };

// Each way to choose so many of the items, in the order of their places.
template <class T, Choosing HOW> struct Choices {
    using Item = Seq<T>;
    List<T> pool;
    Int chosen;
    Vec<Size> places;
    Vec<bool> taken;
    bool has_begun = false;

    Choices(List<T> pool, Int chosen) : pool(pool), chosen(chosen) {
        require(chosen >= 0, "cannot choose a negative number of items");
        if (HOW == POWER && chosen > max_cells) unusual("this has too many items");
        taken.pad(pool.size(), false);
    }
    // Move the last place on that can be, and fill those after it as low as they go.
    bool advance(Size from) {
        while (places.count < chosen) {
            Size end = pool.size() - (HOW == COMBINATIONS ? chosen - places.count - 1 : 0);
            while (HOW == PERMUTATIONS && from < end && taken[from]) from++;
            if (from < end)
                places.push(from), taken[from] = true, from = HOW == COMBINATIONS ? from + 1 : 0;
            else if (places.count) from = retreat();
            else return false;
        }
        return true;
    }
    Size retreat() {
        Size last = places.pop();
        taken[last] = false;
        return last + 1;
    }
    bool next(Item& item) {
        if (has_begun ? !places.count : HOW != POWER && chosen > pool.size()) return false;
        if (!advance(has_begun ? retreat() : 0)) return false;
        has_begun = true;
        if (item.held && item.held->holders == 1)
            item->truncate(0);  // nothing else has the last one
        else item = fresh<Item>();
        item->reserve(chosen);
        for (Size place : places) item->push(pool[place]);
        return true;
    }
    Int ways() const {
        Int found = 1, size = pool.size();
        Int steps = HOW == COMBINATIONS ? smaller(chosen, pool.size() - chosen) : chosen;
        for (Int i = 0; i < steps && i < 64 && found && found <= max_cells; i++)
            found = capped_product(found, HOW == POWER ? size : size - i) /
                    (HOW == COMBINATIONS ? i + 1 : 1);
        if (HOW != POWER && chosen > size) return 0;
        if (found > max_cells) return INT64_MAX;
        return capped_product(found, larger(chosen / 16, 1));  // SHORT_TUPLE in runtime/limits.py
    }
};

template <class S> auto call_combinations(const S& source, Int chosen) {
    return Choices<ItemOf<S>, COMBINATIONS>(as_list(source), chosen);
}

template <class S> auto call_permutations(const S& source, Maybe<Int> chosen = {}) {
    auto pool = as_list(source);
    return Choices<ItemOf<S>, PERMUTATIONS>(pool, chosen.otherwise(pool.size()));
}

template <class S> auto product_repeat(const S& source, Int times) {
    return Choices<ItemOf<S>, POWER>(as_list(source), times);
}

// Each way to take one item from each list. The last list changes fastest.
template <class... T> struct Product {
    using Item = TupleOf<T...>;
    Tuple<List<T>...> pools;
    Size places[sizeof...(T)] = {};
    bool has_ended = false;

    explicit Product(List<T>... lists) : pools(lists...) { has_ended = !ways(); }
    Int ways() const {
        Int found = 1;
        each_field(pools, [&](const auto& pool) { found = capped_product(found, pool.size()); });
        return capped_product(found, larger(Int(sizeof...(T) / 16), 1));
    }
    INLINE bool next(Item& item) {
        if (has_ended) return false;
        has_ended = take(pools, item);
        return true;
    }
    // Gives whether this place and all after it went round.
    template <class P, class... Found>
    INLINE bool take(P& rest, Item& item, const Found&... found) {
        Size& place = places[sizeof...(Found)];
        if constexpr (P::SIZE == 1) item = Item{found..., rest.first[place]};
        else if (!take(rest.rest, item, found..., rest.first[place])) return false;
        return ++place == rest.first.size() && !(place = 0);
    }
};

template <class... S> auto product(const S&... sources) {
    return Product<ItemOf<S>...>(as_list(sources)...);
}

// The list of all choices, once it is clear that there is room for them.
template <class C> List<typename C::Item> counted_list(const C& choices) {
    check_room(choices.ways());
    return as_list(choices);
}
