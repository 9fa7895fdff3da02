// Reading a grid of each kind of cell.

// Whether commas or semicolons are between the cells. It fails unless their meaning is certain.
SELDOM bool is_separated(GridInput& lines) {
    Size& count = lines.rows.count;
    if (!count ||
        (!has_separator(lines[count - 1]) && !has_separator(lines[count - 1 - (count > 1)])))
        return false;
    for (bool is_padding = !lines.height.is_there; is_padding && count > 1; count -= is_padding) {
        int cells = 0;
        each_cell_of(lines[count - 1], [&](Bytes cell) { is_padding &= !cell.size() && !cells++; });
    }
    bool may_all_be = !lines.height.is_there;
    for (Size row = 0; row < count; row++) {
        Bytes text = trimmed(lines[row]);
        bool has_groups = false, has_words = after_word(text) < text.end;
        each_piece(text, ';', [&](Bytes piece) {
            each_word(piece, [&](Bytes word) { has_groups |= may_be_one_number(word); });
        });
        require(!has_thousands(lines[row]) &&
                    !(has_groups && (lines.width.value == 1 || has_words)),
                "a number seems to have a comma between its thousands");
        may_all_be &= may_be_one_number(text);
    }
    require(!may_all_be, "these commas may be between cells, or between thousands");
    return true;
}

// With no size to go by, `0110` could pass for a row of one number.
SELDOM void refuse_unspaced_digits(const GridInput& lines) {
    Size size = characters_in(trimmed(lines[0]));
    bool is_rectangle = lines.rows.count > 1 && size > 1, has_leading_zero = false;
    for (Size row = 0; row < lines.rows.count; row++) {
        Bytes text = trimmed(lines[row]);
        if (after_digits(text) < text.end) return;
        is_rectangle &= characters_in(text) == size,
            has_leading_zero |= text.size() > 1 && *text.at == '0';
    }
    require(!is_rectangle && !has_leading_zero,
            "each row is one run of digits; read them `of digits`");
}

inline Grid<Int> read_grid(Maybe<Int> h, Maybe<Int> w, Int first) {
    GridInput lines(h, w);
    lines.take_filled_lines();
    bool has_separators = is_separated(lines);
    if (!h.is_there && lines.rows.count) refuse_unspaced_digits(lines);
    refuse_shifted_by_tabs(lines);
    auto cut = [&](Bytes row, Vec<Int>& cells) {
        auto take = [&](Bytes word) {
            Maybe<Int> value = parse_integer(unquoted(word));
            require(value.is_there, "a cell of the grid is not an integer"),
                cells.push(value.value);
        };
        if (has_separators) return each_cell_of(row, take);
        for (Int value; row.at < row.end && take_plain_integer(row, value);
             row.at += row.at < row.end)
            cells.push(value);
        each_word(row, take);
    };
    return lines.finish<Int>("integers", cut, first);
}

inline Grid<Int> read_digits(Maybe<Int> h, Maybe<Int> w, Int first) {
    GridInput lines(h, w);
    lines.take_filled_lines();
    auto cut = [](Bytes row, Vec<Int>& cells) {
        for (row = trimmed(row); row.size(); cells.push(*row.at++ - '0'))
            require(*row.at >= '0' && *row.at <= '9', "a cell of the grid is not a digit");
    };
    return lines.finish<Int>("digits", cut, first);
}

inline Grid<Text> read_words(Maybe<Int> h, Maybe<Int> w, Int first) {
    GridInput lines(h, w);
    lines.take_filled_lines();
    refuse_shifted_by_tabs(lines), refuse_separated_words(lines), refuse_size_as_a_row(lines, true);
    auto cut = [](Bytes row, Vec<Text>& cells) {
        each_word(row, [&](Bytes word) { cells.push(text_of(word)); });
    };
    Grid<Text> grid = lines.finish<Text>("words", cut, first);
    grid->spaced = true;
    return grid;
}

// Adds the characters of a row, and then spaces up to `width`.
APART void add_characters(Bytes row, Vec<Text>& cells, Size width) {
    Size end = cells.count + width;
    while (row.at < row.end) cells.push(take_character(row.at));
    cells.pad(end, text(" "));
}

