/* Perfect play, for judging the engine's moves on boards of up to 6x6. */
#include <string.h>

#include "small.h"

enum { TABLE_BITS = 23 };

/* Whole positions are kept, so that no collision can give a wrong answer. */
static struct {
    uint64_t board;
    State state;
    bool won;
} table[1 << TABLE_BITS];

void forget_proofs(void) { memset(table, 0, sizeof table); }

bool mover_wins(uint64_t board, uint64_t own, uint64_t other) {
    State state = {own, other}, children[64];
    uint64_t seed = own * 0x9e3779b97f4a7c15u + other;
    uint64_t slot = random_next(&seed) >> (64 - TABLE_BITS);
    if (table[slot].board == board && table[slot].state.own == own &&
        table[slot].state.other == other)
        return table[slot].won;

    int replies[64], count = 0;
    for (uint64_t moves = moves_of(board, state); moves; moves &= moves - 1) {
        State child = after(board, state, moves & -moves);
        int reply_count = __builtin_popcountll(moves_of(board, child)), at = count++;
        if (reply_count == 0) return true;
        for (; at > 0 && replies[at - 1] > reply_count; at--)
            replies[at] = replies[at - 1], children[at] = children[at - 1];
        replies[at] = reply_count, children[at] = child;
    }
    bool won = false;
    for (int i = 0; i < count && !won; i++)
        won = !mover_wins(board, children[i].own, children[i].other);

    table[slot].board = board;
    table[slot].state = state;
    return table[slot].won = won;
}

/* Whether the player who has just moved wins within so many more turns. It tries every line. */
bool wins_within(uint64_t board, uint64_t own, uint64_t other, int turns) {
    State state = {own, other};
    for (uint64_t replies = moves_of(board, state); replies; replies &= replies - 1) {
        State reply = after(board, state, replies & -replies);
        bool won = false;
        for (int left = 0; left < turns && !won; left++)
            for (uint64_t moves = moves_of(board, reply); moves && !won; moves &= moves - 1) {
                State next = after(board, reply, moves & -moves);
                won = wins_within(board, next.own, next.other, left);
            }
        if (!won) return false;
    }
    return true;
}
