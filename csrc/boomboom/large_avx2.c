/* Boards from 9x9, in two 256-bit registers. */
#include "path.h"

#ifdef HAS_X86_PATHS
#define INLINE static inline __attribute__((target("popcnt,bmi,bmi2,avx2")))

#include "bits_large.h"
#include "word_bmi2.h"

typedef uint64_t Lanes __attribute__((vector_size(32)));

/* Words 0, 2, 4, 6 and words 1, 3, 5, with an empty lane after them. Split like this, each word
 * has one of its two neighbours in the same lane of the other register. */
typedef struct {
    Lanes even, odd;
} Bits;

INLINE Bits load(const uint64_t *words) {
    return (Bits){{words[0], words[2], words[4], words[6]}, {words[1], words[3], words[5], 0}};
}

INLINE void store(uint64_t *words, Bits bits) {
    for (int i = 0; i < WORDS; i++) words[i] = i % 2 ? bits.odd[i / 2] : bits.even[i / 2];
}

/* The instruction gives 0 for a shift of more than 63, which leaves the other words empty. */
INLINE Lanes bit_in_each(Lanes shifts) {
    Lanes bits = (Lanes)_mm256_sllv_epi64(_mm256_set1_epi64x(1), (__m256i)shifts);
    return bits & ((1ull << SQUARES_PER_WORD) - 1);
}

INLINE Bits only(int square) {
    Lanes shifts = (uint64_t)square - (Lanes){0, 2, 4, 6} * SQUARES_PER_WORD;
    return (Bits){bit_in_each(shifts), bit_in_each(shifts - SQUARES_PER_WORD)};
}

INLINE Bits both(Bits a, Bits b) { return (Bits){a.even & b.even, a.odd & b.odd}; }
INLINE Bits either(Bits a, Bits b) { return (Bits){a.even | b.even, a.odd | b.odd}; }
INLINE Bits without(Bits a, Bits b) { return (Bits){a.even & ~b.even, a.odd & ~b.odd}; }

INLINE bool overlap(Bits a, Bits b) {
    __m256i shared = (__m256i)((a.even & b.even) | (a.odd & b.odd));
    return !_mm256_testz_si256(shared, shared);
}

INLINE Lanes widen(Lanes rows) { return rows | rows << 1 | rows >> 1; }

INLINE Lanes heighten(Lanes above, Lanes rows, Lanes below) {
    return above >> 2 * STRIDE | rows >> STRIDE | rows | rows << STRIDE | below << 2 * STRIDE;
}

/* These squares and all that touch them. Some may be off the board. */
INLINE Bits around(Bits bits) {
    Lanes even = widen(bits.even), odd = widen(bits.odd);
    Lanes above_even = (Lanes)_mm256_permute4x64_epi64((__m256i)odd, _MM_SHUFFLE(2, 1, 0, 3));
    Lanes below_odd = (Lanes)_mm256_permute4x64_epi64((__m256i)even, _MM_SHUFFLE(0, 3, 2, 1));
    return (Bits){heighten(above_even, even, odd), heighten(even, odd, below_odd)};
}

#include "engine.h"

const BoomPath boom_large_avx2 = {"AVX2", PATH_FUNCTIONS};
#endif
