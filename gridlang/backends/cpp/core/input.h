// Reading the input word by word or line by line. A `Bytes` of it is good until the next fetch.

// Whether a line starts at this offset.
APART bool has_line(Size start) {
    static bool has_ended;
    while (start == input.count && !has_ended) has_ended = !fetch();
    return start < input.count;
}

inline Bytes line_at(Size start) {
    return {input.data + start, (const char*)memchr(input.data + start, '\n', input.count - start)};
}

INLINE bool is_blank(Bytes bytes) { return after_spaces(bytes) == bytes.end; }

// What is unread of the current line.
INLINE Bytes unread() {
    return {input.data + unread_at, input.data + next_line - (unread_at < next_line)};
}

// Begins the next line, which must be there.
APART Bytes begin_line() {
    unread_at = next_line, next_line = line_at(next_line).end + 1 - input.data, lines_begun++;
    return unread();
}

// Takes the next line whole.
inline Bytes take_line() {
    Bytes whole = begin_line();
    unread_at = next_line;
    return whole;
}

// Where the next line that is not blank starts, or -1.
APART Size next_filled_line() {
    static Size blank_until;
    for (Size start = larger(next_line, blank_until); has_line(start); blank_until = start) {
        const char* first = skipping({input.data + start, input.end()},
                                     [](int c) { return c != '\n' && is_space(c); });
        if (*first != '\n') return start;
        start = first + 1 - input.data;
    }
    return -1;
}

inline bool eof() { return is_blank(unread()) && next_filled_line() < 0; }

// What is unread, from the next word on. That may take a new line.
APART Bytes from_next_word() {
    Bytes left = unread();
    if ((left.at = after_spaces(left)) == left.end) {
        Size filled = next_filled_line();
        require(filled >= 0, "the input ends too soon");
        while (next_line <= filled) left = begin_line();
        left.at = after_spaces(left);
    }
    return left;
}

inline Text read_word() {
    Bytes word = from_next_word();
    word.end = after_word(word), unread_at = word.end - input.data;
    return text_of(word);
}

inline Text read_line() {
    Bytes left = unread();
    if (is_blank(left)) {
        require(!eof(), "the input ends too soon");
        left = lines_begun ? begin_line() : from_next_word();
    }
    return unread_at = next_line, text_of(trimmed(left));
}

inline Bytes take_raw_line() {
    Bytes left = unread();
    if (is_blank(left)) return require(has_line(next_line), "the input ends too soon"), take_line();
    return unread_at = next_line, take_code(left.at), left;
}

inline Text read_raw_line() { return text_of(take_raw_line()); }

// Takes an integer from the front, if it is a plain one that a space or the end follows.
INLINE bool take_plain_integer(Bytes& left, Int& value) {
    const char *first = left.at + (*left.at == '-'), *at = first;
    Word digits = 0;
    while (uint8_t(*at - '0') < 10) digits = digits * 10 + (*at++ - '0');
    if (at == first || at - first > 18 || (*at != ' ' && *at != '\n')) return false;
    return value = first > left.at ? -digits : digits, left.at = at, true;
}

inline bool has_byte(Bytes bytes, char byte) { return memchr(bytes.at, byte, bytes.size()); }

APART bool has_separator(Bytes bytes) { return has_byte(bytes, ',') || has_byte(bytes, ';'); }

template <class F> SELDOM void each_piece(Bytes bytes, char separator, F visit) {
    for (const char* at = bytes.at; at <= bytes.end; at++)
        if (at == bytes.end || *at == separator) visit(Bytes{bytes.at, at}), bytes.at = at + 1;
}

inline Bytes unquoted(Bytes word) {
    bool is_quoted = word.size() > 1 && *word.at == '"' && word.end[-1] == '"';
    return {word.at + is_quoted, word.end - is_quoted};
}

// `1, 2, 3` or `1;2;3`, cut apart. Empty fields at the end are a spreadsheet's padding.
template <class F> SELDOM void each_cell_of(Bytes text, F visit) {
    char separator = has_byte(text, ';') ? ';' : ',';
    text.end = skipping_back(
        text, [&](int code) { return code == separator || code == ' ' || code == '\t'; });
    each_piece(text, separator, [&](Bytes piece) { visit(unquoted(trimmed(piece))); });
}

// Whether the commas stand where they would in `12,345`.
SELDOM bool may_be_one_number(Bytes text) {
    bool may = true;
    int count = 0;
    each_piece({after_sign(text), text.end}, ',', [&](Bytes piece) {
        Size size = characters_in(piece);
        may &= after_digits(piece) == piece.end &&
               (count++ ? size == 3 : size && size <= 3 && *piece.at != '0');
    });
    return may && count > 1;
}

