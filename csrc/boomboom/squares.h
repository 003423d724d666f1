/* Counting, listing and converting a set of squares, a word at a time. */

#define WORD_MASK (~(uint64_t)0 >> (64 - SQUARES_PER_WORD))

INLINE bool any(Bits bits) { return overlap(bits, bits); }

#ifndef HAS_OWN_COUNT
INLINE int count_squares(Bits bits) {
    uint64_t words[WORDS];
    store(words, bits);
    int count = 0;
    for (int i = 0; i < WORDS; i++) count += word_count(words[i]);
    return count;
}
#endif

/* The square with n others before it. No branch depends on n, as none could be predicted. */
INLINE int nth_square(Bits bits, int n) {
    uint64_t words[WORDS];
    store(words, bits);
    int counts_before[WORDS] = {0}, word = 0;
    for (int i = 1; i < WORDS; i++) {
        counts_before[i] = counts_before[i - 1] + word_count(words[i - 1]);
        word += counts_before[i] <= n;
    }
    return word * SQUARES_PER_WORD + word_nth(words[word], n - counts_before[word]);
}

/* Hands out the squares of a set in reading order. */
typedef struct {
    uint64_t words[WORDS];
    int word;
} Cursor;

INLINE Cursor cursor_over(Bits bits) {
    Cursor cursor = {.word = 0};
    store(cursor.words, bits);
    return cursor;
}

INLINE bool next_square(Cursor *cursor, int *square) {
    while (!cursor->words[cursor->word])
        if (++cursor->word == WORDS) return false;
    uint64_t *word = &cursor->words[cursor->word];
    *square = cursor->word * SQUARES_PER_WORD + word_lowest(*word);
    *word &= *word - 1;
    return true;
}

/* A word starts at most four bits into a byte, so eight bytes always hold all of it. */
INLINE Bits from_bytes(const uint8_t *bytes) {
    uint64_t words[WORDS];
    for (int i = 0; i < WORDS; i++) {
        int first = i * SQUARES_PER_WORD;
        uint64_t word = 0;
        for (int byte = 0; byte < 8; byte++) word |= (uint64_t)bytes[first / 8 + byte] << 8 * byte;
        words[i] = (word >> first % 8) & WORD_MASK;
    }
    return load(words);
}

INLINE void to_bytes(uint8_t *bytes, Bits bits) {
    uint64_t words[WORDS];
    store(words, bits);
    for (int byte = 0; byte < BOOM_BYTES; byte++) bytes[byte] = 0;
    for (int i = 0; i < WORDS; i++) {
        int first = i * SQUARES_PER_WORD;
        uint64_t word = words[i] << first % 8;
        for (int byte = 0; byte < 8; byte++) bytes[first / 8 + byte] |= (uint8_t)(word >> 8 * byte);
    }
}
