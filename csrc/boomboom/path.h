/* The rules, playouts and searches are written once, over a type `Bits`, and compiled four times.
 * Each path's file defines INLINE, includes its own words and bits, and then includes engine.h. */
#ifndef BOOM_PATH_H
#define BOOM_PATH_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#include "boomboom.h"

#if defined(__x86_64__) && defined(__GNUC__)
#define HAS_X86_PATHS
#endif

/* Left to itself, GCC calls the larger functions and copies every set of squares to do so. */
#ifdef __GNUC__
#define ALWAYS_INLINE static inline __attribute__((always_inline))
#define PREFETCH(address) __builtin_prefetch(address)
#else
#define ALWAYS_INLINE static inline
#define PREFETCH(address) (void)(address)
#endif

struct BoomPath {
    const char *name;
    uint32_t (*playouts)(const uint8_t *everywhere, const uint8_t *own, const uint8_t *other,
                         uint32_t count, uint64_t seed);
    void (*inputs)(const uint8_t *everywhere, const uint8_t *own, const uint8_t *other, int *counts);
    int (*evaluate)(const BoomNet *net, const uint8_t *everywhere, const uint8_t *own,
                    const uint8_t *other);
    void (*search_begin)(BoomSearch *search, const uint8_t *everywhere, const uint8_t *own,
                         const uint8_t *other, int depth, int alpha, int beta);
    bool (*search_resume)(BoomSearch *search, uint64_t work_limit);
    void (*solver_begin)(BoomSolver *solver, const uint8_t *everywhere, const uint8_t *own,
                         const uint8_t *other, int horizon);
    bool (*solver_resume)(BoomSolver *solver, uint64_t work_limit);
};

extern const BoomPath boom_small_portable, boom_large_portable, boom_small_bmi2, boom_large_avx2;

#endif
