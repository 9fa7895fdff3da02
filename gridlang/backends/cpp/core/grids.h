// Grids. The cells lie in one array, row after row. A position comes from the program and is
// checked; an index is a place in the array, and is trusted.

// Where a grid's cells are. A region is stale once its grid has another `layout`.
struct Frame {
    Size height = 0, width = 0, top = 0, left = 0, layout = 0;
    // Multiplying by this and shifting divides an index by the width, and is far quicker.
    Word reciprocal = 0;
    Size shift = 0;

    INLINE Size row_of(Size index) const { return index * reciprocal >> shift; }
    INLINE Pair position(Size index) const {
        Size row = row_of(index);
        return {top + row, left + index - row * width};
    }
    APART void resize(Size rows, Size cols) {
        static Size layouts;
        // Far from the ends of `Int`, no sum of a position and a size can overflow.
        if (magnitude(top) >> 61 || magnitude(left) >> 61) overflow();
        if (rows >> 31 || cols >> 31 || rows * cols >> 31) unusual("this grid has too many cells");
        height = rows, width = cols, layout = ++layouts;
        shift = 31 + int_bit_length(cols), reciprocal = cols ? (Word(1) << shift) / cols + 1 : 0;
    }
};

// The axes of an endless, hexagonal or layered grid, as runtime/axes.py has them.
struct Space {
    enum { ENDLESS = 1, HEXAGONAL };
    List<Int> axes;
    Pair numbering;           // the first row and column, as the grid was made
    List<Seq<Int>> steps[2];  // made when first asked for
    Size rank() const { return axes.size() / 2; }
    Size size(Size axis) const { return axes[rank() + axis]; }
    Int flags() const { return axes[2 * rank()]; }
};

// What an open block keeps about one grid; see journal.h and batch.h.
struct Record : Pooled {
    void* block = nullptr;
    Record *outer = nullptr, *next = nullptr;  // of the same grid, and of the same block
};

static Size grids_made;

struct Shape : Frame {
    Size born = grids_made++;
    bool wraps_rows = false, wraps_cols = false;
    bool spaced = false;  // whether single characters are printed with spaces between them
    Record *note = nullptr, *pending = nullptr, *spare = nullptr;
    Ref<Space> space;  // null in a plain grid
    Vec<Int> sums;  // in a table of sums, the total above and left of each corner

    ~Shape() { delete spare; }
    // Finds the index of the cell that a position names, wrapping if the grid does.
    INLINE bool locate(Pair p, Size& index) const {
        Word row = Word(p.row) - top, col = Word(p.col) - left;
        if (USUALLY(row < Word(height) && col < Word(width)))
            return index = row * width + col, true;
        return (wraps_rows || wraps_cols) && (index = locate_wrapped(p)) >= 0;
    }
    APART PURE Size locate_wrapped(Pair p) const {
        Word row = wraps_rows ? wrapped(p.row, top, height) : Word(p.row) - top;
        Word col = wraps_cols ? wrapped(p.col, left, width) : Word(p.col) - left;
        return row < Word(height) && col < Word(width) ? row * width + col : -1;
    }
    static INLINE Size wrapped(Int at, Size first, Size size) {
        Word offset = Word(at) - first;
        if (offset < Word(size) || !size) return offset;
        if (USUALLY(Int(offset) == int(offset) && at == int(at) && size == int(size))) {
            int rest = int(offset) % int(size);
            return rest + (rest >> 31 & size);
        }
        return modulo(magnitude(at) >> 62 ? at % size - first : Int(offset), size);
    }
};

template <class T> struct Board : Shape {
    Vec<T> cells;
    Maybe<T> outside, sample;  // `sample` is a value of the cells' type, for when there are none
};

template <class T> struct Grid : Ref<Board<T>> {};

inline void check_size(Int height, Int width) {
    require(height >= 0 && width >= 0, "a grid cannot have a negative size");
    check_room(capped_product(larger(height, 1), larger(width, 1)));
}

template <class T> Grid<T> grid_of(Size height, Size width, Vec<T> cells, Pair first = {0, 0}) {
    auto grid = fresh<Grid<T>>();
    grid->top = first.row, grid->left = first.col;
    grid->resize(height, width);
    grid->cells.trade(cells);
    return grid;
}

// A new grid of these cells with another's size, numbering and wrapping.
template <class T> Grid<T> grid_like(const Shape& other, Vec<T> cells) {
    auto grid = fresh<Grid<T>>();
    static_cast<Frame&>(*grid) = other;
    grid->wraps_rows = other.wraps_rows, grid->wraps_cols = other.wraps_cols;
    grid->space = other.space, grid->cells.trade(cells);
    return grid;
}

template <class T> Grid<T> copy_of_grid(const Grid<T>& grid) {
    Grid<T> made = grid_like(*grid, grid->cells);
    made->outside = grid->outside, made->sample = grid->sample, made->spaced = grid->spaced;
    return made;
}

