/* Counting and finding the set bits of a word, with the CPU's own instructions. */
#include <immintrin.h>

INLINE int word_count(uint64_t word) { return (int)_mm_popcnt_u64(word); }

INLINE int word_lowest(uint64_t word) { return (int)_tzcnt_u64(word); }

INLINE int word_nth(uint64_t word, int n) { return word_lowest(_pdep_u64(1ull << n, word)); }
