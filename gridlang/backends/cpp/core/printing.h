// How values are printed. Judges want bare values, so there are no brackets or commas.

template <class... Parts> void write_parts(const Parts&... parts) {
    Busy busy;
    (append(output, parts), ...);
    commit_output();
}

// Visits what a value is printed as a run of. For a map that is its entries.
template <class T, class F> void each_printed(const T& value, F&& visit) {
    if constexpr (sort_of<T> == RANGE) each_item(bounded(value), visit);
    else if constexpr (sort_of<T> != KEYED) each_part(value, visit);
    else if constexpr (is_same<decltype(value->entries[0].value), Unit>) each_part(value, visit);
    else each_item(map_items(value), visit);
}

template <class T> bool has_only_scalars(const T& value) {
    bool only = true;
    if constexpr (sort_of<T> != RANGE)
        each_printed(value, [&](const auto& item) { only &= sort_for<decltype(item)> == SCALAR; });
    return only;
}

// Whether a value is printed on lines of its own.
template <class T> bool takes_lines(const T& value) {
    if constexpr (sort_of<T> == GRID) return value->height > 1;
    else if constexpr (sort_of<T> == REGION)
        return value.is_box() && value.height > 1 && value.kind != COL;
    else if constexpr (sort_of<T> == KEYED) return !value->count || !has_only_scalars(value);
    else if constexpr (sort_of<T> == CONTAINER) return !has_only_scalars(value);
    else return false;
}

template <class T> void render_cell(Buffer& out, const T& cell) {
    if constexpr (sort_of<T> == SCALAR) {
        append(out, cell);
    } else {
        Size count = 0;
        each_printed(cell, [&](const auto& part) {
            if (count++) out.push(',');
            render_cell(out, part);
        });
    }
}

// Lines of cells with spaces between them. When aligned, the cells wait until the widest is known.
template <bool ALIGNED> struct Lines {
    Buffer &out, waiting;
    Vec<Size> ends;  // of each cell in `waiting`, and -1 between lines
    Size widest = 0, count = 0;
    bool has_begun = false;

    explicit Lines(Buffer& out) : out(out) {}
    void begin_line() {
        if (has_begun) ALIGNED ? ends.push(-1) : out.push('\n');
        has_begun = true, count = 0;
    }
    template <class F> INLINE void put(F&& write_cell) {
        if (!ALIGNED && count++) out.push(' ');
        Size start = waiting.count;
        write_cell(ALIGNED ? waiting : out);
        if (ALIGNED)
            ends.push(waiting.count),
                widest = larger(widest, characters_in({waiting.data + start, waiting.end()}));
    }
    ~Lines() {
        const char* at = waiting.data;
        for (Size i = 0; ALIGNED && i < ends.count; i++) {
            if (ends[i] < 0) {
                out.push('\n');
                continue;
            }
            Bytes cell{at, waiting.data + ends[i]};
            out.pad(out.count + (i && ends[i - 1] >= 0) + widest - characters_in(cell), ' ');
            append(out, cell), at = cell.end;
        }
    }
};

template <bool ALIGNED, class R> void render_cells(Buffer& out, const R& region) {
    auto& cells = region.grid->cells;
    Size size = region.size(), height = region.kind == RECTANGLE ? region.height : 1;
    bool is_packed = false;
    if constexpr (is_same<typename R::Cell, Text>) {
        is_packed = !region.grid->spaced;
        region.each([&](Size index) { is_packed &= len(cells[index]) == 1; });
    }
    auto indices = region_indices(region);
    Lines<ALIGNED> lines(out);
    for (Size row = 0; row < height; row++) {
        if (!is_packed) lines.begin_line();
        else if (row) out.push('\n');
        Int index = 0;
        for (Size col = size / height; col-- && indices.next(index);) {
            if (is_packed) render_cell(out, cells[index]);
            else lines.put([&](Buffer& to) { render_cell(to, cells[index]); });
        }
    }
}

template <bool ALIGNED, class T> void render(Buffer& out, const T& value);

// A value among others on a line. An empty container leaves no space behind.
template <bool ALIGNED, class T> void render_next(Buffer& out, const T& value, bool& follows) {
    Size start = out.count;
    if (follows) out.push(' ');
    render<ALIGNED>(out, value);
    if (out.count == start + follows && !is_same<T, Text>) out.count = start;
    else follows = true;
}

// The cells or items of a value, as one line of a table.
template <class T> void render_line(Lines<true>& lines, const T& value) {
    auto put_cell = [&](const auto& cell) {
        lines.put([&](Buffer& to) { render_cell(to, cell); });
    };
    lines.begin_line();
    if constexpr (sort_of<T> == GRID) {
        for (const auto& cell : value->cells) put_cell(cell);
    } else if constexpr (sort_of<T> == REGION) {
        value.each([&](Size index) { put_cell(value.grid->cells[index]); });
    } else {
        each_printed(value, [&](const auto& item) {
            lines.put([&](Buffer& to) { render<false>(to, item); });
        });
    }
}

template <bool ALIGNED, class T> void render_items(Buffer& out, const T& value) {
    bool has_lines = false, has_scalars = false, follows = false;
    Int numbers = 0;
    each_printed(value, [&](const auto& item) {
        has_lines |= takes_lines(item), has_scalars |= sort_for<decltype(item)> == SCALAR;
        if constexpr (sort_for<decltype(item)> == RANGE) {
            if ((numbers += len(bounded(item))) > max_cells) unusual("this has too many items");
        }
    });
    if (!ALIGNED && sort_of<T> <= FROZEN && !has_lines) {
        each_printed(value, [&](const auto& item) { render_next<false>(out, item, follows); });
    } else if (has_only_scalars(value)) {
        Lines<ALIGNED> lines(out);
        each_printed(value, [&](const auto& item) {
            lines.put([&](Buffer& to) { render<false>(to, item); });
        });
    } else if (ALIGNED && !has_lines && !has_scalars) {
        if constexpr (ALIGNED) {
            Lines<true> lines(out);
            each_printed(value, [&](const auto& item) { render_line(lines, item); });
        }
    } else {
        each_printed(value, [&](const auto& item) {
            if (follows) out.push('\n');
            follows = true, render<ALIGNED>(out, item);
        });
    }
}

// The text that `print` gives for a value, without the last line end.
template <bool ALIGNED, class T> void render(Buffer& out, const T& value) {
    if constexpr (sort_of<T> == SCALAR) append(out, value);
    else if constexpr (sort_of<T> == GRID) render_cells<ALIGNED>(out, grid_whole(value));
    else if constexpr (sort_of<T> == REGION) render_cells<ALIGNED>(out, value);
    else render_items<ALIGNED>(out, value);
}

template <class T> Text rendered(const T& value) {
    Buffer& out = scratch();
    render<false>(out, value);
    return text_of(bytes_of(out));
}

template <bool ALIGNED, class... T> void print(const T&... values) {
    Busy busy;
    [[maybe_unused]] bool follows = false;
    (render_next<ALIGNED>(output, values, follows), ...);
    write_parts("\n");
}

// `print` of one grid or region, which needs far less of the core.
template <bool ALIGNED, class T> void print_cells(const Region<T>& region) {
    Busy busy;
    render_cells<ALIGNED>(output, region), write_parts("\n");
}
