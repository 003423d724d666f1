/* The rules on one 64-bit word, written the obvious way. */
#include <stdbool.h>
#include <stdint.h>

#include "random.h"

typedef struct {
    uint64_t own, other;
} State;

static inline uint64_t grow(uint64_t bits) {
    bits |= (bits << 1 & 0xfefefefefefefefeu) | (bits >> 1 & 0x7f7f7f7f7f7f7f7fu);
    return bits | bits << 8 | bits >> 8;
}

static inline uint64_t moves_of(uint64_t board, State state) {
    uint64_t empty = board & ~(state.own | state.other);
    return (empty & ~grow(state.other)) | (state.own & grow(empty));
}

static inline State after(uint64_t board, State state, uint64_t move) {
    if (state.own & move)
        for (uint64_t wave = grow(move) & board; wave; wave = grow(wave) & state.other) {
            state.own |= wave;
            state.other &= ~wave;
        }
    return (State){state.other, state.own | move};
}

static inline uint64_t random_bit(uint64_t bits, uint64_t *random) {
    for (uint32_t n = random_below(random, __builtin_popcountll(bits)); n; n--) bits &= bits - 1;
    return bits & -bits;
}

static inline bool wins_random_game(uint64_t board, State state, uint64_t *random) {
    bool won = false;
    for (uint64_t moves; (moves = moves_of(board, state)); won = !won)
        state = after(board, state, random_bit(moves, random));
    return won;
}
