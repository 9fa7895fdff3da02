// Lists, tuples of any length and heaps, which are all arrays.

enum ArrayKind { LIST, SEQ, HEAP };

template <class T, ArrayKind KIND> struct Array : Ref<Vec<T>> {
    INLINE Size size() const { return this->held->count; }
    INLINE T& operator[](Size index) const { return this->held->data[index]; }
};

template <class T> using List = Array<T, LIST>;

template <class T> using Seq = Array<T, SEQ>;

template <class T> using Heap = Array<T, HEAP>;

template <class T, ArrayKind K> struct Along {
    using Item = T;
    Array<T, K> source;
    Size at, step;
    INLINE bool next(T& item) {
        if (Word(at) >= Word(source.size())) return false;
        item = source[at], at += step;
        return true;
    }
};

template <class T, ArrayKind K> INLINE Along<T, K> cursor(const Array<T, K>& xs) {
    return {xs, 0, 1};
}

template <class T, ArrayKind K> INLINE Along<T, K> backward(const Array<T, K>& xs) {
    return {xs, xs.size() - 1, -1};
}

// Nothing that the core visits an array's items with can change the array.
template <class T, ArrayKind K, class F> INLINE void each_item(const Array<T, K>& xs, F&& visit) {
    for (const T& item : *xs) visit(item);
}

template <class T, ArrayKind K> INLINE Int len(const Array<T, K>& xs) { return xs.size(); }

template <class T, ArrayKind K> INLINE bool truth(const Array<T, K>& xs) { return xs.size(); }

template <class T, ArrayKind K> INLINE T& item_at(const Array<T, K>& xs, Int index) {
    return xs[place_of(index, xs.size())];
}

template <class T, class S> INLINE void set_item(T value, const S& items, Int index) {
    item_at(items, index) = moved(value);
}

template <class S> bool equal_items(const S& a, const S& b) {
    if (a.size() != b.size()) return false;
    for (Size i = 0; i < a.size(); i++)
        if (!equal(a[i], b[i])) return false;
    return true;
}

template <class S> bool lesser_items(const S& a, const S& b) {
    for (Size i = 0; i < a.size() && i < b.size(); i++)
        if (!equal(a[i], b[i])) return less(a[i], b[i]);
    return a.size() < b.size();
}

template <class T, ArrayKind K> bool equal(const Array<T, K>& a, const Array<T, K>& b) {
    return equal_items(a, b);
}

template <class T, ArrayKind K> bool less(const Array<T, K>& a, const Array<T, K>& b) {
    return lesser_items(a, b);
}

template <class T> Word hashed(Word hash, const Seq<T>& items) {
    for (const T& item : *items) hash = hashed(hash, item);
    return hashed(hash, items.size());
}

template <class T, ArrayKind K> bool contains(const Given<T>& wanted, const Array<T, K>& xs) {
    for (const T& item : *xs)
        if (equal(item, wanted)) return true;
    return false;
}

// The list of a comprehension while it grows, which can stay in registers. It starts with room for
// as many items as the last one from the same place had.
template <class T> struct Growing {
    T *data, *at, *end;
    INLINE explicit Growing(Size room)
        : data(room ? (T*)allocate(room * sizeof(T)) : nullptr), at(data), end(data + room) {}
    INLINE void push(T item) {
        if (RARELY(at == end)) {
            Size count = at - data;
            data = (T*)resized(data, count * sizeof(T), (2 * count + 2) * sizeof(T));
            at = data + count, end = at + count + 2;
        }
        new (at++) T(moved(item));
    }
    INLINE List<T> finish(Size& last_count) {
        auto made = fresh<List<T>>();
        made->data = data, made->count = last_count = at - data, made->capacity = end - data;
        return made;
    }
};

template <class T, class S> INLINE void append_all(Vec<T>& into, const S& source) {
    each_item(source, [&](auto& item) QUICK { into.push(moved(item)); });
}

template <class T, int N> INLINE void append_all(Vec<T>& into, const Few<T, N>& items) {
    into.reserve(into.count + N + (N == 1));
    for (const T& item : items.data) new (into.data + into.count++) T(item);
}

template <class T, ArrayKind K> INLINE void append_all(Vec<T>& into, const Array<T, K>& xs) {
    if (xs.size() == 1) return into.push(xs[0]);
    into.reserve(into.count + xs.size());  // first, since the two may be one list
    into.extend(xs->data, xs.size());
}

template <ArrayKind K, class S> Array<ItemOf<S>, K> array_of(const S& source) {
    auto made = fresh<Array<ItemOf<S>, K>>();
    append_all(*made, source);
    return made;
}

