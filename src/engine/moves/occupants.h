/* Moves among occupants. A search blocks their cells in a mask as it begins. A path check or a
 * claim needs no mask: it looks for occupants only in the areas that each move needs. */
#ifndef ENGINE_MOVES_OCCUPANTS_H
#define ENGINE_MOVES_OCCUPANTS_H

#include "moves/mask.h"
#include "moves/moves.h"

/* Adds to a mask the cells of a box that are held by the occupants that count for a query from this
 * start. False when out of memory. */
bool fp_mask_add_occupants(cell_mask *mask, const fp_allocator *allocator, const fp_map *map,
                           const fp_avoid *avoid, fp_cell start, cell_box box);

typedef struct move_check {
    pose_graph graph;
    const fp_occupant *self;
    cell_box avoided; /* where occupants count */
} move_check;

/* The start fits. `avoid` may be NULL. */
void fp_move_check_init(move_check *check, const fp_unit *unit, fp_pose start,
                        const fp_avoid *avoid);

/* Whether the unit can now get from a pose that fits to any pose, by one step, turn or link, or by
 * staying. */
bool fp_move_is_open(const move_check *check, fp_pose from, fp_pose to);

#endif
