/* SplitMix64, the random source of every kernel. Its Python twin is kaboard.api.KernelRandom. */
#ifndef KABOARD_RANDOM_H
#define KABOARD_RANDOM_H

#include <stdint.h>

static inline uint64_t random_next(uint64_t *state) {
    uint64_t mixed = *state += 0x9e3779b97f4a7c15u;
    mixed = (mixed ^ (mixed >> 30)) * 0xbf58476d1ce4e5b9u;
    mixed = (mixed ^ (mixed >> 27)) * 0x94d049bb133111ebu;
    return mixed ^ (mixed >> 31);
}

/* A number from 0 to bound - 1, for a bound of at most 1024. The bias is below 2^-44. */
static inline uint32_t random_below(uint64_t *state, uint32_t bound) {
    return (uint32_t)(((random_next(state) >> 10) * bound) >> 54);
}

#endif
