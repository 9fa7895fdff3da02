// The run's one stream of random numbers, which is SplitMix64.

INLINE Word next_random() {
    Word mixed = seed += 0x9E3779B97F4A7C15;
    mixed = (mixed ^ mixed >> 30) * 0xBF58476D1CE4E5B9;
    mixed = (mixed ^ mixed >> 27) * 0x94D049BB133111EB;
    return mixed ^ mixed >> 31;
}

// The lowest few words are passed over, so that every answer is as likely.
inline Int core_below(Int bound) {
    for (;;)
        if (Word drawn = next_random(); drawn >= Word(bound) || drawn >= -Word(bound) % bound)
            return drawn % bound;
}
