/* A jam: a few members that cannot make way for each other one at a time. The planner moves them
 * together, with every other berth as a wall, and its plan is booked one move after another. */
#ifndef ENGINE_TRAFFIC_JAM_H
#define ENGINE_TRAFFIC_JAM_H

#include "traffic/members.h"

#include <footpath/plan.h>

enum { MOST_JAMMED = 8 };

typedef struct jam {
    fp_plan *plan;
    uint32_t members[MOST_JAMMED]; /* the first is the one that could not be routed */
    bool settles[MOST_JAMMED];     /* the plan takes it to its goal, or home */
    size_t count;
    uint64_t improving; /* the steps spent since the first plan */
} jam;

/* Gathers those near the member and its `blocker`, which may be NOBODY. Its way ends at the
 * pose `target`. False when out of memory; free it in any case. */
bool fp_jam_begin(jam *tangle, const roster *all, uint32_t id, uint32_t blocker, uint32_t target);

/* FP_STATUS_FOUND once a whole plan is booked, and otherwise
 * SEARCHING, NO_PATH or OUT_OF_MEMORY. Takes the work done from the budget. */
fp_status fp_jam_advance(jam *tangle, roster *all, int64_t *budget);

/* Takes zeros, and leaves them. */
void fp_jam_free(jam *tangle);

static inline bool jam_has(const jam *tangle, uint32_t id) {
    bool found = false;
    for (size_t i = 0; i < tangle->count; i++) {
        found |= tangle->members[i] == id;
    }
    return found;
}

#endif
