// What the prelude is built on: the `core.` primitives of ir/primitives/prelude.py.

// An expression in `it`, with what is known of it.
template <class F, bool IS_PURE, bool IS_CONSTANT> struct Formula : F {
    static constexpr bool is_pure = IS_PURE, is_constant = IS_CONSTANT;
};

template <bool IS_PURE, bool IS_CONSTANT, class F>
INLINE Formula<F, IS_PURE, IS_CONSTANT> formula(const F& lambda) {
    return {lambda};
}

template <class T> List<T> copy_cells(const Grid<T>& grid) {
    auto cells = fresh<List<T>>();
    *cells = grid->cells;
    return cells;
}

INLINE void increase(Int& total, Int amount) { total = add(total, amount); }

static const Pair COMPASS[] = {{-1, 0}, {-1, 1}, {0, 1},  {1, 1},
                               {1, 0},  {1, -1}, {0, -1}, {-1, -1}};

// The indices at some offsets from one, as a cursor.
struct NearIndices {
    using Item = Int;
    Near near;
    const Pair *offset, *end;
    int stride;
    INLINE bool next(Int& index) {
        for (Int found; offset < end;)
            if (offset += stride; near.reaches(offset[-stride], found)) return index = found, true;
        return false;
    }
};

template <class T> INLINE NearIndices core_near(const Grid<T>& grid, Size index, bool diagonally) {
    return {Near(*grid, index, 1), COMPASS, COMPASS + 8, diagonally ? 1 : 2};
}

template <class T>
INLINE NearIndices near_indices(const Grid<T>& grid, Size index, const Seq<Pair>& offsets) {
    Int reach = 0;
    for (Pair offset : *offsets)
        reach = larger(reach, larger(call_abs(offset.row), call_abs(offset.col)));
    return {Near(*grid, index, reach), offsets->begin(), offsets->end(), 1};
}

template <class U> static Vec<List<U>> lendable;

template <class T, class U> List<U> core_borrow(const Grid<T>& grid, U zero) {
    List<U> lent = lendable<U>.count ? lendable<U>.pop() : fresh<List<U>>();
    lent->pad(grid->cells.count, zero);
    return lent;
}

template <class U> void core_give_back(const List<U>& lent) { lendable<U>.push(lent); }

template <class T> Grid<T> core_new_grid(Int height, Int width, const List<T>& cells, Pair first,
                                         Tuple<bool, bool> wraps) {
    Grid<T> grid = grid_of(height, width, moved(*cells), first);
    grid->wraps_rows = field<0>(wraps), grid->wraps_cols = field<1>(wraps);
    return grid;
}

template <class T> Grid<T> core_with_outside(Grid<T> grid, Given<T> value) {
    return grid->outside = value, grid;
}

template <class T> Grid<T> core_with_sample(Grid<T> grid, Given<T> value) {
    return grid->sample = value, grid;
}

inline Grid<Int> core_with_sums(Grid<Int> grid, const List<Int>& sums) {
    return grid->sums.trade(*sums), grid;
}

template <class T> Tuple<bool, bool> core_wraps(const Grid<T>& grid) {
    return {grid->wraps_rows, grid->wraps_cols};
}

template <class T> T core_empty(const Grid<T>& grid) {
    require(grid->cells.count || grid->sample.is_there,
            "this grid has no cells to show what an empty one is");
    if constexpr (is_same<T, Text>) return text(".");
    else if constexpr (sort_of<T> == SCALAR) return T();
    else fail("these cells have no usual empty value");
}

INLINE Text name_of(Kind kind) {
    return kind == RECTANGLE ? text("box")
           : kind == ROW     ? text("row")
           : kind == COL     ? text("col")
           : kind == LINE    ? text("line")
           : kind == RING    ? text("ring")
           : kind == TOUR    ? text("tour")
                             : text("cells");
}

INLINE Kind kind_named(const Text& name) {
    auto is = [&](Kind kind) QUICK { return name.word == name_of(kind).word; };
    return is(RECTANGLE) ? RECTANGLE
           : is(ROW)     ? ROW
           : is(COL)     ? COL
           : is(LINE)    ? LINE
           : is(RING)    ? RING
           : is(TOUR)    ? TOUR
                         : CELLS;
}

template <class T> INLINE Region<T> core_box(const Grid<T>& grid, Int top, Int left, Int height,
                                             Int width, const Text& kind) {
    return box_in(grid, top - grid->top, left - grid->left, height, width, kind_named(kind));
}

template <class T> INLINE Region<T> core_line(const Grid<T>& grid, Int first, Int step, Int count) {
    return run_in(grid, first, count > 1 ? step : 1, larger(count, 0), LINE);
}

inline Size along_ring(const Course& ring, Size n) {
    Size half = ring.across + ring.down, back = larger<Size>(n - half, 0);
    Size r = smaller(n, half) - smaller(n, ring.across) - (back - smaller(back, ring.across));
    Size c = smaller(n, ring.across) - smaller(back, ring.across);
    return (ring.row + r) * ring.width + ring.col + c;
}

template <class T> Region<T> core_ring(const Grid<T>& grid, Size corner, Size height, Size width) {
    Size count = height > 1 && width > 1 ? 2 * (height + width - 2) : height * width;
    Size row = grid->row_of(corner), col = corner - row * grid->width;
    Course ring{along_ring, row, col, height - 1, width - 1, grid->height, grid->width, count};
    return course_in(grid, ring, RING);
}

inline Size along_ray(const Course& ray, Size n) {
    return (ray.row + ray.down * (n + 1)) % ray.height * ray.width +
           (ray.col + ray.across * (n + 1)) % ray.width;
}

template <class T> Region<T> core_wrapping_line(const Grid<T>& grid, Size from, Pair d, Size count) {
    Size row = grid->row_of(from), col = from - row * grid->width;
    Course ray{along_ray, row, col, d.row, d.col, grid->height, grid->width, count};
    return course_in(grid, ray, LINE);
}

template <class T> Region<T> core_path(const Grid<T>& grid, const List<Int>& indices,
                                       const Text& kind, bool is_clockwise) {
    Region<T> made = listed_in(grid, moved(*indices), false, kind_named(kind));
    made.winds_back = !is_clockwise;
    return made;
}

template <class T> INLINE Pair core_origin(const Region<T>& box) {
    return {box.grid->top + box.top, box.grid->left + box.left};
}
