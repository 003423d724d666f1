/* Whole games of uniformly random moves. */
#include "random.h"

INLINE bool mover_wins_playout(Bits everywhere, Position position, uint64_t *random) {
    for (bool opponents_turn = false;; opponents_turn = !opponents_turn) {
        Bits moves = legal_moves(everywhere, position);
        int count = count_squares(moves);
        if (count == 0) return opponents_turn;
        int square = nth_square(moves, (int)random_below(random, (uint32_t)count));
        position = play(everywhere, position, square);
    }
}

INLINE uint32_t playouts(const uint8_t *everywhere, const uint8_t *own, const uint8_t *other,
                         uint32_t count, uint64_t seed) {
    Bits board = from_bytes(everywhere);
    Position start = position_from_bytes(own, other);
    uint32_t wins = 0;
    while (count--) wins += mover_wins_playout(board, start, &seed);
    return wins;
}
