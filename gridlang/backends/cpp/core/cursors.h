// Cursors, which are the core's iterators, and ranges.
//
// `cursor(value)` gives something with a type `Item` and a method `next(item)`, which sets the item
// or says that there is none left. As in Python, it sees what happens to its container meanwhile.

template <class C, class = typename C::Item> INLINE C cursor(C already) { return already; }

template <class S> using CursorOf = decltype(cursor(some<S>()));

template <class S> using ItemOf = typename CursorOf<S>::Item;

template <class S, class F> INLINE void each_item(const S& source, F&& visit) {
    ItemOf<S> item{};
    for (auto items = cursor(source); items.next(item);) visit(item);
}

// The integers from `at` up to `stop`: a range that is gone through as soon as it is made.
struct Count {
    using Item = Int;
    Int at, stop;
    INLINE bool next(Int& item) {
        if (at >= stop) return false;
        item = at++;
        return true;
    }
};

// The items of a constant table.
template <class T> struct Fixed {
    using Item = T;
    const T* data;
    Size count, at = 0;
    template <size_t N> INLINE Fixed(const T (&table)[N]) : data(table), count(N) {}
    INLINE bool next(T& item) { return at < count && (item = data[at++], true); }
};

template <class T> INLINE const T& item_at(const Fixed<T>& items, Int index) {
    return items.data[place_of(index, items.count)];
}

// The items of a display that nothing keeps, which need no block of memory.
template <class T, int N> struct Few {
    using Item = T;
    T data[N];
    int at = 0;
    INLINE bool next(T& item) { return at < N && (item = data[at++], true); }
};

template <class T, int N, class F> INLINE void each_item(const Few<T, N>& items, F&& visit) {
    for (const T& item : items.data) visit(item);
}

template <class T, int N> INLINE const T& item_at(const Few<T, N>& items, Int index) {
    return items.data[place_of(index, N)];
}

struct Range {
    Int start, stop, step;
};

INLINE Range call_range(Int start, Int stop, Int step) {
    require(step, "a step cannot be 0");
    return {start, stop, step};
}

// How many numbers a range has, which may be more than an `Int` holds.
INLINE Word extent(Range r) {
    if (r.step > 0 ? r.start >= r.stop : r.start <= r.stop) return 0;
    Word gap = (r.step > 0 ? Word(r.stop) - r.start : Word(r.start) - r.stop) - 1;
    return (magnitude(r.step) == 1 ? gap : gap / magnitude(r.step)) + 1;
}

INLINE Int len(Range r) {
    if (Int(extent(r)) < 0) overflow();
    return extent(r);
}

INLINE bool truth(Range r) { return extent(r); }

INLINE Int item_at(Range r, Int index) { return r.start + Word(place_of(index, len(r))) * r.step; }

INLINE bool contains(Int value, Range r) {
    if (r.step > 0)
        return r.start <= value && value < r.stop && (Word(value) - r.start) % r.step == 0;
    return r.stop < value && value <= r.start && (Word(r.start) - value) % magnitude(r.step) == 0;
}

inline bool equal(Range a, Range b) {
    Word size = extent(a);
    return size == extent(b) && (!size || (a.start == b.start && (size == 1 || a.step == b.step)));
}

inline Word hashed(Word hash, Range r) {
    return hashed(hashed(hash, extent(r)), truth(r) * r.start);
}

struct Steps {
    using Item = Int;
    Word at, step, left;
    INLINE bool next(Int& item) { return left && (item = at, at += step, left--, true); }
};

INLINE Steps cursor(Range r) { return {Word(r.start), Word(r.step), extent(r)}; }

INLINE Steps backward(Range r) {
    return {r.start + (extent(r) - 1) * r.step, -Word(r.step), extent(r)};
}

// The indices that `[start:stop:step]` picks from so many items.
INLINE Range slice_of(Size size, Maybe<Int> start, Maybe<Int> stop, Maybe<Int> step) {
    Int by = step.otherwise(1), low = by < 0 ? -1 : 0, high = size + low;
    auto clamped = [&](Int at) { return at < 0 ? larger(at + size, low) : smaller(at, high); };
    Int first = start.is_there ? clamped(start.value) : by < 0 ? high : low;
    return call_range(first, stop.is_there ? clamped(stop.value) : by < 0 ? low : high, by);
}

