/* A first repair, which may have spare cells. */
#ifndef ENGINE_EXPLAIN_DIG_H
#define ENGINE_EXPLAIN_DIG_H

#include "explain/repair/obstruction.h"
#include "moves/spread.h"

/* Fills an empty list with the impassable cells, each once, on the way that seems to have fewest.
 * `found` is false if every way leaves the map. Given `sides`, all that the start and the goal
 * connect to, it digs only between them. */
fp_error fp_dig(const obstruction *counts, const spread *sides, const progress *report,
                fp_cell_list *cells, bool *found);

#endif
