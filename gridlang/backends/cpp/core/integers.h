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

// The sums and products on the left of a `%` have 128 bits.
using Wide = __int128;

INLINE Wide wide_add(Wide a, Wide b) {
    Wide result;
    if (__builtin_add_overflow(a, b, &result)) overflow();
    return result;
}

INLINE Wide wide_subtract(Wide a, Wide b) {
    Wide result;
    if (__builtin_sub_overflow(a, b, &result)) overflow();
    return result;
}

INLINE Wide wide_multiply(Wide a, Wide b) {
    if (USUALLY(a == Int(a) && b == Int(b))) return Wide(Int(a)) * Int(b);
    Wide most = a ? (Wide(1) << 126) / a : b;
    if (a && (most < 0 ? b < most || b > -most : b > most || b < -most)) overflow();
    return a * b;
}

INLINE Int wide_modulo(Wide a, Int b) {
    if (a == Int(a) || b == 0 || b == -1) return modulo(Int(a), b);
    Int rest = a % b;
    return rest && (rest < 0) != (b < 0) ? rest + b : rest;
}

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
    while (b) {
        Wide quotient = a / b;
        a -= quotient * b, x -= quotient * y;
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
    Wide result = Wide(units) * unit * call_sign(value);
    if (result != Int(result)) overflow();
    return result;
}

inline Int call_lcm(Int a, Int b) { return a && b ? call_abs(multiply(a / call_gcd(a, b), b)) : 0; }

inline Int call_isqrt(Int value) {
    require(value >= 0, "a negative number has no square root");
    Word root = __builtin_sqrt(double(value));
    while (root * root > Word(value)) root--;
    while ((root + 1) * (root + 1) <= Word(value)) root++;
    return root;
}

template <class T> INLINE T smaller(T a, Given<T> b) { return less(b, a) ? moved(b) : moved(a); }

template <class T> INLINE T larger(T a, Given<T> b) { return less(a, b) ? moved(b) : moved(a); }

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
