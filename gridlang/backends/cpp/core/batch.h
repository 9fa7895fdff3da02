// The write buffer of `at once`, which lets reads go on seeing the state on entry.
//
// A cell ends up with its plain write (or its old value) plus all that is added to it. A block
// inside another joins the outer one's family, and lands only the grids that are younger than it.

struct AnyPending : Record {
    Size born = 0;
    virtual void end(bool lands) = 0;
};

struct Family {
    AnyPending* waiting = nullptr;
};

static Family* family;

// Writes to grids that were born before this are held back. 0 outside `at once`.
static Size batch_horizon;

template <class T> bool core_defers_writes(const Grid<T>&) { return family; }

template <class T, class Landing> struct Pending : AnyPending {
    enum Mark : uint8_t { UNTOUCHED, WRITTEN, ADDED, BOTH };
    Grid<T> grid;
    Size size, count = 0;
    // An entry for each cell. The grid keeps them for its next block, so a small one stays cheap.
    Mark* marks;
    T *written, *added;
    int* touched;

    template <class U> U* zeros() { return (U*)obtained(calloc(size + 1, sizeof(U))); }
    Pending(Size size)
        : size(size), marks(zeros<Mark>()), written(zeros<T>()), added(zeros<T>()),
          touched(zeros<int>()) {}
    ~Pending() { free(marks), free(written), free(added), free(touched); }

    static INLINE Pending& of(const Grid<T>& grid) {
        return USUALLY(grid->pending && grid->pending->block == family) ? *(Pending*)grid->pending
                                                                        : begin(grid);
    }
    static APART Pending& begin(const Grid<T>& grid) {
        Pending* made = (Pending*)grid->spare;
        grid->spare = nullptr;
        if (!made || made->size != grid->cells.count)
            delete made, made = new Pending(grid->cells.count);
        made->grid = grid, made->born = grid->born, made->block = family;
        made->outer = grid->pending, made->next = family->waiting;
        grid->pending = family->waiting = made;
        return *made;
    }
    // Marks the cell, and gives whether it had this mark before.
    INLINE bool touch(Size index, Mark mark) {
        Mark old = marks[index];
        touched[count] = index, count += !old, marks[index] = Mark(old | mark);
        return old & mark;
    }
    template <class F> void renumber(F new_index) {
        Pending other(grid->cells.count);
        for (Size i = 0; i < count; i++) {
            Size from = touched[i], to = other.touched[i] = new_index(from);
            other.marks[to] = marks[from], other.written[to] = moved(written[from]),
            other.added[to] = moved(added[from]);
        }
        size = other.size, exchange(marks, other.marks), exchange(touched, other.touched);
        exchange(written, other.written), exchange(added, other.added);
    }
    // Set by the first `+=`, since not every type of cell can be added.
    void (*add_up)(Pending&) = nullptr;
    static void add_amounts(Pending& self) {
        for (Size i = 0; i < self.count; i++) {
            Size index = self.touched[i];
            if (!(self.marks[index] & ADDED)) continue;
            T amount = moved(self.added[index]);
            self.written[index] =
                add((self.marks[index] & WRITTEN ? self.written : self.grid->cells.data)[index],
                    amount);
        }
    }
    void end(bool lands) override {
        if (add_up) add_up(*this), add_up = nullptr;
        Grid<T> owner = moved(grid);
        bool is_open = lands && Landing::opens(owner, count);
        T *cells = owner->cells.data, *values = written;
        for (Size i = 0, stop = count; i < stop; i++) {
            Size index = touched[i];
            T value = moved(values[index]);
            if (USUALLY(is_open)) cells[index] = moved(value);
            else if (lands) Landing::put(owner, index, moved(value));
            marks[index] = UNTOUCHED;
        }
        count = 0, owner->pending = outer;
        delete owner->spare;
        owner->spare = this;
    }
};

// The policy for writes that `at once` may hold back. `Landing` is that for when they happen.
template <class Landing> struct Held : Landing {
    template <class T> static INLINE void put(const Grid<T>& grid, Size index, Given<T> value) {
        if (RARELY(grid->born >= batch_horizon)) return Landing::put(grid, index, moved(value));
        auto& pending = Pending<T, Landing>::of(grid);
        if (USUALLY(!pending.touch(index, pending.WRITTEN)))
            new (pending.written + index) T(moved(value));
        else require(equal(pending.written[index], value), "a cell is given two values at once");
    }
    template <class T>
    static INLINE void increase(const Grid<T>& grid, Size index, const Given<T>& amount) {
        if (RARELY(grid->born >= batch_horizon)) return Landing::increase(grid, index, amount);
        auto& pending = Pending<T, Landing>::of(grid);
        T& total = pending.added[index];
        total = pending.touch(index, pending.ADDED) ? add(total, amount) : amount;
        pending.add_up = pending.add_amounts;
    }
    template <class T> static bool opens(const Grid<T>& grid, Size count) {
        return grid->born >= batch_horizon && Landing::opens(grid, count);
    }
    template <class T> static void before_reshape(const Grid<T>& grid) {
        require(grid->born >= batch_horizon, "a grid cannot change shape inside `at once`");
        Landing::before_reshape(grid);
    }
    template <class T, class F> static void after_reframe(const Grid<T>& grid, F new_index) {
        if (grid->pending && grid->pending->block == family)
            Pending<T, Landing>::of(grid).renumber(new_index);
    }
};

struct Batch {
    Family own, *outer = family;
    Size outer_horizon = batch_horizon;

    Batch() { family = outer ? outer : &own, batch_horizon = grids_made, open_blocks++; }
    ~Batch() {
        AnyPending *rest = family->waiting, *one;
        for (family->waiting = nullptr; (one = rest);) {
            rest = (AnyPending*)one->next;
            if (one->born >= outer_horizon) one->end(true);
            else one->next = family->waiting, family->waiting = one;
        }
        family = outer, batch_horizon = outer_horizon, open_blocks--;
    }
};

// In a `trial` inside `at once`, the writes that are held back go to a family that never lands.
struct Discarding {
    Family own, *outer = family;

    Discarding() { family = outer ? &own : nullptr; }
    ~Discarding() {
        while (AnyPending* one = own.waiting) own.waiting = (AnyPending*)one->next, one->end(false);
        family = outer;
    }
};
