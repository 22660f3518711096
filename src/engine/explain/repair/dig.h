/* A first repair, which may have spare cells. */
#ifndef ENGINE_EXPLAIN_DIG_H
#define ENGINE_EXPLAIN_DIG_H

#include "explain/repair/border.h"
#include "explain/repair/obstruction.h"

/* Fills an empty list with the impassable cells, each once, on the way that seems to have fewest.
 * `found` is false if every way leaves the map. Given a border, it digs only between the sides, and
 * begins only `within` that distance of the goal's. */
fp_error fp_dig(const obstruction *counts, const border *line, int32_t within,
                const progress *report, fp_cell_list *cells, bool *found);

#endif
