/* The end of a turn, the blast and chance. The twins are rules.py and blast.py. */
#include "rules.h"

#include <stdlib.h>
#include <string.h>

#include "random.h"

Blast detonator_blast(uint32_t centre, uint32_t up, uint32_t right, uint32_t down, uint32_t left,
                      uint32_t bedrock, uint32_t coins, uint32_t spikes, uint32_t occupied) {
    uint32_t hit = hit_by((uint32_t[]){centre, up, right, down, left});
    return (Blast){hit, hit & ~bedrock, coins & ~hit, spikes & ~hit, occupied & ~hit};
}

static void explode(State *state) {
    const uint32_t *bombs = state->bombs;
    Blast blast =
        detonator_blast(bombs[CENTRE], bombs[NORTH], bombs[EAST], bombs[SOUTH], bombs[WEST],
                        state->cards[BEDROCK], state->coins, state->spikes, occupied(state));
    for (int kind = 0; kind < KINDS; kind++) {
        state->discard[kind] += count_of(state->cards[kind] & blast.holes);
        state->cards[kind] &= ~blast.holes;
    }
    for (int seat = 0; seat < state->seats; seat++)
        state->players[seat].alive &= has(blast.survivors, state->players[seat].at);
    state->coins = blast.coins;
    state->spikes = blast.spikes;
    memset(state->bombs, 0, sizeof state->bombs);
    state->detonator = state->full_detonator;
    state->rounds--;
}

static int next_seat(const State *state) {
    for (int later = 1; later < state->seats; later++) {
        int seat = (state->seat + later) & (state->seats - 1);
        if (state->players[seat].alive)
            return seat;
    }
    return state->seat;
}

void end_turn(State *state) {
    Player *mover = &state->players[state->seat];
    mover->coins += has(state->coins, mover->at);
    if (state->coins_break_ties && has(state->coins, mover->at))
        state->last_coin = state->seat & 1;
    state->coins &= ~only(mover->at);
    if (blast_is_due(state))
        explode(state);
    else
        state->detonator -= state->drop;
    state->seat = (uint8_t)next_seat(state);
    state->drop = NOT_ROLLED;
    state->points = 0;
    state->short_turn = 0;
}

void roll_dice(State *state, uint64_t *random) {
    int first = (int)random_below(random, DIE_FACES) + 1;
    int second = (int)random_below(random, DIE_FACES) + 1;
    state->points = (uint8_t)(state->short_turn ? lesser(first, second) : first + second);
    state->drop = (int8_t)abs(first - second);
}

static uint32_t size_of(const uint8_t pile[KINDS]) {
    uint32_t size = 0;
    for (int kind = 0; kind < KINDS; kind++)
        size += pile[kind];
    return size;
}

static int top_card(State *state, uint64_t *random) {
    if (size_of(state->deck) == 0) {
        memcpy(state->deck, state->discard, sizeof state->deck);
        memset(state->discard, 0, sizeof state->discard);
    }
    uint32_t card = random_below(random, size_of(state->deck));
    int kind = 0;
    for (uint32_t last = 0, above = 0; last < KINDS - 1; last++)
        kind += card >= (above += state->deck[last]);
    state->deck[kind]--;
    return kind;
}

void deal_cards(State *state, uint64_t *random) {
    uint32_t holes = EVERYWHERE;
    for (int kind = 0; kind < KINDS; kind++)
        holes &= ~state->cards[kind];
    for (; holes; holes &= holes - 1) {
        uint32_t hole = holes & ~(holes - 1);
        int kind = top_card(state, random);
        state->cards[kind] |= hole;
        state->coins |= kind == COIN ? hole : 0;
    }
}

int winning_side(const State *state) {
    int first = is_standing(state, 0), second = is_standing(state, 1);
    if (first != second)
        return second;
    return first || state->coins_break_ties ? richer_side(state) : NEITHER;
}
