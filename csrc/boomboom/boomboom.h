/* What Python may call. The twin of each function is in kaboard_boomboom/kernel.
 *
 * A square's number is row * stride + column, where the stride is 8 on small boards (up to 8x8)
 * and 20 on large ones. A set of squares has one bit for each, and is passed either as one word
 * or as BOOM_BYTES bytes, lowest first. `everywhere` is the whole board, and `own` the pieces of
 * the player to move. The caller checks every argument's range.
 */

#define BOOM_BYTES 56
#define BOOM_MAX_WORDS 8
#define BOOM_MAX_IMAGE_WORDS 16
#define BOOM_MAX_MOVES 361
#define BOOM_MAX_DEPTH 64
#define BOOM_WIN 1000
#define BOOM_INPUTS 32
#define BOOM_SIDE_INPUTS 13
#define BOOM_BUCKETS 24
#define BOOM_UNITS 32
#define BOOM_SUM_PER_POINT 512

/* The squares that can be played. */
uint64_t boom_small_moves(uint64_t everywhere, uint64_t own, uint64_t other);
void boom_large_moves(const uint8_t *everywhere, const uint8_t *own, const uint8_t *other,
                      uint8_t *moves);

/* The mover's pieces after one of them has exploded. */
uint64_t boom_small_explode(uint64_t everywhere, uint64_t own, uint64_t other, int square);
void boom_large_explode(const uint8_t *everywhere, const uint8_t *own, const uint8_t *other,
                        int square, uint8_t *after);

/* The playouts, the search and the solver, compiled for one size of board and one kind of CPU. */
typedef struct BoomPath BoomPath;

const BoomPath *boom_choose_path(_Bool small, _Bool portable);
const char *boom_path_name(const BoomPath *path);

/* How many of `count` uniformly random games the player to move wins. */
uint32_t boom_playouts(const BoomPath *path, const uint8_t *everywhere, const uint8_t *own,
                       const uint8_t *other, uint32_t count, uint64_t seed);

/* The weights of the learned evaluation. `bucket_of` gives the row that each count picks. */
typedef struct {
    int16_t rows[BOOM_INPUTS][BOOM_BUCKETS][BOOM_UNITS];
    int16_t output[BOOM_UNITS];
    uint8_t bucket_of[BOOM_MAX_MOVES + 1];
} BoomNet;

/* The BOOM_INPUTS counts by which a net knows a position. */
void boom_inputs(const BoomPath *path, const uint8_t *everywhere, const uint8_t *own,
                 const uint8_t *other, int *counts);

/* The mover's score by the net, or by the count of moves if `net` is null. */
int boom_evaluate(const BoomPath *path, const BoomNet *net, const uint8_t *everywhere,
                  const uint8_t *own, const uint8_t *other);

/* What is known about a position that has been searched. */
typedef struct {
    uint64_t key;
    int16_t at_least, at_most;
    int16_t depth;
    int16_t best_square;
} BoomEntry;

/* A position whose moves are being tried. */
typedef struct {
    uint64_t own[BOOM_MAX_WORDS], other[BOOM_MAX_WORDS];
    uint64_t key;
    int depth, alpha, beta;
    int best, best_square;
    int move_count, tried;
    _Bool reduced;  /* the latest move is being searched less deeply */
    _Bool repeated; /* it then looked best, so it is searched again in full */
    int32_t latest_rank;
    int32_t ranks[BOOM_MAX_MOVES];
} BoomFrame;

/* A search keeps its stack here, so that it can pause anywhere. The caller zeroes it, then sets
 * the first four members and keeps the table and the net alive. */
typedef struct {
    const BoomPath *path;
    BoomEntry *table;
    uint32_t table_size; /* a power of two */
    const BoomNet *net;  /* as for boom_evaluate */
    uint64_t work;       /* positions scored so far */
    int score;           /* the answer, once there is one */
    int best_square;     /* the move that gives that score, from a depth of 1 */
    int height;
    int refutation;
    uint64_t everywhere[BOOM_MAX_WORDS];
    BoomFrame frames[BOOM_MAX_DEPTH];
} BoomSearch;

/* Ask for the mover's score, looking 0 to BOOM_MAX_DEPTH moves ahead. An answer of `alpha` or less
 * is an upper bound on the score, and one of `beta` or more a lower bound.
 * Unpromising moves are searched less deeply, but a win or a loss is always proven. */
void boom_search_begin(BoomSearch *search, const uint8_t *everywhere, const uint8_t *own,
                       const uint8_t *other, int depth, int alpha, int beta);

/* Go on until the answer is there (true) or `work` has reached the limit (false). */
_Bool boom_search_resume(BoomSearch *search, uint64_t work_limit);

/* A claim that the mover succeeds within `horizon` moves, while its moves are being tried. */
typedef struct {
    uint64_t own[BOOM_MAX_WORDS], other[BOOM_MAX_WORDS];
    uint64_t image[BOOM_MAX_IMAGE_WORDS]; /* the position as the table has it */
    uint64_t *bucket;
    int horizon;
    int killer; /* the square that proved the last claim at this height */
    int move_count, tried;
    int32_t latest_rank;
    int32_t ranks[BOOM_MAX_MOVES];
} BoomClaim;

/* A solver pauses as a search does. The caller zeroes it and its table, sets the first four
 * members, and keeps the table alive. A bucket is 6 words on a small board and 30 on a large one. */
typedef struct {
    const BoomPath *path;
    int size;
    uint64_t *table;
    uint32_t buckets;
    uint64_t work; /* positions visited so far */
    _Bool holds;   /* the answer, once there is one */
    int height;
    uint64_t everywhere[BOOM_MAX_WORDS];
    BoomClaim claims[BOOM_MAX_MOVES];
} BoomSolver;

/* Ask whether the mover can win within an odd number of moves, or outlast an even number. With a
 * horizon of BOOM_MAX_MOVES or more, both mean a win. */
void boom_solver_begin(BoomSolver *solver, const uint8_t *everywhere, const uint8_t *own,
                       const uint8_t *other, int horizon);

/* Go on until the answer is there (true) or `work` has reached the limit (false). */
_Bool boom_solver_resume(BoomSolver *solver, uint64_t work_limit);
