/* Weighs a state between two turns. The twin is judge.py, which explains each feature. */
#include "judge.h"

enum { CERTAIN = 16, CRAMPED = 8, ENDGAME = 5, LONGEST_WAIT = 4 };
enum { GROUND_FEATURES = 11, BOMB_FEATURES = FEATURES - GROUND_FEATURES };

static const int ODDS_OF_AT_LEAST[MAX_POINTS + 2] = {16, 16, 16, 15, 13, 10, 6, 3, 1, 0};

/* From FAR_OFF up, a blast within the longest wait is too rare to make one sixteenth. */
enum { FAR_OFF = 10 };
static const int BLAST_ODDS[LONGEST_WAIT + 1][FAR_OFF + 1] = {
    {16},
    {16, 12, 6, 2},
    {16, 15, 12, 8, 4, 1},
    {16, 16, 15, 12, 9, 5, 2, 1},
    {16, 16, 16, 14, 12, 9, 6, 4, 2, 1},
};

static int blast_odds(const State *state, int turns) {
    return BLAST_ODDS[lesser(turns, LONGEST_WAIT)][lesser(state->detonator, FAR_OFF)];
}

static void find_reach(const State *state, int at, uint32_t open, uint32_t reach[]) {
    uint32_t smooth = open & ~state->cards[ROUGH], earlier_rim = 0;
    reach[0] = only(at);
    for (int points = 1; points <= MAX_POINTS; points++) {
        uint32_t rim = around(reach[points - 1]);
        reach[points] = reach[points - 1] | (rim & smooth) | (earlier_rim & open);
        earlier_rim = rim;
    }
}

static int odds_of_reaching(const uint32_t reach[], uint32_t goals) {
    int needed = 1;
    for (int points = 1; points <= MAX_POINTS; points++)
        needed += !(reach[points] & goals);
    return ODDS_OF_AT_LEAST[needed];
}

static uint32_t spread(uint32_t region, uint32_t open) {
    for (uint32_t further; (further = around(region) & open & ~region);)
        region |= further;
    return region;
}

static int32_t weighed(const int16_t weights[], const int features[], int count) {
    int32_t value = 0;
    for (int feature = 0; feature < count; feature++)
        value += weights[feature] * features[feature];
    return value;
}

static int leads(const State *state, int seat) { return richer_side(state) == (seat & 1); }

static void survey_seat(const State *state, int seat, const int16_t weights[], Survey *survey) {
    const Player *player = &state->players[seat];
    uint32_t open = ~(state->spikes | state->cards[BOULDER]), *reach = survey->reach;
    find_reach(state, player->at, open & ~occupied(state), reach);
    uint32_t region = survey->region = spread(reach[MAX_POINTS], open);
    int features[GROUND_FEATURES] = {
        CERTAIN,
        CERTAIN * player->coins,
        4 * leads(state, seat) * (ENDGAME + 1 - lesser(state->rounds, ENDGAME)),
        4 * player->spikes,
        odds_of_reaching(reach, state->coins),
        odds_of_reaching(reach, state->cards[BOMB_BOX]),
        odds_of_reaching(reach, state->cards[SPIKE_BOX]),
        CERTAIN * count_of(region & state->coins),
        CERTAIN * ((region & state->cards[BOMB_BOX]) != 0),
        count_of(reach[4]),
        2 * (CRAMPED - lesser(count_of(region), CRAMPED)),
    };
    survey->value = weighed(weights, features, GROUND_FEATURES);
}

static int32_t weigh_seat(const State *state, int seat, const int16_t weights[],
                          const Survey *survey, uint32_t hit) {
    const Player *player = &state->players[seat];
    int wait = (seat - state->seat) & (state->seats - 1);
    int stuck = CERTAIN - odds_of_reaching(survey->reach, ~hit);
    int features[BOMB_FEATURES] = {
        4 * player->bombs,
        4 * lesser(count_of(survey->reach[4] & ~hit), 4),
        has(hit, player->at) * blast_odds(state, wait),
        stuck,
        stuck * blast_odds(state, wait + 2) / CERTAIN,
        CERTAIN * !(survey->region & ~hit),
        leads(state, seat) ? count_of(hit) : 0,
    };
    return survey->value + weighed(weights + GROUND_FEATURES, features, BOMB_FEATURES);
}

static const int16_t *weights_for(int seat, int side, const Weights *weights) {
    return (seat & 1) == side ? weights->own : weights->other;
}

void survey_ground(const State *state, int side, const Weights *weights, Survey surveys[]) {
    for (int seat = 0; seat < state->seats; seat++)
        if (state->players[seat].alive)
            survey_seat(state, seat, weights_for(seat, side, weights), &surveys[seat]);
}

int32_t judge(const State *state, int side, const Weights *weights, const Survey surveys[]) {
    if (is_decided(state)) {
        int winner = winning_side(state);
        return winner == NEITHER ? 0 : winner == side ? WON : -WON;
    }
    uint32_t hit = hit_by(state->bombs);
    int32_t worth[2] = {0, 0};
    for (int seat = 0; seat < state->seats; seat++)
        if (state->players[seat].alive)
            worth[seat & 1] +=
                weigh_seat(state, seat, weights_for(seat, side, weights), &surveys[seat], hit);
    return worth[side] - worth[!side];
}
