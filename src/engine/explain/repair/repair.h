/* The cells which, made passable, open a path. */
#ifndef ENGINE_EXPLAIN_REPAIR_H
#define ENGINE_EXPLAIN_REPAIR_H

#include "explain/progress.h"
#include "moves/spread.h"

/* What may be known beforehand of a unit whose only moves are steps any way. */
typedef struct repair_hints {
    const spread *sides;   /* NULL, or by direction all that the start and the goal connect to */
    bool digs_from_border; /* of the start's side: quicker, but it may choose other cells */
} repair_hints;

/* Fills an empty list. `found` is false if no cells would do. */
fp_error fp_repair(const fp_unit *unit, const fp_query *query, repair_hints hints, progress *work,
                   fp_cell_list *cells, bool *found);

#endif
