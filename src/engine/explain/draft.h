/* A copy of a route's map on which obstacles can be cleared and put back. Where edges are in the
 * way, a repair is tried on one of these, so that the unit's own rules judge it. */
#ifndef ENGINE_EXPLAIN_DRAFT_H
#define ENGINE_EXPLAIN_DRAFT_H

#include "moves/moves.h"

enum { WHOLE_CELL = -1 };

/* An impassable cell, or with a side an edge that is shut one way or both. */
typedef struct obstacle {
    fp_cell cell;
    int32_t side;
} obstacle;

typedef struct obstacle_list {
    obstacle *items;
    size_t count;
} obstacle_list;

/* Starts zeroed. */
typedef struct map_draft {
    const fp_map *original;
    fp_map *map; /* the query's blocked cells are impassable on it */
    fp_unit *unit;
    pose_graph graph;
    uint8_t floor;   /* the kind of a cleared cell */
    uint8_t opening; /* and of a cleared edge, which is a ramp */
    uint8_t renamed; /* what stands for the original's edges of that kind */
    fp_error error;  /* the first of an edit */
} map_draft;

/* `def` is the unit's, with its costs made even. Free the draft after an error too. */
fp_error fp_draft_create(const fp_unit *unit, fp_unit_def def, const fp_query *query,
                         map_draft *draft);
void fp_draft_free(map_draft *draft);

/* Clears an obstacle, or puts it back. Returns a box round both ends of each move that this may
 * change; of a link, only the end that comes to fit. */
cell_box fp_draft_set(map_draft *draft, obstacle item, bool cleared);

#endif
