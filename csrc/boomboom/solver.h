/* An exact solver: a depth-first proof that tries first the move which leaves the fewest replies.
 * kaboard_boomboom/kernel/solver.py is the same search, written as a recursion.
 *
 * It rests on three facts. Every move fills a square, so no game lasts longer than there are empty
 * squares. A placed piece touches no opposing one, so it takes away only places. And while a square
 * is empty, a player who has a piece has a move, so a win must flip every opposing piece. */

/* A position with more pieces than this is seldom met again in a mirror. */
#define MIRRORED_PIECES 12

/* A rank counts a reply as two. These were tuned on 6x6 and 7x7. */
#define KILLER_BONUS 3
#define SURVIVOR_PENALTY 2

/* An entry is a whole position and a word for its horizon and answer, so no collision can give a
 * wrong proof. A bucket has one entry for the longest horizon, and one for the latest. */
#define ENTRY_WORDS (2 * WORDS + 1)

INLINE Bits near(Bits everywhere, Bits bits) { return both(around(bits), everywhere); }

/* The 5x5 block from which one move can come to touch a square. */
INLINE Bits within_reach(Bits everywhere, int square) {
    return around(near(everywhere, only(square)));
}

INLINE bool wins_at_once(Bits everywhere, Position position, Bits moves) {
    Bits empty = empty_squares(everywhere, position);
    if (any(position.other))
        moves = both(position.own, around(both(empty, around(position.other))));
    Bits untouched = without(empty, around(either(position.own, position.other)));
    if (any(untouched)) {
        int first = nth_square(untouched, 0);
        int last = nth_square(untouched, count_squares(untouched) - 1);
        moves = both(moves, both(within_reach(everywhere, first), within_reach(everywhere, last)));
    }
    int square;
    for (Cursor cursor = cursor_over(moves); next_square(&cursor, &square);)
        if (!any(legal_moves(everywhere, play(everywhere, position, square)))) return true;
    return false;
}

/* The least of a position's eight images. Large boards are solved only late, when none recurs. */
INLINE Position least_image(Position position, int size) {
    Position least = position;
#if WORDS == 1
    if (count_squares(position.own | position.other) > MIRRORED_PIECES) return least;
    for (int image = 1; image < 8; image++) {
        position = image % 2 ? (Position){transposed(position.own), transposed(position.other)}
                             : (Position){upended(position.own, size), upended(position.other, size)};
        if (position.own < least.own || (position.own == least.own && position.other < least.other))
            least = position;
    }
#else
    (void)size;
#endif
    return least;
}

INLINE uint64_t *bucket_of(const BoomSolver *solver, const BoomClaim *claim) {
    uint64_t key = 1;
    for (int i = 0; i < WORDS; i++) key = stir(stir(key, claim->image[i]), claim->image[WORDS + i]);
    return solver->table + ((key >> 32) * solver->buckets >> 32) * 2 * ENTRY_WORDS;
}

INLINE const uint64_t *find_proof(const BoomClaim *claim) {
    for (const uint64_t *entry = claim->bucket; entry < claim->bucket + 2 * ENTRY_WORDS;
         entry += ENTRY_WORDS) {
        bool same = entry[2 * WORDS] >> 1 == (uint64_t)claim->horizon;
        for (int i = 0; i < 2 * WORDS; i++) same &= entry[i] == claim->image[i];
        if (same) return entry;
    }
    return 0;
}

INLINE void keep_proof(const BoomClaim *claim, bool holds) {
    uint64_t *entry = claim->bucket;
    if (entry[2 * WORDS] >> 1 > (uint64_t)claim->horizon) entry += ENTRY_WORDS;
    for (int i = 0; i < 2 * WORDS; i++) entry[i] = claim->image[i];
    entry[2 * WORDS] = (uint64_t)claim->horizon << 1 | holds;
}