// Takes the next lines if each has just this length. A line of so many spaces is one of them.
SELDOM bool take_block(GridInput& lines, Size length) {
    Size start = next_line, number = lines_begun;
    bool counts = length == lines.width.value;
    while (lines.wants_more() && has_line(next_line)) {
        Bytes row = take_line();
        counts |= !is_blank(row);
        if (characters_in(row) == length && !has_byte(row, '\t')) lines.add(row);
        else if (!is_blank(row)) break;
    }
    if (lines.wants_more() || !counts)
        unread_at = next_line = start, lines_begun = number, lines.rows.count = 0;
    return lines.rows.count;
}

// The part of the lines that is the grid. Spaces around it are dropped; spaces within it are cells.
struct Margins {
    Size indent = INT64_MAX, width;
    bool has_spaces = false;

    SELDOM Bytes inside(Bytes row, Size margin) const {
        row.end = is_blank(row) ? row.at : trimmed(row).end;
        for (Size i = margin; i < indent && row.size(); i++) take_code(row.at);
        return row;
    }
    SELDOM explicit Margins(const GridInput& lines) {
        Size longest = 0;
        bool is_block = true, is_spaced = lines.rows.count;
        for (Size i = 0; i < lines.rows.count; i++) {
            Bytes row = lines[i], text = trimmed(row);
            is_block &= characters_in(row) == characters_in(lines[0]);
            if (!text.size()) continue;
            indent = smaller(indent, lines.margin + characters_in({row.at, text.at}));
            longest = larger(longest, lines.margin + characters_in({row.at, text.end}));
        }
        indent = smaller(indent, larger(longest - lines.width.value, 0));
        width = lines.width.otherwise(longest - indent);
        for (Size i = 0; i < lines.rows.count; i++) {
            Bytes text = inside(lines[i], lines.margin);
            has_spaces |= has_byte(text, ' '), is_spaced &= characters_in(text) > 1;
            for (bool is_gap = false; is_spaced && text.size(); is_gap = !is_gap) {
                int code = take_code(text.at);
                is_spaced = is_gap ? is_space(code) : code != ' ';
            }
        }
        if (indent < lines.margin)
            unusual("this row of characters is shorter than its grid is wide");
        require(!is_spaced || longest - indent == lines.width.otherwise(-1),
                "these characters have spaces between them");
        has_spaces |= is_block && longest - indent == width;
    }
};

SELDOM Grid<Text> read_chars(Maybe<Int> h, Maybe<Int> w, Int first) {
    GridInput lines(h, w);
    if (h.value && w.value && is_blank(unread())) {
        auto whole = [](Bytes row, Vec<Text>& cells) { add_characters(row, cells, 0); };
        if (take_block(lines, w.value))
            return refuse_misread_chars(lines),
                   lines.finish<Text>("chars", whole, first);
        Size filled = next_filled_line(), length = filled < 0 ? 0 : characters_in(line_at(filled));
        if (length > w.value) take_block(lines, length);
    }
    lines.take_filled_lines();
    refuse_misread_chars(lines);
    Margins margins(lines);
    auto cut = [&](Bytes row, Vec<Text>& cells) {
        bool is_padded = margins.has_spaces &&
                         lines.margin + characters_in(row) - margins.indent >= margins.width;
        add_characters(margins.inside(row, lines.margin), cells, is_padded ? margins.width : 0);
    };
    return lines.finish<Text>("chars", cut, first);
}

// Every space is a cell, and a row that is short of the width is padded.
SELDOM Grid<Text> read_raw_chars(Maybe<Int> h, Maybe<Int> w, Int first) {
    GridInput lines(h, w);
    Size width = 0;
    while (lines.wants_more() && (!is_blank(unread()) || has_line(next_line))) {
        Bytes row = take_raw_line();
        if (row.size() || h.is_there) lines.add(row), width = larger(width, characters_in(row));
        else if (lines.rows.count) break;
    }
    refuse_joined_characters(lines), refuse_size_as_a_row(lines, false);
    auto cut = [&](Bytes row, Vec<Text>& cells) {
        add_characters({row.at, skipping_back(row, [](int code) { return code == ' '; })}, cells,
                       w.otherwise(width));
    };
    return lines.finish<Text>("raw", cut, first);
}
