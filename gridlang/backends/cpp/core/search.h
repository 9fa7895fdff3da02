// Shortest-path search for `search from STATE`: nearest first, and in the order offered.
//
// States that differ only a little in their position share a page, a small flat square of cells.
// The table of pages is then small enough to stay in the processor's cache.

template <class T> constexpr bool has_position = is_same<T, Pair>;

template <class... F> constexpr bool has_position<Tuple<F...>> = (has_position<F> || ...);

// Turns a state into its page, whose side is 2 to the BITS, and gives its place in that.
template <int BITS, class T> INLINE int take_place(T& state) {
    auto take = [](Int& number, int bits) {
        int low = number & ((1 << bits) - 1);
        return number >>= bits, low;
    };
    if constexpr (is_same<T, Int>) return take(state, 2 * BITS);
    else if constexpr (is_same<T, Pair>)
        return take(state.row, BITS) << BITS | take(state.col, BITS);
    else if constexpr (sort_of<T> != FIELDS) return 0;
    else if constexpr (has_position<T> && !has_position<decltype(state.first)>)
        return take_place<BITS>(state.rest);
    else return take_place<BITS>(state.first);
}

template <class State, class Page>
INLINE Page& page_in(Table<State, Page>& pages, const State& key) {
    Page* found = pages.find(key);
    return USUALLY(found) ? *found : pages.obtain_slowly(key, {});
}

// A search whose steps all cost 1.
template <class State> struct BreadthFirst {
    static inline BreadthFirst* innermost;
    BreadthFirst* outer = innermost;
    Table<State, Word> seen;
    Vec<State> now, later;
    Size at = 0;
    Int distance = -1;

    template <class S> explicit BreadthFirst(const S& starts) {
        each_item(starts, [&](const State& start) { go(start); });
        innermost = this;
    }
    ~BreadthFirst() { innermost = outer; }
    INLINE void go(State state) {
        State page = state;
        Word bit = Word(1) << take_place<3>(page), &bits = page_in(seen, page);
        if (!(bits & bit)) bits |= bit, later.push(moved(state));
    }
    INLINE bool next(State& state) {
        if (at == now.count) now.truncate(0), now.trade(later), at = 0, distance++;
        return at < now.count && (state = moved(now[at++]), true);
    }
};

// Dijkstra's algorithm, with a list of states for each distance.
template <class State> struct NearestFirst {
    static inline NearestFirst* innermost;
    static constexpr int BITS = has_position<State> ? 2 : 0;
    struct Page {
        Word best[1 << 2 * BITS];
    };  // the complement of each distance; 0 if there is none
    NearestFirst* outer = innermost;
    Table<State, Page> offers;
    Table<Int, List<State>> waiting;
    Heap<Int> distances = fresh<Heap<Int>>();
    Vec<State> now;
    Size at = 0;
    Int distance = 0;

    template <class S> explicit NearestFirst(const S& starts) {
        each_item(starts, [&](const State& start) { go(start, 0); });
        innermost = this;
    }
    ~NearestFirst() { innermost = outer; }
    INLINE Word& best_for(State page) {
        int place = take_place<BITS>(page);
        return page_in(offers, page).best[place];
    }
    INLINE void go(State state, Int cost = 1) {
        require(cost >= 0, "a step cannot have a negative cost");
        reach(moved(state), add(distance, cost));
    }
    INLINE void reach(State state, Int total) {
        if (Word& best = best_for(state); ~Word(total) > best)
            best = ~Word(total), enlist(state, total);
    }
    void enlist(State& state, Int total) {
        if (total == distance) return now.push(moved(state));
        List<State>& states = waiting.obtain(total, {});
        if (!states.held) states.make(), heap_push(distances, total);
        states->push(moved(state));
    }
    bool next(State& state) {
        while (at < now.count || distances.size()) {
            if (at == now.count)
                distance = heap_pop(distances), now.trade(*waiting.remove(distance).value), at = 0;
            if (State& found = now[at++]; best_for(found) == ~Word(distance))
                return state = moved(found), true;
        }
        return false;
    }
};
