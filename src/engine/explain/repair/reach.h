/* Whether the start reaches the goal, asked many times as cells are cleared and put back.
 *
 * Two floods grow toward each other: one forward from the start, one backward from the goal. There
 * is a path once they meet, and none if either runs dry first. Clearing a cell only adds moves, so
 * the floods keep what they have and go on from the poses that it opened. A cell that opens a way
 * out of one flood but none into the other is thus judged at once, however large the space behind
 * it. Each flood's queue lists what it has marked, so cutting the queues back undoes the work.
 */
#ifndef ENGINE_EXPLAIN_REACH_H
#define ENGINE_EXPLAIN_REACH_H

#include "explain/repair/obstruction.h"
#include "moves/spread.h"

/* How far the floods are, by direction. */
typedef struct reach_state {
    uint32_t marked[2], expanded[2];
    direction leader; /* the one that last ran dry */
    bool met;
} reach_state;

typedef struct reach {
    obstruction *counts;
    const progress *work;
    uint8_t *marks; /* by pose index: 0, or 1 + the direction of the flood that has it */
    uint32_t
        *queue; /* packed poses: the forward flood's from the front, the other's from the back */
    reach_state state;
    bool cancelled; /* after which the answers mean nothing */
} reach;

/* `sides` is NULL, or the two floods as they end, which are then marked but not queued. False
 * when out of memory; free it in any case. */
bool fp_reach_create(obstruction *counts, const spread *sides, const progress *work, reach *made);
void fp_reach_free(reach *floods);

/* Takes impassable cells, each at most once, out of the obstruction's counts. */
void fp_reach_clear(reach *floods, fp_cell_list cells);

/* Puts back the cells that were cleared since the floods were in this state. */
void fp_reach_restore(reach *floods, fp_cell_list cells, reach_state before);

bool fp_reach_connected(reach *floods);

/* Runs both floods to their ends, unless they meet. */
void fp_reach_finish(reach *floods);

/* One of the poses that a flood has marked. */
fp_pose fp_reach_pose(const reach *floods, direction way, uint32_t place);

/* Whether the start reaches a pose, once the floods have finished apart. */
static inline bool reached_from_start(const reach *floods, uint32_t index) {
    return floods->marks[index] == 1 + FORWARD;
}

#endif
