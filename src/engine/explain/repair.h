/* The cells which, made passable, open a path. */
#ifndef ENGINE_EXPLAIN_REPAIR_H
#define ENGINE_EXPLAIN_REPAIR_H

#include "explain/progress.h"

/* Fills an empty list. `found` is false if no cells would do. */
fp_error fp_repair(const fp_unit *unit, const fp_query *query, progress *work, fp_cell_list *cells,
                   bool *found);

#endif
