/* Chooses the fastest path that this CPU can run, and passes calls on to it. */
#include "path.h"

const BoomPath *boom_choose_path(bool small, bool portable) {
#ifdef HAS_X86_PATHS
    if (!portable && __builtin_cpu_supports("popcnt") && __builtin_cpu_supports("bmi") &&
        __builtin_cpu_supports("bmi2")) {
        if (small) return &boom_small_bmi2;
        if (__builtin_cpu_supports("avx2")) return &boom_large_avx2;
    }
#else
    (void)portable;
#endif
    return small ? &boom_small_portable : &boom_large_portable;
}

const char *boom_path_name(const BoomPath *path) { return path->name; }

uint32_t boom_playouts(const BoomPath *path, const uint8_t *everywhere, const uint8_t *own,
                       const uint8_t *other, uint32_t count, uint64_t seed) {
    return path->playouts(everywhere, own, other, count, seed);
}

void boom_inputs(const BoomPath *path, const uint8_t *everywhere, const uint8_t *own,
                 const uint8_t *other, int *counts) {
    path->inputs(everywhere, own, other, counts);
}

int boom_evaluate(const BoomPath *path, const BoomNet *net, const uint8_t *everywhere,
                  const uint8_t *own, const uint8_t *other) {
    return path->evaluate(net, everywhere, own, other);
}

void boom_search_begin(BoomSearch *search, const uint8_t *everywhere, const uint8_t *own,
                       const uint8_t *other, int depth, int alpha, int beta) {
    search->path->search_begin(search, everywhere, own, other, depth, alpha, beta);
}

bool boom_search_resume(BoomSearch *search, uint64_t work_limit) {
    return search->path->search_resume(search, work_limit);
}

void boom_solver_begin(BoomSolver *solver, const uint8_t *everywhere, const uint8_t *own,
                       const uint8_t *other, int horizon) {
    solver->path->solver_begin(solver, everywhere, own, other, horizon);
}

bool boom_solver_resume(BoomSolver *solver, uint64_t work_limit) {
    return solver->path->solver_resume(solver, work_limit);
}
