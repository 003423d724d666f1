/* The learned evaluation. kaboard_boomboom/kernel/evaluation.py is its twin, and says what each
 * input means. */

#ifndef VECTOR_BYTES
#define VECTOR_BYTES 16
#endif
#ifndef CALLED
#define CALLED INLINE
#endif

/* The number of groups less the number of holes in them, which needs no walk over the groups.
 * In reading order, a square that touches no earlier square starts a group, and a square that
 * touches two separate ones joins two groups or closes a hole. */
CALLED int count_groups(Bits bits) {
    Bits above = moved_down(bits);
    Bits left = moved_right(either(bits, above)), right = moved_left(above);
    Bits tops = without(bits, above);
    int groups = count_squares(without(tops, either(left, right))) -
                 count_squares(both(tops, both(left, right)));
    return groups > 0 ? groups : 0;
}

/* The whole of each group of `pieces` that touches one of `squares`. */
CALLED Bits groups_touching(Bits pieces, Bits squares) {
    Bits rest = pieces;
    for (Bits wave = both(around(squares), rest); any(wave); wave = both(around(wave), rest))
        rest = without(rest, wave);
    return without(pieces, rest);
}

/* A player's pieces, and the empty squares within one, two and three steps of them. */
typedef struct {
    Bits pieces, one_step, two_steps, three_steps;
} Side;

CALLED Side side_of(Bits pieces, Bits empty) {
    Bits one_step = both(around(pieces), empty), two_steps = both(around(one_step), empty);
    return (Side){pieces, one_step, two_steps, both(around(two_steps), empty)};
}

CALLED void count_side(int *counts, const Side *side, const Side *rival, Bits free) {
    Bits contested = both(side->one_step, rival->one_step);
    Bits exposed = groups_touching(side->pieces, contested);
    Bits safe = without(side->pieces, exposed);
    Bits reserves = without(safe, groups_touching(safe, rival->two_steps));
    Bits safe_places = without(side->one_step, rival->two_steps);
    Bits new_places = without(free, rival->two_steps);
    Bits can_explode = both(safe, around(side->one_step));
    counts[0] = count_groups(safe);
    counts[1] = count_groups(exposed);
    counts[2] = count_groups(reserves);
    counts[3] = count_squares(side->pieces);
    counts[4] = count_squares(without(can_explode, around(rival->two_steps)));
    counts[5] = count_squares(both(around(safe), side->one_step));
    counts[6] = count_squares(both(around(reserves), side->one_step));
    counts[7] = count_squares(without(side->one_step, contested));
    counts[8] = count_squares(safe_places);
    counts[9] = count_squares(new_places);
    counts[10] = count_groups(new_places);
    counts[11] = count_squares(without(free, rival->three_steps));
    counts[12] = count_squares(both(around(exposed), rival->two_steps));
}

CALLED void count_inputs(Bits everywhere, Position position, int *counts) {
    Bits empty = empty_squares(everywhere, position);
    Side sides[2] = {side_of(position.own, empty), side_of(position.other, empty)};
    Bits free = without(empty, either(sides[0].one_step, sides[1].one_step));
    Bits remote = without(empty, either(sides[0].two_steps, sides[1].two_steps));
    count_side(counts, &sides[0], &sides[1], free);
    count_side(counts + BOOM_SIDE_INPUTS, &sides[1], &sides[0], free);
    counts += 2 * BOOM_SIDE_INPUTS;
    counts[0] = count_squares(empty);
    counts[1] = count_squares(both(sides[0].one_step, sides[1].one_step));
    counts[2] = count_squares(free);
    counts[3] = count_groups(free);
    counts[4] = count_squares(remote);
    counts[5] = count_groups(remote);
}

/* Given the nested loops, GCC adds the weights one at a time, which takes ten times as long. */
#ifdef __GNUC__
typedef int16_t Vector __attribute__((vector_size(VECTOR_BYTES), aligned(2), may_alias));
#else
typedef int16_t Vector;
#endif

INLINE void add_row(int16_t *units, const int16_t *row) {
    for (size_t i = 0; i < BOOM_UNITS * sizeof *row / sizeof(Vector); i++)
        ((Vector *)units)[i] += ((const Vector *)row)[i];
}

CALLED int net_score(const BoomNet *net, Bits everywhere, Position position) {
    int counts[BOOM_INPUTS];
    count_inputs(everywhere, position, counts);
    int16_t units[BOOM_UNITS] = {0};
    for (int input = 0; input < BOOM_INPUTS; input++)
        add_row(units, net->rows[input][net->bucket_of[counts[input]]]);
    for (int i = 0; i < BOOM_UNITS; i++) units[i] = units[i] > 0 ? units[i] : 0;
    int32_t sum = 0;
    for (int i = 0; i < BOOM_UNITS; i++) sum += units[i] * net->output[i];
    int score = sum / BOOM_SUM_PER_POINT;
    return score >= BOOM_WIN ? BOOM_WIN - 1 : score <= -BOOM_WIN ? 1 - BOOM_WIN : score;
}

/* The mover's score. With no net, it is how many more moves they have than the opponent. */
INLINE int score_of(const BoomNet *net, Bits everywhere, Position position) {
    Bits moves = legal_moves(everywhere, position);
    if (!any(moves)) return -BOOM_WIN;
    if (net) return net_score(net, everywhere, position);
    Position swapped = {position.other, position.own};
    return count_squares(moves) - count_squares(legal_moves(everywhere, swapped));
}

INLINE void inputs(const uint8_t *everywhere, const uint8_t *own, const uint8_t *other,
                   int *counts) {
    count_inputs(from_bytes(everywhere), position_from_bytes(own, other), counts);
}

INLINE int evaluate(const BoomNet *net, const uint8_t *everywhere, const uint8_t *own,
                    const uint8_t *other) {
    return score_of(net, from_bytes(everywhere), position_from_bytes(own, other));
}
