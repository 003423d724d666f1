/* Counting and finding the set bits of a word, in plain C. */

INLINE int word_count(uint64_t word) {
    word -= (word >> 1) & 0x5555555555555555u;
    word = (word & 0x3333333333333333u) + ((word >> 2) & 0x3333333333333333u);
    word = (word + (word >> 4)) & 0x0f0f0f0f0f0f0f0fu;
    return (int)((word * 0x0101010101010101u) >> 56);
}

INLINE int word_lowest(uint64_t word) { return word_count(~word & (word - 1)); }

INLINE int word_nth(uint64_t word, int n) {
    while (n--) word &= word - 1;
    return word_lowest(word);
}
