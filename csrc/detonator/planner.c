/* Plans whole turns, and plays games on with them. The twin is planner.py, which says how. */
#include <stdlib.h>

#include "judge.h"
#include "random.h"

enum { CERTAIN_WIN = 1000, HALF_WON = 4000 };

typedef struct {
    Plan *plans; /* Best first. */
    int count;
} Shortlist;

/* Plans of equal value on one square are nearly always one plan in two orders: keep the first. */
static void offer(Shortlist *list, int capacity, const Plan *plan) {
    int seat = plan->state.seat, place = 0;
    for (; place < list->count && list->plans[place].value >= plan->value; place++) {
        const Plan *kept = &list->plans[place];
        if (kept->value == plan->value &&
            kept->state.players[seat].at == plan->state.players[seat].at)
            return;
    }
    if (place == capacity)
        return;
    list->count = lesser(list->count + 1, capacity);
    for (int later = list->count - 1; later > place; later--)
        list->plans[later] = list->plans[later - 1];
    list->plans[place] = *plan;
}

static int32_t value_of_stopping(State state, const Weights *weights, Survey surveys[],
                                 int surveyed) {
    int side = state.seat & 1;
    end_turn(&state);
    if (!surveyed)
        survey_ground(&state, side, weights, surveys);
    return judge(&state, side, weights, surveys);
}

/* A step costs 1 or 2, so only three numbers of points left are in use at a time. */
typedef struct {
    Shortlist lists[3][SQUARES];
    Plan room[3][SQUARES][MAX_WIDTH];
} Table;

static void enter(Table *table, int width, const Plan *plan) {
    const State *state = &plan->state;
    offer(&table->lists[state->points % 3][state->players[state->seat].at], width, plan);
}

/* Steps that differ only in their bomb share the survey of the first, which lays none. */
static void extend(Table *table, int width, const Plan *plan, const Weights *weights) {
    Survey surveys[2][MAX_PLAYERS];
    Steps steps = legal_steps(&plan->state);
    for (int way = 0; way < steps.direction_count; way++)
        for (int bomb = 0; bomb < steps.bomb_count; bomb++)
            for (int spike = 0; spike < steps.spike_count; spike++) {
                Step step = {steps.directions[way], steps.bombs[bomb], (uint8_t)spike};
                Plan longer = *plan;
                take_step(&longer.state, step);
                longer.steps[longer.length++] = step;
                longer.value = value_of_stopping(longer.state, weights, surveys[spike], bomb > 0);
                enter(table, width, &longer);
            }
}

int detonator_plans(const State *state, const Weights *weights, int width, Plan *best,
                    int capacity) {
    Table table;
    for (int layer = 0; layer < 3; layer++)
        for (int square = 0; square < SQUARES; square++)
            table.lists[layer][square] = (Shortlist){table.room[layer][square], 0};
    Survey surveys[MAX_PLAYERS];
    Plan stay = {.state = *state, .value = value_of_stopping(*state, weights, surveys, 0)};
    enter(&table, width, &stay);
    Shortlist overall = {best, 0};
    for (int points = state->points; points >= 0; points--)
        for (int square = 0; square < SQUARES; square++) {
            Shortlist *list = &table.lists[points % 3][square];
            for (int place = 0; place < list->count; place++) {
                offer(&overall, capacity, &list->plans[place]);
                extend(&table, width, &list->plans[place], weights);
            }
            list->count = 0;
        }
    return overall.count;
}

static int prospects(const State *state, int side, const Weights *weights) {
    Survey surveys[MAX_PLAYERS];
    survey_ground(state, side, weights, surveys);
    int64_t value = judge(state, side, weights, surveys), size = llabs(value);
    int64_t sureness = size == WON ? CERTAIN_WIN : CERTAIN_WIN * size / (size + HALF_WON);
    return (int)((value > 0) == (side == 0) ? sureness : -sureness);
}

static int rollout(State state, const Weights sides[2], int turns, uint64_t seed) {
    uint64_t dice = seed, cards = ~seed;
    int side = !(state.seat & 1);
    for (; turns > 0 && !is_decided(&state); turns--) {
        if (state.drop == NOT_ROLLED) {
            deal_cards(&state, &cards);
            roll_dice(&state, &dice);
        }
        side = state.seat & 1;
        Plan plan;
        detonator_plans(&state, &sides[side], 1, &plan, 1);
        state = plan.state;
        end_turn(&state);
    }
    return prospects(&state, side, &sides[side]);
}

int64_t detonator_rollouts(const State *state, const Weights sides[2], int turns, uint64_t seed,
                           uint32_t count) {
    int64_t total = 0;
    for (uint32_t game = 0; game < count; game++)
        total += rollout(*state, sides, turns, seed + game);
    return total;
}
