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

enum { MAX_MORE_NEEDS = FP_MAX_TURN_RUN, MAX_AFFECTED = 3 * (2 * FP_MAX_TURN_RUN + 1) + 4 };

static inline const stencil *need_stencil(const pose_graph *graph, need area) {
    return &(area.sweep ? graph->unit->sweeps : graph->unit->poses)[area.pose.heading]->shape;
}

/* What a move needs where it ends. It covers the pose that it ends at. */
FP_ALWAYS_INLINE need final_need(const pose_graph *graph, const edge *next) {
    if (next->made < STEP_COUNT || final_turn(next->made) != MOVE_TURN_RIGHT) {
        return (need){next->to, next->to_index, final_turn(next->made) == MOVE_TURN_LEFT};
    }
    const fp_pose corner = {next->to.cell, next->from.heading};
    return (need){corner, pose_index(graph, corner), true};
}

/* Whether any of connecting_moves needs more than that and the pose that it starts from. */
static inline bool has_more_needs(const pose_graph *graph) {
    return graph->run > 0 || graph->unit->steps.sides_needed > 0;
}

/* Writes the poses along an arc's run, or if `sides` the two beside a diagonal step, and returns
 * how many. */
size_t fp_more_needs(const pose_graph *graph, edge next, bool sides, need needs[MAX_MORE_NEEDS]);

/* When an area becomes clear: the poses at which to look for moves that have become legal. Each
 * such move has both its ends among them, or one end that has only now come to fit. Some may be off
 * the map. */
size_t fp_affected_poses(const pose_graph *graph, need area, fp_pose poses[MAX_AFFECTED]);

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
