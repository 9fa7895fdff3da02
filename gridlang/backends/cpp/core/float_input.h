// Reading floats, by the rules of runtime/io/float_input.py.

// Whether the commas stand where they would in `2,5` or in `12,345.6`.
SELDOM bool may_be_one_float(Bytes text) {
    int parts = 0;
    bool are_digits = true;
    each_piece({after_sign(text), text.end}, ',', [&](Bytes piece) {
        parts++, are_digits &= piece.size() && after_digits(piece) == piece.end;
    });
    Bytes whole = before_point(text);
    return (parts == 2 && are_digits) ||
           (may_be_one_number(whole) && !has_byte({whole.end, text.end}, ','));
}

inline List<Float> read_floats(Int count) {
    auto values = fresh<List<Float>>();
    auto take = [&](Bytes word) { values->push(float_parse(text_of(word))); };
    auto joins = [](char c) { return c == ',' || c == ';'; };
    while (values->count < count) {
        Bytes left = from_next_word(), run{left.at, after_word(left)};
        bool may_join = count - values->count > 1 || has_separator(run);
        while ((left.at = after_spaces({run.end, left.end})) < left.end && may_join &&
               (joins(run.end[-1]) || joins(*left.at)))
            run.end = after_word(left);
        bool is_alone = count == 2 && !values->count && left.at == left.end;
        require(!has_thousands(run) && (is_alone || !may_be_one_float(run)),
                "this may be one number with a comma in it");
        has_separator(run) ? each_cell_of(run, take) : take(run);
        require(values->count <= count, "numbers with commas between them are read together");
        unread_at = run.end - input.data;
    }
    return values;
}

inline Grid<Float> read_float_grid(Maybe<Int> h, Maybe<Int> w, Int first) {
    GridInput lines(h, w);
    lines.take_filled_lines();
    bool has_separators = is_separated(lines), is_unclear = !h.is_there && lines.rows.count;
    for (Size row = 0; row < lines.rows.count; row++)
        is_unclear &= may_be_one_float(trimmed(lines[row]));
    require(!is_unclear, "these commas may be between cells, or inside a number");
    refuse_shifted_by_tabs(lines);
    auto cut = [&](Bytes row, Vec<Float>& cells) {
        auto take = [&](Bytes word) { cells.push(float_parse(text_of(unquoted(word)))); };
        has_separators ? each_cell_of(row, take) : each_word(row, take);
    };
    return lines.finish<Float>("integers", cut, first);
}
