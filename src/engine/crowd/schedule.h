/* A schedule is a timetable and the two ways of working on it, which both plan one unit at a time.
 * Repairing turns paths of which some are missing into a plan. Improving makes a plan cheaper. */
#ifndef ENGINE_CROWD_SCHEDULE_H
#define ENGINE_CROWD_SCHEDULE_H

#include "crowd/intervals.h"

/* What repairing has learnt of a unit. */
typedef struct trouble {
    uint32_t count; /* of its collisions */
    uint32_t rival; /* in the last of them, or NOBODY */
    fp_cell place;
} trouble;

/* Where there is room, planning the shortest trips first gives nearly the cheapest plan. In a crowd
 * that fails, and the units that are hardest to fit in must come first. */
typedef enum repair_style { SHORTEST_FIRST, HARDEST_FIRST } repair_style;

enum { MAX_REPLANNED = 6 };

typedef struct schedule {
    timetable table;
    interval_search search;
    bool searching;

    /* For repairing. */
    repair_style style;
    uint32_t entered; /* how many of the given paths have been looked at */
    heap missing;
    uint32_t missing_count;
    uint64_t collisions;
    uint32_t *weights;
    trouble *troubles;

    /* For improving. A trial replans `chosen` in order, and has done so for the first `replanned`.
     */
    uint32_t chosen[MAX_REPLANNED];
    timed_path old[MAX_REPLANNED];
    uint32_t chosen_count, replanned;
    uint32_t penalty; /* for the first unit's collisions, as in a path_request */
    double slack;     /* what the units that are left may cost beyond their lone costs */
    double cost;      /* of the plan in the timetable */
    bool *changed;    /* by unit: its path is not the one in the best plan */

    uint32_t cycles;
    uint64_t trials, cycle_trials;   /* of this cycle: so far, and in all */
    double least_cost, least_before; /* that the timetable has had: so far, and before this cycle */
} schedule;

/* Fills a zeroed schedule. The paths, one for each unit, must outlive it and must not collide.
 * Those that are empty or do not arrive are missing. Free it even if the group runs out of memory.
 */
void fp_schedule_init(schedule *work, group *all, timed_path *paths, repair_style style);

/* Leaves zeros, and takes them. */
void fp_schedule_free(schedule *work);

/* Does a slice. False once no path is missing. It blames the units that still collide. */
bool fp_schedule_repair(schedule *work);

/* Does a slice on a schedule that is repaired, and gives the group any plan that is its best. False
 * if it has long had no gain. */
bool fp_schedule_improve(schedule *work);

#endif