template <class S> List<ItemOf<S>> as_list(const S& source) { return array_of<LIST>(source); }

template <class S> Seq<ItemOf<S>> as_seq(const S& source) { return array_of<SEQ>(source); }

// The list of a `zip` or an `enumerate`, which may stand for any number of items.
template <class S> List<ItemOf<S>> limited_list(const S& source) {
    auto made = fresh<List<ItemOf<S>>>();
    each_item(source, [&](auto& item) { made->push(moved(item)), check_room(made.size()); });
    return made;
}

template <class T> INLINE void list_append(const List<T>& xs, Given<T> item) {
    xs->push(moved(item));
}

template <class T, class S> INLINE void list_extend(const List<T>& xs, const S& more) {
    append_all(*xs, more);
}

template <class T, ArrayKind K> Array<T, K> joined(const Array<T, K>& a, const Array<T, K>& b) {
    auto made = fresh<Array<T, K>>();
    made->reserve(a.size() + b.size());
    append_all(*made, a), append_all(*made, b);
    return made;
}

template <class T> List<T> repeated(const List<T>& xs, Int times) {
    auto made = fresh<List<T>>();
    if (times <= 0 || !xs.size()) return made;
    check_room(capped_product(xs.size(), times));
    made->reserve(xs.size() * times);
    if (xs.size() == 1) made->pad(times, xs[0]);
    else
        while (times--) append_all(*made, xs);
    return made;
}

template <class T> void list_insert(const List<T>& xs, Int index, Given<T> item) {
    Size size = xs.size(), at = index < 0 ? larger(index + size, 0) : smaller(index, size);
    xs->reserve(size + 1);
    memmove((void*)(xs->data + at + 1), xs->data + at, (xs->count++ - at) * sizeof(T));
    new (xs->data + at) T(moved(item));
}

template <class T> INLINE T list_pop(const List<T>& xs) {
    require(xs.size(), "the list is empty");
    return xs->pop();
}

template <class T> T list_pop(const List<T>& xs, Int index) {
    Size at = place_of(index, xs.size());
    T item = moved(xs[at]);
    memmove((void*)(xs->data + at), xs->data + at + 1, (--xs->count - at) * sizeof(T));
    return item;
}

template <class S, class T> Int index_in(const S& items, const T& wanted) {
    for (Size i = 0; i < items.size(); i++)
        if (equal(items[i], wanted)) return i;
    fail("the value is not there");
}

template <class S, class T> Int count_in(const S& items, const T& wanted) {
    Int found = 0;
    for (Size i = 0; i < items.size(); i++) found += equal(items[i], wanted);
    return found;
}

template <class T> void list_remove(const List<T>& xs, Given<T> item) {
    list_pop(xs, index_in(xs, item));
}

template <class S> void list_reverse(const S& items) {
    for (Size i = 0, j = items.size() - 1; i < j; i++, j--) exchange(items[i], items[j]);
}

template <class T> void list_clear(const List<T>& xs) { xs->truncate(0); }

template <class T, ArrayKind K> void refill(const Array<T, K>& xs, Array<T, K> contents) {
    if (contents.held->holders == 1) xs->trade(*contents);
    else *xs = *contents;
}

// What can be gone through only forward is reversed as a list.
template <class S> auto backward(const S& source) { return backward(as_list(source)); }

template <class T, ArrayKind K>
Array<T, K> slice(const Array<T, K>& xs, Maybe<Int> start, Maybe<Int> stop, Maybe<Int> step) {
    Range part = slice_of(xs.size(), start, stop, step);
    auto made = fresh<Array<T, K>>();
    if (part.step == 1) made->extend(xs->data + part.start, len(part));
    else each_item(part, [&](Int i) { made->push(xs[i]); });
    return made;
}

template <class T> void set_slice(const List<T>& given, const List<T>& xs, Maybe<Int> start,
                                  Maybe<Int> stop, Maybe<Int> step) {
    Range part = slice_of(xs.size(), start, stop, step);
    Vec<T> items = *given;
    Size size = len(part), growth = items.count - size, end = part.start + size;
    require(part.step == 1 || !growth, "a slice with a step takes as many items as it has");
    if (growth) {
        items.extend(xs->data + end, xs.size() - end);
        xs->truncate(part.start);
        xs->extend(items.data, items.count);
    } else {
        for (Size i = 0; i < size; i++) xs[part.start + i * part.step] = moved(items[i]);
    }
}
