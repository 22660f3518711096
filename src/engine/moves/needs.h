/* Which cells must be clear for a move to be legal, and how many of them are not. With these, an
 * explanation works out what to clear, and a claim who is in the way, without knowing the rules. */
#ifndef ENGINE_MOVES_NEEDS_H
#define ENGINE_MOVES_NEEDS_H

#include "moves/moves.h"

/* An area that a move needs: the cells under a pose or, with `sweep`, all that it passes over in a
 * turn clockwise. */
typedef struct need {
    fp_pose pose;
    uint32_t index; /* of the pose */
    bool sweep;
} need;

enum { MAX_MORE_NEEDS = FP_MAX_TURN_RUN, MAX_AFFECTED = 3 * (2 * FP_MAX_TURN_RUN + 1) + 4 };

static inline const stencil *need_stencil(const pose_graph *graph, need area) {
    return unit_stencil(graph->unit, area.pose.heading, area.sweep);
}

static inline need pose_need(const pose_graph *graph, fp_pose pose) {
    return (need){pose, pose_index(graph, pose), false};
}

/* What a move needs where it ends. It covers the pose that it ends at. */
FP_ALWAYS_INLINE need final_need(const pose_graph *graph, const transition *next) {
    if (next->made < STEP_COUNT || final_turn(next->made) != MOVE_TURN_RIGHT) {
        return (need){next->to, next->to_index, final_turn(next->made) == MOVE_TURN_LEFT};
    }
    const fp_pose corner = {next->to.cell, next->from.heading};
    return (need){corner, pose_index(graph, corner), true};
}

/* Whether any of connecting_moves needs more than that and the pose that it starts from. */
static inline bool has_more_needs(const pose_graph *graph) {
    return graph->run > 0 || graph->unit->fit.steps.sides_needed > 0;
}

/* Writes what else a move needs, and returns how many areas that is: the poses along an arc's run,
 * or those beside a diagonal step. If it sets `either`, there are two and one of them is enough. */
size_t fp_more_needs(const pose_graph *graph, transition next, need needs[MAX_MORE_NEEDS],
                     bool *either);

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
                                        const transition *next) {
    const int32_t parity = cell_parity(unit->map->grid, next->from.cell);
    return next->made < STEP_COUNT ? fronts->cells[next->from.heading][parity][next->made]
                                   : (uint32_t)unit->offset_count;
}

/* The count of an area that leaves the map or has one of the query's blocked cells, which no
 * clearing changes. */
enum { NEVER_CLEAR = UINT16_MAX };

/* How many impassable cells lie under each pose and each sweep. A repair is worked out on these
 * counts, without editing the map. They leave out edges, so give it a unit that none stops. */
typedef struct obstruction {
    pose_graph graph;
    bool more_needs;  /* has_more_needs */
    uint16_t *poses;  /* by pose index */
    uint16_t *sweeps; /* likewise; NULL unless the unit turns */
} obstruction;

/* Reads the query's blocked cells. Free the result after an error too. */
fp_error fp_obstruction_create(const pose_graph *graph, const fp_query *query, const progress *work,
                               obstruction *made);
void fp_obstruction_free(obstruction *counts);

FP_ALWAYS_INLINE uint16_t obstruction_of(const obstruction *counts, need area) {
    return (area.sweep ? counts->sweeps : counts->poses)[area.index];
}

/* fp_more_needs, but where either of two areas is enough it keeps the less obstructed. */
size_t fp_cheapest_needs(const obstruction *counts, transition next, need needs[MAX_MORE_NEEDS]);

/* Goes through the impassable cells of an area that is on the map, in reading order. */
typedef struct blocker_cursor {
    const fp_unit *unit;
    fp_cell anchor;
    const stencil_run *run, *end;
    int32_t along;
} blocker_cursor;

blocker_cursor fp_blockers_of(const obstruction *counts, need area);
bool fp_next_blocker(blocker_cursor *cursor, fp_cell *cell);

#endif
