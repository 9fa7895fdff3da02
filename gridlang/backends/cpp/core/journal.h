// The undo log of `trial` and `repeat until stable`: what the grids held when a block began.
//
// A journal logs the old value of each write, and falls back on a copy of the whole grid once that
// is the cheaper of the two. So a block costs in proportion to what it writes.

struct Journal;

static Journal* journal;

// Grids that were born before this are older than the innermost journal. 0 if there is none.
static Size journal_horizon;

struct AnyNote : Record {
    bool is_whole = false;
    virtual void undo() = 0;
    virtual bool has_changed() = 0;
    virtual void hand_on() = 0;
};

struct Journal {
    Journal* outer = journal;
    Size horizon = grids_made;
    AnyNote* notes = nullptr;

    static void enter(Journal* inner) {
        journal = inner, journal_horizon = inner ? inner->horizon : 0;
    }
    // Ends each note in this way, as a matter for the journal around this one.
    void close(void (AnyNote::*ending)()) {
        enter(outer);
        while (AnyNote* note = notes) notes = (AnyNote*)note->next, (note->*ending)(), delete note;
    }
};

// `HAS_UNTIL_STABLE` is false if the program has only `trial`, which needs less code.
template <class T, bool HAS_UNTIL_STABLE> struct Note : AnyNote {
    struct Write {
        Size index;
        T old;
    };
    Grid<T> grid;
    Vec<Write> log;
    Frame frame;  // this and the rest are the copy, if `is_whole`
    Ref<Space> space;
    Vec<T> cells;
    Maybe<T> outside;

    // The innermost journal's note on a grid.
    static Note& of(const Grid<T>& grid) {
        if (grid->note && grid->note->block == journal) return *(Note*)grid->note;
        Note* made = new Note;
        made->grid = grid, made->block = journal, made->outer = grid->note,
        made->next = journal->notes;
        grid->note = journal->notes = made;
        return *made;
    }
    void rewind(Vec<T>& target) {
        for (Size i = log.count; i--;) target[log[i].index] = log[i].old;
    }
    void take_copy(const Frame& of, Ref<Space> axes, Vec<T> copy, const Maybe<T>& beyond) {
        frame = of, space = axes, cells.trade(copy), outside = beyond, is_whole = true;
        rewind(cells), log.truncate(0);
    }
    void copy_all() {
        if (!is_whole) take_copy(*grid, grid->space, grid->cells, grid->outside);
    }
    // Logging one cell takes about as long as copying eight.
    bool has_room(Size count) { return (log.count + count) * 8 <= grid->cells.count; }
    void note(Size index) {
        if (!has_room(1)) copy_all();
        if (!is_whole) log.push({index, grid->cells[index]});
    }
    void undo() override {
        grid->note = outer;
        if (is_whole)
            static_cast<Frame&>(*grid) = frame, grid->space = space, grid->cells.trade(cells),
            grid->outside = outside;
        rewind(grid->cells);
    }
    bool has_changed() override {
        if constexpr (HAS_UNTIL_STABLE) return differs();
        return false;
    }
    void hand_on() override {
        if constexpr (HAS_UNTIL_STABLE) tell_outer();
    }
    bool differs() {
        Vec<T>& now = grid->cells;
        if (is_whole)
            return !(Contents<T>(frame, space, cells, outside.value) == Contents<T>(grid));
        Vec<T> latest;
        for (Write& write : log) latest.push(now[write.index]);
        rewind(now);
        bool found = false;
        for (Size i = 0; i < log.count; i++) found = found || !equal(now[log[i].index], latest[i]);
        for (Size i = 0; i < log.count; i++) now[log[i].index] = moved(latest[i]);
        return found;
    }
    void tell_outer() {
        grid->note = outer;
        if (grid->born >= journal_horizon) return;
        Note& heir = of(grid);
        if (heir.is_whole) return;
        if (is_whole) return heir.take_copy(frame, space, moved(cells), outside);
        heir.log.extend(log.data, log.count);
        if (!heir.has_room(0)) heir.copy_all();
    }
};

// The policy for writes that a journal may have to hear of.
template <bool HAS_UNTIL_STABLE> struct Noted : Direct {
    template <class T> static INLINE bool is_watched(const Grid<T>& grid) {
        AnyNote* note = (AnyNote*)grid->note;
        return grid->born < journal_horizon && !(note && note->block == journal && note->is_whole);
    }
    template <class T> static APART void note(const Grid<T>& grid, Size index) {
        Note<T, HAS_UNTIL_STABLE>::of(grid).note(index);
    }
    template <class T> static INLINE void put(const Grid<T>& grid, Size index, Given<T> value) {
        if (RARELY(is_watched(grid))) note(grid, index);
        Direct::put(grid, index, moved(value));
    }
    template <class T>
    static INLINE void increase(const Grid<T>& grid, Size index, const Given<T>& amount) {
        put(grid, index, add(grid->cells[index], amount));
    }
    template <class T> static bool opens(const Grid<T>& grid, Size count) {
        if (is_watched(grid) && !Note<T, HAS_UNTIL_STABLE>::of(grid).has_room(count))
            Note<T, HAS_UNTIL_STABLE>::of(grid).copy_all();
        return !is_watched(grid) && Direct::opens(grid, count);
    }
    template <class T> static void before_renewal(const Grid<T>& grid) {
        if (is_watched(grid)) Note<T, HAS_UNTIL_STABLE>::of(grid).copy_all();
    }
    template <class T> static void before_reshape(const Grid<T>& grid) {
        before_renewal(grid), check_writable(grid);
    }
};

// A block after which every grid is as it was.
struct Trial : Journal {
    Trial() { enter(this), open_blocks++; }
    ~Trial() { close(&AnyNote::undo), open_blocks--; }
};

// The passes of `repeat until stable`.
struct Stability : Journal {
    Int passes = -1;  // how many have changed something

    Stability() { enter(this); }
    ~Stability() { close(&AnyNote::hand_on); }
    // Whether to run another pass. `is_replaced` says that a new grid took an old one's place.
    bool goes_on(bool is_replaced = false) {
        bool has_changed = passes < 0 || is_replaced;
        for (AnyNote* note = notes; note && !has_changed; note = (AnyNote*)note->next)
            has_changed = note->has_changed();
        close(&AnyNote::hand_on), enter(this), passes++;
        return has_changed;
    }
};
