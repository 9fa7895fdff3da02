// Input, output and errors under `gridlang run`, by the protocol of protocol.py.

inline void deliver(char tag, const char* data, Size size) {
    Busy busy;
    do {
        uint32_t part = smaller<Int>(size, 1 << 30);
        char head[5] = {tag};
        memcpy(head + 1, &part, 4);
        write_all(1, head, 5), write_all(1, data, part);
        data += part, size -= part;
    } while (size);
}

template <class... T> void send(char tag, const char* format, T... values) {
    char payload[200];
    deliver(tag, payload, snprintf(payload, sizeof payload, format, values...));
}

inline void halt(const char* outcome, const char*) noexcept {
    Busy busy;
    flush_output(), send('F', "%d %d %s", line / LINES_PER_FILE, line % LINES_PER_FILE, outcome);
    leave(1);
}

// The driver may make warnings of these. It hears of a grid at the end, and then checks it itself.
inline void remark_folded(Int count, Int first_line, Int from_end) {
    send('W', "folded %lld %lld %lld %lld", count, first_line, Int(lines_begun), from_end);
}

static char last_grid[80];

SELDOM void remark_grid(const char* kind, Int width, void (*)()) {
    snprintf(last_grid, sizeof last_grid, "grid %s %lld %lld", kind, width, Int(lines_begun));
}

inline void read_all(char* data, Size size) {
    while (size > 0) {
        Size done = read(0, data, size);
        if (done <= 0) _Exit(1);
        data += done, size -= done;
    }
}

// Asks the driver for something, and adds its answer to the buffer. Gives whether there was any.
SELDOM bool request(char tag, Buffer& into) {
    Busy busy;
    uint32_t size;
    flush_output(), deliver(tag, nullptr, 0), read_all((char*)&size, 4);
    into.reserve(into.count + size + 1), read_all(into.end(), size);
    into.count += size;
    return size;
}

inline bool fetch() {
    if (!request('I', input)) return false;
    if (input[input.count - 1] != '\n') input.push('\n');
    return true;
}

static bool wants_grid;

// Shows what a long run has printed, and ends the run if its driver is gone.
inline void heartbeat(int) {
    if (!Busy::count) output_ready ? flush_output() : deliver('O', nullptr, 0);
}

SELDOM void start(int count, char** arguments) {
    if (count < 5) leave(2);
    max_cells = strtoll(arguments[2], nullptr, 10), seed = strtoull(arguments[3], nullptr, 10);
    wants_grid = *arguments[4] == '1';
    struct sigaction action = {};
    action.sa_handler = heartbeat, action.sa_flags = SA_RESTART;
    itimerval timer = {{0, 50000}, {0, 50000}};
    sigaction(SIGVTALRM, &action, nullptr), setitimer(ITIMER_VIRTUAL, &timer, nullptr);
}

// The current grid, and what sends it, for a caller that wants it after the run.
static const void* current_grid;

using Action = void (*)();

static Action send_grid;

[[noreturn]] SELDOM void stop() {
    Busy busy;
    if (wants_grid && open_blocks) unusual("the grid depends on blocks that have not ended");
    flush_output();
    if (wants_grid && send_grid) send_grid();
    if (*last_grid) send('W', "%s", last_grid);
    Int words = 0;
    for (Bytes unread{input.data + unread_at, input.data + next_line};
         (unread.at = after_spaces(unread)) < unread.end; words++)
        unread.at = after_word(unread);
    send('D', "%lld %lld", Int(lines_begun), words), leave(0);
}

template <class T> void append_cell(Buffer&, const T&) {
    unusual("a grid of such cells cannot be sent");
}

inline void append_cell(Buffer& out, Float cell) { append(out, cell), append(out, "\n"); }

template <class T> SELDOM void send_cells() {
    const Grid<T>& grid = *(const Grid<T>*)current_grid;
    if (!grid.held) return;
    if (grid->space.held && grid->space->flags() & Space::ENDLESS)
        unusual("an endless grid cannot be sent");
    Buffer out;
    if (!grid->space.held) append(out, Int(grid->height)), append(out, " ");
    for (Size axis = 0; grid->space.held && axis < grid->space->rank() - 1; axis++)
        append(out, Int(grid->space->size(axis))), append(out, " ");
    append(out, Int(grid->width)), append(out, "\n");
    for (const T& cell : grid->cells) {
        if constexpr (is_same<T, Text>)
            append(out, Int(cell.bytes().size())), append(out, "\n"), append(out, cell.bytes());
        else if constexpr (is_same<T, Int> || is_same<T, bool>)
            append(out, Int(cell)), append(out, "\n");
        else append_cell(out, cell);
    }
    if (out.count >> 30) unusual("this grid is too large to be sent");
    deliver('R', out.data, out.count);
}

template <class T> void expose(const Grid<T>& variable) {
    current_grid = &variable, send_grid = send_cells<T>;
}

template <class T> SELDOM Grid<T> given_grid() {
    Buffer answer;
    request('G', answer), answer.push(0);
    char* at = answer.data;
    auto number = [&] {
        Int value = strtoll(at, &at, 10);
        if (value == INT64_MAX || value == INT64_MIN) overflow();
        return at++, value;
    };
    auto axes = fresh<List<Int>>();
    Int height = 1, width = number();
    for (axes->push(width); at[-1] == ' '; axes->push(width)) height *= width, width = number();
    check_size(height, width);
    Vec<T> cells;
    for (Int i = 0; i < height * width; i++) {
        if constexpr (is_same<T, Text>) {
            Int size = number();
            cells.push(text_of({at, at + size})), at += size;
        } else if constexpr (is_same<T, Int> || is_same<T, bool>) cells.push(number());
        else cells.push(T{strtod(at, &at)});
    }
    Grid<T> grid = grid_of(height, width, moved(cells));
    if (Size rank = axes->count; rank > 2) {
        for (Size axis = 0; axis < rank; axis++) axes->push(Int((*axes)[axis])), (*axes)[axis] = 0;
        axes->push(0), lay_out(grid, axes, {0, 0});
    }
    return grid;
}
