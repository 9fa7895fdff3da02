// Lazy views of regions that are consumed at once, and so need not be built.
//
// A view has a `grid` and calls a function with each of its indices. A `Region` is one too.

template <class T> struct AllCells {
    using Cell = T;
    const Grid<T>& grid;
    static constexpr bool repeats = false;
    template <class F> INLINE void each(F&& visit) const {
        for (Size index = 0, size = grid->cells.count; index < size; index++) visit(index);
    }
};

template <class T> INLINE AllCells<T> all_cells(const Grid<T>& grid) { return {grid}; }

// `neighbors p` and the like. No offset is longer than `reach` along either axis.
template <class T, int N> struct Stencil {
    using Cell = T;
    const Grid<T>& grid;
    const Pair* offsets;
    Near near;
    bool repeats;  // whether it may
    template <class F> INLINE void each(F&& visit) const {
        if (USUALLY(near.is_inner)) {
            UNROLLED for (int i = 0; i < N; i++) visit(near.inner(offsets[i]));
        } else {
            for (int i = 0; i < N; i++)
                if (Int index; near.reaches(offsets[i], index)) visit(index);
        }
    }
};

template <class T, int N>
INLINE Stencil<T, N> stencil(const Grid<T>& grid, Pair p, const Pair (&offsets)[N], Size reach) {
    return {grid, offsets, Near(*grid, grid_index(grid, p), reach),
            grid->height <= 2 * reach || grid->width <= 2 * reach};
}

// The test changes nothing.
template <class V, class F> struct Filtered {
    using Cell = typename V::Cell;
    const V& source;
    const F& test;
    const Grid<Cell>& grid;
    bool repeats;
    template <class G> INLINE void each(G&& visit) const {
        source.each([&](Size index) QUICK {
            if (test(grid->cells[index], grid->position(index))) visit(index);
        });
    }
};

template <class V, class F> INLINE Filtered<V, F> filtered(const V& source, const F& test) {
    return {source, test, source.grid, source.repeats};
}

// The region that a view stands for.
template <class V> Region<typename V::Cell> built(const V& view) {
    Vec<Int> indices;
    view.each([&](Size index) QUICK { indices.push(index); });
    return listed_in(view.grid, moved(indices), view.repeats);
}

// The positions of a view that has at most N, for a loop whose body may do anything.
template <int N> struct Gathered {
    using Item = Pair;
    Pair positions[N];
    int count = 0, at = 0;
    template <class V> INLINE explicit Gathered(const V& view) {
        view.each([&](Size index) QUICK { positions[count++] = view.grid->position(index); });
    }
    INLINE bool next(Pair& p) { return at < count && (p = positions[at++], true); }
};

template <class T> INLINE Positions<Count> grid_positions(const Grid<T>& grid) {
    return {{0, grid->cells.count}, *grid};
}

template <class V> INLINE Int region_size(const V& view) {
    Int count = 0;
    view.each([&](Size) QUICK { count++; });
    return count;
}

template <class T> INLINE Int region_size(const Region<T>& region) { return region.size(); }

template <class V> INLINE Int region_count(const V& view, const typename V::Cell& wanted) {
    Int count = 0;
    const auto* cells = view.grid->cells.data;
    view.each([&](Size index) QUICK { count += equal(cells[index], wanted); });
    return count;
}

template <class V> INLINE Int region_total(const V& view) {
    const auto& grid = view.grid;
    if constexpr (is_same<V, Region<Int>>) {
        if (grid->sums.count && view.is_box()) {
            const Int* above = &grid->sums[view.top * (grid->width + 1) + view.left];
            const Int* below = above + view.height * (grid->width + 1);
            return subtract(subtract(below[view.width], below[0]),
                            subtract(above[view.width], above[0]));
        }
    }
    Int total = 0;
    view.each([&](Size index) QUICK { total = add(total, grid->cells[index]); });
    return total;
}

template <class V> List<typename V::Cell> call_values(const V& view) {
    auto values = fresh<List<typename V::Cell>>();
    if constexpr (is_same<V, Region<typename V::Cell>>) values->reserve(view.size());
    view.each([&](Size index) QUICK { values->push(view.grid->cells[index]); });
    return values;
}

// The same, as a cursor, for when no cell is written meanwhile.
template <class T> struct CellValues {
    using Item = T;
    Grid<T> grid;
    Indices indices;
    INLINE bool next(T& cell) {
        Int index = 0;
        return indices.next(index) && (cell = grid->cells[index], true);
    }
};

template <class T> INLINE CellValues<T> cell_values(const Region<T>& region) {
    return {region.grid, region_indices(region)};
}

// What a formula gives for each cell. It sees the values that they had before it first ran.
template <class F, class T> auto region_map(const F& formula, Region<T> region) {
    auto results = fresh<List<decltype(formula(T(), Pair()))>>();
    auto positions = region_positions(region);
    Pair here{};
    List<T> values = call_values(region);
    for (const T& value : *values) positions.next(here), results->push(formula(value, here));
    return results;
}

// `where`, with a test that may change things.
template <class T, class F> Region<T> region_where(Region<T> region, const F& test) {
    Indices all = region_indices(region);
    List<bool> passes = region_map(test, region);
    Vec<Int> indices;
    Int index = 0;
    for (bool passed : *passes)
        if (all.next(index) && passed) indices.push(index);
    if (region.layout != region.grid->layout) unusual("a condition changed the shape of its grid");
    return listed_in(region.grid, moved(indices), region.repeats);
}

template <class T, class U>
Region<T> without_indices(const Region<T>& region, const Region<U>& other) {
    Vec<Int> indices;
    other.check_fresh();
    region.each([&](Size index) {
        if (!has_index(other, index)) indices.push(index);
    });
    return listed_in(region.grid, moved(indices), region.repeats);
}

// The positions need not be in the region, or even in the grid.
template <class T, class S> Region<T> region_drop(const Region<T>& region, const S& positions) {
    Vec<Int> dropped;
    each_item(positions, [&](Pair p) {
        if (Size index = 0; region.grid->locate(p, index)) dropped.push(index);
    });
    return without_indices(region, listed_in(region.grid, moved(dropped)));
}

template <class T, class U>
Region<T> region_except(const Region<T>& region, const Region<U>& other) {
    if ((void*)region.grid.held == other.grid.held) return without_indices(region, other);
    return region_drop(region, region_positions(other));
}
