/* Boards of up to 8x8, where one instruction picks the random move. */
#include "path.h"

#ifdef HAS_X86_PATHS
#define INLINE static inline __attribute__((target("popcnt,bmi,bmi2")))

#include "bits_small.h"
#include "word_bmi2.h"

#include "engine.h"

const BoomPath boom_small_bmi2 = {"BMI2", PATH_FUNCTIONS};
#endif