inline Bytes before_point(Bytes text) {
    const char* point = (const char*)memchr(text.at, '.', text.size());
    return {text.at, point ? point : text.end};
}

// Whether a comma is followed by three digits that no number starts with, as in `1,000`.
SELDOM bool has_thousands(Bytes text) {
    bool is_padded = *after_spaces(text) == '0', found = false;
    Size size = -1;
    each_piece(text, ',', [&](Bytes piece) {
        Size own = characters_in(trimmed(piece));
        Size whole = characters_in(before_point(trimmed(piece)));
        if (size >= 0) found |= whole == 3 && *piece.at == '0', is_padded &= own == size;
        size = own;
    });
    return found && !is_padded && !has_byte(text, ';');
}

// Takes integers with commas or semicolons between them, if those come next and are certain.
// `most` are still wanted, of `count` read together. Gives how many it took.
SELDOM Int take_joined(Int* values, Int most, Int count) {
    Bytes left = from_next_word(), text{left.at, after_word(left)};
    auto joins = [](char c) { return c == ',' || c == ';'; };
    while ((left.at = after_spaces({text.end, left.end})) < left.end &&
           (joins(text.end[-1]) || joins(*left.at)))
        text.end = after_word(left);
    if (!has_separator(text) || has_thousands(text)) return 0;
    Int found = 0;
    each_cell_of(text, [&](Bytes cell) {
        Maybe<Int> value = parse_integer(cell);
        if (value.is_there && found < most) values[found++] = value.value;
        else found = most + 1;
    });
    if (found > most) return 0;
    if (may_be_one_number(text)) {
        char last = left.size() ? after_word(left)[-1] : 0;
        if (last & 0x80) unusual("these commas may be between numbers, or between thousands");
        if (found != count || (last >= '0' && last <= '9')) return 0;
    }
    return unread_at = text.end - input.data, found;
}

// Takes one integer, or some that are joined. Gives how many it took.
APART Int take_integers(Int* values, Int most, Int count) {
    bool may_join = most > 1;
    Bytes left = unread();
    if (left.size() > 1 && *left.at == ' ' && uint8_t(left.at[1] - '0') < 10) left.at++;
    else left = from_next_word();
    if (take_plain_integer(left, *values) &&
        (!may_join || left.at == left.end || uint8_t(left.at[1] - '0') < 10))
        return unread_at = left.at - input.data, 1;
    if (Int found = may_join ? take_joined(values, most, count) : 0) return found;
    left = from_next_word(), left.end = after_word(left);
    Maybe<Int> value = parse_integer(left);
    if (value.is_there) return *values = value.value, unread_at = left.end - input.data, 1;
    require(take_joined(values, 1, 1), "the input has no integer here");
    return 1;
}

inline Int read_int() {
    Int value;
    return take_integers(&value, 1, 1), value;
}

inline Pair read_position() {
    Int values[2];
    if (take_integers(values, 2, 2) < 2) values[1] = read_int();
    return {values[0], values[1]};
}

// Integers may span lines, but if others share those lines, a row may be short or long.
inline void read_together(Int* values, Int count) {
    static Size shared_line;
    static bool has_warned;
    bool follows_list = shared_line == lines_begun && !is_blank(unread());
    Size first_line = 0;
    for (Int done = 0; done < count; first_line = first_line ? first_line : lines_begun)
        done += take_integers(values + done, count - done, count);
    if (count < 2) return;
    shared_line = lines_begun;
    if (first_line == lines_begun || has_warned || (!follows_list && is_blank(unread()))) return;
    Int from_end = 1;
    for (Bytes left = unread(); (left.at = after_spaces(left)) < left.end; from_end++)
        left.at = after_word(left);
    has_warned = true, remark_folded(count, first_line, from_end);
}

// A tuple of N integers is laid out as an array of them.
template <class T, int N> T read_tuple() {
    Int values[N];
    T tuple;
    static_assert(sizeof tuple == sizeof values);
    read_together(values, N), memcpy((void*)&tuple, values, sizeof values);
    return tuple;
}

inline List<Int> read_ints(Int count) {
    require(count >= 0, "cannot read a negative number of integers");
    if (count > larger(max_cells, 1 << 25)) unusual("this has too many items");
    auto values = fresh<List<Int>>();
    values->reserve(count), read_together(values->data, count), values->count = count;
    return values;
}
