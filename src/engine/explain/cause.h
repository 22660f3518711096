/* Which cause to name. */
#ifndef ENGINE_EXPLAIN_CAUSE_H
#define ENGINE_EXPLAIN_CAUSE_H

#include "explain/trial.h"

/* For a route with no path, whose explanation has its blockers, repair and gap. For a unit that
 * cannot cross floor, the repair is in `culprits`. */
void fp_find_cause(explainer *state);

#endif
