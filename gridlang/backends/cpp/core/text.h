// Text, as UTF-8. Up to seven bytes lie in the value's own word, so a character costs no memory.

struct Bytes {
    const char *at, *end;
    INLINE Size size() const { return end - at; }
};

INLINE bool continues(char byte) { return (byte & 0xC0) == 0x80; }

APART PURE Size characters_in(Bytes bytes) {
    Size count = 0;
    for (Word eight; bytes.size() >= 8; bytes.at += 8, count += 8)
        if (memcpy(&eight, bytes.at, 8), eight & 0x8080808080808080) break;
    for (const char* at = bytes.at; at < bytes.end; at++) count += !continues(*at);
    return count;
}

struct LongText {
    Size holders, characters;
    Word hash;  // 0 until it is asked for
    Buffer bytes;
    Vec<Size> starts;  // of each character, made when text that is not ASCII is first indexed
};

// An odd word points at a `LongText`. An even one has twice the size in its first byte, and then
// the bytes. Text that fits is never long, so two short ones are equal only if their words are.
struct Text {
    Word word = 0;

    Text() = default;
    INLINE Text(const Text& other) : word(other.word) {
        if (RARELY(word & 1)) far()->holders++;
    }
    INLINE Text(Text&& other) : word(other.word) { other.word = 0; }
    INLINE void operator=(Text other) { exchange(word, other.word); }
    INLINE ~Text() {
        if (RARELY(word & 1)) drop(far());
    }

    INLINE LongText* far() const { return (LongText*)(word - 1); }
    INLINE Bytes bytes() const {
        if (word & 1) return {far()->bytes.begin(), far()->bytes.end()};
        return {(const char*)&word + 1, (const char*)&word + 1 + (word >> 1 & 7)};
    }
    static APART void drop(LongText* text) {
        if (!--text->holders) text->~LongText(), release(text, sizeof(LongText));
    }
};

APART PURE bool own_nothing(const Text* texts, Size count) {
    Word bits = 0;
    for (; count >= 4; count -= 4, texts += 4)
        bits |= texts[0].word | texts[1].word | texts[2].word | texts[3].word;
    while (count-- > 0) bits |= texts++->word;
    return !(bits & 1);
}

// A literal of up to seven bytes.
template <size_t N> INLINE Text text(const char (&literal)[N]) {
    static_assert(N <= 8 && __BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__);
    Word bytes = 0;
    memcpy(&bytes, literal, N);
    Text made;
    made.word = bytes << 8 | 2 * (N - 1);
    return made;
}

APART Text text_of(Bytes bytes) {
    Text made;
    if (bytes.size() < 8) {
        for (const char* at = bytes.end; at > bytes.at;)
            made.word = (made.word | uint8_t(*--at)) << 8;
        made.word |= 2 * bytes.size();
        return made;
    }
    made.word =
        Word(new (allocate(sizeof(LongText))) LongText{1, characters_in(bytes), 0, {}, {}}) + 1;
    made.far()->bytes.extend(bytes.at, bytes.size());
    return made;
}

template <size_t N> Text long_text(const char (&literal)[N]) {
    return text_of({literal, literal + N - 1});
}

// One of two short texts, picked without a branch.
INLINE Text either(bool is_first, const Text& first, const Text& second) {
    Text made;
    made.word = second.word ^ ((first.word ^ second.word) & -Word(is_first));
    if (made.word & 1) __builtin_unreachable();
    return made;
}

INLINE Bytes bytes_of(const Buffer& buffer) { return {buffer.begin(), buffer.end()}; }

INLINE Text ascii_character(char byte) {
    Text made;
    made.word = Word(byte) << 8 | 2;
    return made;
}

// The order of UTF-8 bytes is that of the characters' codes.
APART int compare_bytes(Bytes a, Bytes b) {
    int order = memcmp(a.at, b.at, smaller(a.size(), b.size()));
    return order ? order : call_sign(a.size() - b.size());
}

INLINE bool equal(const Text& a, const Text& b) {
    if (RARELY(a.word & b.word & 1))
        return !compare_bytes(bytes_of(a.far()->bytes), bytes_of(b.far()->bytes));
    return a.word == b.word;
}

