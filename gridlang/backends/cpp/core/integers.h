// Integers of 64 bits. Whatever would not fit ends the run, so no result is ever wrapped.

INLINE bool equal(Int a, Int b) { return a == b; }

INLINE bool less(Int a, Int b) { return a < b; }

INLINE bool truth(Int value) { return value != 0; }

// `hash` is that of what came before, in a tuple. Only the top 32 bits of the result are good.
INLINE Word hashed(Word hash, Int value) {
    return ((hash ^ hash >> 29) + value) * 0x9E3779B97F4A7C15;
}

// A literal that does not fit.
inline Int too_large() { overflow(); }

INLINE Int add(Int a, Int b) {
    Int result;
    if (__builtin_add_overflow(a, b, &result)) overflow();
    return result;
}

INLINE Int subtract(Int a, Int b) {
    Int result;
    if (__builtin_sub_overflow(a, b, &result)) overflow();
    return result;
}

INLINE Int multiply(Int a, Int b) {
    Int result;
    if (__builtin_mul_overflow(a, b, &result)) overflow();
    return result;
}

INLINE Int negate(Int a) { return subtract(0, a); }

// Many processors divide 32 bits several times as quickly as 64.
INLINE bool are_small(Int a, Int b) { return USUALLY(!(Word(a | b) >> 32) && b); }

inline Int signed_quotient(Int a, Int b) {
    require(b, "cannot divide by 0");
    return b == -1 ? negate(a) : a / b - (a % b && (a < 0) != (b < 0));
}

INLINE Int divide(Int a, Int b) {
    if (__builtin_constant_p(b) && b > 0) return a < 0 ? ~(~a / b) : a / b;
    return are_small(a, b) ? uint32_t(a) / uint32_t(b) : signed_quotient(a, b);
}

inline Int signed_remainder(Int a, Int b) {
    require(b, "cannot divide by 0");
    Int rest = b == -1 ? 0 : a == int(a) && b == int(b) ? int(a) % int(b) : a % b;
    return rest && (rest < 0) != (b < 0) ? rest + b : rest;
}

INLINE Int modulo(Int a, Int b) {
    if (__builtin_constant_p(b) && b > 0)
        return b & (b - 1) ? a % b + (a % b < 0) * b : a & (b - 1);
    return are_small(a, b) ? uint32_t(a) % uint32_t(b) : signed_remainder(a, b);
}

// Sums and products that are only divided or compared have 128 bits. A compiler for 32 bits has no
// such type.
#ifdef __SIZEOF_INT128__
using Wide = __int128_t;
#else
struct Wide {
    Word low;
    Int high;
    Wide(Int value = 0) : low(value), high(value >> 63) {}
    Wide(Word low, Word high) : low(low), high(high) {}
    explicit operator Int() const { return low; }
    bool operator==(Wide b) const { return low == b.low && high == b.high; }
    bool operator<(Wide b) const { return high == b.high ? low < b.low : high < b.high; }
    Wide operator+(Wide b) const { return {low + b.low, Word(high) + b.high + (~low < b.low)}; }
    Wide operator-(Wide b) const { return {low - b.low, Word(high) - b.high - (low < b.low)}; }
    Wide operator*(Wide b) const {
        Word p = uint32_t(low), q = low >> 32, r = uint32_t(b.low), s = b.low >> 32;
        Word cross = q * r + (p * r >> 32), carry = (cross >> 32) + ((p * s + uint32_t(cross)) >> 32);
        return {low * b.low, q * s + carry + low * b.high + high * b.low};
    }
    Wide operator/(Wide b) const {
        Wide a = high < 0 ? Wide() - *this : *this, by = b.high < 0 ? Wide() - b : b, rest;
        for (int i = 0; i < 128; i++) {
            rest = rest + rest + Int(a.high < 0), a = a + a;
            if ((rest - by).high >= 0) rest = rest - by, a.low++;
        }
        return (high ^ b.high) < 0 ? Wide() - a : a;
    }
};
#endif

INLINE bool is_narrow(Wide a) { return USUALLY(a == Int(a)); }

INLINE Int narrowed(Wide a) {
    if (!is_narrow(a)) overflow();
    return Int(a);
}

INLINE Wide wide_add(Wide a, Wide b) {
#ifdef __SIZEOF_INT128__
    if (__builtin_add_overflow(a, b, &a)) overflow();
    return a;
#else
    if ((a + b < a) != (b < 0)) overflow();
    return a + b;
#endif
}

INLINE Wide wide_subtract(Wide a, Wide b) {
#ifdef __SIZEOF_INT128__
    if (__builtin_sub_overflow(a, b, &a)) overflow();
    return a;
#else
    if ((a < a - b) != (b < 0)) overflow();
    return a - b;
#endif
}

