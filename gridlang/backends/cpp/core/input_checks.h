// Refusing a grid whose cells are probably not the ones that were meant. The rules are those of
// runtime/io/input_checks.py.

SELDOM void refuse_size_as_a_row(const GridInput& lines, bool has_words) {
    if (lines.height.is_there) return;
    Bytes top[2] = {};
    Int height = -1, width = 0, numbers = 0, fields = 0, length[2] = {};
    for (Size row = 0; row < lines.rows.count; row++)
        if (!is_blank(lines[row]) && ++height < 2)
            top[height] = trimmed(lines[row]), length[height] = characters_in(lines[row]);
    if (height < 1) return;
    each_word(top[1], [&](Bytes) { fields++; });
    width = has_words ? fields : characters_in(top[1]);
    int named = 0, named_fields = 0;
    each_word(top[0], [&](Bytes word) {
        const char* digits = after_sign(word);
        bool is_number = digits < word.end && after_digits({digits, word.end}) == word.end;
        Int value = is_number && word.size() < 19 ? parse_integer(word).value : 0;
        numbers += is_number ? 1 : 4, named |= (value == height) + 2 * (value == width);
        named_fields |= (value == height) + 2 * (value == fields);
    });
    bool no_digit = skipping(top[1], [](int code) { return digit_value(code) < 0; }) == top[1].end;
    bool lines_up = length[0] == length[1] && fields == numbers && named_fields != 3;
    bool is_size = numbers > 1 && !has_words ? named == 3 || (no_digit && !lines_up)
                                             : named == 3 && no_digit;
    require(numbers > 3 || !is_size,
            "the first row looks like the grid's size; read that first, or give the size");
}

// `a,b,c` is one word, and `a, b, c` leaves a comma in each cell.
SELDOM void refuse_separated_words(const GridInput& lines) {
    for (Size row = 0; row < lines.rows.count; row++) {
        Bytes text = trimmed(lines[row]);
        bool is_separated = after_word(text) < text.end ||
                            (!lines.height.is_there && text.size() > 2 &&
                             has_separator({text.at + 1, text.end - 1}));
        each_word(text, [&](Bytes word) {
            is_separated &= word.end == text.end ||
                            (word.size() > 1 && has_separator({word.end - 1, word.end}));
        });
        if (!is_separated) return;
    }
    require(!lines.rows.count, "words have only spaces between them, not commas or semicolons");
}

// Rows with as many tabs, but with their empty cells in different columns.
SELDOM void refuse_shifted_by_tabs(const GridInput& lines) {
    if (!lines.rows.count || !has_byte(lines[0], '\t')) return;
    Buffer gaps;
    Size width = 0;
    bool is_aligned = true;
    for (Size row = 0; row < lines.rows.count; row++, gaps.count = width) {
        each_piece(lines[row], '\t', [&](Bytes cell) { gaps.push(is_blank(cell)); });
        if (!row) width = gaps.count;
        else if (gaps.count != 2 * width) return;
        is_aligned &= !memcmp(gaps.data, gaps.end() - width, width);
    }
    require(is_aligned, "the grid has empty cells between tabs; write a value in each");
}

APART void refuse_joined_characters(const GridInput& lines) {
    static bool is_known[0x110000];
    for (Size row = 0; row < lines.rows.count; row++)
        for (Bytes text = lines[row]; text.size();) {
            int code = take_code(text.at);
            if (code < 0x300 || is_known[code]) continue;
            auto in = [&](int first, int last) { return first <= code && code <= last; };
            is_known[code] = true;
            require(!(has_property(code, MARKS) || code == 0x200D || in(0x1160, 0x11FF) ||
                      in(0x1F3FB, 0x1F3FF) || in(0x1F1E6, 0x1F1FF) || in(0xE0020, 0xE01EF)),
                    "one character of the grid is several code points; read it `of words`");
        }
}

// A spreadsheet adds `sep=,` above the rows, quotes around each, or a separator to each.
SELDOM void refuse_table(const GridInput& lines) {
    if (lines.height.is_there || lines.rows.count < 2) return;
    Size first = 0;
    for (Size row = 0; row < lines.rows.count; row++) {
        Bytes text = trimmed(lines[row]);
        if (!row && text.size() == 5 && !memcmp(text.at, "sep=", 4) && has_separator(text)) break;
        Size count = 0, last = 0;  // the last mark's place and code
        const char* at = text.at;
        for (Size place = 0; at < text.end; place++)
            if (int code = take_code(at); code == '"' || code == ',' || code == ';')
                count++, last = place << 8 | code;
        bool is_column = count == 1 && last >> 8 && has_separator(text);
        if (!row) first = last;
        if (last != first || !(is_column || (count == 2 && unquoted(text).at > text.at))) return;
    }
    fail("a spreadsheet's punctuation would be cells; take it out, or give the size");
}

SELDOM void refuse_misread_chars(const GridInput& lines) {
    if (!lines.rows.count) return;
    refuse_joined_characters(lines), refuse_size_as_a_row(lines, false), refuse_table(lines);
    bool is_separated = !lines.height.is_there, has_spaces = false, has_skipped = false;
    for (Size row = 0; row < lines.rows.count; row++) {
        Bytes text = trimmed(lines[row]);
        has_spaces |= has_byte(text, ' ');
        int separator = 0;
        for (bool is_gap = false; is_separated && text.size(); is_gap = !is_gap) {
            int code = take_code(text.at);
            if (is_gap && !separator) separator = code;
            is_separated = (code == ',' || code == ';') == is_gap && (!is_gap || code == separator);
        }
        is_separated &= separator > 0;
        if (row && lines[row - 1].end + 1 < lines[row].at)
            each_piece({lines[row - 1].end + 1, lines[row].at - 1}, '\n', [&](Bytes blank) {
                has_skipped |= characters_in(blank) < characters_in(lines[0]);
            });
    }
    require(!is_separated, "commas or semicolons would be cells; take them out, or give the size");
    require(!has_skipped || !has_spaces, "a blank line may be a row; read it `of raw chars`");
}