INLINE bool less(const Text& a, const Text& b) {
    if (RARELY((a.word | b.word) & 1)) return compare_bytes(a.bytes(), b.bytes()) < 0;
    auto key = [](Word word) { return __builtin_bswap64(word >> 8) | (word & 0xFF); };
    return key(a.word) < key(b.word);
}

APART Word hash_of_long(Bytes bytes) {
    Word hash = bytes.size();
    Int eight;
    for (; bytes.size() > 8; bytes.at += 8) memcpy(&eight, bytes.at, 8), hash = hashed(hash, eight);
    return memcpy(&eight, bytes.end - 8, 8), hashed(hash, eight);
}

INLINE Word hashed(Word hash, const Text& text) {
    if (!(text.word & 1)) return hashed(hashed(hash, text.word), 0);
    Word& known = text.far()->hash;
    return hashed(hashed(hash, known ? known : known = hash_of_long(text.bytes())), 0);
}

INLINE bool truth(const Text& text) { return text.word; }

INLINE Int len(const Text& text) {
    if (text.word & 1) return text.far()->characters;
    return USUALLY(!(text.word & 0x8080808080808080)) ? text.word >> 1 & 7
                                                      : characters_in(text.bytes());
}

APART PURE int long_code(const char* at, int more) {
    int code = *at & 0x3F >> more;
    while (more--) code = code << 6 | (*++at & 0x3F);
    return code;
}

// Gives the code of the character at `at`, and moves past it.
INLINE int take_code(const char*& at) {
    int lead = uint8_t(*at++);
    if (USUALLY(lead < 0x80)) return lead;
    int more = __builtin_clz(~(unsigned(lead) << 24)) - 1;
    return at += more, long_code(at - more - 1, more);
}

INLINE Text take_character(const char*& at) {
    const char* start = at;
    return USUALLY(take_code(at) < 0x80) ? ascii_character(*start) : text_of({start, at});
}

inline void append_code(Buffer& out, int code) {
    int more = (code >= 0x80) + (code >= 0x800) + (code >= 0x10000);
    out.push(more ? 0xFF80 >> more | code >> 6 * more : code);
    while (more--) out.push(0x80 | (code >> 6 * more & 0x3F));
}

APART void append(Buffer& out, Bytes bytes) { out.extend(bytes.at, bytes.size()); }

INLINE void append(Buffer& out, const char* literal) {
    append(out, Bytes{literal, literal + strlen(literal)});
}

INLINE void append(Buffer& out, const Text& text) {
    Word word = text.word, bytes = word >> 8;
    Size count = out.count;
    if (RARELY(word & 1 || out.capacity - count < 8)) return append(out, text.bytes());
    memcpy(out.data + count, &bytes, 8), out.count = count + (word >> 1 & 7);
}

inline void append(Buffer& out, bool value) { append(out, value ? "True" : "False"); }

APART void append(Buffer& out, Int value) {
    char digits[24], *end = digits + sizeof digits, *at = end;
    Word rest = magnitude(value);
    do *--at = '0' + rest % 10;
    while (rest /= 10);
    if (value < 0) *--at = '-';
    append(out, Bytes{at, end});
}

// Room in which to put a text together, emptied. Nothing else may use it meanwhile.
inline Buffer& scratch() {
    static Buffer room;
    room.count = 0;
    return room;
}

template <class... Parts> Text interpolate(const Parts&... parts) {
    Buffer& out = scratch();
    (append(out, parts), ...);
    return text_of(bytes_of(out));
}

INLINE Text as_text(Int value) {
    return Word(value) < 10 ? ascii_character('0' + value) : interpolate(value);
}

template <class T> Text as_text(const T& value) { return interpolate(value); }

inline Text add(const Text& a, const Text& b) {
    Word size = a.word >> 1 & 7;
    if ((a.word | b.word) & 1 || size + (b.word >> 1 & 7) > 7) return interpolate(a, b);
    Text made;
    made.word = a.word + (b.word & 0xFF) + (b.word >> 8 << 8 << 8 * size);
    return made;
}

// `text += more`, in place if nothing else has the text.
inline void extend_text(Text& text, Text more) {
    if (!(text.word & 1) || text.far()->holders > 1) return text = add(text, more);
    LongText& far = *text.far();
    append(far.bytes, more), far.characters += len(more), far.starts.count = far.hash = 0;
}