INLINE int32_t proof_rank(int replies, bool survivors, int square, int killer) {
    int rank = 2 * replies + SURVIVOR_PENALTY * survivors + KILLER_BONUS * (square != killer);
    return rank << SQUARE_BITS | square;
}

/* Explosions that fill the same squares have the same outcome, and neighbours often do. */
INLINE void rank_by_replies(Bits everywhere, BoomClaim *claim, Position position, Bits moves) {
    Bits empty = empty_squares(everywhere, position);
    Bits replies = legal_moves(everywhere, (Position){position.other, position.own});
    int square, count = 0;
    for (Cursor cursor = cursor_over(both(moves, empty)); next_square(&cursor, &square);) {
        int left = count_squares(without(replies, around(only(square))));
        claim->ranks[count++] = proof_rank(left, any(position.other), square, claim->killer);
    }
    Bits filled_last = without(empty, empty);
    for (Cursor cursor = cursor_over(without(moves, empty)); next_square(&cursor, &square);) {
        Bits filled = both(around(only(square)), empty);
        if (!any(either(without(filled, filled_last), without(filled_last, filled)))) continue;
        filled_last = filled;
        Position after = play(everywhere, position, square);
        int left = count_squares(legal_moves(everywhere, after));
        claim->ranks[count++] = proof_rank(left, any(after.own), square, claim->killer);
    }
    claim->move_count = count;
}

/* Settle a claim at once if that is possible, or else push it. */
INLINE void open_claim(BoomSolver *solver, Position position, int horizon) {
    Bits everywhere = load(solver->everywhere);
    Bits moves = legal_moves(everywhere, position);
    solver->work++;
    solver->holds = any(moves) && (horizon == 0 || wins_at_once(everywhere, position, moves));
    if (solver->holds || !any(moves) || horizon == 1) return;

    BoomClaim *claim = &solver->claims[solver->height];
    int longest_game = count_squares(empty_squares(everywhere, position));
    claim->horizon = horizon < longest_game ? horizon : longest_game;
    Position image = least_image(position, solver->size);
    store(claim->image, image.own);
    store(claim->image + WORDS, image.other);
    claim->bucket = bucket_of(solver, claim);
    /* Most claims are new, so the moves are ranked while the table is on its way from memory. */
    PREFETCH(claim->bucket);
    PREFETCH(claim->bucket + 2 * ENTRY_WORDS - 1);
    rank_by_replies(everywhere, claim, position, moves);
    const uint64_t *proof = find_proof(claim);
    if (proof) {
        solver->holds = proof[2 * WORDS] & 1;
        return;
    }
    store(claim->own, position.own);
    store(claim->other, position.other);
    claim->latest_rank = -1;
    claim->tried = 0;
    solver->height++;
}

INLINE void solver_begin(BoomSolver *solver, const uint8_t *everywhere, const uint8_t *own,
                         const uint8_t *other, int horizon) {
    store(solver->everywhere, from_bytes(everywhere));
    solver->height = 0;
    open_claim(solver, position_from_bytes(own, other), horizon);
}

/* `solver->holds` is always about the claim that was settled last: the top one's latest move. */
INLINE bool solver_resume(BoomSolver *solver, uint64_t work_limit) {
    while (solver->height > 0) {
        BoomClaim *claim = &solver->claims[solver->height - 1];
        bool found = claim->tried > 0 && !solver->holds;
        if (found || claim->tried == claim->move_count) {
            if (found) claim->killer = claim->latest_rank & SQUARE_MASK;
            keep_proof(claim, found);
            solver->holds = found;
            solver->height--;
        } else if (solver->work >= work_limit) {
            return false;
        } else {
            claim->latest_rank = rank_after(claim->ranks, claim->move_count, claim->latest_rank);
            claim->tried++;
            Position position = {load(claim->own), load(claim->other)};
            int square = claim->latest_rank & SQUARE_MASK;
            open_claim(solver, play(load(solver->everywhere), position, square), claim->horizon - 1);
        }
    }
    return true;
}
