// Floats. One is a type of its own, so that no integer is ever taken for it.

struct Float {
    double value;
    INLINE Float operator-() const { return {-value}; }
    INLINE Float operator+(Float other) const { return {value + other.value}; }
    INLINE Float operator-(Float other) const { return {value - other.value}; }
    INLINE Float operator*(Float other) const { return {value * other.value}; }
};

// In a container, Python finds a NaN by its identity, which a plain value has not.
INLINE double comparable(Float x) {
    if (__builtin_isnan(x.value)) unusual("a float that is not a number cannot be compared");
    return x.value + 0.0;  // which makes the two zeros one
}

INLINE bool equal(Float a, Float b) { return comparable(a) == comparable(b); }

INLINE bool less(Float a, Float b) { return comparable(a) < comparable(b); }

INLINE bool truth(Float x) { return x.value != 0; }

INLINE Word hashed(Word hash, Float x) {
    double value = comparable(x);
    Int bits;
    memcpy(&bits, &value, sizeof bits);
    return hashed(hashed(hash, bits), 0);
}

INLINE Float add(Float a, Float b) { return a + b; }

// Floats from 0 up are in the order of their bits, so a search can keep them as integers.
INLINE Int rank_of(Float x) {
    Int bits;
    return memcpy(&bits, &x, sizeof bits), bits;
}

INLINE Float float_of_rank(Int bits) {
    Float x;
    return memcpy(&x, &bits, sizeof x), x;
}

INLINE Float as_float(Int value) { return {double(value)}; }

INLINE Float quotient(Float a, Float b) {
    require(truth(b), "cannot divide by 0");
    return {a.value / b.value};
}

// The float that is nearest to the exact quotient. Above 2**53 an integer is not a float itself, so
// the quotient is worked out to 63 bits or more, of which the last tells whether any are left over.
inline Float int_quotient(Int a, Int b) {
    if (USUALLY(!((magnitude(a) | magnitude(b)) >> 53)) || !a || !b)
        return quotient(as_float(a), as_float(b));
    Word by = magnitude(b), whole = magnitude(a) / by, rest = magnitude(a) % by;
    int places = 0;
    for (; !(whole >> 62); places++) whole = 2 * whole + 2 * rest / by, rest = 2 * rest % by;
    double size = double(whole | (rest != 0));
    return {__builtin_ldexp((a < 0) != (b < 0) ? -size : size, -places)};
}

// The remainder has the sign of the divisor.
inline Float modulo(Float a, Float b) {
    require(truth(b), "cannot divide by 0");
    double rest = __builtin_fmod(a.value, b.value);
    if (rest == 0) return {__builtin_copysign(0, b.value)};
    return {(rest < 0) != (b.value < 0) ? rest + b.value : rest};
}

inline Float divide(Float a, Float b) {
    double exact = quotient(a, b).value, rest = __builtin_fmod(a.value, b.value);
    double whole = (a.value - rest) / b.value - (rest != 0 && (rest < 0) != (b.value < 0));
    if (whole == 0) return {__builtin_copysign(0, exact)};
    double floor = __builtin_floor(whole);
    return {whole - floor > 0.5 ? floor + 1 : floor};
}

inline Float power(Float base, Float exponent) {
    volatile double opaque = exponent.value;  // so that it is the C library's answer, as in Python
    double result = __builtin_pow(base.value, opaque);
    bool are_finite = __builtin_isfinite(base.value) && __builtin_isfinite(exponent.value);
    require(__builtin_isfinite(result) || !are_finite, "this power is no float");
    return {result};
}

INLINE Float float_abs(Float x) { return {__builtin_fabs(x.value)}; }

INLINE Int float_sign(Float x) { return (x.value > 0) - (x.value < 0); }

INLINE Float call_sqrt(Float x) {
    require(!(x.value < 0), "a negative number has no square root");
    return {__builtin_sqrt(x.value)};
}

INLINE Int float_truncate(Float x) {
    require(__builtin_isfinite(x.value), "this float has no integer");
    if (x.value >= 0x1p63 || x.value < -0x1p63) overflow();
    return Int(x.value);
}