// All that counts when grids are compared. Where an endless one happens to be stored does not.
template <class T> struct Contents {
    Vec<Int> numbers;  // the sizes, or the position of each cell that is `filled`
    Vec<T> filled;  // an endless grid's background, and then its other cells
    const Vec<T>* cells;

    Contents(const Frame& frame, const Ref<Space>& space, const Vec<T>& all, const T& background)
        : cells(&all) {
        if (!space.held) numbers.push(frame.height), numbers.push(frame.width);
        else if (space->flags() & Space::ENDLESS) gather(*space, background);
        else numbers.extend(&space->axes[space->rank()], space->rank());
    }
    explicit Contents(const Grid<T>& grid)
        : Contents(*grid, grid->space, grid->cells, grid->outside.value) {}
    APART void gather(const Space& space, const T& background) {
        filled.push(background);
        for (Size index = 0; index < cells->count; index++) {
            if (equal((*cells)[index], background)) continue;
            filled.push((*cells)[index]);
            for (Size axis = space.rank(), rest = index; axis--; rest /= space.size(axis))
                numbers.push(space.axes[axis] + rest % space.size(axis));
        }
        cells = &filled;
    }
    template <class U> static bool agree(const Vec<U>& a, const Vec<U>& b) {
        for (Size i = 0; i < a.count && i < b.count; i++)
            if (!equal(a[i], b[i])) return false;
        return a.count == b.count;
    }
    bool operator==(const Contents& other) const {
        return agree(numbers, other.numbers) && agree(*cells, *other.cells);
    }
};

template <class T> bool equal(const Grid<T>& a, const Grid<T>& b) {
    return Contents<T>(a) == Contents<T>(b);
}

template <class T> INLINE bool truth(const Grid<T>&) { return true; }

template <class T> INLINE bool grid_has(Pair p, const Grid<T>& grid) {
    Size index;
    return grid->locate(p, index);
}

template <class T> INLINE Int grid_index(const Grid<T>& grid, Pair p) {
    Size index = 0;
    require(grid->locate(p, index), "a position is outside the grid");
    return index;
}

// The index of a position that is known to name a cell.
template <class T> INLINE Int grid_locate(const Grid<T>& grid, Pair p) {
    return grid_index(grid, p);
}

template <class T> INLINE const T& cell_at(const Grid<T>& grid, Pair p) {
    Size index = 0;
    if (USUALLY(grid->locate(p, index))) return grid->cells[index];
    require(grid->outside.is_there, "a position is outside the grid");
    return grid->outside.value;
}

// A grid that does not wrap at all counts as a torus.
template <class T> INLINE Pair grid_wrap(const Grid<T>& grid, Pair p) {
    require(grid->cells.count, "the grid has no cells");
    if (grid->wraps_rows || !grid->wraps_cols)
        p.row = grid->top + Shape::wrapped(p.row, grid->top, grid->height);
    if (grid->wraps_cols || !grid->wraps_rows)
        p.col = grid->left + Shape::wrapped(p.col, grid->left, grid->width);
    return p;
}

// The cells at small offsets from one. Away from the edges, each is a fixed step from its index.
struct Near {
    const Shape& shape;
    Size index, width, row, col;
    bool is_inner;

    INLINE Near(const Shape& shape, Size index, Size reach)
        : shape(shape), index(index), width(shape.width), row(shape.row_of(index)),
          col(index - row * width), is_inner(row >= reach && row < shape.height - reach &&
                                             col >= reach && col < width - reach) {}
    INLINE Int inner(Pair offset) const { return index + offset.row * width + offset.col; }
    // -1 for an offset that names no cell.
    APART PURE static Int beside(const Shape& shape, Size row, Size col) {
        Size found = 0;
        return shape.locate({shape.top + row, shape.left + col}, found) ? found : -1;
    }
    INLINE bool reaches(Pair offset, Int& found) const {
        if (USUALLY(is_inner)) return found = inner(offset), true;
        return (found = beside(shape, row + offset.row, col + offset.col)) >= 0;
    }
};

// Every write goes through a policy, which the emitter picks by the blocks that may be open. This
// is the one for when none is; journal.h and batch.h have the others.
struct Direct {
    template <class T> static INLINE void check_writable(const Grid<T>& grid) {
        if constexpr (is_same<T, Int>)
            require(!grid->sums.count, "a table of sums cannot be changed");
    }
    template <class T> static INLINE void put(const Grid<T>& grid, Size index, Given<T> value) {
        check_writable(grid);
        grid->cells[index] = moved(value);
    }
    template <class T>
    static INLINE void increase(const Grid<T>& grid, Size index, const Given<T>& amount) {
        put(grid, index, add(grid->cells[index], amount));
    }
    // Announces so many writes. True means that they may go straight into the array.
    template <class T> static INLINE bool opens(const Grid<T>& grid, Size count) {
        return !count || (check_writable(grid), true);
    }
    template <class T> static void before_reshape(const Grid<T>& grid) { check_writable(grid); }
    // An endless grid is about to get other cells, or has just got other axes.
    template <class T> static void before_renewal(const Grid<T>&) {}
    template <class T, class F> static void after_reframe(const Grid<T>&, F) {}
};

template <class Policy, class T>
INLINE void set_slot(Given<T> value, const Grid<T>& grid, Size index) {
    Policy::put(grid, index, moved(value));
}

template <class Policy, class T>
INLINE void add_to_slot(const Grid<T>& grid, Size index, Given<T> amount) {
    Policy::increase(grid, index, amount);
}

template <class Policy, class T> void replace_cells(const Grid<T>& grid, Vec<T> cells) {
    if (Policy::opens(grid, cells.count)) return grid->cells.trade(cells);
    for (Size i = 0; i < cells.count; i++) Policy::put(grid, i, moved(cells[i]));
}

// Take these cells and this size. The numbering and the edges stay.
template <class Policy, class T>
void reshape(const Grid<T>& grid, Size height, Size width, Vec<T> cells) {
    if (height == grid->height && width == grid->width)
        return replace_cells<Policy>(grid, moved(cells));
    require(!grid->space.held, "this grid keeps its shape");
    Policy::before_reshape(grid);
    if (grid->cells.count) grid->sample = grid->cells[0];
    grid->resize(height, width);
    grid->cells.trade(cells);
}
