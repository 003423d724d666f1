/* Everything that is the same on every path, each part resting on those before it. */
#include "squares.h"

#include "rules.h"

#include "evaluation.h"

#include "alpha_beta.h"
#include "playouts.h"
#include "solver.h"

#define PATH_FUNCTIONS \
    playouts, inputs, evaluate, search_begin, search_resume, solver_begin, solver_resume
