/* Alpha-beta with a transposition table, on a stack of its own so that it can pause.
 * kaboard_boomboom/kernel/alpha_beta.py is the same search, written as a recursion. */

/* A rank holds a move's score above its square, so that one comparison orders two moves. */
#define SQUARE_BITS 9
#define SQUARE_MASK ((1 << SQUARE_BITS) - 1)

/* A late move is seldom the best, so at first it is searched less deeply: by one move after the
 * first few, and by one more each time that their number doubles. */
#define EARLY_MOVES 4

INLINE int reduction(int tried) {
    int moves = 0;
    for (int early = EARLY_MOVES; early < tried; early *= 2) moves++;
    return moves;
}

INLINE int score_leaf(BoomSearch *search, Position position) {
    search->work++;
    return score_of(search->net, load(search->everywhere), position);
}

/* The last move of a line. What refuted one line often refutes the next, so it is tried first. */
INLINE int look_one_ahead(BoomSearch *search, Position position, int beta) {
    Bits everywhere = load(search->everywhere);
    Bits moves = legal_moves(everywhere, position);
    int best = -BOOM_WIN, square = search->refutation;
    Cursor cursor = cursor_over(without(moves, only(square)));
    bool more = overlap(moves, only(square)) || next_square(&cursor, &square);
    search->best_square = more ? square : -1;
    for (; more; more = next_square(&cursor, &square)) {
        int score = -score_leaf(search, play(everywhere, position, square));
        if (score > best) {
            best = score;
            search->best_square = square;
        }
        if (best >= beta) {
            search->refutation = square;
            break;
        }
    }
    return best;
}

INLINE uint64_t stir(uint64_t key, uint64_t word) {
    key = (key ^ word) * 0x9e3779b97f4a7c15u;
    key = (key ^ key >> 32) * 0xbf58476d1ce4e5b9u;
    return key ^ key >> 32;
}

INLINE uint64_t key_of(const BoomFrame *frame) {
    uint64_t key = 1;
    for (int i = 0; i < WORDS; i++) key = stir(stir(key, frame->own[i]), frame->other[i]);
    return key;
}

INLINE BoomEntry *slot_of(const BoomSearch *search, uint64_t key) {
    return &search->table[key & (search->table_size - 1)];
}

/* Whether an entry answers the question. A proven win or loss holds at any depth. */
INLINE bool recall(const BoomEntry *entry, int depth, int alpha, int beta, int *score) {
    bool usable = entry->depth >= depth || entry->at_least == BOOM_WIN || entry->at_most == -BOOM_WIN;
    *score = entry->at_least >= beta ? entry->at_least : entry->at_most;
    return usable &&
           (entry->at_least >= beta || entry->at_most <= alpha || entry->at_least == entry->at_most);
}

INLINE void remember(BoomSearch *search, const BoomFrame *frame) {
    BoomEntry *entry = slot_of(search, frame->key);
    if (entry->key != frame->key || entry->depth != frame->depth)
        *entry = (BoomEntry){frame->key, -BOOM_WIN, BOOM_WIN, (int16_t)frame->depth, 0};
    if (frame->best > frame->alpha) entry->at_least = (int16_t)frame->best;
    if (frame->best < frame->beta) entry->at_most = (int16_t)frame->best;
    entry->best_square = (int16_t)frame->best_square;
}

/* The lowest rank is tried first: the favourite, then whatever leaves the opponent worst off. */
INLINE void rank_moves(BoomSearch *search, BoomFrame *frame, Position position, int favourite) {
    Bits everywhere = load(search->everywhere);
    int square, count = 0;
    for (Cursor cursor = cursor_over(legal_moves(everywhere, position));
         next_square(&cursor, &square);) {
        int score = score_leaf(search, play(everywhere, position, square));
        frame->ranks[count++] = (square == favourite ? 0 : BOOM_WIN + score) << SQUARE_BITS | square;
    }
    frame->move_count = count;
}

