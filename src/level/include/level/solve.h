/* Searching with a level's units, in a way that can be watched and cancelled. */
#ifndef LEVEL_SOLVE_H
#define LEVEL_SOLVE_H

#include <footpath/level.h>

/* Prepares the unit with this index on the level's map. */
fp_error fp_level_create_unit(const fp_level *level, size_t index, fp_unit **unit);

/* Whether a unit prepared from one would serve for the other. */
bool fp_same_unit_def(const fp_unit_def *first, const fp_unit_def *second);

/* Runs a query to its end, or to FP_ERROR_CANCELLED. `progress` may be NULL; its share is of the
 * map's cells, so a search may end long before 1. */
fp_error fp_search_run(fp_search *search, const fp_unit *unit, const fp_query *query,
                       fp_progress_fn *progress, void *context);

#endif
