/* Everything that is the same on every path, each part resting on those before it. */
#include "squares.h"

#include "rules.h"

#include "alpha_beta.h"
#include "playouts.h"
