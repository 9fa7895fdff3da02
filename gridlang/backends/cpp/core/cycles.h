// `repeat n skipping cycles`, and the grids that a pass of `repeat until stable` may replace.
// Both compare states by writing them out as bytes.

INLINE void write_number(Buffer& out, Int value) {
    Word rest = Word(value) << 1 ^ value >> 63;
    for (; rest > 0x7F; rest >>= 7) out.push(rest | 0x80);
    out.push(rest);
}

// Writes states whose bytes are equal just when the program cannot tell the states apart.
//
// It matters which variables share a container, so each is numbered. Those of the first state keep
// their number for good, as other parts of the program may hold them.
struct Freezer {
    Buffer out;
    Table<Int, Int> met, original;
    Deeds holds;  // on the originals, so that nothing else gets their addresses
    bool is_first = true;

    template <class T> void put(const T& value) {
        constexpr Sort sort = sort_of<T>;
        if constexpr (is_same<T, Int> || is_same<T, bool>) write_number(out, value);
        else if constexpr (is_same<T, Text>) put_text(value);
        else if constexpr (sort == SCALAR) put_float(comparable(value));
        else if constexpr (sort == RANGE) put(value.start), put(value.stop), put(value.step);
        else if constexpr (sort == FIELDS)
            each_part(value, [&](const auto& part) { this->put(part); });
        else if constexpr (sort == REGION) put_region(value);
        else if (!value.held) put(Int(-1));
        else if (sort == FROZEN || is_new(value)) put_contents(value);
    }
    void put_float(double value) { out.extend((const char*)&value, sizeof value); }
    template <class T> INLINE void put_text(const T& text) {
        if ((text.word & 0x800F) == 2) return out.push(text.word >> 8);
        out.push(char(0x80)), put(Int(text.bytes().size())), append(out, text);
    }
    template <class T> void put_region(const T& region) {
        if (!region.grid.held || !(region.is_fresh() || region.space.held)) return put(Int(-1));
        if (region.space.held) each_part(region.space->axes, [&](Int number) { put(number); });
        put(Int(region.kind)), put(region.winds_back), put(region.is_fresh());
        put(Int(region.start)), put(Int(region.step)), put(Int(region.height)),
            put(Int(region.width));
        for (Size i = 0; region.listed.held && i < region.width; i++) put(Int(region[i]));
        put(region.grid);
    }
    template <class T> bool is_new(const T& value) {
        Int count = met.count, number = met.obtain(Int(value.held), count);
        if (number < count) return put(-2 - number), false;
        if (is_first) original.obtain(Int(value.held), number), holds.defer([value] {});
        Int* known = original.find(Int(value.held));
        return put(known ? *known + 1 : 0), true;
    }
    template <template <class> class G, class T> void put_cells(const G<T>& grid) {
        Contents<T> contents(grid);
        put(Int(contents.numbers.count));
        for (Int number : contents.numbers) put(number);
        for (const T& cell : *contents.cells) put(cell);
    }
    template <class T> void put_contents(const T& value) {
        if constexpr (sort_of<T> == GRID) {
            const Space* space = value->space.held;
            if (!space) put(Int(value->top)), put(Int(value->left));
            else if (!(space->flags() & Space::ENDLESS)) put_contents(space->axes);
            put(value->outside.is_there), put(value->outside.value);
            put(value->wraps_rows), put(value->wraps_cols), put(value->spaced), put_cells(value);
        } else {
            put(len(value)), each_part(value, [&](const auto& part) { this->put(part); });
        }
    }
    // The bytes need not be UTF-8, since they are only compared.
    Text take() {
        Text state = text_of(bytes_of(out));
        out.count = 0, met = {}, is_first = false;
        return state;
    }
};

struct Cycles {
    // Every state is remembered until they take this many bytes. After that only every
    // power-of-two pass is, which still finds any cycle, at most three times later.
    static constexpr Size REMEMBERED = 48 << 20;
    Int count, done = 0, period = 0, measured_until = -1;
    bool measures;
    Int signal = 0;  // the counter of a loop that `measures`, as ir.SkipCycles describes it
    Size used = 0;
    Freezer freezer;
    Table<Text, Int> seen;

    Cycles(Int count, bool measures) : count(count), measures(measures) {}
    // Whether to run another pass, given the variables of the loop's state.
    template <class... T> bool goes_on(const T&... variables) {
        signal = 0;
        if (!period && done < count) (freezer.put(variables), ...), look_up();
        if (done == measured_until) signal = (count - done - 1) / period, done += signal * period;
        return done < count && (done++, true);
    }
    void look_up() {
        used += freezer.out.count + 128;
        Text state = freezer.take();
        if (Int* earlier = seen.find(state)) period = done - *earlier;
        else if (used < REMEMBERED || !(done & (done - 1))) seen.obtain(state, done);
        if (period && !measures) done = count - (count - done) % period;
        else if (period && count - done > 2 * period) signal = -1, measured_until = done + period;
    }
};

// The grids in a variable that a pass may replace. One that has no value at first is not watched.
template <class T> struct Watch {
    const T& variable;
    bool is_set;
    Vec<Text> grids;

    Watch(const T& variable, bool is_set) : variable(variable), is_set(is_set) {}
    template <class U> void gather(const U& value, Freezer& freezer) {
        if constexpr (sort_of<U> == GRID) freezer.put_cells(value), grids.push(freezer.take());
        else if constexpr (can_change<U>)
            each_part(value, [&](const auto& part) { this->gather(part, freezer); });
    }
    // Whether they differ from last time by more than some that were only added or only dropped.
    bool is_replaced() {
        Vec<Text> before = moved(grids);
        Freezer freezer;
        if (is_set) gather(variable, freezer);
        bool has_grown = before.count <= grids.count;
        Vec<Text>&fewer = has_grown ? before : grids, &more = has_grown ? grids : before;
        Size matched = 0;
        for (const Text& grid : more)
            matched += matched < fewer.count && equal(fewer[matched], grid);
        return matched < fewer.count;
    }
};