INLINE Wide wide_multiply(Wide a, Wide b) {
    if (is_narrow(a) && is_narrow(b)) return Wide(Int(a)) * Int(b);
    if (a == 0) return 0;
    Wide most = Wide(INT64_MIN) * INT64_MIN / a;
    if (most < 0) most = Wide() - most;
    if (most < b || b < Wide() - most) overflow();
    return a * b;
}

INLINE Int wide_modulo(Wide a, Int b) {
    if (is_narrow(a) || b == 0 || b == -1) return modulo(Int(a), b);
    Int rest = Int(a - a / b * b);
    return rest && (rest < 0) != (b < 0) ? rest + b : rest;
}

INLINE Int wide_divide(Wide a, Wide b) {
    if ((is_narrow(a) && is_narrow(b)) || b == 0) return divide(Int(a), Int(b));
    if (b == -1) return narrowed(wide_subtract(0, a));
    Wide whole = a / b;
    return narrowed(whole - Int(!(whole * b == a) && (a < 0) != (b < 0)));
}

// -1, 0 or 1, as the first is less, equal or greater.
INLINE Int wide_compare(Wide a, Wide b) { return a < b ? -1 : !(a == b); }

inline Int power(Int base, Int exponent) {
    require(exponent >= 0, "the exponent is negative");
    Int result = 1;
    for (; exponent; exponent /= 2) {
        if (exponent % 2) result = multiply(result, base);
        if (exponent > 1) base = multiply(base, base);
    }
    return result;
}

inline Int modular_inverse(Int value, Int modulus) {
    Wide a = value, b = modulus, x = 1, y = 0;
    while (!(b == 0)) {
        Wide quotient = a / b;
        a = a - quotient * b, x = x - quotient * y;
        exchange(a, b), exchange(x, y);
    }
    require(a == 1 || a == -1, "this power has no remainder");
    return wide_modulo(x * a, modulus);
}

inline Int call_pow(Int base, Int exponent, Int modulus) {
    Int result = modulo(1, modulus);
    if (exponent < 0) base = modular_inverse(base, modulus);
    for (; exponent; exponent /= 2) {
        if (exponent % 2) result = wide_modulo(Wide(result) * base, modulus);
        base = wide_modulo(Wide(base) * base, modulus);
    }
    return result;
}

INLINE Int shift_right(Int value, Int places) {
    require(places >= 0, "cannot shift by a negative number of places");
    return value >> (places < 63 ? places : 63);
}

INLINE Int shift_left(Int value, Int places) {
    Int result = Word(value) << (places & 63);
    if (shift_right(result, places) != value || (places > 63 && value)) overflow();
    return result;
}

INLINE Word magnitude(Int value) { return value < 0 ? -Word(value) : value; }

INLINE Int call_abs(Int value) {
    if (value == INT64_MIN) overflow();
    return magnitude(value);
}

INLINE Int call_sign(Int value) { return (value > 0) - (value < 0); }

INLINE Int int_bit_count(Int value) { return __builtin_popcountll(magnitude(value)); }

INLINE Int int_bit_length(Int value) { return value ? 64 - __builtin_clzll(magnitude(value)) : 0; }

inline Int call_gcd(Int a, Int b) {
    while (b) a = modulo(a, b), exchange(a, b);
    return call_abs(a);
}

// A half goes to the even side.
inline Int int_round_to(Int value, Int places) {
    if (places < -19) return 0;
    Word unit = 1;
    for (; places < 0; places++) unit *= 10;
    Word units = magnitude(value) / unit, rest = magnitude(value) % unit;
    units += rest > unit - rest || (rest == unit - rest && units % 2);
    if (unit == 1) return value;
    return multiply(multiply(units * call_sign(value), unit / 10), 10);
}

inline Int call_lcm(Int a, Int b) { return a && b ? call_abs(multiply(a / call_gcd(a, b), b)) : 0; }

inline Int call_isqrt(Int value) {
    require(value >= 0, "a negative number has no square root");
    Word root = __builtin_sqrt(double(value));
    while (root * root > Word(value)) root--;
    while ((root + 1) * (root + 1) <= Word(value)) root++;
    return root;
}

template <class T> INLINE T smaller(T a, Given<T> b) { return b < a ? b : a; }

template <class T> INLINE T larger(T a, Given<T> b) { return a < b ? b : a; }

// The same for values of any type.
template <class T> INLINE T lesser(T a, Given<T> b) { return less(b, a) ? moved(b) : moved(a); }

template <class T> INLINE T greater(T a, Given<T> b) { return less(a, b) ? moved(b) : moved(a); }

// A product that is only compared with a limit.
inline Int capped_product(Int a, Int b) {
    Int result;
    return __builtin_mul_overflow(a, b, &result) ? INT64_MAX : result;
}

// The place of an item, counting from the end if the index is negative.
INLINE Size place_of(Int index, Size size) {
    if (RARELY(Word(index) >= Word(size))) {
        require(index < 0 && index >= -size, "an index is out of range");
        return index + size;
    }
    return index;
}
