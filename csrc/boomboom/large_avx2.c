/* Boards from 9x9, in two 256-bit registers. */
#include "path.h"

#ifdef HAS_X86_PATHS
#define INLINE static inline __attribute__((target("popcnt,bmi,bmi2,avx2")))

#include "bits_large.h"
#include "word_bmi2.h"

#define VECTOR_BYTES 32
typedef uint64_t Lanes __attribute__((vector_size(VECTOR_BYTES)));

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

/* The words that come before the even ones. The first of them is the empty lane. */
INLINE Lanes before_even(Lanes odd) {
    return (Lanes)_mm256_permute4x64_epi64((__m256i)odd, _MM_SHUFFLE(2, 1, 0, 3));
}

INLINE Bits moved_right(Bits bits) { return (Bits){bits.even << 1, bits.odd << 1}; }
INLINE Bits moved_left(Bits bits) { return (Bits){bits.even >> 1, bits.odd >> 1}; }

INLINE Bits moved_down(Bits bits) {
    return (Bits){bits.even << STRIDE | before_even(bits.odd) >> 2 * STRIDE,
                  bits.odd << STRIDE | bits.even >> 2 * STRIDE};
}

/* Each half of a byte looks its count up in a table, which one instruction does for all. */
INLINE __m256i count_by_byte(Lanes words) {
    const Lanes table = {0x0302020102010100, 0x0403030203020201, 0x0302020102010100, 0x0403030203020201};
    const uint64_t halves = 0x0f0f0f0f0f0f0f0f;
    return _mm256_add_epi8(_mm256_shuffle_epi8((__m256i)table, (__m256i)(words & halves)),
                           _mm256_shuffle_epi8((__m256i)table, (__m256i)(words >> 4 & halves)));
}

#define HAS_OWN_COUNT
INLINE int count_squares(Bits bits) {
    __m256i bytes = _mm256_add_epi8(count_by_byte(bits.even), count_by_byte(bits.odd));
    __m256i lanes = _mm256_sad_epu8(bytes, _mm256_setzero_si256());
    __m128i pairs = _mm_add_epi64(_mm256_castsi256_si128(lanes), _mm256_extracti128_si256(lanes, 1));
    return _mm_cvtsi128_si32(_mm_add_epi64(pairs, _mm_unpackhi_epi64(pairs, pairs)));
}

INLINE Lanes widen(Lanes rows) { return rows | rows << 1 | rows >> 1; }

INLINE Lanes heighten(Lanes above, Lanes rows, Lanes below) {
    return above >> 2 * STRIDE | rows >> STRIDE | rows | rows << STRIDE | below << 2 * STRIDE;
}

/* These squares and all that touch them. Some may be off the board. */
INLINE Bits around(Bits bits) {
    Lanes even = widen(bits.even), odd = widen(bits.odd);
    Lanes below_odd = (Lanes)_mm256_permute4x64_epi64((__m256i)even, _MM_SHUFFLE(0, 3, 2, 1));
    return (Bits){heighten(before_even(odd), even, odd), heighten(even, odd, below_odd)};
}

#include "engine.h"

const BoomPath boom_large_avx2 = {"AVX2", PATH_FUNCTIONS};
#endif
