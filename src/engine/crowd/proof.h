/* Attempts to prove that a group has no plan, while repairing has yet to find one. A small group
 * may get its plan from them instead. */
#ifndef ENGINE_CROWD_PROOF_H
#define ENGINE_CROWD_PROOF_H

#include "crowd/joint.h"
#include "crowd/roster.h"
#include "crowd/schedule.h"

/* Starts zeroed. */
typedef struct proof {
    /* Matching units with the cells at their goals. */
    uint32_t *takers; /* by slot: the unit that has it, plus 1 */
    struct claim *claims;
    uint32_t *queue;
    uint32_t matched, cells_taken; /* the units that have all their cells; the next one's so far */
    uint32_t head, tail, round;

    /* Searching the moves of a few units. */
    uint32_t suspects[MAX_JOINT];
    uint32_t suspect_count, widened;
    uint32_t axis, next_pose; /* of the test of a pair's order */
    joint_search *search;
    uint64_t spent, allowance;
} proof;

/* Does a slice. True if there is no plan: the group then has the cause and the blame. */
bool fp_proof_advance(proof *attempt, roster *list, const trouble *troubles);

void fp_proof_free(proof *attempt, const group *all);

#endif
