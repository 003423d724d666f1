/* Random games from the empty board, on straightforward portable bitboards. */
#include "small.h"

int random_small_games(uint64_t board, int count, uint64_t seed) {
    int wins = 0;
    while (count--) wins += wins_random_game(board, (State){0, 0}, &seed);
    return wins;
}

/* 19 rows of 20 bits, the last of each being a gap, packed into six words. */
enum { WORDS = 6, STRIDE = 20 };

typedef struct {
    uint64_t word[WORDS];
} Wide;

static inline Wide smear(Wide bits, int by) {
    Wide result;
    for (int i = 0; i < WORDS; i++) {
        result.word[i] = bits.word[i] | bits.word[i] << by | bits.word[i] >> by;
        if (i > 0) result.word[i] |= bits.word[i - 1] >> (64 - by);
        if (i < WORDS - 1) result.word[i] |= bits.word[i + 1] << (64 - by);
    }
    return result;
}

static inline Wide grow_wide(Wide bits) { return smear(smear(bits, 1), STRIDE); }

static inline void explode_wide(const Wide *board, Wide *own, Wide *other, Wide wave) {
    const Wide *reachable = board;
    for (uint64_t any = 1; any; reachable = other) {
        wave = grow_wide(wave);
        any = 0;
        for (int i = 0; i < WORDS; i++) {
            any |= wave.word[i] &= reachable->word[i];
            own->word[i] |= wave.word[i];
            other->word[i] &= ~wave.word[i];
        }
    }
}

static inline bool move_at_random(const Wide *board, Wide *own, Wide *other, uint64_t *random) {
    Wide empty, moves;
    for (int i = 0; i < WORDS; i++)
        empty.word[i] = board->word[i] & ~(own->word[i] | other->word[i]);
    Wide barred = grow_wide(*other), open = grow_wide(empty);
    int counts[WORDS], total = 0;
    for (int i = 0; i < WORDS; i++) {
        moves.word[i] = (empty.word[i] & ~barred.word[i]) | (own->word[i] & open.word[i]);
        total += counts[i] = __builtin_popcountll(moves.word[i]);
    }
    if (!total) return false;
    int n = random_below(random, total), i = 0;
    while (n >= counts[i]) n -= counts[i++];
    uint64_t bits = moves.word[i];
    while (n--) bits &= bits - 1;
    uint64_t move = bits & -bits;
    if (own->word[i] & move) {
        Wide piece = {{0}};
        piece.word[i] = move;
        explode_wide(board, own, other, piece);
    }
    own->word[i] |= move;
    return true;
}

int random_large_games(int size, int count, uint64_t seed) {
    Wide board = {{0}};
    for (int square = 0; square < size * STRIDE; square++)
        board.word[square / 64] |= (uint64_t)(square % STRIDE < size) << square % 64;
    int wins = 0;
    while (count--) {
        Wide pieces[2] = {{{0}}, {{0}}};
        int seat = 0;
        while (move_at_random(&board, &pieces[seat], &pieces[!seat], &seed)) seat = !seat;
        wins += seat;
    }
    return wins;
}
