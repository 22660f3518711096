/* Finds one unit a path through a timetable, by safe-interval path planning (SIPP): an A* whose
 * states are a pose and a stretch of ticks in which that pose is free. Arriving early in a stretch
 * is enough, since the unit can wait there.
 *
 * With a penalty the search may also pass through other units. A stretch in which the pose is taken
 * is then a state too, and each tick in it adds the penalty. */
#ifndef ENGINE_CROWD_INTERVALS_H
#define ENGINE_CROWD_INTERVALS_H

#include "crowd/timetable.h"

typedef struct path_request {
    uint32_t unit;    /* its path is not in the timetable */
    double max_cost;  /* with the penalties */
    uint32_t greed;   /* in sixteenths: how much to add to the estimate, for speed */
    uint32_t penalty; /* in waits; 0 forbids collisions, and the rest must then be 0 too */

    const uint32_t *weights; /* by unit: what multiplies the penalty for meeting it; or NULL */
    uint32_t noise;          /* unless 0, seeds a random factor of the penalty for each area */
    uint32_t delay;          /* ticks to wait at the start, whoever comes */
} path_request;

typedef enum path_outcome { PATH_PENDING, PATH_FOUND, PATH_NONE } path_outcome;

/* Working memory, which starts zeroed but for its timetable. */
typedef struct interval_search {
    timetable *table;
    path_request request;
    const mover *kind;
    const field *to_goal;
    uint64_t limit, penalty; /* as prices */
    uint32_t goal_free;      /* no pose that arrives is free for good before this tick */
    uint32_t words;          /* in a timeline */

    uint32_t *visit_of; /* by pose index; 0 if there is none */
    size_t pose_capacity;
    struct visit *visits;
    uint64_t *timelines; /* for each visit, the ticks at which its pose is taken */
    uint32_t *lists;     /* for each visit, its labels, in lists by when their stretches end */
    size_t visit_count, visit_capacity, timeline_capacity, list_capacity;
    struct label *labels;
    size_t label_count, label_capacity;
    heap open;
} interval_search;

void fp_intervals_begin(interval_search *search, path_request request);

/* Does a slice. A path that it finds replaces the unit's own in the timetable's `paths`, but is not
 * entered. It finds none if the search grows too large. */
path_outcome fp_intervals_advance(interval_search *search);

void fp_intervals_free(interval_search *search);

#endif
