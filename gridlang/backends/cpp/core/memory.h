// Memory management: free lists, a growing array, and reference counting.
//
// No value can contain itself, so counts free everything. Every value may be moved with `memcpy`,
// and a value whose bytes are all zero is valid and owns nothing.

// Blocks up to this size come from a free list for each multiple of 16 bytes. The sanitizer has to
// see every block.
constexpr Size SMALL_BLOCK = SANITIZED ? 0 : 512;

static void* free_blocks[SMALL_BLOCK / 16 + 1];

inline void* obtained(void* block) {
    if (!block) unusual("the program ran out of memory");
    return block;
}

APART void* fresh_block(Size bytes) {
    constexpr Size CHUNK = 1 << 16;
    static char *next, *end;
    if (bytes > SMALL_BLOCK) return obtained(malloc(bytes));
    bytes = (bytes + 15) / 16 * 16;
    if (end - next < bytes) next = (char*)obtained(malloc(CHUNK)), end = next + CHUNK;
    return (next += bytes) - bytes;
}

INLINE void* allocate(Size bytes) {
    if (bytes > SMALL_BLOCK || !free_blocks[(bytes + 15) >> 4]) return fresh_block(bytes);
    void* block = free_blocks[(bytes + 15) >> 4];
    memcpy(&free_blocks[(bytes + 15) >> 4], block, sizeof block);
    return block;
}

inline void release(void* block, Size bytes) {
    if (bytes > SMALL_BLOCK) return free(block);
    memcpy(block, &free_blocks[(bytes + 15) >> 4], sizeof block);
    free_blocks[(bytes + 15) >> 4] = block;
}

APART void* resized(void* block, Size bytes, Size wanted) {
    if (bytes > SMALL_BLOCK) return obtained(realloc(block, wanted));
    void* larger = allocate(wanted);
    if (bytes > 0) memcpy(larger, block, bytes), release(block, bytes);
    return larger;
}

// What is made with `new` comes from the same lists, so that no C++ library need be loaded.
struct Pooled {
    virtual ~Pooled() {}
    static void* operator new(size_t bytes) { return allocate(bytes); }
    static void operator delete(void* block, size_t bytes) { release(block, bytes); }
};

// Whether these values own nothing, so that they may be copied and dropped as bytes.
template <class T> INLINE bool own_nothing(const T*, Size) { return __is_trivially_copyable(T); }

template <class T> struct Vec {
    T* data = nullptr;
    Size count = 0, capacity = 0;

    Vec() = default;
    Vec(const Vec& other) { extend(other.data, other.count); }
    INLINE Vec(Vec&& other) { trade(other); }
    void operator=(Vec other) { trade(other); }
    ~Vec() {
        truncate(0);
        if (capacity) release(data, capacity * sizeof(T));
    }

    INLINE T& operator[](Size index) const { return data[index]; }
    INLINE T* begin() const { return data; }
    INLINE T* end() const { return data + count; }
    INLINE void trade(Vec& other) {
        exchange(data, other.data), exchange(count, other.count);
        exchange(capacity, other.capacity);
    }
    INLINE void reserve(Size wanted) {
        if (wanted > capacity) grow(wanted);
    }
    APART void grow(Size wanted) {
        if (wanted < 2 * capacity) wanted = 2 * capacity;
        data = (T*)resized(data, capacity * sizeof(T), wanted * sizeof(T));
        capacity = wanted;
    }
    INLINE void push(T item) {
        if (RARELY(count == capacity)) grow(count + 2);
        new (data + count++) T(moved(item));
    }
    INLINE T pop() { return T(moved(data[--count])); }
    INLINE void truncate(Size size) {
        if (!own_nothing(data + size, count - size))
            for (Size i = size; i < count; i++) data[i].~T();
        count = size;
    }
    void extend(const T* items, Size size) {
        if (size <= 0) return;
        reserve(count + size);
        if (own_nothing(items, size)) memcpy((void*)(data + count), items, size * sizeof(T));
        else
            for (Size i = 0; i < size; i++) new (data + count + i) T(items[i]);
        count += size;
    }
    void pad(Size size, T item) {
        reserve(size);
        T* at = data + count;
        for (Size i = size - count; i > 0; i--) new (at++) T(item);
        if (size > count) count = size;
    }
};

using Buffer = Vec<char>;

// A counted reference. It is null only in a variable that has no value yet.
template <class T> struct Ref {
    struct Counted : T {
        int holders = 1;
    };
    Counted* held = nullptr;

    Ref() = default;
    INLINE Ref(const Ref& other) : held(other.held) {
        if (held) held->holders++;
    }
    INLINE Ref(Ref&& other) : held(other.held) { other.held = nullptr; }
    INLINE void operator=(Ref other) { exchange(held, other.held); }
    INLINE ~Ref() {
        if (held && !--held->holders) destroy(held);
    }

    INLINE T* operator->() const { return held; }
    INLINE T& operator*() const { return *held; }
    INLINE void make() { held = new (allocate(sizeof(Counted))) Counted; }
    static APART void destroy(Counted* last) {
        last->~Counted();
        release(last, sizeof(Counted));
    }
};

// A new, empty container of type R.
template <class R> INLINE R fresh() {
    R made;
    made.make();
    return made;
}
