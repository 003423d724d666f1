/* Boards from 9x9, on any CPU. */
#include "path.h"

#define INLINE ALWAYS_INLINE
/* Inlining the evaluation's parts too would add half a minute to every install. */
#define CALLED static

#include "bits_large.h"
#include "word_portable.h"

typedef struct {
    uint64_t word[WORDS];
} Bits;

INLINE Bits load(const uint64_t *words) {
    Bits bits;
    for (int i = 0; i < WORDS; i++) bits.word[i] = words[i];
    return bits;
}

INLINE void store(uint64_t *words, Bits bits) {
    for (int i = 0; i < WORDS; i++) words[i] = bits.word[i];
}

INLINE Bits only(int square) {
    Bits bits;
    for (int i = 0; i < WORDS; i++)
        bits.word[i] = (uint64_t)(i == square / SQUARES_PER_WORD) << square % SQUARES_PER_WORD;
    return bits;
}

INLINE Bits both(Bits a, Bits b) {
    for (int i = 0; i < WORDS; i++) a.word[i] &= b.word[i];
    return a;
}

INLINE Bits either(Bits a, Bits b) {
    for (int i = 0; i < WORDS; i++) a.word[i] |= b.word[i];
    return a;
}

INLINE Bits without(Bits a, Bits b) {
    for (int i = 0; i < WORDS; i++) a.word[i] &= ~b.word[i];
    return a;
}

INLINE bool overlap(Bits a, Bits b) {
    uint64_t shared = 0;
    for (int i = 0; i < WORDS; i++) shared |= a.word[i] & b.word[i];
    return shared != 0;
}

INLINE Bits moved_right(Bits bits) {
    for (int i = 0; i < WORDS; i++) bits.word[i] <<= 1;
    return bits;
}

INLINE Bits moved_left(Bits bits) {
    for (int i = 0; i < WORDS; i++) bits.word[i] >>= 1;
    return bits;
}

INLINE Bits moved_down(Bits bits) {
    for (int i = WORDS - 1; i >= 0; i--)
        bits.word[i] = bits.word[i] << STRIDE | (i > 0 ? bits.word[i - 1] >> 2 * STRIDE : 0);
    return bits;
}

/* These squares and all that touch them. Some may be off the board. */
INLINE Bits around(Bits bits) {
    Bits wide;
    for (int i = 0; i < WORDS; i++)
        wide.word[i] = bits.word[i] | bits.word[i] << 1 | bits.word[i] >> 1;
    for (int i = 0; i < WORDS; i++) {
        uint64_t above = i > 0 ? wide.word[i - 1] >> 2 * STRIDE : 0;
        uint64_t below = i < WORDS - 1 ? wide.word[i + 1] << 2 * STRIDE : 0;
        uint64_t rows = wide.word[i];
        bits.word[i] = above | rows >> STRIDE | rows | rows << STRIDE | below;
    }
    return bits;
}

#include "engine.h"

const BoomPath boom_large_portable = {"portable", PATH_FUNCTIONS};

void boom_large_moves(const uint8_t *everywhere, const uint8_t *own, const uint8_t *other,
                      uint8_t *moves) {
    to_bytes(moves, legal_moves(from_bytes(everywhere), position_from_bytes(own, other)));
}

void boom_large_explode(const uint8_t *everywhere, const uint8_t *own, const uint8_t *other,
                        int square, uint8_t *after) {
    to_bytes(after, explode(from_bytes(everywhere), position_from_bytes(own, other), only(square)));
}
