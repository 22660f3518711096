/* What must be clear of walls for one of connecting_moves to be legal. It is how an explanation
 * works out what to clear without knowing the rules of movement. */
#ifndef ENGINE_MOVES_NEEDS_H
#define ENGINE_MOVES_NEEDS_H

#include "moves/moves.h"

/* The cells under a pose or, with `sweep`, all that it passes over in a turn clockwise. */
typedef struct need {
    fp_pose pose;
    uint32_t index; /* of the pose */
    bool sweep;
} need;

enum { MAX_NEEDS = 1, MAX_AFFECTED = 2 };

static inline const stencil *need_stencil(const pose_graph *graph, need area) {
    return &(area.sweep ? graph->unit->sweeps : graph->unit->poses)[area.pose.heading]->shape;
}

/* Writes what a move needs beyond the pose that it starts from, and returns how many. Together they
 * cover the pose that it ends at. */
FP_ALWAYS_INLINE size_t move_needs(const edge *next, need needs[MAX_NEEDS]) {
    needs[0] = next->made == MOVE_TURN_RIGHT
                   ? (need){next->from, next->from_index, true}
                   : (need){next->to, next->to_index, next->made == MOVE_TURN_LEFT};
    return 1;
}

/* When an area becomes clear: the poses at which to look for moves that have become legal. Each
 * such move has both its ends among them, or one end that has only now come to fit. */
static inline size_t affected_poses(const pose_graph *graph, need area,
                                    fp_pose poses[MAX_AFFECTED]) {
    poses[0] = area.pose;
    if (!area.sweep) {
        return 1;
    }
    poses[1] = move_end(graph, area.pose, MOVE_TURN_RIGHT, FORWARD);
    return 2;
}

/* How many of the unit's cells each step puts on ground that it did not cover before. */
typedef struct step_fronts {
    uint32_t cells[MAX_HEADINGS][2][STEP_COUNT]; /* by heading and parity */
} step_fronts;

void fp_fronts_measure(step_fronts *fronts, const fp_unit *unit);

/* The same for a move that is not a turn. A long one is taken to land on new ground. */
FP_ALWAYS_INLINE uint32_t newly_covered(const step_fronts *fronts, const fp_unit *unit,
                                        const edge *next) {
    const int32_t parity = cell_parity(unit->map->grid, next->from.cell);
    return next->made < STEP_COUNT ? fronts->cells[next->from.heading][parity][next->made]
                                   : (uint32_t)unit->offset_count;
}

#endif