inline Range slice(Range r, Maybe<Int> start, Maybe<Int> stop, Maybe<Int> step) {
    Range part = slice_of(len(r), start, stop, step);
    Int first = add(r.start, multiply(part.start, r.step));
    return {first, add(r.start, multiply(part.stop, r.step)), multiply(part.step, r.step)};
}

// Something that is about to be written out in full.
template <class S> const S& bounded(const S& items) {
    if constexpr (is_same<S, Range>) check_room(Int(extent(items)) < 0 ? INT64_MAX : extent(items));
    return items;
}

template <class C> struct Enumerated {
    using Item = TupleOf<Int, typename C::Item>;
    C source;
    Int number;
    INLINE bool next(Item& item) {
        typename C::Item found{};
        if (!source.next(found)) return false;
        item = Item{number, moved(found)};
        number = add(number, 1);
        return true;
    }
};

template <class S> INLINE auto call_enumerate(const S& source, Int start = 0) {
    return Enumerated<CursorOf<S>>{cursor(source), start};
}

template <class... C> struct Zipped {
    using Item = TupleOf<typename C::Item...>;
    Tuple<C...> sources;
    INLINE bool next(Item& item) { return take(sources, item); }
    template <class T, class... Found> INLINE bool take(T& rest, Item& item, Found&... found) {
        typename decltype(rest.first)::Item one{};
        if (!rest.first.next(one)) return false;
        if constexpr (T::SIZE > 1) return take(rest.rest, item, found..., one);
        else return item = Item{moved(found)..., moved(one)}, true;
    }
};

template <class... S> INLINE auto zip(const S&... sources) {
    return Zipped<CursorOf<S>...>{Tuple<CursorOf<S>...>(cursor(sources)...)};
}

// The items of something that must have exactly N, for `a, b = ...`.
template <int N, class S> INLINE Few<ItemOf<S>, N> unpacked(const S& source) {
    Few<ItemOf<S>, N> found{};
    auto items = cursor(source);
    for (auto& item : found.data) require(items.next(item), "there are too few values to unpack");
    ItemOf<S> extra{};
    require(!items.next(extra), "there are too many values to unpack");
    return found;
}

template <class S> Int sum(const S& source) {
    Int total = 0;
    each_item(source, [&](Int item) { total = add(total, item); });
    return total;
}

template <class S, class F> INLINE bool any_item(const S& source, F&& test) {
    ItemOf<S> item{};
    for (auto items = cursor(source); items.next(item);)
        if (test(item)) return true;
    return false;
}

template <class S> bool any(const S& source) {
    return any_item(source, [](const auto& item) { return truth(item); });
}

template <class S> bool all(const S& source) {
    return !any_item(source, [](const auto& item) { return !truth(item); });
}

template <class T, class S> INLINE bool contains(const T& wanted, const S& source) {
    return any_item(source, [&](const auto& item) { return equal(item, wanted); });
}

template <class S> Maybe<ItemOf<S>> first_of(const S& source) {
    Maybe<ItemOf<S>> found;
    found.is_there = cursor(source).next(found.value);
    return found;
}

template <bool LARGEST, class S> ItemOf<S> extreme(const S& source, Maybe<ItemOf<S>> other = {}) {
    Maybe<ItemOf<S>> found;
    auto items = cursor(source);
    found.is_there = items.next(found.value);
    for (ItemOf<S> item{}; found.is_there && items.next(item);)
        if (LARGEST ? less(found.value, item) : less(item, found.value)) found.value = item;
    return or_default(moved(found), moved(other));
}

template <class S> ItemOf<S> least(const S& source, Maybe<ItemOf<S>> other = {}) {
    return extreme<false>(source, other);
}

template <class S> ItemOf<S> greatest(const S& source, Maybe<ItemOf<S>> other = {}) {
    return extreme<true>(source, other);
}

template <class A, class B> INLINE bool same_items(const A& one, const B& other) {
    ItemOf<A> a{}, b{};
    auto rest = cursor(other);
    for (auto items = cursor(one); items.next(a);)
        if (!rest.next(b) || !equal(a, b)) return false;
    return !rest.next(b);
}
