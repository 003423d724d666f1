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

/* These squares and all that touch them. Some may be off the board. */
INLINE Bits around(Bits bits) {
    Bits wide = bits | ((bits << 1) & 0xfefefefefefefefeu) | ((bits >> 1) & 0x7f7f7f7f7f7f7f7fu);
    return wide | wide << 8 | wide >> 8;
}
