/* Boards of up to 8x8, on any CPU. */
#include "path.h"

#define INLINE static inline

#include "bits_small.h"
#include "word_portable.h"

#include "engine.h"

const BoomPath boom_small_portable = {"portable", PATH_FUNCTIONS};

uint64_t boom_small_moves(uint64_t everywhere, uint64_t own, uint64_t other) {
    return legal_moves(everywhere, (Position){own, other});
}

uint64_t boom_small_explode(uint64_t everywhere, uint64_t own, uint64_t other, int square) {
    return explode(everywhere, (Position){own, other}, only(square));
}