INLINE Int float_floor(Float x) { return float_truncate({__builtin_floor(x.value)}); }

INLINE Int float_ceil(Float x) { return float_truncate({__builtin_ceil(x.value)}); }

INLINE Int float_round(Float x) { return float_truncate({__builtin_rint(x.value)}); }

// The C library rounds the exact value to so many decimals, and a tie to the even one.
inline Float float_round_to(Float x, Int places) {
    if (!__builtin_isfinite(x.value) || places > 330) return x;
    char digits[700];
    Int kept =
        places + snprintf(digits, sizeof digits, "%.0f", __builtin_trunc(__builtin_fabs(x.value)));
    if (places >= 0) snprintf(digits, sizeof digits, "%.*f", int(places), x.value);
    else if (kept > 0 && kept < 330)
        snprintf(digits, sizeof digits, "%.*e", int(kept - 1), x.value);
    else
        snprintf(digits, sizeof digits, "%de%d",
                 !kept && __builtin_fabs(x.value) > 5 * __builtin_pow(10, -places - 1),
                 int(kept ? 0 : -places));
    double result = __builtin_copysign(strtod(digits, nullptr), x.value);
    require(__builtin_isfinite(result), "this float cannot be rounded to so many places");
    return {result};
}

// The fewest digits that give back a finite value, as in "d.ddde+XX", perhaps with zeros at the
// end.
inline void shortest_digits(double value, char (&digits)[40]) {
    for (int decimals = value < 1e-300 ? 0 : 14; decimals <= 16; decimals++) {
        snprintf(digits, sizeof digits, "%.*e", decimals, value);
        if (strtod(digits, nullptr) == value) return;
        // Just above a power of two the floats are further apart, so the next digit may do.
        char& last = strchr(digits, 'e')[-1];
        if (last < '9' && (last++, strtod(digits, nullptr) == value)) return;
    }
}

// As Python's `repr` writes it.
inline void append(Buffer& out, Float x) {
    if (__builtin_isnan(x.value)) return append(out, "nan");
    if (__builtin_signbit(x.value)) out.push('-');
    if (__builtin_isinf(x.value)) return append(out, "inf");
    char written[40], digits[40];
    shortest_digits(__builtin_fabs(x.value), written);
    const char* ending = strchr(written, 'e');
    int count = 0, exponent = atoi(ending + 1);
    for (const char* at = written; at < ending; at++)
        if (*at != '.') digits[count++] = *at;
    while (count > 1 && digits[count - 1] == '0') count--;
    bool is_plain = exponent >= -4 && exponent < 16;
    int point = is_plain ? exponent + 1 : 1;
    for (int i = smaller(point - 1LL, 0); i < larger<Int>(count, point + is_plain); i++) {
        if (i == point) out.push('.');
        out.push(i >= 0 && i < count ? digits[i] : '0');
    }
    if (!is_plain) append(out, ending);
}

// `style` is 'f', 'e', or 0 for the usual. `sign` stands before a number that is not negative.
inline Text digits_of(Float x, const char* sign, int decimals, char style) {
    if (__builtin_signbit(x.value) && !__builtin_isnan(x.value)) sign = "";
    if (!style || !__builtin_isfinite(x.value)) return interpolate(sign, x);
    char digits[512];
    snprintf(digits, sizeof digits, style == 'f' ? "%.*f" : "%.*e", decimals % 100, x.value);
    return interpolate(sign, (const char*)digits);
}

inline Float float_parse(const Text& text) {
    Buffer& spelt = scratch();
    for (Bytes rest = trimmed(text.bytes()); rest.size();) {
        int code = take_code(rest.at);
        require(code == 0x2212 || (code && code < 0x80 && strchr("0123456789+-.eE", code)),
                "this text is not a number");
        spelt.push(code == 0x2212 ? '-' : code);
    }
    spelt.push(0);
    char* end;
    double value = strtod(spelt.data, &end);
    require(end > spelt.data && !*end, "this text is not a number");
    return {value};
}
