/* The inside of an occupant. The map counts how many poses hold each cell. */
#ifndef ENGINE_GAME_OCCUPANT_H
#define ENGINE_GAME_OCCUPANT_H

#include "fit/overlay.h"

#include <footpath/occupant.h>

struct fp_occupant {
    fp_map *map;
    const fp_unit *unit;
    fp_occupant *next;
    fp_occupant **place; /* what points at this occupant in its map's list */
    fp_pose poses[2];    /* where it stands, and what it has reserved */
    size_t pose_count;
};

/* The cells in which occupants count, for a query from this start. */
cell_box fp_avoided_box(const fp_map *map, const fp_avoid *avoid, fp_cell start);

/* Adds the cells of the occupants that count to an overlay. False when out of memory. */
bool fp_occupants_block(const fp_map *map, const fp_avoid *avoid, fp_cell start, overlay *copy,
                        const fp_allocator *allocator);

/* The part of a run that lies in a box, with the stencil's anchor at a cell. It may be empty. */
static inline cell_span run_within(stencil_run run, fp_cell anchor, cell_box box) {
    const int32_t y = anchor.y + run.dy;
    const int32_t left = greater(anchor.x + run.dx, box.left);
    const int32_t right = lesser(anchor.x + run.dx + run.length - 1, box.right);
    return (cell_span){y, left, y >= box.top && y <= box.bottom ? right : left - 1};
}

#endif
