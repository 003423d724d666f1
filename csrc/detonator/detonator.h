/* What Python may call. A set of squares is a mask, with bit 0 for a1, in reading order. */

enum { CENTRE, NORTH, EAST, SOUTH, WEST, SPOTS };
enum { NORMAL, ROUGH, COIN, BOMB_BOX, SPIKE_BOX, BEDROCK, BOULDER, KINDS };
enum { MAX_PLAYERS = 4, MAX_POINTS = 8, MAX_WIDTH = 8, FEATURES = 18 };
enum { NEITHER = 2 }; /* The sides are 0 and 1. */

typedef struct {
    uint8_t at, bombs, spikes;
    uint16_t coins;
    uint8_t alive;
} Player;

/* A whole game with no pointers, so that looking ahead is one plain copy. */
typedef struct {
    uint32_t cards[KINDS]; /* A square in none of these is a hole. */
    uint32_t coins, spikes, bombs[SPOTS];
    Player players[MAX_PLAYERS];
    uint8_t deck[KINDS], discard[KINDS];
    uint8_t seats, seat, points, detonator, rounds;
    int8_t drop; /* The difference between the dice, or -1 before the roll. */
    uint8_t full_detonator, coins_break_ties, short_turn, last_coin; /* See state.py. */
} State;

typedef struct {
    uint32_t hit, holes, coins, spikes, survivors;
} Blast;

typedef struct {
    uint8_t direction; /* NORTH to WEST. */
    uint8_t bomb;      /* 0 for none, or else the spot plus 1. */
    uint8_t spike;
} Step;

/* What a planner cares about, on its own side and on the other. */
typedef struct {
    int16_t own[FEATURES], other[FEATURES];
} Weights;

typedef struct {
    State state; /* After the steps, and before the turn is ended. */
    int32_t value;
    uint8_t length;
    Step steps[MAX_POINTS];
} Plan;

Blast detonator_blast(uint32_t centre, uint32_t up, uint32_t right, uint32_t down, uint32_t left,
                      uint32_t bedrock, uint32_t coins, uint32_t spikes, uint32_t occupied);

/* Finish the game at random `count` times. Adds up the wins of each side, then the draws. */
void detonator_playouts(const State *state, uint64_t seed, uint32_t count, uint32_t tally[3]);

/* Write the best ways to play the turn, best first, and return how many: 1 to `capacity`. */
int detonator_plans(const State *state, const Weights *weights, int width, Plan *best,
                    int capacity);

/* Have a planner on each side play on for `turns` turns, `count` times. Returns the sum of the
 * first side's prospects, each from -1000 for a loss to 1000 for a win. */
int64_t detonator_rollouts(const State *state, const Weights sides[2], int turns, uint64_t seed,
                           uint32_t count);
