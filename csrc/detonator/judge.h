/* How good a state between two turns is for `side`, which has just moved. */
#ifndef DETONATOR_JUDGE_H
#define DETONATOR_JUDGE_H

#include "rules.h"

enum { WON = 1 << 24 };

/* The costly part of judging one seat. Bombs don't affect it, so it can be shared. */
typedef struct {
    uint32_t reach[MAX_POINTS + 1], region;
    int32_t value;
} Survey;

void survey_ground(const State *state, int side, const Weights *weights, Survey surveys[]);
int32_t judge(const State *state, int side, const Weights *weights, const Survey surveys[]);

#endif
