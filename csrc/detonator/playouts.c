/* Whole games of uniformly random moves. The twin is playouts.py. */
#include "random.h"
#include "rules.h"

/* Ending the turn is the last of the legal moves, and as likely as any one step. */
static void play_random_turn(State *state, uint64_t *random) {
    for (;;) {
        Steps steps = legal_steps(state);
        uint32_t per_direction = (uint32_t)(steps.bomb_count * steps.spike_count);
        uint32_t count = (uint32_t)steps.direction_count * per_direction;
        uint32_t pick = random_below(random, count + 1);
        if (pick == count)
            break;
        uint32_t load = pick % per_direction, spiked = (uint32_t)steps.spike_count - 1;
        take_step(state, (Step){steps.directions[pick / per_direction],
                                steps.bombs[load >> spiked], (uint8_t)(load & spiked)});
    }
    end_turn(state);
}

void detonator_playouts(const State *start, uint64_t seed, uint32_t count, uint32_t tally[3]) {
    while (count--) {
        State state = *start;
        while (!is_decided(&state)) {
            if (state.drop == NOT_ROLLED) {
                deal_cards(&state, &seed);
                roll_dice(&state, &seed);
            }
            play_random_turn(&state, &seed);
        }
        tally[winning_side(&state)]++;
    }
}
