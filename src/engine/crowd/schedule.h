/* A schedule is a timetable and the two ways of working on it, which both plan one unit at a time.
 *
 * Repairing turns paths of which some are missing into a plan. Improving makes a plan cheaper. */
#ifndef ENGINE_CROWD_SCHEDULE_H
#define ENGINE_CROWD_SCHEDULE_H

#include "crowd/intervals.h"

/* What repairing has learnt of a unit. */
typedef struct trouble {
    uint32_t rival; /* the last unit that it collided with, */
    fp_cell place;  /* and where */
    uint32_t count; /* of collisions */
} trouble;

enum { MAX_REPLANNED = 16, METHOD_COUNT = 8 };

typedef struct schedule {
    timetable table;
    interval_search search;
    bool searching;
    uint32_t entered; /* how many of the given paths have been looked at */

    /* For repairing. */
    heap missing;
    uint32_t missing_count, fewest_missing;
    uint64_t repairs;
    uint32_t *weights;
    trouble *troubles;

    /* For improving. A trial replans `chosen` in order, and has done so for the first `replanned`.
     */
    uint32_t chosen[MAX_REPLANNED];
    timed_path old[MAX_REPLANNED];
    uint32_t chosen_count, replanned, most;
    double slack; /* what the units that are left may cost beyond their lone costs */
    double cost;  /* of the plan in the timetable */
    double penalty;
    bool *changed; /* by unit: its path is not the one in the best plan */
    uint32_t method;
    uint64_t trials, trial_began;
    double gains[METHOD_COUNT], efforts[METHOD_COUNT];
} schedule;

/* Fills a zeroed schedule. The paths, one for each unit, must outlive it and must not collide.
 * Those that are empty or do not arrive are missing. Free it even if the group runs out of memory.
 */
void fp_schedule_init(schedule *work, group *all, timed_path *paths);
void fp_schedule_free(schedule *work);

/* Does a slice. False once no path is missing. Until the group has a plan, it blames the units that
 * collide in its best attempt. */
bool fp_schedule_repair(schedule *work);

/* Does a slice on a schedule that is repaired, and gives the group any plan that is its best. */
void fp_schedule_improve(schedule *work);

#endif
