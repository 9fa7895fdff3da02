// Endless, hexagonal and layered grids: the primitives of ir/primitives/spaces.py.

template <class T> void lay_out(const Grid<T>& grid, const List<Int>& axes, Pair numbering) {
    grid->space = fresh<Ref<Space>>(), grid->space->axes = axes, grid->space->numbering = numbering;
    const Space& space = *grid->space;
    Size last = space.rank() - 1, height = 1;
    for (Size axis = 0; axis < last; axis++) height = capped_product(height, space.size(axis));
    grid->top = axes[last - 1], grid->left = axes[last];
    grid->resize(height, space.size(last));
}

template <class T> Grid<T> core_with_axes(Grid<T> grid, const List<Int>& axes, Pair numbering) {
    return lay_out(grid, axes, numbering), grid;
}

template <class T> Grid<T> core_with_wraps(Grid<T> grid, bool rows, bool cols) {
    return grid->wraps_rows = rows, grid->wraps_cols = cols, grid;
}

template <class T> Int core_max_cells(const Grid<T>&) { return max_cells; }

template <class T> List<Int> core_old_indices(const Region<T>& region) {
    auto indices = fresh<List<Int>>();
    if (region.listed.held) return *indices = region.listed->all(), indices;
    Size stride = region.space->size(region.space->rank() - 1);
    for (Size row = 0; row < region.height; row++)
        for (Size col = 0; col < region.width; col++)
            indices->push(region.start + row * stride + col * region.step);
    return indices;
}

// The index in one space of the position that an index has in another; -1 if it has none.
inline Size same_place(const Space& from, Size index, const Space& to) {
    Size found = 0, stride = 1;
    for (Size axis = from.rank(); axis--; index /= from.size(axis), stride *= to.size(axis)) {
        Int offset = subtract(from.axes[axis] + index % from.size(axis), to.axes[axis]);
        if (Word(offset) >= Word(to.size(axis))) return -1;
        found += offset * stride;
    }
    return found;
}

// Store another part of an endless grid. What is dropped is all background.
template <class Policy, class T> void core_reframe(const Grid<T>& grid, const List<Int>& axes) {
    if (equal(axes, grid->space->axes)) return;
    Policy::before_renewal(grid);
    Ref<Space> old = grid->space;
    Vec<T> before = moved(grid->cells);
    Size old_width = grid->width, old_left = grid->left;
    lay_out(grid, axes, old->numbering);
    grid->cells.pad(grid->height * grid->width, grid->outside.value);
    Size first = larger(grid->left - old_left, 0),
         end = smaller(grid->left + grid->width - old_left, old_width);
    for (Size start = 0; first < end && start < before.count; start += old_width) {
        Size target = same_place(*old, start + first, *grid->space);
        for (Size col = first; target >= 0 && col < end; col++)
            grid->cells[target++] = moved(before[start + col]);
    }
    Policy::after_reframe(grid, [&](Size index) { return same_place(*old, index, *grid->space); });
}

template <class Policy, class T>
void core_renew(const Grid<T>& grid, const List<T>& cells, Given<T> background) {
    Policy::before_renewal(grid);
    grid->outside = background, grid->cells.trade(*cells);
}

// The steps to the cells that touch one, one number to an axis: clockwise in the plane, or else in
// reading order.
inline Vec<Int> offsets_in(const Space& space, bool by_corners) {
    Vec<Int> offsets;
    Size rank = space.rank(), count = power(3, rank);
    for (Size n = 0; rank == 2 && n < 8; n++) {
        Pair d = COMPASS[n];
        if (space.flags() & space.HEXAGONAL ? d.row != d.col : by_corners || n % 2 == 0)
            offsets.push(d.row), offsets.push(d.col);
    }
    for (Size n = 0; rank > 2 && n < count; n++) {
        Size moving = 0;
        for (Size unit = count / 3; unit; unit /= 3)
            offsets.push(n / unit % 3 - 1), moving += n / unit % 3 != 1;
        if (!moving || (moving > 1 && !by_corners)) offsets.count -= rank;
    }
    return offsets;
}

// `place` has the cell's distance from the first on each axis.
inline Seq<Int> steps_at(const Shape& shape, const Vec<Int>& place, const Vec<Int>& offsets) {
    auto steps = fresh<Seq<Int>>();
    for (Size start = 0; start < offsets.count; start += place.count) {
        Int step = 0;
        bool is_inside = true;
        for (Size axis = 0; axis < place.count; axis++) {
            Int size = shape.space->size(axis), at = place[axis] + offsets[start + axis];
            if (axis + 1 < place.count ? shape.wraps_rows : shape.wraps_cols) at = modulo(at, size);
            is_inside &= at >= 0 && at < size, step = step * size + at - place[axis];
        }
        if (is_inside) steps->push(step);
    }
    return steps;
}

// Cells that lie alike towards every edge share one tuple of steps.
inline void add_steps(Vec<Seq<Int>>& table, const Shape& shape, Vec<Int>& place,
                      const Vec<Int>& offsets) {
    if (place.count == shape.space->rank()) return table.push(steps_at(shape, place, offsets));
    Size size = shape.space->size(place.count), part = 0;
    for (Size at = 0; at < size; at++) {
        Size start = table.count;
        if (at > 1 && at < size - 1) table.extend(table.end() - part, part);
        else place.push(at), add_steps(table, shape, place, offsets), place.pop();
        part = table.count - start;
    }
}

APART void make_steps(const Shape& shape, bool by_corners) {
    List<Seq<Int>>& table = shape.space->steps[by_corners];
    Vec<Int> place;
    table.make(), table->reserve(shape.height * shape.width);
    add_steps(*table, shape, place, offsets_in(*shape.space, by_corners));
}

template <class T> INLINE const List<Seq<Int>>& core_steps(const Grid<T>& grid, bool by_corners) {
    if (RARELY(!grid->space->steps[by_corners].held)) make_steps(*grid, by_corners);
    return grid->space->steps[by_corners];
}

// For each index, the sum of the weights at these distances from it, each times its factor.
inline List<Int> core_weighed(const List<Int>& weights, const List<Int>& deltas,
                              const List<Int>& factors) {
    auto totals = fresh<List<Int>>();
    totals->pad(weights.size(), 0);
    for (Size n = 0; n < deltas.size(); n++) {
        Int delta = deltas[n], factor = factors[n], *total = totals->data, *weight = weights->data;
        for (Size i = larger(-delta, 0), end = weights.size() - larger(delta, 0); i < end; i++)
            total[i] = add(total[i], multiply(weight[i + delta], factor));
    }
    return totals;
}