/* Most positions are settled by their first move, so sorting them all would be wasted. */
INLINE int32_t rank_after(const int32_t *ranks, int count, int32_t latest) {
    int32_t lowest = INT32_MAX;
    for (int i = 0; i < count; i++) {
        int32_t rank = ranks[i] > latest ? ranks[i] : INT32_MAX;
        lowest = rank < lowest ? rank : lowest;
    }
    return lowest;
}

INLINE int next_move(BoomFrame *frame) {
    frame->latest_rank = rank_after(frame->ranks, frame->move_count, frame->latest_rank);
    frame->tried++;
    return frame->latest_rank & SQUARE_MASK;
}

/* The score that a frame's next move must beat in order to matter. */
INLINE int to_beat(const BoomFrame *frame) {
    return frame->best > frame->alpha ? frame->best : frame->alpha;
}

/* Hand a position's score to the frame that asked for it, or to the caller. */
INLINE void answer(BoomSearch *search, int score) {
    if (search->height == 0) {
        search->score = score;
        return;
    }
    BoomFrame *parent = &search->frames[search->height - 1];
    parent->repeated = parent->reduced && -score > to_beat(parent) && -score < BOOM_WIN;
    if (!parent->repeated && (-score > parent->best || parent->tried == 1)) {
        parent->best = -score;
        parent->best_square = parent->latest_rank & SQUARE_MASK;
    }
}

/* Answer at once if that is possible, or else push a frame. */
INLINE void ask(BoomSearch *search, Position position, int depth, int alpha, int beta) {
    if (depth < 2) {
        answer(search, depth ? look_one_ahead(search, position, beta) : score_leaf(search, position));
        return;
    }
    BoomFrame *frame = &search->frames[search->height];
    store(frame->own, position.own);
    store(frame->other, position.other);
    frame->key = key_of(frame);
    const BoomEntry *entry = slot_of(search, frame->key);
    bool known = entry->key == frame->key;
    int score;
    if (known && recall(entry, depth, alpha, beta, &score)) {
        search->best_square = entry->best_square;
        answer(search, score);
        return;
    }
    rank_moves(search, frame, position, known ? entry->best_square : -1);
    frame->depth = depth;
    frame->alpha = alpha;
    frame->beta = beta;
    frame->best = -BOOM_WIN;
    frame->best_square = frame->latest_rank = -1;
    frame->tried = 0;
    frame->repeated = false;
    search->height++;
}

/* Ask about the frame's next move, or about its latest one again. A reduced search asks only
 * whether the move beats the best so far. */
INLINE void try_move(BoomSearch *search, BoomFrame *frame) {
    int square = frame->repeated ? frame->latest_rank & SQUARE_MASK : next_move(frame);
    int depth = frame->depth - 1 - (frame->repeated ? 0 : reduction(frame->tried));
    frame->reduced = depth < frame->depth - 1;
    int alpha = to_beat(frame), beta = frame->reduced ? alpha + 1 : frame->beta;
    if (depth <= 0) { /* the ranking has scored this position already */
        answer(search, (frame->latest_rank >> SQUARE_BITS) - BOOM_WIN);
        return;
    }
    Position position = {load(frame->own), load(frame->other)};
    ask(search, play(load(search->everywhere), position, square), depth, -beta, -alpha);
}

INLINE void search_begin(BoomSearch *search, const uint8_t *everywhere, const uint8_t *own,
                         const uint8_t *other, int depth, int alpha, int beta) {
    store(search->everywhere, from_bytes(everywhere));
    search->height = 0;
    ask(search, position_from_bytes(own, other), depth, alpha, beta);
}

INLINE bool search_resume(BoomSearch *search, uint64_t work_limit) {
    while (search->height > 0) {
        BoomFrame *frame = &search->frames[search->height - 1];
        bool tried_all = frame->tried == frame->move_count && !frame->repeated;
        if (frame->best >= frame->beta || tried_all) {
            remember(search, frame);
            search->best_square = frame->best_square;
            search->height--;
            answer(search, frame->best);
        } else if (search->work >= work_limit) {
            return false;
        } else {
            try_move(search, frame);
        }
    }
    return true;
}
