// Regions: a grid and an ordered run of its cells.

// A set of indices, as an open table of pages of 64. Its room is fixed when it is made.
struct IndexSet {
    struct Page {
        Size number;
        Word bits;
    };
    Vec<Page> pages;

    void prepare(Size count, Size cells) {
        Size room = 2;
        while (room < 2 * smaller(count, cells / 64 + 1)) room *= 2;
        pages.pad(room, {0, 0});
    }
    INLINE Page& page(Size index) const {
        for (Size at = hashed(0, index >> 6) >> 32;; at++) {
            Page& found = pages[at & (pages.count - 1)];
            if (!found.bits || found.number == index >> 6) return found;
        }
    }
    INLINE bool has(Size index) const { return page(index).bits >> (index & 63) & 1; }
    INLINE void insert(Size index) {
        Page& found = page(index);
        found.number = index >> 6, found.bits |= Word(1) << (index & 63);
    }
};

// A ring or a wrapping ray, or a slice of one, whose `rule` gives the index for a cell's number.
struct Course {
    Size (*rule)(const Course&, Size number);
    Size row, col, down, across, height, width;
    Size count, first = 0, by = 1;
};

struct Listed {
    Vec<Int> indices;  // of a course, none until all are needed
    Ref<Course> course;
    // Made when first asked for: a bit for each cell of the grid or, if that is far larger, a set.
    Vec<Word> bits;
    IndexSet members;

    INLINE Size at(Size number) const {
        if (USUALLY(number < indices.count)) return indices[number];
        return course->rule(*course, course->first + number * course->by);
    }
    INLINE const Vec<Int>& all() { return RARELY(course.held) ? written_out() : indices; }
    APART const Vec<Int>& written_out() {
        for (indices.reserve(course->count); indices.count < course->count;)
            indices.push(at(indices.count));
        return indices;
    }
};

enum Kind : uint8_t { RECTANGLE, ROW, COL, LINE, RING, TOUR, CELLS };

// The cells are those that are `listed`. Failing that, they are `height` runs of `width`, the first
// at `start` and each a row below the last, in which one cell is `step` from the next.
template <class T> struct Region {
    using Cell = T;
    Grid<T> grid;
    Ref<Space> space;  // that the grid had
    Ref<Listed> listed;
    int start = 0, step = 1, height = 0, width = 0;
    int top = 0, left = 0;  // of a box, counted from its grid's first row and column
    Size layout = 0;
    Kind kind = CELLS;
    bool repeats = false, winds_back = false;

    Region() = default;
    Region(const Region&) = default;
    INLINE Region(Region&&) = default;
    Region& operator=(const Region&) = default;
    INLINE Region& operator=(Region&&) = default;

    INLINE bool is_box() const { return kind <= COL; }
    INLINE bool is_fresh() const { return layout == grid->layout; }
    INLINE void check_fresh() const {
        require(is_fresh(), "this region was made before its grid changed shape");
    }
    INLINE Size size() const { return check_fresh(), Size(height) * width; }
    INLINE bool is_whole() const {
        return check_fresh(), is_box() && height == grid->height && width == grid->width;
    }
    INLINE Size operator[](Size number) const {
        if (listed.held) return listed->at(number);
        if (height == 1) return start + number * step;
        return start + (width == 1 ? number * grid->width
                                   : uint32_t(number) / width * (grid->width - width) + number);
    }
    template <class F> INLINE void each(F&& visit) const {
        check_fresh();
        if (listed.held) {
            for (Int index : listed->all()) visit(index);
            return;
        }
        for (Size first = start, stride = grid->width, rows = height, cols = width, by = step;
             rows--; first += stride)
            for (Size i = 0; i < cols; i++) visit(first + i * by);
    }
};

template <class T>
INLINE Region<T> run_in(const Grid<T>& grid, Size start, Size step, Size count, Kind kind) {
    Region<T> made;
    made.grid = grid, made.space = grid->space, made.layout = grid->layout, made.kind = kind;
    made.start = start, made.step = step, made.height = 1, made.width = count;
    return made;
}

template <class T> INLINE Region<T> box_in(const Grid<T>& grid, Size top, Size left, Size height,
                                           Size width, Kind kind) {
    Region<T> made = run_in(grid, top * grid->width + left, 1, width, kind);
    made.top = top, made.left = left, made.height = height;
    return made;
}

template <class T> Region<T> listed_in(const Grid<T>& grid, Vec<Int> indices, bool repeats = false,
                                       Kind kind = CELLS) {
    if (indices.count >> 31) unusual("this region has too many cells");
    Region<T> made = run_in(grid, 0, 1, indices.count, kind);
    made.listed.make(), made.listed->indices.trade(indices), made.repeats = repeats;
    return made;
}

template <class T> Region<T> course_in(const Grid<T>& grid, const Course& course, Kind kind) {
    Region<T> made = run_in(grid, 0, 1, course.count, kind);
    made.listed.make(), made.listed->course.make(), *made.listed->course = course;
    return made;
}

