/* Which of the query's own blocked cells are in the way. */
#ifndef ENGINE_EXPLAIN_CULPRITS_H
#define ENGINE_EXPLAIN_CULPRITS_H

#include "explain/trial.h"

/* Empties the explanation's culprits, and makes room for this many. */
bool fp_reserve_culprits(explainer *state, size_t count);

/* The latest trial is of the route with no cell blocked, and has done better. */
void fp_name_blocked_cells(explainer *state);

#endif
