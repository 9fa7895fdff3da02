// Taking the rows of a grid. A row is one line, so a short or long one never shifts the rest.

template <class F> INLINE void each_word(Bytes bytes, F visit) {
    while ((bytes.at = after_spaces(bytes)) < bytes.end) {
        const char* end = after_word(bytes);
        visit(Bytes{bytes.at, end}), bytes.at = end;
    }
}

// Whether the input can be read without a long wait. Windows can say so only of a file.
inline bool has_more() {
#ifdef _WIN32
    return lseek(0, 0, SEEK_CUR) > 0;
#else
    pollfd wanted{0, POLLIN, 0};
    return poll(&wanted, 1, 50) > 0;
#endif
}

// Of the last grid without a size: its kind's first letter, its width, and the lines then begun.
static Size unsized_kind, unsized_width, unsized_end;

// Fails if the last thing read was a grid that a blank line has cut short.
SELDOM void refuse_unread_rows() {
    if (lines_begun != unsized_end) return;
    Bytes row{};
    while (is_blank(row)) {
        if ((next_line == input.count && !has_more()) || !has_line(next_line)) return;
        row = take_line();
    }
    Size kind = unsized_kind, fewest = 0, most = 0;
    bool is_in_cell = false;
    for (const char* at = row.at; at < row.end;) {
        int code = take_code(at);
        if ((kind == 'i' || kind == 'd') && unsigned((code | 32) - 'a') < 26) return;
        bool is_cell = !is_space(code) && (kind != 'i' || (code != ',' && code != ';'));
        most = fewest += is_cell && !is_in_cell, is_in_cell = is_cell;
    }
    if (kind != 'i' && kind != 'w') fewest = characters_in(trimmed(row)), most = characters_in(row);
    require(fewest > unsized_width || most < unsized_width,
            "a blank line ended the grid before its last row; delete it, or give the size");
}

struct GridInput {
    struct Row {
        Size start, end;
    };
    Maybe<Int> height, width;
    Vec<Row> rows;
    Size margin = 0;  // the characters before a row that starts in the middle of its line
    bool is_empty;

    SELDOM GridInput(Maybe<Int> height, Maybe<Int> width) : height(height), width(width) {
        if (height.is_there) check_size(height.value, width.value);
        is_empty = !height.otherwise(1) || !width.otherwise(1);
        require(is_empty || height.value == 1 || is_blank(unread()), "a grid starts on a new line");
    }
    Bytes operator[](Size row) const {
        return {input.data + rows[row].start, input.data + rows[row].end};
    }
    bool wants_more() const { return !is_empty && rows.count != height.otherwise(-1); }
    void add(Bytes row) { rows.push({row.at - input.data, row.end - input.data}); }
    // With a size, blank lines are skipped. Without one, the grid ends at the first.
    SELDOM void take_filled_lines() {
        if (wants_more() && !is_blank(unread())) {
            Bytes left = trimmed(unread());
            for (const char* at = left.at; at > input.data && *--at != '\n';)
                margin += !continues(*at);
            add(left), unread_at = next_line;
        }
        while (wants_more()) {
            if (rows.count && !height.is_there && has_line(next_line) &&
                is_blank(line_at(next_line)))
                return (void)take_line();
            Size filled = next_filled_line();
            if (filled < 0) return;
            while (next_line < filled) take_line();
            add(take_line());
        }
    }
    // `cut(row, cells)` adds a row's cells.
    template <class T, class F> SELDOM Grid<T> finish(const char* kind, F cut, Int first) {
        Vec<T> cells;
        for (Size row = 0; row < rows.count; row++) {
            cut((*this)[row], cells);
            if (!width.is_there) width = cells.count, check_size(rows.count, cells.count);
            require(cells.count == (row + 1) * width.value,
                    "a row of the grid is too short or too long");
            cells.reserve(rows.count * width.value);
        }
        require(is_empty || rows.count >= height.otherwise(1), "the input ends too soon");
        if (!height.is_there) {
            unsized_kind = *kind, unsized_width = width.value, unsized_end = lines_begun;
            remark_grid(kind, width.value, refuse_unread_rows);
        }
        return grid_of(height.value ? height.value : rows.count, width.value, moved(cells), {first, first});
    }
};