APART bool has_repeats(const Vec<Int>& indices, Size cells) {
    if (indices.count <= 8) {
        for (Size i = 1; i < indices.count; i++)
            for (Size j = 0; j < i; j++)
                if (indices[i] == indices[j]) return true;
        return false;
    }
    IndexSet seen;
    seen.prepare(indices.count, cells);
    for (Int index : indices) {
        if (seen.has(index)) return true;
        seen.insert(index);
    }
    return false;
}

template <class T> Region<T> region_of(const Grid<T>& grid, Vec<Int> indices) {
    bool repeats = has_repeats(indices, grid->cells.count);
    return listed_in(grid, moved(indices), repeats);
}

// The items of a list, which gives them up if nothing else has it.
template <class T, ArrayKind K> Vec<T> taken(Array<T, K> items) {
    if (items.held->holders == 1) return moved(*items);
    return *items;
}

template <class T> INLINE Region<T> grid_whole(const Grid<T>& grid) {
    return box_in(grid, 0, 0, grid->height, grid->width, RECTANGLE);
}

template <class T> INLINE Region<T> grid_cell(const Grid<T>& grid, Pair p) {
    return run_in(grid, grid_index(grid, p), 1, 1, CELLS);
}

template <class T, class S> Region<T> grid_cells(const Grid<T>& grid, const S& positions) {
    Vec<Int> indices;
    each_item(positions, [&](Pair p) { indices.push(grid_index(grid, p)); });
    return region_of(grid, moved(indices));
}

template <class T> INLINE Int len(const Region<T>& region) { return region.size(); }

template <class T> INLINE bool truth(const Region<T>& region) { return region.size(); }

template <class T> INLINE const Region<T>& region_box(const Region<T>& region) {
    require(region.is_box(), "this needs a rectangle");
    return region.check_fresh(), region;
}

template <class T> INLINE Pair nth_position(const Region<T>& region, Int number) {
    return region.grid->position(region[place_of(number, region.size())]);
}

struct Indices {
    using Item = Int;
    Ref<Listed> listed;
    Size at, step, left, rows, width, gap;
    INLINE bool next(Int& index) {
        if (RARELY(!left)) {
            if (!rows) return false;
            rows--, left = width, at += gap;
        }
        index = listed.held ? listed->at(at) : at;
        return at += step, left--, true;
    }
};

template <class T> INLINE Indices region_indices(const Region<T>& r) {
    Size width = r.size() ? r.width : 0;
    return {
        r.listed, r.start, r.step, width, width ? r.height - 1 : 0, width, r.grid->width - width};
}

// A loop goes on with the positions that its region had, even if the grid changes shape.
template <class C> struct Positions {
    using Item = Pair;
    C indices;
    Frame frame;
    INLINE bool next(Pair& p) {
        Int index = 0;
        return indices.next(index) && (p = frame.position(index), true);
    }
};

template <class T> INLINE Positions<Indices> region_positions(const Region<T>& region) {
    return {region_indices(region), *region.grid};
}

template <class T> APART bool holds_index(const Region<T>& region, Size index) {
    if (!region.listed.held) {
        Size distance = index - region.start;
        return distance % region.step == 0 && Word(distance / region.step) < Word(region.width);
    }
    Listed& listed = *region.listed;
    if (listed.course.held && region.kind == RING) {
        const Course& ring = *listed.course;
        Word r = index / ring.width - ring.row, c = index % ring.width - ring.col;
        Word bottom = ring.down, right = ring.across;
        return r <= bottom && c <= right && (!r || !c || r == bottom || c == right);
    }
    if (listed.all().count <= 8) {
        for (Int other : listed.indices)
            if (other == index) return true;
        return false;
    }
    if (Size words = region.grid->cells.count / 64 + 1; words <= 4 * listed.indices.count) {
        listed.bits.pad(words, 0);
        for (Int other : listed.indices) listed.bits[other >> 6] |= Word(1) << (other & 63);
        return listed.bits[index >> 6] >> (index & 63) & 1;
    }
    if (!listed.members.pages.count) {
        listed.members.prepare(listed.indices.count, region.grid->cells.count);
        for (Int other : listed.indices) listed.members.insert(other);
    }
    return listed.members.has(index);
}

template <class T> INLINE bool has_index(const Region<T>& region, Size index) {
    if (region.listed.held && region.listed->bits.count)
        return region.listed->bits[index >> 6] >> (index & 63) & 1;
    if (!region.is_box()) return holds_index(region, index);
    Size row = region.grid->row_of(index), col = index - row * region.grid->width;
    return Word(row - region.top) < Word(region.height) &&
           Word(col - region.left) < Word(region.width);
}

template <class T> INLINE bool region_has(Pair p, const Region<T>& region) {
    Size index = 0;
    return region.check_fresh(), region.grid->locate(p, index) && has_index(region, index);
}

