// The types that everything uses, and the ways in which a run ends early.

using Int = long long;

// Sizes and indices. Where this is another type than `Int`, the compiler knows that writing a cell
// leaves the size of its grid alone.
using Size = int64_t;

using Word = unsigned long long;

// The value of a set's entries, and of whatever gives no value.
struct Unit {};

template <class A, class B> constexpr bool is_same = false;
template <class A> constexpr bool is_same<A, A> = true;

template <class T> struct Identity {
    using Type = T;
};

// A parameter of type `Given<T>` takes its T from the other parameters.
template <class T> using Given = typename Identity<T>::Type;

// A value of any type, for `decltype` alone.
template <class T> const T& some();

template <class T> INLINE T&& moved(T& value) { return static_cast<T&&>(value); }

template <class T> INLINE void exchange(T& a, T& b) {
    T old = moved(a);
    a = moved(b);
    b = moved(old);
}

// The line that is running, plus `LINES_PER_FILE` times the number of its file.
static int line;

constexpr int LINES_PER_FILE = 10000000;

static Int max_cells = 25000000;

// The state of the stream of random numbers.
static Word seed;

// The C library's `read` and `write` may throw, so without `noexcept` each check would need code to
// unwind the stack.
[[noreturn]] inline void halt(const char* outcome, const char* message) noexcept;

// An error of the program's, which Python would meet too.
[[noreturn]] COLD void fail(const char* message) { halt("error", message); }

[[noreturn]] COLD void overflow() { halt("overflow", "an integer needs more than 64 bits"); }

// Something that only the Python back end can handle.
[[noreturn]] COLD void unusual(const char* message) { halt("unusual", message); }

INLINE void require(bool holds, const char* message) {
    if (!holds) fail(message);
}

// Refuse to build something too large, before its memory is taken.
INLINE void check_room(Int amount) { require(amount <= max_cells, "this has too many items"); }

// A variable that might have no value yet.
template <class T> INLINE const T& assigned(bool is_set, const T& value) {
    require(is_set, "a variable has no value yet");
    return value;
}

template <class T> struct Maybe {
    T value{};
    bool is_there = false;
    Maybe() = default;
    INLINE Maybe(T value) : value(moved(value)), is_there(true) {}
    INLINE T otherwise(T other) const { return is_there ? value : other; }
};

template <class T> INLINE T or_default(Maybe<T> found, Given<Maybe<T>> other) {
    require(found.is_there || other.is_there, "there is nothing to choose from");
    return moved(found.is_there ? found.value : other.value);
}

// How many blocks are open whose end changes the grids.
static int open_blocks;
