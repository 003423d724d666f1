/* What the kernel's files share. The small, hot rules are here so that they can be inlined. */
#ifndef DETONATOR_RULES_H
#define DETONATOR_RULES_H

#include "board.h"
#include "detonator.h"

enum { DIE_FACES = 4, HAND_LIMIT = 5, BOX_GIVES = 2 };
enum { NOT_ROLLED = -1 };

/* The legal steps are every combination of these. */
typedef struct {
    uint8_t directions[4], bombs[SPOTS + 1];
    int direction_count, bomb_count, spike_count;
} Steps;

void end_turn(State *state);
void roll_dice(State *state, uint64_t *random);
void deal_cards(State *state, uint64_t *random);
int winning_side(const State *state);

static inline uint32_t hit_by(const uint32_t bombs[SPOTS]) {
    uint32_t beside = east(bombs[CENTRE]) | west(bombs[CENTRE]);
    return bombs[CENTRE] | bombs[NORTH] | bombs[EAST] | bombs[SOUTH] | bombs[WEST] |
           north(beside | bombs[NORTH] | north(bombs[NORTH])) |
           south(beside | bombs[SOUTH] | south(bombs[SOUTH])) |
           east(bombs[EAST] | east(bombs[EAST])) | west(bombs[WEST] | west(bombs[WEST]));
}

static inline uint32_t occupied(const State *state) {
    uint32_t squares = 0;
    for (int seat = 0; seat < state->seats; seat++)
        squares |= (uint32_t)state->players[seat].alive << state->players[seat].at;
    return squares;
}

static inline int blast_is_due(const State *state) { return state->drop >= state->detonator; }

static inline int is_standing(const State *state, int side) {
    return state->players[side].alive | state->players[state->seats - 2 + side].alive;
}

static inline int is_decided(const State *state) {
    return state->rounds == 0 || !is_standing(state, 0) || !is_standing(state, 1);
}

/* The side that the coins favour, or NEITHER. Empty seats hold none. */
static inline int richer_side(const State *state) {
    const Player *players = state->players;
    int lead = players[0].coins + players[2].coins - players[1].coins - players[3].coins;
    return lead ? lead < 0 : state->last_coin;
}

static inline Steps legal_steps(const State *state) {
    const Player *mover = &state->players[state->seat];
    uint32_t here = only(mover->at);
    uint32_t closed = state->cards[BOULDER] | state->spikes | occupied(state);
    if (state->points < 2)
        closed |= state->points ? state->cards[ROUGH] : EVERYWHERE;
    uint32_t targets[] = {north(here), east(here), south(here), west(here)};
    Steps steps = {.bomb_count = 1, .spike_count = 1 + (mover->spikes && !(state->spikes & here))};
    for (int way = 0; way < 4; way++) {
        steps.directions[steps.direction_count] = (uint8_t)(NORTH + way);
        steps.direction_count += (targets[way] & ~closed) != 0;
    }
    if (mover->bombs && !blast_is_due(state))
        for (int spot = 0; spot < SPOTS; spot++) {
            steps.bombs[steps.bomb_count] = (uint8_t)(spot + 1);
            steps.bomb_count += !(state->bombs[spot] & here);
        }
    return steps;
}

static inline void take_step(State *state, Step step) {
    static const int OFFSETS[] = {[NORTH] = -SIDE, [EAST] = 1, [SOUTH] = SIDE, [WEST] = -1};
    Player *mover = &state->players[state->seat];
    int at = mover->at;
    if (step.bomb)
        state->bombs[step.bomb - 1] |= only(at);
    state->spikes |= (uint32_t)step.spike << at;
    int bombs = mover->bombs - (step.bomb != 0) + BOX_GIVES * has(state->cards[BOMB_BOX], at);
    int spikes = mover->spikes - step.spike + BOX_GIVES * has(state->cards[SPIKE_BOX], at);
    mover->bombs = (uint8_t)lesser(bombs, HAND_LIMIT);
    mover->spikes = (uint8_t)lesser(spikes, HAND_LIMIT);
    mover->at = (uint8_t)(at + OFFSETS[step.direction]);
    state->points -= 1 + has(state->cards[ROUGH], mover->at);
}

#endif