template <class T> APART Region<T> picked(const Region<T>& region, Range numbers) {
    if (region.listed.held && region.listed->course.held && len(numbers) > 1) {
        Course part = *region.listed->course;
        part.first += numbers.start * part.by, part.by *= numbers.step, part.count = len(numbers);
        return course_in(region.grid, part, CELLS);
    }
    Vec<Int> indices;
    indices.reserve(len(numbers));
    each_item(numbers, [&](Int number) { indices.push(region[number]); });
    return listed_in(region.grid, moved(indices), region.repeats);
}

template <class T> INLINE Region<T> region_slice(const Region<T>& region, Maybe<Int> start,
                                                 Maybe<Int> stop, Maybe<Int> step) {
    Range part = slice_of(region.size(), start, stop, step);
    Size count = len(part), by = count > 1 ? part.step : 1;
    bool is_run = region.height == 1 || region.width == region.grid->width;
    if (!region.listed.held && (is_run || region.width == 1)) {
        Size stride = is_run ? region.step : region.grid->width;
        return run_in(region.grid, count ? region[part.start] : 0, stride * by, count, CELLS);
    }
    return picked(region, part);
}

template <class T>
Pair region_find(const Region<T>& region, const Given<T>& wanted, Maybe<Pair> other = {}) {
    Int index = 0;
    for (Indices indices = region_indices(region); indices.next(index);)
        if (equal(region.grid->cells[index], wanted)) return region.grid->position(index);
    require(other.is_there, "no cell holds this value");
    return other.value;
}

template <class T> List<List<T>> region_rows(const Region<T>& box) {
    auto rows = fresh<List<List<T>>>();
    box.check_fresh();
    for (Size row = 0; row < box.height; row++) {
        rows->push(fresh<List<T>>());
        rows[row]->extend(box.grid->cells.data + box.start + row * box.grid->width, box.width);
    }
    return rows;
}

// A grid of these cells, with the numbering of a rectangle's grid, and its edges if it is all of it.
template <class T> Grid<T> like_box(const Region<T>& box, Int height, Int width, Vec<T>&& cells) {
    const auto& old = *box.grid;
    Pair first = old.space.held ? old.space->numbering : Pair{old.top, old.left};
    Grid<T> made = grid_of(height, width, moved(cells), first);
    made->spaced = old.spaced;
    if (box.is_whole() && !old.space.held) {
        made->wraps_rows = old.wraps_rows, made->wraps_cols = old.wraps_cols;
        made->outside = old.outside, made->sample = old.sample;
    }
    return made;
}

template <class T>
Grid<T> core_like(const Region<T>& box, Int height, Int width, const List<T>& cells) {
    return like_box(box, height, width, moved(*cells));
}

template <class T> Grid<T> region_copy(const Region<T>& box) {
    if (box.is_whole() && !box.grid->space.held) return copy_of_grid(box.grid);
    Vec<T> cells;
    cells.reserve(box.size());
    box.each([&](Size index) { cells.push(box.grid->cells[index]); });
    return like_box(box, box.height, box.width, moved(cells));
}

// A cell that comes twice must get the same value both times.
template <class T> SELDOM void check_repeats(const Region<T>& region, const Vec<T>& values) {
    Vec<T> old;
    Vec<T>& cells = region.grid->cells;
    for (Size i = 0; i < values.count; i++) old.push(cells[region[i]]);
    for (Size i = 0; i < values.count; i++) cells[region[i]] = values[i];
    for (Size i = 0; i < values.count; i++)
        require(equal(cells[region[i]], values[i]), "a cell would get two values");
    for (Size i = 0; i < values.count; i++) cells[region[i]] = old[i];
}

// Cell by cell, for a block that has to hear of each. The values are `stride` apart.
template <class Policy, class T>
APART void put_each(const Region<T>& region, const T* value, Size stride) {
    Int index = 0;
    for (Indices indices = region_indices(region); indices.next(index); value += stride)
        Policy::put(region.grid, index, *value);
}

template <class Policy, class T> void region_write(const Region<T>& region, const List<T>& values) {
    require(values.size() == region.size(), "there are not as many values as cells");
    if (region.repeats) check_repeats(region, *values);
    const T* value = values->data;
    T* cells = region.grid->cells.data;
    if (Policy::opens(region.grid, values.size()))
        region.each([&](Size index) { cells[index] = *value++; });
    else put_each<Policy>(region, value, 1);
}

template <class Policy, class T, class S>
void grid_write(const Grid<T>& grid, const S& indices, const List<T>& values) {
    const T* value = values->data;
    if (Policy::opens(grid, values.size()))
        each_item(indices, [&](Size index) { grid->cells[index] = *value++; });
    else each_item(indices, [&](Size index) { Policy::put(grid, index, *value++); });
}

template <class Policy, class T> void region_fill(const Region<T>& region, Given<T> value) {
    T* cells = region.grid->cells.data;
    if (Policy::opens(region.grid, region.size()))
        region.each([&](Size index) { cells[index] = value; });
    else put_each<Policy>(region, &value, 0);
}