APART const char* find_start(const Text& text, Size index) {
    Bytes bytes = text.bytes();
    if (!(text.word & 1)) {
        while (index--) take_code(bytes.at);
        return bytes.at;
    }
    Vec<Size>& starts = text.far()->starts;
    if (!starts.count) {
        for (Size i = 0; i <= bytes.size(); i++)
            if (i == bytes.size() || !continues(bytes.at[i])) starts.push(i);
    }
    return bytes.at + starts[index];
}

// Where the character with this index starts.
INLINE const char* start_of(const Text& text, Size index) {
    return USUALLY(len(text) == text.bytes().size()) ? text.bytes().at + index
                                                     : find_start(text, index);
}

APART Text character_at(const Text& text, Int index) {
    const char* at = start_of(text, place_of(index, len(text)));
    return take_character(at);
}

INLINE Text item_at(const Text& text, Int index) {
    if (const LongText* far = text.far(); text.word & 1 && far->characters == far->bytes.count)
        return ascii_character(far->bytes[place_of(index, far->characters)]);
    return character_at(text, index);
}

struct Characters {
    using Item = Text;
    Text source;
    Size offset;
    INLINE bool next(Text& item) {
        Bytes bytes = source.bytes();
        if (offset == bytes.size()) return false;
        const char* at = bytes.at + offset;
        item = take_character(at), offset = at - bytes.at;
        return true;
    }
};

INLINE Characters cursor(const Text& text) { return {text, 0}; }

inline Text slice(const Text& text, Maybe<Int> start, Maybe<Int> stop, Maybe<Int> step) {
    Range part = slice_of(len(text), start, stop, step);
    if (part.step == 1)
        return text_of({start_of(text, part.start), start_of(text, part.start + len(part))});
    Buffer& out = scratch();
    each_item(part, [&](Int i) { append(out, item_at(text, i)); });
    return text_of(bytes_of(out));
}

INLINE bool starts_with(Bytes bytes, Bytes part) {
    if (part.size() > bytes.size()) return false;
    return !part.size() || (*bytes.at == *part.at && !memcmp(bytes.at, part.at, part.size()));
}

// Where `part` first lies in `bytes`, or null.
inline const char* search_bytes(Bytes bytes, Bytes part) {
#if defined(__GLIBC__) || defined(__APPLE__)
    return (const char*)memmem(bytes.at, bytes.size(), part.at, part.size());  // never quadratic
#else
    for (; bytes.size() >= part.size(); bytes.at++)
        if (starts_with(bytes, part)) return bytes.at;
    return nullptr;
#endif
}

inline bool contains(const Text& part, const Text& text) {
    Bytes bytes = text.bytes();
    if ((part.word & 0xF) != 2 || bytes.size() > 16) return search_bytes(bytes, part.bytes());
    while (bytes.at < bytes.end && *bytes.at != char(part.word >> 8)) bytes.at++;
    return bytes.at < bytes.end;
}

APART PURE bool is_rare_space(int code) {
    return code == 0x85 || code == 0xA0 || code == 0x1680 || (code >= 0x2000 && code <= 0x200A) ||
           code == 0x2028 || code == 0x2029 || code == 0x202F || code == 0x205F || code == 0x3000;
}

// What Python's `str.split` parts words at.
INLINE bool is_space(int code) {
    if (RARELY(code >= 0x80)) return is_rare_space(code);
    return code <= ' ' && (code >= 0x1C || (code >= '\t' && code <= '\r'));
}

// The first place from which the characters no longer pass the test.
template <class F> INLINE const char* skipping(Bytes bytes, F test) {
    for (const char* next = bytes.at; next < bytes.end && test(take_code(next));) bytes.at = next;
    return bytes.at;
}

template <class F> const char* skipping_back(Bytes bytes, F test) {
    while (bytes.at < bytes.end) {
        const char* last = bytes.end - 1;
        while (continues(*last)) last--;
        if (const char* at = last; !test(take_code(at))) break;
        bytes.end = last;
    }
    return bytes.end;
}

APART const char* after_spaces(Bytes bytes) {
    return skipping(bytes, [](int code) { return is_space(code); });
}

APART const char* after_word(Bytes bytes) {
    return skipping(bytes, [](int code) { return !is_space(code); });
}

APART Bytes trimmed(Bytes bytes) {
    bytes.at = after_spaces(bytes);
    return {bytes.at, skipping_back(bytes, [](int code) { return is_space(code); })};
}
