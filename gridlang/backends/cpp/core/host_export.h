// Input, output and errors of an exported program, which has only its standard streams.

inline void deliver(char stream, const char* data, Size size) {
    write_all(stream == 'O' ? 1 : 2, data, size);
}

inline void halt(const char*, const char* message) noexcept {
    flush_output();
    fprintf(stderr, "%s:%d: error: %s\n", FILES[line / LINES_PER_FILE], line % LINES_PER_FILE,
            message);
    leave(1);
}

using Check = void (*)();

// What looks at the unread input when the run has ended.
static Check last_check;

[[noreturn]] inline void stop() {
    flush_output();
    if (last_check) last_check();
    leave(0);
}

inline void start(int, char**) {}

// An export gives no warnings.
inline void remark_folded(Int, Int, Int) {}

inline void remark_grid(const char*, Int, Check check) { last_check = check; }

// Adds the character at `at` to the input, with one kind of space, and gives where it ends.
SELDOM const char* take_unusual(const char* at) {
    const char* start = at;
    int lead = uint8_t(*at), more = lead >= 0xF0 ? 3 : lead >= 0xE0 ? 2 : 1;
    bool is_whole = lead >= 0xC2 && lead <= 0xF4;
    for (int i = 1; i <= more; i++) is_whole = is_whole && continues(at[i]);
    int code = is_whole ? take_code(at) : 0;
    bool is_valid =
        code >> (more == 1 ? 7 : 5 * more + 1) && code <= 0x10FFFF && code >> 11 != 0xD800 >> 11;
    require(is_valid, "the input is not UTF-8 text; save it as that");
    if (code == 0xA0 || (code >= 0x2002 && code <= 0x200A) || code == 0x202F || code == 0x205F ||
        code == 0x3000)
        input.push(' ');
    else if (code != 0xFEFF && code != 0x200B && code != 0x2060 && code != 0x200E && code != 0x200F)
        input.extend(start, at - start);
    return at;
}

// Adds more whole lines to the input, with one kind of line end, unless it has ended.
inline bool fetch() noexcept {
    static Buffer raw;
    flush_output();
    Size got, size = input.count, cut = 0;
    do {
        raw.reserve(raw.count + (1 << 16) + 1);
        got = larger<Int>(read(0, raw.end(), 1 << 16), 0);
        for (Size i = raw.count += got; !cut && i > raw.count - got; i--)
            cut = raw[i - 1] == '\n' ? i : 0;
    } while (got && !cut);
    if (!got) raw.count -= raw.count && raw[raw.count - 1] == 0x1A, cut = raw.count;
    raw[raw.count] = 0;
    for (const char *at = raw.data, *end = at + cut; at < end;) {
        const char* plain = at;
        while (at < end && (signed char)*at > 0 && *at != '\r') at++;
        input.extend(plain, at - plain);
        if (at == end) break;
        if (*at != '\r') at = take_unusual(at);
        else input.push('\n'), at += at[1] == '\n' ? 2 : at[1] == '\r' && at[2] == '\n' ? 3 : 1;
    }
    memmove(raw.data, raw.data + cut, raw.count -= cut);
    if (input.count > size && input[input.count - 1] != '\n') input.push('\n');
    return got;
}
