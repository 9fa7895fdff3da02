// The insertion-ordered hash table behind a set or a map.
//
// The entries lie in that order, and one that is removed leaves a gap. They are numbered from 1. If
// the keys are made of integers and lie close together, as positions mostly do, a flat *window* has
// each key's number. Otherwise an open hash table does.

// How many integers a value is made of, or a great many if it has anything else in it.
template <class T> constexpr int integers_in = is_same<T, Int> ? 1 : is_same<T, Pair> ? 2 : 1000;

template <class... F> constexpr int integers_in<Tuple<F...>> =
    (integers_in<F> + ... + (sizeof...(F) ? 0 : 1000));

// A box of keys that are N integers each, with a number for each.
template <int N> struct Window {
    struct Key {
        Int axes[N];
    };
    Int low[N] = {};
    Word size[N] = {};
    Vec<uint32_t> numbers;

    template <class K> static INLINE Key axes_of(const K& key) {
        Key plain;
        return memcpy(&plain, &key, sizeof plain), plain;
    }
    // Null for a key outside the box.
    template <class K> INLINE uint32_t* number_of(const K& key) const {
        Key plain = axes_of(key);
        Word index = 0;
        UNROLLED for (int axis = 0; axis < N; axis++) {
            Word offset = Word(plain.axes[axis]) - low[axis];
            if (RARELY(offset >= size[axis])) return nullptr;
            index = index * size[axis] + offset;
        }
        return numbers.data + index;
    }
    // Take the box round these keys and one more, with a margin, unless it would be too empty.
    template <class Entry, class K> bool cover(const Vec<Entry>& entries, const K& extra) {
        Key least = axes_of(extra), most = least;
        for (const Entry& entry : entries) {
            Key key = axes_of(entry.key);
            UNROLLED for (int axis = 0; axis < N; axis++) {
                least.axes[axis] = smaller(least.axes[axis], key.axes[axis]);
                most.axes[axis] = larger(most.axes[axis], key.axes[axis]);
            }
        }
        // A box that fits the processor's cache may be emptier.
        Int spare = smaller<Int>(24 * entries.count + 512, 8192);
        Word volume = 1, room = smaller<Int>(24 * entries.count + spare, 1 << 30);
        bool was_open = numbers.count;
        numbers = {};
        for (int axis = 0; axis < N; axis++) {
            Word span = Word(most.axes[axis]) - least.axes[axis],
                 margin = span < 3 ? 0 : span / 4 + 1;
            if (span >= room) return false;
            // There is room to grow on a side where the keys have pushed out, or may.
            bool stays_low = was_open && least.axes[axis] >= low[axis];
            bool stays_high = was_open && Word(most.axes[axis]) - low[axis] < size[axis];
            Word below = stays_low ? smaller<Int>(least.axes[axis] - low[axis], margin) : margin;
            Word above =
                stays_high
                    ? smaller<Int>(Word(low[axis]) + size[axis] - 1 - most.axes[axis], margin)
                    : margin;
            low[axis] = least.axes[axis] - below, size[axis] = below + span + 1 + above;
            if ((volume *= size[axis]) > room) return false;
        }
        return numbers.pad(volume, 0), true;
    }
};

