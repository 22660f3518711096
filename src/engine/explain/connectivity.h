/* Whether the start reaches the goal, asked many times as obstacles are cleared and put back.
 *
 * Two floods grow toward each other: one forward from the start, one backward from the goal. There
 * is a path once they meet, and none if either is exhausted first. Clearing a cell only adds moves,
 * so the floods keep what they have and go on from the poses that it opened. A cell that opens a
 * way out of one flood but none into the other is thus judged at once, however large the space
 * behind it. Each flood's queue lists what it has marked, so cutting the queues back undoes the
 * work.
 *
 * Cells alone are cleared in the counts of needs.h. With edges, a draft of the map is edited. */
#ifndef ENGINE_EXPLAIN_CONNECTIVITY_H
#define ENGINE_EXPLAIN_CONNECTIVITY_H

#include "explain/trial.h"
#include "moves/needs.h"

/* How far the floods are, by direction. */
typedef struct connectivity_state {
    uint32_t marked[2], expanded[2];
    direction leader; /* the one that was last exhausted */
    bool met;
} connectivity_state;

typedef struct connectivity {
    const problem *route;
    obstruction *counts;
    map_draft *draft; /* if not NULL, it says which moves are open, and the counts do not change */
    const progress *work;
    uint8_t *marks; /* by pose index: 0, or 1 + the direction of the flood that has it */
    /* Packed poses: the forward flood's from the front, the other's from the back. */
    uint32_t *queue;
    connectivity_state state;
    bool cancelled; /* after which the answers mean nothing */
} connectivity;

/* With `adopts`, it takes the route's two finished floods, whose poses are marked but not queued.
 * False when out of memory; free it in any case. */
bool fp_connectivity_create(const problem *route, obstruction *counts, map_draft *draft,
                            bool adopts, const progress *work, connectivity *made);
void fp_connectivity_free(connectivity *floods);

/* Each obstacle must be in place. */
void fp_connectivity_clear(connectivity *floods, obstacle_list obstacles);

/* Puts back the obstacles that were cleared since the floods were in this state. */
void fp_connectivity_restore(connectivity *floods, obstacle_list obstacles,
                             connectivity_state before);

bool fp_is_connected(connectivity *floods);

/* Runs both floods to their ends, unless they meet. */
void fp_connectivity_finish(connectivity *floods);

/* One of the poses that a flood has marked. */
fp_pose fp_marked_pose(const connectivity *floods, direction way, uint32_t place);

/* Whether the start reaches a pose, once the floods have finished apart. */
static inline bool reached_from_start(const connectivity *floods, uint32_t index) {
    return floods->marks[index] == 1 + FORWARD;
}

#endif
