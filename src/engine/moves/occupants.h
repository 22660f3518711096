/* Moves among occupants. A search blocks their cells in a mask as it begins. A path check or a
 * claim needs no mask: it looks for occupants only in the areas that each move needs. */
#ifndef ENGINE_MOVES_OCCUPANTS_H
#define ENGINE_MOVES_OCCUPANTS_H

#include "moves/mask.h"
#include "moves/moves.h"

/* The cells in which occupants count, for a query from this start. It may be empty. */
cell_box fp_avoided_box(const fp_map *map, const fp_avoid *avoid, fp_cell start);

/* Calls `visit` with the cells that these teams hold in a box on the map, but for those of `self`.
 * It stops, and is false, once a call is. */
typedef bool span_visit_fn(void *context, cell_span span);
bool fp_visit_occupants(const fp_map *map, cell_box box, const fp_occupant *self, uint32_t teams,
                        span_visit_fn *visit, void *context);

/* Adds to a mask the cells of a box that are held by the occupants that block a query from this
 * start. False when out of memory. */
bool fp_mask_add_occupants(cell_mask *mask, const fp_allocator *allocator, const fp_map *map,
                           const fp_avoid *avoid, fp_cell start, cell_box box);

typedef struct move_check {
    pose_graph graph;
    const fp_occupant *self;
    uint32_t teams;   /* that block */
    cell_box avoided; /* where occupants count */
} move_check;

/* The start fits. `avoid` may be NULL. */
void fp_move_check_init(move_check *check, const fp_unit *unit, fp_pose start,
                        const fp_avoid *avoid);

/* Whether the unit can now get from a pose that fits to any pose, by one step, turn or link, or by
 * staying. */
bool fp_move_is_open(const move_check *check, fp_pose from, fp_pose to);

/* The cheapest step, turn or link between two different poses that is open, with what it costs
 * among the occupants; or else FP_MOVE_NONE to the first pose, which fits. */
fp_move fp_open_move(const move_check *check, fp_pose from, fp_pose to);

#endif