template <class K, class V> struct Table {
    static constexpr bool HAS_WINDOW = integers_in<K> <= 6;
    struct Entry {
        K key;
        [[no_unique_address]] V value;
    };
    Vec<Entry> entries;
    Vec<bool> gaps;  // as far as the last that there has been
    Window<HAS_WINDOW ? integers_in<K> : 1> window;
    Vec<Word>
        slots;  // each has the top half of a key's hash over its number; or none, with a window
    Size count = 0, changes = 0, first = 0;  // every entry before `first` is a gap
    Size limit = 0;  // on `entries.count`, at which the table is rebuilt
    int shift = 64;  // from a hash or a slot to its first choice of place

    INLINE bool is_gap(Size at) const { return RARELY(at < gaps.count) && gaps[at]; }
    template <class F> void each(F visit) const {
        for (Size at = first; at < entries.count; at++)
            if (!is_gap(at)) visit(entries[at]);
    }
    static INLINE Word hash_of(const K& key) { return hashed(1, key) >> 32 << 32; }
    // The slot that has the key, or the empty one where it would go.
    INLINE Word& slot_for(const K& key, Word hash) const {
        for (Size at = hash >> shift;; at = (at + 1) & (slots.count - 1)) {
            Word& slot = slots[at];
            if (!slot || (!((slot ^ hash) >> 32) && equal(entries[uint32_t(slot) - 1].key, key)))
                return slot;
        }
    }
    APART PURE uint32_t hashed_number(const K& key) const { return slot_for(key, hash_of(key)); }
    // 0 if the key is not there.
    INLINE uint32_t number_of(const K& key) const {
        if constexpr (HAS_WINDOW) {
            if (!slots.count) {
                const uint32_t* number = window.number_of(key);
                return number ? *number : 0;
            }
        }
        return count ? hashed_number(key) : 0;
    }
    INLINE V* find(const K& key) const {
        uint32_t number = number_of(key);
        return number ? &entries[number - 1].value : nullptr;
    }
    // The key's value, which is `value` if the key is new.
    INLINE V& obtain(const K& key, V value) {
        if constexpr (HAS_WINDOW) {
            if (uint32_t* number = slots.count ? nullptr : window.number_of(key)) {
                if (*number) return entries[*number - 1].value;
                if (USUALLY(entries.count < limit && entries.count < entries.capacity)) {
                    Entry* entry = new (entries.end()) Entry{key, moved(value)};
                    return *number = ++entries.count, count++, changes++, entry->value;
                }
            }
        }
        return obtain_slowly(key, moved(value));
    }
    APART V& obtain_slowly(K key, V value) {
        bool is_outside = false;
        if constexpr (HAS_WINDOW) is_outside = !slots.count && !window.number_of(key);
        if (RARELY(entries.count >= limit || is_outside)) rebuild(key);
        Size number = enter(key, entries.count + 1);
        if (number > entries.count) entries.push({moved(key), moved(value)}), count++, changes++;
        return entries[number - 1].value;
    }
    // Gives the key's number, which is this one if it had none.
    INLINE Size enter(const K& key, Size number) {
        if constexpr (HAS_WINDOW) {
            if (!slots.count) {
                uint32_t& known = *window.number_of(key);
                return known ? known : known = number;
            }
        }
        Word hash = hash_of(key), &slot = slot_for(key, hash);
        return uint32_t(slot ? slot : slot = hash | number);
    }
    // Close the gaps, and make room for this key and as many more again.
    APART void rebuild(const K& coming) {
        if (count >> 29) unusual("a set or map has too many keys");
        if (count < entries.count) {
            Size kept = 0;
            for (Size at = 0; at < entries.count; at++)
                if (!is_gap(at)) exchange(entries[kept++], entries[at]);
            entries.truncate(kept);
        }
        gaps.count = first = 0, slots = {}, limit = 0;
        if constexpr (HAS_WINDOW) {
            // A window's only limit is for its gaps, and `remove` sets that.
            if (count >= 8 && window.cover(entries, coming)) limit = 1 << 29;
            else window.numbers = {};
        }
        if (!limit) {
            for (shift = 60; Word(count < 4096 ? 6 * count : 3 * count) >> (64 - shift);) shift--;
            slots.pad(Size(1) << (64 - shift), 0), limit = slots.count / 2;
        }
        for (Size at = 0; at < count; at++) enter(entries[at].key, at + 1);
    }
    Maybe<V> remove(const K& key) {
        Size number = number_of(key);
        if (!number) return {};
        if (slots.count) close_gap(&slot_for(key, hash_of(key)) - slots.data);
        else if constexpr (HAS_WINDOW)
            *window.number_of(key) = 0, limit = smaller<Int>(limit, 2 * count + 64);
        Entry old{};
        exchange(old, entries[number - 1]), count--, changes++;
        gaps.pad(number, false), gaps[number - 1] = true;
        while (entries.count && is_gap(entries.count - 1))
            entries.pop(), gaps.count = entries.count;
        while (first < entries.count && is_gap(first)) first++;
        if (!count) first = 0;
        return moved(old.value);
    }
    // Move later slots back, so that no search ends at the gap too soon.
    void close_gap(Size gap) {
        Size mask = slots.count - 1;
        for (Size at = (gap + 1) & mask; slots[at]; at = (at + 1) & mask)
            if (((at - Size(slots[at] >> shift)) & mask) >= ((at - gap) & mask))
                slots[gap] = slots[at], gap = at;
        slots[gap] = 0;
    }
};
