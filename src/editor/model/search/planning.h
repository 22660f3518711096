/* A group's plan, found and improved in slices between frames.
 *
 * Each plan has its own copy of the level, so the last one stays on show, and painting does not
 * flicker, until its successor has an answer. Slices have a fixed number of steps and the work ends
 * by counting them, so a level's final plan is the same on every machine. */
#ifndef MODEL_PLANNING_H
#define MODEL_PLANNING_H

#include "base/cells.h"
#include "document/document.h"
#include "search/lone_ways.h"

enum { SLICES_A_SECOND = 2000, COST_SAMPLES = 64 };

typedef struct cost_sample {
    uint32_t slice;
    double cost;
} cost_sample;

/* A cell, and for how many ticks in all it lies under a unit that waits. */
typedef struct waiting_place {
    fp_cell cell;
    uint32_t ticks;
} waiting_place;

typedef struct waiting_places {
    waiting_place *items;
    size_t count, capacity;
    uint32_t most_ticks;
    uint64_t improvements; /* of the plan that they were counted in */
    uint32_t slice;        /* and when */
} waiting_places;

typedef struct group_plan {
    fp_level *level;
    uint64_t revision;
    fp_group group;     /* has no units until the work begins, or if it is refused */
    fp_message refusal; /* why the planner does not take the group, or empty */
    cell_box *blocks; /* for each unit of the level: its offsets if they fill a box, or no cells */
    fp_plan_summary summary;
    bool is_begun, is_at_rest;
    uint32_t slices;                 /* of search, after the set-up */
    uint32_t last_gain, last_slice;  /* the work ends long after the first, or at the second */
    double gained_cost;              /* at the last gain */
    cost_sample costs[COST_SAMPLES]; /* from the first plan to the latest */
    size_t cost_count;
    waiting_places waits;
    lone_ways alone;
} group_plan;

typedef struct planning {
    group_plan plans[2];
    size_t shown, newest; /* indices of `plans` */
    bool is_asked;
    uint64_t revision;
    size_t first_route;   /* of the group, which it stands for */
    uint32_t most_slices; /* for one plan, unless the user asks for more */
} planning;

/* What the user is looking at. */
typedef struct planning_needs {
    bool alone, waits;
    bool holds_plan; /* it is being watched, so a better one would make the units jump */
} planning_needs;

/* Starts again if the level or the route's group has changed. A route of no group, or SIZE_MAX,
 * drops the plans. Returns whether it is the same group as before, on the same map. */
bool planning_ask(planning *work, const document *doc, size_t route);
bool planning_is_busy(const planning *work, planning_needs needs);

/* Works until the clock passes `deadline`. */
void planning_advance(planning *work, const document *doc, planning_needs needs, double deadline);

/* Goes on with a plan that has come to rest, for as long again. */
void planning_extend(planning *work);
void planning_free(planning *work);

static inline const group_plan *planning_shown(const planning *work) {
    return &work->plans[work->shown];
}

/* Whether the plan on show is for the level as it is now. */
static inline bool planning_is_current(const planning *work) {
    return work->shown == work->newest;
}

static inline bool has_plan(const group_plan *plan) {
    return plan->summary.improvements > 0;
}

/* Whether it has come to rest, and more work could change it. */
bool can_be_extended(const group_plan *plan);

/* A group's movement: as planned, or with each unit going alone. Until that is known, every unit
 * stays at its start. */
typedef struct movement {
    const group_plan *plan;
    bool alone;
} movement;

uint32_t movement_ticks(movement shown);
fp_pose movement_pose(movement shown, size_t unit, uint32_t tick);

/* The tick of the unit's last move. */
uint32_t movement_arrival(movement shown, size_t unit);

/* Whether the unit stands still in this tick, and has further to go. */
bool movement_waits(movement shown, size_t unit, uint32_t tick);

/* Whether units are to blame for there being no plan, and whether this one is. The planner's first
 * attempts do not count, since most soon succeed. */
bool movement_is_stuck(movement shown);
bool member_is_stuck(movement shown, size_t unit);

/* The unit of the level's route, or SIZE_MAX. */
size_t member_of_route(const fp_group *group, size_t route);

/* The last unit that covers the cell after this tick, or SIZE_MAX. */
size_t member_at_cell(movement shown, fp_cell cell, uint32_t tick);

#endif
