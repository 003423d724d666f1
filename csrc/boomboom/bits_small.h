/* A set of squares on a board of up to 8x8: one word, with a byte for each row. */

#define WORDS 1
#define SQUARES_PER_WORD 64

typedef uint64_t Bits;

INLINE Bits load(const uint64_t *words) { return words[0]; }
INLINE void store(uint64_t *words, Bits bits) { words[0] = bits; }
INLINE Bits only(int square) { return (Bits)1 << square; }
INLINE Bits both(Bits a, Bits b) { return a & b; }
INLINE Bits either(Bits a, Bits b) { return a | b; }
INLINE Bits without(Bits a, Bits b) { return a & ~b; }
INLINE bool overlap(Bits a, Bits b) { return (a & b) != 0; }

INLINE Bits moved_right(Bits bits) { return (bits << 1) & 0xfefefefefefefefeu; }
INLINE Bits moved_left(Bits bits) { return (bits >> 1) & 0x7f7f7f7f7f7f7f7fu; }
INLINE Bits moved_down(Bits bits) { return bits << 8; }

/* These squares and all that touch them. Some may be off the board. */
INLINE Bits around(Bits bits) {
    Bits wide = bits | moved_right(bits) | moved_left(bits);
    return wide | wide << 8 | wide >> 8;
}

/* Exchanges the squares of `mask` with those `distance` bits higher. */
INLINE Bits exchanged(Bits bits, Bits mask, int distance) {
    Bits differences = (bits ^ bits >> distance) & mask;
    return bits ^ differences ^ differences << distance;
}

/* Mirrored in the diagonal through a1. */
INLINE Bits transposed(Bits bits) {
    bits = exchanged(bits, 0x00000000f0f0f0f0u, 28);
    bits = exchanged(bits, 0x0000cccc0000ccccu, 14);
    return exchanged(bits, 0x00aa00aa00aa00aau, 7);
}

/* With the board's rows in the opposite order. */
INLINE Bits upended(Bits bits, int size) {
    bits = bits << 32 | bits >> 32;
    bits = (bits & 0x0000ffff0000ffffu) << 16 | (bits >> 16 & 0x0000ffff0000ffffu);
    bits = (bits & 0x00ff00ff00ff00ffu) << 8 | (bits >> 8 & 0x00ff00ff00ff00ffu);
    return bits >> 8 * (8 - size);
}
