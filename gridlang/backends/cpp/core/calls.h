// Calls of the program's own functions, and the stack that deep recursion needs.

// After a call, errors are the caller's line's again.
struct Call {
    int caller = line;
    INLINE ~Call() { line = caller; }
};

static Size depth;

// A call that comes below this address needs more stack.
static char* stack_floor;

// What the core and the C library may use below the floor.
constexpr size_t SPARE_STACK = 1 << 19;

// Maps more stack just below what there is, so that a cap on memory counts only what is used.
COLD bool extend_stack() {
#ifdef _WIN32
    return false;
#else
    constexpr size_t STEP = 1 << 22;
    char* wanted = stack_floor - SPARE_STACK - STEP;
    void* got = mmap(wanted, STEP, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANON, -1, 0);
    return got == wanted && (stack_floor -= STEP);
#endif
}

static bool is_stack_extensible;

struct DeepCall : Call {
    // Python allows a few calls more than the limit, so it has the last word.
    INLINE DeepCall() {
        if (++depth > 1000000 || ((char*)__builtin_frame_address(0) < stack_floor &&
                                  !(is_stack_extensible && extend_stack())))
            unusual("calls are nested too deeply here");
    }
    INLINE ~DeepCall() { depth--; }
};

// <windows.h> would take names that the core uses.
#ifdef _WIN32
using Fiber = void(__stdcall*)(void*);
extern "C" void* __stdcall ConvertThreadToFiber(void*);
extern "C" void* __stdcall CreateFiberEx(size_t, size_t, unsigned long, Fiber, void*);
extern "C" void __stdcall SwitchToFiber(void*);
static size_t fiber_size = sizeof(size_t) > 4 ? 1 << 30 : 1 << 28;
inline void __stdcall enter_fiber(void* program) {
    stack_floor = (char*)__builtin_frame_address(0) - fiber_size + SPARE_STACK;
    ((void (*)())program)();
}
#endif

// Runs a program, which never returns, on a stack of its own.
inline void on_a_deep_stack(void (*program)()) {
#if defined(_WIN32)
    // A fiber's stack is only reserved until it is used.
    void* fiber;
    while (!(fiber = CreateFiberEx(0, fiber_size, 0, Fiber(enter_fiber), (void*)program)) &&
           fiber_size >> 23)
        fiber_size /= 2;
    obtained(ConvertThreadToFiber(nullptr)), SwitchToFiber(obtained(fiber));
#elif (defined(__x86_64__) || defined(__aarch64__)) && !SANITIZED
    char* top = (char*)(1LL << 44);  // far from all that the system maps
    stack_floor = top + SPARE_STACK;
    if (!(is_stack_extensible = extend_stack())) {
        size_t size = 1 << 30;
        while (!(top = (char*)malloc(size)) && size >> 23) size /= 4;
        stack_floor = (char*)obtained(top) + SPARE_STACK, top += size;
    }
#ifdef __x86_64__
    __asm__ volatile("mov %0, %%rsp; call *%1" : : "r"(top), "r"(program) : "memory");
#else
    __asm__ volatile("mov sp, %0; blr %1" : : "r"(top), "r"(program) : "memory");
#endif
#else
    stack_floor = (char*)__builtin_frame_address(0) - 14 * SPARE_STACK;  // the usual one is 8 MB
    program();
#endif
}
